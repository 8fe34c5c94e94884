// The layouts and values that built programs rely on, for 64-bit targets. abi/check does not see
// most enumerators, because structs hold them as plain integers. Add what the header gains; to
// change a line is to break the ABI.
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <waveblas/waveblas.hpp>

#define PIN_STRUCT(name, size, alignment) \
    static_assert(sizeof(name) == (size) && alignof(name) == (alignment))
#define PIN_FIELD(name, field, type, offset) \
    static_assert(offsetof(name, field) == (offset) && std::is_same_v<decltype(name::field), type>)

PIN_STRUCT(waveblas_scalar, 56, 8);
PIN_FIELD(waveblas_scalar, kind, int32_t, 0);
PIN_FIELD(waveblas_scalar, type, int32_t, 4);
PIN_FIELD(waveblas_scalar, real, double, 8);
PIN_FIELD(waveblas_scalar, imag, double, 16);
PIN_FIELD(waveblas_scalar, value, const void*, 24);
PIN_FIELD(waveblas_scalar, divisor, const void*, 32);
PIN_FIELD(waveblas_scalar, reserved, int64_t[2], 40);

PIN_STRUCT(waveblas_result, 32, 8);
PIN_FIELD(waveblas_result, kind, int32_t, 0);
PIN_FIELD(waveblas_result, type, int32_t, 4);
PIN_FIELD(waveblas_result, data, void*, 8);
PIN_FIELD(waveblas_result, reserved, int64_t[2], 16);

PIN_STRUCT(waveblas_batch, 32, 8);
PIN_FIELD(waveblas_batch, kind, int32_t, 0);
PIN_FIELD(waveblas_batch, reserved, int32_t, 4);
PIN_FIELD(waveblas_batch, count, int64_t, 8);
PIN_FIELD(waveblas_batch, stride, int64_t, 16);
PIN_FIELD(waveblas_batch, offset, int64_t, 24);

PIN_STRUCT(waveblas_vector, 80, 8);
PIN_FIELD(waveblas_vector, data, const void*, 0);
PIN_FIELD(waveblas_vector, type, int32_t, 8);
PIN_FIELD(waveblas_vector, flags, uint32_t, 12);
PIN_FIELD(waveblas_vector, size, int64_t, 16);
PIN_FIELD(waveblas_vector, increment, int64_t, 24);
PIN_FIELD(waveblas_vector, batch, waveblas_batch, 32);
PIN_FIELD(waveblas_vector, reserved, int64_t[2], 64);

PIN_STRUCT(waveblas_matrix, 96, 8);
PIN_FIELD(waveblas_matrix, data, const void*, 0);
PIN_FIELD(waveblas_matrix, type, int32_t, 8);
PIN_FIELD(waveblas_matrix, flags, uint32_t, 12);
PIN_FIELD(waveblas_matrix, rows, int64_t, 16);
PIN_FIELD(waveblas_matrix, cols, int64_t, 24);
PIN_FIELD(waveblas_matrix, row_stride, int64_t, 32);
PIN_FIELD(waveblas_matrix, col_stride, int64_t, 40);
PIN_FIELD(waveblas_matrix, batch, waveblas_batch, 48);
PIN_FIELD(waveblas_matrix, reserved, int64_t[2], 80);

PIN_STRUCT(waveblas_indexing, 16, 4);
PIN_FIELD(waveblas_indexing, offset_type, int32_t, 0);
PIN_FIELD(waveblas_indexing, index_type, int32_t, 4);
PIN_FIELD(waveblas_indexing, base, int32_t, 8);
PIN_FIELD(waveblas_indexing, reserved, int32_t, 12);

PIN_STRUCT(waveblas_sparse_vector, 104, 8);
PIN_FIELD(waveblas_sparse_vector, values, const void*, 0);
PIN_FIELD(waveblas_sparse_vector, indices, const void*, 8);
PIN_FIELD(waveblas_sparse_vector, type, int32_t, 16);
PIN_FIELD(waveblas_sparse_vector, flags, uint32_t, 20);
PIN_FIELD(waveblas_sparse_vector, size, int64_t, 24);
PIN_FIELD(waveblas_sparse_vector, entries, int64_t, 32);
PIN_FIELD(waveblas_sparse_vector, indexing, waveblas_indexing, 40);
PIN_FIELD(waveblas_sparse_vector, reserved, int64_t[6], 56);

PIN_STRUCT(waveblas_sparse_matrix, 176, 8);
PIN_FIELD(waveblas_sparse_matrix, values, const void*, 0);
PIN_FIELD(waveblas_sparse_matrix, offsets, const void*, 8);
PIN_FIELD(waveblas_sparse_matrix, row_indices, const void*, 16);
PIN_FIELD(waveblas_sparse_matrix, col_indices, const void*, 24);
PIN_FIELD(waveblas_sparse_matrix, type, int32_t, 32);
PIN_FIELD(waveblas_sparse_matrix, flags, uint32_t, 36);
PIN_FIELD(waveblas_sparse_matrix, format, int64_t, 40);
PIN_FIELD(waveblas_sparse_matrix, rows, int64_t, 48);
PIN_FIELD(waveblas_sparse_matrix, cols, int64_t, 56);
PIN_FIELD(waveblas_sparse_matrix, entries, int64_t, 64);
PIN_FIELD(waveblas_sparse_matrix, indexing, waveblas_indexing, 72);
PIN_FIELD(waveblas_sparse_matrix, batch, waveblas_batch, 88);
PIN_FIELD(waveblas_sparse_matrix, offset_stride, int64_t, 120);
PIN_FIELD(waveblas_sparse_matrix, index_stride, int64_t, 128);
PIN_FIELD(waveblas_sparse_matrix, plan, waveblas_plan, 136);
PIN_FIELD(waveblas_sparse_matrix, reserved, int64_t[4], 144);

static_assert(sizeof(waveblas_status) == 4);
static_assert(WAVEBLAS_SUCCESS == 0);
static_assert(WAVEBLAS_INVALID_HANDLE == 1);
static_assert(WAVEBLAS_INVALID_POINTER == 2);
static_assert(WAVEBLAS_INVALID_SIZE == 3);
static_assert(WAVEBLAS_INVALID_VALUE == 4);
static_assert(WAVEBLAS_INVALID_INDEX == 5);
static_assert(WAVEBLAS_UNSUPPORTED_TYPES == 6);
static_assert(WAVEBLAS_OUT_OF_MEMORY == 7);
static_assert(WAVEBLAS_NO_DEVICE == 8);
static_assert(WAVEBLAS_WRONG_ARCHITECTURE == 9);
static_assert(WAVEBLAS_RUNTIME_ERROR == 10);

static_assert(sizeof(waveblas_type) == 4);
static_assert(WAVEBLAS_I8 == 1);
static_assert(WAVEBLAS_I32 == 2);
static_assert(WAVEBLAS_I64 == 3);
static_assert(WAVEBLAS_F16 == 4);
static_assert(WAVEBLAS_BF16 == 5);
static_assert(WAVEBLAS_F32 == 6);
static_assert(WAVEBLAS_F64 == 7);
static_assert(WAVEBLAS_C32 == 8);
static_assert(WAVEBLAS_C64 == 9);

static_assert(sizeof(waveblas_flag) == 4);
static_assert(WAVEBLAS_CONJUGATE == 1);
static_assert(WAVEBLAS_SYMMETRIC == 2);
static_assert(WAVEBLAS_HERMITIAN == 4);
static_assert(WAVEBLAS_LOWER == 8);
static_assert(WAVEBLAS_UPPER == 16);
static_assert(WAVEBLAS_UNIT_DIAGONAL == 32);
static_assert(WAVEBLAS_BANDED == 64);
static_assert(WAVEBLAS_PACKED == 128);
static_assert(WAVEBLAS_TRANSPOSED_BLOCKS == 256);

static_assert(sizeof(waveblas_scalar_kind) == 4);
static_assert(WAVEBLAS_SCALAR_LITERAL == 1);
static_assert(WAVEBLAS_SCALAR_HOST == 2);
static_assert(WAVEBLAS_SCALAR_DEVICE == 3);

static_assert(sizeof(waveblas_result_kind) == 4);
static_assert(WAVEBLAS_RESULT_HOST == 1);
static_assert(WAVEBLAS_RESULT_DEVICE == 2);

static_assert(WAVEBLAS_MATH_DEFAULT == 0);
static_assert(WAVEBLAS_MATH_TF32 == 1);

static_assert(sizeof(waveblas_batch_kind) == 4);
static_assert(WAVEBLAS_BATCH_NONE == 0);
static_assert(WAVEBLAS_BATCH_STRIDED == 1);
static_assert(WAVEBLAS_BATCH_POINTERS == 2);

static_assert(sizeof(waveblas_format) == 4);
static_assert(WAVEBLAS_CSR == 1);
static_assert(WAVEBLAS_CSC == 2);
static_assert(WAVEBLAS_COO == 3);
static_assert(WAVEBLAS_BSR == 4);
static_assert(WAVEBLAS_BSC == 5);
static_assert(WAVEBLAS_ELL == 6);
static_assert(WAVEBLAS_ELL_BY_COLUMN == 7);

static_assert(WAVEBLAS_OFFSETS == 1);
static_assert(WAVEBLAS_INDICES == 2);
static_assert(WAVEBLAS_VALUES == 4);
static_assert(WAVEBLAS_ALL_PARTS == 7);

static_assert(sizeof(waveblas_finding) == 4);
static_assert(WAVEBLAS_FOUND_ZERO == 0x1);
static_assert(WAVEBLAS_FOUND_SUBNORMAL == 0x2);
static_assert(WAVEBLAS_FOUND_INF == 0x4);
static_assert(WAVEBLAS_FOUND_NAN == 0x8);
static_assert(WAVEBLAS_FOUND_BAD_OFFSET == 0x10);
static_assert(WAVEBLAS_FOUND_WRONG_COUNT == 0x20);
static_assert(WAVEBLAS_FOUND_BAD_INDEX == 0x40);
static_assert(WAVEBLAS_FOUND_REPEAT == 0x80);
static_assert(WAVEBLAS_FOUND_UNSORTED_LINE == 0x100);
static_assert(WAVEBLAS_FOUND_UNSORTED_COO_ROWS == 0x200);
static_assert(WAVEBLAS_FOUND_ABOVE_DIAGONAL == 0x400);
static_assert(WAVEBLAS_FOUND_BELOW_DIAGONAL == 0x800);
static_assert(WAVEBLAS_FOUND_LATE_START == 0x1000);

static_assert(WAVEBLAS_UNKNOWN_ENTRIES == INT64_MIN);
