#include "api/checks.hpp"

#include <algorithm>

#include "api/overlap.hpp"
#include "api/structure_checks.hpp"

namespace waveblas {
namespace {

/// Wide enough for the product of two sizes.
__extension__ using Wide = __int128;

// Leaves room for the kernels to round a size up to a whole tile.
constexpr int64_t max_bytes = int64_t{1} << 62;

void check_fits(const char* name, Wide elements, int32_t type) {
    if (elements > max_bytes / type_info(type).size) {
        fail(WAVEBLAS_INVALID_SIZE, name, " is too large: its size in bytes overflows");
    }
}

void check_count(const char* name, const char* field, int64_t count) {
    if (count < 0) fail(WAVEBLAS_INVALID_SIZE, name, ".", field, " is negative: ", count);
}

void check_part(const char* name, int64_t size) {
    if (size != WAVEBLAS_NO_SUCH_PART) return;
    fail(WAVEBLAS_INVALID_SIZE, name,
         " is a part that reaches outside its whole, or whose whole has a structure");
}

void check_flags(const char* name, uint32_t flags, Accepts accepts) {
    if ((flags & ~(structure_flags | WAVEBLAS_CONJUGATE)) != 0) {
        fail(WAVEBLAS_INVALID_VALUE, name, " has unknown flags: ", flags);
    }
    if ((flags & WAVEBLAS_CONJUGATE) != 0 && !accepts.conjugate) {
        fail(WAVEBLAS_INVALID_VALUE, name, " cannot be conjugated");
    }
}

Wide magnitude(int64_t value) {
    return value < 0 ? -Wide{value} : Wide{value};
}

/// `span` counts the elements of one member, gaps included.
void check_batch(const char* name, const waveblas_batch& batch, Accepts accepts, Wide span,
                 int32_t type) {
    if (batch.kind < WAVEBLAS_BATCH_NONE || batch.kind > WAVEBLAS_BATCH_POINTERS) {
        fail(WAVEBLAS_INVALID_VALUE, name, ".batch has the unknown kind ", batch.kind);
    }
    if (batch.kind != WAVEBLAS_BATCH_NONE && !accepts.batch) {
        fail(WAVEBLAS_INVALID_VALUE, name, " cannot be batched");
    }
    check_count(name, "batch.count", batch.count);
    if ((batch.kind == WAVEBLAS_BATCH_NONE && batch.count != 1) ||
        (batch.kind != WAVEBLAS_BATCH_STRIDED && batch.stride != 0) ||
        (batch.kind != WAVEBLAS_BATCH_POINTERS && batch.offset != 0)) {
        fail(WAVEBLAS_INVALID_VALUE, name, ".batch has a count, stride or offset of another kind");
    }
    check_fits(name, span, type);
    if (batch.count == 0) return;
    check_fits(name, span + magnitude(batch.stride) * (batch.count - 1) + magnitude(batch.offset),
               type);
}

/// The members of an output must be apart.
void check_written_members(const char* name, const waveblas_matrix& a) {
    if (!members_overlap(a)) return;
    if (a.batch.stride == 0) {
        fail(WAVEBLAS_INVALID_SIZE, name, ".batch.stride is 0, but ", name, " is written");
    }
    fail(WAVEBLAS_INVALID_VALUE, name, " is written, but its members overlap at a stride of ",
         a.batch.stride);
}

Wide span_of(int64_t length, int64_t lines, Wide line_stride) {
    return length == 0 || lines == 0 ? 0 : Wide{lines - 1} * line_stride + length;
}

void check_dense_data(const char* name, const void* data, int32_t type, waveblas_batch batch) {
    const bool indirect = batch.kind == WAVEBLAS_BATCH_POINTERS;
    check_pointer(name, "data", data, indirect ? int{alignof(void*)} : alignment_of(type));
}

template <class Sparse>
void check_sparse(const char* name, const Sparse& sparse, bool with_offsets, Accepts accepts) {
    check_type(name, sparse.type);
    check_flags(name, sparse.flags, accepts);
    check_reserved(name, sparse.reserved, sparse.indexing.reserved);
    const waveblas_indexing& indexing = sparse.indexing;
    if ((with_offsets && !is_type(indexing.offset_type)) || !is_type(indexing.index_type)) {
        fail(WAVEBLAS_INVALID_VALUE, name, ".indexing has an unknown type");
    }
    if (indexing.base != 0 && indexing.base != 1) {
        fail(WAVEBLAS_INVALID_VALUE, name, ".indexing.base is ", indexing.base,
             ", expected 0 or 1");
    }
    if (sparse.entries == WAVEBLAS_UNKNOWN_ENTRIES) {
        if (accepts.unknown_entries) return;
        fail(WAVEBLAS_INVALID_SIZE, name, ".entries is unknown, but this call needs it");
    }
    check_count(name, "entries", sparse.entries);
    check_fits(name, sparse.entries, WAVEBLAS_C64);
}

void check_sparse_batch(const char* name, const waveblas_sparse_matrix& a, Accepts accepts) {
    check_reserved(name, {}, a.batch.reserved);
    check_batch(name, a.batch, accepts, std::max<int64_t>(0, a.entries), WAVEBLAS_C64);
    if (a.batch.kind == WAVEBLAS_BATCH_POINTERS) {
        fail(WAVEBLAS_INVALID_VALUE, name, " is sparse, so cannot be a batch of pointers");
    }
    if (a.batch.kind == WAVEBLAS_BATCH_NONE && (a.offset_stride != 0 || a.index_stride != 0)) {
        fail(WAVEBLAS_INVALID_VALUE, name, " has an offset or index stride, but is not batched");
    }
    for (const int64_t stride : {a.offset_stride, a.index_stride}) {
        check_fits(name, magnitude(stride) * a.batch.count, WAVEBLAS_I64);
    }
}

constexpr int64_t largest_block_side = 1 << 15;

void check_format(const char* name, const waveblas_sparse_matrix& a, Accepts accepts) {
    if (!is_format(a.format)) {
        fail(WAVEBLAS_INVALID_VALUE, name, " has the unknown format ", a.format);
    }
    if ((has_blocks(a) && !accepts.blocks) || (has_slots(a) && !accepts.slots)) {
        fail(WAVEBLAS_INVALID_VALUE, name, " has the format ", format_name(a),
             ", which this routine does not take");
    }
}

/// The matrix without the fields that only blocks give a meaning.
waveblas_sparse_matrix without_blocks(waveblas_sparse_matrix a) {
    if (!has_blocks(a)) return a;
    a.flags &= ~uint32_t{WAVEBLAS_TRANSPOSED_BLOCKS};
    a.reserved[0] = 0;
    return a;
}

void check_padding(const char* name, const waveblas_sparse_matrix& a) {
    const int64_t side = block_side(a);
    if (side < 1 || side > largest_block_side) {
        fail(WAVEBLAS_INVALID_SIZE, name, " has blocks of side ", side, ", expected 1 to ",
             largest_block_side);
    }
    if (a.rows % side != 0 || a.cols % side != 0) {
        fail(WAVEBLAS_INVALID_SIZE, name, " is ", a.rows, " x ", a.cols, ", which blocks of side ",
             side, " do not divide");
    }
    check_fits(name, Wide{a.entries} * values_per_entry(a), WAVEBLAS_C64);
    if (has_slots(a) && a.entries != 0 &&
        (a.entries < 0 || count_lines(a) == 0 || a.entries % count_lines(a) != 0)) {
        fail(WAVEBLAS_INVALID_SIZE, name, ".entries is no width times its ", count_lines(a),
             " lines");
    }
    if (is_mirrored(a) || a.batch.kind != WAVEBLAS_BATCH_NONE) {
        fail(WAVEBLAS_INVALID_VALUE, name, " has the format ", format_name(a),
             ", so cannot be symmetric, Hermitian or batched");
    }
}

}  // namespace

void check_type(const char* name, int32_t type) {
    if (!is_type(type)) fail(WAVEBLAS_INVALID_VALUE, name, " has the unknown type ", type);
}

void check_reserved(const char* name, std::span<const int64_t> reserved, int32_t nested) {
    if (nested != 0 || std::any_of(reserved.begin(), reserved.end(), [](auto v) { return v; })) {
        fail(WAVEBLAS_INVALID_VALUE, name, " has a reserved field that is not zero");
    }
}

void check_pointer(const char* name, const char* field, const void* pointer, int alignment) {
    if (pointer == nullptr) fail(WAVEBLAS_INVALID_POINTER, name, ".", field, " is null");
    if ((reinterpret_cast<uintptr_t>(pointer) & (alignment - 1)) != 0) {
        fail(WAVEBLAS_INVALID_POINTER, name, ".", field, " is not aligned to ", alignment,
             " bytes");
    }
}

void check_view(const char* name, const waveblas_vector& x, Accepts accepts) {
    check_part(name, x.size);
    check_type(name, x.type);
    check_flags(name, x.flags, accepts);
    if (has_any(x, structure_flags)) check_accepted(name, x.flags, {});
    check_reserved(name, x.reserved, x.batch.reserved);
    check_count(name, "size", x.size);
    if (x.increment == 0 && x.size > 1 && !accepts.repeats) {
        fail(WAVEBLAS_INVALID_SIZE, name, ".increment is 0, but ", name, " is written");
    }
    check_batch(name, x.batch, accepts, span_of(1, x.size, magnitude(x.increment)), x.type);
    check_fits(name, std::max(Wide{x.size} * x.batch.count, magnitude(x.increment)), x.type);
    if (x.batch.count > 1 && !accepts.repeats) check_written_members(name, as_column(x));
}

void check_view(const char* name, const waveblas_matrix& a, Accepts accepts) {
    check_part(name, std::min(a.rows, a.cols));
    check_type(name, a.type);
    check_flags(name, a.flags, accepts);
    const size_t words_in_use = has_any(a, WAVEBLAS_BANDED) ? 1 : 0;
    check_reserved(name, std::span(a.reserved).subspan(words_in_use), a.batch.reserved);
    check_count(name, "rows", a.rows);
    check_count(name, "cols", a.cols);
    if (has_any(a, structure_flags)) {
        check_structure(name, a);
        check_fits(name, std::max(a.rows, a.cols), a.type);
        if (has_any(a, WAVEBLAS_PACKED)) check_fits(name, Wide{a.rows} * (a.rows + 1) / 2, a.type);
    }
    if (!is_col_major(a) && !is_col_major(waveblas_transposed(a))) {
        fail(WAVEBLAS_INVALID_SIZE, name, " is ", a.rows, " x ", a.cols, " with strides ",
             a.row_stride, " and ", a.col_stride,
             ", expected 1 and a leading dimension of at least ",
             a.row_stride == 1 ? a.rows : a.cols);
    }
    const waveblas_matrix array = storage_of(a);
    check_batch(name, a.batch, accepts, span_of(array.rows, array.cols, array.col_stride), a.type);
    check_fits(name, Wide{array.rows} * array.cols * a.batch.count, a.type);
    if (a.batch.count > 1 && !accepts.repeats) check_written_members(name, a);
    if (has_any(a, structure_flags)) check_accepted(name, a, accepts);
}

void check_view(const char* name, const waveblas_sparse_vector& x, Accepts accepts) {
    check_sparse(name, x, false, accepts);
    if (has_any(x, structure_flags)) check_accepted(name, x.flags, {});
    check_count(name, "size", x.size);
    if (x.size == 0) check_extent(name, "entries", x.entries, 0);
}

void check_view(const char* name, const waveblas_sparse_matrix& a, Accepts accepts) {
    check_format(name, a, accepts);
    check_sparse(name, without_blocks(a), has_offsets(a), accepts);
    check_count(name, "rows", a.rows);
    check_count(name, "cols", a.cols);
    check_fits(name, std::max(a.rows, a.cols), WAVEBLAS_I64);
    if (has_offsets(a) && a.indexing.offset_type == WAVEBLAS_I32 &&
        a.entries > INT32_MAX - a.indexing.base) {
        fail(WAVEBLAS_INVALID_SIZE, name, " has ", a.entries, " entries, too many for i32 offsets");
    }
    if (has_any(a, structure_flags)) check_structure(name, a, accepts);
    check_sparse_batch(name, a, accepts);
    if (is_padded(a)) check_padding(name, a);
}

void check_result(const char* name, const waveblas_result& result, int64_t count) {
    if (result.kind != WAVEBLAS_RESULT_HOST && result.kind != WAVEBLAS_RESULT_DEVICE) {
        fail(WAVEBLAS_INVALID_VALUE, name, " has the unknown kind ", result.kind);
    }
    check_type(name, result.type);
    check_reserved(name, result.reserved);
    check_fits(name, count, result.type);
}

void check_data(const char* name, const waveblas_vector& x) {
    check_dense_data(name, x.data, x.type, x.batch);
}

void check_data(const char* name, const waveblas_matrix& a) {
    check_dense_data(name, a.data, a.type, a.batch);
}

void check_data(const char* name, const waveblas_sparse_vector& x) {
    check_pointer(name, "values", x.values, alignment_of(x.type));
    check_pointer(name, "indices", x.indices, alignment_of(x.indexing.index_type));
}

void check_data(const char* name, const waveblas_sparse_matrix& a) {
    if (has_offsets(a)) {
        check_pointer(name, "offsets", a.offsets, alignment_of(a.indexing.offset_type));
    }
    // With the count unknown, null values mean that there are no entries.
    if (a.entries == 0 || (a.entries == WAVEBLAS_UNKNOWN_ENTRIES && a.values == nullptr)) return;
    const int index_alignment = alignment_of(a.indexing.index_type);
    check_pointer(name, "values", a.values, alignment_of(a.type));
    if (has_row_indices(a)) check_pointer(name, "row_indices", a.row_indices, index_alignment);
    if (has_col_indices(a)) check_pointer(name, "col_indices", a.col_indices, index_alignment);
}

void check_index_types(const char* name, const waveblas_sparse_matrix& a) {
    const auto [offsets, indices, base, reserved] = indexing_of(a);
    const bool narrow = indices == WAVEBLAS_I32 && offsets == WAVEBLAS_I32;
    const bool wide =
        offsets == WAVEBLAS_I64 && (indices == WAVEBLAS_I32 || indices == WAVEBLAS_I64);
    if (!narrow && !wide) {
        fail(WAVEBLAS_UNSUPPORTED_TYPES, name, " has ", type_info(offsets).name, " offsets and ",
             type_info(indices).name, " indices; supported are (i32, i32) (i64, i32) (i64, i64)");
    }
}

void check_structured_type(const char* name, const waveblas_matrix& a) {
    const int32_t real = type_info(a.type).real;
    if (has_any(a, structure_flags) && real != WAVEBLAS_F32 && real != WAVEBLAS_F64) {
        fail(WAVEBLAS_UNSUPPORTED_TYPES, name, " has type ", type_info(a.type).name,
             "; with a structure, supported are f32, f64, c32 and c64");
    }
}

void check_memory(int32_t memory) {
    if (memory != WAVEBLAS_HOST_MEMORY && memory != WAVEBLAS_DEVICE_MEMORY)
        fail(WAVEBLAS_INVALID_VALUE, "memory has the unknown value ", memory);
}

void check_same_type(const char* name, int32_t type, int32_t expected) {
    if (type != expected) {
        fail(WAVEBLAS_UNSUPPORTED_TYPES, name, " has type ", type_info(type).name, ", expected ",
             type_info(expected).name);
    }
}

void check_extent(const char* name, const char* unit, int64_t extent, int64_t expected) {
    if (extent != expected) {
        fail(WAVEBLAS_INVALID_SIZE, name, " has ", extent, " ", unit, ", expected ", expected);
    }
}

void check_members(const char* name, const waveblas_batch& input, const waveblas_batch& output) {
    if (input.kind != WAVEBLAS_BATCH_NONE) {
        check_extent(name, "batch members", input.count, output.count);
    }
}

void check_input(const char* name, const waveblas_vector& x, int64_t size, int32_t type,
                 const waveblas_batch& output, Accepts accepts) {
    check_view(name, x, accepts);
    check_same_type(name, x.type, type);
    check_extent(name, "elements", x.size, size);
    check_members(name, x.batch, output);
}

void check_input(const char* name, const waveblas_matrix& a, const waveblas_matrix& output) {
    check_view(name, a, dense_input);
    check_same_type(name, a.type, output.type);
    check_shape(name, a, output.rows, output.cols);
    check_members(name, a.batch, output.batch);
}

void check_triangle(const char* name, const waveblas_matrix& a, int64_t order, int32_t type,
                    const waveblas_batch& output, bool any_storage) {
    Accepts accepts = dense_input;
    accepts.triangular = accepts.unit_diagonal = true;
    accepts.banded = accepts.packed = any_storage;
    check_view(name, a, accepts);
    if (!has_any(a, triangle_flags))
        fail(WAVEBLAS_INVALID_VALUE, name, " is marked neither lower nor upper");
    check_same_type(name, a.type, type);
    check_shape(name, a, order, order);
    check_members(name, a.batch, output);
}

}  // namespace waveblas
