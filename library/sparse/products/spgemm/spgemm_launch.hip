#include "device/fill.hpp"
#include "sparse/convert/sparse_repack/sparse_repack.hpp"
#include "sparse/primitives/line_counts.hpp"
#include "sparse/primitives/pattern_union.hpp"
#include "sparse/products/spgemm/spgemm.hpp"
#include "sparse/products/spgemm/spgemm_long_rows.hpp"
#include "sparse/products/spgemm/spgemm_short_rows.hpp"
#include "sparse/products/spgemm/spgemm_sorted_product.hpp"
#include "sparse/products/spgemm/spgemm_sorted_sum.hpp"

namespace waveblas {
namespace {

SparseTerm in_csr(const Context& context, Scratch& scratch, SparseTerm term) {
    const auto convert_factor = [&](waveblas_sparse_matrix& a) {
        if (!term.has_values) a.values = nullptr;
        a = as_csr(context, scratch, a);
    };
    if (term.left) convert_factor(*term.left);
    convert_factor(term.right);
    return term;
}

template <class T>
TermValues<T> values_of(const SparseTerm& term) {
    return {ScalarArgument<T>(term.has_values ? term.factor : Scalar{}),
            term.left ? static_cast<const T*>(term.left->values) : nullptr,
            static_cast<const T*>(term.right.values), term.left && is_conjugated(*term.left),
            is_conjugated(term.right)};
}

template <class T>
void launch_values(const Context& context, const ValueTask<T>& task, int64_t cols) {
    const RowTeams teams = RowTeams::of(context.device, task.patterns, task.rows, cols);
    const int64_t blocks = int64_t{segment_blocks} * context.device.processors;
    with_wavefront(context, [&]<int Lanes>() {
        constexpr int waves = value_threads / Lanes;
        launch(context, short_values_kernel<T, Lanes>,
               {teams.blocks(task.rows, value_threads), value_threads, sizeof(TeamSums<T>)}, task,
               teams);
        launch(context, descents_kernel<Lanes>, {blocks, descent_threads}, task.patterns,
               task.long_rows, task.descents);
        const auto launch_segments = [&]<class Int>(Int /*column*/) {
            launch(context, segment_values_kernel<T, Lanes, Int>,
                   {blocks, value_threads, waves * sizeof(Segment<T, Lanes, Int>)}, task);
        };
        task.patterns.are_narrow(cols) ? launch_segments(0) : launch_segments(int64_t{0});
    });
}

template <class T>
using SortedLauncher = void (*)(const Context&, const SortedTask<T>&);

/// Null if the terms have no kernel for sorted rows.
template <class T>
SortedLauncher<T> sorted_launcher(const Device& device, const SparseResult<T>& result,
                                  int64_t cols) {
    if (result.rows == 0 || !result.patterns.are_narrow(cols)) return nullptr;
    if (suits_sorted_sum(device, result.patterns)) return launch_sorted_sum<T>;
    return suits_sorted_product(device, result.patterns, result.rows) ? launch_sorted_product<T>
                                                                      : nullptr;
}

/// Each stage first tries a kernel for sorted rows. Where that meets others, it opens the gate of
/// the general kernels, which do the stage again. A host total tells which are needed, and so
/// spares the launches of the rest.
template <class T>
void launch_spgemm(Context& context, const SpgemmCall& call) {
    const StagedOutput& output = call.output;
    const waveblas_sparse_matrix& d = output.matrix;
    Scratch scratch(context);
    const LineCounts counts(context, scratch, output);
    LongRowLists lists(context, scratch, d.rows);
    SparseResult<T> result{{},
                           {},
                           {},
                           d.rows,
                           IndexBuffer::offsets_of(d),
                           IndexBuffer::cols_of(d),
                           static_cast<T*>(const_cast<void*>(d.values))};
    for (const SparseTerm& given : call.terms) {
        const SparseTerm term = in_csr(context, scratch, given);
        result.terms[result.patterns.count] = values_of<T>(term);
        result.patterns.terms[result.patterns.count++] =
            TermPattern(term.left ? &*term.left : nullptr, term.right);
    }

    SortedLauncher<T> launch_sorted = sorted_launcher(context.device, result, d.cols);
    if (launch_sorted != nullptr) {
        result.gate = {counts.failure()};
        fill_bytes(context, counts.failure(), sizeof(int64_t), 0);
    }
    bool is_sorted = false;
    if (output.writes(WAVEBLAS_OFFSETS)) {
        if (launch_sorted != nullptr) launch_sorted(context, {result, counts.data(), false, false});
        if (launch_sorted != nullptr && counts.has_host_total()) {
            is_sorted = counts.write_offsets(/*heeds_failure=*/true);
            if (!is_sorted) launch_sorted = nullptr;
        }
        if (!is_sorted) {
            launch_union(context, result.patterns, d, counts.data(), lists, result.gate);
            counts.write_offsets();
        }
    }
    const bool writes_indices = output.writes(WAVEBLAS_INDICES) && output.writes_entries();
    const bool writes_values =
        output.writes(WAVEBLAS_VALUES) && output.writes_entries() && d.rows > 0;
    if (launch_sorted != nullptr && (writes_indices || writes_values))
        launch_sorted(context, {result, nullptr, writes_indices, writes_values});
    if (!is_sorted && writes_indices)
        launch_union(context, result.patterns, d, nullptr, lists, result.gate);
    if (!is_sorted && writes_values)
        launch_values<T>(context, {result, lists.for_stage(WAVEBLAS_VALUES), lists.descents()},
                         d.cols);
    counts.write_total();
}

}  // namespace

#include "generated/spgemm_table.inc"

}  // namespace waveblas
