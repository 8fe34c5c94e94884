// The skeleton of routines that pair each entry of a sparse `x` with the element of a dense `y` at
// its position. A thread owns a *group* of entries, and has the loads of all in flight together.
#pragma once

#include "device/pack.hpp"
#include "device/sparse_view.hpp"
#include "runtime/launch.hpp"
#include "sparse/primitives/indexed_pair.hpp"

namespace waveblas {

constexpr int entrywise_threads = 256;

/// The size of a group that reads `y`. Each such load waits for that of its index, so this is twice
/// what keeps memory busy in a scatter.
template <class T>
constexpr int gathering_group = sizeof(T) < 4    ? 8
                                : sizeof(T) < 16 ? 4
                                                 : 2;

template <class T>
struct IndexedView {
    explicit IndexedView(const IndexedPair& pair)
        : entries(pair.x.entries),
          indices(pair.x.indices, pair.x.indexing.index_type, pair.x.indexing.base),
          values(static_cast<T*>(const_cast<void*>(pair.x.values))),
          y(static_cast<T*>(const_cast<void*>(pair.y.data))),
          increment(pair.y.increment) {}

    [[nodiscard]] __device__ T* element(int64_t position) const {
        return platform::in_device_memory(y) + position * increment;
    }

    int64_t entries;
    IndexArray indices;
    T* values;
    T* y;
    int64_t increment;
};

/// A *tile* of entries is striped across a block's threads, so neighbouring lanes own
/// neighbouring entries. Places past the end load the last entry again, which is cheaper than
/// branching around the loads, and store nothing.
template <class T, int Size>
class EntryGroup {
public:
    using Values = Pack<T, Size>;
    static constexpr int tile_entries = entrywise_threads * Size;

    EntryGroup() = default;
    __device__ EntryGroup(const IndexedView<T>& view, int64_t tile, int lane)
        : view_(&view), first_(tile * tile_entries + lane) {
#pragma unroll
        for (int i = 0; i < Size; ++i) positions_[i] = view.indices[loaded_entry(i)];
    }

    [[nodiscard]] __device__ bool has(int i) const { return entry(i) < view_->entries; }

    [[nodiscard]] __device__ int64_t position(int i) const { return positions_[i]; }

    [[nodiscard]] __device__ int64_t loaded_entry(int i) const {
        return at_most(view_->entries - 1, entry(i));
    }

    /// From an array with an element for each entry.
    [[nodiscard]] __device__ Values load_entries(const T* array) const {
        return make_pack<Size>(
            [&](int i) { return platform::in_device_memory(array)[loaded_entry(i)]; });
    }

    __device__ void store_entries(T* array, const Values& values) const {
#pragma unroll
        for (int i = 0; i < Size; ++i) {
            if (has(i)) platform::in_device_memory(array)[entry(i)] = values[i];
        }
    }

    [[nodiscard]] __device__ Values load_x() const { return load_entries(view_->values); }
    __device__ void store_x(const Values& values) const { store_entries(view_->values, values); }

    [[nodiscard]] __device__ Values load_y() const {
        return make_pack<Size>([&](int i) { return *view_->element(positions_[i]); });
    }

    __device__ void store_y(const Values& values) const {
#pragma unroll
        for (int i = 0; i < Size; ++i) {
            if (has(i)) store_element(view_->element(positions_[i]), values[i]);
        }
    }

private:
    [[nodiscard]] __device__ int64_t entry(int i) const { return first_ + i * entrywise_threads; }

    const IndexedView<T>* view_;
    int64_t first_;
    int64_t positions_[Size];
};

template <class T, int Size, class Operation>
__global__ __launch_bounds__(entrywise_threads) void entrywise_kernel(Operation operation,
                                                                      IndexedView<T> view) {
    await_previous_kernel();
    operation(EntryGroup<T, Size>(view, block_index(), thread_index()));
}

/// Calls `operation(group)` for groups of `Size` that cover the entries, of which there are some.
template <class T, int Size, class Operation>
void launch_entrywise(const Context& context, Operation operation, const IndexedPair& pair) {
    const int64_t tiles = ceil_div(pair.x.entries, EntryGroup<T, Size>::tile_entries);
    launch(context, entrywise_kernel<T, Size, Operation>, {tiles, entrywise_threads}, operation,
           IndexedView<T>(pair));
}

}  // namespace waveblas
