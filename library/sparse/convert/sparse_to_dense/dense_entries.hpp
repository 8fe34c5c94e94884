// sparse_to_dense entry by entry: one kernel writes zeros, and the next follows with the entries
// or, if they may repeat, with the sum at each position.
#pragma once

#include "device/elementwise.hpp"
#include "device/line_walk.hpp"
#include "device/numbers.hpp"
#include "sparse/primitives/position_sums.hpp"

namespace waveblas {

constexpr int place_threads = 256;
using Walk = LineWalk<place_threads, 2>;

/// Calls `body(entry, line)` for the entries in every `step`th tile from `first` on. So any grid
/// covers any count of entries, even one that the host does not know.
template <class T, class Body>
__device__ void for_each_entry(Walk& walk, const SparseView<T>& a, int64_t first, int64_t step,
                               Body body) {
    const int64_t origin = a.first_entry();
    const int64_t entries = a.end_entry() - origin;
    for (int64_t tile = first; tile * Walk::tile < entries; tile += step) {
        walk.for_each(
            a, entries, [&](int /*item*/, int64_t i, int64_t line) { body(origin + i, line); },
            tile);
        __syncthreads();
    }
}

/// How threads find their entries. In a short call, a walk's search and the fetching of its code
/// would take as long as the rest. So a *team* of threads may own a line, or in COO a thread an
/// entry.
struct Sharing {
    enum Kind : uint8_t { entry_per_thread, line_per_team, walk };

    Kind kind = entry_per_thread;
    int team_log2 = 0;
    int64_t blocks = 0;  ///< That take all entries in one round.
};

/// This thread's entries, if it does not walk.
struct OwnEntries {
    template <class T>
    __device__ OwnEntries(const SparseView<T>& a, const Sharing& sharing)
        : line(grid_index() >> sharing.team_log2), step(1 << sharing.team_log2) {
        if (sharing.kind == Sharing::entry_per_thread) {
            next = grid_index();
            const int64_t stop = at_most(a.coo_entries, next + 1);
            if (next < stop) line = a.line_indices[next];
            end = stop;  // Unless both branches end on one field, clang keeps the fields in memory.
        } else if (line < a.lines) {
            next = a.offsets[line] + (thread_index() & (step - 1));
            end = a.offsets[line + 1];
        }
    }

    int64_t line;
    int step;
    int64_t next = 0, end = 0;
};

/// Sets the flag unless each entry comes strictly after the one before it, by line and then by
/// position. The first `blocks` blocks share that, and hold all teams.
template <class B>
__device__ void check_order(const SparseView<B>& a, const Sharing& sharing, int blocks,
                            unsigned* needs_fallback) {
    if (sharing.kind == Sharing::walk) {
        return for_each_entry(
            *shared_memory<Walk>(), a, block_index(), blocks, [&](int64_t entry, int64_t line) {
                const int64_t position = a.positions[entry];
                if (entry != a.offsets[line] && a.positions[entry - 1] >= position)
                    *needs_fallback = 1;
            });
    }
    if (sharing.kind == Sharing::line_per_team) {
        // Only repeats can overfill a line, and reading them all could take its team very long.
        OwnEntries own(a, sharing);
        bool is_ordered = own.end - own.next <= a.line_length;
#pragma unroll 1
        for (; is_ordered && own.next + 1 < own.end; own.next += own.step)
            is_ordered = a.positions[own.next] < a.positions[own.next + 1];
        if (!is_ordered) *needs_fallback = 1;
        return;
    }
#pragma unroll 1
    for (int64_t entry = grid_index() + 1; entry < a.coo_entries; entry += blocks * place_threads) {
        const int64_t down = a.line_indices[entry] - a.line_indices[entry - 1];
        const int64_t along = a.positions[entry] - a.positions[entry - 1];
        if ((down != 0 ? down : along) <= 0) *needs_fallback = 1;
    }
}

template <class B>
struct Clearing {
    DenseView<B> b;
    Sweep<B> sweep;
    int slots_per_thread;
    int checking_blocks;
    Sharing sharing;
};

/// Fills `b` with zeros, while the first blocks check the order of the entries of `a`.
template <class B>
__global__ WAVEBLAS_LAUNCH_BOUNDS(place_threads, platform::from_blackwell(5)) void clear_kernel(
    SparseView<B> a, Clearing<B> clearing, unsigned* needs_fallback) {
    await_previous_kernel();
    const auto& [b, sweep, slots_per_thread, checking_blocks, sharing] = clearing;
    if (block_index() < checking_blocks)
        return check_order(a, sharing, checking_blocks, needs_fallback);
    int64_t slot =
        (block_index() - checking_blocks) * slots_per_thread * place_threads + thread_index();
#pragma unroll 1
    for (int i = 0; i < slots_per_thread && sweep.has_slot(slot); ++i, slot += place_threads)
        sweep.slot(sweep.place(slot), b).store({});
}

struct SummingTile {
    Walk walk;
    unsigned ticket;
};

template <class T>
struct Summing {
    SparseView<T> a;
    DenseView<T> b;
    Divider cols;
    PositionSums<Compute<T>> sums;
    Sharing sharing;
    bool is_cleared;  ///< Else tiles have written `b`.
};

/// An entry on its way to `b`. It moves in words, since clang would keep a whole c64 in memory.
template <class T>
class FetchedEntry {
public:
    __device__ void fetch(const Summing<T>& summing, int64_t entry, int64_t line) {
        const SparseView<T>& a = summing.a;
        place_ = reinterpret_cast<Word*>(summing.b.at(0, line, a.positions[entry]));
#pragma unroll
        for (int i = 0; i < words; ++i)
            value_[i] = reinterpret_cast<const Word*>(a.values + entry)[i];
    }

    /// Does nothing if none was fetched.
    __device__ void store() const {
        if (place_ == nullptr) return;
#pragma unroll
        for (int i = 0; i < words; ++i) platform::in_device_memory(place_)[i] = value_[i];
    }

private:
    using Word = Unsigned<alignof(T)>;
    static constexpr int words = sizeof(T) / alignof(T);

    Word* place_ = nullptr;
    Word value_[words] = {};
};

/// Copies each entry to its place, unless they are out of order. This follows clear_kernel, which
/// leaves `a` alone and has waited for whatever wrote it. So the first entries are found early.
template <class T>
__device__ void place_entries(Walk& walk, const Summing<T>& summing) {
    const SparseView<T>& a = summing.a;
    if (thread_index() == 0) platform::prefetch(summing.sums.needs_fallback());
    const int64_t origin = a.first_entry();
    const int64_t entries = a.end_entry() - origin;
    for (int64_t tile = block_index(); tile * Walk::tile < entries; tile += grid_blocks()) {
        FetchedEntry<T> fetched[Walk::items];
        const auto fetch = [&](int item, int64_t i, int64_t line) {
            fetched[item].fetch(summing, origin + i, line);
        };
        walk.for_each(a, entries, fetch, tile);
        await_previous_kernel();
        if (__syncthreads_or(*summing.sums.needs_fallback() != 0 ? 1 : 0) != 0) return;
#pragma unroll
        for (const FetchedEntry<T>& entry : fetched) entry.store();
    }
}

/// The same without a walk. Returns whether they were in order.
template <class T>
__device__ bool try_place_own_entries(const Summing<T>& summing) {
    if (thread_index() == 0) platform::prefetch(summing.sums.needs_fallback());
    OwnEntries own(summing.a, summing.sharing);
    FetchedEntry<T> entry;
    const auto fetch = [&] {
        if (own.next < own.end) entry.fetch(summing, own.next, own.line);
    };
    fetch();
    await_previous_kernel();
    if (*summing.sums.needs_fallback() != 0) return false;
#pragma unroll 1
    for (; own.next < own.end; own.next += own.step, fetch()) entry.store();
    return true;
}

/// Places the entries, if `b` was only zeroed. If the fallback was asked for, it writes the sum at
/// every position that has entries instead. A lone entry keeps its bits.
template <class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(place_threads, 4) void finish_kernel(Summing<T> given) {
    const Summing<T>& summing = platform::argument_at<0>(given);
    SummingTile& tile = *shared_memory<SummingTile>();
    if (summing.is_cleared && summing.sharing.kind != Sharing::walk) {
        if (try_place_own_entries(summing)) return;
    } else if (summing.is_cleared) {
        place_entries(tile.walk, summing);
    }
    await_previous_kernel();
    if (*summing.sums.needs_fallback() == 0) return;
    const SparseView<T>& a = summing.a;
    summing.sums.run(
        a.end_entry() - a.first_entry(), tile.ticket,
        [&](int part, auto add) {
            for_each_entry(tile.walk, a, part, summing.sums.parts(),
                           [&](int64_t entry, int64_t line) {
                               const int64_t position = a.positions[entry];
                               add(line * a.line_length + position, [&](bool is_first) {
                                   const T value = a.values[entry];
                                   if (is_first) *summing.b.at(0, line, position) = value;
                                   return widen(value);
                               });
                           });
        },
        [&](int64_t element, Compute<T> sum, bool is_repeated) {
            const auto [line, position] = summing.cols.divide(element);
            if (is_repeated) *summing.b.at(0, line, position) = narrow<T>(sum);
        });
}

}  // namespace waveblas
