// From BSR or ELL to CSR.
#pragma once

#include "device/value_words.hpp"
#include "runtime/launch.hpp"
#include "sparse/primitives/entries.hpp"
#include "sparse/primitives/padded_rows.hpp"

namespace waveblas {

constexpr int unpadding_threads = 256;

/// A thread writes the length of one row. An ELL row ends at its first negative column.
template <class Rows>
__global__ __launch_bounds__(unpadding_threads) void padded_lengths_kernel(Rows rows, int64_t count,
                                                                           IndexBuffer lengths) {
    await_previous_kernel();
    if (grid_index() >= count) return;
    const auto row = rows.row(grid_index());
    int64_t length = row.longest;
    if constexpr (std::is_same_v<Rows, EllRows>) {
        for (length = 0; length < row.longest && row[length].column >= 0;) ++length;
    }
    lengths.set(grid_index(), length);
}

/// A team copies as much of a row as the output's offsets leave room for.
template <class Rows>
__global__ __launch_bounds__(unpadding_threads) void unpad_kernel(Rows rows, int64_t count,
                                                                  int team_log2, void* values,
                                                                  ValueWords words, Entries to) {
    await_previous_kernel();
    const int64_t i = grid_index() >> team_log2;
    if (i >= count) return;
    const auto row = rows.row(i);
    const int team = 1 << team_log2;
    const int64_t first = to.offsets[i];
    const int64_t length = at_most(row.longest, to.offsets[i + 1] - first);
#pragma unroll 1
    for (int64_t k = thread_index() & (team - 1); k < length; k += team) {
        const PaddedEntry entry = row[k];
        if (to.keys.exists()) to.keys.set(first + k, entry.column);
        words.copy(values, entry.place, to.values, first + k);
    }
}

/// `a` has entries.
inline void measure_padded_rows(const Context& context, const waveblas_sparse_matrix& a,
                                const IndexBuffer& lengths) {
    with_padded_rows(a, [&]<class Rows>() {
        launch(context, padded_lengths_kernel<Rows>,
               {ceil_div(a.rows, unpadding_threads), unpadding_threads}, Rows(a), a.rows, lengths);
    });
}

/// Writes the keys and the values of `to`, if it has them.
inline void unpad(const Context& context, const waveblas_sparse_matrix& a, const Entries& to) {
    with_padded_rows(a, [&]<class Rows>() {
        const int team_log2 = ceil_log2(
            at_most(context.device.wavefront, 4 * Rows::team_for(a, context.device.wavefront)));
        launch(context, unpad_kernel<Rows>,
               {ceil_div(a.rows << team_log2, unpadding_threads), unpadding_threads}, Rows(a),
               a.rows, team_log2, const_cast<void*>(a.values),
               ValueWords(a.type, a.values, to.values), to);
    });
}

}  // namespace waveblas
