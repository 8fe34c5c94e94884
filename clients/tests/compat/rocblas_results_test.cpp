// Results through every symbol. Values are small integers, so results are exact.
#include <functional>
#include <map>

#include "tests/compat/rocblas_variants.hpp"

namespace waveblas::clients::blas {
namespace {

waveblas_type native(rocblas_datatype type) {
    static const std::map<rocblas_datatype, waveblas_type> twins = {
        {f16, WAVEBLAS_F16}, {bf16, WAVEBLAS_BF16}, {f32, WAVEBLAS_F32},
        {f64, WAVEBLAS_F64}, {c32, WAVEBLAS_C32},   {c64, WAVEBLAS_C64}};
    return twins.at(type);
}

Value in_type(rocblas_datatype type, Value value) {
    return type == c32 || type == c64 ? value : value.real();
}

/// Two members, with padding between columns and a gap after each member. A vector is one row.
class Operand {
public:
    Operand(rocblas_datatype type, int rows, int cols, int step, int seed)
        : cols_(cols),
          step_(step),
          stride_(std::abs(step) * cols + 3),
          expected_(2 * stride_, pad),
          array_(native(type), expected_),
          members_(array_, {0, stride_}) {
        for (int i = 0; i < 2 * rows * cols; ++i) {
            const Value value((i * i + seed) % 5 + 1, (i + seed) % 3 + 1);
            (*this)(i / (rows * cols), i % rows, i / rows % cols) = in_type(type, value);
        }
        upload();
    }

    Value& operator()(int member, int row, int col) {
        return expected_[member * stride_ + row + (step_ < 0 ? col + 1 - cols_ : col) * step_];
    }
    Value& operator()(int member, int i) { return (*this)(member, 0, i); }

    Value after(rocblas_operation op, int member, int row, int col) {
        const Value value = op == N ? (*this)(member, row, col) : (*this)(member, col, row);
        return op == H ? std::conj(value) : value;
    }

    [[nodiscard]] Passed passed(const Variant& variant) const {
        return {variant.form == WAVEBLAS_BATCH_POINTERS ? members_.data() : Pointer(array_), step_,
                stride_};
    }

    void upload() const { array_.assign(expected_); }
    [[nodiscard]] testing::AssertionResult is_as_expected() const {
        return array_.holds(expected_);
    }

private:
    int cols_;
    int step_;
    int stride_;
    Values expected_;
    Array array_;
    Members members_;
};

/// Room for two results and a third that must stay as it is, in host or device memory.
class Results {
public:
    Results(waveblas_type type, bool on_device)
        : type_(type), on_device_(on_device), device_(type, Values(3, pad)) {
        for (int i = 0; i < 3; ++i) format_of(type).store(host_, i, format_of(type).encode(pad));
    }

    Pointer data() { return on_device_ ? device_.data() : host_; }

    [[nodiscard]] testing::AssertionResult are(Values expected) const {
        expected.resize(3, pad);
        if (on_device_) return device_.holds(expected);
        const Format format = format_of(type_);
        return Array::from_bits(
                   type_, {format.load(host_, 0), format.load(host_, 1), format.load(host_, 2)})
            .holds(expected);
    }

private:
    waveblas_type type_;
    bool on_device_;
    Array device_;
    alignas(16) std::byte host_[3 * 16]{};
};

struct Function {
    const char* name;
    Types types;
    bool has_plain_form = true;
};

Function uniform(const char* name, rocblas_datatype type) {
    return {name, {type, type, type, type}};
}

/// One call's circumstances. Between the rounds of a variant they take all their values.
struct Round {
    const Variant& variant;
    Types types;
    rocblas_handle handle;
    int number;
    bool on_device;
    int count;
    int incx;
    int incy;

    [[nodiscard]] rocblas_status run(Arguments arguments) const {
        arguments.count = count;
        arguments.types = types;
        return call(variant, handle, arguments);
    }
};

void for_each_round(const std::vector<Function>& functions,
                    const std::function<void(const Round&)>& test) {
    const BlasHandle host(false);
    const BlasHandle device(true);
    constexpr int increments[][2] = {{1, 2}, {-2, 3}, {3, -1}};
    for (const Function& function : functions) {
        for (const Variant& variant : variants(function.name)) {
            const bool plain = variant.form == WAVEBLAS_BATCH_NONE;
            if (plain && !function.has_plain_form) continue;
            for (int number = 0; number < 3; ++number) {
                SCOPED_TRACE(variant.symbol + ", round " + std::to_string(number));
                const bool on_device = number % 2 == static_cast<int>(variant.wide);
                test({variant, function.types, on_device ? device : host, number, on_device,
                      plain ? 1 : 2, increments[number][0], increments[number][1]});
            }
        }
    }
}

using BlasResults = CompatTest;

TEST_F(BlasResults, Scal) {
    std::vector<Function> functions = {uniform("sscal", f32),
                                       uniform("dscal", f64),
                                       uniform("cscal", c32),
                                       uniform("zscal", c64),
                                       {"csscal", {f32, c32}},
                                       {"zdscal", {f64, c64}},
                                       {"scal_ex", {f16, f16}},
                                       {"scal_ex", {f32, f16}},
                                       {"scal_ex", {bf16, bf16}},
                                       {"scal_ex", {f32, bf16}},
                                       {"scal_ex", {f32, c32, c32, c32}},
                                       {"scal_ex", {f64, c64, c64, c64}}};
    for (const auto type : {f16, f32, f64, c32, c64}) functions.push_back(uniform("scal_ex", type));
    for_each_round(functions, [](const Round& r) {
        const Value alpha = in_type(r.types.other, {3, 1});
        const Scalar scalar(native(r.types.other), alpha);
        Operand x(r.types.x, 1, 5, r.incy, 1);
        ASSERT_EQ(r.run({.n = 5, .alpha = scalar.in(r.on_device), .x = x.passed(r.variant)}),
                  success);
        const int scaled = r.incy > 0 ? r.count * 5 : 0;
        for (int i = 0; i < scaled; ++i) x(i / 5, i % 5) *= alpha;
        EXPECT_TRUE(x.is_as_expected());
    });
}

TEST_F(BlasResults, Axpy) {
    const std::vector<Function> functions = {uniform("haxpy", f16),
                                             uniform("saxpy", f32),
                                             uniform("daxpy", f64),
                                             uniform("caxpy", c32),
                                             uniform("zaxpy", c64),
                                             uniform("axpy_ex", f16),
                                             uniform("axpy_ex", f32),
                                             uniform("axpy_ex", f64),
                                             uniform("axpy_ex", c32),
                                             uniform("axpy_ex", c64),
                                             {"axpy_ex", {f16, f16, f16, f32}},
                                             {"axpy_ex", {f32, f16, f16, f32}},
                                             {"axpy_ex", {bf16, bf16, bf16, f32}},
                                             {"axpy_ex", {f32, bf16, bf16, f32}}};
    for_each_round(functions, [](const Round& r) {
        const Value alpha = in_type(r.types.other, {3, 1});
        const Scalar scalar(native(r.types.other), alpha);
        Operand x(r.types.x, 1, 5, r.incx, 1);
        Operand y(r.types.y, 1, 5, r.incy, 2);
        ASSERT_EQ(r.run({.n = 5,
                         .alpha = scalar.in(r.on_device),
                         .x = x.passed(r.variant),
                         .y = y.passed(r.variant)}),
                  success);
        for (int i = 0; i < r.count * 5; ++i) y(i / 5, i % 5) += alpha * x(i / 5, i % 5);
        EXPECT_TRUE(y.is_as_expected());
    });
}

TEST_F(BlasResults, CopyAndSwap) {
    const std::vector functions = {
        uniform("scopy", f32), uniform("dcopy", f64), uniform("ccopy", c32), uniform("zcopy", c64),
        uniform("sswap", f32), uniform("dswap", f64), uniform("cswap", c32), uniform("zswap", c64)};
    for_each_round(functions, [](const Round& r) {
        Operand x(r.types.x, 1, 5, r.incx, 1);
        Operand y(r.types.y, 1, 5, r.incy, 2);
        ASSERT_EQ(r.run({.n = 5, .x = x.passed(r.variant), .y = y.passed(r.variant)}), success);
        for (int i = 0; i < r.count * 5; ++i) {
            const Value old = std::exchange(y(i / 5, i % 5), x(i / 5, i % 5));
            if (r.variant.is("swap")) x(i / 5, i % 5) = old;
        }
        EXPECT_TRUE(x.is_as_expected());
        EXPECT_TRUE(y.is_as_expected());
    });
}

TEST_F(BlasResults, Dot) {
    std::vector functions = {uniform("hdot", f16),  uniform("bfdot", bf16), uniform("sdot", f32),
                             uniform("ddot", f64),  uniform("cdotu", c32),  uniform("zdotu", c64),
                             uniform("cdotc", c32), uniform("zdotc", c64)};
    for (const char* name : {"dot_ex", "dotc_ex"}) {
        for (const auto type : {f16, f32, f64, c32, c64}) functions.push_back(uniform(name, type));
        functions.push_back({name, {f16, f16, f16, f32}});
        functions.push_back({name, {bf16, bf16, bf16, f32}});
        functions.push_back({name, {f64, f32, f32, f64}});
    }
    for_each_round(functions, [](const Round& r) {
        Operand x(r.types.x, 1, 5, r.incx, 1);
        Operand y(r.types.y, 1, 5, r.incy, 2);
        Results results(native(r.types.other), r.on_device);
        ASSERT_EQ(r.run({.n = 5,
                         .x = x.passed(r.variant),
                         .y = y.passed(r.variant),
                         .result = results.data()}),
                  success);
        Values sums(r.count);
        for (int i = 0; i < r.count * 5; ++i) {
            const Value left = x(i / 5, i % 5);
            sums[i / 5] += (r.variant.is("dotc") ? std::conj(left) : left) * y(i / 5, i % 5);
        }
        EXPECT_TRUE(results.are(sums));
    });
}

/// The last round has a negative increment, so that it is empty.
void expect_reductions(const std::vector<Function>& functions, const Values& real_answers,
                       const Values& complex_answers) {
    const Values real = {-2, 4, 1, -2, 8, -4, 8, 5};
    const Values complex = {{0, -3}, {2, 2}, {1, -1}, {-9, 0}, {-2, 4}, {5, 0}, {1, -1}, {1, 1}};
    for_each_round(functions, [&](const Round& r) {
        const bool is_complex = format_of(native(r.types.x)).is_complex();
        Operand x(r.types.x, 1, 4, r.incy, 0);
        for (int i = 0; i < 8; ++i) x(i / 4, i % 4) = (is_complex ? complex : real)[i];
        x.upload();
        const waveblas_type position = r.variant.wide ? WAVEBLAS_I64 : WAVEBLAS_I32;
        const bool searches = r.variant.is("amax") || r.variant.is("amin");
        Results results(searches ? position : native(r.types.other), r.on_device);
        ASSERT_EQ(r.run({.n = 4, .x = x.passed(r.variant), .result = results.data()}), success);
        Values answers = r.incy < 0 ? Values(2) : is_complex ? complex_answers : real_answers;
        answers.resize(r.count);
        EXPECT_TRUE(results.are(answers));
    });
}

TEST_F(BlasResults, Nrm2) {
    expect_reductions({uniform("snrm2", f32),
                       uniform("dnrm2", f64),
                       {"scnrm2", {f32, c32}},
                       {"dznrm2", {f64, c64}},
                       uniform("nrm2_ex", f32),
                       uniform("nrm2_ex", f64),
                       {"nrm2_ex", {f16, f16}},
                       {"nrm2_ex", {bf16, bf16}},
                       {"nrm2_ex", {f32, c32}},
                       {"nrm2_ex", {f64, c64, c64, f64}}},
                      {5, 13}, {10, 7});
}

TEST_F(BlasResults, Asum) {
    expect_reductions({uniform("sasum", f32),
                       uniform("dasum", f64),
                       {"scasum", {f32, c32}},
                       {"dzasum", {f64, c64}}},
                      {9, 25}, {18, 15});
}

TEST_F(BlasResults, IamaxAndIaminCountFromOneAndTakeTheFirst) {
    expect_reductions({uniform("isamax", f32), uniform("idamax", f64), uniform("icamax", c32),
                       uniform("izamax", c64)},
                      {2, 1}, {4, 1});
    expect_reductions({uniform("isamin", f32), uniform("idamin", f64), uniform("icamin", c32),
                       uniform("izamin", c64)},
                      {3, 2}, {3, 3});
}

TEST_F(BlasResults, AnEmptyDotStoresZeros) {
    const std::vector<Function> functions = {
        uniform("hdot", f16), uniform("zdotc", c64), {"dot_ex", {f64, f32, f32, f64}}};
    for_each_round(functions, [](const Round& r) {
        Results results(native(r.types.other), r.on_device);
        ASSERT_EQ(r.run({.n = -r.number, .result = results.data()}), success);
        EXPECT_TRUE(results.are(Values(r.count)));
    });
}

TEST_F(BlasResults, Gemv) {
    const std::vector<Function> functions = {uniform("sgemv", f32),
                                             uniform("dgemv", f64),
                                             uniform("cgemv", c32),
                                             uniform("zgemv", c64),
                                             {"hshgemv", {f32, f16, f16}, false},
                                             {"hssgemv", {f32, f16, f32}, false},
                                             {"tstgemv", {f32, bf16, bf16}, false},
                                             {"tssgemv", {f32, bf16, f32}, false}};
    for_each_round(functions, [](const Round& r) {
        const auto op = static_cast<rocblas_operation>(N + r.number);
        const int rows = op == N ? 3 : 2;
        const int cols = op == N ? 2 : 3;
        const Value alpha = in_type(r.types.other, {2, 1});
        const Value beta = in_type(r.types.other, {3, 2});
        const Scalar alpha_scalar(native(r.types.other), alpha);
        const Scalar beta_scalar(native(r.types.other), beta);
        Operand a(r.types.x, 3, 2, 4, 0);
        Operand x(r.types.x, 1, cols, r.incx, 1);
        Operand y(r.types.y, 1, rows, r.incy, 2);
        ASSERT_EQ(r.run({.op = op,
                         .alpha = alpha_scalar.in(r.on_device),
                         .beta = beta_scalar.in(r.on_device),
                         .x = x.passed(r.variant),
                         .y = y.passed(r.variant),
                         .a = a.passed(r.variant)}),
                  success);
        for (int member = 0; member < r.count; ++member) {
            for (int i = 0; i < rows; ++i) {
                y(member, i) *= beta;
                for (int j = 0; j < cols; ++j) {
                    y(member, i) += alpha * a.after(op, member, i, j) * x(member, j);
                }
            }
        }
        EXPECT_TRUE(y.is_as_expected());
    });
}

TEST_F(BlasResults, GemvWithAZeroAlphaNeedsNoInputs) {
    for_each_round({uniform("dgemv", f64), {"hssgemv", {f32, f16}, false}}, [](const Round& r) {
        const Scalar alpha(native(r.types.other), 0);
        const Scalar beta(native(r.types.other), 3);
        Operand y(r.types.y, 1, 3, r.incy, 2);
        ASSERT_EQ(r.run({.alpha = alpha.in(r.on_device),
                         .beta = beta.in(r.on_device),
                         .x = {nullptr, r.incx, INT64_MAX},
                         .y = y.passed(r.variant),
                         .a = {nullptr, 3, INT64_MIN}}),
                  success);
        for (int i = 0; i < r.count * 3; ++i) y(i / 3, i % 3) *= 3;
        EXPECT_TRUE(y.is_as_expected());
    });
}

TEST_F(BlasResults, Ger) {
    const std::vector functions = {uniform("sger", f32),  uniform("dger", f64),
                                   uniform("cgeru", c32), uniform("zgeru", c64),
                                   uniform("cgerc", c32), uniform("zgerc", c64)};
    for_each_round(functions, [](const Round& r) {
        const Value alpha = in_type(r.types.other, {2, 1});
        const Scalar scalar(native(r.types.other), alpha);
        Operand a(r.types.x, 3, 2, 4, 0);
        Operand x(r.types.x, 1, 3, r.incx, 1);
        Operand y(r.types.y, 1, 2, r.incy, 2);
        ASSERT_EQ(r.run({.alpha = scalar.in(r.on_device),
                         .x = x.passed(r.variant),
                         .y = y.passed(r.variant),
                         .a = a.passed(r.variant)}),
                  success);
        for (int i = 0; i < r.count * 6; ++i) {
            const Value right = y(i / 6, i / 3 % 2);
            a(i / 6, i % 3, i / 3 % 2) +=
                alpha * x(i / 6, i % 3) * (r.variant.is("gerc") ? std::conj(right) : right);
        }
        EXPECT_TRUE(a.is_as_expected());
    });
}

TEST_F(BlasResults, Dgmm) {
    const std::vector functions = {uniform("sdgmm", f32), uniform("ddgmm", f64),
                                   uniform("cdgmm", c32), uniform("zdgmm", c64)};
    for_each_round(functions, [](const Round& r) {
        for (const bool left : {true, false}) {
            Operand a(r.types.x, 3, 2, 4, 0);
            Operand x(r.types.x, 1, left ? 3 : 2, r.number == 2 ? 0 : r.incx, 1);
            Operand separate(r.types.x, 3, 2, 5, 2);
            Operand& c = r.number == 0 ? a : separate;
            ASSERT_EQ(r.run({.side = left ? rocblas_side_left : rocblas_side_right,
                             .x = x.passed(r.variant),
                             .a = a.passed(r.variant),
                             .c = c.passed(r.variant)}),
                      success);
            for (int i = 0; i < r.count * 6; ++i) {
                const int row = i % 3;
                const int col = i / 3 % 2;
                c(i / 6, row, col) = a(i / 6, row, col) * x(i / 6, left ? row : col);
            }
            EXPECT_TRUE(c.is_as_expected()) << (left ? "left" : "right");
        }
    });
}

TEST_F(BlasResults, GeamWithEveryPairOfOperations) {
    const std::vector functions = {uniform("sgeam", f32), uniform("dgeam", f64),
                                   uniform("cgeam", c32), uniform("zgeam", c64)};
    for_each_round(functions, [](const Round& r) {
        const rocblas_datatype type = r.types.x;
        const Value alpha = in_type(type, {2, 1});
        const Value beta = in_type(type, {3, 2});
        const Scalar alpha_scalar(native(type), alpha);
        const Scalar beta_scalar(native(type), beta);
        const auto op_a = static_cast<rocblas_operation>(N + r.number);
        for (const auto op_b : {N, T, H}) {
            Operand a(type, op_a == N ? 3 : 2, op_a == N ? 2 : 3, 4, 0);
            Operand b(type, op_b == N ? 3 : 2, op_b == N ? 2 : 3, 5, 1);
            Operand c(type, 3, 2, 6, 2);
            ASSERT_EQ(r.run({.op = op_a,
                             .op_b = op_b,
                             .alpha = alpha_scalar.in(r.on_device),
                             .beta = beta_scalar.in(r.on_device),
                             .a = a.passed(r.variant),
                             .b = b.passed(r.variant),
                             .c = c.passed(r.variant)}),
                      success);
            for (int i = 0; i < r.count * 6; ++i) {
                const int row = i % 3;
                const int col = i / 3 % 2;
                c(i / 6, row, col) =
                    alpha * a.after(op_a, i / 6, row, col) + beta * b.after(op_b, i / 6, row, col);
            }
            EXPECT_TRUE(c.is_as_expected()) << "transB " << op_b;
        }
    });
}

}  // namespace
}  // namespace waveblas::clients::blas
