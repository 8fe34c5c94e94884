// A stable merge sort within each line of a CSR matrix, in which every entry finds its own place by
// bisection.
//
// A block first sorts the lines, or parts of lines, in a *tile* of entries. The parts of a line
// that crosses tiles are then merged in pairs, one *level* a launch. They alternate between
// the matrix and spare arrays, starting where that makes them end in the matrix.
#include "device/line_walk.hpp"
#include "sparse/convert/sparse_sort/line_sort.hpp"
#include "sparse/primitives/entries.hpp"

namespace waveblas {
namespace {

constexpr int line_sort_threads = 512;
constexpr int line_sort_items = 4;
constexpr int tile_entries = line_sort_threads * line_sort_items;

/// The entries of a line, counted from the matrix's first.
struct LineSpan {
    int64_t begin;
    int64_t end;

    [[nodiscard]] __device__ int64_t first_tile() const { return begin / tile_entries; }
    [[nodiscard]] __device__ int levels() const {
        return ceil_log2((end - 1) / tile_entries - first_tile() + 1);
    }
};

/// The lines of a tile's first entry and of its last. No other can cross tiles.
struct TileEnds {
    LineSpan head;
    LineSpan tail;
};

struct LineSort {
    Entries home;
    Entries spare;
    ValueWords words;
    int64_t count;
    TileEnds* ends;
};

/// Where the entry `i` goes when the sorted runs before and after `middle` are merged.
template <class Int, class Keys>
__device__ Int merged_place(Int i, Int begin, Int middle, Int end, const Keys& keys) {
    if (begin >= middle || middle >= end) return i;
    // An entry of the second run comes after its equals in the first.
    const bool second = i >= middle;
    const int64_t bound = keys[i] + (second ? 1 : 0);
    const auto precedes = [&](Int other) { return keys[other] < bound; };
    return i - middle + partition_point(second ? begin : middle, second ? middle : end, precedes);
}

/// The tile alternates between two of these in shared memory.
struct Side {
    int64_t keys[tile_entries];
    uint16_t sources[tile_entries];  ///< Where in the tile each entry was at first.
};

using SortWalk = LineWalk<line_sort_threads, line_sort_items>;
static_assert(sizeof(SortWalk) <= sizeof(Side), "it borrows the second side");

__global__ __launch_bounds__(line_sort_threads) void sort_tiles_kernel(SparseView<char> a,
                                                                       LineSort sort) {
    await_previous_kernel();
    const int64_t first = block_index() * tile_entries;
    if (first >= sort.count) return;
    const int count = at_most(tile_entries, sort.count - first);
    const int64_t origin = a.first_entry();
    Side* const sides = shared_memory<Side>();

    // A thread owns a few places of the tile, whose lines never change.
    struct Place {
        int at = tile_entries;
        int begin = 0;
        int end = 0;
        bool to_spare = false;
    } places[line_sort_items];
    bool falls = false;
    reinterpret_cast<SortWalk*>(&sides[1])->for_each(
        a, sort.count, [&](int item, int64_t i, int64_t line) {
            const LineSpan span{a.offsets[line] - origin, a.offsets[line + 1] - origin};
            const auto at = static_cast<int>(i - first);
            if (at == 0) sort.ends[block_index()].head = span;
            if (at == count - 1) sort.ends[block_index()].tail = span;
            places[item] = {at, static_cast<int>(at_least(0, span.begin - first)),
                            at_most(count, span.end - first), span.levels() % 2 == 1};
            const int64_t key = a.positions[origin + i];
            falls |= at > places[item].begin && key < a.positions[origin + i - 1];
            sides[0].keys[at] = key;
            sides[0].sources[at] = at;
        });

    const bool unsorted = __syncthreads_or(falls ? 1 : 0) != 0;
    int side = 0;
    for (int run = 1; unsorted && run < count; run *= 2, side ^= 1) {
#pragma unroll
        for (const Place& place : places) {
            if (place.at >= count) continue;
            const int middle = (place.at & -2 * run) + run;
            const int to = merged_place(place.at, at_least(place.begin, middle - run), middle,
                                        at_most(place.end, middle + run), sides[side].keys);
            sides[side ^ 1].keys[to] = sides[side].keys[place.at];
            sides[side ^ 1].sources[to] = sides[side].sources[place.at];
        }
        __syncthreads();
    }

    // Calls `body(item, at, arrays, their first place)` for each place whose entry is another.
    const auto for_each_moved = [&](auto body) {
#pragma unroll
        for (int item = 0; item < line_sort_items; ++item) {
            const int at = places[item].at;
            if (at >= count) continue;
            if (places[item].to_spare) {
                body(item, at, sort.spare, first);
            } else if (sides[side].sources[at] != at) {
                body(item, at, sort.home, origin + first);
            }
        }
    };
    for_each_moved([&](int /*item*/, int at, const Entries& to, int64_t start) {
        to.keys.set(start + at, sides[side].keys[at]);
    });
    sort.words.for_each([&](auto word) {
        typename decltype(word)::Word values[line_sort_items] = {};
        for_each_moved([&](int item, int at, const Entries& /*to*/, int64_t /*start*/) {
            values[item] = word.of(sort.home.values, origin + first + sides[side].sources[at]);
        });
        __syncthreads();
        for_each_moved([&](int item, int at, const Entries& to, int64_t start) {
            word.of(to.values, start + at) = values[item];
        });
    });
}

/// Moves this tile's part of a line from one set of arrays to its places in the other.
__device__ inline void merge_part(const LineSpan& line, int level, const Entries& from,
                                  ValueWords words, const Entries& to) {
    const int64_t run = int64_t{tile_entries} << level;
    const int64_t pair = (block_index() - line.first_tile()) >> level >> 1;
    const int64_t middle = line.first_tile() * tile_entries + (2 * pair + 1) * run;
    const int64_t begin = at_least(line.begin, middle - run);
    const int64_t end = at_most(line.end, middle + run);

    const int64_t from_origin = from.origin();
    const int64_t to_origin = to.origin();
    const IndexArray keys = from.keys.from(from_origin);
    const int64_t first = block_index() * tile_entries;
    for (int64_t i = at_least(begin, first) + thread_index();
         i < at_most(end, first + tile_entries); i += line_sort_threads) {
        const int64_t place = to_origin + merged_place(i, begin, middle, end, keys);
        to.keys.set(place, keys[i]);
        words.copy(from.values, from_origin + i, to.values, place);
    }
}

__global__ __launch_bounds__(line_sort_threads) void merge_tiles_kernel(LineSort sort, int level) {
    await_previous_kernel();
    if (block_index() * tile_entries >= sort.count) return;
    const auto [head, tail] = sort.ends[block_index()];
#pragma unroll 1
    for (int part = 0; part < (tail.begin == head.begin ? 1 : 2); ++part) {
        const LineSpan line = part == 0 ? head : tail;
        const int levels_left = line.levels() - level;
        if (levels_left <= 0) continue;
        if (levels_left % 2 == 1) {
            merge_part(line, level, sort.spare, sort.words, sort.home);
        } else {
            merge_part(line, level, sort.home, sort.words, sort.spare);
        }
    }
}

}  // namespace

void sort_lines(const Context& context, Scratch& scratch, const waveblas_sparse_matrix& a) {
    const ValueWords words(a.type, a.values, a.values);
    const int64_t tiles = ceil_div(a.entries, tile_entries);
    const int64_t crossing = tiles > 1 ? a.entries : 0;
    const Entries spare{IndexBuffer::take(scratch, crossing, a.cols),
                        {},
                        scratch.take<char>(crossing * words.value_bytes())};
    const LineSort sort{Entries::of(a), spare, words, a.entries, scratch.take<TileEnds>(tiles)};
    launch(context, sort_tiles_kernel, {tiles, line_sort_threads, 2 * sizeof(Side)},
           SparseView<char>(a), sort);
    for (int level = 0; level < ceil_log2(tiles); ++level) {
        launch(context, merge_tiles_kernel, {tiles, line_sort_threads}, sort, level);
    }
}

}  // namespace waveblas
