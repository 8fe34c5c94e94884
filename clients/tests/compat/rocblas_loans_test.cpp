// Sizing and borrowing a handle's workspace, as libraries that are built on rocBLAS do.
#include <algorithm>

#include "tests/compat/rocblas_support.hpp"

namespace waveblas::clients::blas::loans {
namespace {

using BlasLoans = NeedsDevice;
using Pieces = rocblas_device_malloc_base*;

constexpr auto memory_error = rocblas_status_memory_error;
constexpr auto internal_error = rocblas_status_internal_error;

template <class... Sizes>
rocblas_status borrow(rocblas_handle h, Pieces* pieces, Sizes... sizes) {
    return rocblas_device_malloc_alloc(h, pieces, sizeof...(sizes), static_cast<size_t>(sizes)...);
}

std::byte* piece(Pieces pieces, size_t index = 0) {
    void* data = nullptr;
    EXPECT_EQ(rocblas_device_malloc_get(pieces, index, &data), success);
    return static_cast<std::byte*>(data);
}

size_t workspace_size(rocblas_handle h) {
    size_t size = 0;
    EXPECT_EQ(rocblas_get_device_memory_size(h, &size), success);
    return size;
}

TEST_F(BlasLoans, ASizeQueryYieldsTheLargestNeed) {
    const auto need = [](rocblas_handle h, size_t first, size_t second) {
        return rocblas_set_optimal_device_memory_size_impl(h, 2, first, second);
    };
    const BlasHandle h;
    EXPECT_EQ(need(nullptr, 1, 1), invalid_handle);
    EXPECT_EQ(need(h, 1, 1), rocblas_status_size_query_mismatch);
    for (const size_t first : {1000, 1}) {
        ASSERT_EQ(rocblas_start_device_memory_size_query(h), success);
        EXPECT_EQ(need(h, first, 65), rocblas_status_size_increased);
        EXPECT_EQ(need(h, 64, 128), rocblas_status_size_unchanged);
        EXPECT_EQ(need(h, SIZE_MAX, 1), memory_error);
        size_t size = 0;
        EXPECT_EQ(rocblas_stop_device_memory_size_query(h, &size), success);
        EXPECT_EQ(size, first == 1 ? 192 : 1152);
    }
}

TEST_F(BlasLoans, BadArguments) {
    const BlasHandle h;
    Pieces pieces = at(8);
    void* data = nullptr;
    EXPECT_EQ(borrow(nullptr, nullptr), invalid_handle);
    EXPECT_EQ(borrow(h, nullptr), invalid_pointer);
    EXPECT_EQ(borrow(h, &pieces), invalid_size);
    EXPECT_EQ(borrow(h, &pieces, 1, SIZE_MAX), memory_error);
    EXPECT_FALSE(rocblas_device_malloc_success(pieces));
    EXPECT_EQ(rocblas_device_malloc_get(nullptr, 0, &data), invalid_pointer);
    EXPECT_EQ(rocblas_device_malloc_ptr(nullptr, &data), invalid_pointer);
    EXPECT_EQ(rocblas_device_malloc_free(nullptr), success);

    ASSERT_EQ(borrow(h, &pieces, 0, 0), success);
    EXPECT_TRUE(rocblas_device_malloc_success(pieces));
    EXPECT_EQ(rocblas_device_malloc_get(pieces, 0, nullptr), invalid_pointer);
    EXPECT_EQ(rocblas_device_malloc_ptr(pieces, nullptr), invalid_pointer);
    EXPECT_EQ(rocblas_device_malloc_get(pieces, 2, &data), internal_error);
    EXPECT_EQ(rocblas_device_malloc_ptr(pieces, &data), internal_error);
    EXPECT_EQ(rocblas_device_malloc_free(pieces), success);
}

TEST_F(BlasLoans, PiecesFollowOneAnotherThroughTheCallersWorkspace) {
    const DeviceBuffer own(320);
    const BlasHandle h;
    ASSERT_EQ(rocblas_set_workspace(h, own.data(), 320), success);
    Pieces outer = nullptr, inner = nullptr, none = nullptr;
    void* only = nullptr;
    ASSERT_EQ(borrow(h, &outer, 65, 0, 1), success);
    ASSERT_EQ(borrow(h, &inner, 128), success);
    EXPECT_EQ(piece(outer, 0), own.data());
    EXPECT_EQ(piece(outer, 1), nullptr);
    EXPECT_EQ(piece(outer, 2), own.data() + 128);
    EXPECT_EQ(rocblas_device_malloc_ptr(inner, &only), success);
    EXPECT_EQ(only, own.data() + 192);
    EXPECT_EQ(borrow(h, &none, 1), memory_error);
    EXPECT_EQ(rocblas_set_device_memory_size(h, 64), internal_error);
    EXPECT_EQ(rocblas_set_workspace(h, nullptr, 0), internal_error);
    EXPECT_EQ(workspace_size(h), 320);

    // Freed out of order, the outer pieces come back once the inner one has.
    EXPECT_EQ(rocblas_device_malloc_free(outer), success);
    EXPECT_EQ(borrow(h, &none, 200), memory_error);
    EXPECT_EQ(rocblas_device_malloc_free(inner), success);
    ASSERT_EQ(borrow(h, &outer, 320), success);
    EXPECT_EQ(rocblas_device_malloc_free(outer), success);
    EXPECT_EQ(rocblas_set_workspace(h, nullptr, 0), success);
}

TEST_F(BlasLoans, RoutinesKeepTheirScratchOutOfBorrowedPieces) {
    constexpr int n = 1000;
    const Buffer own(WAVEBLAS_F32, Values(4 * n, pad)), x(WAVEBLAS_F32, rising(n + 1));
    const BlasHandle h;
    ASSERT_EQ(rocblas_set_workspace(h, own, 4 * n * sizeof(float)), success);
    // An input that overlaps the output is copied to scratch memory first.
    const auto shift = [&] { return rocblas_scopy(h, n, x + 1, 1, x, 1); };
    const auto first_half_is_untouched = [&] {
        const Values values = own.values();
        return std::count(values.begin(), values.begin() + 2 * n, pad) == 2 * n;
    };
    Pieces pieces = nullptr;
    ASSERT_EQ(borrow(h, &pieces, 2 * n * sizeof(float)), success);
    EXPECT_EQ(shift(), success);
    EXPECT_TRUE(first_half_is_untouched());
    EXPECT_EQ(rocblas_device_malloc_free(pieces), success);
    EXPECT_EQ(shift(), success);
    EXPECT_FALSE(first_half_is_untouched());
}

TEST_F(BlasLoans, ALibraryManagedWorkspaceGrowsAndKeepsWhatIsLent) {
    std::optional<BlasHandle> h(std::in_place);
    Pieces first = nullptr, second = nullptr;
    ASSERT_EQ(borrow(*h, &first, 64), success);
    const float value = 7;
    float sum = 0;
    ASSERT_EQ(rocblas_set_vector(1, sizeof value, &value, 1, piece(first), 1), success);
    for (size_t bytes = 64; bytes <= 64'000; bytes += 64) {
        ASSERT_EQ(borrow(*h, &second, bytes), success);
        check_hip(hipMemset(piece(second), 0, bytes), "clearing a piece");
        ASSERT_EQ(rocblas_device_malloc_free(second), success);
    }
    EXPECT_LT(workspace_size(*h), 4 * 64'000);
    EXPECT_TRUE(rocblas_is_managing_device_memory(*h));
    EXPECT_EQ(rocblas_sasum(*h, 1, Pointer(piece(first)), 1, &sum), success);
    EXPECT_EQ(sum, value);
    h.reset();
    EXPECT_EQ(rocblas_device_malloc_free(first), success);
}

}  // namespace
}  // namespace waveblas::clients::blas::loans
