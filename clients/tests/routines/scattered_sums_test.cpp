// Products whose terms scatter: as accurate as those by rows, repeatable if COO is sorted, and
// ruled by the offsets whatever the count of entries says.
#include <cmath>

#include "tests/support/fixture.hpp"

namespace waveblas::clients::scattered_sums_test {
namespace {

class LongSums : public TypedTest {
protected:
    /// Multiplies a row of `length` times `term` by ones, in every way that scatters.
    void expect_accurate(std::int64_t length, double term) const {
        const Format format = format_of(type());
        const Value value = format.decode(format.encode({term, format.is_complex() ? -term : 0}));
        const Array counting(WAVEBLAS_I32, rising(length + 1)), zeros(WAVEBLAS_I32, Values(length));
        const Array terms(type(), Values(length, value));
        // Its first row is full, and it has no other entry.
        const auto matrix = [&](waveblas_format storage, std::int64_t rows) {
            return storage == WAVEBLAS_CSC
                       ? sparse_view(storage, rows, length, counting, zeros, terms)
                       : sparse_view(storage, rows, length, zeros, counting, terms);
        };
        // A sum in a balanced order, and then rounded to the data's type.
        const double error = std::ldexp(8, -format_of(compute_type(type())).fraction_bits) +
                             std::ldexp(0.5, -format.fraction_bits);
        const auto expect_sums = [&](const waveblas_sparse_matrix& a, std::int64_t cols) {
            const Array ones(type(), Values(length * cols, 1));
            const Array c(type(), Values(a.rows * cols, nan));
            ASSERT_TRUE(succeeds(cols == 1
                                     ? waveblas_spmv(handle(), one, a, ones, zero, c)
                                     : waveblas_spmm(handle(), one, a, ones.matrix(length, cols),
                                                     zero, c.matrix(a.rows, cols))));
            const Value exact = static_cast<double>(length) * value;
            EXPECT_LE(std::abs(c.values()[(cols - 1) * a.rows] - exact), error * std::abs(exact))
                << "format " << a.format << ", flags " << a.flags << ", " << cols << " columns";
        };
        for (const waveblas_format storage : {WAVEBLAS_CSC, WAVEBLAS_COO}) {
            expect_sums(matrix(storage, 1), 1);
            expect_sums(matrix(storage, 10'000), 2);
            expect_sums(waveblas_sparse_symmetric(matrix(storage, length)), 1);
        }
    }
};
INSTANTIATE_FOR(LongSums, {WAVEBLAS_F16, WAVEBLAS_F32, WAVEBLAS_F64, WAVEBLAS_C64});

TEST_P(LongSums, DoNotDrift) {
    expect_accurate(40'000, 0.1);
}

TEST_P(LongSums, KeepSubnormalTerms) {
    const Format format = format_of(type());
    expect_accurate(10'000, format.decode({.real = 713}).real());
}

using HugeSums = LongSums;
INSTANTIATE_TEST_SUITE_P(HugeF32, HugeSums, testing::Values(WAVEBLAS_F32));

TEST_P(HugeSums, NeitherDriftNorStopGrowing) {
    expect_accurate(1'000'000, 0.1);
    expect_accurate(20'000'000, 1);
}

using ScatteredSums = TypedTest;
INSTANTIATE_FOR(ScatteredSums, float_types);

TEST_P(ScatteredSums, AnInfinityStaysOne) {
    const SparseArrays a(WAVEBLAS_CSC, type(), 1, 1, {0, 4}, {0, 0, 0, 0}, {1000, 1, inf, 1});
    const Array x(type(), {1});
    const Array y(type(), {0});
    ASSERT_TRUE(runs(waveblas_spmv, one, a, x, zero, y));
    EXPECT_EQ(y.values()[0].real(), inf);
}

// The sums are wider than the output, and may not take more memory than the operands.
TEST_P(ScatteredSums, ATallOutputIsSummedInWindows) {
    const auto matrix = share(uniform_matrix(30'000, 50, 900));
    for (const char* routine : {"spmv", "spmm"}) {
        expect_formats_verify(routine, typed({.matrix = matrix, .n = 3, .beta = {0}}),
                              std::array{WAVEBLAS_CSC, WAVEBLAS_COO});
    }
}

// On the host, running the lanes and blocks backwards stands in for a GPU's changing order.
TEST_P(ScatteredSums, SortedCooGivesTheSameBitsEveryTime) {
    const auto matrix = share(power_law_matrix(300, 3000, for_this_device(12'000)));
    const auto expect_repeatable = [&](const char* name, int n) {
        Case routine(name,
                     typed({.matrix = matrix, .n = n, .beta = {0}, .sparse = {WAVEBLAS_COO}}));
        ASSERT_EQ(routine.verify(handle()), std::nullopt);
        const Snapshot first = routine.snapshot();
        for (int run = 0; run < (device_is_cpu() ? 2 : 20); ++run) {
            const ScopedVariable order("WAVEBLAS_HOST_LANE_ORDER",
                                       run % 2 == 0 ? "reverse" : "forward");
            routine.reset();
            ASSERT_TRUE(succeeds(routine.enqueue(handle())));
            ASSERT_TRUE(is_unchanged(routine, first));
        }
    };
    expect_repeatable("spmv", 0);
    for (const int n : {2, 9}) expect_repeatable("spmm", n);
}

using EntryCount = ScatteredSums;
INSTANTIATE_FOR(EntryCount, float_types);

TEST_P(EntryCount, IsOnlyAHintInProducts) {
    const auto matrix = share(power_law_matrix(90, 70, 1500));
    const auto expect_right = [&](const char* name, waveblas_format format, int n = 0) {
        Case routine(name, typed({.matrix = matrix, .n = n, .beta = {0}, .sparse = {format}}));
        for (const std::int64_t entries : {0, 2, 1499, 5000}) {
            auto arguments = routine.arguments();
            arguments.sparse("a").entries = entries;
            routine.reset();
            ASSERT_TRUE(succeeds(arguments.call(handle())));
            EXPECT_TRUE(is_right(routine)) << entries << " entries";
        }
    };
    for (const waveblas_format format : compressed_formats) {
        expect_right("spmv", format);
        for (const int n : {2, 40}) expect_right("spmm", format, n);
        expect_right("sparse_to_dense", format);
    }
}

TEST_P(EntryCount, TooLowStillRoundsOnce) {
    constexpr int n = 40;
    const Array b(type(), Values(n, 1));
    const Array c(type(), Values(n, 49152));
    SparseArrays a(WAVEBLAS_CSC, type(), 1, 1, {0, 2}, {0, 0}, {-32768, -32768});
    a.view.entries = 1;
    ASSERT_TRUE(runs(waveblas_spmm, one, a, b.matrix(1, n), two, c.matrix(1, n)));
    EXPECT_TRUE(c.holds(Values(n, 32768)));
}

}  // namespace
}  // namespace waveblas::clients::scattered_sums_test
