#include "runtime/launch.hpp"
#include "sparse/primitives/entries.hpp"

namespace waveblas {
namespace {

constexpr int entry_threads = 256;
constexpr int entry_items = 4;

/// Copies those of this thread's entries that there are, with all its loads in flight at once.
template <class Load, class Store>
__device__ void copy_items(int64_t count, Load load, Store store) {
    const int64_t first = block_index() * entry_threads * entry_items + thread_index();
    decltype(load(first)) loaded[entry_items] = {};
#pragma unroll
    for (int item = 0; item < entry_items; ++item) {
        if (first + item * entry_threads < count) loaded[item] = load(first + item * entry_threads);
    }
#pragma unroll
    for (int item = 0; item < entry_items; ++item) {
        if (first + item * entry_threads < count) store(first + item * entry_threads, loaded[item]);
    }
}

__device__ void copy_indices(IndexArray from, int64_t count, const IndexBuffer& to) {
    copy_items(
        count, [&](int64_t i) { return from[i]; },
        [&](int64_t i, int64_t index) { to.set(i, index); });
}

/// Copies `count` entries to the start of `to`. A thread owns a few, a block's width apart.
__global__ __launch_bounds__(entry_threads) void copy_entries_kernel(Entries from, int64_t count,
                                                                     ValueWords words, Entries to) {
    await_previous_kernel();
    const int64_t origin = from.origin();
    copy_indices(from.keys.from(origin), count, to.keys);
    if (from.partners.exists() && to.partners.exists()) {
        copy_indices(from.partners, count, to.partners);
    }
    words.for_each([&](auto word) {
        copy_items(
            count, [&](int64_t i) { return word.of(from.values, origin + i); },
            [&](int64_t i, auto bits) { word.of(to.values, i) = bits; });
    });
}

}  // namespace

void copy_entries(const Context& context, const Entries& from, int64_t count, ValueWords words,
                  const Entries& to) {
    launch(context, copy_entries_kernel,
           {ceil_div(count, entry_threads * entry_items), entry_threads}, from, count, words, to);
}

}  // namespace waveblas
