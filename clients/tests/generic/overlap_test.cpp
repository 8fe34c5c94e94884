// Operands that share memory: computed as if the inputs were read first, or refused.
#include <algorithm>
#include <random>
#include <set>

#include "tests/support/fixture.hpp"

namespace waveblas::clients::overlap_test {
namespace {

class Overlap : public DeviceTest {
protected:
    [[nodiscard]] testing::AssertionResult refuses(waveblas_status status,
                                                   const char* cause) const {
        return DeviceTest::refuses(status, WAVEBLAS_INVALID_VALUE, cause);
    }

    const waveblas_indexing indexing = waveblas_indexing32(0);
};

TEST_F(Overlap, RandomBatchesAreRefusedExactlyIfTheyShareAnElement) {
    constexpr std::int64_t size = 4000;
    const Array memory(WAVEBLAS_F32, Values(size));
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
    const auto draw = [&](int low, int high) -> std::int64_t {
        return std::uniform_int_distribution(low, high)(random);
    };
    std::array<int, 3> outcomes{};
    for (int trial = 0; trial < 4000; ++trial) {
        const std::int64_t rows = draw(1, 3);
        const std::int64_t cols = draw(1, 9);
        const std::int64_t count = draw(1, 5);
        const auto draw_view = [&](std::set<std::int64_t>& elements) {
            const std::int64_t first = size / 2 + draw(-40, 40);
            const std::int64_t ld = rows + draw(0, 60);
            const std::int64_t stride = draw(1, 300) * (2 * draw(0, 1) - 1);
            for (std::int64_t i = 0; i < rows * cols * count; ++i) {
                elements.insert(first + i % rows + i / rows % cols * ld + i / rows / cols * stride);
            }
            return waveblas_batched(memory.block(first, rows, cols, ld),
                                    waveblas_strided(count, stride));
        };
        std::set<std::int64_t> read;
        std::set<std::int64_t> written;
        const waveblas_matrix a = draw_view(read);
        const waveblas_matrix c = draw_view(written);
        if (a.data == c.data) continue;

        const waveblas_status status = waveblas_geam(handle(), one, a, zero, a, c);
        if (std::ssize(written) < rows * cols * count) {
            ASSERT_TRUE(refuses(status, "c is written, but its members overlap")) << trial;
            ++outcomes[0];
        } else if (std::ranges::any_of(read, [&](auto i) { return written.contains(i); })) {
            ASSERT_TRUE(refuses(status, "a shares its memory with c")) << trial;
            ++outcomes[1];
        } else {
            ASSERT_TRUE(succeeds(status)) << trial;
            ++outcomes[2];
        }
    }
    EXPECT_GT(std::ranges::min(outcomes), 100);
}

TEST_F(Overlap, ATriangleIsOnlyItsStoredElements) {
    const Array memory(WAVEBLAS_F32, Values(50)), zeros(WAVEBLAS_F32, Values(7));
    constexpr std::array booleans{false, true};
    for (const auto& [shape, is_lower, is_unit] :
         combinations(combinations({1, 4, 7}, {1, 5}), booleans, booleans)) {
        const auto [rows, cols] = shape;
        waveblas_matrix a = (is_lower ? waveblas_lower : waveblas_upper)(memory.matrix(rows, cols));
        if (is_unit) a = waveblas_unit_diagonal(a);
        for (int i = 0; i < rows * cols; ++i) {
            const int depth = (is_lower ? 1 : -1) * (i % rows - i / rows);
            const waveblas_status status = waveblas_ger(
                handle(), one, waveblas_dense_vector(WAVEBLAS_F32, memory.at(i), rows, 0),
                waveblas_dense_vector(WAVEBLAS_F32, zeros.data(), cols, 1), a);
            const bool is_stored = depth >= (is_unit ? 1 : 0);
            EXPECT_TRUE(is_stored ? refuses(status, "x shares its memory with a")
                                  : succeeds(status))
                << rows << " x " << cols << ": " << i;
        }
    }
}

TEST_F(Overlap, OperandsBesideATriangleOrABand) {
    // A step of Cholesky's factorisation in band storage, whose row wraps into the other triangle.
    const Array band(WAVEBLAS_F64, {0, 0, 4, 0, 1, 4, 2, 1, 9});
    EXPECT_TRUE(gives(waveblas_ger(handle(), waveblas_real(-1),
                                   waveblas_dense_vector(WAVEBLAS_F64, band.at(4), 2, 2),
                                   waveblas_dense_vector(WAVEBLAS_F64, band.at(4), 2, 2),
                                   waveblas_symmetric(waveblas_upper(band.block(5, 2, 2, 2)))),
                      band, {0, 0, 4, 0, 1, 3, 2, -1, 5}));

    const Array square(WAVEBLAS_F64, {7, 3, 0, 7});
    const auto l = waveblas_unit_diagonal(waveblas_lower(square.matrix(2, 2)));
    const auto other = waveblas_lower(waveblas_transposed(square.matrix(2, 2)));
    EXPECT_TRUE(gives(waveblas_trtri(handle(), l, other), square, {1, 3, -3, 1}));

    // With one diagonal, a band and its transpose have the same strides.
    const Array z(WAVEBLAS_F64, {2, 3, 0, 0}), x(WAVEBLAS_F64, Values(5, 1));
    const auto diagonal = waveblas_transposed(waveblas_banded(z.block(0, 5, 2, 1), 0, 0));
    EXPECT_TRUE(gives(waveblas_gemv(handle(), one, diagonal, x, zero,
                                    waveblas_dense_vector(WAVEBLAS_F64, z.at(2), 2, 1)),
                      z, {2, 3, 2, 3}));
}

TEST_F(Overlap, Level3ReadsADeviceScalarInItsOutputFirst) {
    constexpr int n = 40;
    Values identity(n * n, 0);
    for (int i = 0; i < n; ++i) identity[i * (n + 1)] = 1;
    const Array a(WAVEBLAS_F32, identity), c(WAVEBLAS_F32, identity);
    const auto square = a.matrix(n, n), output = c.matrix(n, n);
    for (const auto routine : {waveblas_trmm, waveblas_trsm}) {
        c.assign(Values(n * n, 3));
        EXPECT_TRUE(gives(routine(handle(), c.scalar(), waveblas_lower(square), output, output), c,
                          Values(n * n, 9)));
    }
    ASSERT_TRUE(runs(waveblas_gemm2, c.scalar(), square, square, zero, output,
                     waveblas_symmetric(waveblas_lower(output))));
    EXPECT_EQ(c.values().back(), 18.0);
    ASSERT_TRUE(runs(waveblas_semiring_gemm, WAVEBLAS_PLUS_MIN, c.scalar(), square, square, zero,
                     output, output));
    EXPECT_EQ(c.values().back(), 18.0);
}

TEST_F(Overlap, CopyAxpyAndSwapAtEveryShiftAndIncrement) {
    constexpr int n = 4;
    const Values start = rising(40, 1);
    const Array memory(WAVEBLAS_F32, start);
    for (int first = 12; first < 28; ++first) {
        for (const auto& [incx, incy] : combinations({-3, -1, 1, 2, 4}, {-2, 1, 4})) {
            SCOPED_TRACE(testing::Message() << first << ' ' << incx << ' ' << incy);
            Values copied = start;
            Values added = start;
            Values swapped = start;
            bool is_ambiguous = false;
            for (int i = 0; i < n; ++i) {
                const int from = first + i * incx;
                const int to = 20 + i * incy;
                copied[to] = swapped[to] = start[from];
                added[to] += start[from];
                swapped[from] = start[to];
                for (int j = 0; j < n; ++j) is_ambiguous |= j != i && from == 20 + j * incy;
            }
            const auto x = memory.part(first, n, incx);
            const auto y = memory.part(20, n, incy);
            memory.assign(start);
            EXPECT_TRUE(runs(waveblas_copy, x, y));
            EXPECT_TRUE(memory.holds(copied));
            memory.assign(start);
            EXPECT_TRUE(runs(waveblas_axpy, one, x, y));
            EXPECT_TRUE(memory.holds(added));
            memory.assign(start);
            EXPECT_EQ(waveblas_swap(handle(), x, y),
                      is_ambiguous ? WAVEBLAS_INVALID_VALUE : WAVEBLAS_SUCCESS);
            EXPECT_TRUE(memory.holds(is_ambiguous ? start : swapped));
        }
    }
}

TEST_F(Overlap, ALongShiftInEitherDirection) {
    constexpr int n = 20000;
    const Values start = rising(n + 1, 1);
    for (const int to : {0, 1}) {
        const Array x(WAVEBLAS_F64, start);
        Values expected = start;
        std::copy_n(start.begin() + 1 - to, n, expected.begin() + to);
        EXPECT_TRUE(gives(waveblas_copy(handle(), x.part(1 - to, n), x.part(to, n)), x, expected));
    }
}

TEST_F(Overlap, BatchesOfPointersThatShareTheirArray) {
    const Array memory(WAVEBLAS_F32, rising(6, 1));
    const auto address = [&](int i) { return Element{reinterpret_cast<uintptr_t>(memory.at(i))}; };
    const Array pointers = Array::from_bits(WAVEBLAS_I64, {address(0), address(3)});
    const auto at = [&](std::int64_t offset, std::int64_t size) {
        return waveblas_vector_batched(
            waveblas_dense_vector(WAVEBLAS_F32, pointers.data(), size, 1),
            waveblas_pointers(2, offset));
    };
    EXPECT_TRUE(refuses(waveblas_swap(handle(), at(0, 2), at(1, 2)), "x shares"));
    EXPECT_TRUE(runs(waveblas_swap, at(0, 1), at(2, 1)));
    EXPECT_TRUE(runs(waveblas_copy, at(0, 2), at(1, 2)));
    EXPECT_TRUE(memory.holds({3, 3, 2, 6, 6, 5}));
}

TEST_F(Overlap, InterleavedOperandsAreLegal) {
    // A step of an LU factorisation: the column, the row and the block are all in one matrix.
    const Array a(WAVEBLAS_F32, rising(9, 1));
    EXPECT_TRUE(
        runs(waveblas_ger, waveblas_real(-1), a.part(1, 2), a.part(3, 2, 3), a.block(4, 2, 2, 3)));
    EXPECT_TRUE(a.holds({1, 2, 3, 4, -3, -6, 7, -6, -12}));
    EXPECT_TRUE(runs(waveblas_gemv, one, a.block(4, 2, 2, 3), a.part(1, 2), zero, a.part(3, 2, 3)));
    EXPECT_TRUE(a.holds({1, 2, 3, -24, -3, -6, -48, -6, -12}));
}

TEST_F(Overlap, BlocksOfOneMatrixAreAllOperandsOfGemm) {
    const Array a(WAVEBLAS_F32, rising(9, 1));
    const auto column = a.block(1, 2, 1, 3), row = a.block(3, 1, 2, 3), rest = a.block(4, 2, 2, 3);
    EXPECT_TRUE(runs(waveblas_gemm, waveblas_real(-1), column, row, one, rest, rest));
    EXPECT_TRUE(refuses(waveblas_gemm(handle(), one, column, row, one, a.block(3, 2, 2, 3), rest),
                        "c shares its memory with d"));
    EXPECT_TRUE(refuses(waveblas_gemm(handle(), one, rest, rest, zero, rest, rest),
                        "a shares its memory with d"));
    EXPECT_TRUE(a.holds({1, 2, 3, 4, -3, -6, 7, -6, -12}));
}

TEST_F(Overlap, OtherDenseInputsAreRefused) {
    const Array a(WAVEBLAS_F32, rising(6, 1));
    const Array x(WAVEBLAS_F32, {1, 1});
    const auto matrix = a.matrix(2, 2);
    EXPECT_TRUE(refuses(waveblas_ger(handle(), one, a.part(2, 2), x, matrix), "x shar"));
    EXPECT_TRUE(refuses(waveblas_ger(handle(), one, x, a.part(3, 2), matrix), "y shar"));
    EXPECT_TRUE(refuses(waveblas_dgmm(handle(), a.part(0, 2, 3), matrix, matrix), "x shares"));
    EXPECT_TRUE(refuses(waveblas_dgmm(handle(), x, a.block(2, 2, 2, 2), matrix), "a sh"));
    EXPECT_TRUE(refuses(waveblas_gemv(handle(), one, matrix, x, zero, a.part(3, 2)),
                        "a shares its memory with y"));
    EXPECT_TRUE(
        refuses(waveblas_scal(handle(), zero,
                              waveblas_vector_batched(a.part(0, 3), waveblas_strided(2, 2))),
                "its members overlap"));
    EXPECT_TRUE(a.holds(rising(6, 1)));
}

TEST_F(Overlap, ADeviceScalarInTheOutputIsReadFirst) {
    constexpr int n = 3000;
    const Array y(WAVEBLAS_F32, Values(n));
    const Array ones(WAVEBLAS_F32, Values(n, 1));
    const Array numbers(WAVEBLAS_I32, rising(n + 1));
    const auto identity = sparse_view(WAVEBLAS_CSR, n, n, numbers, numbers, ones);
    const auto sparse = sparse_view(n, numbers, ones);
    const waveblas_vector x = ones;
    const auto a = ones.matrix(n, 1);
    const auto c = y.matrix(n, 1);
    const auto turns_threes_to = [&](double expected, auto call) {
        y.assign(Values(n, 3));
        return gives(call(), y, Values(n, expected));
    };
    const auto s = waveblas_device_scalar(WAVEBLAS_F32, y.at(n / 2));
    const auto ratio = waveblas_device_ratio(WAVEBLAS_F32, 6, ones.data(), y.at(n / 2));
    const waveblas_handle h = handle();
    EXPECT_TRUE(turns_threes_to(9, [&] { return waveblas_scal(h, s, y); }));
    EXPECT_TRUE(turns_threes_to(6, [&] { return waveblas_scal(h, ratio, y); }));
    EXPECT_TRUE(turns_threes_to(6, [&] { return waveblas_axpy(h, s, x, y); }));
    EXPECT_TRUE(turns_threes_to(6, [&] { return waveblas_ger(h, s, x, ones.part(0, 1), c); }));
    EXPECT_TRUE(turns_threes_to(12, [&] { return waveblas_geam(h, s, a, s, c, c); }));
    EXPECT_TRUE(turns_threes_to(12, [&] { return waveblas_gemv(h, s, a, ones.part(0, 1), s, y); }));
    EXPECT_TRUE(
        turns_threes_to(12, [&] { return waveblas_gemm(h, s, a, ones.matrix(1, 1), s, c, c); }));
    EXPECT_TRUE(turns_threes_to(6, [&] { return waveblas_sparse_axpy(h, s, sparse, y); }));
    EXPECT_TRUE(turns_threes_to(12, [&] { return waveblas_sparse_axpby(h, s, sparse, s, y); }));
    for (const auto& m : {identity, waveblas_sparse_transposed(identity)}) {
        EXPECT_TRUE(turns_threes_to(12, [&] { return waveblas_spmv(h, s, m, x, s, y); }));
        EXPECT_TRUE(turns_threes_to(12, [&] { return waveblas_spmm(h, s, m, a, s, c); }));
        auto half = m;
        half.rows = half.cols = half.entries = n / 2;
        EXPECT_TRUE(turns_threes_to(12, [&] {
            return waveblas_gemmi(h, s, ones.matrix(2, n / 2), half, s, y.matrix(2, n / 2));
        }));
    }
}

TEST_F(Overlap, DeviceResultsAmongTheInputsAreWrittenLast) {
    constexpr int n = 600;
    const Array x(WAVEBLAS_F32, Values(2 * n));
    const auto leaves = [&](int first, int count, double value, auto call) {
        x.assign(Values(2 * n, 2));
        Values expected(2 * n, 2);
        std::fill_n(expected.begin() + first, count, value);
        const auto to = waveblas_device_result(WAVEBLAS_F32, const_cast<void*>(x.at(first)));
        return gives(call(to), x, expected);
    };
    const auto pairs = waveblas_vector_batched(x.part(0, 2), waveblas_strided(n, 2));
    EXPECT_TRUE(leaves(7, 1, 8 * n, [&](auto to) { return waveblas_dot(handle(), x, x, to); }));
    for (const int first : {0, n}) {
        EXPECT_TRUE(
            leaves(first, n, 4, [&](auto to) { return waveblas_asum(handle(), pairs, to); }));
        EXPECT_TRUE(
            leaves(first, n, 8, [&](auto to) { return waveblas_dot(handle(), pairs, pairs, to); }));
    }

    const Array a(WAVEBLAS_I32, {5, 6, 0, 7});
    EXPECT_TRUE(runs(waveblas_count_nonzeros, a.matrix(2, 2), no_counts, a.result()));
    EXPECT_TRUE(a.holds({3, 6, 0, 7}));
}

TEST_F(Overlap, SparseVectors) {
    const Array y(WAVEBLAS_F32, {10, 20, 30, 0, 0, 0});
    const Array indices(WAVEBLAS_I32, {2, 0, 1});
    const auto at = [&](std::int64_t first, std::int64_t size) {
        return waveblas_indexed_vector(WAVEBLAS_F32, size, 3, indices.data(), y.at(first),
                                       indexing);
    };
    constexpr std::int64_t unknown = std::int64_t{1} << 31;
    for (const auto& x : {at(0, 3), at(2, 3), at(0, unknown)}) {
        const auto dense = y.part(0, x.size);
        EXPECT_TRUE(refuses(waveblas_gather_zero(handle(), dense, x), "x.values shares"));
        EXPECT_TRUE(refuses(waveblas_sparse_axpy(handle(), one, x, dense), "x.values shares"));
        EXPECT_TRUE(refuses(waveblas_sparse_axpby(handle(), one, x, zero, dense), "x.values sh"));
    }
    EXPECT_TRUE(runs(waveblas_gather, y.part(0, unknown), at(3, unknown)));
    EXPECT_TRUE(y.holds({10, 20, 30, 30, 10, 20}));
}

TEST_F(Overlap, GatherAndScatterPermuteInPlace) {
    constexpr int size = 5000;
    Values counting(size + 1), reversal(size);
    for (int i = 0; i <= size; ++i) counting[i] = i;
    for (int i = 0; i < size; ++i) reversal[i] = size - 1 - i;
    const Array indices(WAVEBLAS_I32, reversal);
    constexpr std::int64_t unknown = std::int64_t{1} << 31;
    for (const auto& [y_size, shift] : {std::pair{unknown, 0}, {size, 0}, {size, 1}}) {
        const Array memory(WAVEBLAS_F32, counting);
        const auto x = waveblas_indexed_vector(WAVEBLAS_F32, y_size, size, indices.data(),
                                               memory.at(shift), indexing);
        Values expected = counting;
        std::ranges::copy(reversal, expected.begin() + shift);
        EXPECT_TRUE(gives(waveblas_gather(handle(), memory.part(0, y_size), x), memory, expected));
        std::copy_n(counting.begin(), size, expected.begin());
        EXPECT_TRUE(gives(waveblas_scatter(handle(), x, memory.part(0, y_size)), memory, expected));
    }
}

TEST_F(Overlap, GatherAndScatterSpareTheirIndices) {
    const Array indices(WAVEBLAS_I32, {1, 0});
    const Array other(WAVEBLAS_I32, {7, 8});
    EXPECT_TRUE(refuses(waveblas_gather(handle(), other, sparse_view(2, indices, indices)),
                        "x.indices shares its memory with x.values"));
    EXPECT_TRUE(refuses(waveblas_scatter(handle(), sparse_view(2, indices, other), indices),
                        "x.indices shares its memory with y"));
}

TEST_F(Overlap, TheOffsetsSayWhichEntriesAnOutputMustAvoid) {
    const Array memory(WAVEBLAS_F32, {1, 2, 3, 4});
    const Array offsets(WAVEBLAS_I32, {0, 1, 2, 3, 4});
    const Array cols(WAVEBLAS_I32, {0, 1, 0, 1});
    const Array x(WAVEBLAS_F32, {10, 100});
    const auto rows_from = [&](int row) {
        return waveblas_csr(WAVEBLAS_F32, 2, 2, 2, offsets.at(row), cols.data(), memory.data(),
                            indexing);
    };
    EXPECT_TRUE(refuses(waveblas_spmv(handle(), one, rows_from(0), x, zero, memory.part(1, 2)),
                        "a.values shares its memory with y"));
    EXPECT_TRUE(refuses(waveblas_sparse_to_dense(handle(), rows_from(0), memory.matrix(2, 2)),
                        "a.values shares its memory with b"));
    EXPECT_TRUE(runs(waveblas_spmv, one, rows_from(2), x, zero, memory.part(0, 2)));
    EXPECT_TRUE(memory.holds({30, 400, 3, 4}));
}

TEST_F(Overlap, Conversions) {
    const Array values(WAVEBLAS_F32, {1, 2, 3, 4});
    const Array offsets(WAVEBLAS_I32, {0, 2, 4});
    const Array indices(WAVEBLAS_I32, {0, 1, 0, 1});
    const auto a = sparse_view(WAVEBLAS_CSR, 2, 2, offsets, indices, values);
    EXPECT_TRUE(refuses(waveblas_sparse_convert(handle(), a, waveblas_sparse_transposed(a)),
                        "a.values shares its memory with b.values"));
    for (const std::int64_t entries : {std::int64_t{4}, WAVEBLAS_UNKNOWN_ENTRIES}) {
        auto b = a;
        b.entries = entries;
        EXPECT_TRUE(refuses(waveblas_dense_to_sparse(handle(), values.matrix(2, 2), no_counts, b),
                            "b.values shares its memory with a"));
    }
    EXPECT_TRUE(refuses(
        waveblas_sparse_sort(handle(), waveblas_coo(WAVEBLAS_F32, 2, 2, 3, indices.at(0),
                                                    indices.at(1), values.data(), indexing)),
        "a.row_indices shares its memory with a.col_indices"));
    EXPECT_TRUE(
        refuses(waveblas_indices_to_offsets(handle(), indices.part(0, 2), 0, indices.part(1, 3)),
                "indices shares its memory with offsets"));
    EXPECT_TRUE(refuses(waveblas_count_nonzeros(handle(), indices.matrix(2, 2), indices.part(2, 2),
                                                offsets.result()),
                        "a shares its memory with counts"));
    EXPECT_TRUE(refuses(waveblas_count_nonzeros(handle(), values.matrix(2, 2), offsets.part(0, 2),
                                                offsets.result()),
                        "total shares its memory with counts"));
    EXPECT_TRUE(values.holds({1, 2, 3, 4}));
    EXPECT_TRUE(offsets.holds({0, 2, 4}));
    EXPECT_TRUE(indices.holds({0, 1, 0, 1}));
}

}  // namespace
}  // namespace waveblas::clients::overlap_test
