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

/// Sets the flag unless each entry comes strictly after the one before it, by line and then by
/// position. The first `blocks` blocks share that.
template <class B>
__device__ void check_order(const SparseView<B>& a, int blocks, unsigned* needs_fallback) {
    if (a.offsets.exists()) {
        return for_each_entry(
            *shared_memory<Walk>(), a, block_index(), blocks, [&](int64_t entry, int64_t line) {
                const int64_t position = a.positions[entry];
                if (entry != a.offsets[line] && a.positions[entry - 1] >= position)
                    *needs_fallback = 1;
            });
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
};

/// Fills `b` with zeros, while the first blocks check the order of the entries of `a`.
template <class B>
__global__ WAVEBLAS_LAUNCH_BOUNDS(place_threads, platform::from_blackwell(5)) void clear_kernel(
    SparseView<B> a, Clearing<B> clearing, unsigned* needs_fallback) {
    await_previous_kernel();
    const auto& [b, sweep, slots_per_thread, checking_blocks] = clearing;
    if (block_index() < checking_blocks) return check_order(a, checking_blocks, needs_fallback);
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
    bool is_cleared;  ///< Else tiles have written `b`.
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
        using Word = Unsigned<alignof(T)>;  // Clang would keep an array of c64 in memory.
        constexpr int parts = sizeof(T) / alignof(T);
        T* places[Walk::items] = {};
        Word words[Walk::items][parts] = {};
        const auto fetch = [&](int item, int64_t i, int64_t line) {
            places[item] = summing.b.at(0, line, a.positions[origin + i]);
#pragma unroll
            for (int part = 0; part < parts; ++part)
                words[item][part] = reinterpret_cast<const Word*>(a.values + origin + i)[part];
        };
        walk.for_each(a, entries, fetch, tile);
        await_previous_kernel();
        if (__syncthreads_or(*summing.sums.needs_fallback() != 0 ? 1 : 0) != 0) return;
#pragma unroll
        for (int i = 0; i < Walk::items * parts; ++i) {
            if (auto* const place = reinterpret_cast<Word*>(places[i / parts]))
                platform::in_device_memory(place)[i % parts] = words[i / parts][i % parts];
        }
    }
}

/// The same for COO, with a thread for each entry. Returns whether they were in order. In a short
/// call, fetching the code of a walk would take as long as the work.
template <class T>
__device__ bool try_place_coordinates(const Summing<T>& summing) {
    const SparseView<T>& a = summing.a;
    if (thread_index() == 0) platform::prefetch(summing.sums.needs_fallback());
    const int64_t entry = at_most(a.coo_entries - 1, grid_index());
    T* const place = summing.b.at(0, a.line_indices[entry], a.positions[entry]);
    const T value = a.values[entry];
    await_previous_kernel();
    if (*summing.sums.needs_fallback() != 0) return false;
    if (entry == grid_index()) *place = value;
    return true;
}

/// The fallback writes every position that has entries. One that has just one gets its bits.
template <class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(place_threads, 4) void finish_kernel(Summing<T> given) {
    const Summing<T>& summing = platform::argument_at<0>(given);
    SummingTile& tile = *shared_memory<SummingTile>();
    if (summing.is_cleared && !summing.a.offsets.exists()) {
        if (try_place_coordinates(summing)) return;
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
