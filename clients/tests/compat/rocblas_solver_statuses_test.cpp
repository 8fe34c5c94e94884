// Each bad argument of level 1, gemv, ger and dgmm, and which of two is reported. Every check runs
// in all forms.
#include <array>
#include <functional>
#include <set>

#include "tests/compat/rocblas_variants.hpp"

namespace waveblas::clients::blas {
namespace {

// Each also serves as a complex scalar.
constexpr float zero[] = {0, 0};
constexpr float one[] = {1, 0};
constexpr float two[] = {2, 0};

constexpr auto junk_type = static_cast<rocblas_datatype>(7);

/// Stands for a device array. A call that got past its checks and quick returns would fault on it.
Pointer untouchable(std::uintptr_t page) {
    return reinterpret_cast<const void*>(page << 12);
}

using Change = std::function<void(Arguments&)>;

Change set(std::int64_t Arguments::* size, std::int64_t value) {
    return [=](Arguments& arguments) { arguments.*size = value; };
}

Change set(Pointer Arguments::* pointer, const void* value) {
    return [=](Arguments& arguments) { arguments.*pointer = value; };
}

Change step(Passed Arguments::* operand, std::int64_t value) {
    return [=](Arguments& arguments) { (arguments.*operand).step = value; };
}

Change null(Passed Arguments::* operand) {
    return [=](Arguments& arguments) { (arguments.*operand).data = nullptr; };
}

Change typed(Types types) {
    return [=](Arguments& arguments) { arguments.types = types; };
}

constexpr auto m = &Arguments::m;
constexpr auto n = &Arguments::n;
constexpr auto count = &Arguments::count;
constexpr auto alpha = &Arguments::alpha;
constexpr auto beta = &Arguments::beta;
constexpr auto result = &Arguments::result;
constexpr auto x = &Arguments::x;
constexpr auto y = &Arguments::y;
constexpr auto a = &Arguments::a;
constexpr auto c = &Arguments::c;

/// The status of a valid call after `changes`, on which all its variants must agree.
rocblas_status status(rocblas_handle h, const char* name, const std::vector<Change>& changes) {
    Arguments arguments{.alpha = two,
                        .beta = two,
                        .x = {untouchable(1), 1},
                        .y = {untouchable(2), 1},
                        .a = {untouchable(3), 3},
                        .c = {untouchable(4), 3},
                        .result = untouchable(5)};
    for (const Change& change : changes) change(arguments);
    std::vector<rocblas_status> statuses;
    for (const Variant& variant : variants(name)) {
        if (variant.form == WAVEBLAS_BATCH_NONE && arguments.count != 1) continue;
        statuses.push_back(call(variant, h, arguments));
    }
    EXPECT_EQ(statuses, std::vector(statuses.size(), statuses.front())) << name;
    return statuses.front();
}

struct Row {
    rocblas_status expected;
    std::vector<Change> changes;
};

void expect(rocblas_handle h, const std::vector<const char*>& names, const std::vector<Row>& rows) {
    for (const char* name : names) {
        for (size_t row = 0; row < rows.size(); ++row) {
            EXPECT_EQ(status(h, name, rows[row].changes), rows[row].expected)
                << name << ", row " << row;
        }
    }
}

using BlasSolverStatuses = CompatTest;

TEST_F(BlasSolverStatuses, TheHandleAndASizeQueryComeFirst) {
    const std::vector names = {"saxpy",  "axpy_ex", "scopy", "sswap",   "sdot",  "cdotc",
                               "dot_ex", "dotc_ex", "snrm2", "nrm2_ex", "sasum", "isamax",
                               "isamin", "sgemv",   "sger",  "cgeru",   "cgerc", "sdgmm"};
    const std::vector bad = {set(m, -1), set(alpha, nullptr), null(x), set(result, nullptr)};
    const BlasHandle h;
    ASSERT_EQ(rocblas_start_device_memory_size_query(h), success);
    expect(nullptr, names, {{invalid_handle, bad}});
    expect(h, names, {{rocblas_status_size_unchanged, bad}});
}

TEST_F(BlasSolverStatuses, Axpy) {
    expect(BlasHandle(), {"saxpy", "caxpy", "axpy_ex"},
           {{success, {set(n, 0), set(alpha, nullptr)}},
            {success, {set(n, -1), set(alpha, nullptr)}},
            {success, {set(count, 0), set(alpha, nullptr)}},
            {success, {set(count, -1), set(alpha, nullptr)}},
            {invalid_pointer, {set(alpha, nullptr)}},
            {success, {set(alpha, zero), null(x), null(y)}},
            {invalid_pointer, {null(x)}},
            {invalid_pointer, {null(y)}}});
    expect(BlasHandle(), {"axpy_ex"},
           {{success, {typed({junk_type}), set(n, 0)}},
            {invalid_pointer, {typed({junk_type}), set(alpha, nullptr)}},
            {not_implemented, {typed({f32, f32, f64}), set(alpha, zero)}},
            {not_implemented, {typed({junk_type}), null(x)}}});
}

TEST_F(BlasSolverStatuses, CopyAndSwap) {
    expect(BlasHandle(), {"scopy", "sswap"},
           {{success, {set(n, 0), null(x), null(y)}},
            {success, {set(n, -1), null(x), null(y)}},
            {success, {set(count, 0), null(x), null(y)}},
            {success, {set(count, -1), null(x), null(y)}},
            {invalid_pointer, {null(x)}},
            {invalid_pointer, {null(y), step(y, -1)}}});
}

TEST_F(BlasSolverStatuses, Dot) {
    float sum[2]{};
    expect(BlasHandle(), {"sdot", "cdotc", "dot_ex", "dotc_ex"},
           {{success, {set(count, 0), set(result, nullptr)}},
            {success, {set(count, -1), set(n, 0), set(result, nullptr)}},
            {invalid_pointer, {set(n, 0), set(result, nullptr)}},
            {success, {set(n, -1), null(x), null(y), set(result, sum), typed({f32, junk_type})}},
            {invalid_pointer, {null(x), typed({junk_type})}},
            {invalid_pointer, {null(y)}},
            {invalid_pointer, {set(result, nullptr)}}});
}

TEST_F(BlasSolverStatuses, ReductionsOfOneVector) {
    std::int64_t answer = 0;
    expect(BlasHandle(), {"snrm2", "nrm2_ex", "sasum", "isamax", "isamin"},
           {{invalid_pointer, {set(result, nullptr), set(count, 0)}},
            {invalid_pointer, {set(result, nullptr), set(n, 0)}},
            {success, {set(count, 0), null(x)}},
            {success, {set(count, -1), null(x)}},
            {success, {set(n, -1), null(x), set(result, &answer), typed({f32, junk_type})}},
            {success, {step(x, 0), null(x), set(result, &answer)}},
            {success, {step(x, -1), null(x), set(result, &answer)}},
            {invalid_pointer, {null(x), typed({junk_type})}}});
}

TEST_F(BlasSolverStatuses, EveryOtherTupleIsNotImplemented) {
    using Tuple = std::array<rocblas_datatype, 3>;  // Data, scalar or result, and execution.
    const std::set<Tuple> axpy = {{f16, f16, f16}, {f32, f32, f32},   {f64, f64, f64},
                                  {c32, c32, c32}, {c64, c64, c64},   {f16, f16, f32},
                                  {f16, f32, f32}, {bf16, bf16, f32}, {bf16, f32, f32}};
    const std::set<Tuple> dot = {{f16, f16, f16},   {f32, f32, f32}, {f64, f64, f64},
                                 {c32, c32, c32},   {c64, c64, c64}, {f16, f16, f32},
                                 {bf16, bf16, f32}, {f32, f64, f64}};
    const std::set<Tuple> nrm2 = {{f32, f32, f32},   {f64, f64, f64}, {f16, f16, f32},
                                  {bf16, bf16, f32}, {c32, f32, f32}, {c64, f64, f64}};
    const std::array all = {f16, bf16, f32, f64, c32, c64, rocblas_datatype_i32_r, junk_type};
    const BlasHandle h;
    const auto expect_refusals = [&](const char* name, const std::set<Tuple>& accepted) {
        for (size_t i = 0; i < all.size() * all.size() * all.size(); ++i) {
            const Tuple tuple = {all[i % 8], all[i / 8 % 8], all[i / 64]};
            if (accepted.contains(tuple)) continue;
            EXPECT_EQ(status(h, name, {typed({tuple[1], tuple[0], tuple[0], tuple[2]})}),
                      not_implemented)
                << name << ' ' << testing::PrintToString(tuple);
        }
    };
    expect_refusals("axpy_ex", axpy);
    expect_refusals("dot_ex", dot);
    expect_refusals("dotc_ex", dot);
    expect_refusals("nrm2_ex", nrm2);
    expect(h, {"axpy_ex", "dot_ex", "dotc_ex"}, {{not_implemented, {typed({f32, f32, f16})}}});
}

TEST_F(BlasSolverStatuses, GemvAndGerShareTheirSizesAndAlpha) {
    expect(BlasHandle(), {"sgemv", "sger", "cgeru", "cgerc"},
           {{invalid_size, {set(m, -1), set(n, 0)}},
            {invalid_size, {set(n, -1), set(m, 0)}},
            {invalid_size, {set(count, -1), set(m, 0)}},
            {invalid_size, {step(a, 2), set(n, 0)}},
            {invalid_size, {step(a, 0), set(m, 0)}},
            {invalid_size, {step(x, 0), set(m, 0)}},
            {invalid_size, {step(y, 0), set(alpha, nullptr)}},
            {success, {set(m, 0), step(a, 1), set(alpha, nullptr)}},
            {success, {set(n, 0), set(alpha, nullptr)}},
            {success, {set(count, 0), set(alpha, nullptr)}},
            {invalid_pointer, {set(alpha, nullptr)}},
            {success, {set(alpha, zero), set(beta, one), null(a), null(x), null(y)}},
            {invalid_pointer, {null(a)}},
            {invalid_pointer, {null(x)}},
            {invalid_pointer, {null(y)}}});
}

TEST_F(BlasSolverStatuses, Gemv) {
    const auto with = [](int op) {
        return [=](Arguments& arguments) { arguments.op = static_cast<rocblas_operation>(op); };
    };
    expect(BlasHandle(), {"sgemv"},
           {{invalid_value, {with(110), set(m, -1)}},
            {invalid_value, {with(114), set(m, 0)}},
            {invalid_size, {with(T), step(a, 2)}},
            {success, {set(n, 0)}},  // y is not scaled.
            {invalid_pointer, {set(alpha, zero), set(beta, nullptr)}},
            {invalid_pointer, {set(alpha, zero), null(y)}},
            {invalid_pointer, {set(beta, one), null(a)}}});
}

TEST_F(BlasSolverStatuses, DeviceScalarsExcuseNullOperands) {
    const BlasHandle h(true);
    const Change unread = set(alpha, untouchable(6));
    expect(h, {"saxpy", "axpy_ex", "sger", "cgerc", "sgemv"},
           {{invalid_pointer, {set(alpha, nullptr)}}, {success, {unread, null(y)}}});
    expect(h, {"saxpy", "sger"}, {{success, {unread, null(x)}}});
    expect(h, {"sger"}, {{success, {unread, null(a)}}});
    expect(h, {"scopy", "sswap", "sdot", "snrm2", "sdgmm"}, {{invalid_pointer, {null(x)}}});
}

TEST_F(BlasSolverStatuses, Dgmm) {
    const Change both = [](Arguments& arguments) { arguments.side = rocblas_side_both; };
    const Change right = [](Arguments& arguments) { arguments.side = rocblas_side_right; };
    expect(BlasHandle(), {"sdgmm"},
           {{invalid_value, {both, set(m, -1)}},
            {invalid_size, {set(m, -1), set(n, 0)}},
            {invalid_size, {set(n, -1), set(m, 0)}},
            {invalid_size, {set(count, -1), set(m, 0)}},
            {invalid_size, {step(a, 2), right, set(n, 0)}},
            {invalid_size, {step(c, 2), null(c)}},
            {success, {set(m, 0), step(a, 0), step(c, 0), null(a)}},
            {success, {set(n, 0), null(x)}},
            {success, {set(count, 0), null(c)}},
            {invalid_pointer, {null(a)}},
            {invalid_pointer, {null(x), step(x, 0)}},
            {invalid_pointer, {null(c), right}}});
}

TEST_F(BlasSolverStatuses, AVectorTooLongForAnyMemoryIsRefused) {
    const BlasHandle h;
    for (const std::int64_t increment : {INT64_MIN, -INT64_MAX, INT64_MAX}) {
        EXPECT_EQ(rocblas_scopy_64(h, 3, untouchable(1), increment, untouchable(2), 1),
                  invalid_size);
    }
}

}  // namespace
}  // namespace waveblas::clients::blas
