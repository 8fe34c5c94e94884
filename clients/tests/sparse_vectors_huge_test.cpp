// Sparse vectors whose indices or count of entries do not fit in 32 bits.
#include <cstdint>
#include <span>
#include <string_view>

#include "tests/support/array.hpp"
#include "tests/support/fixture.hpp"

namespace waveblas::clients {
namespace {

constexpr std::int64_t two_to_31 = std::int64_t{1} << 31;
constexpr std::int64_t two_to_32 = std::int64_t{1} << 32;

DeviceBuffer zeros(std::int64_t bytes) {
    DeviceBuffer buffer(bytes);
    check_hip(hipMemset(buffer.data(), 0, bytes), "zeroing an array");
    check_hip(hipDeviceSynchronize(), "waiting for the device");
    return buffer;
}

class HugeSparseVectors : public DeviceTest {
protected:
    void SetUp() override {
        if (std::string_view(WAVEBLAS_TARGET) == "host") GTEST_SKIP() << "needs a GPU";
        DeviceTest::SetUp();
        if (IsSkipped()) return;
        std::size_t available = 0;
        std::size_t total = 0;
        check_hip(hipMemGetInfo(&available, &total), "asking for free memory");
        if (available >> 30 < 21) GTEST_SKIP() << "needs 21 GiB of device memory";
    }
};

// Cut to 32 bits, the first index would be the last.
TEST_F(HugeSparseVectors, IndexPast32Bits) {
    constexpr std::int64_t size = two_to_32 + 9;
    const DeviceBuffer y_data = zeros(2 * size);
    const Array indices(WAVEBLAS_I64, {size, two_to_31 + 1, 9});
    const Array values(WAVEBLAS_F16, {1, 2, 3});
    const Array sum(WAVEBLAS_F32, {nan});
    const auto y = waveblas_dense_vector(WAVEBLAS_F16, y_data.data(), size, 1);
    const auto x = waveblas_indexed_vector(WAVEBLAS_F16, size, 3, indices.data(), values.data(),
                                           waveblas_indices64(1));

    ASSERT_TRUE(succeeds(waveblas_axpyi(handle(), waveblas_real(2), x, y)));
    ASSERT_TRUE(
        succeeds(waveblas_sparse_axpby(handle(), waveblas_real(1), x, waveblas_real(2), y)));
    ASSERT_TRUE(succeeds(waveblas_sparse_dot(handle(), x, y, sum.result())));
    EXPECT_TRUE(sum.holds({5 + 20 + 45}));
    ASSERT_TRUE(succeeds(waveblas_gather_zero(handle(), y, x)));
    EXPECT_TRUE(values.holds({5, 10, 15}));
    ASSERT_TRUE(succeeds(waveblas_asum(handle(), y, sum.result())));
    EXPECT_TRUE(sum.holds({0}));
}

// Nearly every entry points at a one, so the sum counts them, modulo 2^32.
TEST_F(HugeSparseVectors, CountPast32Bits) {
    constexpr std::int64_t entries = two_to_32 + 5;
    const DeviceBuffer indices = zeros(4 * entries);
    const DeviceBuffer values = zeros(entries);
    const Array y(WAVEBLAS_I8, {1, 10});
    const std::int32_t index_of_ten = 1;
    for (const std::int64_t entry : {two_to_31, two_to_32 - 1, two_to_32, entries - 1}) {
        indices.write(std::as_bytes(std::span(&index_of_ten, 1)), 4 * entry);
    }
    const auto x = waveblas_indexed_vector(WAVEBLAS_I8, 2, entries, indices.data(), values.data(),
                                           waveblas_indices32(0));

    std::int32_t sum = 0;
    ASSERT_TRUE(succeeds(waveblas_gather(handle(), y.vector(), x)));
    ASSERT_TRUE(succeeds(
        waveblas_sparse_dot(handle(), x, y.vector(), waveblas_host_result(WAVEBLAS_I32, &sum))));
    EXPECT_EQ(sum, static_cast<std::int32_t>(entries - 4 + 4 * 100));
}

}  // namespace
}  // namespace waveblas::clients
