// What hipSPARSE adds to rocSPARSE: its enums, its own order of arguments, and its calls in steps.
#include <hipsparse/hipsparse.h>

#include "tests/compat/support.hpp"

namespace waveblas::clients::hipsparse_test {
namespace {

using Sparse = Owned<hipsparseSpMatDescr_t, hipsparseDestroySpMat>;
using Dense = Owned<hipsparseDnVecDescr_t, hipsparseDestroyDnVec>;
using Product = Owned<hipsparseSpGEMMDescr_t, hipsparseSpGEMM_destroyDescr>;

constexpr hipsparseStatus_t ok = HIPSPARSE_STATUS_SUCCESS;
constexpr hipsparseOperation_t plain = HIPSPARSE_OPERATION_NON_TRANSPOSE;
constexpr hipsparseIndexType_t i32 = HIPSPARSE_INDEX_32I;
constexpr hipsparseIndexBase_t zero_based = HIPSPARSE_INDEX_BASE_ZERO;
constexpr hipsparseSpGEMMAlg_t any_way = HIPSPARSE_SPGEMM_DEFAULT;

/// With the matrix [2 0; 1 4], whose square is [4 0; 6 16].
struct System {
    [[nodiscard]] static Sparse csr(std::int64_t entries, void* offsets, void* columns,
                                    void* values) {
        return Sparse(hipsparseCreateCsr, 2, 2, entries, offsets, columns, values, i32, i32,
                      zero_based, HIP_R_32F);
    }

    Owned<hipsparseHandle_t, hipsparseDestroy> h{hipsparseCreate};
    Owned<hipsparseMatDescr_t, hipsparseDestroyMatDescr> descr{hipsparseCreateMatDescr};
    Buffer offsets{WAVEBLAS_I32, {0, 1, 3}}, columns{WAVEBLAS_I32, {0, 0, 1}},
        values{WAVEBLAS_F32, {2, 1, 4}};
    Sparse a = csr(3, offsets, columns, values);
};

/// The arrays of that square, and a descriptor that has none yet.
struct Square {
    Buffer offsets{WAVEBLAS_I32, {9, 9, 9}}, columns{WAVEBLAS_I32, {9, 9, 9}},
        values{WAVEBLAS_F32, {nan, nan, nan}};
    Sparse c = System::csr(0, nullptr, nullptr, nullptr);
    Product product{hipsparseSpGEMM_createDescr};

    void attach() const {
        std::int64_t rows = 0, cols = 0, entries = 0;
        EXPECT_EQ(hipsparseSpMatGetSize(c, &rows, &cols, &entries), ok);
        ASSERT_EQ(entries, 3);
        EXPECT_EQ(hipsparseCsrSetPointers(c, offsets, columns, values), ok);
    }
};

/// Calls `step(size, buffer)` for the size, and then with a buffer, which it returns.
template <class Step>
DeviceBuffer with_buffer(Step step) {
    size_t size = 0;
    EXPECT_EQ(step(&size, nullptr), ok);
    EXPECT_GT(size, 0);
    DeviceBuffer buffer(static_cast<std::int64_t>(size));
    EXPECT_EQ(step(&size, buffer.data()), ok);
    return buffer;
}

using HipSparse = NeedsDevice;

TEST_F(HipSparse, EnumsAreTranslatedBothWays) {
    const System s;
    hipsparseFormat_t format{};
    EXPECT_EQ(hipsparseSpMatGetFormat(s.a, &format), ok);
    EXPECT_EQ(format, HIPSPARSE_FORMAT_CSR);
    const Owned<hipsparseDnMatDescr_t, hipsparseDestroyDnMat> dense(
        hipsparseCreateDnMat, 1, 3, 3, s.values, HIP_R_32F, HIPSPARSE_ORDER_ROW);
    std::int64_t rows = 0, cols = 0, ld = 0;
    void* data = nullptr;
    hipDataType type = HIP_C_64F;
    hipsparseOrder_t order = HIPSPARSE_ORDER_COL;
    EXPECT_EQ(hipsparseDnMatGet(dense, &rows, &cols, &ld, &data, &type, &order), ok);
    EXPECT_EQ(type, HIP_R_32F);
    EXPECT_EQ(order, HIPSPARSE_ORDER_ROW);
    EXPECT_EQ(hipsparseSetMatIndexBase(s.descr, HIPSPARSE_INDEX_BASE_ONE), ok);
    EXPECT_EQ(hipsparseGetMatIndexBase(s.descr), HIPSPARSE_INDEX_BASE_ONE);
}

TEST_F(HipSparse, WhatCannotBeTranslatedGetsAStatus) {
    const System s;
    hipsparseDnVecDescr_t vector = nullptr;
    hipsparseSpVecDescr_t sparse = nullptr;
    EXPECT_EQ(hipsparseCreateDnVec(&vector, 3, s.values, HIP_C_16F),
              HIPSPARSE_STATUS_NOT_SUPPORTED);
    EXPECT_EQ(hipsparseCreateSpVec(&sparse, 3, 1, s.columns, s.values, HIPSPARSE_INDEX_16U,
                                   zero_based, HIP_R_32F),
              HIPSPARSE_STATUS_NOT_SUPPORTED);
    EXPECT_EQ(hipsparseSetPointerMode(s.h, static_cast<hipsparsePointerMode_t>(5)),
              HIPSPARSE_STATUS_INVALID_VALUE);
    int version = 0;
    EXPECT_EQ(hipsparseGetVersion(nullptr, &version), HIPSPARSE_STATUS_NOT_INITIALIZED);
    EXPECT_EQ(hipsparseGetVersion(s.h, nullptr), HIPSPARSE_STATUS_INVALID_VALUE);
    EXPECT_EQ(hipsparseGetVersion(s.h, &version), ok);
    EXPECT_EQ(version, 400200);
    EXPECT_STREQ(hipsparseGetErrorName(HIPSPARSE_STATUS_INVALID_VALUE),
                 "rocsparse_status_invalid_value");
    EXPECT_STREQ(hipsparseGetErrorName(HIPSPARSE_STATUS_MAPPING_ERROR),
                 "rocsparse_status_internal_error");
}

TEST_F(HipSparse, CscArraysComeInTheirOwnOrder) {
    const System s;
    const Buffer dense(WAVEBLAS_F32, Values(4, nan)), row(WAVEBLAS_F32, {1, 10}),
        sums(WAVEBLAS_F32, {nan, nan});
    EXPECT_TRUE(
        gives(hipsparseScsc2dense(s.h, 2, 2, s.descr, s.values, s.columns, s.offsets, dense, 2),
              dense, {2, 0, 1, 4}));
    const float one = 1, zero = 0;
    EXPECT_TRUE(gives(hipsparseSgemmi(s.h, 1, 2, 2, 3, &one, row, 1, s.values, s.offsets, s.columns,
                                      &zero, sums, 1),
                      sums, {2, 41}));
}

// Upstream skips the second analysis, and then fails its solve.
TEST_F(HipSparse, TwoSolvesShareAMatrix) {
    const System s;
    const float one = 1;
    const Buffer given(WAVEBLAS_F32, {4, 8}), solution(WAVEBLAS_F32, {nan, nan});
    const Dense x(hipsparseCreateDnVec, 2, given, HIP_R_32F),
        y(hipsparseCreateDnVec, 2, solution, HIP_R_32F);
    using Solve = Owned<hipsparseSpSVDescr_t, hipsparseSpSV_destroyDescr>;
    const Solve forward(hipsparseSpSV_createDescr), back(hipsparseSpSV_createDescr);
    const auto call = [&](auto function, bool is_back, auto... more) {
        return function(s.h, is_back ? HIPSPARSE_OPERATION_TRANSPOSE : plain, &one, s.a, x, y,
                        HIP_R_32F, HIPSPARSE_SPSV_ALG_DEFAULT, is_back ? back : forward, more...);
    };
    const DeviceBuffer buffer(4);
    for (const bool is_back : {false, true})
        ASSERT_EQ(call(hipsparseSpSV_analysis, is_back, buffer.data()), ok);
    EXPECT_TRUE(gives(call(hipsparseSpSV_solve, false), solution, {2, 1.5}));
    EXPECT_TRUE(gives(call(hipsparseSpSV_solve, true), solution, {1, 2}));
}

TEST_F(HipSparse, ASortIsUndoneAndItsInfoServesAnotherSize) {
    const System s;
    const Owned<csru2csrInfo_t, hipsparseDestroyCsru2csrInfo> info(hipsparseCreateCsru2csrInfo);
    const DeviceBuffer buffer(3 * sizeof(float));
    s.columns.assign({0, 1, 0});
    const auto call = [&](auto function, int rows, int entries) {
        return function(s.h, rows, 2, entries, s.descr, s.values, s.offsets, s.columns, info,
                        buffer.data());
    };
    ASSERT_EQ(call(hipsparseScsru2csr, 1, 1), ok);
    EXPECT_EQ(call(hipsparseScsr2csru, 2, 3), HIPSPARSE_STATUS_INVALID_VALUE);
    EXPECT_TRUE(gives(call(hipsparseScsru2csr, 2, 3), s.values, {2, 4, 1}));
    EXPECT_TRUE(s.columns.holds({0, 0, 1}));
    EXPECT_TRUE(gives(call(hipsparseScsr2csru, 2, 3), s.values, {2, 1, 4}));
    EXPECT_TRUE(s.columns.holds({0, 1, 0}));
}

TEST_F(HipSparse, ThePlainProductLeavesThePointerModeAlone) {
    const System s;
    const Square square;
    const Buffer count(WAVEBLAS_I32, {0});
    ASSERT_EQ(hipsparseSetPointerMode(s.h, HIPSPARSE_POINTER_MODE_DEVICE), ok);
    EXPECT_TRUE(gives(
        hipsparseXcsrgemmNnz(s.h, plain, plain, 2, 2, 2, s.descr, 3, s.offsets, s.columns, s.descr,
                             3, s.offsets, s.columns, s.descr, square.offsets, count),
        count, {3}));
    EXPECT_TRUE(gives(hipsparseScsrgemm(s.h, plain, plain, 2, 2, 2, s.descr, 3, s.values, s.offsets,
                                        s.columns, s.descr, 3, s.values, s.offsets, s.columns,
                                        s.descr, square.values, square.offsets, square.columns),
                      square.values, {4, 6, 16}));
    hipsparsePointerMode_t mode = HIPSPARSE_POINTER_MODE_HOST;
    EXPECT_EQ(hipsparseGetPointerMode(s.h, &mode), ok);
    EXPECT_EQ(mode, HIPSPARSE_POINTER_MODE_DEVICE);
}

TEST_F(HipSparse, TheGenericProductInEitherPointerMode) {
    for (const bool on_device : {false, true}) {
        const System s;
        const Square square;
        ASSERT_EQ(hipsparseSetPointerMode(
                      s.h, on_device ? HIPSPARSE_POINTER_MODE_DEVICE : HIPSPARSE_POINTER_MODE_HOST),
                  ok);
        const Scalar two(WAVEBLAS_F32, 2), zero(WAVEBLAS_F32, 0);
        const auto step = [&](auto function, const Scalar& beta, auto... buffer) {
            return function(s.h, plain, plain, two.in(on_device), s.a, s.a, beta.in(on_device),
                            square.c, HIP_R_32F, any_way, square.product, buffer...);
        };
        EXPECT_EQ(step(hipsparseSpGEMM_copy, zero), HIPSPARSE_STATUS_INVALID_VALUE);
        const DeviceBuffer first = with_buffer([&](size_t* size, void* buffer) {
            return step(hipsparseSpGEMM_workEstimation, zero, size, buffer);
        });
        const DeviceBuffer second = with_buffer([&](size_t* size, void* buffer) {
            return step(hipsparseSpGEMM_compute, zero, size, buffer);
        });
        square.attach();
        EXPECT_TRUE(gives(step(hipsparseSpGEMM_copy, zero), square.values, {8, 12, 32}));
        EXPECT_TRUE(square.offsets.holds({0, 1, 3}));
        EXPECT_TRUE(square.columns.holds({0, 0, 1}));
        EXPECT_TRUE(gives(step(hipsparseSpGEMM_copy, two), square.values, {24, 36, 96}));
        EXPECT_TRUE(gives(step(hipsparseSpGEMM_copy, zero), square.values, {8, 12, 32}));
    }
}

TEST_F(HipSparse, AProductWithoutEntriesGetsItsOffsets) {
    const System s;
    const Square square;
    s.offsets.assign({0, 0, 1});
    const Sparse nilpotent = System::csr(1, s.offsets, s.columns, s.values);
    const float one = 1, zero = 0;
    const auto step = [&](auto function, auto... buffer) {
        return function(s.h, plain, plain, &one, nilpotent, nilpotent, &zero, square.c, HIP_R_32F,
                        any_way, square.product, buffer...);
    };
    const DeviceBuffer first = with_buffer([&](size_t* size, void* buffer) {
        return step(hipsparseSpGEMM_workEstimation, size, buffer);
    });
    const DeviceBuffer second = with_buffer(
        [&](size_t* size, void* buffer) { return step(hipsparseSpGEMM_compute, size, buffer); });
    ASSERT_EQ(hipsparseCsrSetPointers(square.c, square.offsets, nullptr, nullptr), ok);
    EXPECT_TRUE(gives(step(hipsparseSpGEMM_copy), square.offsets, {0, 0, 0}));
}

TEST_F(HipSparse, AReusedProductOutlivesItsEarlyBuffers) {
    const System s;
    const Square square;
    const auto step = [&](auto function, auto... buffers) {
        return function(s.h, plain, plain, s.a, s.a, square.c, any_way, square.product, buffers...);
    };
    size_t size2 = 0, size3 = 0, size4 = 0;
    DeviceBuffer first = with_buffer([&](size_t* size, void* buffer) {
        return step(hipsparseSpGEMMreuse_workEstimation, size, buffer);
    });
    ASSERT_EQ(step(hipsparseSpGEMMreuse_nnz, &size2, nullptr, &size3, nullptr, &size4, nullptr),
              ok);
    DeviceBuffer second(static_cast<std::int64_t>(size2)), third(static_cast<std::int64_t>(size3));
    const DeviceBuffer fourth(static_cast<std::int64_t>(size4));
    ASSERT_EQ(step(hipsparseSpGEMMreuse_nnz, &size2, second.data(), &size3, third.data(), &size4,
                   fourth.data()),
              ok);
    first = {};
    second = {};
    const auto compute = [&](float beta) {
        const float one = 1;
        return hipsparseSpGEMMreuse_compute(s.h, plain, plain, &one, s.a, s.a, &beta, square.c,
                                            HIP_R_32F, any_way, square.product);
    };
    EXPECT_EQ(compute(0), HIPSPARSE_STATUS_INVALID_VALUE);
    square.attach();
    const DeviceBuffer fifth = with_buffer(
        [&](size_t* size, void* buffer) { return step(hipsparseSpGEMMreuse_copy, size, buffer); });
    third = {};

    EXPECT_TRUE(gives(compute(0), square.values, {4, 6, 16}));
    s.values.assign({1, 1, 1});
    EXPECT_TRUE(gives(compute(10), square.values, {41, 62, 161}));
}

}  // namespace
}  // namespace waveblas::clients::hipsparse_test
