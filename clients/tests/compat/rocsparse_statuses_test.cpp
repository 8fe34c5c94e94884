// Each bad argument of the compute routines, and which of two is reported.
#include "tests/compat/rocsparse_support.hpp"

namespace waveblas::clients::sparse {
namespace {

using SparseStatuses = CompatTest;

constexpr float scalar = 2;

constexpr Kind no_descr{.null = true};
constexpr Kind symmetric{.type = rocsparse_matrix_type_symmetric};
constexpr Kind unsorted_symmetric{false, rocsparse_matrix_type_symmetric,
                                  rocsparse_storage_mode_unsorted};

struct Gemmi {
    rocsparse_operation op_a = N;
    rocsparse_operation op_b = T;
    int m = 2;
    int n = 3;
    int k = 4;
    int nnz = 5;
    Pointer alpha = &scalar;
    Pointer a = untouchable();
    int lda = 2;
    Kind descr{};
    Pointer values = untouchable();
    Pointer offsets = untouchable();
    Pointer indices = untouchable();
    Pointer beta = &scalar;
    Pointer c = untouchable();
    int ldc = 2;
};

rocsparse_status gemmi(rocsparse_handle h, const Gemmi& g) {
    return rocsparse_sgemmi(h, g.op_a, g.op_b, g.m, g.n, g.k, g.nnz, g.alpha, g.a, g.lda,
                            g.descr.apply(Descr()), g.values, g.offsets, g.indices, g.beta, g.c,
                            g.ldc);
}

struct ToDense {
    int m = 2;
    int n = 3;
    int nnz = 1;
    Kind descr{};
    Pointer values = untouchable();
    Pointer major = untouchable();
    Pointer minor = untouchable();
    Pointer a = untouchable();
    int ld = 2;
};

rocsparse_status csr2dense(rocsparse_handle h, const ToDense& d) {
    return rocsparse_scsr2dense(h, d.m, d.n, d.descr.apply(Descr()), d.values, d.major, d.minor,
                                d.a, d.ld);
}

rocsparse_status csc2dense(rocsparse_handle h, const ToDense& d) {
    return rocsparse_scsc2dense(h, d.m, d.n, d.descr.apply(Descr()), d.values, d.major, d.minor,
                                d.a, d.ld);
}

rocsparse_status coo2dense(rocsparse_handle h, const ToDense& d) {
    return rocsparse_scoo2dense(h, d.m, d.n, d.nnz, d.descr.apply(Descr()), d.values, d.major,
                                d.minor, d.a, d.ld);
}

TEST(SparseNullHandle, ComesFirst) {
    EXPECT_EQ(rocsparse_ssctr(nullptr, -1, nullptr, nullptr, nullptr, junk), invalid_handle);
    EXPECT_EQ(rocsparse_scatter(nullptr, nullptr, nullptr), invalid_handle);
    EXPECT_EQ(gemmi(nullptr, {.op_a = junk}), invalid_handle);
    for (const auto call : {csr2dense, csc2dense, coo2dense}) {
        EXPECT_EQ(call(nullptr, {.m = -1, .descr = no_descr}), invalid_handle);
    }
    EXPECT_EQ(rocsparse_sparse_to_dense(nullptr, nullptr, nullptr, junk, nullptr, nullptr),
              invalid_handle);
}

TEST_F(SparseStatuses, Sctr) {
    const SparseHandle h;
    const Pointer p = untouchable();
    EXPECT_EQ(rocsparse_ssctr(h, -1, nullptr, p, p, junk), invalid_size);
    EXPECT_EQ(rocsparse_ssctr(h, 1, nullptr, p, p, junk), invalid_pointer);
    EXPECT_EQ(rocsparse_ssctr(h, 1, p, nullptr, p, junk), invalid_pointer);
    EXPECT_EQ(rocsparse_ssctr(h, 1, p, p, nullptr, junk), invalid_pointer);
    EXPECT_EQ(rocsparse_ssctr(h, 0, p, p, p, junk), invalid_value);
    EXPECT_EQ(rocsparse_ssctr(h, 0, nullptr, nullptr, nullptr, one), success);
}

TEST_F(SparseStatuses, Scatter) {
    const SparseHandle h;
    const auto scatter = [&](rocsparse_indextype index, rocsparse_datatype x_type,
                             rocsparse_datatype y_type) {
        return rocsparse_scatter(
            h, Spvec(rocsparse_create_spvec_descr, 0, 0, nullptr, nullptr, index, zero, x_type),
            Dnvec(rocsparse_create_dnvec_descr, 0, nullptr, y_type));
    };
    EXPECT_EQ(scatter(i32, f32, f32), success);
    EXPECT_EQ(scatter(u16, f64, f32), not_implemented);
    EXPECT_EQ(scatter(u16, f32, f32), invalid_value);
    for (const auto type :
         {rocsparse_datatype_u8_r, rocsparse_datatype_i32_r, rocsparse_datatype_u32_r}) {
        EXPECT_EQ(scatter(i64, type, type), invalid_value);
    }
    const Spvec x(rocsparse_create_spvec_descr, 2, 1, untouchable(), untouchable(), i32, zero, f32);
    const Dnvec empty(rocsparse_create_dnvec_descr, 0, nullptr, f32);
    EXPECT_EQ(rocsparse_scatter(h, nullptr, empty), invalid_pointer);
    EXPECT_EQ(rocsparse_scatter(h, x, nullptr), invalid_pointer);
    EXPECT_EQ(rocsparse_scatter(h, x, empty), invalid_pointer);
}

TEST_F(SparseStatuses, GemmiEnumsThenSizesThenTheQuickReturn) {
    const SparseHandle h;
    EXPECT_EQ(gemmi(h, {.op_a = junk, .m = -1}), invalid_value);
    EXPECT_EQ(gemmi(h, {.op_b = junk, .m = 0}), invalid_value);
    EXPECT_EQ(gemmi(h, {.m = -1, .n = 0}), invalid_size);
    EXPECT_EQ(gemmi(h, {.m = 0, .n = -1}), invalid_size);
    EXPECT_EQ(gemmi(h, {.m = 0, .k = -1}), invalid_size);
    EXPECT_EQ(gemmi(h, {.m = 0, .nnz = -1}), invalid_size);
    EXPECT_EQ(gemmi(h, {.op_a = T, .m = 0, .lda = 0, .descr = no_descr}), success);
    EXPECT_EQ(gemmi(h, {.op_b = N, .n = 0, .c = nullptr, .ldc = -1}), success);
}

TEST_F(SparseStatuses, GemmiHasOneFormOfProduct) {
    const SparseHandle h;
    EXPECT_EQ(gemmi(h, {.op_a = T, .descr = no_descr}), not_implemented);
    EXPECT_EQ(gemmi(h, {.op_b = N, .descr = no_descr}), not_implemented);
    EXPECT_EQ(gemmi(h, {.op_b = rocsparse_operation_conjugate_transpose}), not_implemented);
    EXPECT_EQ(gemmi(h, {.alpha = nullptr, .descr = symmetric}), not_implemented);
    EXPECT_EQ(gemmi(h, {.lda = 1, .descr = no_descr}), invalid_pointer);
}

TEST_F(SparseStatuses, GemmiPointersAndLeadingDimensionsAlternate) {
    const SparseHandle h;
    const float none = 0;
    EXPECT_EQ(gemmi(h, {.alpha = nullptr, .lda = 1}), invalid_pointer);
    EXPECT_EQ(gemmi(h, {.alpha = &none, .a = nullptr, .lda = 1}), invalid_pointer);
    EXPECT_EQ(gemmi(h, {.k = 0, .alpha = nullptr, .a = nullptr, .lda = 1, .c = nullptr}),
              invalid_size);
    EXPECT_EQ(gemmi(h, {.values = nullptr, .ldc = 1}), invalid_pointer);
    EXPECT_EQ(gemmi(h, {.k = 0, .nnz = 0, .offsets = nullptr, .ldc = 1}), invalid_pointer);
    EXPECT_EQ(gemmi(h, {.indices = nullptr, .ldc = 1}), invalid_pointer);
    EXPECT_EQ(gemmi(h, {.beta = nullptr, .ldc = 1}), invalid_pointer);
    EXPECT_EQ(gemmi(h, {.c = nullptr, .ldc = 1}), invalid_pointer);
    EXPECT_EQ(gemmi(h, {.nnz = 0, .values = nullptr, .indices = nullptr, .ldc = 1}), invalid_size);
}

TEST_F(SparseStatuses, CompressedToDense) {
    const SparseHandle h;
    const Array one_entry(WAVEBLAS_I32, {0, 0, 1, 1});
    for (const auto call : {csr2dense, csc2dense}) {
        EXPECT_EQ(call(h, {.m = -1, .descr = no_descr}), invalid_pointer);
        EXPECT_EQ(call(h, {.m = -1, .n = 0}), invalid_size);
        EXPECT_EQ(call(h, {.m = 0, .n = -1}), invalid_size);
        EXPECT_EQ(call(h, {.n = 0, .ld = 1}), invalid_size);
        EXPECT_EQ(call(h, {.m = 0, .descr = unsorted_symmetric, .a = nullptr, .ld = 0}), success);
        EXPECT_EQ(call(h, {.n = 0, .major = nullptr}), success);
        EXPECT_EQ(call(h, {.descr = unsorted_symmetric, .major = nullptr}), requires_sorted);
        EXPECT_EQ(call(h, {.descr = symmetric, .major = nullptr}), not_implemented);
        EXPECT_EQ(call(h, {.major = nullptr}), invalid_pointer);
        EXPECT_EQ(call(h, {.values = nullptr, .major = one_entry}), invalid_pointer);
        EXPECT_EQ(call(h, {.major = one_entry, .minor = nullptr}), invalid_pointer);
        EXPECT_EQ(call(h, {.a = nullptr}), invalid_pointer);
    }
}

TEST_F(SparseStatuses, CooToDense) {
    const SparseHandle h;
    EXPECT_EQ(coo2dense(h, {.m = -1, .descr = no_descr}), invalid_size);
    EXPECT_EQ(coo2dense(h, {.m = 0, .n = -1}), invalid_size);
    EXPECT_EQ(coo2dense(h, {.n = 0, .ld = 1}), invalid_size);
    EXPECT_EQ(coo2dense(h, {.m = 0, .nnz = -1, .descr = no_descr, .ld = 0}), success);
    EXPECT_EQ(coo2dense(h, {.n = 0, .a = nullptr}), success);
    EXPECT_EQ(coo2dense(h, {.nnz = -1, .descr = no_descr}), invalid_size);
    EXPECT_EQ(coo2dense(h, {.descr = no_descr}), invalid_pointer);
    EXPECT_EQ(coo2dense(h, {.descr = unsorted_symmetric, .values = nullptr}), invalid_pointer);
    EXPECT_EQ(coo2dense(h, {.major = nullptr}), invalid_pointer);
    EXPECT_EQ(coo2dense(h, {.minor = nullptr}), invalid_pointer);
    EXPECT_EQ(coo2dense(h, {.nnz = 0, .a = nullptr}), invalid_pointer);
}

TEST_F(SparseStatuses, SparseToDenseArguments) {
    const SparseHandle h;
    const Pointer p = untouchable();
    const Spmat a(rocsparse_create_csr_descr, 4, 4, 1, p, p, p, i32, i32, zero, f32);
    const Dnmat b(rocsparse_create_dnmat_descr, 4, 4, 4, p, f32, by_column);
    size_t size = 0;
    EXPECT_EQ(rocsparse_sparse_to_dense(h, nullptr, b, junk, &size, nullptr), invalid_pointer);
    EXPECT_EQ(rocsparse_sparse_to_dense(h, a, nullptr, junk, &size, nullptr), invalid_pointer);
    EXPECT_EQ(rocsparse_sparse_to_dense(h, a, b, junk, nullptr, nullptr), invalid_value);
    EXPECT_EQ(rocsparse_sparse_to_dense(h, a, b, default_alg, nullptr, nullptr), invalid_pointer);
    EXPECT_EQ(rocsparse_sparse_to_dense(h, a, b, default_alg, &size, nullptr), success);
    EXPECT_EQ(size, 4);

    const auto convert = [&](rocsparse_dnmat_descr output) {
        return rocsparse_sparse_to_dense(h, a, output, default_alg, nullptr, p);
    };
    EXPECT_EQ(convert(Dnmat(rocsparse_create_dnmat_descr, 2, 4, 4, p, f32, by_column)),
              invalid_size);
    EXPECT_EQ(convert(Dnmat(rocsparse_create_dnmat_descr, 4, 5, 4, p, f32, by_column)),
              invalid_size);
    EXPECT_EQ(convert(Dnmat(rocsparse_create_dnmat_descr, 4, 4, 4, p, f64, by_column)),
              not_implemented);
    ASSERT_EQ(rocsparse_spmat_set_attribute(a, rocsparse_spmat_matrix_type, &symmetric.type, 4),
              success);
    EXPECT_EQ(convert(b), not_implemented);
    ASSERT_EQ(rocsparse_spmat_set_attribute(a, rocsparse_spmat_storage_mode,
                                            &unsorted_symmetric.storage, 4),
              success);
    EXPECT_EQ(convert(b), requires_sorted);
}

TEST_F(SparseStatuses, SparseToDenseRefusesTypesEvenInASizeQuery) {
    const SparseHandle h;
    const Pointer p = untouchable();
    const Dnmat b(rocsparse_create_dnmat_descr, 4, 4, 4, p, f32, by_column);
    size_t size = 0;
    const auto query = [&](auto create, auto... types) {
        return rocsparse_sparse_to_dense(h, Spmat(create, 4, 4, 1, p, p, p, types...), b,
                                         default_alg, &size, nullptr);
    };
    for (const auto create : {rocsparse_create_csr_descr, rocsparse_create_csc_descr}) {
        EXPECT_EQ(query(create, i32, i64, zero, f32), not_implemented);
        EXPECT_EQ(query(create, i32, u16, zero, f32), not_implemented);
        EXPECT_EQ(query(create, u16, i32, zero, f32), not_implemented);
        EXPECT_EQ(query(create, i64, i32, zero, rocsparse_datatype_i8_r), not_implemented);
    }
    EXPECT_EQ(query(rocsparse_create_coo_descr, u16, zero, f32), not_implemented);
    EXPECT_EQ(size, 0);
}

}  // namespace
}  // namespace waveblas::clients::sparse
