// The iteration that the bench times.
#include <algorithm>
#include <cmath>

#include "routines/cg/case.hpp"
#include "tests/support/fixture.hpp"

namespace waveblas::clients {
namespace {

using Cg = DeviceTest;

double largest_residual(const CgCase& cg) {
    const DenseResult state = cg.result();
    double largest = 0;
    for (std::int64_t row = 0; row < state.rows; ++row) {
        largest = std::max(largest, std::abs(state.values[state.rows + row]));
    }
    return largest;
}

TEST_F(Cg, OneIterationMatchesTheReferenceAndMoreConverge) {
    CgCase cg({.pattern = share(stencil_matrix(5, 4, 3))});
    ASSERT_EQ(cg.verify(handle()), std::nullopt);
    EXPECT_GT(largest_residual(cg), 0.1);
    for (int iteration = 1; iteration < 40; ++iteration)
        ASSERT_TRUE(succeeds(cg.enqueue(handle())));
    EXPECT_LT(largest_residual(cg), 1e-10);
    EXPECT_NE(cg.mismatch(), std::nullopt);
    EXPECT_EQ(cg.verify(handle()), std::nullopt);
}

TEST_F(Cg, NeverRunsOutOfResidual) {
    CgCase cg({.pattern = share(stencil_matrix(2, 2, 2))});
    for (int iteration = 0; iteration < 200; ++iteration)
        ASSERT_TRUE(succeeds(cg.enqueue(handle())));
    for (const Value value : cg.result().values) {
        EXPECT_TRUE(value == 0.0 || std::isnormal(value.real())) << value;
    }
}

}  // namespace
}  // namespace waveblas::clients
