// Conversions whose positions or count of entries do not fit in 32 bits.
#include <cstdint>
#include <span>
#include <string_view>

#include "tests/support/array.hpp"
#include "tests/support/conversions.hpp"

namespace waveblas::clients {
namespace {

constexpr std::int64_t two_to_31 = std::int64_t{1} << 31;

/// A device array that starts as zeros.
template <class Int>
class Integers {
public:
    explicit Integers(std::int64_t size) : buffer_(size * sizeof(Int)) {
        check_hip(hipMemset(buffer_.data(), 0, buffer_.size()), "zeroing an array");
    }

    [[nodiscard]] const void* data() const { return buffer_.data(); }

    void set(std::int64_t i, Int value) const {
        buffer_.write(std::as_bytes(std::span(&value, 1)), i * sizeof(Int));
    }

    Int operator[](std::int64_t i) const {
        Int value = 0;
        buffer_.read(std::as_writable_bytes(std::span(&value, 1)), i * sizeof(Int));
        return value;
    }

private:
    DeviceBuffer buffer_;
};

class HugeConversions : public ConversionTest {
protected:
    void SetUp() override {
        if (std::string_view(WAVEBLAS_TARGET) == "host") GTEST_SKIP() << "needs a GPU";
        ConversionTest::SetUp();
        if (IsSkipped()) return;
        std::size_t available = 0;
        std::size_t total = 0;
        check_hip(hipMemGetInfo(&available, &total), "asking for free memory");
        if (available >> 30 < 40) GTEST_SKIP() << "needs 40 GiB of device memory";
    }
};

TEST_F(HugeConversions, DenseElementsPast32Bits) {
    constexpr std::int64_t cols = two_to_31 + 5;
    const Integers<std::int8_t> a_data(2 * cols);
    a_data.set(0, 1);
    a_data.set(2 * cols - 1, 2);
    for (const auto& a : {waveblas_row_major(WAVEBLAS_I8, a_data.data(), 2, cols, cols),
                          waveblas_col_major(WAVEBLAS_I8, a_data.data(), 2, cols, 2)}) {
        const Array counts(WAVEBLAS_I64, {9, 9});
        const Array total(WAVEBLAS_I32, {9});
        const Array offsets(WAVEBLAS_I64, {9, 9, 9});
        const Array indices(WAVEBLAS_I64, {9, 9});
        const Array values(WAVEBLAS_I8, {9, 9});
        ASSERT_TRUE(
            succeeds(waveblas_count_nonzeros(handle(), a, counts.vector(), total.result())));
        ASSERT_TRUE(succeeds(waveblas_dense_to_sparse(
            handle(), a, counts.vector(),
            waveblas_csr(WAVEBLAS_I8, 2, cols, 2, offsets.data(), indices.data(), values.data(),
                         waveblas_indices64(0)))));
        EXPECT_TRUE(total.holds({2}));
        EXPECT_TRUE(offsets.holds({0, 1, 2}));
        EXPECT_TRUE(indices.holds({0, cols - 1.0}));
        EXPECT_TRUE(values.holds({1, 2}));
    }
}

TEST_F(HugeConversions, TotalPast31BitsNeedsI64) {
    constexpr std::int64_t side = 46341;
    const DeviceBuffer ones(side * side);
    check_hip(hipMemset(ones.data(), 1, ones.size()), "filling an array");
    const auto count = [&](waveblas_type type, void* total) {
        return waveblas_count_nonzeros(
            handle(), waveblas_row_major(WAVEBLAS_I8, ones.data(), side, side, side),
            waveblas_dense_vector(WAVEBLAS_I32, nullptr, 0, 1), waveblas_host_result(type, total));
    };
    std::int64_t total = 0;
    EXPECT_TRUE(refuses(count(WAVEBLAS_I32, &total), WAVEBLAS_INVALID_SIZE, "too much for i32"));
    EXPECT_TRUE(succeeds(count(WAVEBLAS_I64, &total)));
    EXPECT_EQ(total, side * side);
}

// All entries are in column 0 but the first, which therefore becomes the last.
TEST_F(HugeConversions, EntriesPast31Bits) {
    constexpr std::int64_t entries = two_to_31 + 9;
    const Array offsets(WAVEBLAS_I64, {0, entries - 1.0, static_cast<double>(entries)});
    const Array new_offsets(WAVEBLAS_I64, {9, 9, 9});
    const Integers<std::int32_t> cols(entries);
    const Integers<std::int32_t> rows(entries);
    const Integers<std::int8_t> values(entries);
    const Integers<std::int8_t> new_values(entries);
    cols.set(0, 1);
    values.set(0, 5);
    values.set(entries - 1, 7);
    const waveblas_indexing indexing = waveblas_indices(WAVEBLAS_I64, WAVEBLAS_I32, 0);
    ASSERT_TRUE(succeeds(
        waveblas_sparse_convert(handle(),
                                waveblas_csr(WAVEBLAS_I8, 2, 2, entries, offsets.data(),
                                             cols.data(), values.data(), indexing),
                                waveblas_csc(WAVEBLAS_I8, 2, 2, entries, new_offsets.data(),
                                             rows.data(), new_values.data(), indexing))));
    EXPECT_TRUE(new_offsets.holds({0, entries - 1.0, static_cast<double>(entries)}));
    EXPECT_EQ(new_values[0], 0);
    EXPECT_EQ(new_values[entries - 2], 7);
    EXPECT_EQ(new_values[entries - 1], 5);
    EXPECT_EQ(rows[entries - 3], 0);
    EXPECT_EQ(rows[entries - 2], 1);
    EXPECT_EQ(rows[entries - 1], 0);
}

}  // namespace
}  // namespace waveblas::clients
