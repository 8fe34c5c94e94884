#include "sparse/primitives/staged_output.hpp"

#include <algorithm>

#include "sparse/primitives/conversion.hpp"
#include "sparse/primitives/index_check.hpp"
#include "sparse/primitives/sparse_overlap.hpp"

namespace waveblas {
namespace {

void check_parts(uint32_t parts) {
    if (parts == 0 || parts > WAVEBLAS_ALL_PARTS || parts == (WAVEBLAS_OFFSETS | WAVEBLAS_VALUES)) {
        fail(WAVEBLAS_INVALID_VALUE, "parts is ", parts,
             ", expected one stage or several that follow each other");
    }
}

waveblas_sparse_matrix with_only(waveblas_sparse_matrix a, uint32_t parts) {
    if ((parts & WAVEBLAS_OFFSETS) == 0) a.offsets = nullptr;
    if ((parts & WAVEBLAS_INDICES) == 0) a.row_indices = a.col_indices = nullptr;
    if ((parts & WAVEBLAS_VALUES) == 0) a.values = nullptr;
    return a;
}

}  // namespace

StagedOutput::StagedOutput(const Context& context, const char* known_as,
                           const waveblas_sparse_matrix& given, uint32_t wanted_parts,
                           const waveblas_result& given_total, Accepts accepts)
    : name(known_as),
      matrix(given),
      parts(wanted_parts),
      total{"total", given_total, Report::integers} {
    accepts.unknown_entries = true;
    check_view(name, matrix, accepts);
    if (is_coordinate(matrix)) {
        fail(WAVEBLAS_INVALID_VALUE, name,
             " has the format coo, which this routine does not write");
    }
    check_index_types(name, matrix);
    check_index_range(name, matrix);
    check_parts(parts);
    if (!writes(WAVEBLAS_OFFSETS)) total.result.data = nullptr;
    total.check(context, writes(WAVEBLAS_OFFSETS));

    if (!writes(WAVEBLAS_VALUES))
        matrix = with_only(matrix, writes(WAVEBLAS_INDICES) ? parts | WAVEBLAS_OFFSETS : parts);
    // Offsets that are given decide, so a count of zero is trusted only beside a null array.
    const bool has_arrays = by_lines(matrix).col_indices != nullptr &&
                            (matrix.values != nullptr || !writes(WAVEBLAS_VALUES));
    if (matrix.entries == 0 && has_offsets(matrix) && !writes(WAVEBLAS_OFFSETS) && has_arrays)
        matrix.entries = WAVEBLAS_UNKNOWN_ENTRIES;
}

int64_t StagedOutput::room() const {
    int64_t most = total.result.type == WAVEBLAS_I32 ? INT32_MAX : INT64_MAX;
    if (has_offsets(matrix) && matrix.indexing.offset_type == WAVEBLAS_I32)
        most = INT32_MAX - matrix.indexing.base;
    if (!writes(WAVEBLAS_INDICES) || matrix.entries == WAVEBLAS_UNKNOWN_ENTRIES) return most;
    return std::min(most, has_slots(matrix) ? slots_per_line(matrix) : matrix.entries);
}

void StagedOutput::check_data(Context& context) const {
    waveblas_sparse_matrix needed = matrix;
    needed.entries = writes_entries() ? 1 : 0;
    check_arrays(name, needed, writes(WAVEBLAS_VALUES));
    const SparseArrays arrays(name, matrix);
    arrays.check_apart_from_each_other();
    if (total.is_wanted())
        arrays.check_apart(total.name, as_column(total.result.data, total.result.type, 1));
    if (context.checks_indices() && !writes(WAVEBLAS_OFFSETS) && writes_entries())
        check_indices(context, name,
                      with_only(matrix, WAVEBLAS_ALL_PARTS & ~(parts & WAVEBLAS_INDICES)));
}

void StagedOutput::check_apart(const char* input_name, const waveblas_sparse_matrix& input) const {
    SparseArrays(input_name, input).check_apart(SparseArrays(name, with_only(matrix, parts)));
}

void StagedOutput::read_first(const Context& context, Scratch& scratch, Scalar& scalar) const {
    waveblas::read_first(context, scratch, scalar, values_of(matrix));
}

CallDescription& StagedOutput::describe(CallDescription& description) const {
    description.address(name, matrix.values)
        .output_indexing(indexing_of(matrix))
        .shape("parts", parts);
    return writes(WAVEBLAS_OFFSETS) ? total.describe(description) : description;
}

}  // namespace waveblas
