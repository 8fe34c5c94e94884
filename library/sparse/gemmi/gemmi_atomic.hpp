// gemmi with `b` in CSR or COO, whose entries scatter into the columns of `c`. For a `c` of few
// rows, atomic additions cost less than regrouping `b`.
#pragma once

#include "device/atomic.hpp"
#include "device/line_walk.hpp"
#include "sparse/gemmi/gemmi_operands.hpp"

namespace waveblas {

/// The block's shared memory. A *team* of neighbouring threads takes a run of the tile's entries.
template <class T>
struct AtomicTile {
    static constexpr int threads = 256;
    static constexpr int items = 2;
    static constexpr int largest_team = 32;
    using Walk = LineWalk<threads, items>;

    /// An entry as its team needs it.
    struct alignas(16) Term {
        const T* a_column;
        T* c_column;
        T value;
    };

    Term terms[Walk::tile];
    Walk walk;
};

/// `c += alpha * a * b`. A block owns a tile of entries, and the `1 << team_log2` threads of a team
/// share the rows of `c`.
template <class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(AtomicTile<T>::threads,
                                  4) void gemmi_atomic_kernel(GemmiOperands<T, false> operands,
                                                              int64_t room, int team_log2) {
    using Tile = AtomicTile<T>;
    using Term = typename Tile::Term;
    await_previous_kernel();
    const auto alpha = operands.alpha.load();
    if (alpha.equals(0)) return;

    Tile& tile = *shared_memory<Tile>();
    const SparseView<T>& b = operands.b;
    const int64_t origin = b.first_entry();
    const int64_t entries = b.entries_within(room);
    tile.walk.for_each(b, entries, [&](int item, int64_t i, int64_t line) {
        tile.terms[item * Tile::threads + thread_index()] = {
            operands.a + line * (operands.a_column_bytes / sizeof(T)),
            operands.c + b.positions[origin + i] * operands.c_col_stride,
            conjugate_if(operands.conjugate_values, b.values[origin + i])};
    });
    __syncthreads();

    const int team = 1 << team_log2;
    const int begin = (thread_index() & -team) * Tile::items;
    const int end = at_most(begin + team * Tile::items,
                            at_least(0, entries - block_index() * Tile::Walk::tile));
    for (int row = thread_index() & (team - 1); row < operands.rows; row += team) {
        // Neighbouring entries mostly share their line, and so their element of `a`.
        const T* loaded = nullptr;
        T from_a{};
        for (int i = begin; i < end; ++i) {
            const Term term = tile.terms[i];
            if (term.a_column != loaded) {
                loaded = term.a_column;
                from_a = platform::in_device_memory(loaded)[row * operands.a_row_stride];
            }
            const auto product = single(from_a * term.value);
            add_atomically(platform::in_device_memory(term.c_column) + row * operands.c_row_stride,
                           (alpha * conjugate_pack_if(operands.conjugate_sums, product))[0]);
        }
    }
}

}  // namespace waveblas
