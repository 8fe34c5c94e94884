/* waveblas: dense and sparse BLAS for GPUs. SPDX-License-Identifier: MIT */

/** @file
 * The native API. Valid C99 and C++; needs no GPU header.
 *
 * Operands are *views*: small structs, built by the inline constructors below, that describe
 * device memory and own none of it. Sizes, strides and offsets count elements, and data needs no
 * alignment beyond that of its type (of its real part, if complex).
 *
 * A routine checks its arguments, queues work on the handle's stream and, unless it has a result
 * for the host, returns without waiting, so it can be captured in a graph. One that rejects its
 * arguments or runs out of memory has written nothing, and waveblas_last_error() says why. A handle
 * serves one thread at a time, and only while its device is the current one.
 */
#ifndef WAVEBLAS_WAVEBLAS_H
#define WAVEBLAS_WAVEBLAS_H

#include <stddef.h>
#include <stdint.h>

#define WAVEBLAS_VERSION_MAJOR 0
#define WAVEBLAS_VERSION_MINOR 1
#define WAVEBLAS_VERSION_PATCH 0

#if defined(__GNUC__)
#define WAVEBLAS_API __attribute__((visibility("default")))
#else
#define WAVEBLAS_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---------------------------------------------------------------------------------------------
 * Statuses and types
 */

typedef enum waveblas_status {
    WAVEBLAS_SUCCESS = 0,
    WAVEBLAS_INVALID_HANDLE = 1,     /**< The handle is null. */
    WAVEBLAS_INVALID_POINTER = 2,    /**< A pointer that is needed is null or misaligned. */
    WAVEBLAS_INVALID_SIZE = 3,       /**< A size or stride is out of range, or operands disagree. */
    WAVEBLAS_INVALID_VALUE = 4,      /**< An enum, flag, setting or aliasing is not allowed. */
    WAVEBLAS_INVALID_INDEX = 5,      /**< Checking mode found a bad index or offset. */
    WAVEBLAS_UNSUPPORTED_TYPES = 6,  /**< The routine has no kernel for this tuple of types. */
    WAVEBLAS_OUT_OF_MEMORY = 7,      /**< Host or device memory ran out. */
    WAVEBLAS_NO_DEVICE = 8,          /**< There is no usable GPU or driver. */
    WAVEBLAS_WRONG_ARCHITECTURE = 9, /**< The library holds no code for this GPU. */
    WAVEBLAS_RUNTIME_ERROR = 10      /**< The GPU runtime or the operating system failed. */
} waveblas_status;

typedef enum waveblas_type {
    WAVEBLAS_I8 = 1,
    WAVEBLAS_I32 = 2,
    WAVEBLAS_I64 = 3,
    WAVEBLAS_F16 = 4,
    WAVEBLAS_BF16 = 5,
    WAVEBLAS_F32 = 6,
    WAVEBLAS_F64 = 7,
    WAVEBLAS_C32 = 8, /**< Two floats: real, imaginary. */
    WAVEBLAS_C64 = 9  /**< Two doubles: real, imaginary. */
} waveblas_type;

/** Bits of a view's `flags`. */
typedef enum waveblas_flag {
    WAVEBLAS_CONJUGATE = 1, /**< Read the conjugate. For the inputs of sums and products. */
    /** Each entry off the diagonal also stands for its mirror image. For waveblas_spmv(). */
    WAVEBLAS_SYMMETRIC = 2,
    /** The same, with the mirror image conjugated. The diagonal must be real. */
    WAVEBLAS_HERMITIAN = 4
} waveblas_flag;

/* ---------------------------------------------------------------------------------------------
 * Scalars
 */

typedef enum waveblas_scalar_kind {
    WAVEBLAS_SCALAR_LITERAL = 1,
    WAVEBLAS_SCALAR_HOST = 2,
    WAVEBLAS_SCALAR_DEVICE = 3
} waveblas_scalar_kind;

/** A literal is the number `real + i imag`. A scalar in memory is `real * *value`, and one in
 * device memory may also be divided by `*divisor`.
 *
 * It is evaluated in the routine's compute type: f32 for f16 and bf16 data, else the data's type.
 * A literal is rounded to that type. A scalar in memory has that type, the data's type or, for
 * complex data, the matching real type. A real scalar scales both parts of complex data separately.
 */
typedef struct waveblas_scalar {
    int32_t kind; /**< A waveblas_scalar_kind. */
    int32_t type; /**< The waveblas_type of `*value` and `*divisor`; F64 or C64 for a literal. */
    double real;
    double imag; /**< Zero unless this is a complex literal. */
    const void* value;
    const void* divisor;
    int64_t reserved[2]; /**< Zero, like every field of this name. */
} waveblas_scalar;

static inline waveblas_scalar waveblas_real(double value) {
    const waveblas_scalar scalar = {
        WAVEBLAS_SCALAR_LITERAL, WAVEBLAS_F64, value, 0, NULL, NULL, {0}};
    return scalar;
}

static inline waveblas_scalar waveblas_complex(double real, double imag) {
    const waveblas_scalar scalar = {
        WAVEBLAS_SCALAR_LITERAL, WAVEBLAS_C64, real, imag, NULL, NULL, {0}};
    return scalar;
}

/** A scalar in host memory, read before the routine returns. */
static inline waveblas_scalar waveblas_host_scalar(waveblas_type type, const void* value) {
    const waveblas_scalar scalar = {WAVEBLAS_SCALAR_HOST, (int32_t)type, 1, 0, value, NULL, {0}};
    return scalar;
}

/** A scalar in device memory, read in stream order. It must lie outside the routine's output. */
static inline waveblas_scalar waveblas_device_scalar(waveblas_type type, const void* value) {
    const waveblas_scalar scalar = {WAVEBLAS_SCALAR_DEVICE, (int32_t)type, 1, 0, value, NULL, {0}};
    return scalar;
}

/** `factor * *value / *divisor`, formed on the device, so that a solver need not wait for either.
 */
static inline waveblas_scalar waveblas_device_ratio(waveblas_type type, double factor,
                                                    const void* value, const void* divisor) {
    const waveblas_scalar ratio = {
        WAVEBLAS_SCALAR_DEVICE, (int32_t)type, factor, 0, value, divisor, {0}};
    return ratio;
}

/* ---------------------------------------------------------------------------------------------
 * Results
 */

typedef enum waveblas_result_kind {
    WAVEBLAS_RESULT_HOST = 1,
    WAVEBLAS_RESULT_DEVICE = 2
} waveblas_result_kind;

/** Where a reduction leaves its numbers: one for each member of its batch, side by side. */
typedef struct waveblas_result {
    int32_t kind; /**< A waveblas_result_kind. */
    int32_t type; /**< A waveblas_type. */
    void* data;
    int64_t reserved[2];
} waveblas_result;

/** Written before the routine returns. That waits for the stream, and is an error during capture.
 */
static inline waveblas_result waveblas_host_result(waveblas_type type, void* data) {
    const waveblas_result result = {WAVEBLAS_RESULT_HOST, (int32_t)type, data, {0}};
    return result;
}

/** Written in stream order, without waiting. It must lie outside the routine's inputs. */
static inline waveblas_result waveblas_device_result(waveblas_type type, void* data) {
    const waveblas_result result = {WAVEBLAS_RESULT_DEVICE, (int32_t)type, data, {0}};
    return result;
}

/* ---------------------------------------------------------------------------------------------
 * Batches
 */

typedef enum waveblas_batch_kind {
    WAVEBLAS_BATCH_NONE = 0,
    WAVEBLAS_BATCH_STRIDED = 1,
    WAVEBLAS_BATCH_POINTERS = 2
} waveblas_batch_kind;

/** Where the members of a batched view are. A routine runs once for each member of its output.
 * A batched input has as many members, in either form; an unbatched input is shared by all.
 */
typedef struct waveblas_batch {
    int32_t kind; /**< A waveblas_batch_kind. */
    int32_t reserved;
    int64_t count;
    int64_t stride; /**< Strided batches only; else zero. */
    int64_t offset; /**< Pointer batches only; else zero. */
} waveblas_batch;

static inline waveblas_batch waveblas_unbatched(void) {
    const waveblas_batch batch = {WAVEBLAS_BATCH_NONE, 0, 1, 0, 0};
    return batch;
}

/** Member `i` starts at `data + i * stride`. The members of an output must not overlap, and a
 * stride of zero between them is an error.
 */
static inline waveblas_batch waveblas_strided(int64_t count, int64_t stride) {
    const waveblas_batch batch = {WAVEBLAS_BATCH_STRIDED, 0, count, stride, 0};
    return batch;
}

/** The view's `data` is a device array of device pointers; member `i` is at `data[i] + offset`. */
static inline waveblas_batch waveblas_pointers(int64_t count, int64_t offset) {
    const waveblas_batch batch = {WAVEBLAS_BATCH_POINTERS, 0, count, 0, offset};
    return batch;
}

/* ---------------------------------------------------------------------------------------------
 * Dense views. One struct serves inputs and outputs, so `data` is const even where it is written.
 * Every `reserved` field must be zero.
 */

/** Element `i` is at `data[i * increment]`. So with a negative increment `data` is the highest
 * address, where BLAS would pass the lowest. Zero repeats one element, which an output must not.
 */
typedef struct waveblas_vector {
    const void* data;
    int32_t type;   /**< A waveblas_type. */
    uint32_t flags; /**< waveblas_flag bits. */
    int64_t size;
    int64_t increment;
    waveblas_batch batch;
    int64_t reserved[2];
} waveblas_vector;

/** Element `(i, j)` is at `data[i * row_stride + j * col_stride]`. One stride is 1, and the other
 * is at least the length of a contiguous row or column.
 */
typedef struct waveblas_matrix {
    const void* data;
    int32_t type;   /**< A waveblas_type. */
    uint32_t flags; /**< waveblas_flag bits. */
    int64_t rows;
    int64_t cols;
    int64_t row_stride;
    int64_t col_stride;
    waveblas_batch batch;
    int64_t reserved[2];
} waveblas_matrix;

static inline waveblas_vector waveblas_dense_vector(waveblas_type type, const void* data,
                                                    int64_t size, int64_t increment) {
    const waveblas_vector x = {data, (int32_t)type, 0, size, increment, waveblas_unbatched(), {0}};
    return x;
}

static inline waveblas_vector waveblas_vector_batch(waveblas_vector x, waveblas_batch batch) {
    x.batch = batch;
    return x;
}

static inline waveblas_vector waveblas_vector_conjugated(waveblas_vector x) {
    x.flags ^= (uint32_t)WAVEBLAS_CONJUGATE;
    return x;
}

static inline waveblas_matrix waveblas_col_major(waveblas_type type, const void* data, int64_t rows,
                                                 int64_t cols, int64_t ld) {
    const waveblas_matrix a = {data, (int32_t)type,        0,  rows, cols, 1,
                               ld,   waveblas_unbatched(), {0}};
    return a;
}

static inline waveblas_matrix waveblas_row_major(waveblas_type type, const void* data, int64_t rows,
                                                 int64_t cols, int64_t ld) {
    const waveblas_matrix a = {data, (int32_t)type,        0,  rows, cols, ld,
                               1,    waveblas_unbatched(), {0}};
    return a;
}

static inline waveblas_matrix waveblas_matrix_batch(waveblas_matrix a, waveblas_batch batch) {
    a.batch = batch;
    return a;
}

static inline waveblas_matrix waveblas_transposed(waveblas_matrix a) {
    waveblas_matrix transposed = a;
    transposed.rows = a.cols;
    transposed.cols = a.rows;
    transposed.row_stride = a.col_stride;
    transposed.col_stride = a.row_stride;
    return transposed;
}

static inline waveblas_matrix waveblas_conjugated(waveblas_matrix a) {
    a.flags ^= (uint32_t)WAVEBLAS_CONJUGATE;
    return a;
}

/* ---------------------------------------------------------------------------------------------
 * Sparse views. Entries need not be sorted. Indices are trusted unless checking mode is on.
 */

typedef enum waveblas_format {
    WAVEBLAS_CSR = 1,
    WAVEBLAS_CSC = 2,
    WAVEBLAS_COO = 3
} waveblas_format;

/** A count of entries that the host does not know. Only waveblas_sparse_to_dense() and
 * waveblas_dense_to_sparse() accept it: the first for CSR and CSC, the second for every format.
 */
#define WAVEBLAS_UNKNOWN_ENTRIES INT64_MIN

/** The integer types and the base of a sparse matrix's arrays. */
typedef struct waveblas_indexing {
    int32_t offset_type; /**< WAVEBLAS_I32 or WAVEBLAS_I64; at least as wide as `index_type`. */
    int32_t index_type;  /**< WAVEBLAS_I32 or WAVEBLAS_I64. */
    int32_t base;        /**< 0 or 1; applies to offsets and indices alike. */
    int32_t reserved;
} waveblas_indexing;

/** Entry `e` puts `values[e]` at position `indices[e] - base`. `offset_type` is not used. */
typedef struct waveblas_sparse_vector {
    const void* values;
    const void* indices;
    int32_t type;   /**< A waveblas_type. */
    uint32_t flags; /**< waveblas_flag bits. */
    int64_t size;
    int64_t entries;
    waveblas_indexing indexing;
    int64_t reserved[2];
} waveblas_sparse_vector;

/** What waveblas_create_plan() has learnt of a sparse matrix. */
typedef struct waveblas_analysis* waveblas_plan;

/** CSR has `offsets` (`rows + 1` of them, from `base` to `base + entries`) and `col_indices`.
 * CSC has `offsets` (`cols + 1`) and `row_indices`. COO has both index arrays and no offsets.
 * Values and indices may be null when there are no entries. Offsets may start later, as those of a
 * slice of a matrix's rows do, and `entries` then counts the slice's; but checking mode takes that
 * for a wrong base.
 *
 * A *line* is a column of a CSC matrix, or a row of another.
 */
typedef struct waveblas_sparse_matrix {
    const void* values;
    const void* offsets;
    const void* row_indices;
    const void* col_indices;
    int32_t type;   /**< A waveblas_type. */
    uint32_t flags; /**< waveblas_flag bits. */
    int64_t format; /**< A waveblas_format. */
    int64_t rows;
    int64_t cols;
    int64_t entries;
    waveblas_indexing indexing;
    waveblas_batch batch;  /**< None or strided. Its stride is that of the values and indices. */
    int64_t offset_stride; /**< Between the offsets of a batch's members; else zero. */
    waveblas_plan plan;    /**< Or null. */
    int64_t reserved[4];
} waveblas_sparse_matrix;

static inline waveblas_indexing waveblas_indices(waveblas_type offset_type,
                                                 waveblas_type index_type, int32_t base) {
    const waveblas_indexing indexing = {(int32_t)offset_type, (int32_t)index_type, base, 0};
    return indexing;
}

static inline waveblas_indexing waveblas_indices32(int32_t base) {
    return waveblas_indices(WAVEBLAS_I32, WAVEBLAS_I32, base);
}

static inline waveblas_indexing waveblas_indices64(int32_t base) {
    return waveblas_indices(WAVEBLAS_I64, WAVEBLAS_I64, base);
}

static inline waveblas_sparse_vector waveblas_indexed_vector(waveblas_type type, int64_t size,
                                                             int64_t entries, const void* indices,
                                                             const void* values,
                                                             waveblas_indexing indexing) {
    const waveblas_sparse_vector x = {values, indices, (int32_t)type, 0,
                                      size,   entries, indexing,      {0}};
    return x;
}

static inline waveblas_sparse_vector waveblas_sparse_vector_conjugated(waveblas_sparse_vector x) {
    x.flags ^= (uint32_t)WAVEBLAS_CONJUGATE;
    return x;
}

static inline waveblas_sparse_matrix waveblas_coo(waveblas_type type, int64_t rows, int64_t cols,
                                                  int64_t entries, const void* row_indices,
                                                  const void* col_indices, const void* values,
                                                  waveblas_indexing indexing) {
    const waveblas_sparse_matrix a = {
        values, NULL, row_indices, col_indices, (int32_t)type,        0, WAVEBLAS_COO,
        rows,   cols, entries,     indexing,    waveblas_unbatched(), 0, NULL,
        {0}};
    return a;
}

static inline waveblas_sparse_matrix waveblas_csr(waveblas_type type, int64_t rows, int64_t cols,
                                                  int64_t entries, const void* offsets,
                                                  const void* col_indices, const void* values,
                                                  waveblas_indexing indexing) {
    waveblas_sparse_matrix a =
        waveblas_coo(type, rows, cols, entries, NULL, col_indices, values, indexing);
    a.format = WAVEBLAS_CSR;
    a.offsets = offsets;
    return a;
}

static inline waveblas_sparse_matrix waveblas_csc(waveblas_type type, int64_t rows, int64_t cols,
                                                  int64_t entries, const void* offsets,
                                                  const void* row_indices, const void* values,
                                                  waveblas_indexing indexing) {
    waveblas_sparse_matrix a =
        waveblas_coo(type, rows, cols, entries, row_indices, NULL, values, indexing);
    a.format = WAVEBLAS_CSC;
    a.offsets = offsets;
    return a;
}

/** The same arrays seen as the transpose: CSR becomes CSC, and CSC becomes CSR. */
static inline waveblas_sparse_matrix waveblas_sparse_transposed(waveblas_sparse_matrix a) {
    waveblas_sparse_matrix transposed = a;
    transposed.rows = a.cols;
    transposed.cols = a.rows;
    transposed.row_indices = a.col_indices;
    transposed.col_indices = a.row_indices;
    if (a.format == WAVEBLAS_CSR) transposed.format = WAVEBLAS_CSC;
    if (a.format == WAVEBLAS_CSC) transposed.format = WAVEBLAS_CSR;
    return transposed;
}

static inline waveblas_sparse_matrix waveblas_sparse_conjugated(waveblas_sparse_matrix a) {
    a.flags ^= (uint32_t)WAVEBLAS_CONJUGATE;
    return a;
}

/** The symmetric matrix of which the square `a` holds one triangle. */
static inline waveblas_sparse_matrix waveblas_sparse_symmetric(waveblas_sparse_matrix a) {
    a.flags |= (uint32_t)WAVEBLAS_SYMMETRIC;
    return a;
}

static inline waveblas_sparse_matrix waveblas_sparse_hermitian(waveblas_sparse_matrix a) {
    a.flags |= (uint32_t)WAVEBLAS_HERMITIAN;
    return a;
}

/** For waveblas_spmm(): `count` matrices of one shape and count of entries. A stride of zero shares
 * the offsets, or the indices and values. COO has no offsets to step through.
 */
static inline waveblas_sparse_matrix waveblas_sparse_batch(waveblas_sparse_matrix a, int64_t count,
                                                           int64_t offset_stride,
                                                           int64_t entry_stride) {
    a.batch = waveblas_strided(count, entry_stride);
    a.offset_stride = offset_stride;
    return a;
}

/** The matrix with its plan, which routines that have no use for it ignore. */
static inline waveblas_sparse_matrix waveblas_sparse_planned(waveblas_sparse_matrix a,
                                                             waveblas_plan plan) {
    a.plan = plan;
    return a;
}

/* ---------------------------------------------------------------------------------------------
 * The library and its handle
 */

typedef struct waveblas_context* waveblas_handle;

/** The library's version, such as "0.1.0". */
WAVEBLAS_API const char* waveblas_version(void);

/** The target that the library was built for: "amd", "nvidia" or "host". */
WAVEBLAS_API const char* waveblas_backend(void);

/** The enumerator's name, such as "WAVEBLAS_INVALID_SIZE". */
WAVEBLAS_API const char* waveblas_status_name(waveblas_status status);

/** Makes a handle for the current device, on the null stream, and reads `WAVEBLAS_CHECK`,
 * `WAVEBLAS_LOG` and `WAVEBLAS_LOG_FILE`. On failure `*handle` is null, and
 * `waveblas_last_error(NULL)` says why. With a log on, a routine waits for its device scalars.
 */
WAVEBLAS_API waveblas_status waveblas_create(waveblas_handle* handle);

/** Writes the handle's profile log and frees its memory. If the handle has used scratch memory,
 * this waits for its device, as `hipFree` does. A null handle is accepted.
 */
WAVEBLAS_API waveblas_status waveblas_destroy(waveblas_handle handle);

/** Why the latest failing call on `handle` failed, or "" if none has. With a null handle: this
 * thread's latest failure that had no handle. The text lasts until the next such failure.
 */
WAVEBLAS_API const char* waveblas_last_error(waveblas_handle handle);

/** Sets the `hipStream_t` or `cudaStream_t` of later calls. Never waits; legal during capture. */
WAVEBLAS_API waveblas_status waveblas_set_stream(waveblas_handle handle, void* stream);
WAVEBLAS_API waveblas_status waveblas_get_stream(waveblas_handle handle, void** stream);

/** The number of the handle's device. */
WAVEBLAS_API waveblas_status waveblas_get_device(waveblas_handle handle, int32_t* device);

/** The lanes in a wavefront of the handle's device: 32 or 64. */
WAVEBLAS_API waveblas_status waveblas_get_wavefront_size(waveblas_handle handle, int32_t* lanes);

/** Lends the handle device memory to use as scratch in place of its own, which grows to the largest
 * need and stays. `NULL, 0` ends the loan; free the memory once the work queued before then
 * is done. No size is too small: a call allocates what more it needs in stream order, as it does
 * all its scratch during graph capture. The handle may still keep 64 KiB of counters.
 */
WAVEBLAS_API waveblas_status waveblas_set_workspace(waveblas_handle handle, void* memory,
                                                    size_t bytes);

/** The size of the memory that is lent or, without a loan, of the handle's own scratch memory. */
WAVEBLAS_API waveblas_status waveblas_get_workspace_size(waveblas_handle handle, size_t* bytes);

/** Frees the handle's own scratch memory, which later calls grow again. If it has used any, its own
 * or lent, this waits for the device, as `hipFree` does. During graph capture it is an error.
 */
WAVEBLAS_API waveblas_status waveblas_release_workspace(waveblas_handle handle);

/** Turns checking mode on or off. When on, sparse routines first test every index and offset,
 * which waits for the stream. The test is skipped during graph capture.
 */
WAVEBLAS_API waveblas_status waveblas_set_checking(waveblas_handle handle, int32_t enabled);

/* ---------------------------------------------------------------------------------------------
 * Routines. Unless it says otherwise, the operands of a call share one value type. Data that a
 * call does not touch, because a size is zero, may be null.
 */

/** `x = alpha * x`, for f16, bf16, f32, f64, c32 and c64, batched or not.
 *
 * A zero alpha multiplies, so NaN stays NaN; an alpha of one writes
 * nothing. f16 and bf16 products are formed in f32 and rounded to nearest even.
 */
WAVEBLAS_API waveblas_status waveblas_scal(waveblas_handle handle, waveblas_scalar alpha,
                                           waveblas_vector x);

/** `y = alpha * x + y`, for f16, bf16, f32, f64, c32 and c64, batched or not.
 *
 * A zero alpha writes nothing, and `x` is not read; if that alpha is on the host, the data of both
 * may be null. `x` may be `y` itself, but must not otherwise overlap it.
 */
WAVEBLAS_API waveblas_status waveblas_axpy(waveblas_handle handle, waveblas_scalar alpha,
                                           waveblas_vector x, waveblas_vector y);

/** `y = x`, bit for bit, for every type, batched or not. They are the same or do not overlap. */
WAVEBLAS_API waveblas_status waveblas_copy(waveblas_handle handle, waveblas_vector x,
                                           waveblas_vector y);

/** Exchanges `x` and `y`, bit for bit, for every type. They have as many members as each other, and
 * are the same or do not overlap.
 */
WAVEBLAS_API waveblas_status waveblas_swap(waveblas_handle handle, waveblas_vector x,
                                           waveblas_vector y);

/** The sum of `x[i] * y[i]`, for f16, bf16, f32, f64, c32 and c64. Either may be conjugated, and
 * either or both batched.
 *
 * The result has the data's type or, for f16 and bf16, f32 or, for f32, f64. The sum is formed in
 * that type, or in f32 if it is narrower. Like every reduction, it has the same bits on every run,
 * whatever the alignment and the increments. An empty sum is zero.
 */
WAVEBLAS_API waveblas_status waveblas_dot(waveblas_handle handle, waveblas_vector x,
                                          waveblas_vector y, waveblas_result result);

/** The Euclidean norm of `x`, for f16, bf16, f32, f64, c32 and c64, batched or not. It overflows or
 * underflows only if the answer does. The result has the type of the data's real part or, for f16
 * and bf16, f32.
 */
WAVEBLAS_API waveblas_status waveblas_nrm2(waveblas_handle handle, waveblas_vector x,
                                           waveblas_result result);

/** The sum of `|real| + |imag|` over `x`, for the types of waveblas_nrm2(). */
WAVEBLAS_API waveblas_status waveblas_asum(waveblas_handle handle, waveblas_vector x,
                                           waveblas_result result);

/** The position, counted from `base` (0 or 1), of the first element with the largest
 * `|real| + |imag|`, for f16, bf16, f32, f64, c32 and c64, batched or not.
 *
 * If there is a NaN, it is the position of the first; if `x` is empty, `base - 1`. The result is an
 * i64, or an i32 if every position fits one.
 */
WAVEBLAS_API waveblas_status waveblas_iamax(waveblas_handle handle, waveblas_vector x, int32_t base,
                                            waveblas_result result);

/** The same, for the smallest. The first NaN comes before all numbers here too. */
WAVEBLAS_API waveblas_status waveblas_iamin(waveblas_handle handle, waveblas_vector x, int32_t base,
                                            waveblas_result result);

/** `y = alpha * a * x + beta * y`, for f16, bf16, f32, f64, c32 and c64, batched or not.
 *
 * `a` has either layout, and `a` and `x` may be conjugated. If they are f16 or bf16, `y` may be
 * f32; the scalars go by the type of `y`. A zero alpha hides `a` and `x`, as in waveblas_geam(),
 * and a zero beta the old `y`, which overlaps no input. If `a` has no columns, `y` is still scaled.
 * The same call gives the same bits every time.
 */
WAVEBLAS_API waveblas_status waveblas_gemv(waveblas_handle handle, waveblas_scalar alpha,
                                           waveblas_matrix a, waveblas_vector x,
                                           waveblas_scalar beta, waveblas_vector y);

/** `a = alpha * x * transpose(y) + a`, for f16, bf16, f32, f64, c32 and c64, batched or not.
 *
 * `x` and `y` may be conjugated, and do not overlap `a`, which has either layout. A zero alpha
 * writes nothing, as in waveblas_axpy().
 */
WAVEBLAS_API waveblas_status waveblas_ger(waveblas_handle handle, waveblas_scalar alpha,
                                          waveblas_vector x, waveblas_vector y, waveblas_matrix a);

/** `c = diag(x) * a`, which scales row `i` by `x[i]`, for f16, bf16, f32, f64, c32 and c64, batched
 * or not. To scale columns, pass `a` and `c` transposed.
 *
 * `x` and `a` may be conjugated. `a` may be `c` itself, with the same strides; otherwise no input
 * overlaps `c`. Any layouts work, and equal ones are fastest.
 */
WAVEBLAS_API waveblas_status waveblas_dgmm(waveblas_handle handle, waveblas_vector x,
                                           waveblas_matrix a, waveblas_matrix c);

/** `c = alpha * a + beta * b`, for f16, bf16, f32, f64, c32 and c64, batched or not.
 *
 * The views have one shape and any mix of layouts. A zero scalar hides its operand, which is not
 * read and whose `data` may be null; null data with a device scalar that is not zero is undefined.
 * `a` and `b` may each be `c` itself, with the same strides, but must not otherwise overlap it.
 */
WAVEBLAS_API waveblas_status waveblas_geam(waveblas_handle handle, waveblas_scalar alpha,
                                           waveblas_matrix a, waveblas_scalar beta,
                                           waveblas_matrix b, waveblas_matrix c);

/** Bits of the answers of waveblas_classify() and waveblas_sparse_validate(). */
typedef enum waveblas_finding {
    WAVEBLAS_FOUND_ZERO = 0x1,
    WAVEBLAS_FOUND_SUBNORMAL = 0x2,
    WAVEBLAS_FOUND_INF = 0x4,
    WAVEBLAS_FOUND_NAN = 0x8,
    WAVEBLAS_FOUND_BAD_OFFSET = 0x10,     /**< Below the base, or below the one before it. */
    WAVEBLAS_FOUND_WRONG_COUNT = 0x20,    /**< The last offset minus the first is not `entries`. */
    WAVEBLAS_FOUND_BAD_INDEX = 0x40,      /**< Outside the matrix. */
    WAVEBLAS_FOUND_REPEAT = 0x80,         /**< Two entries at one position. */
    WAVEBLAS_FOUND_UNSORTED_LINE = 0x100, /**< Indices that fall between neighbours in a line. */
    WAVEBLAS_FOUND_UNSORTED_ROWS = 0x200, /**< COO row indices that fall. */
    WAVEBLAS_FOUND_ABOVE_DIAGONAL = 0x400,
    WAVEBLAS_FOUND_BELOW_DIAGONAL = 0x800,
    WAVEBLAS_FOUND_LATE_START = 0x1000 /**< The first offset is above the base. */
} waveblas_finding;

/** Sets `*found`, in host memory, to the waveblas_finding bits of all the elements of `a`, for f16,
 * bf16, f32, f64, c32 and c64, batched or not. A vector is a column-major matrix of one row.
 *
 * A complex number is zero if both parts are, and otherwise whatever either part is. This waits for
 * the stream, so during graph capture it is an error. It is not logged.
 */
WAVEBLAS_API waveblas_status waveblas_classify(waveblas_handle handle, waveblas_matrix a,
                                               uint32_t* found);

/** Copies each entry of `x` to its position in `y`, bit for bit, and leaves the rest of `y` alone.
 * For i8, i32, f16, bf16, f32, f64, c32 and c64.
 *
 * `y` is unbatched, has the size of `x`, and overlaps nothing in `x`.
 * Of entries with the same index, one lands. If complex data is aligned only like its parts, that
 * holds for each part separately.
 */
WAVEBLAS_API waveblas_status waveblas_scatter(waveblas_handle handle, waveblas_sparse_vector x,
                                              waveblas_vector y);

/** Copies `y` at the positions of `x` into the values of `x`, bit for bit. The types and the rules
 * are those of waveblas_scatter().
 */
WAVEBLAS_API waveblas_status waveblas_gather(waveblas_handle handle, waveblas_vector y,
                                             waveblas_sparse_vector x);

/** The same, and then sets those positions of `y` to +0. An index must not repeat. */
WAVEBLAS_API waveblas_status waveblas_gather_zero(waveblas_handle handle, waveblas_vector y,
                                                  waveblas_sparse_vector x);

/** `y = alpha * x + y` at the positions of `x`, for f16, bf16, f32, f64, c32 and c64.
 *
 * `y` is unbatched, has the size of `x`, and overlaps nothing in `x`, which may be conjugated. An
 * index must not repeat. A zero alpha writes nothing, as in waveblas_axpy().
 */
WAVEBLAS_API waveblas_status waveblas_axpyi(waveblas_handle handle, waveblas_scalar alpha,
                                            waveblas_sparse_vector x, waveblas_vector y);

/** Scales all of `y` by beta, and then does as waveblas_axpyi(). A zero beta hides the old `y`. */
WAVEBLAS_API waveblas_status waveblas_sparse_axpby(waveblas_handle handle, waveblas_scalar alpha,
                                                   waveblas_sparse_vector x, waveblas_scalar beta,
                                                   waveblas_vector y);

/** The sum of each entry of `x` times `y` at its position, for the types of waveblas_dot(), and for
 * i8 with an i32 or f32 result. Either may be conjugated. `y` is unbatched and has the size of `x`.
 */
WAVEBLAS_API waveblas_status waveblas_sparse_dot(waveblas_handle handle, waveblas_sparse_vector x,
                                                 waveblas_vector y, waveblas_result result);

/** `y = alpha * a * x + beta * y`, with `a` sparse; unbatched; `y` overlaps no input.
 *
 * The types of `a`, `x` and `y` are all one of f16, bf16, f32, f64, c32 and c64; or f16, bf16 or i8
 * with an f32 `y`; or i8 with an i32 `y`, whose sums wrap round. `a` alone may also be f32 beside
 * f64 or c32, and f64 or c32 beside c64. The scalars go by the type of `y`; with i32 they are whole
 * numbers and have no divisor.
 *
 * `a` and `x` may be conjugated, and `a` symmetric or Hermitian. Zero scalars and repeated entries
 * are as in waveblas_gemmi(). If `a` has no entries, `y` is still scaled.
 *
 * With a general `a` in CSR the same call gives the same bits every time, with a plan or without.
 * Other products add to `y` atomically: the order of a sum may vary, and NVIDIA GPUs flush f32
 * subnormals to zero.
 */
WAVEBLAS_API waveblas_status waveblas_spmv(waveblas_handle handle, waveblas_scalar alpha,
                                           waveblas_sparse_matrix a, waveblas_vector x,
                                           waveblas_scalar beta, waveblas_vector y);

/** Works out once how waveblas_spmv() shares out the rows of a CSR matrix, which saves each call
 * a search. Products that add to `y` atomically accept a plan, but gain nothing from it.
 *
 * The plan goes with `a` and its transpose, on any handle of this device, for as long as the
 * offsets keep their address and contents. Values and indices may change, and may be null here.
 * This waits for the stream, so during graph capture it is an error. On failure `*plan` is null.
 */
WAVEBLAS_API waveblas_status waveblas_create_plan(waveblas_handle handle, waveblas_sparse_matrix a,
                                                  waveblas_plan* plan);

/** Frees a plan, which waits for its device as `hipFree` does. A graph that was captured with the
 * plan must not run again. A null plan is accepted.
 */
WAVEBLAS_API waveblas_status waveblas_destroy_plan(waveblas_plan plan);

/** `c = alpha * a * b + beta * c`, with `a` sparse m x k, `b` dense k x n and `c` dense m x n.
 *
 * This is waveblas_gemmi() with every operand transposed, and follows its rules: a CSR `a` gives
 * the same bits every time. In addition `a` and `b` may be i8, with a `c` of i32 or f32 as in
 * waveblas_spmv(), and the operands may be strided batches.
 */
WAVEBLAS_API waveblas_status waveblas_spmm(waveblas_handle handle, waveblas_scalar alpha,
                                           waveblas_sparse_matrix a, waveblas_matrix b,
                                           waveblas_scalar beta, waveblas_matrix c);

/** `c = alpha * a * b + beta * c`, with `a` dense m x k, `b` sparse k x n and `c` dense m x n.
 * For f16, bf16, f32, f64, c32 and c64; unbatched; `c` overlaps no input.
 *
 * With a zero alpha no value of `a` or `b` reaches `c`; if that alpha is on the host, their arrays
 * may be null. A zero beta hides the old `c`. Repeated entries add up.
 *
 * With `b` in CSC, which is a transposed CSR matrix, the same call gives the same bits every time,
 * unless memory for a packed copy of `a` runs out. With `b` in CSR or COO the order of a sum may
 * vary: the call regroups `b` in scratch memory or, for few rows, adds each term times alpha to `c`
 * atomically, which on NVIDIA GPUs flushes f32 subnormals to zero.
 */
WAVEBLAS_API waveblas_status waveblas_gemmi(waveblas_handle handle, waveblas_scalar alpha,
                                            waveblas_matrix a, waveblas_sparse_matrix b,
                                            waveblas_scalar beta, waveblas_matrix c);

/** Sets `b` to the entries of `a`, bit for bit, and to +0 elsewhere. For CSR, CSC and COO, and
 * i8, i32, f16, bf16, f32, f64, c32 and c64.
 *
 * `b` is unbatched, has the shape of `a` and either layout, and overlaps nothing in `a`.
 * Of entries at the same position one lands, as in waveblas_scatter().
 */
WAVEBLAS_API waveblas_status waveblas_sparse_to_dense(waveblas_handle handle,
                                                      waveblas_sparse_matrix a, waveblas_matrix b);

/* ---------------------------------------------------------------------------------------------
 * Conversions. They copy values bit for bit, for i8, i32, f16, bf16, f32, f64, c32 and c64, and
 * give the same result on every run. No operand is batched, and no output overlaps an input.
 * Vectors of counts, indices and offsets are i32 or i64, with an increment of 1.
 */

/** Counts the elements of `a` that are not zero: in each row, and in all. NaN counts; -0 does not.
 * To count by column, pass `a` transposed. The data of `counts` may be null. `total` is i32 or i64,
 * and must be able to hold the answer.
 */
WAVEBLAS_API waveblas_status waveblas_count_nonzeros(waveblas_handle handle, waveblas_matrix a,
                                                     waveblas_vector counts, waveblas_result total);

/** Writes the arrays of `b`: the elements of `a` that are not zero, sorted by line and within it.
 *
 * `b` has the shape of `a` and any format, and `b.entries` is the total that
 * waveblas_count_nonzeros() gives. `counts` are that routine's too, one for each line of `b`; if
 * their data is null, this call counts again. No more than `b.entries` entries are written, if that
 * is known; but if it is too low, the offsets point past them. Checking mode catches that.
 */
WAVEBLAS_API waveblas_status waveblas_dense_to_sparse(waveblas_handle handle, waveblas_matrix a,
                                                      waveblas_vector counts,
                                                      waveblas_sparse_matrix b);

/** Writes the arrays of `b`, so that it is the matrix `a` in another format or indexing.
 *
 * They have one shape and count of entries. The entries of each line of a CSR or CSC `b` keep the
 * order they had in `a`, so CSR becomes CSC with rising rows; a COO `b` keeps the whole order. If
 * `b.values` is null, only the pattern is converted.
 */
WAVEBLAS_API waveblas_status waveblas_sparse_convert(waveblas_handle handle,
                                                     waveblas_sparse_matrix a,
                                                     waveblas_sparse_matrix b);

/** From the rising row indices of a COO matrix, writes the `rows + 1` offsets that make it CSR. */
WAVEBLAS_API waveblas_status waveblas_indices_to_offsets(waveblas_handle handle,
                                                         waveblas_vector indices, int32_t base,
                                                         waveblas_vector offsets);

/** The reverse: writes the row index of each entry. */
WAVEBLAS_API waveblas_status waveblas_offsets_to_indices(waveblas_handle handle,
                                                         waveblas_vector offsets, int32_t base,
                                                         waveblas_vector indices);

/** Sorts the entries of `a` in place, by line and within it. Repeats keep their order.
 *
 * To sort COO by column, pass it transposed. The values may be null or, to learn where each entry
 * came from, an identity permutation, which may also be i64.
 */
WAVEBLAS_API waveblas_status waveblas_sparse_sort(waveblas_handle handle, waveblas_sparse_matrix a);

/** `p[i] = i`. */
WAVEBLAS_API waveblas_status waveblas_identity_permutation(waveblas_handle handle,
                                                           waveblas_vector p);

/** Sets `*found`, in host memory, to those of the `wanted` waveblas_finding bits that hold for `a`.
 *
 * A bad offset, a wrong count or a bad index is reported even if it is not wanted, and the other
 * bits may then be missing. So may they after a late start: want that bit unless `a` may be a
 * slice, for otherwise the arrays are trusted to reach the last offset. The values may be null if
 * nothing is asked of them. This waits for the stream, so during graph capture it is an error. It
 * is not logged.
 */
WAVEBLAS_API waveblas_status waveblas_sparse_validate(waveblas_handle handle,
                                                      waveblas_sparse_matrix a, uint32_t wanted,
                                                      uint32_t* found);

#ifdef __cplusplus
}
#endif

#endif
