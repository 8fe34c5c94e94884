// Makes a factor plan.
#include "api/overlap.hpp"
#include "runtime/launch.hpp"
#include "sparse/convert/sparse_sort/sparse_sort.hpp"
#include "sparse/convert/sparse_validate/sparse_validate.hpp"
#include "sparse/primitives/scan.hpp"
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

constexpr int pattern_threads = 256;

/// Copies the pattern into the plan. A thread owns an offset and an entry, whose place is its
/// number unless `given_places` exists. Offsets that disagree with their count become zeros, and no
/// entry is read. find_levels() then reports them.
__global__ __launch_bounds__(pattern_threads) void copy_pattern_kernel(SparseView<char> given,
                                                                       IndexArray given_places,
                                                                       IndexBuffer offsets,
                                                                       int32_t* columns,
                                                                       IndexBuffer places) {
    await_previous_kernel();
    const int64_t i = grid_index(), first = given.first_entry();
    const bool agrees = given.end_entry() - first == given.coo_entries;
    if (i <= given.lines)
        offsets.set(i, agrees && given.offsets.exists() ? given.offsets[i] - first : 0);
    if (!agrees || i >= given.coo_entries) return;
    columns[i] = static_cast<int32_t>(given.positions[first + i]);
    places.set(i, given_places.exists() ? given_places[i] : i);
}

/// Copies the pattern into the plan, with the places as its values.
waveblas_sparse_matrix copy_pattern(const Context& context, const waveblas_sparse_matrix& given,
                                    const FactorPlan& plan) {
    const waveblas_sparse_matrix a = waveblas_csr(
        plan.entry_type, given.rows, given.cols, given.entries, plan.offsets, plan.columns,
        plan.places, waveblas_indexing_of(plan.entry_type, WAVEBLAS_I32, 0));
    launch(context, copy_pattern_kernel,
           {ceil_div(at_least(a.rows + 1, a.entries), pattern_threads), pattern_threads},
           SparseView<char>(given), IndexArray(given.values, given.type, 0),
           IndexBuffer::offsets_of(a), plan.columns, IndexBuffer(plan.places, plan.entry_type, 0));
    return a;
}

/// A thread counts the segments of one of `rows`. Even an empty row has one.
__global__ __launch_bounds__(pattern_threads) void count_segments_kernel(SparseView<char> a,
                                                                         const int32_t* rows,
                                                                         int64_t* counts) {
    await_previous_kernel();
    const int64_t slot = grid_index();
    if (slot >= a.lines) return;
    const int64_t length = a.offsets[rows[slot] + 1] - a.offsets[rows[slot]];
    counts[slot] = at_least(1, ceil_div(length, factor_segment));
}

void number_segments(const Context& context, Scratch& scratch, const waveblas_sparse_matrix& a,
                     const FactorPlan& plan) {
    launch(context, count_segments_kernel, {ceil_div(a.rows, pattern_threads), pattern_threads},
           SparseView<char>(a), plan.rows, plan.segment_offsets);
    const IndexBuffer offsets(plan.segment_offsets, WAVEBLAS_I64, 0);
    Scan(context, scratch)(offsets, a.rows, offsets);
}

void sort_pattern(Context& context, Scratch& scratch, const waveblas_sparse_matrix& a) {
    sort_entries(context, scratch, a);
    if ((find_disorder(context, a) & WAVEBLAS_FOUND_REPEAT) != 0)
        fail(WAVEBLAS_INVALID_INDEX, "a has two entries at one position");
}

}  // namespace

void analyse_factors(Context& context, FactorPlan& plan) {
    Scratch scratch(context);
    const waveblas_sparse_matrix given = numbered_rows(context, scratch, plan);
    plan.entries = given.entries;
    plan.entry_type = index_type_for(given.entries);
    const int64_t entry_bytes = type_info(plan.entry_type).size;
    const int64_t row_bytes = sizeof(int32_t);
    const auto [rows, offsets, lower_counts, columns, places, segment_offsets] =
        plan.allocate({given.rows * row_bytes, (given.rows + 1) * entry_bytes,
                       given.rows * entry_bytes, given.entries * row_bytes,
                       given.entries * entry_bytes, (given.rows + 1) * int64_t{sizeof(int64_t)}});
    plan.rows = static_cast<int32_t*>(rows);
    plan.offsets = offsets;
    plan.lower_counts = lower_counts;
    plan.columns = static_cast<int32_t*>(columns);
    plan.places = places;

    const waveblas_sparse_matrix a = copy_pattern(context, given, plan);
    const RowFacts facts = find_levels(context, scratch, plan, a, /*upper=*/false);
    plan.longest_row = facts.longest_row;
    plan.level_count = facts.level_count;
    if (!facts.is_sorted) sort_pattern(context, scratch, a);
    const RowOrder order =
        sort_rows(context, scratch, facts, IndexBuffer(facts.levels, WAVEBLAS_I32, 0), a.rows,
                  facts.level_count);
    copy_on_device(context, rows, order.rows, a.rows * row_bytes);
    copy_on_device(context, lower_counts, facts.dependencies.data(), a.rows * entry_bytes);
    if (plan.longest_row <= factor_segment) return;
    plan.segment_offsets = static_cast<int64_t*>(segment_offsets);
    number_segments(context, scratch, a, plan);
}

}  // namespace waveblas
