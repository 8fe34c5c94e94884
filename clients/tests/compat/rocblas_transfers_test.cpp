// The sixteen copies between the host and the device.
#include <numeric>

#include "tests/compat/rocblas_support.hpp"

namespace waveblas::clients::blas::transfers {
namespace {

using BlasTransfers = NeedsDevice;
using Floats = std::vector<float>;

void wait_for(hipStream_t stream) {
    check_hip(hipStreamSynchronize(stream), "waiting");
}

template <class Set, class Get, class... Queue>
void expect_vectors(Set set, Get get, const Queue&... stream) {
    const Floats x{1, 2, 3, 4, 5};
    const Buffer device(WAVEBLAS_F32, Values(7, pad));
    Floats y(4, pad);
    ASSERT_EQ(set(3, 4, x.data(), 2, device, 3, stream...), success);
    ASSERT_EQ(set(2, 4, &x[3], 1, device + 1, 1, stream...), success);
    ASSERT_EQ(get(3, 4, device.data(), 3, y.data(), 1, stream...), success);
    (wait_for(stream), ...);
    EXPECT_EQ(y, (Floats{1, 3, 5, pad}));
    EXPECT_TRUE(device.holds({1, 4, 5, 3, pad, pad, 5}));
}

template <class Set, class Get, class... Queue>
void expect_matrices(Set set, Get get, const Queue&... stream) {
    const Floats a{1, 2, 3, 4, 5, 6};
    const Buffer device(WAVEBLAS_F32, Values(8, pad));
    Floats b(10, 0);
    ASSERT_EQ(set(2, 3, 4, a.data(), 2, device, 3, stream...), success);
    ASSERT_EQ(get(2, 3, 4, device.data(), 3, b.data(), 4, stream...), success);
    (wait_for(stream), ...);
    EXPECT_EQ(b, (Floats{1, 2, 0, 0, 3, 4, 0, 0, 5, 6}));
    EXPECT_TRUE(device.holds({1, 2, pad, 3, 4, pad, 5, 6}));
}

TEST_F(BlasTransfers, VectorsKeepTheirGaps) {
    expect_vectors(rocblas_set_vector, rocblas_get_vector);
    expect_vectors(rocblas_set_vector_64, rocblas_get_vector_64);
    expect_vectors(rocblas_set_vector_async, rocblas_get_vector_async, Stream());
    expect_vectors(rocblas_set_vector_async_64, rocblas_get_vector_async_64, Stream());
}

TEST_F(BlasTransfers, MatricesKeepTheirPadding) {
    expect_matrices(rocblas_set_matrix, rocblas_get_matrix);
    expect_matrices(rocblas_set_matrix_64, rocblas_get_matrix_64);
    expect_matrices(rocblas_set_matrix_async, rocblas_get_matrix_async, Stream());
    expect_matrices(rocblas_set_matrix_async_64, rocblas_get_matrix_async_64, Stream());
}

TEST_F(BlasTransfers, AsyncCopiesCanBeCaptured) {
    const Buffer device(WAVEBLAS_F32, {pad, pad, pad});
    const Stream stream;
    float* host = nullptr;
    check_hip(hipHostMalloc(&host, 4 * sizeof(float)), "allocating pinned memory");
    const Graph graph(stream, [&] {
        EXPECT_EQ(rocblas_set_vector_async(2, 4, host, 1, device, 2, stream), success);
        EXPECT_EQ(rocblas_get_matrix_async(2, 1, 4, device.data(), 2, host + 2, 2, stream),
                  success);
    });
    std::iota(host, host + 4, 1.0F);
    graph.launch();
    EXPECT_TRUE(device.holds({1, pad, 2}));
    EXPECT_EQ(Floats(host, host + 4), (Floats{1, 2, 1, pad}));
    check_hip(hipHostFree(host), "freeing pinned memory");
}

TEST_F(BlasTransfers, ColumnsMayBeGigabytesApart) {
    constexpr int ld = 1 << 29;
    const DeviceBuffer device((std::int64_t{ld} + 2) * 4);
    const Floats a{1, 2, 3, 4};
    Floats b(4);
    float last = 0;
    ASSERT_EQ(rocblas_set_matrix(2, 2, 4, a.data(), 2, device.data(), ld), success);
    ASSERT_EQ(rocblas_get_matrix(2, 2, 4, device.data(), ld, b.data(), 2), success);
    device.read(std::as_writable_bytes(std::span(&last, 1)), device.size() - 4);
    EXPECT_EQ(b, a);
    EXPECT_EQ(last, 4);
}

TEST(BlasTransferStatuses, Vectors) {
    float x = 0;
    for (const auto copy : {rocblas_set_vector, rocblas_get_vector}) {
        EXPECT_EQ(copy(0, 0, nullptr, 0, nullptr, 0), success);
        EXPECT_EQ(copy(-1, 4, nullptr, 1, &x, 1), invalid_size);
        EXPECT_EQ(copy(1, 0, nullptr, 1, &x, 1), invalid_size);
        EXPECT_EQ(copy(1, 4, nullptr, 0, &x, 1), invalid_size);
        EXPECT_EQ(copy(1, 4, nullptr, 1, &x, -1), invalid_size);
        EXPECT_EQ(copy(1, 4, nullptr, 1, &x, 1), invalid_pointer);
        EXPECT_EQ(copy(1, 4, &x, 1, nullptr, 1), invalid_pointer);
    }
    EXPECT_EQ(rocblas_set_vector_64(INT64_MAX / 2, 4, &x, 1, &x, 1), invalid_size);
}

TEST(BlasTransferStatuses, Matrices) {
    float a = 0;
    for (const auto copy : {rocblas_set_matrix, rocblas_get_matrix}) {
        EXPECT_EQ(copy(0, -1, 0, nullptr, 0, nullptr, 0), success);
        EXPECT_EQ(copy(-1, 0, 0, nullptr, 0, nullptr, 0), success);
        EXPECT_EQ(copy(-1, 2, 4, nullptr, 2, &a, 2), invalid_size);
        EXPECT_EQ(copy(2, -1, 4, nullptr, 2, &a, 2), invalid_size);
        EXPECT_EQ(copy(2, 2, 0, nullptr, 2, &a, 2), invalid_size);
        EXPECT_EQ(copy(2, 2, 4, nullptr, 1, &a, 2), invalid_size);
        EXPECT_EQ(copy(2, 2, 4, nullptr, 2, &a, 1), invalid_size);
        EXPECT_EQ(copy(2, 2, 4, nullptr, 2, &a, 2), invalid_pointer);
        EXPECT_EQ(copy(2, 2, 4, &a, 2, nullptr, 2), invalid_pointer);
    }
}

TEST_F(BlasTransfers, AFailedCopyIsAnError) {
    if (waveblas_backend() != std::string("host")) GTEST_SKIP() << "a GPU runtime may crash on it";
    const Buffer device(WAVEBLAS_F32, {pad});
    const float x = 1;
    hipStream_t destroyed = Stream();
    EXPECT_EQ(rocblas_set_vector_async(1, 4, &x, 1, device, 1, destroyed), invalid_handle);
    EXPECT_EQ(hipGetLastError(), hipErrorInvalidHandle);
    EXPECT_TRUE(device.holds({pad}));
}

}  // namespace
}  // namespace waveblas::clients::blas::transfers
