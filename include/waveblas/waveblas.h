/* waveblas: dense and sparse BLAS for GPUs. SPDX-License-Identifier: MIT */

/** @file
 * The native API. Valid C99 and C++; needs no GPU header.
 *
 * Operands are *views*: small structs, built by the inline constructors below, that describe
 * device memory and own none of it. Sizes, strides and offsets count elements, and data needs no
 * alignment beyond that of its type (of its real part, if complex). One struct serves inputs and
 * outputs, so its pointers are const even where they are written through.
 *
 * A function that modifies a view is named for its result, after the kind of view unless that is a
 * dense matrix: waveblas_conjugated(), waveblas_vector_conjugated(), waveblas_sparse_conjugated().
 *
 * Later releases keep every name, value and layout. They may add enumerators, and give a meaning to
 * a `reserved` field. Until one has a meaning, any value but zero is an error.
 */
#ifndef WAVEBLAS_WAVEBLAS_H
#define WAVEBLAS_WAVEBLAS_H

#include <stddef.h>
#include <stdint.h>

#define WAVEBLAS_VERSION_MAJOR 0 /**< Of this header; waveblas_version() gives the library's. */
#define WAVEBLAS_VERSION_MINOR 2 /**< Rises with each release that adds something. */
#define WAVEBLAS_VERSION_PATCH 0 /**< Rises with each release that only fixes bugs. */

/** Marks a function that the library exports. */
#if defined(__GNUC__)
#define WAVEBLAS_API __attribute__((visibility("default")))
#else
#define WAVEBLAS_API
#endif

/** Marks a function that is defined here. The library exports it too, for bindings. */
#ifndef WAVEBLAS_INLINE
#define WAVEBLAS_INLINE static inline
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ============================================================================================== */
/** @defgroup basics Statuses, types and flags
 * @{
 */

/** How a call ended. waveblas_last_error() gives the cause of a failure in words. */
typedef enum waveblas_status {
    WAVEBLAS_SUCCESS = 0,            /**< The work is done, or queued. */
    WAVEBLAS_INVALID_HANDLE = 1,     /**< The handle is null. */
    WAVEBLAS_INVALID_POINTER = 2,    /**< A pointer that is needed is null or misaligned. */
    WAVEBLAS_INVALID_SIZE = 3,       /**< A size or stride is out of range, or operands disagree. */
    WAVEBLAS_INVALID_VALUE = 4,      /**< An enum, flag, setting or aliasing is not allowed. */
    WAVEBLAS_INVALID_INDEX = 5,      /**< A check found a bad index or offset, or a repeat. */
    WAVEBLAS_UNSUPPORTED_TYPES = 6,  /**< The routine has no kernel for this tuple of types. */
    WAVEBLAS_OUT_OF_MEMORY = 7,      /**< Host or device memory ran out. */
    WAVEBLAS_NO_DEVICE = 8,          /**< There is no usable GPU or driver. */
    WAVEBLAS_WRONG_ARCHITECTURE = 9, /**< The library holds no code that this GPU can run. */
    WAVEBLAS_RUNTIME_ERROR = 10      /**< The GPU runtime or the operating system failed. */
} waveblas_status;

/** The type of an element. The *floating types* are f16, bf16, f32, f64, c32 and c64. */
typedef enum waveblas_type {
    WAVEBLAS_I8 = 1,   /**< `int8_t`. */
    WAVEBLAS_I32 = 2,  /**< `int32_t`. */
    WAVEBLAS_I64 = 3,  /**< `int64_t`. */
    WAVEBLAS_F16 = 4,  /**< IEEE half precision. */
    WAVEBLAS_BF16 = 5, /**< The upper half of a `float`. */
    WAVEBLAS_F32 = 6,  /**< `float`. */
    WAVEBLAS_F64 = 7,  /**< `double`. */
    WAVEBLAS_C32 = 8,  /**< Two floats: real, imaginary. */
    WAVEBLAS_C64 = 9   /**< Two doubles: real, imaginary. */
} waveblas_type;

/** The bytes in an element of a waveblas_type, or 0 for any other number. */
WAVEBLAS_INLINE int32_t waveblas_type_size(int32_t type) {
    const int32_t sizes[] = {0, 1, 4, 8, 2, 2, 4, 8, 8, 16};
    return type >= WAVEBLAS_I8 && type <= WAVEBLAS_C64 ? sizes[type] : 0;
}

/** Bits of a view's `flags`. All but the first and last describe the *structure* of a matrix. */
typedef enum waveblas_flag {
    WAVEBLAS_CONJUGATE = 1, /**< Read the conjugate. For the inputs of sums and products. */
    /** Each entry off the diagonal also stands for its mirror image. */
    WAVEBLAS_SYMMETRIC = 2,
    /** The same, with the mirror image conjugated. The diagonal's imaginary parts cancel out. */
    WAVEBLAS_HERMITIAN = 4,
    WAVEBLAS_LOWER = 8,          /**< Nothing above the diagonal is read or written. */
    WAVEBLAS_UPPER = 16,         /**< Nothing below the diagonal is read or written. */
    WAVEBLAS_UNIT_DIAGONAL = 32, /**< The diagonal is ones, and is not read or written. */
    WAVEBLAS_BANDED = 64,        /**< BLAS's band storage; see waveblas_banded(). */
    WAVEBLAS_PACKED = 128,       /**< BLAS's packed storage; see waveblas_packed(). */
    /** The blocks of BSR are stored column by column, and those of BSC row by row. */
    WAVEBLAS_TRANSPOSED_BLOCKS = 256
} waveblas_flag;

/** The flags of a matrix's transpose, in which the lower triangle is the upper one. */
WAVEBLAS_INLINE uint32_t waveblas_flags_transposed(uint32_t flags) {
    const uint32_t both = (uint32_t)WAVEBLAS_LOWER | (uint32_t)WAVEBLAS_UPPER;
    const uint32_t triangle = flags & both;
    return triangle == 0 || triangle == both ? flags : flags ^ both;
}

/** @} */
/* ============================================================================================== */
/** @defgroup scalars Scalars and results
 * @{
 */

/** Where a scalar's value is. */
typedef enum waveblas_scalar_kind {
    WAVEBLAS_SCALAR_LITERAL = 1, /**< In the struct. */
    WAVEBLAS_SCALAR_HOST = 2,    /**< In host memory. */
    WAVEBLAS_SCALAR_DEVICE = 3   /**< In device memory. */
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
    double real;  /**< The real part of a literal; else a factor. */
    double imag;  /**< Zero unless this is a complex literal. */
    const void* value;   /**< Null for a literal. */
    const void* divisor; /**< Or null. */
    int64_t reserved[2]; /**< Zero. */
} waveblas_scalar;

/** A real literal, for data of any type. */
WAVEBLAS_INLINE waveblas_scalar waveblas_real(double value) {
    const waveblas_scalar scalar = {
        WAVEBLAS_SCALAR_LITERAL, WAVEBLAS_F64, value, 0, NULL, NULL, {0}};
    return scalar;
}

/** A complex literal, for complex data. */
WAVEBLAS_INLINE waveblas_scalar waveblas_complex(double real, double imag) {
    const waveblas_scalar scalar = {
        WAVEBLAS_SCALAR_LITERAL, WAVEBLAS_C64, real, imag, NULL, NULL, {0}};
    return scalar;
}

/** A scalar in host memory, read before the routine returns. */
WAVEBLAS_INLINE waveblas_scalar waveblas_host_scalar(waveblas_type type, const void* value) {
    const waveblas_scalar scalar = {WAVEBLAS_SCALAR_HOST, (int32_t)type, 1, 0, value, NULL, {0}};
    return scalar;
}

/** A scalar in device memory, read in stream order, before the routine writes anything. */
WAVEBLAS_INLINE waveblas_scalar waveblas_device_scalar(waveblas_type type, const void* value) {
    const waveblas_scalar scalar = {WAVEBLAS_SCALAR_DEVICE, (int32_t)type, 1, 0, value, NULL, {0}};
    return scalar;
}

/** `factor * *value / *divisor`, formed on the device, so that a solver need not wait. */
WAVEBLAS_INLINE waveblas_scalar waveblas_device_ratio(waveblas_type type, double factor,
                                                      const void* value, const void* divisor) {
    const waveblas_scalar ratio = {
        WAVEBLAS_SCALAR_DEVICE, (int32_t)type, factor, 0, value, divisor, {0}};
    return ratio;
}

/** Where a result goes. */
typedef enum waveblas_result_kind {
    WAVEBLAS_RESULT_HOST = 1,  /**< To host memory. */
    WAVEBLAS_RESULT_DEVICE = 2 /**< To device memory. */
} waveblas_result_kind;

/** Where a reduction leaves its numbers. */
typedef struct waveblas_result {
    int32_t kind;        /**< A waveblas_result_kind. */
    int32_t type;        /**< A waveblas_type. */
    void* data;          /**< One number for each member of the batch, side by side. */
    int64_t reserved[2]; /**< Zero. */
} waveblas_result;

/** A result that is written before the routine returns, which waits for the stream. */
WAVEBLAS_INLINE waveblas_result waveblas_host_result(waveblas_type type, void* data) {
    const waveblas_result result = {WAVEBLAS_RESULT_HOST, (int32_t)type, data, {0}};
    return result;
}

/** A result that is written in stream order, after the routine has read its inputs. */
WAVEBLAS_INLINE waveblas_result waveblas_device_result(waveblas_type type, void* data) {
    const waveblas_result result = {WAVEBLAS_RESULT_DEVICE, (int32_t)type, data, {0}};
    return result;
}

/** In place of a result that is *optional*. So is any other with null data. */
WAVEBLAS_INLINE waveblas_result waveblas_no_result(void) {
    return waveblas_device_result(WAVEBLAS_I64, NULL);
}

/** @} */
/* ============================================================================================== */
/** @defgroup dense_views Batches and dense views
 * @{
 */

/** How the members of a batch are found. */
typedef enum waveblas_batch_kind {
    WAVEBLAS_BATCH_NONE = 0,    /**< There is just one. */
    WAVEBLAS_BATCH_STRIDED = 1, /**< At equal distances. */
    WAVEBLAS_BATCH_POINTERS = 2 /**< Through an array of pointers. */
} waveblas_batch_kind;

/** Where the members of a batched view are. A routine runs once for each member of its output.
 * A batched input has as many members, in either form; an unbatched input is shared by all.
 */
typedef struct waveblas_batch {
    int32_t kind;     /**< A waveblas_batch_kind. */
    int32_t reserved; /**< Zero. */
    int64_t count;    /**< Of members; 1 if unbatched. */
    int64_t stride;   /**< Strided batches only; else zero. */
    int64_t offset;   /**< Pointer batches only; else zero. */
} waveblas_batch;

/** The batch that every view starts with. */
WAVEBLAS_INLINE waveblas_batch waveblas_unbatched(void) {
    const waveblas_batch batch = {WAVEBLAS_BATCH_NONE, 0, 1, 0, 0};
    return batch;
}

/** Member `i` starts at `data + i * stride`. The members of an output may interleave. If they
 * overlap, that is WAVEBLAS_INVALID_VALUE or, with a stride of zero, WAVEBLAS_INVALID_SIZE.
 */
WAVEBLAS_INLINE waveblas_batch waveblas_strided(int64_t count, int64_t stride) {
    const waveblas_batch batch = {WAVEBLAS_BATCH_STRIDED, 0, count, stride, 0};
    return batch;
}

/** The view's `data` is a device array of device pointers; member `i` is at `data[i] + offset`.
 * Like indices, the pointers are trusted: an overlap that only their values show is not found.
 */
WAVEBLAS_INLINE waveblas_batch waveblas_pointers(int64_t count, int64_t offset) {
    const waveblas_batch batch = {WAVEBLAS_BATCH_POINTERS, 0, count, 0, offset};
    return batch;
}

/** Element `i` is at `data[i * increment]`. */
typedef struct waveblas_vector {
    /** Element 0. With a negative increment that is the highest address, where BLAS would pass the
     * lowest. */
    const void* data;
    int32_t type;         /**< A waveblas_type. */
    uint32_t flags;       /**< waveblas_flag bits. */
    int64_t size;         /**< The count of elements. */
    int64_t increment;    /**< Zero repeats one element: an error in an output. */
    waveblas_batch batch; /**< Of any kind. */
    int64_t reserved[2];  /**< Zero. */
} waveblas_vector;

/** Element `(i, j)` is at `data[i * row_stride + j * col_stride]`. One stride is 1, and the other
 * is at least the length of a contiguous row or column. waveblas_banded() and waveblas_packed()
 * describe two other kinds of storage.
 */
typedef struct waveblas_matrix {
    const void* data;     /**< The start of the storage. */
    int32_t type;         /**< A waveblas_type. */
    uint32_t flags;       /**< waveblas_flag bits. */
    int64_t rows;         /**< The count of rows. */
    int64_t cols;         /**< The count of columns. */
    int64_t row_stride;   /**< From one row to the next. */
    int64_t col_stride;   /**< From one column to the next. */
    waveblas_batch batch; /**< Of any kind. */
    /** Zero, but that a banded matrix has its lower bandwidth in the low 32 bits of `reserved[0]`,
     * and its upper bandwidth in the high 32. */
    int64_t reserved[2];
} waveblas_matrix;

/** A vector of `size` elements, `increment` apart. */
WAVEBLAS_INLINE waveblas_vector waveblas_dense_vector(waveblas_type type, const void* data,
                                                      int64_t size, int64_t increment) {
    const waveblas_vector x = {data, (int32_t)type, 0, size, increment, waveblas_unbatched(), {0}};
    return x;
}

/** A batch of vectors, each shaped like `x`. */
WAVEBLAS_INLINE waveblas_vector waveblas_vector_batched(waveblas_vector x, waveblas_batch batch) {
    x.batch = batch;
    return x;
}

/** The same memory, read as its conjugate. */
WAVEBLAS_INLINE waveblas_vector waveblas_vector_conjugated(waveblas_vector x) {
    x.flags ^= (uint32_t)WAVEBLAS_CONJUGATE;
    return x;
}

/** A matrix whose columns are contiguous, and start `ld` elements apart. */
WAVEBLAS_INLINE waveblas_matrix waveblas_col_major(waveblas_type type, const void* data,
                                                   int64_t rows, int64_t cols, int64_t ld) {
    const waveblas_matrix a = {data, (int32_t)type,        0,  rows, cols, 1,
                               ld,   waveblas_unbatched(), {0}};
    return a;
}

/** A matrix whose rows are contiguous, and start `ld` elements apart. */
WAVEBLAS_INLINE waveblas_matrix waveblas_row_major(waveblas_type type, const void* data,
                                                   int64_t rows, int64_t cols, int64_t ld) {
    const waveblas_matrix a = {data, (int32_t)type,        0,  rows, cols, ld,
                               1,    waveblas_unbatched(), {0}};
    return a;
}

/** A batch of matrices, each shaped like `a`. */
WAVEBLAS_INLINE waveblas_matrix waveblas_batched(waveblas_matrix a, waveblas_batch batch) {
    a.batch = batch;
    return a;
}

/** The same memory, seen as the transpose. The triangles swap, and so do the bandwidths. */
WAVEBLAS_INLINE waveblas_matrix waveblas_transposed(waveblas_matrix a) {
    const uint64_t bandwidths = (uint64_t)a.reserved[0];
    waveblas_matrix transposed = a;
    transposed.rows = a.cols;
    transposed.cols = a.rows;
    transposed.row_stride = a.col_stride;
    transposed.col_stride = a.row_stride;
    transposed.flags = waveblas_flags_transposed(a.flags);
    transposed.reserved[0] = (int64_t)(bandwidths << 32 | bandwidths >> 32);
    return transposed;
}

/** The same memory, read as its conjugate. */
WAVEBLAS_INLINE waveblas_matrix waveblas_conjugated(waveblas_matrix a) {
    a.flags ^= (uint32_t)WAVEBLAS_CONJUGATE;
    return a;
}

/** The lower triangle of `a`, with zeros above it. */
WAVEBLAS_INLINE waveblas_matrix waveblas_lower(waveblas_matrix a) {
    a.flags |= (uint32_t)WAVEBLAS_LOWER;
    return a;
}

/** The upper triangle of `a`, with zeros below it. */
WAVEBLAS_INLINE waveblas_matrix waveblas_upper(waveblas_matrix a) {
    a.flags |= (uint32_t)WAVEBLAS_UPPER;
    return a;
}

/** The lower or upper triangle `a`, with ones in place of its diagonal. */
WAVEBLAS_INLINE waveblas_matrix waveblas_unit_diagonal(waveblas_matrix a) {
    a.flags |= (uint32_t)WAVEBLAS_UNIT_DIAGONAL;
    return a;
}

/** The symmetric matrix of which the square `a` is the lower or upper triangle. */
WAVEBLAS_INLINE waveblas_matrix waveblas_symmetric(waveblas_matrix a) {
    a.flags |= (uint32_t)WAVEBLAS_SYMMETRIC;
    return a;
}

/** The Hermitian matrix of which the square `a` is the lower or upper triangle. The imaginary parts
 * of its diagonal are taken to be zero.
 */
WAVEBLAS_INLINE waveblas_matrix waveblas_hermitian(waveblas_matrix a) {
    a.flags |= (uint32_t)WAVEBLAS_HERMITIAN;
    return a;
}

/** A matrix of the shape of `a`, with `lower` subdiagonals and `upper` superdiagonals in BLAS's
 * band storage, and zeros elsewhere.
 *
 * Element `(i, j)` is at `data[upper + i - j + j * ld]` if `a` is column-major, and at
 * `data[lower + j - i + i * ld]` if it is row-major. `ld` is at least `lower + upper + 1`. The
 * bandwidths describe the storage, so the lower triangle of BLAS's `sbmv` or `tbmv` has `k, 0`.
 * They may exceed the matrix, but one outside 0 to 2^31 - 1 is WAVEBLAS_INVALID_SIZE in any call.
 */
WAVEBLAS_INLINE waveblas_matrix waveblas_banded(waveblas_matrix a, int64_t lower, int64_t upper) {
    const uint64_t both = (uint64_t)lower | (uint64_t)upper;
    a.flags |= (uint32_t)WAVEBLAS_BANDED;
    a.reserved[0] = both >> 31 == 0 ? lower | upper << 32 : -1;
    return a;
}

/** The count of subdiagonals that a banded matrix stores. */
WAVEBLAS_INLINE int32_t waveblas_lower_bandwidth(waveblas_matrix a) {
    return (int32_t)(uint32_t)a.reserved[0];
}

/** The count of superdiagonals that a banded matrix stores. */
WAVEBLAS_INLINE int32_t waveblas_upper_bandwidth(waveblas_matrix a) {
    return (int32_t)(uint32_t)((uint64_t)a.reserved[0] >> 32);
}

/** The lower or upper triangle of the n x n `a`, in BLAS's packed storage: its columns, or its rows
 * if `a` is row-major, follow each other without gaps. Make `a` with an `ld` of n.
 */
WAVEBLAS_INLINE waveblas_matrix waveblas_packed(waveblas_matrix a) {
    a.flags |= (uint32_t)WAVEBLAS_PACKED;
    return a;
}

/** @} */
/* ============================================================================================== */
/** @defgroup parts Parts of dense views
 * A part keeps the conjugation and the batch of the whole, and is taken from each member. Positions
 * count from 0. Take a part first, and give it any structure afterwards.
 * @{
 */

/** The size of a part that reaches outside the whole, or is taken from a matrix with a structure.
 * Any call refuses such a view with WAVEBLAS_INVALID_SIZE.
 */
#define WAVEBLAS_NO_SUCH_PART (INT64_MIN + 1)

/** The `rows` x `cols` elements of `a` from `(row, col)` on. */
WAVEBLAS_INLINE waveblas_matrix waveblas_block(waveblas_matrix a, int64_t row, int64_t col,
                                               int64_t rows, int64_t cols) {
    /* Unsigned, since only a routine checks the strides. */
    const uint64_t corner =
        (uint64_t)row * (uint64_t)a.row_stride + (uint64_t)col * (uint64_t)a.col_stride;
    if ((a.flags & ~(uint32_t)WAVEBLAS_CONJUGATE) != 0 ||
        (row | col | rows | cols | a.rows | a.cols) < 0 || rows > a.rows - row ||
        cols > a.cols - col) {
        rows = cols = WAVEBLAS_NO_SUCH_PART;
    } else if (a.batch.kind == WAVEBLAS_BATCH_POINTERS) {
        a.batch.offset = (int64_t)((uint64_t)a.batch.offset + corner);
    } else if (a.data != NULL && rows > 0 && cols > 0) {
        a.data = (const char*)a.data + (int64_t)(corner * (uint64_t)waveblas_type_size(a.type));
    }
    a.rows = rows;
    a.cols = cols;
    return a;
}

/** Column `col` of `a`. */
WAVEBLAS_INLINE waveblas_vector waveblas_column(waveblas_matrix a, int64_t col) {
    const waveblas_matrix part = waveblas_block(a, 0, col, a.rows, 1);
    const waveblas_vector x = {part.data, a.type,       a.flags & (uint32_t)WAVEBLAS_CONJUGATE,
                               part.rows, a.row_stride, part.batch,
                               {0}};
    return x;
}

/** Row `row` of `a`. */
WAVEBLAS_INLINE waveblas_vector waveblas_row(waveblas_matrix a, int64_t row) {
    return waveblas_column(waveblas_transposed(a), row);
}

/** The elements `(i, i + above)` of `a`: its main diagonal for 0, and one below that for -1. */
WAVEBLAS_INLINE waveblas_vector waveblas_diagonal(waveblas_matrix a, int64_t above) {
    const int64_t row = above < 0 ? (int64_t)(0 - (uint64_t)above) : 0, col = above > 0 ? above : 0;
    waveblas_matrix line = waveblas_block(a, row, col, 0, 0);
    if (line.rows == 0) {
        const int64_t size = a.rows - row < a.cols - col ? a.rows - row : a.cols - col;
        line = waveblas_block(a, row, col, size, size);
        line.row_stride = (int64_t)((uint64_t)a.row_stride + (uint64_t)a.col_stride);
        line.cols = 1;
    }
    return waveblas_column(line, 0);
}

/** `x` as a matrix of one column. Routines take it only if the increment of `x` is positive. */
WAVEBLAS_INLINE waveblas_matrix waveblas_vector_as_column(waveblas_vector x) {
    const waveblas_matrix a = {
        x.data,  x.type, x.flags, x.size, 1, x.increment, x.increment == 1 ? x.size : 1,
        x.batch, {0}};
    return a;
}

/** The `size` elements of `x` from `first` on. */
WAVEBLAS_INLINE waveblas_vector waveblas_vector_slice(waveblas_vector x, int64_t first,
                                                      int64_t size) {
    return waveblas_column(waveblas_block(waveblas_vector_as_column(x), first, 0, size, 1), 0);
}

/** @} */
/* ============================================================================================== */
/** @defgroup sparse_views Sparse views
 * Entries need not be sorted. Indices are trusted, unless waveblas_set_checking() says otherwise.
 * @{
 */

/** How a sparse matrix is stored. A *line* is a column in the formats that go column by column, and
 * a row in the others. Only routines that say so take the last four.
 */
typedef enum waveblas_format {
    WAVEBLAS_CSR = 1,          /**< Row by row: `offsets` and `col_indices`. */
    WAVEBLAS_CSC = 2,          /**< Column by column: `offsets` and `row_indices`. */
    WAVEBLAS_COO = 3,          /**< In any order: `row_indices` and `col_indices`. */
    WAVEBLAS_BSR = 4,          /**< CSR whose entries are square blocks; see waveblas_bsr(). */
    WAVEBLAS_BSC = 5,          /**< The transpose of BSR. */
    WAVEBLAS_ELL = 6,          /**< Rows padded to one width; see waveblas_ell(). */
    WAVEBLAS_ELL_BY_COLUMN = 7 /**< The transpose of ELL. */
} waveblas_format;

/** A count of entries that the host does not know. waveblas_sparse_to_dense() and
 * waveblas_dense_to_sparse() accept it: the first for CSR and CSC, the second for every format.
 * Null values then ask the second for the offsets alone, unless the format is COO. Otherwise they
 * must mean that there are no entries: the call waits to find out, and is WAVEBLAS_INVALID_POINTER
 * if there are some, or during graph capture.
 *
 * An output that is written in waveblas_part stages may have it too, unless it is ELL.
 */
#define WAVEBLAS_UNKNOWN_ENTRIES INT64_MIN

/** The integer types and the base of a sparse view's arrays. */
typedef struct waveblas_indexing {
    /** WAVEBLAS_I32 or WAVEBLAS_I64, no narrower than `index_type`. Ignored without offsets. */
    int32_t offset_type;
    int32_t index_type; /**< WAVEBLAS_I32 or WAVEBLAS_I64. */
    int32_t base;       /**< 0 or 1; applies to offsets and indices alike. */
    int32_t reserved;   /**< Zero. */
} waveblas_indexing;

/** Entry `e` puts `values[e]` at position `indices[e] - base`. */
typedef struct waveblas_sparse_vector {
    const void* values;         /**< One for each entry. */
    const void* indices;        /**< One for each entry. */
    int32_t type;               /**< The waveblas_type of the values. */
    uint32_t flags;             /**< waveblas_flag bits. */
    int64_t size;               /**< The count of positions. */
    int64_t entries;            /**< The count of entries. */
    waveblas_indexing indexing; /**< The type and base of the indices. */
    int64_t reserved[6];        /**< Zero. */
} waveblas_sparse_vector;

/** The analysis of a sparse matrix's pattern, such as waveblas_create_spmv_plan() makes. */
typedef struct waveblas_analysis* waveblas_plan;

/** A matrix in one of the formats of waveblas_format. Values and indices may be null when there are
 * no entries.
 *
 * Offsets run from `base` to `base + entries`. They may start later, as those of a slice of a
 * matrix's rows do, and `entries` then counts the slice's; but checking mode takes that for a wrong
 * base. The values and indices stay those of the whole matrix: the slice's first entry is at
 * `offsets[0] - base`.
 *
 * In products and waveblas_sparse_to_dense() the offsets decide, and `entries` only guides the
 * launch. A count of zero is trusted there only if the values, indices or offsets are null.
 */
typedef struct waveblas_sparse_matrix {
    const void* values;         /**< One for each entry. */
    const void* offsets;        /**< One for each line, and one more. COO and ELL have none. */
    const void* row_indices;    /**< One for each entry. CSR has none. */
    const void* col_indices;    /**< One for each entry. CSC has none. */
    int32_t type;               /**< The waveblas_type of the values. */
    uint32_t flags;             /**< waveblas_flag bits. */
    int64_t format;             /**< A waveblas_format. */
    int64_t rows;               /**< The count of rows. */
    int64_t cols;               /**< The count of columns. */
    int64_t entries;            /**< The count of entries, or WAVEBLAS_UNKNOWN_ENTRIES. */
    waveblas_indexing indexing; /**< The types and base of the offsets and indices. */
    waveblas_batch batch;       /**< None or strided. Its stride is that of the values. */
    int64_t offset_stride;      /**< Between the offsets of a batch's members; else zero. */
    int64_t index_stride;       /**< Between their indices; else zero. */
    waveblas_plan plan;         /**< Or null. */
    /** Zero, but that BSR and BSC have the side of their blocks in `reserved[0]`. */
    int64_t reserved[4];
} waveblas_sparse_matrix;

/** Offsets and indices of the given types, counted from `base`. */
WAVEBLAS_INLINE waveblas_indexing waveblas_indexing_of(waveblas_type offset_type,
                                                       waveblas_type index_type, int32_t base) {
    const waveblas_indexing indexing = {(int32_t)offset_type, (int32_t)index_type, base, 0};
    return indexing;
}

/** 32-bit offsets and indices. */
WAVEBLAS_INLINE waveblas_indexing waveblas_indexing32(int32_t base) {
    return waveblas_indexing_of(WAVEBLAS_I32, WAVEBLAS_I32, base);
}

/** 64-bit offsets and indices. */
WAVEBLAS_INLINE waveblas_indexing waveblas_indexing64(int32_t base) {
    return waveblas_indexing_of(WAVEBLAS_I64, WAVEBLAS_I64, base);
}

/** A sparse vector of `size` positions. */
WAVEBLAS_INLINE waveblas_sparse_vector waveblas_indexed_vector(waveblas_type type, int64_t size,
                                                               int64_t entries, const void* indices,
                                                               const void* values,
                                                               waveblas_indexing indexing) {
    const waveblas_sparse_vector x = {values, indices, (int32_t)type, 0,
                                      size,   entries, indexing,      {0}};
    return x;
}

/** The same arrays, read as the conjugate. */
WAVEBLAS_INLINE waveblas_sparse_vector waveblas_sparse_vector_conjugated(waveblas_sparse_vector x) {
    x.flags ^= (uint32_t)WAVEBLAS_CONJUGATE;
    return x;
}

/** A matrix of coordinates and values. */
WAVEBLAS_INLINE waveblas_sparse_matrix waveblas_coo(waveblas_type type, int64_t rows, int64_t cols,
                                                    int64_t entries, const void* row_indices,
                                                    const void* col_indices, const void* values,
                                                    waveblas_indexing indexing) {
    const waveblas_sparse_matrix a = {
        values, NULL, row_indices, col_indices, (int32_t)type,        0, WAVEBLAS_COO,
        rows,   cols, entries,     indexing,    waveblas_unbatched(), 0, 0,
        NULL,   {0}};
    return a;
}

/** A matrix of compressed rows, with `rows + 1` offsets. */
WAVEBLAS_INLINE waveblas_sparse_matrix waveblas_csr(waveblas_type type, int64_t rows, int64_t cols,
                                                    int64_t entries, const void* offsets,
                                                    const void* col_indices, const void* values,
                                                    waveblas_indexing indexing) {
    waveblas_sparse_matrix a =
        waveblas_coo(type, rows, cols, entries, NULL, col_indices, values, indexing);
    a.format = WAVEBLAS_CSR;
    a.offsets = offsets;
    return a;
}

/** A matrix of compressed columns, with `cols + 1` offsets. */
WAVEBLAS_INLINE waveblas_sparse_matrix waveblas_csc(waveblas_type type, int64_t rows, int64_t cols,
                                                    int64_t entries, const void* offsets,
                                                    const void* row_indices, const void* values,
                                                    waveblas_indexing indexing) {
    waveblas_sparse_matrix a =
        waveblas_coo(type, rows, cols, entries, row_indices, NULL, values, indexing);
    a.format = WAVEBLAS_CSC;
    a.offsets = offsets;
    return a;
}

/** A matrix of `blocks` square blocks, in compressed rows of blocks.
 *
 * `rows` and `cols` count elements, and are multiples of `side`, which is from 1 to 32768. The
 * offsets and indices count blocks. Element `(i, j)` of block `e` is
 * `values[(e * side + i) * side + j]`, unless the blocks are waveblas_transposed_blocks().
 */
WAVEBLAS_INLINE waveblas_sparse_matrix waveblas_bsr(waveblas_type type, int64_t rows, int64_t cols,
                                                    int64_t blocks, int64_t side,
                                                    const void* offsets, const void* col_indices,
                                                    const void* values,
                                                    waveblas_indexing indexing) {
    waveblas_sparse_matrix a =
        waveblas_csr(type, rows, cols, blocks, offsets, col_indices, values, indexing);
    a.format = WAVEBLAS_BSR;
    a.reserved[0] = side;
    return a;
}

/** The same arrays, with each block stored the other way round: in BSR, column by column. */
WAVEBLAS_INLINE waveblas_sparse_matrix waveblas_transposed_blocks(waveblas_sparse_matrix a) {
    a.flags ^= (uint32_t)WAVEBLAS_TRANSPOSED_BLOCKS;
    return a;
}

/** A matrix with `width` slots in each row, which all count as its entries.
 *
 * Slot `s` of row `i` is at `s * rows + i` in both arrays. A row ends at its first index outside
 * the matrix, such as -1, and its later slots are ignored.
 */
WAVEBLAS_INLINE waveblas_sparse_matrix waveblas_ell(waveblas_type type, int64_t rows, int64_t cols,
                                                    int64_t width, const void* col_indices,
                                                    const void* values,
                                                    waveblas_indexing indexing) {
    const int64_t widest = rows > 0 ? INT64_MAX / rows : INT64_MAX;
    const int64_t slots = rows >= 0 && width >= 0 && width <= widest ? rows * width : -1;
    waveblas_sparse_matrix a =
        waveblas_coo(type, rows, cols, slots, NULL, col_indices, values, indexing);
    a.format = WAVEBLAS_ELL;
    return a;
}

/** The same arrays, seen as the transpose. CSR and CSC swap, as do BSR and BSC, the two forms of
 * ELL, and the triangles.
 */
WAVEBLAS_INLINE waveblas_sparse_matrix waveblas_sparse_transposed(waveblas_sparse_matrix a) {
    waveblas_sparse_matrix transposed = a;
    transposed.rows = a.cols;
    transposed.cols = a.rows;
    transposed.row_indices = a.col_indices;
    transposed.col_indices = a.row_indices;
    transposed.flags = waveblas_flags_transposed(a.flags);
    if (a.format == WAVEBLAS_CSR) transposed.format = WAVEBLAS_CSC;
    if (a.format == WAVEBLAS_CSC) transposed.format = WAVEBLAS_CSR;
    if (a.format == WAVEBLAS_BSR) transposed.format = WAVEBLAS_BSC;
    if (a.format == WAVEBLAS_BSC) transposed.format = WAVEBLAS_BSR;
    if (a.format == WAVEBLAS_ELL) transposed.format = WAVEBLAS_ELL_BY_COLUMN;
    if (a.format == WAVEBLAS_ELL_BY_COLUMN) transposed.format = WAVEBLAS_ELL;
    return transposed;
}

/** The same arrays, read as the conjugate. */
WAVEBLAS_INLINE waveblas_sparse_matrix waveblas_sparse_conjugated(waveblas_sparse_matrix a) {
    a.flags ^= (uint32_t)WAVEBLAS_CONJUGATE;
    return a;
}

/** The lower triangle of `a`, its *fill mode*. Entries above the diagonal are ignored. */
WAVEBLAS_INLINE waveblas_sparse_matrix waveblas_sparse_lower(waveblas_sparse_matrix a) {
    a.flags |= (uint32_t)WAVEBLAS_LOWER;
    return a;
}

/** The upper triangle of `a`. Entries below the diagonal are ignored. */
WAVEBLAS_INLINE waveblas_sparse_matrix waveblas_sparse_upper(waveblas_sparse_matrix a) {
    a.flags |= (uint32_t)WAVEBLAS_UPPER;
    return a;
}

/** The lower or upper triangle `a`, with ones on its diagonal. Entries there are ignored. */
WAVEBLAS_INLINE waveblas_sparse_matrix waveblas_sparse_unit_diagonal(waveblas_sparse_matrix a) {
    a.flags |= (uint32_t)WAVEBLAS_UNIT_DIAGONAL;
    return a;
}

/** The symmetric matrix of which the square `a` holds one triangle. */
WAVEBLAS_INLINE waveblas_sparse_matrix waveblas_sparse_symmetric(waveblas_sparse_matrix a) {
    a.flags |= (uint32_t)WAVEBLAS_SYMMETRIC;
    return a;
}

/** The Hermitian matrix of which the square `a` holds one triangle. */
WAVEBLAS_INLINE waveblas_sparse_matrix waveblas_sparse_hermitian(waveblas_sparse_matrix a) {
    a.flags |= (uint32_t)WAVEBLAS_HERMITIAN;
    return a;
}

/** For waveblas_spmm(): `count` matrices of one shape and count of entries. The members share an
 * array whose stride is zero, so `0, 0, entries` gives one pattern many sets of values.
 */
WAVEBLAS_INLINE waveblas_sparse_matrix waveblas_sparse_batched(waveblas_sparse_matrix a,
                                                               int64_t count, int64_t offset_stride,
                                                               int64_t index_stride,
                                                               int64_t value_stride) {
    a.batch = waveblas_strided(count, value_stride);
    a.offset_stride = offset_stride;
    a.index_stride = index_stride;
    return a;
}

/** The matrix with its plan, which routines that have no use for it ignore. */
WAVEBLAS_INLINE waveblas_sparse_matrix waveblas_sparse_planned(waveblas_sparse_matrix a,
                                                               waveblas_plan plan) {
    a.plan = plan;
    return a;
}

/** @} */
/* ============================================================================================== */
/** @defgroup handle The library and its handle
 * A handle serves one thread at a time. Of the functions here, only those that say so wait. Unless
 * one says otherwise, a null handle is WAVEBLAS_INVALID_HANDLE, a null pointer to write to is
 * WAVEBLAS_INVALID_POINTER, and there is no other error.
 * @{
 */

/** A device, a stream, settings and scratch memory. It serves dense and sparse routines alike. */
typedef struct waveblas_context* waveblas_handle;

/** The library's version, such as "0.2.0". The text is static. */
WAVEBLAS_API const char* waveblas_version(void);

/** The target that the library was built for: "amd", "nvidia" or "host". The text is static. */
WAVEBLAS_API const char* waveblas_backend(void);

/** The enumerator's name, such as "WAVEBLAS_INVALID_SIZE", or "unknown status". The text is static.
 */
WAVEBLAS_API const char* waveblas_status_name(waveblas_status status);

/** Makes a handle for the current device, on the null stream, and reads `WAVEBLAS_CHECK`,
 * `WAVEBLAS_LOG` and `WAVEBLAS_LOG_FILE`.
 *
 * - Errors: WAVEBLAS_NO_DEVICE; WAVEBLAS_INVALID_VALUE for a variable that makes no sense;
 *   WAVEBLAS_RUNTIME_ERROR if the log cannot be opened; WAVEBLAS_OUT_OF_MEMORY. `*handle` is then
 *   null, and `waveblas_last_error(NULL)` says why.
 */
WAVEBLAS_API waveblas_status waveblas_create(waveblas_handle* handle);

/** Writes the handle's profile log and frees its memory. A null handle is accepted.
 *
 * Do not call it during graph capture.
 *
 * - Errors: WAVEBLAS_OUT_OF_MEMORY if the log could not be formed. The handle is gone even so.
 * - Waits: for its device, as `hipFree` does, if the handle has used scratch memory.
 */
WAVEBLAS_API waveblas_status waveblas_destroy(waveblas_handle handle);

/** Why the latest failing call on `handle` failed, or "" if none has. With a null handle: this
 * thread's latest failure that had no handle. The text lasts until the next such failure, or until
 * the handle or the thread ends.
 */
WAVEBLAS_API const char* waveblas_last_error(waveblas_handle handle);

/** Sets the `hipStream_t` or `cudaStream_t` of later calls. It is legal during graph capture. */
WAVEBLAS_API waveblas_status waveblas_set_stream(waveblas_handle handle, void* stream);

/** The stream that was last set, or null. */
WAVEBLAS_API waveblas_status waveblas_get_stream(waveblas_handle handle, void** stream);

/** The number of the handle's device, which must be the current one when a routine is called. */
WAVEBLAS_API waveblas_status waveblas_get_device(waveblas_handle handle, int32_t* device);

/** The lanes in a wavefront of the handle's device: 32 or 64. */
WAVEBLAS_API waveblas_status waveblas_get_wavefront_size(waveblas_handle handle, int32_t* lanes);

/** Lends the handle device memory to use as scratch before its own, which grows to the largest need
 * and stays. `NULL, 0` ends the loan; free the memory once the work queued before then is done. No
 * size is too small: a call allocates what more it needs, and the handle may keep some counters.
 * This is legal during graph capture, but a graph never uses the loan: it owns its scratch.
 *
 * - Aliasing: the memory overlaps no operand, and is lent to no other handle.
 * - Errors: WAVEBLAS_INVALID_POINTER if `memory` is null and `bytes` is not zero.
 */
WAVEBLAS_API waveblas_status waveblas_set_workspace(waveblas_handle handle, void* memory,
                                                    size_t bytes);

/** The size of the memory that is lent or, without a loan, of the handle's own scratch memory. */
WAVEBLAS_API waveblas_status waveblas_get_workspace_size(waveblas_handle handle, size_t* bytes);

/** Frees the handle's own scratch memory, which later calls grow again, and that of the device's
 * destroyed graphs, which is otherwise kept for later captures.
 *
 * - Errors: WAVEBLAS_INVALID_VALUE during graph capture.
 * - Waits: for the device, as `hipFree` does, if it has used scratch memory, its own or lent.
 */
WAVEBLAS_API waveblas_status waveblas_release_workspace(waveblas_handle handle);

/** Turns checking mode off (0) or on. When it is on, a routine first tests the indices and
 * offsets that it will use, which waits for the stream. The test is skipped during graph capture.
 */
WAVEBLAS_API waveblas_status waveblas_set_checking(waveblas_handle handle, int32_t enabled);

/** 1 if checking mode is on, else 0. */
WAVEBLAS_API waveblas_status waveblas_get_checking(waveblas_handle handle, int32_t* enabled);

/** How much precision waveblas_gemm() and waveblas_gemm2() may give up for speed. */
typedef enum waveblas_math_mode {
    WAVEBLAS_MATH_DEFAULT = 0, /**< None. */
    /** f32 factors may be rounded to TF32, with 10 bits of fraction, where that is faster. */
    WAVEBLAS_MATH_TF32 = 1
} waveblas_math_mode;

/** Sets the waveblas_math_mode of later calls. A handle starts with WAVEBLAS_MATH_DEFAULT.
 *
 * - Errors: also WAVEBLAS_INVALID_VALUE for an unknown mode.
 */
WAVEBLAS_API waveblas_status waveblas_set_math_mode(waveblas_handle handle, int32_t mode);

/** The handle's waveblas_math_mode. */
WAVEBLAS_API waveblas_status waveblas_get_math_mode(waveblas_handle handle, int32_t* mode);

/** @} */
/* ============================================================================================== */
/** @defgroup routines Routines
 * A routine checks its arguments and queues work on the handle's stream. Unless it says otherwise,
 * its operands share one value type, are unbatched and not conjugated, and have no structure. Data
 * that a call does not touch, because a size is zero, may be null.
 *
 * **Aliasing.** Operands *overlap* if they share a byte; interleaved ones, such as two rows or two
 * blocks of a matrix, do not. A triangle has only its stored elements, but a band its whole array.
 * Inputs may overlap each other, a device scalar may lie in an output, and a device result in an
 * input. Where a routine allows an input to overlap an output, the result is as if the input had
 * been read first. Any other overlap with an output is an error.
 *
 * **Errors.** A routine that rejects its arguments or runs out of memory has written nothing. The
 * *common errors*, which any routine may return, are:
 * - WAVEBLAS_INVALID_HANDLE;
 * - WAVEBLAS_INVALID_POINTER for data that is null or misaligned;
 * - WAVEBLAS_INVALID_SIZE for a negative size, a bad stride, shapes or batch counts that disagree,
 *   or an operand of more than 2^62 bytes;
 * - WAVEBLAS_INVALID_VALUE for an unknown enumerator, a flag or batch that the routine does not
 *   take, flags that contradict each other, a reserved field that is not zero, an overlap, or
 *   another device being current;
 * - WAVEBLAS_UNSUPPORTED_TYPES;
 * - WAVEBLAS_OUT_OF_MEMORY, WAVEBLAS_WRONG_ARCHITECTURE and WAVEBLAS_RUNTIME_ERROR.
 *
 * **Waiting.** A call that does not wait for its stream can be captured in a graph. One that must
 * wait is WAVEBLAS_INVALID_VALUE during capture. Outside capture, a call also waits if checking
 * mode tests its indices, or a log records its device scalars; if only device memory can tell
 * whether a null operand is needed; or to count the entries of sparse arrays that seem to overlap.
 * Scratch memory grows by `hipMalloc`; only if that fails does a call free what is outgrown, which
 * waits for the device.
 */

/** @defgroup dense Dense routines
 * @ingroup routines
 * @{
 */

/** `x = alpha * x`.
 *
 * If alpha is 0 it still multiplies, so NaN stays NaN. If it is 1, nothing is written. f16 and bf16
 * products are formed in f32 and rounded to nearest even.
 *
 * - Types: floating; batched or not.
 * - Aliasing: `x` is updated in place.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_scal(waveblas_handle handle, waveblas_scalar alpha,
                                           waveblas_vector x);

/** `y = alpha * x + y`.
 *
 * If alpha is 0, nothing is written and both may be null, as in waveblas_geam().
 *
 * - Types: floating; batched or not. `x` may be conjugated.
 * - Aliasing: any. Unless it is `y` itself, an `x` that overlaps may be copied to scratch memory.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_axpy(waveblas_handle handle, waveblas_scalar alpha,
                                           waveblas_vector x, waveblas_vector y);

/** `y = x`: bit for bit or, between two types, rounded once to nearest even.
 *
 * - Types: all; batched or not. `x` and `y` may differ if both are real floating types, or if `y`
 *   is complex and `x` is f32, f64, c32 or c64.
 * - Aliasing: any, as in waveblas_axpy().
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_copy(waveblas_handle handle, waveblas_vector x,
                                           waveblas_vector y);

/** `x, y = y, x`, bit for bit.
 *
 * - Types: all; batched or not, with as many members as each other.
 * - Aliasing: `x` is `y` itself, or shares with it at most an element that has the same position in
 *   both, as a row and a column do that cross on the diagonal.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_swap(waveblas_handle handle, waveblas_vector x,
                                           waveblas_vector y);

/** `x, y = c * x + s * y, c * y - conj(s) * x`: a plane rotation.
 *
 * - Types: floating; batched or not, as in waveblas_swap(). `c` has a real type.
 * - Aliasing: as in waveblas_swap(). A shared element gets the value for `x`.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_rot(waveblas_handle handle, waveblas_scalar c,
                                          waveblas_scalar s, waveblas_vector x, waveblas_vector y);

/** Where the numbers that describe a rotation are, and a batch's pointers to them. */
typedef enum waveblas_memory {
    WAVEBLAS_HOST_MEMORY = 1,  /**< The CPU reads or writes them, before the routine returns. */
    WAVEBLAS_DEVICE_MEMORY = 2 /**< They are read and written in stream order. */
} waveblas_memory;

/** Finds the `c` and `s` with which waveblas_rot() takes `(a, b)` to `(r, 0)`.
 *
 * Each operand is a vector of one element, in the waveblas_memory `memory`. `a` becomes `r`, which
 * overflows or vanishes only if its true value does. A real `r` has the sign of `a` if
 * `|a| > |b|`, and else that of `b`. A real `b` becomes BLAS's `z`: `s` if `|a| > |b|`, else
 * `1 / c`, or 1 if `c` is 0. A complex `r` has the phase of `a`, or is `b` if `a` is 0, and a
 * complex `b` is left alone.
 *
 * - Types: f32, f64, c32 or c64, but `c` is real; batched or not, all with as many members.
 * - Aliasing: none.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_rotg(waveblas_handle handle, int32_t memory,
                                           waveblas_vector a, waveblas_vector b, waveblas_vector c,
                                           waveblas_vector s);

/** `x, y = h11 * x + h12 * y, h21 * x + h22 * y`: a modified Givens rotation.
 *
 * `h` is `flag, h11, h21, h12, h22`, in the waveblas_memory `memory`. With a flag of -1, all four
 * are used. With 0, h11 and h22 are taken to be 1; with 1, h12 is 1 and h21 is -1. With -2, nothing
 * is written.
 *
 * - Types: f32 or f64; batched or not, as in waveblas_swap(). In host memory `h` is not batched.
 * - Aliasing: as in waveblas_rot(), and `h` overlaps neither `x` nor `y`.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_rotm(waveblas_handle handle, int32_t memory,
                                           waveblas_vector h, waveblas_vector x, waveblas_vector y);

/** Finds the `h` with which waveblas_rotm() zeroes the second of `(sqrt(d1) * x, sqrt(d2) * y)`.
 *
 * `h` has five elements and the others one, in the waveblas_memory `memory`. `d1`, `d2` and `x` are
 * updated, and rescaled so that `d1` and `|d2|` lie between 2^-24 and 2^24, unless 0 or infinite.
 * Elements of `h` that its flag implies are not written. If there is no such rotation, as with a
 * negative `d1`, the flag is -1 and all other outputs are 0. Otherwise, if `d2 * y` is 0, only a
 * flag of -2 is written.
 *
 * - Types: f32 or f64; batched or not, all but `y` with as many members.
 * - Aliasing: none.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_rotmg(waveblas_handle handle, int32_t memory,
                                            waveblas_vector d1, waveblas_vector d2,
                                            waveblas_vector x, waveblas_vector y,
                                            waveblas_vector h);

/** The sum of `x[i] * y[i]`, or zero if there are none.
 *
 * The sum is formed in the result's type, or in f32 for an f16 or bf16 result. Like every
 * reduction, it has the same bits on every run, whatever the alignment and the increments.
 *
 * - Types: floating. Either vector may be conjugated, and either or both batched. The result has
 *   the data's type or, for f16 and bf16, f32 or, for f32, f64.
 * - Aliasing: any.
 * - Errors: the common ones.
 * - Waits: for a host result.
 */
WAVEBLAS_API waveblas_status waveblas_dot(waveblas_handle handle, waveblas_vector x,
                                          waveblas_vector y, waveblas_result result);

/** The root of the sum of `|x[i]|^2`. It overflows or underflows only if the answer does.
 *
 * - Types: floating; batched or not. Conjugation is ignored. The result has the type of the data's
 *   real part or, for f16 and bf16, f32.
 * - Aliasing: any.
 * - Errors: the common ones.
 * - Waits: for a host result.
 */
WAVEBLAS_API waveblas_status waveblas_nrm2(waveblas_handle handle, waveblas_vector x,
                                           waveblas_result result);

/** The sum of `|real(x[i])| + |imag(x[i])|`.
 *
 * - Types: as in waveblas_nrm2().
 * - Aliasing: any.
 * - Errors: the common ones.
 * - Waits: for a host result.
 */
WAVEBLAS_API waveblas_status waveblas_asum(waveblas_handle handle, waveblas_vector x,
                                           waveblas_result result);

/** `base + i`, for the first `i` with the largest `|real(x[i])| + |imag(x[i])|`.
 *
 * A sum of huge parts does not overflow. If there is a NaN, `i` is that of the first; if `x` is
 * empty, the result is `base - 1`.
 *
 * - Types: floating; batched or not. Conjugation is ignored. The result is i32 or i64.
 * - Aliasing: any.
 * - Errors: also WAVEBLAS_INVALID_VALUE unless `base` is 0 or 1, and WAVEBLAS_INVALID_SIZE if the
 *   last position would not fit the result.
 * - Waits: for a host result.
 */
WAVEBLAS_API waveblas_status waveblas_iamax(waveblas_handle handle, waveblas_vector x, int32_t base,
                                            waveblas_result result);

/** `base + i`, for the first `i` with the smallest `|real(x[i])| + |imag(x[i])|`.
 *
 * NaN, an empty `x`, types, aliasing, errors and waiting are as in waveblas_iamax().
 */
WAVEBLAS_API waveblas_status waveblas_iamin(waveblas_handle handle, waveblas_vector x, int32_t base,
                                            waveblas_result result);

/** `y = alpha * a * x + beta * y`.
 *
 * If alpha is 0, `a` and `x` are not read and may be null, as in waveblas_geam(). If beta is 0, `y`
 * is not read. If `a` has no columns, `y` is still scaled. The same call gives the same bits every
 * time.
 *
 * - Types: floating; batched or not. `a` and `x` may be conjugated. If they are f16 or bf16, `y`
 *   may be f32. The scalars go by the type of `y`. In f32, f64, c32 and c64, `a` may have any
 *   structure.
 * - Aliasing: `y` overlaps no input.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_gemv(waveblas_handle handle, waveblas_scalar alpha,
                                           waveblas_matrix a, waveblas_vector x,
                                           waveblas_scalar beta, waveblas_vector y);

/** `a = alpha * x * transpose(y) + a`.
 *
 * If alpha is 0, nothing is written, as in waveblas_axpy(). Of an `a` with a structure, only the
 * stored elements are updated, and a Hermitian diagonal becomes real. So BLAS's `her` is a
 * Hermitian `a` with the conjugate of `x` for `y`.
 *
 * - Types: floating; batched or not. `x` and `y` may be conjugated. In f32, f64, c32 and c64, `a`
 *   may have any structure.
 * - Aliasing: `a` overlaps no input.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_ger(waveblas_handle handle, waveblas_scalar alpha,
                                          waveblas_vector x, waveblas_vector y, waveblas_matrix a);

/** `a = p + transpose(p) + a`, where `p = alpha * x * transpose(y)`: a rank-2 update.
 *
 * `a` is symmetric or Hermitian, in any storage. If it is Hermitian, the transpose of `p` is also
 * conjugated, so BLAS's `her2` has a conjugated `y`. The types are f32, f64, c32 and c64. All else
 * is as in waveblas_ger().
 */
WAVEBLAS_API waveblas_status waveblas_ger2(waveblas_handle handle, waveblas_scalar alpha,
                                           waveblas_vector x, waveblas_vector y, waveblas_matrix a);

/** `x = a * x`, for a square `a` that is lower or upper.
 *
 * - Types: f32, f64, c32 or c64; batched or not. `a` may be conjugated, banded or packed, and have
 *   a unit diagonal.
 * - Aliasing: `x` does not overlap `a`.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_trmv(waveblas_handle handle, waveblas_matrix a,
                                           waveblas_vector x);

/** `x = inverse(a) * x`, by substitution.
 *
 * The operands are as in waveblas_trmv(), and the solve as in waveblas_trsm().
 */
WAVEBLAS_API waveblas_status waveblas_trsv(waveblas_handle handle, waveblas_matrix a,
                                           waveblas_vector x);

/** `c = diag(x) * a`, which scales row `i` by `x[i]`.
 *
 * To scale columns, pass `a` and `c` transposed. Any layouts work, and equal ones are fastest.
 *
 * - Types: floating; batched or not. `x` and `a` may be conjugated.
 * - Aliasing: `a` may be `c` itself; otherwise `c` overlaps no input.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_dgmm(waveblas_handle handle, waveblas_vector x,
                                           waveblas_matrix a, waveblas_matrix c);

/** `c = alpha * a + beta * b`, for views of one shape and any mix of layouts.
 *
 * If alpha is 0, `a` is not read and may be null; the same goes for beta and `b`. If that scalar
 * is on the device, a call with null data waits for it, and is WAVEBLAS_INVALID_POINTER unless it
 * is zero. During graph capture the call succeeds unless its output is null, and a replay with a
 * scalar that is not zero fills the output with NaN.
 *
 * - Types: floating; batched or not. `a` and `b` may be conjugated.
 * - Aliasing: `a` and `b` are each `c` itself, or do not overlap it.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_geam(waveblas_handle handle, waveblas_scalar alpha,
                                           waveblas_matrix a, waveblas_scalar beta,
                                           waveblas_matrix b, waveblas_matrix c);

/** `d = alpha * a * b + beta * c`, for any mix of layouts. Pass `d` as `c` to update it in place.
 *
 * If alpha is 0, `a` and `b` are not read and may be null, as in waveblas_geam(); the same goes for
 * beta and `c`. If `a` has no columns, `d` is `beta * c`. If `d` is lower or upper, only that
 * triangle is written, and only that of `c` is read. It may also be symmetric or Hermitian, as in
 * BLAS's rank-k updates. A Hermitian diagonal becomes real, unless `c` is `d`, beta is 1 and there
 * is no product.
 *
 * Sums are formed in f32 for f16 and bf16, and otherwise in the type of `d` or a wider one. The
 * same call gives the same bits every time, unless scratch memory runs short: the sums are then
 * formed in another order, more slowly.
 *
 * - Types: floating; batched or not. `a` and `b` have one type, and so have `c` and `d`: the same,
 *   or f32 beside f16 or bf16, or i32 beside i8. Integer sums wrap round. The scalars go by the
 *   type of `d`, as in waveblas_spmv(), and beta has a real type if `d` is Hermitian. `a`, `b` and
 *   `c` may be conjugated. In f32, f64, c32 and c64, either `a` or `b` may be a symmetric or
 *   Hermitian triangle, neither banded nor packed, if `d` has no structure.
 * - Aliasing: `c` may be `d` itself; otherwise `d` overlaps no input.
 * - Errors: the common ones, but running out of scratch memory is none. Also WAVEBLAS_INVALID_VALUE
 *   if `c` has a structure that `d` lacks. During graph capture, null data with a device scalar is
 *   WAVEBLAS_INVALID_POINTER if `d` is i32.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_gemm(waveblas_handle handle, waveblas_scalar alpha,
                                           waveblas_matrix a, waveblas_matrix b,
                                           waveblas_scalar beta, waveblas_matrix c,
                                           waveblas_matrix d);

/** `d = p + transpose(p) + beta * c`, where `p = alpha * a * b`: a rank-2k update.
 *
 * `d` is symmetric or Hermitian. If it is Hermitian, the transpose of `p` is also conjugated, for
 * which a device alpha needs scratch memory. The types are f32, f64, c32 and c64. All else is as in
 * waveblas_gemm().
 */
WAVEBLAS_API waveblas_status waveblas_gemm2(waveblas_handle handle, waveblas_scalar alpha,
                                            waveblas_matrix a, waveblas_matrix b,
                                            waveblas_scalar beta, waveblas_matrix c,
                                            waveblas_matrix d);

/** What waveblas_semiring_gemm() makes of the terms `s = alpha * a[i][l]` and `t = alpha *
 * b[l][j]`. */
typedef enum waveblas_semiring {
    /** The least of all `s + t` and of `beta * c[i][j]`, as in shortest paths. */
    WAVEBLAS_MIN_PLUS = 1,
    /** The sum of all `min(s, t)` and of `beta * c[i][j]`. */
    WAVEBLAS_PLUS_MIN = 2,
    /** The first, but as in rocBLAS's `geam_ex`, a beta of 0 caps the result at 0. */
    WAVEBLAS_MIN_PLUS_CAPPED = 3
} waveblas_semiring;

/** A product of `a` and `b` in a waveblas_semiring, joined with `c` and stored in `d`.
 *
 * If beta is 0, `c` is left out. If alpha is 0, `a` and `b` count as zeros. Either way they are not
 * read and may be null, as in waveblas_geam(). A minimum skips NaN, and that of nothing is
 * infinite.
 *
 * - Types: f16, f32 or f64; batched or not.
 * - Aliasing: `c` may be `d` itself; otherwise `d` overlaps no input.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_semiring_gemm(waveblas_handle handle, int32_t semiring,
                                                    waveblas_scalar alpha, waveblas_matrix a,
                                                    waveblas_matrix b, waveblas_scalar beta,
                                                    waveblas_matrix c, waveblas_matrix d);

/** `c = alpha * a * b`, for a square `a` that is lower or upper.
 *
 * To multiply from the right, pass all three transposed. If alpha is 0, `c` becomes +0, and `a` and
 * `b` may be null, as in waveblas_geam(). The same call gives the same bits every time, as in
 * waveblas_gemm().
 *
 * - Types: f32, f64, c32 or c64; batched or not. `a` and `b` may be conjugated, and `a` may have a
 *   unit diagonal.
 * - Aliasing: `b` may be `c` itself, also through another array of pointers; otherwise `c` overlaps
 *   no input.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_trmm(waveblas_handle handle, waveblas_scalar alpha,
                                           waveblas_matrix a, waveblas_matrix b, waveblas_matrix c);

/** `c = inverse(a) * (alpha * b)`, by substitution.
 *
 * It inverts no block of `a`, so the residual is small however ill-conditioned `a` is. A zero on
 * the diagonal is no error, and gives infinities or NaN. All else is as in waveblas_trmm().
 */
WAVEBLAS_API waveblas_status waveblas_trsm(waveblas_handle handle, waveblas_scalar alpha,
                                           waveblas_matrix a, waveblas_matrix b, waveblas_matrix c);

/** `c = inverse(a)`, for a square `a` that is lower or upper.
 *
 * Only that triangle of `c` is written, whether or not `c` is marked as one. If `a` has a unit
 * diagonal, `c` gets ones there, unless it has a unit diagonal too. Each column is a solve as in
 * waveblas_trsm(). If `a` is singular or not finite, NaN may spread to any part of the triangle.
 *
 * - Types: f32, f64, c32 or c64; batched or not. `a` may be conjugated.
 * - Aliasing: `a` may be `c` itself; otherwise they do not overlap.
 * - Errors: also WAVEBLAS_INVALID_VALUE if `c` has a structure that `a` lacks.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_trtri(waveblas_handle handle, waveblas_matrix a,
                                            waveblas_matrix c);

/** @} */
/* ============================================================================================== */
/** @defgroup sparse Sparse routines
 * @ingroup routines
 * In checking mode each of these returns WAVEBLAS_INVALID_INDEX for a bad index or offset.
 *
 * If the length of the dense `y` that goes with a sparse vector is not known, give both a size of
 * 2^31 and use i32 indices. Overlap with such a `y` is seen only if it includes the first element.
 * @{
 */

/** `y[position of e] = value of e` for each entry `e` of `x`, bit for bit.
 *
 * `y` has the size of `x`, and the rest of it is left alone. Of entries with the same index, one
 * is stored, never a mix of two.
 *
 * - Types: floating, i8 or i32.
 * - Aliasing: `y` does not overlap the indices. The values are read first, so may lie in it.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_scatter(waveblas_handle handle, waveblas_sparse_vector x,
                                              waveblas_vector y);

/** `value of e = y[position of e]` for each entry `e` of `x`, bit for bit. `y` has the size of `x`.
 *
 * - Types: floating, i8 or i32.
 * - Aliasing: the values do not overlap the indices. `y` is read first, so may hold them.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_gather(waveblas_handle handle, waveblas_vector y,
                                             waveblas_sparse_vector x);

/** waveblas_gather(), and then `y[position of e] = +0`. Entries with one index get one value.
 *
 * - Types: floating, i8 or i32.
 * - Aliasing: `y` and the two arrays of `x` do not overlap.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_gather_zero(waveblas_handle handle, waveblas_vector y,
                                                  waveblas_sparse_vector x);

/** `y = alpha * x + y`, at the positions of `x` alone.
 *
 * `y` has the size of `x`. Entries with one index add up, in an order that may vary; indices that
 * strictly rise are fastest. If alpha is 0, nothing is written, as in waveblas_axpy().
 *
 * - Types: floating. `x` may be conjugated.
 * - Aliasing: `y` overlaps nothing in `x`.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_sparse_axpy(waveblas_handle handle, waveblas_scalar alpha,
                                                  waveblas_sparse_vector x, waveblas_vector y);

/** `y = alpha * x + beta * y`: all of `y` is scaled, and each element rounded once.
 *
 * If beta is 0, `y` is not read. Repeats, types, aliasing, errors and waiting are as in
 * waveblas_sparse_axpy().
 */
WAVEBLAS_API waveblas_status waveblas_sparse_axpby(waveblas_handle handle, waveblas_scalar alpha,
                                                   waveblas_sparse_vector x, waveblas_scalar beta,
                                                   waveblas_vector y);

/** The sum of `value of e * y[position of e]` over the entries of `x`. `y` has the size of `x`.
 *
 * - Types: those of waveblas_dot(), unbatched; or i8 with an i32 or f32 result. Either vector may
 *   be conjugated.
 * - Aliasing: any.
 * - Errors: the common ones.
 * - Waits: for a host result.
 */
WAVEBLAS_API waveblas_status waveblas_sparse_dot(waveblas_handle handle, waveblas_sparse_vector x,
                                                 waveblas_vector y, waveblas_result result);

/** `y = alpha * a * x + beta * y`, with `a` sparse.
 *
 * Zero scalars and repeated entries are as in waveblas_gemmi(). If `a` has no entries, `y` is still
 * scaled. With a general `a` in CSR, with a plan or without, or in COO sorted by row, the same call
 * gives the same bits every time. Other products are as accurate, but the order of a sum may vary.
 *
 * - Types: floating; or `a` and `x` of f16, bf16 or i8 with an f32 `y`; or of i8 with an i32 `y`,
 *   whose sums wrap round. `a` alone may also be f32 beside f64 or c32, and f64 or c32 beside c64.
 *   The scalars go by the type of `y`; with i32 they are whole numbers and have no divisor. `a` and
 *   `x` may be conjugated, and `a` symmetric or Hermitian. A general `a` may also be BSR or ELL,
 *   which give the same bits every time, or the transpose of either, if all three operands are f32,
 *   f64, c32 or c64 alike.
 * - Aliasing: `y` overlaps no input.
 * - Errors: also WAVEBLAS_INVALID_VALUE if the plan is another matrix's or device's.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_spmv(waveblas_handle handle, waveblas_scalar alpha,
                                           waveblas_sparse_matrix a, waveblas_vector x,
                                           waveblas_scalar beta, waveblas_vector y);

/** Works out once how waveblas_spmv() partitions the rows of a CSR matrix, which saves each call
 * a search. Products with CSC or COO accept a plan, but gain nothing from it.
 *
 * The plan goes with `a` and its transpose, on any handle of this device and in many threads at
 * once, for as long as the offsets keep their address and contents. Values and indices may change,
 * and may be null here.
 *
 * - Types: all.
 * - Aliasing: any; only `*plan` is written.
 * - Errors: the common ones, after which `*plan` is null.
 * - Waits: yes.
 */
WAVEBLAS_API waveblas_status waveblas_create_spmv_plan(waveblas_handle handle,
                                                       waveblas_sparse_matrix a,
                                                       waveblas_plan* plan);

/** Frees a plan. A graph that was captured with it stays valid. A null plan is accepted.
 *
 * Do not call it during graph capture.
 *
 * - Errors: none.
 * - Waits: for its device, as `hipFree` does.
 */
WAVEBLAS_API waveblas_status waveblas_destroy_plan(waveblas_plan plan);

/** `c = alpha * a * b + beta * c`, with `a` sparse m x k, `b` dense k x n and `c` dense m x n.
 *
 * This is waveblas_gemmi() with every operand transposed, and follows its rules: a general `a` in
 * CSR, or in COO sorted by row, gives the same bits every time.
 *
 * - Types: floating; or `a` and `b` of f16, bf16 or i8 with a wider `c`, as in waveblas_spmv(). The
 *   operands may be strided batches, `a` and `b` conjugated, and `a` symmetric or Hermitian. A
 *   general, unbatched `a` may be BSR or ELL, as in waveblas_spmv().
 * - Aliasing: `c` overlaps no input.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_spmm(waveblas_handle handle, waveblas_scalar alpha,
                                           waveblas_sparse_matrix a, waveblas_matrix b,
                                           waveblas_scalar beta, waveblas_matrix c);

/** `c = alpha * a * b + beta * c`, with `a` dense m x k, `b` sparse k x n and `c` dense m x n.
 *
 * If alpha is 0, no value of `a` or `b` reaches `c`; if that alpha is on the host, their arrays
 * may be null. If beta is 0, the old values of `c` are ignored. Repeated entries add up.
 *
 * With `b` in CSC, which is a transposed CSR matrix, or in COO sorted by column, the same call
 * gives the same bits every time, unless memory for an aligned copy of `a` runs out. Other products
 * are as accurate, but the order of a sum may vary.
 *
 * - Types: floating. `a` and `b` may be conjugated, and `b` BSR or ELL, as in waveblas_spmv().
 * - Aliasing: `c` overlaps no input.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_gemmi(waveblas_handle handle, waveblas_scalar alpha,
                                            waveblas_matrix a, waveblas_sparse_matrix b,
                                            waveblas_scalar beta, waveblas_matrix c);

/** `c = alpha * a * b + beta * c` at the entries of `c`, with `a` and `b` dense.
 *
 * If alpha is 0, `a` and `b` are not read; if that alpha is on the host, they may be null. If beta
 * is 0, the old values of `c` are ignored. The same call gives the same bits every time.
 *
 * - Types: f32, f64, c32 or c64. `a` and `b` may be conjugated.
 * - Aliasing: the values of `c` overlap nothing else.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_sddmm(waveblas_handle handle, waveblas_scalar alpha,
                                            waveblas_matrix a, waveblas_matrix b,
                                            waveblas_scalar beta, waveblas_sparse_matrix c);

/** @} */
/* ============================================================================================== */
/** @defgroup algebra Sparse results
 * @ingroup routines
 * Only the device can tell how many entries these give, so the output is written in stages, which
 * `parts` chooses. The usual way is a call for the offsets, whose `total` says how much to
 * allocate, and then one for the indices and values. The same call gives the same bits every time.
 *
 * `total` is an i32 or i64, and is written only with the offsets; otherwise it is optional. It is
 * an error if the count does not fit `total` or the offsets' type, or, in a call that also writes
 * indices, exceeds the output's `entries`. With a host `total` that is WAVEBLAS_INVALID_SIZE. A
 * device `total` becomes -1, and the output is left without entries.
 *
 * Arrays of earlier stages are read, and trusted. Those of later stages may be null, and so may the
 * inputs' values unless they are needed. An output whose `entries` are WAVEBLAS_UNKNOWN_ENTRIES has
 * room for all. These routines wait for a host `total` that they write, and for nothing else.
 * @{
 */

/** Bits that say which arrays of a sparse output a call writes. It may skip none between two. */
typedef enum waveblas_part {
    WAVEBLAS_OFFSETS = 1,  /**< With the count of entries. */
    WAVEBLAS_INDICES = 2,  /**< Those of the entries. */
    WAVEBLAS_VALUES = 4,   /**< Those of the entries. */
    WAVEBLAS_ALL_PARTS = 7 /**< The three together. */
} waveblas_part;

/** `d = alpha * a * b + beta * c`, where all are sparse.
 *
 * `d` is CSR or CSC, and gets each position that a product or `c` reaches, once, with rising
 * indices. Zeros are kept, so its pattern depends on those of the inputs alone, and serves any
 * later call for WAVEBLAS_VALUES. To leave out `c`, give it no entries and null arrays. If a scalar
 * is 0, no value of its term is read; if it is on the host, those may be null.
 *
 * Inputs may be unsorted, and repeats add up. One in another format than `d` is first converted in
 * scratch memory, and needs its exact count of entries. Sums of f32 are formed in f64.
 *
 * - Types: f32, f64, c32 or c64. Each matrix has an indexing of its own. Inputs may be conjugated.
 * - Aliasing: the arrays that are written overlap no others.
 * - Errors: the common ones, and a count that does not fit.
 * - Waits: for a host `total`.
 */
WAVEBLAS_API waveblas_status waveblas_spgemm(waveblas_handle handle, waveblas_scalar alpha,
                                             waveblas_sparse_matrix a, waveblas_sparse_matrix b,
                                             waveblas_scalar beta, waveblas_sparse_matrix c,
                                             waveblas_sparse_matrix d, uint32_t parts,
                                             waveblas_result total);

/** `c = alpha * a + beta * b`, where all are sparse.
 *
 * The pattern, zero scalars, formats, types, aliasing, errors and waiting are as in
 * waveblas_spgemm().
 */
WAVEBLAS_API waveblas_status waveblas_spgeam(waveblas_handle handle, waveblas_scalar alpha,
                                             waveblas_sparse_matrix a, waveblas_scalar beta,
                                             waveblas_sparse_matrix b, waveblas_sparse_matrix c,
                                             uint32_t parts, waveblas_result total);

/** `b = ` the entries of `a`, less those whose absolute value is at most `threshold`.
 *
 * They keep their order and their bits. NaN is kept, and a negative threshold keeps zeros too. If
 * `a` is lower or upper, the other triangle is dropped, and with a unit diagonal so is that.
 *
 * Both are CSR, or both CSC, and `a.entries` is exact. The threshold is real: f32 or f64, whatever
 * the data. Every stage reads the values of `a`, unless a threshold on the host is negative. Its
 * indices are needed for a triangle, or to be copied.
 *
 * - Types: floating, i8 or i32.
 * - Aliasing: the arrays that are written overlap no others.
 * - Errors: the common ones, and a count that does not fit.
 * - Waits: for a host `total`.
 */
WAVEBLAS_API waveblas_status waveblas_sparse_filter(waveblas_handle handle,
                                                    waveblas_sparse_matrix a,
                                                    waveblas_scalar threshold,
                                                    waveblas_sparse_matrix b, uint32_t parts,
                                                    waveblas_result total);

/** `b = a`, where either is BSR or ELL or the transpose of one, so that the count of entries
 * changes.
 *
 * | `b` | Gets | `total` |
 * |---|---|---|
 * | CSR, CSC | Every element of each block, or each slot in use, in their order | The entries |
 * | BSR, BSC | Each block that holds an entry, in rising order, filled with zeros | The blocks |
 * | ELL | Each line's entries in their order, and then slots of index -1 and value 0 | The width |
 *
 * Blocks may stick out of `a`, whose shape is then rounded up in `b`. Repeats add up in blocks, and
 * otherwise stay. ELL has no offsets, so that stage gives only `total`; if a line is longer than
 * the width and no error can say so, its values become NaN. An `a` in ELL has its lines in the same
 * direction as `b`. As in waveblas_sparse_convert(), `a.entries` is exact.
 *
 * - Types: f32, f64, c32 or c64.
 * - Aliasing: the arrays that are written overlap no others.
 * - Errors: the common ones, and a count that does not fit.
 * - Waits: for a host `total`.
 */
WAVEBLAS_API waveblas_status waveblas_sparse_repack(waveblas_handle handle,
                                                    waveblas_sparse_matrix a,
                                                    waveblas_sparse_matrix b, uint32_t parts,
                                                    waveblas_result total);

/** @} */
/* ============================================================================================== */
/** @defgroup solvers Triangular solves and factorisations
 * @ingroup routines
 * These take a square matrix in any format but ELL, which carries a plan: see
 * waveblas_sparse_planned(). Every element of a block counts as an entry. Without a plan of the
 * right kind, or with one for another device, size, format or triangle, a call is
 * WAVEBLAS_INVALID_VALUE.
 *
 * A plan holds a copy of the pattern, and no values. It serves any matrix whose offsets and indices
 * hold the same numbers in the same order, on any handle of its device and in many threads at once.
 *
 * A *pivot* is an element of the diagonal, and is zero if none is stored. A result that reports one
 * is i32 or i64, and gets its row, counted from 0, or -1 if there is none. The same call gives the
 * same bits every time, and ends whatever the values are.
 * @{
 */

/** Works out the order in which the rows of the lower or upper triangle `a` can be solved for.
 *
 * The plan serves with or without a unit diagonal or conjugation. The transpose needs its own.
 * Values may be null here.
 *
 * - Types: all.
 * - Aliasing: any; only `*plan` is written.
 * - Errors: also WAVEBLAS_INVALID_SIZE for more than 2^31 - 2 rows. `*plan` is then null.
 * - Waits: yes.
 */
WAVEBLAS_API waveblas_status waveblas_create_solve_plan(waveblas_handle handle,
                                                        waveblas_sparse_matrix a,
                                                        waveblas_plan* plan);

/** Works out the order in which waveblas_ilu0() and waveblas_ic0() can factor the rows of `a`.
 *
 * Types, aliasing, errors and waiting are as in waveblas_create_solve_plan(). Two entries at one
 * position are WAVEBLAS_INVALID_INDEX, since a factor could not take their place.
 */
WAVEBLAS_API waveblas_status waveblas_create_factor_plan(waveblas_handle handle,
                                                         waveblas_sparse_matrix a,
                                                         waveblas_plan* plan);

/** Sets `*row` to the first row of a solve or factor plan that stores no diagonal entry, or to -1.
 *
 * - Errors: WAVEBLAS_INVALID_POINTER if either is null; WAVEBLAS_INVALID_VALUE for another plan.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_get_missing_diagonal(waveblas_plan plan, int64_t* row);

/** Solves `a * y = alpha * x` for `y`, where `a` is a lower or upper triangle with a solve plan.
 *
 * The other triangle may be stored, and is not read. Repeats add up. If alpha is 0, `x` is not
 * read; if that alpha is on the host, `x` may be null.
 *
 * `zero_pivot` is optional. With it, the first zero pivot is reported, and each is taken to be 1.
 * Without it they divide by zero, and `y` gets Inf or NaN.
 *
 * - Types: f32, f64, c32 or c64. `a` and `x` may be conjugated, and `a` have a unit diagonal.
 * - Aliasing: `x` may be `y` itself; otherwise `y` overlaps no input.
 * - Errors: the common ones.
 * - Waits: for a host result.
 */
WAVEBLAS_API waveblas_status waveblas_sptrsv(waveblas_handle handle, waveblas_scalar alpha,
                                             waveblas_sparse_matrix a, waveblas_vector x,
                                             waveblas_vector y, waveblas_result zero_pivot);

/** Solves `a * c = alpha * b` for `c`: waveblas_sptrsv() for each column, in any mix of layouts. */
WAVEBLAS_API waveblas_status waveblas_sptrsm(waveblas_handle handle, waveblas_scalar alpha,
                                             waveblas_sparse_matrix a, waveblas_matrix b,
                                             waveblas_matrix c, waveblas_result zero_pivot);

/** One Jacobi sweep towards waveblas_sptrsv(): `y += (alpha * x - a * y) / diagonal of a`.
 *
 * `residual` is optional, and gets the largest absolute value in `alpha * x - a * y` before the
 * sweep, or NaN if there is one. It is f32 or f64. `zero_pivot` is as in waveblas_sptrsv().
 *
 * - Types: as in waveblas_sptrsv().
 * - Aliasing: `y` overlaps no input.
 * - Errors: the common ones.
 * - Waits: for a host result.
 */
WAVEBLAS_API waveblas_status waveblas_sptrsv_sweep(waveblas_handle handle, waveblas_scalar alpha,
                                                   waveblas_sparse_matrix a, waveblas_vector x,
                                                   waveblas_vector y, waveblas_result residual,
                                                   waveblas_result zero_pivot);

/** Overwrites `a`, which has a factor plan, with its incomplete LU factors on the same pattern.
 *
 * `L` takes the place of the strict lower triangle and has a unit diagonal; `U` takes the rest.
 *
 * A pivot of `U` whose absolute value is at most `threshold` is *small*. Unless `boost` is 0, that
 * replaces it before other rows use it, if it is stored. The threshold is real: f32 or f64,
 * whatever the data. `pivots` gets two rows: the first whose pivot is zero in the end, and the
 * first whose pivot was small. Rows that depend on a zero pivot get Inf or NaN.
 *
 * - Types: f32, f64, c32 or c64.
 * - Aliasing: the values of `a` are updated in place.
 * - Errors: the common ones.
 * - Waits: for a host result.
 */
WAVEBLAS_API waveblas_status waveblas_ilu0(waveblas_handle handle, waveblas_sparse_matrix a,
                                           waveblas_scalar threshold, waveblas_scalar boost,
                                           waveblas_result pivots);

/** Overwrites the lower triangle of the Hermitian `a` with its incomplete Cholesky factor `L`.
 *
 * `L * L^H` equals `a` on its pattern. Entries above the diagonal may be absent, and are neither
 * read nor written; to factor those, pass `a` transposed. `a` has no flags, and a factor plan.
 *
 * If the square of a pivot comes out negative, the matrix is too far from positive definite. That
 * pivot counts as small, and is the root of the absolute value. The rest is as in waveblas_ilu0().
 */
WAVEBLAS_API waveblas_status waveblas_ic0(waveblas_handle handle, waveblas_sparse_matrix a,
                                          waveblas_scalar threshold, waveblas_scalar boost,
                                          waveblas_result pivots);

/** One fixed-point sweep that takes `y` towards the values that waveblas_ilu0() would leave in `a`.
 *
 * `y` has an element for each value of `a`, in their order and with an increment of 1. Each is
 * worked out from the old ones, and is kept if the new one is not finite, so a start of zeros will
 * do. `norms` is optional, and gets two numbers, f32 or f64: the largest absolute value of
 * `a - L * U` on the pattern before the sweep, and the largest change.
 *
 * - Types: f32, f64, c32 or c64.
 * - Aliasing: `y` overlaps nothing in `a`.
 * - Errors: the common ones.
 * - Waits: for a host result.
 */
WAVEBLAS_API waveblas_status waveblas_ilu0_sweep(waveblas_handle handle, waveblas_sparse_matrix a,
                                                 waveblas_vector y, waveblas_result norms);

/** @} */
/* ============================================================================================== */
/** @defgroup conversions Conversions
 * @ingroup routines
 * These copy values bit for bit and, but for repeats in waveblas_sparse_to_dense(), give the same
 * result on every run. Vectors of counts, indices and offsets are i32 or i64, with an increment
 * of 1. An integer type that cannot hold what a call might write to it is WAVEBLAS_INVALID_SIZE. In
 * checking mode a bad index, offset or count is WAVEBLAS_INVALID_INDEX.
 * @{
 */

/** `b = a`: the entries of `a`, and +0 elsewhere.
 *
 * `b` has the shape of `a` and either layout. Entries at one position add up, as in products, in
 * an order that may vary; integers wrap round. Sorted entries without repeats are fastest.
 *
 * - Types: floating, i8 or i32.
 * - Aliasing: `b` overlaps nothing in `a`.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_sparse_to_dense(waveblas_handle handle,
                                                      waveblas_sparse_matrix a, waveblas_matrix b);

/** Counts the elements of `a` that are not zero: `counts[i]` in row `i`, and `total` in all.
 *
 * NaN counts; -0 does not. To count by column, pass `a` transposed. If the data of `counts` is
 * null, only the total is written. `total` is i32 or i64; on the device, an i32 that cannot hold
 * the answer becomes -1.
 *
 * - Types: floating, i8 or i32.
 * - Aliasing: `counts` overlaps neither `a` nor `total`.
 * - Errors: also WAVEBLAS_INVALID_SIZE if a host `total` cannot hold the answer.
 * - Waits: for a host result.
 */
WAVEBLAS_API waveblas_status waveblas_count_nonzeros(waveblas_handle handle, waveblas_matrix a,
                                                     waveblas_vector counts, waveblas_result total);

/** `b = a`: writes the elements of `a` that are not zero, sorted by line and within it.
 *
 * `b` has the shape of `a` and any format, and `b.entries` is the total that
 * waveblas_count_nonzeros() gives. `counts` are that routine's too, one for each line of `b`; if
 * their data is null, this call counts again. Like indices, they are trusted.
 *
 * No more than `b.entries` entries are written, and no offset points past them; if that count is
 * unknown, the arrays must have room for all. Spare entries of a COO `b` become zeros at its last
 * position. If `b.entries` or i32 offsets cannot hold every entry, which only the device can tell,
 * `b` gets the first ones, with NaN for every floating value.
 *
 * - Types: floating, i8 or i32.
 * - Aliasing: the arrays of `b` overlap neither `a` nor each other.
 * - Errors: also, in checking mode, WAVEBLAS_INVALID_SIZE for a wrong `b.entries`.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_dense_to_sparse(waveblas_handle handle, waveblas_matrix a,
                                                      waveblas_vector counts,
                                                      waveblas_sparse_matrix b);

/** `b = a`, in another format or indexing.
 *
 * They have one shape and count of entries. The entries of each line of a CSR or CSC `b` keep the
 * order they had in `a`, so CSR becomes CSC with rising rows; a COO `b` keeps the whole order. If
 * `b.values` is null, only the pattern is converted: the two value types may then differ, and
 * `a.values` may be null too.
 *
 * - Types: floating, i8 or i32.
 * - Aliasing: the arrays of `b` overlap nothing in `a`, nor each other.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_sparse_convert(waveblas_handle handle,
                                                     waveblas_sparse_matrix a,
                                                     waveblas_sparse_matrix b);

/** From the rising row indices of a COO matrix, writes the `rows + 1` offsets that make it CSR:
 * `offsets[r]` is `base` plus the count of indices below `base + r`.
 *
 * - Types: i32 or i64, in any mix.
 * - Aliasing: the two do not overlap.
 * - Errors: also WAVEBLAS_INVALID_VALUE unless `base` is 0 or 1, and WAVEBLAS_INVALID_SIZE if
 *   `offsets` is empty.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_indices_to_offsets(waveblas_handle handle,
                                                         waveblas_vector indices, int32_t base,
                                                         waveblas_vector offsets);

/** From the offsets of a CSR matrix, writes the row index of each entry.
 *
 * Types, aliasing, errors and waiting are as in waveblas_indices_to_offsets(), its inverse.
 */
WAVEBLAS_API waveblas_status waveblas_offsets_to_indices(waveblas_handle handle,
                                                         waveblas_vector offsets, int32_t base,
                                                         waveblas_vector indices);

/** Sorts the entries of `a` by line and within it. Repeats keep their order.
 *
 * To sort COO by column, pass it transposed. The values may be null or, to learn where each entry
 * came from, the output of waveblas_identity_permutation().
 *
 * - Types: all.
 * - Aliasing: indices and values are sorted in place, and do not overlap each other.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_sparse_sort(waveblas_handle handle, waveblas_sparse_matrix a);

/** `p[i] = i`.
 *
 * - Types: i32 or i64.
 * - Aliasing: there is no input.
 * - Errors: the common ones.
 * - Waits: no.
 */
WAVEBLAS_API waveblas_status waveblas_identity_permutation(waveblas_handle handle,
                                                           waveblas_vector p);

/** @} */
/* ============================================================================================== */
/** @defgroup inspection Inspection
 * @ingroup routines
 * These answer in host memory, and are not logged. What they find is no error.
 * @{
 */

/** Bits of the answers of waveblas_classify() and waveblas_sparse_validate(). */
typedef enum waveblas_finding {
    WAVEBLAS_FOUND_ZERO = 0x1,            /**< A value of +0 or -0. */
    WAVEBLAS_FOUND_SUBNORMAL = 0x2,       /**< A value between zero and the normal numbers. */
    WAVEBLAS_FOUND_INF = 0x4,             /**< An infinity of either sign. */
    WAVEBLAS_FOUND_NAN = 0x8,             /**< A NaN. */
    WAVEBLAS_FOUND_BAD_OFFSET = 0x10,     /**< Below the base, or below the one before it. */
    WAVEBLAS_FOUND_WRONG_COUNT = 0x20,    /**< The last offset minus the first is not `entries`. */
    WAVEBLAS_FOUND_BAD_INDEX = 0x40,      /**< Outside the matrix. */
    WAVEBLAS_FOUND_REPEAT = 0x80,         /**< Two entries at one position. */
    WAVEBLAS_FOUND_UNSORTED_LINE = 0x100, /**< Indices that fall between neighbours in a line. */
    WAVEBLAS_FOUND_UNSORTED_COO_ROWS = 0x200, /**< COO row indices that fall. */
    WAVEBLAS_FOUND_ABOVE_DIAGONAL = 0x400,    /**< An entry whose column is past its row. */
    WAVEBLAS_FOUND_BELOW_DIAGONAL = 0x800,    /**< An entry whose row is past its column. */
    WAVEBLAS_FOUND_LATE_START = 0x1000        /**< The first offset is above the base. */
} waveblas_finding;

/** A bit for the `wanted` of waveblas_sparse_validate(): the values and indices begin with the
 * entry that the first offset stands for, whatever that offset is.
 */
#define WAVEBLAS_COUNT_FROM_FIRST_OFFSET 0x40000000U

/** Sets `*found` to the waveblas_finding bits of all the elements of `a`.
 *
 * A complex number is zero if both parts are, and otherwise whatever either part is. To classify a
 * vector with a positive increment, pass `waveblas_col_major(type, data, 1, size, increment)`.
 *
 * - Types: floating; batched or not. Conjugation is ignored. In f32, f64, c32 and c64, `a` may have
 *   any structure. Then only its stored elements count, and of a Hermitian diagonal the real parts.
 * - Aliasing: any; only `*found` is written.
 * - Errors: the common ones.
 * - Waits: yes, unless `a` is empty.
 */
WAVEBLAS_API waveblas_status waveblas_classify(waveblas_handle handle, waveblas_matrix a,
                                               uint32_t* found);

/** Sets `*found` to those of the `wanted` waveblas_finding bits that hold for `a`.
 *
 * The offsets are tested first, and then the indices. A bad offset, a wrong count or a bad index is
 * reported even if it is not wanted, and ends the search. The values may be null if nothing is
 * asked of them.
 *
 * For arrays of `a.entries` elements, add one of two bits to `wanted`, and nothing past them is
 * read, whatever the offsets hold. With WAVEBLAS_FOUND_LATE_START, a late start ends the search.
 * With WAVEBLAS_COUNT_FROM_FIRST_OFFSET, the arrays start at the first offset, as rocSPARSE's
 * `check_matrix` routines see them. With neither, `a` may be a slice: its arrays are those of the
 * whole matrix, and reach its last offset.
 *
 * - Types: floating, i8 or i32.
 * - Aliasing: any; only `*found` is written.
 * - Errors: also WAVEBLAS_INVALID_VALUE for an unknown bit in `wanted`.
 * - Waits: yes.
 */
WAVEBLAS_API waveblas_status waveblas_sparse_validate(waveblas_handle handle,
                                                      waveblas_sparse_matrix a, uint32_t wanted,
                                                      uint32_t* found);

/** @} */

#ifdef __cplusplus
}
#endif

#endif
