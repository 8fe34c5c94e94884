// Each stage relies on the one before: offsets, then indices, then order and values.
#include "sparse/convert/sparse_validate/sparse_validate.hpp"

#include "dense/level1/classify/classify.hpp"
#include "sparse/convert/count_nonzeros/count_nonzeros.hpp"
#include "sparse/primitives/conversion.hpp"
#include "sparse/primitives/index_check.hpp"

using namespace waveblas;

namespace {

constexpr uint32_t value_findings =
    WAVEBLAS_FOUND_ZERO | WAVEBLAS_FOUND_SUBNORMAL | WAVEBLAS_FOUND_INF | WAVEBLAS_FOUND_NAN;
constexpr uint32_t range_findings = WAVEBLAS_FOUND_BAD_OFFSET | WAVEBLAS_FOUND_WRONG_COUNT |
                                    WAVEBLAS_FOUND_BAD_INDEX | WAVEBLAS_FOUND_LATE_START;
constexpr uint32_t sides = WAVEBLAS_FOUND_ABOVE_DIAGONAL | WAVEBLAS_FOUND_BELOW_DIAGONAL;

struct OffsetFindings {
    uint32_t found = 0;
    int64_t first_entry = 0;
};

OffsetFindings examine_offsets(Context& context, const waveblas_sparse_matrix& a) {
    if (!has_offsets(a)) return {};
    if (a.offsets == nullptr) return {a.entries == 0 ? 0 : uint32_t{WAVEBLAS_FOUND_WRONG_COUNT}};
    const UntrustedArray offsets{a.offsets, a.indexing.offset_type, a.rows + 1};
    const int64_t first = offsets.fetch(context, 0);
    int64_t count = 0;
    uint32_t found = 0;
    if (__builtin_sub_overflow(offsets.fetch(context, a.rows), first, &count) ||
        count != a.entries) {
        found |= WAVEBLAS_FOUND_WRONG_COUNT;
    }
    if (offsets.find_bad(context, {a.indexing.base, INT64_MAX, true}) >= 0) {
        found |= WAVEBLAS_FOUND_BAD_OFFSET;
    }
    return {found, found == 0 ? first - a.indexing.base : 0};
}

bool has_bad_index(Context& context, const waveblas_sparse_matrix& a) {
    const auto leaves = [&](const void* data, int64_t extent) {
        const int32_t type = a.indexing.index_type;
        const UntrustedArray indices{data, type, a.entries};
        return indices.find_bad(context, IndexRule::within(extent, a.indexing.base)) >= 0;
    };
    return leaves(a.col_indices, a.cols) || (has_row_indices(a) && leaves(a.row_indices, a.rows));
}

uint32_t examine_values(Context& context, const waveblas_sparse_matrix& a) {
    const waveblas_matrix values = as_column(a.values, a.type, a.entries);
    if (a.type == WAVEBLAS_I8 || a.type == WAVEBLAS_I32) {
        int64_t nonzeros = 0;
        count_nonzeros_table().find({a.type, WAVEBLAS_I64})(
            context,
            {waveblas_transposed(values), {}, waveblas_host_result(WAVEBLAS_I64, &nonzeros)});
        return nonzeros < a.entries ? uint32_t{WAVEBLAS_FOUND_ZERO} : 0;
    }
    uint32_t found = 0;
    classify_table().find({a.type})(context, {values, &found});
    return found;
}

uint32_t validate(Context& context, Launcher<SparseValidateCall> examine_order,
                  const waveblas_sparse_matrix& given, uint32_t wanted) {
    waveblas_sparse_matrix a = by_lines(given);
    const auto [faults, first_entry] = examine_offsets(context, a);
    const bool starts_late = first_entry > 0;
    if (starts_late && (wanted & WAVEBLAS_FOUND_LATE_START) != 0) return WAVEBLAS_FOUND_LATE_START;
    if ((wanted & WAVEBLAS_COUNT_FROM_FIRST_OFFSET) == 0) {
        a.values = advanced(a.values, a.type, first_entry);
        a.col_indices = advanced(a.col_indices, a.indexing.index_type, first_entry);
    }
    if (faults != 0 || a.entries == 0) return faults;
    if (has_bad_index(context, a)) return WAVEBLAS_FOUND_BAD_INDEX;

    uint32_t found = 0;
    if ((wanted & order_findings) != 0) examine_order(context, {a, starts_late, wanted, &found});
    const bool on_one_side = (found & sides) != 0 && (found & sides) != sides;
    if (lines_are_columns(given) && on_one_side) found ^= sides;
    if ((wanted & value_findings) != 0) found |= examine_values(context, a);
    return found & wanted;
}

}  // namespace

waveblas_status waveblas_sparse_validate(waveblas_handle handle, waveblas_sparse_matrix a,
                                         uint32_t wanted, uint32_t* found) {
    return run_routine(handle, "sparse_validate", [&](Handle& context) {
        check_view("a", a);
        const auto launch = sparse_validate_table().find(
            {a.type, indexing_of(a).offset_type, a.indexing.index_type});
        if ((wanted & ~(value_findings | range_findings | order_findings |
                        WAVEBLAS_COUNT_FROM_FIRST_OFFSET)) != 0) {
            fail(WAVEBLAS_INVALID_VALUE, "wanted has unknown bits: ", wanted);
        }
        if (found == nullptr) fail(WAVEBLAS_INVALID_POINTER, "found is null");
        check_arrays("a", a, (wanted & value_findings) != 0);
        context.require_waiting();
        *found = validate(context, launch, a, wanted);
    });
}
