// An update in place cannot be undone, so the order of the indices is tested first. If they
// strictly rise, each entry updates its own element; otherwise the entries are summed by position.
#include "dense/level3/geam/geam.hpp"
#include "device/coefficient.hpp"
#include "sparse/primitives/entrywise.hpp"
#include "sparse/primitives/position_sums.hpp"
#include "sparse/vectors/sparse_axpy/sparse_axpy.hpp"

namespace waveblas {
namespace {

template <class T>
struct SparseAxpy {
    static constexpr int group_size = at_most(4, gathering_group<T>);
    using Group = EntryGroup<T, group_size>;

    IndexedView<T> view;
    ScalarArgument<T> alpha;
    ScalarArgument<T> beta;
    /// Or null. The elements of `y` at the entries, from before all of `y` was scaled by `beta`.
    T* unscaled;
    bool conjugate;
    bool tests_order_first;
    PositionSums<Compute<T>> sums;

    /// Whether an index of the thread's group fails to exceed the one before it.
    [[nodiscard]] __device__ bool descends(const Group& group) const {
        bool found = false;
#pragma unroll
        for (int i = 0; i < group_size; ++i) {
            const int64_t entry = group.loaded_entry(i);
            found |= entry > 0 && group.position(i) <= view.indices[entry - 1];
        }
        return found;
    }

    /// An entry's term and, if it `takes_y`, that of its element of `y`.
    [[nodiscard]] __device__ Compute<T> term(LinearCombination<Compute<T>> combine, int64_t entry,
                                             int64_t position, bool takes_y) const {
        if (!takes_y) combine.beta = {};
        const T old = *(unscaled != nullptr ? unscaled + entry : view.element(position));
        return combine(single(conjugate_if(conjugate, widen(view.values[entry]))),
                       single(widen(old)))[0];
    }
};

/// Asks for the fallback unless the indices strictly rise, and saves the elements of `y` in
/// `unscaled`, if there is one. A thread owns a group of entries.
template <class T>
__global__ __launch_bounds__(entrywise_threads) void test_order_kernel(SparseAxpy<T> axpy) {
    await_previous_kernel();
    if (axpy.alpha.load().equals(0)) return;
    const typename SparseAxpy<T>::Group group(axpy.view, block_index(), thread_index());
    if (axpy.descends(group)) *axpy.sums.needs_fallback() = 1;
    if (axpy.unscaled != nullptr) group.store_entries(axpy.unscaled, group.load_y());
}

/// `y = alpha * x + beta * y` at the entries of `x`. A thread owns a group of them. Unless their
/// order was tested first, the grid is one block.
template <class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(entrywise_threads,
                                  4) void sparse_axpy_kernel(SparseAxpy<T> given) {
    await_previous_kernel();
    const auto& axpy = platform::argument_at<0>(given);
    const IndexedView<T>& view = axpy.view;
    const LinearCombination<Compute<T>> combine{axpy.alpha.load(), axpy.beta.load()};
    if (!combine.has_first()) return;

    const typename SparseAxpy<T>::Group group(view, block_index(), thread_index());
    if (axpy.tests_order_first ? *axpy.sums.needs_fallback() == 0
                               : __syncthreads_or(axpy.descends(group) ? 1 : 0) == 0) {
        const auto x = conjugate_pack_if(axpy.conjugate, widen_pack(group.load_x()));
        const auto y =
            axpy.unscaled != nullptr ? group.load_entries(axpy.unscaled) : group.load_y();
        return group.store_y(narrow_pack<T>(combine(x, widen_pack(y))));
    }
    axpy.sums.run(
        view.entries, *shared_memory<unsigned>(),
        [&](int part, auto add) {
            for_each_in_part(part, axpy.sums.parts(), view.entries, [&](int64_t entry) {
                const int64_t position = view.indices[entry];
                add(position,
                    [&](bool first) { return axpy.term(combine, entry, position, first); });
            });
        },
        [&](int64_t position, Compute<T> sum, bool /*is_repeated*/) {
            *view.element(position) = narrow<T>(sum);
        });
}

template <class T>
void launch_sparse_axpy(Context& context, const SparseAxpyCall& call) {
    const int64_t entries = call.x.entries;
    const int64_t tiles = ceil_div(entries, SparseAxpy<T>::Group::tile_entries);
    const bool scales = !call.beta.known_to_be(1);
    // A narrow type is rounded once, and must not overflow on the way.
    const bool keeps_unscaled = scales && !std::is_same_v<T, Compute<T>>;
    const bool tests_order_first = tiles > 1 || keeps_unscaled;
    const int64_t operand_bytes = entries * type_info(call.x.indexing.index_type).size +
                                  (entries + call.y.size) * int64_t{sizeof(T)};

    Scratch scratch(context);
    const SparseAxpy<T> axpy{
        IndexedView<T>(call),
        ScalarArgument<T>(call.alpha),
        ScalarArgument<T>(keeps_unscaled ? call.beta : Scalar{.real = 1}),
        keeps_unscaled ? scratch.take<T>(entries) : nullptr,
        is_conjugated(call.x),
        tests_order_first,
        {context, scratch, entries, call.y.size,
         tests_order_first ? ceil_div(entries, entrywise_threads) : 1, operand_bytes}};
    if (tests_order_first) launch(context, test_order_kernel<T>, {tiles, entrywise_threads}, axpy);
    if (scales) scaled_copy(context, call.beta, as_column(call.y), as_column(call.y));
    launch(context, sparse_axpy_kernel<T>,
           {at_least(axpy.sums.parts(), tiles), entrywise_threads, sizeof(unsigned)}, axpy);
}

}  // namespace

#include "generated/sparse_axpy_table.inc"

}  // namespace waveblas
