// The iteration that the bench times.
#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "tests/support/fixture.hpp"

namespace waveblas::clients::cg_test {
namespace {

using Cg = DeviceTest;

double largest_residual(Case& cg) {
    const DenseResult state = cg.result();
    double largest = 0;
    for (std::int64_t row = 0; row < state.rows; ++row) {
        largest = std::max(largest, std::abs(state.values[state.rows + row]));
    }
    return largest;
}

TEST_F(Cg, OneIterationMatchesTheReferenceAndMoreConverge) {
    Case cg("cg", {.matrix = share(stencil_matrix(5, 4, 3))});
    ASSERT_EQ(cg.verify(handle()), std::nullopt);
    EXPECT_GT(largest_residual(cg), 0.1);
    for (int iteration = 1; iteration < 40; ++iteration)
        ASSERT_TRUE(succeeds(cg.enqueue(handle())));
    EXPECT_LT(largest_residual(cg), 1e-10);
    EXPECT_NE(cg.mismatch(), std::nullopt);
    EXPECT_EQ(cg.verify(handle()), std::nullopt);
}

TEST_F(Cg, ASmallErrorInAnyStepIsNoticed) {
    Case cg("cg", {.matrix = share(stencil_matrix(5, 4, 3))});
    Arguments call = cg.arguments();
    for (const void* step : std::initializer_list<const void*>{
             call.vector("q").data, call.result("pq").data, call.vector("x").data,
             call.vector("r").data, call.vector("z").data, call.result("next_rz").data,
             call.vector("p").data}) {
        ASSERT_EQ(cg.verify(handle()), std::nullopt);
        const auto first = waveblas_dense_vector(WAVEBLAS_F64, step, 1, 1);
        ASSERT_TRUE(runs(waveblas_scal, waveblas_real(1 + 1e-13), first));
        EXPECT_NE(cg.mismatch(), std::nullopt);
    }
}

// Each step is right but for its matrix, so only the check of q can tell.
TEST_F(Cg, AnIterationWithAnotherMatrixIsNoticed) {
    Case cg("cg", {.matrix = share(stencil_matrix(5, 4, 3))});
    Case other("cg", {.matrix = share(stencil_matrix(3, 4, 5))});
    cg.arguments()["a"] = other.arguments()["a"];
    ASSERT_TRUE(succeeds(cg.enqueue(handle())));
    EXPECT_TRUE(contains(cg.mismatch().value_or(""), "in q"));
}

TEST_F(Cg, NeverRunsOutOfResidual) {
    Case cg("cg", {.matrix = share(stencil_matrix(2, 2, 2))});
    for (int iteration = 0; iteration < 200; ++iteration)
        ASSERT_TRUE(succeeds(cg.enqueue(handle())));
    for (const Value value : cg.result().values) {
        EXPECT_TRUE(value == 0.0 || std::isnormal(value.real())) << value;
    }
}

}  // namespace
}  // namespace waveblas::clients::cg_test
