#include "sparse/primitives/sparse_overlap.hpp"

#include <algorithm>

#include "sparse/primitives/index_check.hpp"

namespace waveblas {
namespace {

waveblas_matrix array_of(const waveblas_sparse_matrix& a, const void* data, int32_t type,
                         int64_t size, int64_t member_stride) {
    return waveblas_batched(as_column(data, type, size),
                            waveblas_strided(a.batch.count, member_stride));
}

int64_t least_entries(const waveblas_sparse_matrix& a) {
    return a.entries == WAVEBLAS_UNKNOWN_ENTRIES ? 1 : a.entries;
}

waveblas_matrix offsets_of(const waveblas_sparse_matrix& a) {
    return array_of(a, a.offsets, a.indexing.offset_type, count_lines(a) + 1, a.offset_stride);
}

waveblas_matrix indices_of(const waveblas_sparse_matrix& a, const void* data) {
    return array_of(a, data, a.indexing.index_type, least_entries(a), a.index_stride);
}

/// An unbatched CSR or CSC matrix, with its values and indices cut to those that the offsets span.
waveblas_sparse_matrix as_stored(const Context& context, waveblas_sparse_matrix a) {
    const UntrustedArray offsets{a.offsets, a.indexing.offset_type, count_lines(a) + 1};
    const int64_t first = offsets.fetch(context, 0) - a.indexing.base;
    a.entries = offsets.fetch(context, offsets.size - 1) - a.indexing.base - first;
    a.values = advanced(a.values, a.type, first * values_per_entry(a));
    a.row_indices = advanced(a.row_indices, a.indexing.index_type, first);
    a.col_indices = advanced(a.col_indices, a.indexing.index_type, first);
    return a;
}

}  // namespace

waveblas_matrix values_of(const waveblas_sparse_matrix& a) {
    return array_of(a, a.values, a.type, least_entries(a) * values_per_entry(a), a.batch.stride);
}

SparseArrays::SparseArrays(const char* name, const waveblas_sparse_matrix& a)
    : arrays_{Array{{name, ".values"}, values_of(a)},
              compresses_rows(a)
                  ? Array{{name, ".offsets"}, offsets_of(a)}
                  : Array{{name, ".row_indices"},
                          indices_of(a, has_row_indices(a) ? a.row_indices : nullptr)},
              compresses_columns(a)
                  ? Array{{name, ".offsets"}, offsets_of(a)}
                  : Array{{name, ".col_indices"},
                          indices_of(a, has_col_indices(a) ? a.col_indices : nullptr)}} {}

bool SparseArrays::overlap(const waveblas_matrix& other) const {
    return std::ranges::any_of(arrays_,
                               [&](const Array& array) { return overlaps(array.view, other); });
}

bool SparseArrays::overlap_each_other() const {
    const auto& [values, rows, cols] = arrays_;
    return overlaps(values.view, rows.view) || overlaps(values.view, cols.view) ||
           overlaps(rows.view, cols.view);
}

void SparseArrays::check_apart(OperandName other_name, const waveblas_matrix& other) const {
    for (const auto& [name, view] : arrays_) waveblas::check_apart(name, view, other_name, other);
}

void SparseArrays::check_apart(const SparseArrays& others) const {
    for (const auto& [name, view] : others.arrays_) check_apart(name, view);
}

void SparseArrays::check_apart_from_each_other() const {
    const auto& [values, rows, cols] = arrays_;
    waveblas::check_apart(values.name, values.view, rows.name, rows.view);
    waveblas::check_apart(values.name, values.view, cols.name, cols.view);
    waveblas::check_apart(rows.name, rows.view, cols.name, cols.view);
}

void check_entries_apart(const Context& context, const char* name, const waveblas_sparse_matrix& a,
                         const char* output_name, const waveblas_matrix& output) {
    const SparseArrays arrays(name, a);
    if (!arrays.overlap(output)) return;
    if (!has_offsets(a) || context.capturing()) arrays.check_apart(output_name, output);
    check_apart({name, ".offsets"}, offsets_of(a), output_name, output);
    for (int64_t number = 0; number < a.batch.count; ++number) {
        SparseArrays(name, as_stored(context, member_of(a, number)))
            .check_apart(output_name, output);
    }
}

}  // namespace waveblas
