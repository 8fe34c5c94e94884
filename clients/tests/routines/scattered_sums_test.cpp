// Products whose terms scatter: as accurate as those by rows, repeatable if COO is sorted, and
// ruled by the offsets whatever the count of entries says.
#include <cmath>
#include <vector>

#include "harness/references/reference.hpp"
#include "tests/support/array.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/scoped_variable.hpp"

namespace waveblas::clients::scattered_sums_test {
namespace {

std::vector<Value> counting(std::int64_t count) {
    std::vector<Value> numbers(count);
    for (std::int64_t i = 0; i < count; ++i) numbers[i] = static_cast<double>(i);
    return numbers;
}

/// A matrix whose first row is full, and which has no other entry.
class FullRow {
public:
    FullRow(waveblas_type type, std::int64_t length, Value term)
        : type_(type),
          length_(length),
          counting_(WAVEBLAS_I32, counting(length + 1)),
          zeros_(WAVEBLAS_I32, std::vector<Value>(length, 0)),
          values_(type, std::vector<Value>(length, term)) {}

    [[nodiscard]] waveblas_sparse_matrix view(waveblas_format format, std::int64_t rows) const {
        return (format == WAVEBLAS_CSC ? waveblas_csc : coo_by_row)(
            type_, rows, length_, length_, counting_.data(), zeros_.data(), values_.data(),
            waveblas_indexing32(0));
    }

private:
    static waveblas_sparse_matrix coo_by_row(waveblas_type type, std::int64_t rows,
                                             std::int64_t cols, std::int64_t entries,
                                             const void* col_indices, const void* row_indices,
                                             const void* values, waveblas_indexing indexing) {
        return waveblas_coo(type, rows, cols, entries, row_indices, col_indices, values, indexing);
    }

    waveblas_type type_;
    std::int64_t length_;
    Array counting_;
    Array zeros_;
    Array values_;
};

class LongSums : public TypedTest {
protected:
    /// Multiplies a row of `length` times `term` by ones, in every way that scatters.
    void expect_accurate(std::int64_t length, double term) const {
        const Format format = format_of(type());
        const Value value = format.decode(format.encode({term, format.is_complex() ? -term : 0}));
        const FullRow row(type(), length, value);
        // A sum in a balanced order, and then rounded to the data's type.
        const double error = std::ldexp(8, -format_of(compute_type(type())).fraction_bits) +
                             std::ldexp(0.5, -format.fraction_bits);
        const auto expect_sums = [&](const waveblas_sparse_matrix& a, std::int64_t cols) {
            const Array ones(type(), std::vector<Value>(length * cols, 1));
            const Array c(type(), std::vector<Value>(a.rows * cols, nan));
            const auto one = waveblas_real(1);
            ASSERT_TRUE(succeeds(
                cols == 1
                    ? waveblas_spmv(handle(), one, a, ones.vector(), waveblas_real(0), c.vector())
                    : waveblas_spmm(handle(), one, a, ones.matrix(length, cols), waveblas_real(0),
                                    c.matrix(a.rows, cols))));
            const Value exact = static_cast<double>(length) * value;
            EXPECT_LE(std::abs(format.decode(c.bits()[(cols - 1) * a.rows]) - exact),
                      error * std::abs(exact))
                << "format " << a.format << ", flags " << a.flags << ", " << cols << " columns";
        };
        for (const waveblas_format storage : {WAVEBLAS_CSC, WAVEBLAS_COO}) {
            expect_sums(row.view(storage, 1), 1);
            expect_sums(row.view(storage, 10'000), 2);
            expect_sums(waveblas_sparse_symmetric(row.view(storage, length)), 1);
        }
    }
};
INSTANTIATE_TEST_SUITE_P(, LongSums,
                         testing::Values(WAVEBLAS_F16, WAVEBLAS_F32, WAVEBLAS_F64, WAVEBLAS_C64),
                         testing::PrintToStringParamName());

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
    const Array values(type(), {1000, 1, inf, 1});
    const Array offsets(WAVEBLAS_I32, {0, 4});
    const Array zeros(WAVEBLAS_I32, {0, 0, 0, 0});
    const Array x(type(), {1});
    const Array y(type(), {0});
    ASSERT_TRUE(succeeds(waveblas_spmv(handle(), waveblas_real(1),
                                       waveblas_csc(type(), 1, 1, 4, offsets.data(), zeros.data(),
                                                    values.data(), waveblas_indexing32(0)),
                                       x.vector(), waveblas_real(0), y.vector())));
    EXPECT_EQ(format_of(type()).decode(y.bits()[0]).real(), inf);
}

// The sums are wider than the output, and may not take more memory than the operands.
TEST_P(ScatteredSums, ATallOutputIsSummedInWindows) {
    const auto matrix = share(uniform_matrix(30'000, 50, 900));
    for (const waveblas_format format : {WAVEBLAS_CSC, WAVEBLAS_COO}) {
        const SparseStorage storage{.format = format};
        EXPECT_TRUE(
            verifies("spmv", {.type = type(), .matrix = matrix, .beta = {0}, .sparse = storage}));
        EXPECT_TRUE(verifies(
            "spmm", {.type = type(), .matrix = matrix, .n = 3, .beta = {0}, .sparse = storage}));
    }
}

// On the host, running the lanes and blocks backwards stands in for a GPU's changing order.
TEST_P(ScatteredSums, SortedCooGivesTheSameBitsEveryTime) {
    const auto matrix = share(power_law_matrix(300, 3000, for_this_device(12'000)));
    const auto expect_repeatable = [&](Case&& routine) {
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
    const SparseStorage coo{.format = WAVEBLAS_COO};
    expect_repeatable(Case("spmv", {.type = type(), .matrix = matrix, .beta = {0}, .sparse = coo}));
    for (const int n : {2, 9})
        expect_repeatable(
            Case("spmm", {.type = type(), .matrix = matrix, .n = n, .beta = {0}, .sparse = coo}));
}

using EntryCount = ScatteredSums;
INSTANTIATE_FOR(EntryCount, float_types);

TEST_P(EntryCount, IsOnlyAHintInProducts) {
    const auto matrix = share(power_law_matrix(90, 70, 1500));
    const auto expect_right = [&](auto&& routine) {
        for (const std::int64_t entries : {0, 2, 1499, 5000}) {
            auto arguments = routine.arguments();
            arguments.sparse("a").entries = entries;
            routine.reset();
            ASSERT_TRUE(succeeds(arguments.call(handle())));
            EXPECT_TRUE(is_right(routine)) << entries << " entries";
        }
    };
    for (const waveblas_format format : compressed_formats) {
        const SparseStorage storage{.format = format};
        expect_right(
            Case("spmv", {.type = type(), .matrix = matrix, .beta = {0}, .sparse = storage}));
        for (const int n : {2, 40})
            expect_right(
                Case("spmm",
                     {.type = type(), .matrix = matrix, .n = n, .beta = {0}, .sparse = storage}));
        expect_right(
            Case("sparse_to_dense", {.type = type(), .matrix = matrix, .sparse = storage}));
    }
}

TEST_P(EntryCount, TooLowStillRoundsOnce) {
    constexpr int n = 40;
    const Array offsets(WAVEBLAS_I32, {0, 2});
    const Array zeros(WAVEBLAS_I32, {0, 0});
    const Array values(type(), {-32768, -32768});
    const Array b(type(), std::vector<Value>(n, 1));
    const Array c(type(), std::vector<Value>(n, 49152));
    const auto a = waveblas_csc(type(), 1, 1, 1, offsets.data(), zeros.data(), values.data(),
                                waveblas_indexing32(0));
    ASSERT_TRUE(succeeds(waveblas_spmm(handle(), waveblas_real(1), a, b.matrix(1, n),
                                       waveblas_real(2), c.matrix(1, n))));
    EXPECT_TRUE(c.holds(std::vector<Value>(n, 32768)));
}

}  // namespace
}  // namespace waveblas::clients::scattered_sums_test
