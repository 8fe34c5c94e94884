// A counting sort of the entries by column.
#include "core/types.hpp"
#include "device/bits.hpp"
#include "device/entry_walk.hpp"
#include "device/numbers.hpp"
#include "device/scan.hpp"
#include "sparse/common/regroup.hpp"

namespace waveblas {
namespace {

using Counter = unsigned long long;

/// A thread owns an entry, and counts it for its column.
__global__ __launch_bounds__(entry_threads) void count_kernel(SparseView<char> a, Counter* counts) {
    await_previous_kernel();
    const int64_t entry = a.first_entry() + grid_index();
    if (entry < a.end_entry()) atomicAdd(&counts[a.positions[entry]], Counter{1});
}

/// Moves each entry to its column's next free place.
template <class B>
__global__ __launch_bounds__(entry_threads) void regroup_kernel(SparseView<B> a, Counter* cursors,
                                                                bool wide_rows, void* rows,
                                                                B* values) {
    await_previous_kernel();
    for_each_entry(a, [&](const Entry<B>& entry) {
        const auto [row, col, value] = entry;
        const auto place = static_cast<int64_t>(atomicAdd(&cursors[col], Counter{1}));
        values[place] = value;
        if (wide_rows) {
            static_cast<int64_t*>(rows)[place] = row;
        } else {
            static_cast<int32_t*>(rows)[place] = static_cast<int32_t>(row);
        }
    });
}

/// Calls `body.operator()<B>()` with the bits of a floating-point type, for an array at `values`.
template <class Body>
void with_bits_of_type(int32_t type, const void* values, Body body) {
    switch (type) {
        case WAVEBLAS_F32: return with_bits_of<float>(values, nullptr, body);
        case WAVEBLAS_F64: return with_bits_of<double>(values, nullptr, body);
        case WAVEBLAS_C32: return with_bits_of<Complex<float>>(values, nullptr, body);
        case WAVEBLAS_C64: return with_bits_of<Complex<double>>(values, nullptr, body);
        default: return with_bits_of<Half>(values, nullptr, body);
    }
}

}  // namespace

waveblas_sparse_matrix regroup_by_column(Context& context, Scratch& scratch,
                                         const waveblas_sparse_matrix& a) {
    const waveblas_type index_type = a.rows <= INT32_MAX ? WAVEBLAS_I32 : WAVEBLAS_I64;
    auto* offsets = scratch.take<Counter>(a.cols + 1);
    void* rows = scratch.take<char>(a.entries * type_info(index_type).size);
    void* values = scratch.take<char>(a.entries * type_info(a.type).size);

    // Each column's cursor moves from its start to its end, which is the next column's offset.
    Counter* const cursors = offsets + 1;

    scratch.clear(offsets, (a.cols + 1) * sizeof(Counter));
    launch(context, count_kernel, {ceil_div(a.entries, entry_threads), entry_threads},
           SparseView<char>(a), cursors);
    exclusive_scan(context, scratch, cursors, a.cols);
    with_bits_of_type(a.type, a.values, [&]<class B>() {
        launch(context, regroup_kernel<B>, entry_grid(context.device, a.entries), SparseView<B>(a),
               cursors, index_type == WAVEBLAS_I64, rows, static_cast<B*>(values));
    });

    waveblas_sparse_matrix regrouped =
        waveblas_csc(static_cast<waveblas_type>(a.type), a.rows, a.cols, a.entries, offsets, rows,
                     values, waveblas_indices(WAVEBLAS_I64, index_type, 0));
    regrouped.flags = a.flags;
    return regrouped;
}

}  // namespace waveblas
