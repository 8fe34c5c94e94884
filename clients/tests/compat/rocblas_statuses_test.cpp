// Each bad argument of the routines, and which of two is reported. Every check runs in all forms.
#include <array>
#include <functional>
#include <set>

#include "tests/compat/rocblas_support.hpp"

namespace waveblas::clients::blas::statuses {
namespace {

// Each also serves as a complex scalar.
constexpr float zero[] = {0, 0};
constexpr float one[] = {1, 0};
constexpr float two[] = {2, 0};

constexpr auto junk_type = static_cast<rocblas_datatype>(7);

using Change = std::function<void(Arguments&)>;

template <class Field, class Given>
Change set(Field Arguments::* field, Given value) {
    return [=](Arguments& arguments) { arguments.*field = static_cast<Field>(value); };
}

Change step(DenseArgument Arguments::* operand, std::int64_t value) {
    return [=](Arguments& arguments) { (arguments.*operand).step = value; };
}

Change null(auto... operands) {
    return [=](Arguments& arguments) { (((arguments.*operands).data = nullptr), ...); };
}

Change same_as_c(DenseArgument Arguments::* operand) {
    return [=](Arguments& arguments) { (arguments.*operand).data = arguments.c.data; };
}

template <class... Datatypes>
Change typed(Datatypes... types) {
    return set(&Arguments::types, types_of(types...));
}

constexpr auto op = &Arguments::trans_a, op_b = &Arguments::trans_b;
constexpr auto m = &Arguments::m, n = &Arguments::n, k = &Arguments::k;
constexpr auto count = &Arguments::batch_count;
constexpr auto alpha = &Arguments::alpha, beta = &Arguments::beta, result = &Arguments::result;
constexpr auto a = &Arguments::a, b = &Arguments::b, c = &Arguments::c, d = &Arguments::d;
constexpr auto x = &Arguments::x, y = &Arguments::y;

/// A valid call, after `changes`.
Arguments changed(rocblas_handle h, const std::vector<Change>& changes) {
    Arguments arguments{.handle = h,
                        .m = 3,
                        .n = 2,
                        .k = 3,
                        .alpha = two,
                        .beta = two,
                        .a = {untouchable(3), 3},
                        .b = {untouchable(7), 3},
                        .c = {untouchable(4), 3},
                        .d = {untouchable(8), 3},
                        .x = {untouchable(1)},
                        .y = {untouchable(2)},
                        .result = untouchable(5),
                        .types = types_of(f32)};
    for (const Change& change : changes) change(arguments);
    return arguments;
}

/// The status on which all the variants of that call must agree.
rocblas_status status(rocblas_handle h, const char* name, const std::vector<Change>& changes) {
    const Arguments arguments = changed(h, changes);
    std::vector<rocblas_status> statuses;
    for (const Variant& variant : variants(name)) {
        if (variant.form == Form::plain && arguments.batch_count != 1) continue;
        statuses.push_back(variant.call(arguments));
    }
    EXPECT_EQ(statuses, std::vector(statuses.size(), statuses.front())) << name;
    return statuses.front();
}

struct Check {
    rocblas_status expected;
    std::vector<Change> changes;
};

void expect(rocblas_handle h, const std::vector<const char*>& names,
            const std::vector<Check>& rows) {
    for (const char* name : names) {
        for (size_t row = 0; row < rows.size(); ++row) {
            EXPECT_EQ(status(h, name, rows[row].changes), rows[row].expected)
                << name << ", row " << row;
        }
    }
}

const std::vector every_family = {"sscal", "scal_ex", "saxpy",  "axpy_ex", "scopy",  "sswap",
                                  "sdot",  "cdotc",   "dot_ex", "dotc_ex", "snrm2",  "nrm2_ex",
                                  "sasum", "isamax",  "isamin", "sgemv",   "sger",   "cgeru",
                                  "cgerc", "sdgmm",   "sgeam",  "sgemm",   "gemm_ex"};

using BlasStatuses = NeedsDevice;

TEST_F(BlasStatuses, TheHandleAndASizeQueryComeFirst) {
    const std::vector bad = {set(m, -1), set(alpha, nullptr), null(x), set(result, nullptr)};
    const BlasHandle h;
    ASSERT_EQ(rocblas_start_device_memory_size_query(h), success);
    expect(nullptr, every_family, {{invalid_handle, bad}});
    expect(h, every_family, {{rocblas_status_size_unchanged, bad}});
}

TEST_F(BlasStatuses, Scal) {
    for (const bool device : {false, true}) {
        const BlasHandle h(device);
        for (const int size : {0, -1}) {
            expect(h, {"sscal", "scal_ex"},
                   {{success, {set(n, size), set(alpha, nullptr), null(x), typed(junk_type)}},
                    {success, {step(x, size), set(alpha, nullptr), typed(junk_type)}},
                    {success, {set(count, size), set(alpha, nullptr), typed(junk_type)}}});
        }
        expect(h, {"sscal", "scal_ex"},
               {{invalid_pointer, {set(alpha, nullptr)}}, {invalid_pointer, {null(x)}}});
        expect(h, {"sscal"}, {{invalid_pointer, {set(alpha, one), null(x)}}});
        expect(h, {"scal_ex"},
               {{not_implemented, {typed(junk_type), set(alpha, nullptr)}},
                {device ? invalid_pointer : success, {set(alpha, one), null(x)}}});
    }
    expect(BlasHandle(), {"sscal", "cscal"}, {{success, {set(alpha, one)}}});
}

TEST_F(BlasStatuses, ScalExKnowsOneInEveryType) {
    const rocblas_half half{0x3c00};
    const rocblas_bfloat16 brain(1);
    const rocblas_double_complex real(1, -0.0);
    const rocblas_double_complex not_real(1, 1);
    expect(BlasHandle(), {"scal_ex"},
           {{success, {null(x), set(alpha, &half), typed(f16, f16, f16, f16)}},
            {success, {null(x), set(alpha, &brain), typed(bf16, bf16)}},
            {success, {null(x), set(alpha, &real), typed(c64, c64, c64, c64)}},
            {invalid_pointer, {null(x), set(alpha, &not_real), typed(c64, c64, c64, c64)}}});
}

TEST_F(BlasStatuses, Axpy) {
    expect(BlasHandle(), {"saxpy", "caxpy", "axpy_ex"},
           {{success, {set(n, 0), set(alpha, nullptr)}},
            {success, {set(n, -1), set(alpha, nullptr)}},
            {success, {set(count, 0), set(alpha, nullptr)}},
            {success, {set(count, -1), set(alpha, nullptr)}},
            {invalid_pointer, {set(alpha, nullptr)}},
            {success, {set(alpha, zero), null(x, y)}},
            {invalid_pointer, {null(x)}},
            {invalid_pointer, {null(y)}}});
    expect(BlasHandle(), {"axpy_ex"},
           {{success, {typed(junk_type), set(n, 0)}},
            {invalid_pointer, {typed(junk_type), set(alpha, nullptr)}},
            {not_implemented, {typed(f32, f32, f64), set(alpha, zero)}},
            {not_implemented, {typed(junk_type), null(x)}}});
}

TEST_F(BlasStatuses, CopyAndSwap) {
    expect(BlasHandle(), {"scopy", "sswap"},
           {{success, {set(n, 0), null(x, y)}},
            {success, {set(n, -1), null(x, y)}},
            {success, {set(count, 0), null(x, y)}},
            {success, {set(count, -1), null(x, y)}},
            {invalid_pointer, {null(x)}},
            {invalid_pointer, {null(y), step(y, -1)}}});
}

TEST_F(BlasStatuses, Dot) {
    float sum[2]{};
    expect(BlasHandle(), {"sdot", "cdotc", "dot_ex", "dotc_ex"},
           {{success, {set(count, 0), set(result, nullptr)}},
            {success, {set(count, -1), set(n, 0), set(result, nullptr)}},
            {invalid_pointer, {set(n, 0), set(result, nullptr)}},
            {success, {set(n, -1), null(x, y), set(result, sum), typed(f32, junk_type)}},
            {invalid_pointer, {null(x), typed(junk_type)}},
            {invalid_pointer, {null(y)}},
            {invalid_pointer, {set(result, nullptr)}}});
}

TEST_F(BlasStatuses, ReductionsOfOneVector) {
    std::int64_t answer = 0;
    expect(BlasHandle(), {"snrm2", "nrm2_ex", "sasum", "isamax", "isamin"},
           {{invalid_pointer, {set(result, nullptr), set(count, 0)}},
            {invalid_pointer, {set(result, nullptr), set(n, 0)}},
            {success, {set(count, 0), null(x)}},
            {success, {set(count, -1), null(x)}},
            {success, {set(n, -1), null(x), set(result, &answer), typed(f32, junk_type)}},
            {success, {step(x, 0), null(x), set(result, &answer)}},
            {success, {step(x, -1), null(x), set(result, &answer)}},
            {invalid_pointer, {null(x), typed(junk_type)}}});
}

TEST_F(BlasStatuses, EveryOtherTupleIsNotImplemented) {
    using Tuple = std::array<rocblas_datatype, 3>;  // Data, scalar or result, and execution.
    const std::set<Tuple> axpy = {{f16, f16, f16}, {f32, f32, f32},   {f64, f64, f64},
                                  {c32, c32, c32}, {c64, c64, c64},   {f16, f16, f32},
                                  {f16, f32, f32}, {bf16, bf16, f32}, {bf16, f32, f32}};
    std::set<Tuple> scal = axpy;
    scal.insert({{c32, f32, c32}, {c64, f64, c64}});
    const std::set<Tuple> dot = {{f16, f16, f16},   {f32, f32, f32}, {f64, f64, f64},
                                 {c32, c32, c32},   {c64, c64, c64}, {f16, f16, f32},
                                 {bf16, bf16, f32}, {f32, f64, f64}};
    const std::set<Tuple> nrm2 = {{f32, f32, f32},   {f64, f64, f64}, {f16, f16, f32},
                                  {bf16, bf16, f32}, {c32, f32, f32}, {c64, f64, f64}};
    std::vector all = {f16, bf16, f32, f64, c32, c64};
    all.insert(all.end(), {rocblas_datatype_i32_r, rocblas_datatype_i8_r, rocblas_datatype_u8_r,
                           rocblas_datatype_f16_c, no_type, junk_type});
    const BlasHandle h;
    const auto expect_refusals = [&](const char* name, const std::set<Tuple>& accepted) {
        for (size_t i = 0; i < all.size() * all.size() * all.size(); ++i) {
            const size_t kinds = all.size();
            const Tuple tuple = {all[i % kinds], all[i / kinds % kinds], all[i / kinds / kinds]};
            if (accepted.contains(tuple)) continue;
            EXPECT_EQ(status(h, name, {typed(tuple[1], tuple[0], tuple[0], tuple[2])}),
                      not_implemented)
                << name << ' ' << testing::PrintToString(tuple);
        }
    };
    expect_refusals("scal_ex", scal);
    expect_refusals("axpy_ex", axpy);
    expect_refusals("dot_ex", dot);
    expect_refusals("dotc_ex", dot);
    expect_refusals("nrm2_ex", nrm2);
    expect(h, {"axpy_ex", "dot_ex", "dotc_ex"}, {{not_implemented, {typed(f32, f32, f16)}}});
}

TEST_F(BlasStatuses, GemvAndGerShareTheirSizesAndAlpha) {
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
            {success, {set(alpha, zero), set(beta, one), null(a, x, y)}},
            {invalid_pointer, {null(a)}},
            {invalid_pointer, {null(x)}},
            {invalid_pointer, {null(y)}}});
}

TEST_F(BlasStatuses, Gemv) {
    expect(BlasHandle(), {"sgemv"},
           {{invalid_value, {set(op, 110), set(m, -1)}},
            {invalid_value, {set(op, 114), set(m, 0)}},
            {invalid_size, {set(op, T), step(a, 2)}},
            {success, {set(n, 0)}},  // y is not scaled.
            {invalid_pointer, {set(alpha, zero), set(beta, nullptr)}},
            {invalid_pointer, {set(alpha, zero), null(y)}},
            {invalid_pointer, {set(beta, one), null(a)}}});
}

TEST_F(BlasStatuses, OnlyAZeroOnTheDeviceExcusesNullOperands) {
    const BlasHandle h(true);
    const Buffer numbers(WAVEBLAS_F32, {0, 0, 1, 0});
    const Change nought = set(alpha, numbers + 0), unit = set(alpha, numbers + 2);
    expect(h, {"saxpy", "axpy_ex", "sger", "cgerc", "sgemv"},
           {{invalid_pointer, {set(alpha, nullptr)}}, {invalid_pointer, {unit, null(y)}}});
    expect(h, {"saxpy", "axpy_ex"}, {{success, {nought, null(x, y)}}});
    expect(h, {"sger", "cgerc"},
           {{invalid_pointer, {unit, null(a)}}, {success, {nought, null(x, y, a)}}});
    expect(h, {"sgemv"},
           {{success, {nought, set(beta, numbers + 2), null(y)}},
            {invalid_pointer, {nought, set(beta, numbers + 0), null(y)}}});
    expect(h, {"scopy", "sswap", "sdot", "snrm2", "sdgmm"}, {{invalid_pointer, {null(x)}}});
}

TEST_F(BlasStatuses, Dgmm) {
    const Change both = set(&Arguments::side, rocblas_side_both);
    const Change right = set(&Arguments::side, rocblas_side_right);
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

TEST_F(BlasStatuses, Geam) {
    const float not_a_number = nan;
    expect(BlasHandle(), {"sgeam"},
           {{invalid_value, {set(op, 110), set(m, -1)}},
            {invalid_value, {set(op_b, 114), set(m, 0)}},
            {invalid_size, {set(m, -1), set(n, 0)}},
            {invalid_size, {set(n, -1), set(m, 0)}},
            {invalid_size, {set(count, -1), set(m, 0)}},
            {invalid_size, {step(c, 2), set(n, 0)}},
            {invalid_size, {step(a, 2), set(alpha, zero), null(a)}},
            {invalid_size, {step(b, 2), set(beta, nullptr)}},
            {invalid_size, {step(a, 1), set(op, T)}},
            {invalid_size, {step(b, 1), set(op_b, H)}},
            {success, {set(count, 0), set(op, T), set(op_b, H), step(a, 2), step(b, 2), null(c)}},
            {success, {set(m, 0), step(a, 0), step(b, 0), step(c, 0), null(a, b, c)}},
            {success, {set(n, 0), set(op, T), step(a, 0), set(alpha, nullptr)}},
            {success, {set(m, 0), set(alpha, nullptr), set(beta, nullptr)}},
            {invalid_pointer, {null(a), set(beta, zero)}},
            {invalid_pointer, {null(b), set(alpha, zero)}},
            {invalid_pointer, {null(a), set(alpha, &not_a_number)}}});
    for (const bool device : {false, true}) {
        expect(BlasHandle(device), {"sgeam"},
               {{invalid_pointer, {null(c)}},
                {invalid_pointer, {set(alpha, nullptr)}},
                {invalid_pointer, {set(beta, nullptr)}}});
    }
}

TEST_F(BlasStatuses, GeamInPlaceNeedsTheSameLayout) {
    expect(BlasHandle(), {"sgeam"},
           {{invalid_size, {same_as_c(a), step(a, 4)}},
            {invalid_size, {same_as_c(a), set(op, T), set(alpha, zero)}},
            {invalid_size, {same_as_c(b), step(b, 4), set(count, 0)}},
            {invalid_size, {same_as_c(b), set(op_b, H)}},
            {invalid_size, {null(a, c), set(op, T), set(m, 0)}}});
}

TEST_F(BlasStatuses, GemmAndGemmExShareTheirFirstChecks) {
    for (const bool device : {false, true}) {
        const Buffer numbers(WAVEBLAS_F32, {0, 0, 1, 0});
        const Pointer nought = device ? numbers + 0 : zero, unit = device ? numbers + 2 : one;
        expect(BlasHandle(device), {"sgemm", "cgemm", "gemm_ex"},
               {{invalid_value, {set(op, 110), set(m, -1)}},
                {invalid_value, {set(op_b, 114), set(m, 0)}},
                {invalid_size, {set(m, -1), set(n, 0)}},
                {invalid_size, {set(n, -1), set(m, 0)}},
                {invalid_size, {set(k, -1), set(m, 0)}},
                {invalid_size, {set(count, -1), set(m, 0)}},
                {invalid_size, {step(a, 2), set(k, 0)}},
                {invalid_size, {set(op, T), set(k, 4), step(b, 4), set(n, 0)}},
                {invalid_size, {step(b, 2), set(m, 0)}},
                {invalid_size, {set(op_b, H), step(b, 1), set(k, 1), set(beta, nullptr)}},
                {invalid_size, {step(c, 2), set(n, 0)}},
                {success, {set(m, 0), step(a, 0), step(c, 0), step(d, 0), set(beta, nullptr)}},
                {success, {set(n, 0), set(op, T), set(k, 0), step(a, 0), step(b, 0), null(c, d)}},
                {success, {set(count, 0), set(alpha, nullptr)}},
                {invalid_pointer, {set(k, 0), set(beta, nullptr)}},
                {invalid_pointer, {set(alpha, nullptr), set(beta, unit)}},
                {invalid_pointer, {set(alpha, unit), set(beta, unit), null(a)}},
                {invalid_pointer, {set(alpha, unit), set(beta, nought), null(b)}},
                {invalid_pointer, {set(alpha, unit), set(beta, unit), null(c)}},
                {invalid_pointer, {set(alpha, nought), set(beta, nought), null(c, d)}}});
        expect(BlasHandle(device), {"sgemm", "cgemm"},
               {{success, {set(alpha, nought), set(beta, unit), null(a, b, c)}},
                {success, {set(k, 0), set(alpha, nullptr), set(beta, unit), null(a, b, c)}}});
        // D is filled even so, and a null pointer comes before the later checks.
        expect(BlasHandle(device), {"gemm_ex"},
               {{invalid_pointer, {set(alpha, nought), set(beta, unit), null(d)}},
                {invalid_pointer, {set(beta, unit), null(c), typed(f32, f64)}},
                {invalid_pointer, {set(alpha, unit), null(a), same_as_c(d), step(d, 4)}}});
    }
}

TEST_F(BlasStatuses, GemmEx) {
    const auto moved = [](DenseArgument Arguments::* operand, int bytes) -> Change {
        return [=](Arguments& given) { (given.*operand).data = at((9 << 12) + bytes); };
    };
    const Change wider_d = [](Arguments& given) { given.types.d = f64; };
    const Change wider_b = [](Arguments& given) { given.types.b = f64; };
    const Change by_index = set(&Arguments::algo, rocblas_gemm_algo_solution_index);
    const Change only_check = set(&Arguments::flags, rocblas_gemm_flags_check_solution_index);
    constexpr auto index = &Arguments::solution_index;
    expect(BlasHandle(), {"gemm_ex"},
           {{not_implemented, {typed(f32, bf16, bf16, bf16), set(op, 110)}},
            {not_implemented, {typed(f32, i8, i8, i8), set(m, 0)}},
            {success, {typed(f32, junk_type), set(m, 0)}},
            {invalid_size, {step(d, 2), set(n, 0)}},
            {invalid_size, {same_as_c(d), step(d, 4), wider_d}},
            {invalid_value, {same_as_c(d), wider_d}},
            {not_implemented, {wider_d, moved(a, 1)}},
            {not_implemented, {wider_b}},
            {invalid_size, {moved(a, 2), set(alpha, zero)}},
            {invalid_size, {moved(b, 1)}},
            {invalid_size, {moved(c, 2), only_check}},
            {invalid_size, {moved(d, 4), typed(c32, c32, c32, c32)}},
            {invalid_value, {by_index, set(index, 7), only_check}},
            {success, {by_index, set(index, -1), only_check}},
            {success, {set(&Arguments::algo, 5), set(index, 7), only_check}}});

    const BlasHandle h;
    Arguments in_place = changed(h, {same_as_c(d), only_check});
    in_place.d.stride = 6;
    for (const Variant& variant : variants("gemm_ex")) {
        EXPECT_EQ(variant.call(in_place),
                  variant.form == Form::strided_batched ? invalid_size : success);
    }
}

TEST_F(BlasStatuses, GemmExHasTheseTuplesAlone) {
    using Tuple = std::array<rocblas_datatype, 3>;  // Inputs, outputs and arithmetic.
    const std::set<Tuple> accepted = {
        {f32, f32, f32}, {f64, f64, f64}, {c32, c32, c32},   {c64, c64, c64},  {f16, f16, f16},
        {f16, f16, f32}, {f16, f32, f32}, {bf16, bf16, f32}, {bf16, f32, f32}, {i8, i32, i32}};
    const std::vector all = {f16,      bf16, f32, f64, c32, c64, i8, i32, rocblas_datatype_u8_r,
                             junk_type};
    const Change only_check = set(&Arguments::flags, rocblas_gemm_flags_check_solution_index);
    const BlasHandle h;
    for (const auto& [input, output, compute] : combinations(all, all, all)) {
        const Tuple tuple = {input, output, compute};
        EXPECT_EQ(status(h, "gemm_ex", {typed(compute, input, output, compute), only_check}),
                  accepted.contains(tuple) ? success : not_implemented)
            << testing::PrintToString(tuple);
    }
}

TEST_F(BlasStatuses, ASizeQueryChecksTheSizesOfA16BitGemmEx) {
    const BlasHandle h;
    ASSERT_EQ(rocblas_start_device_memory_size_query(h), success);
    expect(h, {"gemm_ex"},
           {{invalid_value, {typed(f32, f16), set(op, 110)}},
            {invalid_size, {typed(f32, bf16), step(d, 2)}},
            {rocblas_status_size_unchanged, {typed(f32, f16), set(m, 0)}},
            {rocblas_status_size_unchanged, {typed(f32, f16), null(a, d)}},
            {rocblas_status_size_unchanged, {typed(f32, f16, f16, junk_type), set(m, -1)}}});
}

TEST_F(BlasStatuses, SizesTooLargeForAnyMemoryAreRefused) {
    const auto expect_refused = [](const std::vector<const char*>& names,
                                   const std::vector<Change>& changes) {
        const BlasHandle h;
        const Arguments arguments = changed(h, changes);
        for (const char* name : names) {
            for (const Variant& variant : variants(name)) {
                if (!variant.wide || (variant.form == Form::plain && arguments.batch_count != 1))
                    continue;
                EXPECT_EQ(variant.call(arguments), invalid_size) << variant.symbol;
            }
        }
    };
    expect_refused(every_family, {set(n, INT64_MAX)});
    expect_refused(every_family, {step(x, INT64_MAX), step(a, INT64_MAX)});
    expect_refused({"saxpy", "scopy", "sswap", "sdot", "sgemv", "sger", "sdgmm"},
                   {step(x, INT64_MIN)});
    expect_refused({"scopy"}, {step(x, -INT64_MAX)});
    // An empty reduction still has a zero to store for each member.
    expect_refused({"sdot", "snrm2", "sasum", "isamax"},
                   {set(n, 0), set(count, std::int64_t{1} << 62)});
}

constexpr auto uplo = &Arguments::uplo;
constexpr auto diag = &Arguments::diag;
constexpr auto side = &Arguments::side;

TEST_F(BlasStatuses, Rotations) {
    const BlasHandle h;
    expect(h, {"srot", "csrot", "rot_ex", "srotm"},
           {{success, {set(n, 0), null(x)}},
            {invalid_pointer, {null(y), [](Arguments& given) { given.c.data = one; }}}});
    expect(h, {"srotg", "srotmg"},
           {{success, {set(count, 0), null(a)}}, {invalid_pointer, {null(c)}}});
    expect(h, {"rot_ex"},
           {{invalid_pointer, {set(beta, nullptr), typed(junk_type, junk_type)}},
            {not_implemented, {typed(f16, f16, f16, f16)}},
            {not_implemented, {typed(f32, f32, f64, f32)}}});
}

TEST_F(BlasStatuses, Level2WithAStructure) {
    const BlasHandle h;
    const Change narrow = set(k, 1);
    const std::vector products = {"ssymv", "ssbmv", "sspmv", "chemv", "chbmv", "chpmv"};
    const std::vector updates = {"ssyr",  "sspr",  "cher",  "chpr",
                                 "ssyr2", "sspr2", "cher2", "chpr2"};
    const std::vector triangular = {"strmv", "stbmv", "stpmv", "strsv", "stbsv", "stpsv"};
    for (const auto& names : {products, updates, triangular}) {
        expect(h, names,
               {{invalid_value, {set(uplo, rocblas_fill_full), set(n, -1)}},
                {invalid_size, {narrow, set(n, 0), step(x, 0)}},
                {success, {narrow, set(n, 0), set(alpha, nullptr), null(a, x, y)}},
                {invalid_pointer, {narrow, null(a)}}});
    }
    expect(h, {"ssymv", "cher2", "strsv", "ssbmv", "stbmv"},
           {{invalid_size, {narrow, step(a, 1)}}});
    expect(h, {"sgbmv"},
           {{invalid_size, {set(&Arguments::kl, 2), set(&Arguments::ku, 1)}},
            {invalid_size, {set(&Arguments::ku, -1), set(m, 0)}},
            {success, {set(m, 0), null(y)}}});
    expect(h, products, {{success, {narrow, set(alpha, zero), set(beta, one), null(a, x, y)}}});
    expect(h, updates, {{success, {set(alpha, zero), null(a, x, y)}}});
    expect(h, triangular,
           {{invalid_value, {set(diag, 0), set(n, -1)}}, {invalid_value, {set(op, 0)}}});
}

TEST_F(BlasStatuses, Level3WithAStructure) {
    const BlasHandle h;
    const std::vector rank_k = {"ssyrk", "ssyrkx", "ssyr2k", "cherk", "cherkx", "cher2k", "sgemmt"};
    const std::vector sided = {"ssymm", "chemm", "strmm", "strsm"};
    for (const auto& names : {rank_k, sided}) {
        expect(h, names,
               {{invalid_value, {set(uplo, rocblas_fill_full), set(n, -1)}},
                {invalid_size, {step(a, 1), set(count, 0)}},
                {success, {set(n, 0), set(alpha, nullptr), null(a, b, c)}},
                {invalid_pointer, {set(alpha, nullptr)}},
                {invalid_pointer, {null(a)}}});
    }
    expect(h, rank_k, {{success, {set(k, 0), set(alpha, nullptr), set(beta, one), null(a, b, c)}}});
    expect(h, {"csyrk", "csyr2k", "csyrkx"}, {{invalid_value, {set(op, H)}}});
    expect(h, {"cherk", "cher2k", "cherkx"}, {{invalid_value, {set(op, T)}}});
    expect(h, sided, {{invalid_value, {set(side, rocblas_side_both)}}});
    expect(h, {"strmm"}, {{invalid_value, {same_as_c(b), step(c, 4)}}});
}

TEST_F(BlasStatuses, SomeSizeQueriesLookAtTheSizes) {
    const BlasHandle h;
    ASSERT_EQ(rocblas_start_device_memory_size_query(h), success);
    constexpr auto unchanged = rocblas_status_size_unchanged;
    expect(h, {"ssymv", "chemv", "strmv", "stpmv", "strsv", "strsm"},
           {{invalid_size, {set(n, -1)}}, {unchanged, {set(alpha, nullptr), null(a, b, x, y)}}});
    expect(h, {"ssymv", "chemv"}, {{success, {set(n, 0)}}});
    expect(h, {"strmv", "strsm"}, {{unchanged, {set(n, 0)}}});
    expect(h, {"sspmv", "stbsv", "ssyrk", "strmm", "srot"}, {{unchanged, {set(n, -1)}}});
}

TEST_F(BlasStatuses, GeamExRefusesAnUnknownOperation) {
    const BlasHandle h;
    const auto geam_ex = [&](rocblas_operation transA, rocblas_datatype type, int operation) {
        return rocblas_geam_ex(h, transA, N, 1, 1, 1, two, untouchable(1), type, 1, untouchable(2),
                               type, 1, two, untouchable(3), type, 1, untouchable(4), type, 1, type,
                               static_cast<rocblas_geam_ex_operation>(operation));
    };
    EXPECT_EQ(geam_ex(N, f32, 2), invalid_value);
    EXPECT_EQ(geam_ex(H, f32, 0), invalid_value);
    EXPECT_EQ(geam_ex(H, c32, 0), not_implemented);
}

}  // namespace
}  // namespace waveblas::clients::blas::statuses
