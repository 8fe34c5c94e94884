#pragma once

#include "device/pack.hpp"
#include "runtime/integers.hpp"

namespace waveblas {

/// A vector, or a row or column, read in packs that count from its first element. So which
/// elements share a pack depends on neither alignment nor stride.
template <class T>
struct Line {
    const T* data;
    int64_t stride;
    int64_t length;

    /// How many packs can be loaded with one vector instruction.
    [[nodiscard]] __device__ int64_t whole_packs() const {
        return stride == 1 && is_aligned(data) ? length / pack_width<T> : 0;
    }

    /// With zeros past the end. `Whole` promises that it is one of the whole packs.
    template <bool Whole>
    [[nodiscard]] __device__ Pack<T> load(int64_t pack) const {
        if (Whole || pack < whole_packs())
            return load_aligned(platform::in_device_memory(data) + pack * pack_width<T>);
        const int64_t first = pack * pack_width<T>;
        const T* const start = platform::in_device_memory(data) + first * stride;
        const int count = at_most(pack_width<T>, length - first);
        return make_pack<pack_width<T>>([&](int i) { return i < count ? start[i * stride] : T{}; });
    }
};

}  // namespace waveblas
