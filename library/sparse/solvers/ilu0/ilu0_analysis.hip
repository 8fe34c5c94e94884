// Makes a factor plan.
#include "api/overlap.hpp"
#include "sparse/convert/index_vectors/index_vectors.hpp"
#include "sparse/convert/sparse_convert/sparse_convert.hpp"
#include "sparse/convert/sparse_sort/sparse_sort.hpp"
#include "sparse/convert/sparse_validate/sparse_validate.hpp"
#include "sparse/solvers/ilu0/ilu0.hpp"
#include "sparse/solvers/levels/levels.hpp"

namespace waveblas {
namespace {

uint32_t find_disorder(Context& context, const waveblas_sparse_matrix& a) {
    uint32_t found = 0;
    sparse_validate_table().find({WAVEBLAS_I32, a.indexing.offset_type, a.indexing.index_type})(
        context, {a, /*starts_late=*/false, WAVEBLAS_FOUND_UNSORTED_LINE, &found});
    return found;
}

/// Copies the pattern into the plan, with the places as its values, and sorts it.
waveblas_sparse_matrix copy_sorted(Context& context, Scratch& scratch,
                                   const waveblas_sparse_matrix& given, const FactorPlan& plan) {
    const waveblas_sparse_matrix a = waveblas_csr(
        plan.entry_type, given.rows, given.cols, given.entries, plan.offsets, plan.columns,
        plan.places, waveblas_indexing_of(plan.entry_type, WAVEBLAS_I32, 0));
    waveblas_sparse_matrix target = a;
    if (given.values == nullptr) target.values = nullptr;
    convert(context, scratch, {given, target});
    if (a.entries == 0) return a;
    if (given.values == nullptr) {
        launch_identity_permutation(
            context, waveblas_dense_vector(plan.entry_type, plan.places, a.entries, 1));
    }

    uint32_t found = find_disorder(context, a);
    if ((found & WAVEBLAS_FOUND_UNSORTED_LINE) != 0) {
        sort_entries(context, scratch, a);
        found = find_disorder(context, a);
    }
    if ((found & WAVEBLAS_FOUND_REPEAT) != 0)
        fail(WAVEBLAS_INVALID_INDEX, "a has two entries at one position");
    return a;
}

}  // namespace

void analyse_factors(Context& context, FactorPlan& plan) {
    Scratch scratch(context);
    const waveblas_sparse_matrix given = numbered_rows(context, scratch, plan);
    plan.entries = given.entries;
    plan.entry_type = index_type_for(given.entries);
    const int64_t entry_bytes = type_info(plan.entry_type).size;
    const int64_t row_bytes = sizeof(int32_t);
    const auto [rows, offsets, lower_counts, columns, places] = plan.allocate(
        {given.rows * row_bytes, (given.rows + 1) * entry_bytes, given.rows * entry_bytes,
         given.entries * row_bytes, given.entries * entry_bytes});
    plan.rows = static_cast<int32_t*>(rows);
    plan.offsets = offsets;
    plan.lower_counts = lower_counts;
    plan.columns = static_cast<int32_t*>(columns);
    plan.places = places;

    const waveblas_sparse_matrix a = copy_sorted(context, scratch, given, plan);
    const RowFacts facts = find_levels(context, scratch, a, /*upper=*/false);
    plan.missing_diagonal = facts.missing_diagonal;
    const RowOrder order = sort_rows(context, scratch, IndexBuffer(facts.levels, WAVEBLAS_I32, 0),
                                     a.rows, facts.level_count);
    copy_on_device(context, rows, order.rows, a.rows * row_bytes);
    copy_on_device(context, lower_counts, facts.dependencies.data(), a.rows * entry_bytes);
}

}  // namespace waveblas
