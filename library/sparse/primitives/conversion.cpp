#include "sparse/primitives/conversion.hpp"

#include <utility>

namespace waveblas {
namespace {

void check_holds(const char* name, int32_t type, int64_t largest) {
    if (type == WAVEBLAS_I32 && largest > INT32_MAX) {
        fail(WAVEBLAS_INVALID_SIZE, name, " must hold up to ", largest, ", too much for i32");
    }
}

}  // namespace

void check_integers(const char* name, const waveblas_vector& x, int64_t largest) {
    check_view(name, x);
    if (x.type != WAVEBLAS_I32 && x.type != WAVEBLAS_I64) {
        fail(WAVEBLAS_UNSUPPORTED_TYPES, name, " has type ", type_info(x.type).name,
             ", expected i32 or i64");
    }
    if (x.increment != 1) {
        fail(WAVEBLAS_INVALID_SIZE, name, ".increment is ", x.increment, ", expected 1");
    }
    if (x.size == 0) return;
    check_holds(name, x.type, largest);
    check_data(name, x);
}

void check_index_range(const char* name, const waveblas_sparse_matrix& a) {
    const auto check = [&](const char* field, int64_t extent) {
        check_holds(join(name, field).c_str(), a.indexing.index_type,
                    extent / block_side(a) - 1 + a.indexing.base);
    };
    if (has_row_indices(a)) check(".row_indices", a.rows);
    if (has_col_indices(a)) check(".col_indices", a.cols);
}

void check_room_for_entries(const char* name, const waveblas_sparse_matrix& a) {
    if (a.rows == 0 || a.cols == 0) check_extent(name, "entries", a.entries, 0);
}

void check_arrays(const char* name, const waveblas_sparse_matrix& a, bool with_values,
                  bool with_indices) {
    // Stands in for an array that is not needed.
    alignas(double) static constexpr char unused = 0;
    waveblas_sparse_matrix needed = a;
    if (!with_values) needed.values = &unused;
    if (!with_indices) needed.row_indices = needed.col_indices = &unused;
    if (by_lines(a).rows == 0 && a.offsets == nullptr) needed.offsets = &unused;
    check_data(name, needed);
}

CallDescription describe_sparse(const Context& context, std::string function,
                                const waveblas_sparse_matrix& a) {
    CallDescription description(context, std::move(function));
    description.type("r", a.type).shape("m", a.rows).shape("n", a.cols);
    if (a.entries == WAVEBLAS_UNKNOWN_ENTRIES) return description.shape("unknown_entries", 1);
    return description.shape("sizennz", a.entries);
}

CallDescription& describe_storage(CallDescription& description, const waveblas_sparse_matrix& a) {
    if (has_blocks(a)) {
        description.shape("blockdim", block_side(a))
            .shape("direction", has_any(a, WAVEBLAS_TRANSPOSED_BLOCKS) ? 1 : 0);
    }
    if (has_any(a, triangle_flags)) {
        description.shape("uplo", has_any(a, WAVEBLAS_LOWER) ? "L" : "U")
            .shape("diag", has_any(a, WAVEBLAS_UNIT_DIAGONAL) ? "U" : "N");
    }
    return description.indexing(indexing_of(a));
}

}  // namespace waveblas
