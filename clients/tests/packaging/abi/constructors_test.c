/* The inline constructors are compiled into the caller, so what they fill in is part of the ABI.
 * Each must set the fields named here and zero the rest. The structs have no padding, so
 * their bytes can be compared.
 */
#include <stdio.h>
#include <string.h>
#include <waveblas/waveblas.h>

static int failures = 0;

static void compare(const char* call, const void* made, const void* expected, size_t bytes) {
    if (memcmp(made, expected, bytes) == 0) return;
    printf("%s has a wrong field\n", call);
    ++failures;
}

#define EXPECT_SAME(call, expected)                      \
    do {                                                 \
        const __typeof__(expected) made = call;          \
        compare(#call, &made, &(expected), sizeof made); \
    } while (0)

/* `call` gives the struct that the remaining arguments initialise. */
#define EXPECT(type, call, ...) EXPECT_SAME(call, ((type){__VA_ARGS__}))

/* `call` gives `original`, but for one field. The comma drops the type's const. */
#define EXPECT_CHANGE(call, original, field, value)       \
    do {                                                  \
        __typeof__((void)0, original) changed = original; \
        changed.field = value;                            \
        EXPECT_SAME(call, changed);                       \
    } while (0)

/* Distinct addresses, never read. */
static char first, second, third;

static void test_scalars_and_results(void) {
    EXPECT(waveblas_scalar, waveblas_real(2), .kind = WAVEBLAS_SCALAR_LITERAL, .type = WAVEBLAS_F64,
           .real = 2);
    EXPECT(waveblas_scalar, waveblas_complex(2, 3), .kind = WAVEBLAS_SCALAR_LITERAL,
           .type = WAVEBLAS_C64, .real = 2, .imag = 3);
    EXPECT(waveblas_scalar, waveblas_host_scalar(WAVEBLAS_F32, &first),
           .kind = WAVEBLAS_SCALAR_HOST, .type = WAVEBLAS_F32, .real = 1, .value = &first);
    EXPECT(waveblas_scalar, waveblas_device_scalar(WAVEBLAS_F32, &first),
           .kind = WAVEBLAS_SCALAR_DEVICE, .type = WAVEBLAS_F32, .real = 1, .value = &first);
    EXPECT(waveblas_scalar, waveblas_device_ratio(WAVEBLAS_F32, -2, &first, &second),
           .kind = WAVEBLAS_SCALAR_DEVICE, .type = WAVEBLAS_F32, .real = -2, .value = &first,
           .divisor = &second);
    EXPECT(waveblas_result, waveblas_host_result(WAVEBLAS_F32, &first),
           .kind = WAVEBLAS_RESULT_HOST, .type = WAVEBLAS_F32, .data = &first);
    EXPECT(waveblas_result, waveblas_device_result(WAVEBLAS_F32, &first),
           .kind = WAVEBLAS_RESULT_DEVICE, .type = WAVEBLAS_F32, .data = &first);
}

static void test_batches_and_indexing(void) {
    EXPECT(waveblas_batch, waveblas_unbatched(), .kind = WAVEBLAS_BATCH_NONE, .count = 1);
    EXPECT(waveblas_batch, waveblas_strided(3, 40), .kind = WAVEBLAS_BATCH_STRIDED, .count = 3,
           .stride = 40);
    EXPECT(waveblas_batch, waveblas_pointers(3, 40), .kind = WAVEBLAS_BATCH_POINTERS, .count = 3,
           .offset = 40);
    EXPECT(waveblas_indexing, waveblas_indexing_of(WAVEBLAS_I64, WAVEBLAS_I32, 1),
           .offset_type = WAVEBLAS_I64, .index_type = WAVEBLAS_I32, .base = 1);
    EXPECT(waveblas_indexing, waveblas_indexing32(1), .offset_type = WAVEBLAS_I32,
           .index_type = WAVEBLAS_I32, .base = 1);
    EXPECT(waveblas_indexing, waveblas_indexing64(1), .offset_type = WAVEBLAS_I64,
           .index_type = WAVEBLAS_I64, .base = 1);
}

static void test_vectors(void) {
    const waveblas_vector x = {.data = &first,
                               .type = WAVEBLAS_C32,
                               .size = 5,
                               .increment = -2,
                               .batch = waveblas_unbatched()};
    const waveblas_batch many = waveblas_strided(3, 40);
    EXPECT_SAME(waveblas_dense_vector(WAVEBLAS_C32, &first, 5, -2), x);
    EXPECT_CHANGE(waveblas_vector_batched(x, many), x, batch, many);
    EXPECT_CHANGE(waveblas_vector_conjugated(x), x, flags, WAVEBLAS_CONJUGATE);
    EXPECT_SAME(waveblas_vector_conjugated(waveblas_vector_conjugated(x)), x);
}

static void test_matrices(void) {
    const waveblas_matrix a = {.data = &first,
                               .type = WAVEBLAS_C32,
                               .rows = 4,
                               .cols = 5,
                               .row_stride = 1,
                               .col_stride = 6,
                               .batch = waveblas_unbatched()};
    waveblas_matrix transposed = a;
    transposed.rows = 5;
    transposed.cols = 4;
    transposed.row_stride = 6;
    transposed.col_stride = 1;
    const waveblas_batch many = waveblas_pointers(3, 40);
    EXPECT_SAME(waveblas_col_major(WAVEBLAS_C32, &first, 4, 5, 6), a);
    EXPECT_SAME(waveblas_row_major(WAVEBLAS_C32, &first, 5, 4, 6), transposed);
    EXPECT_SAME(waveblas_transposed(a), transposed);
    EXPECT_CHANGE(waveblas_batched(a, many), a, batch, many);
    EXPECT_CHANGE(waveblas_conjugated(a), a, flags, WAVEBLAS_CONJUGATE);
    EXPECT_SAME(waveblas_conjugated(waveblas_conjugated(a)), a);
}

static void test_structures(void) {
    const waveblas_matrix a =
        waveblas_conjugated(waveblas_col_major(WAVEBLAS_C32, &first, 4, 4, 6));
    const waveblas_matrix flipped = waveblas_transposed(a);
    EXPECT_CHANGE(waveblas_lower(a), a, flags, a.flags | WAVEBLAS_LOWER);
    EXPECT_CHANGE(waveblas_upper(a), a, flags, a.flags | WAVEBLAS_UPPER);
    EXPECT_CHANGE(waveblas_unit_diagonal(a), a, flags, a.flags | WAVEBLAS_UNIT_DIAGONAL);
    EXPECT_CHANGE(waveblas_symmetric(a), a, flags, a.flags | WAVEBLAS_SYMMETRIC);
    EXPECT_CHANGE(waveblas_hermitian(a), a, flags, a.flags | WAVEBLAS_HERMITIAN);
    EXPECT_CHANGE(waveblas_packed(a), a, flags, a.flags | WAVEBLAS_PACKED);
    EXPECT_CHANGE(waveblas_transposed(waveblas_lower(a)), flipped, flags, a.flags | WAVEBLAS_UPPER);
    EXPECT_CHANGE(waveblas_transposed(waveblas_upper(a)), flipped, flags, a.flags | WAVEBLAS_LOWER);
}

static void test_bands(void) {
    const waveblas_matrix a = waveblas_col_major(WAVEBLAS_C32, &first, 4, 5, 6);
    waveblas_matrix band = a;
    band.flags = WAVEBLAS_BANDED;
    band.reserved[0] = 0x7fffffff00000002;
    const waveblas_matrix flipped = waveblas_banded(waveblas_transposed(a), INT32_MAX, 2);
    const int32_t lower = 2, upper = INT32_MAX;
    EXPECT_SAME(waveblas_banded(a, lower, upper), band);
    EXPECT_SAME(waveblas_transposed(band), flipped);
    EXPECT_SAME(waveblas_lower_bandwidth(band), lower);
    EXPECT_SAME(waveblas_upper_bandwidth(band), upper);
    EXPECT_CHANGE(waveblas_banded(a, 2, INT64_C(1) << 32), band, reserved[0], -1);
    EXPECT_CHANGE(waveblas_banded(a, -2, 2), band, reserved[0], -1);
}

static void test_parts(void) {
    static float data[30];
    const waveblas_matrix a = waveblas_col_major(WAVEBLAS_F32, data, 4, 5, 6);
    const waveblas_matrix block = waveblas_col_major(WAVEBLAS_F32, data + 13, 3, 2, 6);
    const waveblas_matrix thin = waveblas_row_major(WAVEBLAS_F32, data + 1, 5, 1, 6);
    const waveblas_vector column = waveblas_dense_vector(WAVEBLAS_F32, data + 6, 4, 1);
    const waveblas_vector row = waveblas_dense_vector(WAVEBLAS_F32, data + 1, 5, 6);
    const waveblas_vector diagonal = waveblas_dense_vector(WAVEBLAS_F32, data + 12, 3, 7);
    const int64_t no_such_part = INT64_MIN + 1;
    EXPECT_SAME(waveblas_block(a, 1, 2, 3, 2), block);
    EXPECT_SAME(waveblas_column(a, 1), column);
    EXPECT_SAME(waveblas_row(a, 1), row);
    EXPECT_SAME(waveblas_diagonal(a, 2), diagonal);
    EXPECT_SAME(waveblas_vector_as_column(row), thin);
    EXPECT_CHANGE(waveblas_vector_slice(row, 0, 2), row, size, 2);
    EXPECT_SAME(waveblas_row(a, 4).size, no_such_part);
}

static void test_sparse_vectors(void) {
    const waveblas_indexing indexing = waveblas_indexing32(1);
    const waveblas_sparse_vector x = {.values = &second,
                                      .indices = &first,
                                      .type = WAVEBLAS_C32,
                                      .size = 9,
                                      .entries = 4,
                                      .indexing = indexing};
    const waveblas_sparse_vector conjugate = waveblas_sparse_vector_conjugated(x);
    EXPECT_SAME(waveblas_indexed_vector(WAVEBLAS_C32, 9, 4, &first, &second, indexing), x);
    EXPECT_CHANGE(conjugate, x, flags, WAVEBLAS_CONJUGATE);
    EXPECT_SAME(waveblas_sparse_vector_conjugated(conjugate), x);
}

/* Seven complex entries, whose values are at `third`. */
static waveblas_sparse_matrix sparse(waveblas_format format, int64_t rows, int64_t cols,
                                     const void* offsets, const void* row_indices,
                                     const void* col_indices) {
    return (waveblas_sparse_matrix){.values = &third,
                                    .offsets = offsets,
                                    .row_indices = row_indices,
                                    .col_indices = col_indices,
                                    .type = WAVEBLAS_C32,
                                    .format = format,
                                    .rows = rows,
                                    .cols = cols,
                                    .entries = 7,
                                    .indexing = waveblas_indexing64(1),
                                    .batch = waveblas_unbatched()};
}

static void test_sparse_formats(void) {
    const waveblas_indexing indexing = waveblas_indexing64(1);
    const waveblas_sparse_matrix csr = sparse(WAVEBLAS_CSR, 4, 5, &first, NULL, &second);
    const waveblas_sparse_matrix csc = sparse(WAVEBLAS_CSC, 5, 4, &first, &second, NULL);
    const waveblas_sparse_matrix coo = sparse(WAVEBLAS_COO, 4, 5, NULL, &first, &second);
    const waveblas_sparse_matrix flipped = sparse(WAVEBLAS_COO, 5, 4, NULL, &second, &first);
    EXPECT_SAME(waveblas_csr(WAVEBLAS_C32, 4, 5, 7, &first, &second, &third, indexing), csr);
    EXPECT_SAME(waveblas_csc(WAVEBLAS_C32, 5, 4, 7, &first, &second, &third, indexing), csc);
    EXPECT_SAME(waveblas_coo(WAVEBLAS_C32, 4, 5, 7, &first, &second, &third, indexing), coo);
    EXPECT_SAME(waveblas_sparse_transposed(csr), csc);
    EXPECT_SAME(waveblas_sparse_transposed(csc), csr);
    EXPECT_SAME(waveblas_sparse_transposed(coo), flipped);
}

static void test_padded_formats(void) {
    const waveblas_indexing indexing = waveblas_indexing64(1);
    waveblas_sparse_matrix bsr = sparse(WAVEBLAS_BSR, 6, 9, &first, NULL, &second);
    waveblas_sparse_matrix bsc = sparse(WAVEBLAS_BSC, 9, 6, &first, &second, NULL);
    bsr.reserved[0] = bsc.reserved[0] = 3;
    EXPECT_SAME(waveblas_bsr(WAVEBLAS_C32, 6, 9, 7, 3, &first, &second, &third, indexing), bsr);
    EXPECT_SAME(waveblas_sparse_transposed(bsr), bsc);
    EXPECT_SAME(waveblas_sparse_transposed(bsc), bsr);
    EXPECT_CHANGE(waveblas_transposed_blocks(bsr), bsr, flags, WAVEBLAS_TRANSPOSED_BLOCKS);

    const waveblas_sparse_matrix ell = sparse(WAVEBLAS_ELL, 7, 5, NULL, NULL, &second);
    const waveblas_sparse_matrix flipped =
        sparse(WAVEBLAS_ELL_BY_COLUMN, 5, 7, NULL, &second, NULL);
    EXPECT_SAME(waveblas_ell(WAVEBLAS_C32, 7, 5, 1, &second, &third, indexing), ell);
    EXPECT_CHANGE(waveblas_ell(WAVEBLAS_C32, 7, 5, INT64_MAX, &second, &third, indexing), ell,
                  entries, -1);
    EXPECT_SAME(waveblas_sparse_transposed(ell), flipped);
    EXPECT_SAME(waveblas_sparse_transposed(flipped), ell);
}

static void test_sparse_modifiers(void) {
    const waveblas_sparse_matrix a = sparse(WAVEBLAS_CSR, 4, 4, &first, NULL, &second);
    const waveblas_sparse_matrix conjugate = waveblas_sparse_conjugated(a);
    EXPECT_CHANGE(conjugate, a, flags, WAVEBLAS_CONJUGATE);
    EXPECT_SAME(waveblas_sparse_conjugated(conjugate), a);
    EXPECT_CHANGE(waveblas_sparse_symmetric(conjugate), a, flags,
                  WAVEBLAS_CONJUGATE | WAVEBLAS_SYMMETRIC);
    EXPECT_CHANGE(waveblas_sparse_hermitian(conjugate), a, flags,
                  WAVEBLAS_CONJUGATE | WAVEBLAS_HERMITIAN);

    waveblas_plan plan = (waveblas_plan)&failures;
    EXPECT_CHANGE(waveblas_sparse_planned(a, plan), a, plan, plan);

    waveblas_sparse_matrix batched = a;
    batched.offset_stride = 10;
    batched.index_stride = 20;
    batched.batch = waveblas_strided(3, 30);
    EXPECT_SAME(waveblas_sparse_batched(a, 3, 10, 20, 30), batched);
}

static void test_sparse_triangles(void) {
    const waveblas_sparse_matrix a =
        waveblas_sparse_conjugated(sparse(WAVEBLAS_CSR, 4, 4, &first, NULL, &second));
    const waveblas_sparse_matrix flipped = waveblas_sparse_transposed(a);
    const waveblas_sparse_matrix lower = waveblas_sparse_lower(a);
    const waveblas_sparse_matrix upper = waveblas_sparse_upper(a);
    EXPECT_CHANGE(lower, a, flags, a.flags | WAVEBLAS_LOWER);
    EXPECT_CHANGE(upper, a, flags, a.flags | WAVEBLAS_UPPER);
    EXPECT_CHANGE(waveblas_sparse_unit_diagonal(lower), a, flags,
                  lower.flags | WAVEBLAS_UNIT_DIAGONAL);
    EXPECT_CHANGE(waveblas_sparse_transposed(lower), flipped, flags, upper.flags);
    EXPECT_CHANGE(waveblas_sparse_transposed(upper), flipped, flags, lower.flags);
}

int main(void) {
    test_scalars_and_results();
    test_batches_and_indexing();
    test_vectors();
    test_matrices();
    test_structures();
    test_bands();
    test_parts();
    test_sparse_vectors();
    test_sparse_formats();
    test_padded_formats();
    test_sparse_modifiers();
    test_sparse_triangles();
    return failures != 0;
}
