// Each bad argument of scal and geam, and which of two is reported. Every check runs in all forms.
#include <array>

#include "tests/compat/rocblas_support.hpp"

namespace waveblas::clients::blas {
namespace {

constexpr float zero = 0;
constexpr float one = 1;
constexpr float two = 2;

/// Stands for a device array. A call that got past its checks and quick returns would fault on it.
Pointer untouchable(std::uintptr_t page) {
    return reinterpret_cast<const void*>(page << 12);
}

rocblas_status agreed(const std::vector<rocblas_status>& statuses) {
    EXPECT_EQ(statuses, std::vector(statuses.size(), statuses.front()));
    return statuses.front();
}

struct Scal {
    int n = 4;
    Pointer alpha = &two;
    Pointer x = untouchable(1);
    int incx = 1;
    int count = 1;
    rocblas_datatype alpha_type = f32;
    rocblas_datatype x_type = f32;
    rocblas_datatype execution = f32;
};

rocblas_status scal(rocblas_handle h, const Scal& s) {
    std::vector statuses{
        rocblas_sscal_batched(h, s.n, s.alpha, s.x, s.incx, s.count),
        rocblas_sscal_batched_64(h, s.n, s.alpha, s.x, s.incx, s.count),
        rocblas_sscal_strided_batched(h, s.n, s.alpha, s.x, s.incx, 4, s.count),
        rocblas_sscal_strided_batched_64(h, s.n, s.alpha, s.x, s.incx, 4, s.count)};
    if (s.count == 1) {
        statuses.push_back(rocblas_sscal(h, s.n, s.alpha, s.x, s.incx));
        statuses.push_back(rocblas_sscal_64(h, s.n, s.alpha, s.x, s.incx));
    }
    return agreed(statuses);
}

rocblas_status scal_ex(rocblas_handle h, const Scal& s) {
    const auto call = [&](auto function, auto... batch) {
        return function(h, s.n, s.alpha, s.alpha_type, s.x, s.x_type, s.incx, batch...,
                        s.execution);
    };
    std::vector statuses{call(rocblas_scal_batched_ex, s.count),
                         call(rocblas_scal_batched_ex_64, s.count),
                         call(rocblas_scal_strided_batched_ex, 4, s.count),
                         call(rocblas_scal_strided_batched_ex_64, 4, s.count)};
    if (s.count == 1)
        statuses.insert(statuses.end(), {call(rocblas_scal_ex), call(rocblas_scal_ex_64)});
    return agreed(statuses);
}

struct Geam {
    rocblas_operation op_a = N;
    rocblas_operation op_b = N;
    int m = 3;
    int n = 2;
    Pointer alpha = &one;
    Pointer a = untouchable(1);
    int lda = 3;
    Pointer beta = &one;
    Pointer b = untouchable(2);
    int ldb = 3;
    Pointer c = untouchable(3);
    int ldc = 3;
    int count = 1;
};

rocblas_status geam(rocblas_handle h, const Geam& g) {
    const auto call = [&](auto function, auto... count) {
        return function(h, g.op_a, g.op_b, g.m, g.n, g.alpha, g.a, g.lda, g.beta, g.b, g.ldb, g.c,
                        g.ldc, count...);
    };
    const auto strided = [&](auto function) {
        return function(h, g.op_a, g.op_b, g.m, g.n, g.alpha, g.a, g.lda, 9, g.beta, g.b, g.ldb, 9,
                        g.c, g.ldc, 9, g.count);
    };
    std::vector statuses{
        call(rocblas_sgeam_batched, g.count), call(rocblas_sgeam_batched_64, g.count),
        strided(rocblas_sgeam_strided_batched), strided(rocblas_sgeam_strided_batched_64)};
    if (g.count == 1)
        statuses.insert(statuses.end(), {call(rocblas_sgeam), call(rocblas_sgeam_64)});
    return agreed(statuses);
}

using BlasStatuses = CompatTest;

TEST(BlasNullHandle, ComesFirst) {
    EXPECT_EQ(scal(nullptr, {.n = 0}), invalid_handle);
    EXPECT_EQ(scal_ex(nullptr, {.alpha = nullptr}), invalid_handle);
    EXPECT_EQ(geam(nullptr, {.m = -1}), invalid_handle);
}

TEST_F(BlasStatuses, SizeQueryComesBeforeAnyCheck) {
    const BlasHandle h;
    ASSERT_EQ(rocblas_start_device_memory_size_query(h), success);
    EXPECT_EQ(scal(h, {}), rocblas_status_size_unchanged);
    EXPECT_EQ(scal_ex(h, {.alpha = nullptr}), rocblas_status_size_unchanged);
    EXPECT_EQ(geam(h, {.m = -1}), rocblas_status_size_unchanged);
}

TEST_F(BlasStatuses, ScalIgnoresSizesThatAreNotPositive) {
    const BlasHandle h;
    for (const auto call : {scal, scal_ex}) {
        for (const int size : {0, -1}) {
            EXPECT_EQ(call(h, {.n = size, .alpha = nullptr, .x = nullptr, .x_type = f64}), success);
            EXPECT_EQ(call(h, {.alpha = nullptr, .incx = size, .x_type = f64}), success);
            EXPECT_EQ(call(h, {.alpha = nullptr, .count = size, .x_type = f64}), success);
        }
    }
}

TEST_F(BlasStatuses, ScalPointers) {
    for (const bool device : {false, true}) {
        const BlasHandle h(device);
        for (const auto call : {scal, scal_ex}) {
            EXPECT_EQ(call(h, {.alpha = nullptr}), invalid_pointer);
            EXPECT_EQ(call(h, {.x = nullptr}), invalid_pointer);
        }
        EXPECT_EQ(scal(h, {.alpha = &one, .x = nullptr}), invalid_pointer);
        EXPECT_EQ(scal_ex(h, {.alpha = &one, .x = nullptr}), device ? invalid_pointer : success);
    }
    EXPECT_EQ(scal(BlasHandle(), {.alpha = &one}), success);
}

TEST_F(BlasStatuses, ScalExKnowsOneInEveryType) {
    const BlasHandle h;
    const rocblas_half half{0x3c00};
    const rocblas_bfloat16 brain(1);
    const rocblas_double_complex real(1, -0.0);
    const rocblas_double_complex not_real(1, 1);
    EXPECT_EQ(scal_ex(h, {4, &half, nullptr, 1, 1, f16, f16, f16}), success);
    EXPECT_EQ(scal_ex(h, {4, &brain, nullptr, 1, 1, bf16, bf16, f32}), success);
    EXPECT_EQ(scal_ex(h, {4, &real, nullptr, 1, 1, c64, c64, c64}), success);
    EXPECT_EQ(scal_ex(h, {4, &not_real, nullptr, 1, 1, c64, c64, c64}), invalid_pointer);
}

TEST_F(BlasStatuses, ScalExHasElevenTuples) {
    const BlasHandle h;
    std::vector<rocblas_datatype> types{rocblas_datatype_invalid};
    for (int type = 149; type <= 172; ++type) types.push_back(static_cast<rocblas_datatype>(type));
    using Tuples = std::vector<std::array<rocblas_datatype, 3>>;
    Tuples accepted;
    for (const auto alpha : types) {
        for (const auto x : types) {
            for (const auto execution : types) {
                const auto status = scal_ex(h, {4, nullptr, nullptr, 1, 1, alpha, x, execution});
                if (status == invalid_pointer) accepted.push_back({alpha, x, execution});
                ASSERT_TRUE(status == invalid_pointer || status == not_implemented);
            }
        }
    }
    EXPECT_EQ(accepted, (Tuples{{f16, f16, f16},
                                {f16, f16, f32},
                                {f32, f16, f32},
                                {f32, f32, f32},
                                {f32, c32, c32},
                                {f32, bf16, f32},
                                {f64, f64, f64},
                                {f64, c64, c64},
                                {c32, c32, c32},
                                {c64, c64, c64},
                                {bf16, bf16, f32}}));
}

TEST_F(BlasStatuses, GeamOperationsComeBeforeSizes) {
    const BlasHandle h;
    EXPECT_EQ(geam(h, {.op_a = static_cast<rocblas_operation>(110), .m = -1}), invalid_value);
    EXPECT_EQ(geam(h, {.op_b = static_cast<rocblas_operation>(114), .m = 0}), invalid_value);
}

TEST_F(BlasStatuses, GeamSizesComeBeforeTheQuickReturnAndPointers) {
    const BlasHandle h;
    EXPECT_EQ(geam(h, {.m = -1, .n = 0}), invalid_size);
    EXPECT_EQ(geam(h, {.m = 0, .n = -1}), invalid_size);
    EXPECT_EQ(geam(h, {.m = 0, .count = -1}), invalid_size);
    EXPECT_EQ(geam(h, {.n = 0, .ldc = 2}), invalid_size);
    EXPECT_EQ(geam(h, {.alpha = &zero, .a = nullptr, .lda = 2}), invalid_size);
    EXPECT_EQ(geam(h, {.beta = nullptr, .ldb = 2}), invalid_size);
    EXPECT_EQ(geam(h, {.op_a = T, .lda = 1}), invalid_size);
    EXPECT_EQ(geam(h, {.op_b = H, .ldb = 1}), invalid_size);
    EXPECT_EQ(geam(h, {.op_a = T, .op_b = H, .lda = 2, .ldb = 2, .count = 0}), success);
}

TEST_F(BlasStatuses, GeamInPlaceNeedsTheSameLayout) {
    const BlasHandle h;
    const Pointer c = Geam{}.c;
    EXPECT_EQ(geam(h, {.a = c, .lda = 4}), invalid_size);
    EXPECT_EQ(geam(h, {.op_a = T, .alpha = &zero, .a = c}), invalid_size);
    EXPECT_EQ(geam(h, {.b = c, .ldb = 4, .count = 0}), invalid_size);
    EXPECT_EQ(geam(h, {.op_b = H, .b = c}), invalid_size);
    EXPECT_EQ(geam(h, {.op_a = T, .m = 0, .a = nullptr, .c = nullptr}), invalid_size);
}

TEST_F(BlasStatuses, GeamReturnsEarlyWhenEmpty) {
    const BlasHandle h;
    EXPECT_EQ(geam(h, {N, N, 0, 2, nullptr, nullptr, 0, nullptr, nullptr, 0, nullptr, 0}), success);
    EXPECT_EQ(geam(h, {.op_a = T, .n = 0, .alpha = nullptr, .lda = 0}), success);
    EXPECT_EQ(geam(h, {.c = nullptr, .count = 0}), success);
}

TEST_F(BlasStatuses, GeamPointers) {
    for (const bool device : {false, true}) {
        const BlasHandle h(device);
        EXPECT_EQ(geam(h, {.c = nullptr}), invalid_pointer);
        EXPECT_EQ(geam(h, {.alpha = nullptr}), invalid_pointer);
        EXPECT_EQ(geam(h, {.beta = nullptr}), invalid_pointer);
    }
    const BlasHandle h;
    const float not_a_number = nan;
    EXPECT_EQ(geam(h, {.a = nullptr, .beta = &zero}), invalid_pointer);
    EXPECT_EQ(geam(h, {.alpha = &zero, .b = nullptr}), invalid_pointer);
    EXPECT_EQ(geam(h, {.alpha = &not_a_number, .a = nullptr}), invalid_pointer);
}

}  // namespace
}  // namespace waveblas::clients::blas
