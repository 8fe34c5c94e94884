// Matrix instructions against plain loops. On the host this shows that the layouts cover their
// matrices, and on a GPU that they are the chip's.
#include <random>

#include "fixture.hpp"

namespace waveblas::device_tests {
namespace {

std::vector<int> random_bytes(int count, std::mt19937& random) {
    std::vector<int> values(count);
    for (int& value : values) value = static_cast<int>(random() % 256) - 128;
    return values;
}

class MatrixProduct : public KernelTest, public testing::WithParamInterface<TileProduct> {};

TEST_P(MatrixProduct, AgreesWithPlainLoops) {
    const auto [name, host_profile, m, n, k, multiply] = GetParam();
    const clients::ScopedVariable profile("WAVEBLAS_HOST_PROFILE", host_profile);
    const clients::ScopedVariable width("WAVEBLAS_HOST_WAVEFRONT", "");
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): tests must repeat.
    const std::vector<int> a = random_bytes(m * k, random);
    const std::vector<int> b = random_bytes(k * n, random);
    std::vector<int> c = random_bytes(m * n, random);

    const DeviceArray<int> device_a(a), device_b(b), device_c(c), has_instruction(1);
    ASSERT_EQ(multiply(device_a.data(), device_b.data(), device_c.data(), has_instruction.data()),
              "");
    if (has_instruction.values()[0] == 0) GTEST_SKIP() << "this chip lacks the instruction";

    for (int row = 0; row < m; ++row) {
        for (int col = 0; col < n; ++col) {
            for (int term = 0; term < k; ++term)
                c[row * n + col] += a[row * k + term] * b[term * n + col];
        }
    }
    EXPECT_EQ(device_c.values(), c);
}

INSTANTIATE_TEST_SUITE_P(, MatrixProduct, testing::ValuesIn(tile_products()),
                         [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace waveblas::device_tests
