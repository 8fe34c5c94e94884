// Results of the conversions to dense.
#include "tests/compat/rocsparse_support.hpp"

namespace waveblas::clients::sparse::to_dense {
namespace {

using SparseToDense = NeedsDevice;

/// [0 1 2; 3 0 0], with its entries in no order.
Matrix sample(Type type, Storage storage) {
    Entries entries = storage.format == csr   ? Entries{{2, 1, 3}, {0, 2, 3}, {2, 1, 0}}
                      : storage.format == csc ? Entries{{3, 1, 2}, {0, 1, 2, 3}, {1, 0, 0}}
                                              : Entries{{3, 2, 1}, {1, 0, 0}, {0, 2, 1}};
    entries.values = in_type(type.native, entries.values);
    return {type, 2, 3, entries, storage};
}

const Values by_columns{0, 3, pad, pad, 1, 0, pad, pad, 2, 0};
const Values by_rows{0, 1, 2, pad, 3, 0, 0, pad, pad, pad};

TEST_F(SparseToDense, Typed) {
    for (const auto& [format, name] :
         {std::pair{csr, "csr2dense"}, {csc, "csc2dense"}, {coo, "coo2dense"}}) {
        for (const auto& [type, base] : combinations(lettered, bases)) {
            const Matrix a = sample(type, {format, base});
            const Buffer dense(type.native, in_type(type.native, Values(10, pad)));
            EXPECT_TRUE(gives(a.call(SparseHandle(), name, {.a = dense, .lda = 4}), dense,
                              in_type(type.native, by_columns)))
                << name;
        }
    }
}

void expect_sparse_to_dense(Storage storage) {
    for (const auto& [type, order] : combinations(lettered, orders)) {
        const Matrix a = sample(type, storage);
        const Buffer dense(type.native, in_type(type.native, Values(10, pad)));
        const Dnmat b(2, 3, 4, dense, type.datatype, order);
        size_t size = 7;
        EXPECT_TRUE(gives(
            rocsparse_sparse_to_dense(SparseHandle(), a.generic, b, default_alg, &size, &size),
            dense, in_type(type.native, order == by_row ? by_rows : by_columns)));
        EXPECT_EQ(size, 7);
    }
}

TEST_F(SparseToDense, Generic) {
    for (const auto& [offsets, index] : {std::pair{i32, i32}, {i64, i32}, {i64, i64}}) {
        expect_sparse_to_dense({csr, one, offsets, index});
        expect_sparse_to_dense({csc, one, offsets, index});
        expect_sparse_to_dense({coo, one, index, index});
    }
}

TEST_F(SparseToDense, TheGenericRoutineCountsEntriesByTheOffsets) {
    const Matrix m = sample(floats, {csr});
    for (const int stale_count : {0, 1, 6}) {
        const Buffer dense(WAVEBLAS_F32, Values(10, pad));
        const Spmat a(csr, 2, 3, stale_count, m.major, m.minor, m.values);
        EXPECT_TRUE(gives(rocsparse_sparse_to_dense(SparseHandle(), a, Dnmat(2, 3, 4, dense),
                                                    default_alg, nullptr, dense),
                          dense, by_columns));
    }
}

TEST_F(SparseToDense, NoEntriesGiveZeros) {
    const SparseHandle h;
    const Descr descr(one);
    const Buffer offsets = indices({0, 0, 0}, one);
    const Buffer wide_offsets = indices({0, 0, 0}, one, i64);
    const Buffer a(WAVEBLAS_F32, Values(2000, nan));
    const Values zeros(2000);
    expect_output(rocsparse_scsc2dense(h, 1000, 2, descr, nullptr, offsets, nullptr, a, 1000), a,
                  zeros);
    expect_output(rocsparse_scsr2dense(h, 2, 1000, descr, a, offsets, nullptr, a, 2), a, zeros);
    expect_output(rocsparse_scoo2dense(h, 2, 1000, 0, descr, nullptr, nullptr, nullptr, a, 2), a,
                  zeros);
    const Spmat sparse(csc, 1000, 2, 0, wide_offsets, nullptr, nullptr, i64, i32, one);
    const Dnmat dense(1000, 2, 2, a, f32, by_row);
    expect_output(rocsparse_sparse_to_dense(h, sparse, dense, default_alg, nullptr, a), a, zeros);
}

TEST_F(SparseToDense, ACaptureTakesNullValuesOnlyWithACountOfZero) {
    const Buffer empty = indices({0, 0, 0});
    const Buffer offsets = indices({0, 1});
    const Buffer x(WAVEBLAS_F32, {5});
    const Buffer alpha(WAVEBLAS_F32, {2});
    const Buffer a(WAVEBLAS_F32, {nan, nan});
    const Buffer c(WAVEBLAS_F32, {1, 1});
    const Descr descr;
    const Spmat no_entries(csr, 2, 1, 0, empty, nullptr, nullptr);
    const Dnmat dense(2, 1, 2, a);
    const Stream stream;
    const SparseHandle h(true);
    const Graph graph(stream, [&] {
        EXPECT_EQ(rocsparse_set_stream(h, stream), success);
        EXPECT_EQ(rocsparse_scsr2dense(h, 1, 1, descr, nullptr, offsets, empty, c, 1),
                  invalid_pointer);
        EXPECT_EQ(rocsparse_scsc2dense(h, 1, 1, descr, x, offsets, nullptr, c, 1), invalid_pointer);
        EXPECT_EQ(
            rocsparse_sparse_to_dense(h, no_entries, dense, default_alg, nullptr, untouchable()),
            success);
        EXPECT_EQ(rocsparse_ssctr(h, 1, x, empty, a, zero), success);
        EXPECT_EQ(rocsparse_sgemmi(h, N, T, 2, 1, 1, 1, alpha, a, 2, descr, x, offsets, empty,
                                   alpha, c, 2),
                  success);
    });
    alpha.assign({3});
    graph.launch();
    EXPECT_TRUE(c.holds({78, 3}));
}

}  // namespace
}  // namespace waveblas::clients::sparse::to_dense
