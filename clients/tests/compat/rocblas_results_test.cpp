// Results through every symbol of scal and geam, and through the calls that rocBLAS accepts but the
// native API would not. Values are small integers, so results are exact.
#include <array>
#include <map>

#include "tests/compat/rocblas_support.hpp"
#include "tests/support/stream.hpp"

namespace waveblas::clients::blas {
namespace {

enum class Form { plain, batched, strided };

/// Two members of `rows` x `cols`, with a padded leading dimension and a gap after each member.
struct Operand {
    Operand(waveblas_type type, int row_count, int col_count, int padding, Value first)
        : ld(row_count + padding),
          stride(ld * col_count + padding),
          values(numbered(type, row_count, col_count, first)),
          array(type, values),
          members(array, {0, stride}) {}

    [[nodiscard]] Pointer data(Form form) const {
        return form == Form::batched ? members.data() : Pointer(array);
    }
    Value& at(int member, int row, int col) { return values[member * stride + row + col * ld]; }

    [[nodiscard]] Values numbered(waveblas_type type, int rows, int cols, Value next) const {
        Values all(2 * stride, pad);
        if (!format_of(type).is_complex()) next.imag(0);
        for (int i = 0; i < 2 * stride; ++i) {
            if (i % stride % ld < rows && i % stride / ld < cols) all[i] = next += 1;
        }
        return all;
    }

    int ld;
    int stride;
    Values values;
    Array array;
    Members members;
};

Value in_type(waveblas_type type, Value value) {
    return format_of(type).is_complex() ? value : value.real();
}

/// `call` takes the arguments of the strided form.
template <class Call>
void expect_scal(waveblas_type alpha_type, waveblas_type x_type, Form form, Call call) {
    for (const bool device : {false, true}) {
        const Value alpha = in_type(alpha_type, {3, 1});
        Operand x(x_type, 1, 5, 2, {1, 20});
        const Scalar scalar(alpha_type, alpha);
        const BlasHandle h(device);
        ASSERT_EQ(call(h, 5, scalar.in(device), x.data(form), x.ld, x.stride, 2), success);
        for (int member = 0; member < (form == Form::plain ? 1 : 2); ++member) {
            for (int i = 0; i < 5; ++i) x.at(member, 0, i) *= alpha;
        }
        EXPECT_TRUE(x.array.holds(x.values)) << "form " << static_cast<int>(form);
    }
}

template <class Plain, class Batched, class Strided>
void expect_scal(waveblas_type alpha_type, waveblas_type x_type, Plain plain, Batched batched,
                 Strided strided) {
    expect_scal(alpha_type, x_type, Form::plain,
                [&](rocblas_handle h, int n, Pointer alpha, Pointer x, int incx, int, int) {
                    return plain(h, n, alpha, x, incx);
                });
    expect_scal(alpha_type, x_type, Form::batched,
                [&](rocblas_handle h, int n, Pointer alpha, Pointer x, int incx, int, int count) {
                    return batched(h, n, alpha, x, incx, count);
                });
    expect_scal(alpha_type, x_type, Form::strided, strided);
}

/// C = 2 op(A) + 3 op(B), with each pair of operations.
template <class Call>
void expect_geam(waveblas_type type, Form form, Call call) {
    constexpr int m = 3;
    constexpr int n = 2;
    const Value alpha = in_type(type, {2, 1});
    const Value beta = in_type(type, {3, 2});
    const Scalar alpha_scalar(type, alpha);
    const Scalar beta_scalar(type, beta);
    const auto entry = [](Operand& input, rocblas_operation op, int member, int i, int j) {
        const Value value = op == N ? input.at(member, i, j) : input.at(member, j, i);
        return op == H ? std::conj(value) : value;
    };
    for (int pair = 0; pair < 9; ++pair) {
        const auto op_a = static_cast<rocblas_operation>(N + pair / 3);
        const auto op_b = static_cast<rocblas_operation>(N + pair % 3);
        const bool device = pair % 2 == 1;
        Operand a(type, op_a == N ? m : n, op_a == N ? n : m, 1, {1, 0.25});
        Operand b(type, op_b == N ? m : n, op_b == N ? n : m, 3, {20, 0.5});
        Operand c(type, m, n, 5, nan);
        ASSERT_EQ(call(BlasHandle(device), op_a, op_b, m, n, alpha_scalar.in(device), a,
                       beta_scalar.in(device), b, c),
                  success);
        for (int member = 0; member < (form == Form::plain ? 1 : 2); ++member) {
            for (int i = 0; i < m * n; ++i) {
                const Value sum = alpha * entry(a, op_a, member, i % m, i / m) +
                                  beta * entry(b, op_b, member, i % m, i / m);
                c.at(member, i % m, i / m) = in_type(type, sum);
            }
        }
        EXPECT_TRUE(c.array.holds(c.values))
            << "form " << static_cast<int>(form) << ", pair " << pair;
    }
}

template <class Function, class... Count>
void expect_unstrided_geam(waveblas_type type, Form form, Function function, Count... count) {
    expect_geam(type, form,
                [&](rocblas_handle h, auto op_a, auto op_b, int m, int n, Pointer alpha, auto& a,
                    Pointer beta, auto& b, auto& c) {
                    return function(h, op_a, op_b, m, n, alpha, a.data(form), a.ld, beta,
                                    b.data(form), b.ld, c.data(form), c.ld, count...);
                });
}

template <class Plain, class Batched, class Strided>
void expect_geam(waveblas_type type, Plain plain, Batched batched, Strided strided) {
    expect_unstrided_geam(type, Form::plain, plain);
    expect_unstrided_geam(type, Form::batched, batched, 2);
    expect_geam(type, Form::strided,
                [&](rocblas_handle h, auto op_a, auto op_b, int m, int n, Pointer alpha, auto& a,
                    Pointer beta, auto& b, auto& c) {
                    return strided(h, op_a, op_b, m, n, alpha, Pointer(a.array), a.ld, a.stride,
                                   beta, Pointer(b.array), b.ld, b.stride, Pointer(c.array), c.ld,
                                   c.stride, 2);
                });
}

using BlasResults = CompatTest;

TEST_F(BlasResults, Sscal) {
    expect_scal(WAVEBLAS_F32, WAVEBLAS_F32, rocblas_sscal, rocblas_sscal_batched,
                rocblas_sscal_strided_batched);
    expect_scal(WAVEBLAS_F32, WAVEBLAS_F32, rocblas_sscal_64, rocblas_sscal_batched_64,
                rocblas_sscal_strided_batched_64);
}

TEST_F(BlasResults, Dscal) {
    expect_scal(WAVEBLAS_F64, WAVEBLAS_F64, rocblas_dscal, rocblas_dscal_batched,
                rocblas_dscal_strided_batched);
    expect_scal(WAVEBLAS_F64, WAVEBLAS_F64, rocblas_dscal_64, rocblas_dscal_batched_64,
                rocblas_dscal_strided_batched_64);
}

TEST_F(BlasResults, Cscal) {
    expect_scal(WAVEBLAS_C32, WAVEBLAS_C32, rocblas_cscal, rocblas_cscal_batched,
                rocblas_cscal_strided_batched);
    expect_scal(WAVEBLAS_C32, WAVEBLAS_C32, rocblas_cscal_64, rocblas_cscal_batched_64,
                rocblas_cscal_strided_batched_64);
}

TEST_F(BlasResults, Zscal) {
    expect_scal(WAVEBLAS_C64, WAVEBLAS_C64, rocblas_zscal, rocblas_zscal_batched,
                rocblas_zscal_strided_batched);
    expect_scal(WAVEBLAS_C64, WAVEBLAS_C64, rocblas_zscal_64, rocblas_zscal_batched_64,
                rocblas_zscal_strided_batched_64);
}

TEST_F(BlasResults, Csscal) {
    expect_scal(WAVEBLAS_F32, WAVEBLAS_C32, rocblas_csscal, rocblas_csscal_batched,
                rocblas_csscal_strided_batched);
    expect_scal(WAVEBLAS_F32, WAVEBLAS_C32, rocblas_csscal_64, rocblas_csscal_batched_64,
                rocblas_csscal_strided_batched_64);
}

TEST_F(BlasResults, Zdscal) {
    expect_scal(WAVEBLAS_F64, WAVEBLAS_C64, rocblas_zdscal, rocblas_zdscal_batched,
                rocblas_zdscal_strided_batched);
    expect_scal(WAVEBLAS_F64, WAVEBLAS_C64, rocblas_zdscal_64, rocblas_zdscal_batched_64,
                rocblas_zdscal_strided_batched_64);
}

TEST_F(BlasResults, Sgeam) {
    expect_geam(WAVEBLAS_F32, rocblas_sgeam, rocblas_sgeam_batched, rocblas_sgeam_strided_batched);
    expect_geam(WAVEBLAS_F32, rocblas_sgeam_64, rocblas_sgeam_batched_64,
                rocblas_sgeam_strided_batched_64);
}

TEST_F(BlasResults, Dgeam) {
    expect_geam(WAVEBLAS_F64, rocblas_dgeam, rocblas_dgeam_batched, rocblas_dgeam_strided_batched);
    expect_geam(WAVEBLAS_F64, rocblas_dgeam_64, rocblas_dgeam_batched_64,
                rocblas_dgeam_strided_batched_64);
}

TEST_F(BlasResults, Cgeam) {
    expect_geam(WAVEBLAS_C32, rocblas_cgeam, rocblas_cgeam_batched, rocblas_cgeam_strided_batched);
    expect_geam(WAVEBLAS_C32, rocblas_cgeam_64, rocblas_cgeam_batched_64,
                rocblas_cgeam_strided_batched_64);
}

TEST_F(BlasResults, Zgeam) {
    expect_geam(WAVEBLAS_C64, rocblas_zgeam, rocblas_zgeam_batched, rocblas_zgeam_strided_batched);
    expect_geam(WAVEBLAS_C64, rocblas_zgeam_64, rocblas_zgeam_batched_64,
                rocblas_zgeam_strided_batched_64);
}

TEST_F(BlasResults, ScalEx) {
    const std::map<rocblas_datatype, waveblas_type> native{
        {f16, WAVEBLAS_F16}, {bf16, WAVEBLAS_BF16}, {f32, WAVEBLAS_F32},
        {f64, WAVEBLAS_F64}, {c32, WAVEBLAS_C32},   {c64, WAVEBLAS_C64}};
    const std::vector<std::array<rocblas_datatype, 3>> tuples{
        {f16, f16, f16},  {f16, f16, f32}, {f32, f16, f32}, {bf16, bf16, f32},
        {f32, bf16, f32}, {f32, f32, f32}, {f64, f64, f64}, {c32, c32, c32},
        {c64, c64, c64},  {f32, c32, c32}, {f64, c64, c64}};
    for (const auto& types : tuples) {
        const auto typed = [&](auto function) {
            return [&types, function](rocblas_handle h, int n, Pointer alpha, Pointer x, int incx,
                                      auto... batch) {
                return function(h, n, alpha, types[0], x, types[1], incx, batch..., types[2]);
            };
        };
        const waveblas_type alpha = native.at(types[0]);
        const waveblas_type x = native.at(types[1]);
        expect_scal(alpha, x, typed(rocblas_scal_ex), typed(rocblas_scal_batched_ex),
                    typed(rocblas_scal_strided_batched_ex));
        expect_scal(alpha, x, typed(rocblas_scal_ex_64), typed(rocblas_scal_batched_ex_64),
                    typed(rocblas_scal_strided_batched_ex_64));
    }
}

TEST_F(BlasResults, ScalKeepsAFloatAlphaAndMultipliesByZero) {
    const BlasHandle h;
    const float large = 1e5F;
    const float zero = 0;
    const Array half(WAVEBLAS_F16, {0x1p-10});
    const Array x(WAVEBLAS_F32, {nan, inf, -1});
    ASSERT_EQ(rocblas_scal_ex(h, 1, &large, f32, Pointer(half), f16, 1, f32), success);
    ASSERT_EQ(rocblas_sscal(h, 3, &zero, Pointer(x), 1), success);
    EXPECT_TRUE(half.holds({97.625}));
    EXPECT_TRUE(x.holds({nan, nan, -0.0}));
}

TEST_F(BlasResults, ScalTakesAnyStrideAndIncrement) {
    const BlasHandle h;
    const float two = 2;
    const Array x(WAVEBLAS_F32, {1, 2, 3, 4});
    ASSERT_EQ(rocblas_sscal_strided_batched(h, 1, &two, Pointer(x.at(3)), 1, -3, 2), success);
    EXPECT_TRUE(x.holds({2, 2, 3, 8}));
    ASSERT_EQ(rocblas_sscal_strided_batched(h, 2, &two, Pointer(x), 2, 1, 2), success);
    EXPECT_TRUE(x.holds({4, 4, 6, 16}));
    ASSERT_EQ(rocblas_sscal_strided_batched(h, 2, &two, Pointer(x), 1, 0, 1), success);
    ASSERT_EQ(rocblas_sscal_strided_batched_64(h, 1, &two, Pointer(x), 1LL << 40, INT64_MIN, 1),
              success);
    EXPECT_TRUE(x.holds({16, 8, 6, 16}));
}

TEST_F(BlasResults, ComplexDataNeedsOnlyTheAlignmentOfItsParts) {
    const rocblas_float_complex i(0, 1);
    const Array x(WAVEBLAS_F32, {pad, 1, 2, pad});
    ASSERT_EQ(rocblas_cscal(BlasHandle(), 1, &i, Pointer(x.at(1)), 1), success);
    EXPECT_TRUE(x.holds({pad, -2, 1, pad}));
}

TEST_F(BlasResults, GeamNeverLooksAtAnOperandWithAZeroScalar) {
    const Array a(WAVEBLAS_F32, {1, 2, 3, 4});
    const Array poison(WAVEBLAS_F32, {nan, nan, nan, nan});
    const Scalar two(WAVEBLAS_F32, 2);
    const Scalar zero(WAVEBLAS_F32, -0.0);
    for (const bool device : {false, true}) {
        const BlasHandle h(device);
        for (const Pointer hidden : {Pointer(nullptr), Pointer(poison)}) {
            const Array c(WAVEBLAS_F32, Values(4, nan));
            ASSERT_EQ(rocblas_sgeam(h, T, N, 2, 2, two.in(device), Pointer(a), 2, zero.in(device),
                                    hidden, 2, Pointer(c), 2),
                      success);
            EXPECT_TRUE(c.holds({2, 6, 4, 8}));
            ASSERT_EQ(rocblas_sgeam(h, T, N, 2, 2, zero.in(device), hidden, 2, two.in(device),
                                    Pointer(a), 2, Pointer(c), 2),
                      success);
            EXPECT_TRUE(c.holds({2, 4, 6, 8}));
        }
        const Array c(WAVEBLAS_F32, Values(4, nan));
        const Pointer junk = device ? Pointer(nullptr) : Pointer(poison);
        ASSERT_EQ(rocblas_sgeam_strided_batched_64(h, N, N, 1, 2, two.in(device), Pointer(a), 1, 2,
                                                   zero.in(device), junk, INT64_MAX, INT64_MIN,
                                                   Pointer(c), 1, 2, 2),
                  success);
        EXPECT_TRUE(c.holds({2, 4, 6, 8}));
        const Members members(c, {0, 2});
        ASSERT_EQ(rocblas_sgeam_batched(h, T, N, 1, 2, zero.in(device), nullptr, 2, zero.in(device),
                                        nullptr, 1, members.data(), 1, 2),
                  success);
        EXPECT_TRUE(c.holds({0, 0, 0, 0}));
    }
}

TEST_F(BlasResults, GeamInPlaceWalksWithTheStrideOfC) {
    const float two = 2;
    const float three = 3;
    const Array c(WAVEBLAS_F32, {1, 2, pad, 3, 4});
    const Pointer all = c;
    ASSERT_EQ(rocblas_sgeam_strided_batched(BlasHandle(), N, N, 2, 1, &two, all, 2, 0, &three, all,
                                            2, -7, all, 2, 3, 2),
              success);
    EXPECT_TRUE(c.holds({5, 10, pad, 15, 20}));
}

TEST_F(BlasResults, GeamInPlaceThroughAnotherArrayOfPointers) {
    const float one = 1;
    // The larger is staged in tiles, which overlap where columns are misaligned.
    for (const int n : {3, 131}) {
        Operand b(WAVEBLAS_F32, n, n, 0, 0);
        Operand c(WAVEBLAS_F32, n, n, 2, 7);
        const Members same(c.array, {0, c.stride});
        ASSERT_EQ(rocblas_sgeam_batched(BlasHandle(), N, T, n, n, &one, same.data(), c.ld, &one,
                                        b.members.data(), b.ld, c.members.data(), c.ld, 2),
                  success);
        for (int i = 0; i < 2 * n * n; ++i)
            c.at(i / n / n, i % n, i / n % n) += b.at(i / n / n, i / n % n, i % n);
        EXPECT_TRUE(c.array.holds(c.values));
    }
}

TEST_F(BlasResults, GeamTakesZeroAndNegativeStrides) {
    const float one = 1;
    const Array a(WAVEBLAS_F32, {1, 2, 3, 4});
    const Array b(WAVEBLAS_F32, {10, 20, 30, 40, 50, 60, 70, 80});
    const Array c(WAVEBLAS_F32, Values(8, nan));
    const BlasHandle h;
    ASSERT_EQ(rocblas_sgeam_strided_batched(h, T, N, 2, 2, &one, Pointer(a), 2, 0, &one,
                                            Pointer(b.at(4)), 2, -4, Pointer(c), 2, 4, 2),
              success);
    EXPECT_TRUE(c.holds({51, 63, 72, 84, 11, 23, 32, 44}));
    ASSERT_EQ(rocblas_sgeam_strided_batched(h, N, T, 2, 2, &one, Pointer(a), 2, 0, &one, Pointer(b),
                                            2, 4, Pointer(c.at(4)), 2, -4, 2),
              success);
    EXPECT_TRUE(c.holds({51, 72, 63, 84, 11, 32, 23, 44}));
}

TEST_F(BlasResults, GeamOfSingleRowsAndColumns) {
    const float one = 1;
    const Array a(WAVEBLAS_F32, {1, 2, 3});
    const Array c(WAVEBLAS_F32, Values(3, nan));
    const BlasHandle h;
    ASSERT_EQ(rocblas_sgeam(h, T, N, 3, 1, &one, Pointer(a), 1, &one, Pointer(a), 3, Pointer(c), 3),
              success);
    EXPECT_TRUE(c.holds({2, 4, 6}));
    ASSERT_EQ(rocblas_sgeam(h, T, N, 1, 3, &one, Pointer(a), 3, &one, Pointer(c), 1, Pointer(c), 1),
              success);
    EXPECT_TRUE(c.holds({3, 6, 9}));
}

TEST_F(BlasResults, CallsCanBeCapturedWithDeviceScalars) {
    const Array alpha(WAVEBLAS_F32, {2});
    const Array x(WAVEBLAS_F32, {1, 2});
    const Stream stream;
    const BlasHandle h(true);
    const Pointer all = x;
    const Graph graph(stream, [&] {
        EXPECT_EQ(rocblas_set_stream(h, stream), success);
        EXPECT_EQ(rocblas_sscal(h, 2, Pointer(alpha), all, 1), success);
        EXPECT_EQ(
            rocblas_sgeam(h, N, N, 2, 1, Pointer(alpha), all, 2, Pointer(alpha), all, 2, all, 2),
            success);
    });
    EXPECT_TRUE(x.holds({1, 2}));
    alpha.assign({3});
    graph.launch();
    EXPECT_TRUE(x.holds({18, 36}));
}

}  // namespace
}  // namespace waveblas::clients::blas
