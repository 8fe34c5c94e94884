// Results of the conversions to dense.
#include "tests/compat/rocsparse_support.hpp"
#include "tests/support/stream.hpp"

namespace waveblas::clients::sparse {
namespace {

using SparseToDense = CompatTest;

/// The index arrays of [0 1 2; 3 0 0] in a format, and its values in their order.
struct Stored {
    Values major;
    Values minor;
    Values values;
};
const Stored csr{{0, 2, 3}, {2, 1, 0}, {2, 1, 3}};
const Stored csc{{0, 1, 2, 3}, {1, 0, 0}, {3, 1, 2}};
const Stored coo{{1, 0, 0}, {0, 2, 1}, {3, 2, 1}};
const Values by_columns{0, 3, pad, pad, 1, 0, pad, pad, 2, 0};
const Values by_rows{0, 1, 2, pad, 3, 0, 0, pad, pad, pad};

template <class Function, class... Count>
void expect_to_dense(waveblas_type type, const Stored& stored, Function function, Count... nnz) {
    for (const auto base : {zero, one}) {
        const Array values(type, in_type(type, stored.values));
        const Array major = indices(stored.major, base);
        const Array minor = indices(stored.minor, base);
        const Array a(type, in_type(type, Values(10, pad)));
        ASSERT_EQ(function(SparseHandle(), 2, 3, nnz..., Descr(base), Pointer(values),
                           Pointer(major), Pointer(minor), Pointer(a), 4),
                  success);
        EXPECT_TRUE(a.holds(in_type(type, by_columns)));
    }
}

TEST_F(SparseToDense, Csr) {
    expect_to_dense(WAVEBLAS_F32, csr, rocsparse_scsr2dense);
    expect_to_dense(WAVEBLAS_F64, csr, rocsparse_dcsr2dense);
    expect_to_dense(WAVEBLAS_C32, csr, rocsparse_ccsr2dense);
    expect_to_dense(WAVEBLAS_C64, csr, rocsparse_zcsr2dense);
}

TEST_F(SparseToDense, Csc) {
    expect_to_dense(WAVEBLAS_F32, csc, rocsparse_scsc2dense);
    expect_to_dense(WAVEBLAS_F64, csc, rocsparse_dcsc2dense);
    expect_to_dense(WAVEBLAS_C32, csc, rocsparse_ccsc2dense);
    expect_to_dense(WAVEBLAS_C64, csc, rocsparse_zcsc2dense);
}

TEST_F(SparseToDense, Coo) {
    expect_to_dense(WAVEBLAS_F32, coo, rocsparse_scoo2dense, 3);
    expect_to_dense(WAVEBLAS_F64, coo, rocsparse_dcoo2dense, 3);
    expect_to_dense(WAVEBLAS_C32, coo, rocsparse_ccoo2dense, 3);
    expect_to_dense(WAVEBLAS_C64, coo, rocsparse_zcoo2dense, 3);
}

/// `index_types` is one type for COO, and two for CSR and CSC.
template <class Create, class... IndexTypes>
void expect_sparse_to_dense(const Stored& stored, Create create, IndexTypes... index_types) {
    const std::vector<rocsparse_indextype> widths{index_types...};
    const Array major = indices(stored.major, one, widths.front());
    const Array minor = indices(stored.minor, one, widths.back());
    const SparseHandle h;
    for (const Type& type : lettered) {
        for (const auto order : {by_column, by_row}) {
            const Array values(type.native, in_type(type.native, stored.values));
            const Array dense(type.native, in_type(type.native, Values(10, pad)));
            const Spmat a(create, 2, 3, 3, Pointer(major), Pointer(minor), Pointer(values),
                          index_types..., one, type.datatype);
            const Dnmat b(rocsparse_create_dnmat_descr, 2, 3, 4, Pointer(dense), type.datatype,
                          order);
            size_t size = 7;
            ASSERT_EQ(rocsparse_sparse_to_dense(h, a, b, default_alg, &size, &size), success);
            EXPECT_TRUE(dense.holds(in_type(type.native, order == by_row ? by_rows : by_columns)));
            EXPECT_EQ(size, 7);
        }
    }
}

TEST_F(SparseToDense, Generic) {
    for (const auto& [offsets, index] : {std::pair{i32, i32}, {i64, i32}, {i64, i64}}) {
        expect_sparse_to_dense(csr, rocsparse_create_csr_descr, offsets, index);
        expect_sparse_to_dense(csc, rocsparse_create_csc_descr, offsets, index);
        expect_sparse_to_dense(coo, rocsparse_create_coo_descr, index);
    }
}

TEST_F(SparseToDense, TheGenericRoutineCountsEntriesByTheOffsets) {
    const Array offsets = indices(csr.major, zero);
    const Array columns = indices(csr.minor, zero);
    const Array values(WAVEBLAS_F32, csr.values);
    for (const int stale_count : {0, 1, 6}) {
        const Array dense(WAVEBLAS_F32, Values(10, pad));
        const Spmat a(rocsparse_create_csr_descr, 2, 3, stale_count, Pointer(offsets),
                      Pointer(columns), Pointer(values), i32, i32, zero, f32);
        const Dnmat b(rocsparse_create_dnmat_descr, 2, 3, 4, Pointer(dense), f32, by_column);
        ASSERT_EQ(
            rocsparse_sparse_to_dense(SparseHandle(), a, b, default_alg, nullptr, Pointer(dense)),
            success);
        EXPECT_TRUE(dense.holds(by_columns));
    }
}

TEST_F(SparseToDense, NoEntriesGiveZeros) {
    const SparseHandle h;
    const Descr descr(one);
    const Array offsets = indices({0, 0, 0}, one);
    const Array wide_offsets = indices({0, 0, 0}, one, i64);
    const auto gives_zeros = [](auto convert) {
        const Array a(WAVEBLAS_F32, Values(2000, nan));
        EXPECT_EQ(convert(Pointer(a)), success);
        return a.holds(Values(2000));
    };
    EXPECT_TRUE(gives_zeros([&](Pointer a) {
        return rocsparse_scsc2dense(h, 1000, 2, descr, nullptr, Pointer(offsets), nullptr, a, 1000);
    }));
    EXPECT_TRUE(gives_zeros([&](Pointer a) {
        return rocsparse_scsr2dense(h, 2, 1000, descr, a, Pointer(offsets), nullptr, a, 2);
    }));
    EXPECT_TRUE(gives_zeros([&](Pointer a) {
        return rocsparse_scoo2dense(h, 2, 1000, 0, descr, nullptr, nullptr, nullptr, a, 2);
    }));
    EXPECT_TRUE(gives_zeros([&](Pointer a) {
        return rocsparse_sparse_to_dense(
            h,
            Spmat(rocsparse_create_csc_descr, 1000, 2, 0, Pointer(wide_offsets), nullptr, nullptr,
                  i64, i32, one, f32),
            Dnmat(rocsparse_create_dnmat_descr, 1000, 2, 2, a, f32, by_row), default_alg, nullptr,
            a);
    }));
}

TEST_F(SparseToDense, ACaptureTakesNullValuesOnlyWithACountOfZero) {
    const Array empty = indices({0, 0, 0}, zero);
    const Array offsets = indices({0, 1}, zero);
    const Array x(WAVEBLAS_F32, {5});
    const Array alpha(WAVEBLAS_F32, {2});
    const Array a(WAVEBLAS_F32, {nan, nan});
    const Array c(WAVEBLAS_F32, {1, 1});
    const Descr descr;
    const Spmat no_entries(rocsparse_create_csr_descr, 2, 1, 0, Pointer(empty), nullptr, nullptr,
                           i32, i32, zero, f32);
    const Dnmat dense(rocsparse_create_dnmat_descr, 2, 1, 2, Pointer(a), f32, by_column);
    const Stream stream;
    const SparseHandle h(true);
    const Graph graph(stream, [&] {
        EXPECT_EQ(rocsparse_set_stream(h, stream), success);
        EXPECT_EQ(rocsparse_scsr2dense(h, 1, 1, descr, nullptr, Pointer(offsets), Pointer(empty),
                                       Pointer(c), 1),
                  invalid_pointer);
        EXPECT_EQ(rocsparse_scsc2dense(h, 1, 1, descr, Pointer(x), Pointer(offsets), nullptr,
                                       Pointer(c), 1),
                  invalid_pointer);
        EXPECT_EQ(
            rocsparse_sparse_to_dense(h, no_entries, dense, default_alg, nullptr, untouchable()),
            success);
        EXPECT_EQ(rocsparse_ssctr(h, 1, Pointer(x), Pointer(empty), Pointer(a), zero), success);
        EXPECT_EQ(
            rocsparse_sgemmi(h, N, T, 2, 1, 1, 1, Pointer(alpha), Pointer(a), 2, descr, Pointer(x),
                             Pointer(offsets), Pointer(empty), Pointer(alpha), Pointer(c), 2),
            success);
    });
    alpha.assign({3});
    graph.launch();
    EXPECT_TRUE(c.holds({78, 3}));
}

}  // namespace
}  // namespace waveblas::clients::sparse
