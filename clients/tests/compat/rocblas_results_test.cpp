// Results through every symbol. Values are small integers, so results are exact.
#include <array>
#include <deque>
#include <functional>
#include <map>
#include <set>

#include "tests/compat/rocblas_support.hpp"

namespace waveblas::clients::blas::results {
namespace {

waveblas_type native(rocblas_datatype type) {
    static const std::map<rocblas_datatype, waveblas_type> twins = {
        {f16, WAVEBLAS_F16}, {bf16, WAVEBLAS_BF16}, {f32, WAVEBLAS_F32}, {f64, WAVEBLAS_F64},
        {c32, WAVEBLAS_C32}, {c64, WAVEBLAS_C64},   {i8, WAVEBLAS_I8},   {i32, WAVEBLAS_I32}};
    return twins.at(type);
}

Value in_type(rocblas_datatype type, Value value) {
    return type == c32 || type == c64 ? value : value.real();
}

constexpr Types uniform(rocblas_datatype type) {
    return types_of(type, type, type, type);
}

/// What the letters of a typed symbol stand for, without asking its declaration.
Types lettered_types(const Variant& variant) {
    static const std::map<std::string, Types> meanings = {{"h", uniform(f16)},
                                                          {"bf", uniform(bf16)},
                                                          {"s", uniform(f32)},
                                                          {"d", uniform(f64)},
                                                          {"c", uniform(c32)},
                                                          {"z", uniform(c64)},
                                                          {"cs", types_of(f32, c32)},
                                                          {"zd", types_of(f64, c64)},
                                                          {"sc", types_of(f32, c32)},
                                                          {"dz", types_of(f64, c64)},
                                                          {"hsh", types_of(f32, f16, f16)},
                                                          {"hss", types_of(f32, f16, f32)},
                                                          {"tst", types_of(f32, bf16, bf16)},
                                                          {"tss", types_of(f32, bf16, f32)}};
    const size_t leading_i = variant.family.starts_with('i') ? 1 : 0;
    const std::string name = variant.symbol + std::string_view("rocblas_").size() + leading_i;
    return meanings.at(name.substr(0, name.find(variant.family.substr(leading_i), 1)));
}

/// Two members, with padding between columns and a gap after each member. A vector is one row.
/// Changes to its elements are what the call is expected to do.
struct Operand {
    Operand(rocblas_datatype type, int rows, int col_count, int col_step, int seed)
        : cols(col_count), step(col_step), array(native(type), expected) {
        for (int i = 0; i < 2 * rows * cols; ++i) {
            const Value value((i * i + seed) % 5 + 1, (i + seed) % 3 + 1);
            (*this)(i / (rows * cols), i % rows, i / rows % cols) = in_type(type, value);
        }
        array.assign(expected);
    }

    Value& operator()(int member, int row, int col) {
        return expected[member * stride + row + (step < 0 ? col + 1 - cols : col) * step];
    }
    Value& operator()(int member, int i) { return (*this)(member, 0, i); }

    Value after(rocblas_operation op, int member, int row, int col) {
        const Value value = op == N ? (*this)(member, row, col) : (*this)(member, col, row);
        return op == H ? std::conj(value) : value;
    }

    int cols, step;
    int stride = std::abs(step) * cols + 3;
    Values expected = Values(2 * stride, pad);
    Array array;
    Members members{array, {0, stride}};
};

/// One call. Between the three rounds of a variant, the pointer mode and increments take all their
/// values. A test adds the operands and says what becomes of them, and the call follows.
class Round {
public:
    Round(const Variant& called, const Types& types, int round)
        : variant(called), number(round), given{.batch_count = count, .types = types} {}

    Value scalar(Pointer Arguments::* name, Value value) {
        value = in_type(given.types.alpha, value);
        given.*name = scalars_.emplace_back(native(given.types.alpha), value).in(on_device_);
        return value;
    }

    Operand& matrix(DenseArgument Arguments::* name, int rows, int cols, int step) {
        const bool is_y = name == &Arguments::y || name == &Arguments::c || name == &Arguments::d;
        const rocblas_datatype type = is_y ? given.types.y : given.types.x;
        Operand& a = operands_.emplace_back(type, rows, cols, step, std::ssize(operands_) + 1);
        given.*name = {variant.form == Form::batched ? a.members.data() : Pointer(a.array), step,
                       a.stride};
        return a;
    }

    Operand& x(int n) { return matrix(&Arguments::x, 1, n, std::array{1, -2, 3}[number]); }
    Operand& y(int n) { return matrix(&Arguments::y, 1, n, std::array{2, 3, -1}[number]); }

    /// Calls `visit` with each member, row and column of an output.
    void for_each(int rows, int cols, const std::function<void(int, int, int)>& visit) const {
        for (int i = 0; i < count * rows * cols; ++i)
            visit(i / (rows * cols), i % rows, i / rows % cols);
    }

    void call_and_check() {
        // There is room for two results, and a third that must stay as it is.
        const waveblas_type position = variant.wide ? WAVEBLAS_I64 : WAVEBLAS_I32;
        const waveblas_type type =
            variant.family.starts_with('i') ? position : native(given.types.result);
        const Format format = format_of(type);
        const Array on_device(type, Values(3, pad));
        alignas(16) std::byte on_host[3 * 16]{};
        for (int i = 0; i < 3; ++i) format.store(on_host, i, format.encode(pad));
        const BlasHandle handle(on_device_);
        given.handle = handle;
        given.result = on_device_ ? on_device.data() : on_host;

        ASSERT_EQ(variant.call(given), success);

        for (const Operand& operand : operands_) EXPECT_TRUE(operand.array.holds(operand.expected));
        results.resize(3, pad);
        const Array from_host = Array::from_bits(
            type, {format.load(on_host, 0), format.load(on_host, 1), format.load(on_host, 2)});
        EXPECT_TRUE((on_device_ ? on_device : from_host).holds(results));
    }

    const Variant& variant;
    int number;
    int count = variant.form == Form::plain ? 1 : 2;
    rocblas_operation op = static_cast<rocblas_operation>(N + number);
    Arguments given;
    Values results;

private:
    bool on_device_ = number % 2 == static_cast<int>(variant.wide);
    std::deque<Scalar> scalars_;
    std::deque<Operand> operands_;
};

/// Runs each symbol of the families, an _ex one with each of the `ex_types`. `stems` counts their
/// names without the suffixes, so that no symbol goes missing unseen.
void for_each_round(const std::set<std::string_view>& families, int stems,
                    const std::vector<Types>& ex_types, const std::function<void(Round&)>& test) {
    int found = 0;
    for (const Variant& variant : all_variants()) {
        if (!families.contains(variant.family)) continue;
        if (variant.form == Form::batched && !variant.wide) ++found;
        for (const Types& types : variant.ex ? ex_types : std::vector{lettered_types(variant)}) {
            for (int number = 0; number < 3; ++number) {
                SCOPED_TRACE(testing::Message()
                             << variant.symbol << " of " << types.x << ", round " << number);
                Round round(variant, types, number);
                test(round);
                round.call_and_check();
            }
        }
    }
    EXPECT_EQ(found, stems);
}

/// The types that scal_ex, axpy_ex and dot_ex all take, and `more`.
std::vector<Types> level1_types(std::vector<Types> more) {
    for (const auto type : {f16, f32, f64, c32, c64}) more.push_back(uniform(type));
    for (const auto type : {f16, bf16}) more.push_back(types_of(type, type, type, f32));
    return more;
}

using BlasResults = NeedsDevice;

TEST_F(BlasResults, Scal) {
    const auto types = level1_types({types_of(f32, f16), types_of(f32, bf16),
                                     types_of(f32, c32, c32, c32), types_of(f64, c64, c64, c64)});
    for_each_round({"scal"}, 7, types, [](Round& r) {
        const Value alpha = r.scalar(&Arguments::alpha, {3, 1});
        r.given.n = 5;
        Operand& x = r.x(5);
        if (x.step > 0) r.for_each(5, 1, [&](int member, int i, int) { x(member, i) *= alpha; });
    });
}

TEST_F(BlasResults, Axpy) {
    const auto types = level1_types({types_of(f32, f16, f16), types_of(f32, bf16, bf16)});
    for_each_round({"axpy"}, 6, types, [](Round& r) {
        const Value alpha = r.scalar(&Arguments::alpha, {3, 1});
        r.given.n = 5;
        Operand &x = r.x(5), &y = r.y(5);
        r.for_each(5, 1, [&](int member, int i, int) { y(member, i) += alpha * x(member, i); });
    });
}

TEST_F(BlasResults, CopyAndSwap) {
    for_each_round({"copy", "swap"}, 8, {}, [](Round& r) {
        r.given.n = 5;
        Operand &x = r.x(5), &y = r.y(5);
        r.for_each(5, 1, [&](int member, int i, int) {
            const Value old = std::exchange(y(member, i), x(member, i));
            if (r.variant.family == "swap") x(member, i) = old;
        });
    });
}

const std::vector dot_types = level1_types({types_of(f64, f32, f32, f64)});

TEST_F(BlasResults, Dot) {
    for_each_round({"dot", "dotc"}, 10, dot_types, [](Round& r) {
        r.given.n = 5;
        Operand &x = r.x(5), &y = r.y(5);
        r.results.resize(r.count);
        r.for_each(5, 1, [&](int member, int i, int) {
            r.results[member] +=
                x.after(r.variant.family == "dotc" ? H : T, member, i, 0) * y(member, i);
        });
    });
}

TEST_F(BlasResults, AnEmptyDotStoresZeros) {
    for_each_round({"dot", "dotc"}, 10, dot_types, [](Round& r) {
        r.given.n = -r.number;
        r.results.resize(r.count);
    });
}

/// A negative increment makes the vector empty.
std::function<void(Round&)> reduces_to(const Values& real_answers, const Values& complex_answers) {
    const Values real = {-2, 4, 1, -2, 8, -4, 8, 5};
    const Values complex = {{0, -3}, {2, 2}, {1, -1}, {-9, 0}, {-2, 4}, {5, 0}, {1, -1}, {1, 1}};
    return [=](Round& r) {
        const bool is_complex = format_of(native(r.given.types.x)).is_complex();
        r.given.n = 4;
        Operand& x = r.x(4);
        for (int i = 0; i < 8; ++i) x(i / 4, i % 4) = (is_complex ? complex : real)[i];
        x.array.assign(x.expected);
        r.results = x.step < 0 ? Values(2) : is_complex ? complex_answers : real_answers;
        r.results.resize(r.count);
    };
}

TEST_F(BlasResults, Nrm2) {
    const std::vector types = {uniform(f32),       uniform(f64),
                               types_of(f16, f16), types_of(bf16, bf16),
                               types_of(f32, c32), types_of(f64, c64, c64, f64)};
    for_each_round({"nrm2"}, 5, types, reduces_to({5, 13}, {10, 7}));
}

TEST_F(BlasResults, Asum) {
    for_each_round({"asum"}, 4, {}, reduces_to({9, 25}, {18, 15}));
}

TEST_F(BlasResults, IamaxAndIaminCountFromOneAndTakeTheFirst) {
    for_each_round({"iamax"}, 4, {}, reduces_to({2, 1}, {4, 1}));
    for_each_round({"iamin"}, 4, {}, reduces_to({3, 2}, {3, 3}));
}

/// Sets the sizes of the call to 3 x 2, and adds a matrix that has them after `op`.
Operand& three_by_two(Round& r, DenseArgument Arguments::* name, int ld, rocblas_operation op = N) {
    r.given.m = 3;
    r.given.n = 2;
    return op == N ? r.matrix(name, 3, 2, ld) : r.matrix(name, 2, 3, ld);
}

TEST_F(BlasResults, Gemv) {
    for_each_round({"gemv"}, 8, {}, [](Round& r) {
        r.given.trans_a = r.op;
        const int rows = r.op == N ? 3 : 2, cols = r.op == N ? 2 : 3;
        const Value alpha = r.scalar(&Arguments::alpha, {2, 1});
        const Value beta = r.scalar(&Arguments::beta, {3, 2});
        Operand &a = three_by_two(r, &Arguments::a, 4), &x = r.x(cols), &y = r.y(rows);
        r.for_each(rows, 1, [&](int member, int i, int) { y(member, i) *= beta; });
        r.for_each(rows, cols, [&](int member, int i, int j) {
            y(member, i) += alpha * a.after(r.op, member, i, j) * x(member, j);
        });
    });
}

TEST_F(BlasResults, GemvWithAZeroAlphaNeedsNoInputs) {
    for_each_round({"gemv"}, 8, {}, [](Round& r) {
        r.scalar(&Arguments::alpha, 0);
        const Value beta = r.scalar(&Arguments::beta, 3);
        three_by_two(r, &Arguments::a, 3);
        r.given.a = {nullptr, 3, INT64_MIN};
        r.given.x = {nullptr, r.x(2).step, INT64_MAX};
        Operand& y = r.y(3);
        r.for_each(3, 1, [&](int member, int i, int) { y(member, i) *= beta; });
    });
}

TEST_F(BlasResults, Ger) {
    for_each_round({"ger", "geru", "gerc"}, 6, {}, [](Round& r) {
        const Value alpha = r.scalar(&Arguments::alpha, {2, 1});
        Operand &a = three_by_two(r, &Arguments::a, 4), &x = r.x(3), &y = r.y(2);
        r.for_each(3, 2, [&](int member, int i, int j) {
            a(member, i, j) +=
                alpha * x(member, i) * y.after(r.variant.family == "gerc" ? H : T, member, j, 0);
        });
    });
}

TEST_F(BlasResults, Dgmm) {
    for (const bool left : {true, false}) {
        SCOPED_TRACE(left ? "left" : "right");
        for_each_round({"dgmm"}, 4, {}, [=](Round& r) {
            r.given.side = left ? rocblas_side_left : rocblas_side_right;
            Operand& a = three_by_two(r, &Arguments::a, 4);
            Operand& x = r.matrix(&Arguments::x, 1, left ? 3 : 2, std::array{1, -2, 0}[r.number]);
            r.given.c = r.given.a;
            Operand& c = r.number == 0 ? a : three_by_two(r, &Arguments::c, 5);
            r.for_each(3, 2, [&](int member, int i, int j) {
                c(member, i, j) = a(member, i, j) * x(member, left ? i : j);
            });
        });
    }
}

TEST_F(BlasResults, GeamWithEveryPairOfOperations) {
    for (const auto op_b : {N, T, H}) {
        SCOPED_TRACE(op_b);
        for_each_round({"geam"}, 4, {}, [=](Round& r) {
            r.given.trans_a = r.op;
            r.given.trans_b = op_b;
            const Value alpha = r.scalar(&Arguments::alpha, {2, 1});
            const Value beta = r.scalar(&Arguments::beta, {3, 2});
            Operand& a = three_by_two(r, &Arguments::a, 4, r.op);
            Operand& b = three_by_two(r, &Arguments::b, 5, op_b);
            Operand& c = three_by_two(r, &Arguments::c, 6);
            r.for_each(3, 2, [&](int member, int i, int j) {
                c(member, i, j) =
                    alpha * a.after(r.op, member, i, j) + beta * b.after(op_b, member, i, j);
            });
        });
    }
}

TEST_F(BlasResults, GemmWithEveryPairOfOperations) {
    std::vector types = {types_of(f32, f16, f16), types_of(f32, f16), types_of(f32, bf16, bf16),
                         types_of(f32, bf16), types_of(i32, i8, i32, i32)};
    for (const auto type : {f16, f32, f64, c32, c64}) types.push_back(uniform(type));
    for (const auto op_b : {N, T, H}) {
        SCOPED_TRACE(op_b);
        for_each_round({"gemm"}, 6, types, [=](Round& r) {
            r.given.trans_a = r.op;
            r.given.trans_b = op_b;
            r.given.k = 4;
            const Value alpha = r.scalar(&Arguments::alpha, {2, 1});
            const Value beta = r.scalar(&Arguments::beta, {3, 2});
            Operand& a = r.matrix(&Arguments::a, r.op == N ? 3 : 4, r.op == N ? 4 : 3, 5);
            Operand& b = r.matrix(&Arguments::b, op_b == N ? 4 : 2, op_b == N ? 2 : 4, 6);
            Operand& c = three_by_two(r, &Arguments::c, 4);
            r.given.d = r.given.c;
            Operand& d = r.variant.ex && op_b != r.op ? three_by_two(r, &Arguments::d, 7) : c;
            r.for_each(3, 2, [&](int member, int i, int j) {
                Value sum = 0;
                for (int l = 0; l < 4; ++l)
                    sum += a.after(r.op, member, i, l) * b.after(op_b, member, l, j);
                d(member, i, j) = alpha * sum + beta * c(member, i, j);
            });
        });
    }
}

}  // namespace
}  // namespace waveblas::clients::blas::results
