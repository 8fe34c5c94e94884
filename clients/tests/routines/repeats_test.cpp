// Entries at one position add up, in sparse_to_dense and the sparse axpy as in products.
#include <cmath>

#include "tests/support/fixture.hpp"

namespace waveblas::clients::repeats_test {
namespace {

class Repeats : public TypedTest {
protected:
    /// Expects the sum of `count` times `term` from both routines, to within a last rounding.
    void expect_sum(std::int64_t count, double term) const {
        const Format format = format_of(type());
        const Array values(type(), Values(count, term));
        const Array ones(WAVEBLAS_I32, Values(count, 1));
        const Array offsets(WAVEBLAS_I32, {0, 0, static_cast<double>(count)});
        const double exact = static_cast<double>(count) * format.decode(format.encode(term)).real();
        const auto expect_last_of_four = [&](auto call) {
            const Array y(type(), {0, 0, 0, 0});
            ASSERT_TRUE(succeeds(call(y)));
            EXPECT_NEAR(y.values()[3].real(), exact, std::ldexp(exact, -format.fraction_bits));
        };
        for (const auto& a : {sparse_view(WAVEBLAS_CSR, 2, 2, offsets, ones, values),
                              sparse_view(WAVEBLAS_COO, 2, 2, ones, ones, values)}) {
            expect_last_of_four([&](const Array& b) {
                return waveblas_sparse_to_dense(handle(), a, b.matrix(2, 2));
            });
        }
        expect_last_of_four([&](const Array& y) {
            return waveblas_sparse_axpy(handle(), one, sparse_view(2, ones, values), y.part(2, 2));
        });
    }
};
INSTANTIATE_FOR(Repeats, float_types);

TEST_P(Repeats, AddUpAndAreRoundedOnce) {
    expect_sum(4, 2.5);
    expect_sum(2000, 1);
    expect_sum(4096, 1);
    expect_sum(30'000, 0.1);
}

TEST_P(Repeats, KeepSubnormalTerms) {
    expect_sum(64, format_of(type()).decode({.real = 1}).real());
}

TEST_P(Repeats, AxpbyDoesNotOverflowOnTheWay) {
    const double large = type() == WAVEBLAS_F16 ? 60000 : 65536;
    const Array values(type(), {-large, 0});
    for (const int entries : {1, 2}) {
        const Array indices(WAVEBLAS_I32, {1, 1});
        const Array y(type(), {3, large});
        auto x = sparse_view(2, indices, values);
        x.entries = entries;
        EXPECT_TRUE(gives(waveblas_sparse_axpby(handle(), one, x, two, y), y, {6, large}));
    }
}

// The table of sums is no larger than the operands. These sizes fill it to every degree, so that
// some rounds overflow.
TEST_P(Repeats, AxpyWithMorePositionsThanFitOneRound) {
    for (std::int64_t size = 6000; size < 30'000; size += 2500) {
        for (const auto pattern : {IndexPattern::shuffled, IndexPattern::repeating}) {
            EXPECT_TRUE(verifies(
                "sparse_axpby",
                {.type = type(), .m = size, .entries = 6000, .pattern = pattern, .beta = {-1}}));
        }
    }
}

TEST_P(Repeats, LeaveNothingBehindForTheNextCall) {
    for (const int copies : {3, 1, 2}) {
        const auto matrix = share(with_repeats(uniform_matrix(60, 70, 3000), copies));
        EXPECT_TRUE(verifies("sparse_to_dense",
                             {.type = type(), .matrix = matrix, .unknown_entries = true}));
        EXPECT_TRUE(verifies("dot", {.n = 100'000}));
    }
}

}  // namespace
}  // namespace waveblas::clients::repeats_test
