// What hipBLAS adds to rocBLAS: its statuses, its enums and GemmEx's arguments.
#include <hipblas/hipblas.h>
#include <rocblas/rocblas.h>

#include "tests/compat/support.hpp"

namespace waveblas::clients::hipblas_test {
namespace {

using HipBlas = NeedsDevice;
using Handle = Owned<hipblasHandle_t, hipblasDestroy>;

constexpr hipblasOperation_t plain = HIPBLAS_OP_N;
constexpr float unit = 1, naught = 0;

TEST_F(HipBlas, AHandleIsRocblasOwn) {
    const Handle h(hipblasCreate);
    auto* const beneath = static_cast<rocblas_handle>(hipblasHandle_t{h});
    hipblasAtomicsMode_t atomics = HIPBLAS_ATOMICS_ALLOWED;
    hipblasPointerMode_t mode = HIPBLAS_POINTER_MODE_HOST;
    ASSERT_EQ(rocblas_set_pointer_mode(beneath, rocblas_pointer_mode_device),
              rocblas_status_success);
    EXPECT_EQ(hipblasGetPointerMode(h, &mode), HIPBLAS_STATUS_SUCCESS);
    EXPECT_EQ(hipblasGetAtomicsMode(h, &atomics), HIPBLAS_STATUS_SUCCESS);
    EXPECT_EQ(mode, HIPBLAS_POINTER_MODE_DEVICE);
    EXPECT_EQ(atomics, HIPBLAS_ATOMICS_NOT_ALLOWED);

    EXPECT_EQ(hipblasGetPointerMode(nullptr, &mode), HIPBLAS_STATUS_NOT_INITIALIZED);
    EXPECT_EQ(mode, HIPBLAS_POINTER_MODE_DEVICE);
    EXPECT_EQ(hipblasGetPointerMode(h, nullptr), HIPBLAS_STATUS_INVALID_VALUE);
    EXPECT_EQ(hipblasCreate(nullptr), HIPBLAS_STATUS_HANDLE_IS_NULLPTR);
    EXPECT_EQ(hipblasSetMathMode(h, HIPBLAS_PEDANTIC_MATH), HIPBLAS_STATUS_NOT_SUPPORTED);
}

TEST_F(HipBlas, ABadEnumComesBeforeTheHandle) {
    const Handle h(hipblasCreate);
    const auto syr = [](hipblasHandle_t handle, int uplo) {
        return hipblasSsyr(handle, static_cast<hipblasFillMode_t>(uplo), 0, nullptr, nullptr, 1,
                           nullptr, 1);
    };
    EXPECT_EQ(syr(nullptr, 7), HIPBLAS_STATUS_INVALID_ENUM);
    EXPECT_EQ(syr(nullptr, HIPBLAS_FILL_MODE_LOWER), HIPBLAS_STATUS_NOT_INITIALIZED);
    EXPECT_EQ(syr(h, HIPBLAS_FILL_MODE_FULL), HIPBLAS_STATUS_INVALID_VALUE);
    EXPECT_EQ(syr(h, HIPBLAS_FILL_MODE_LOWER), HIPBLAS_STATUS_SUCCESS);
    EXPECT_STREQ(hipblasStatusToString(HIPBLAS_STATUS_INVALID_ENUM), "HIPBLAS_STATUS_INVALID_ENUM");
    EXPECT_STREQ(hipblasStatusToString(static_cast<hipblasStatus_t>(12)),
                 "<undefined hipblasStatus_t value>");
}

TEST_F(HipBlas, TypedCallsReachTheirRoutines) {
    const Handle h(hipblasCreate);
    const Buffer a(WAVEBLAS_F32, {2, 1, nan, 4}), x(WAVEBLAS_F32, {2, 9});
    EXPECT_TRUE(gives(
        hipblasStrsv_64(h, HIPBLAS_FILL_MODE_LOWER, plain, HIPBLAS_DIAG_NON_UNIT, 2, a, 2, x, 1), x,
        {1, 2}));
    const hipDoubleComplex i = make_hipDoubleComplex(0, 1);
    const Buffer z(WAVEBLAS_C64, {Value{3, 4}});
    EXPECT_TRUE(gives(hipblasZscal(h, 1, &i, z, 1), z, {Value{-4, 3}}));
    // Upstream refuses a stride past 32 bits.
    EXPECT_TRUE(gives(hipblasSgemmStridedBatched(h, plain, plain, 1, 1, 1, &unit, a, 1, 1LL << 40,
                                                 a, 1, 0, &naught, x, 1, 0, 1),
                      x, {4, 2}));
}

TEST_F(HipBlas, GemmExLooksUpItsTuple) {
    const Handle h(hipblasCreate);
    const Buffer a(WAVEBLAS_BF16, {2, 3}), c(WAVEBLAS_F32, {1});
    const auto gemm = [&](hipblasComputeType_t compute, int flags) {
        return hipblasGemmExWithFlags(h, HIPBLAS_OP_T, plain, 1, 1, 2, &unit, a, HIP_R_16BF, 2, a,
                                      HIP_R_16BF, 2, &unit, c, HIP_R_32F, 1, compute,
                                      HIPBLAS_GEMM_DEFAULT, static_cast<hipblasGemmFlags_t>(flags));
    };
    EXPECT_TRUE(gives(gemm(HIPBLAS_COMPUTE_32F, 0), c, {14}));
    EXPECT_TRUE(gives(gemm(HIPBLAS_COMPUTE_32F,
                           HIPBLAS_GEMM_FLAGS_USE_CU_EFFICIENCY | HIPBLAS_GEMM_FLAGS_FP16_ALT_IMPL),
                      c, {27}));
    EXPECT_EQ(gemm(HIPBLAS_COMPUTE_64F, 0), HIPBLAS_STATUS_NOT_SUPPORTED);
    EXPECT_EQ(gemm(HIPBLAS_COMPUTE_32F_FAST_TF32, 0), HIPBLAS_STATUS_NOT_SUPPORTED);
    EXPECT_TRUE(c.holds({27}));
}

TEST_F(HipBlas, GemmExTakesTheDataTypeAsHipblas2Did) {
    const Handle h(hipblasCreate);
    const hipblasDatatype_t type = HIPBLAS_C_64F;
    const hipblasDoubleComplex one(1, 0);
    const Buffer a(WAVEBLAS_C64, {Value{0, 2}}), c(WAVEBLAS_C64, {1});
    EXPECT_TRUE(
        gives(hipblasGemmEx(h, plain, plain, 1, 1, 1, &one, a, type, 1, a, type, 1, &one, c, type,
                            1, static_cast<hipblasComputeType_t>(type), HIPBLAS_GEMM_DEFAULT),
              c, {-3}));
}

}  // namespace
}  // namespace waveblas::clients::hipblas_test
