#pragma once

#include "device/bits.hpp"
#include "device/flags.hpp"
#include "device/numbers.hpp"

namespace waveblas {

/// A number that is its own ready flag, which spares its readers a second trip to memory. Until it
/// is sent, all its bits are set. That is one of many NaNs, and another is sent in its place.
template <class T, Scope Among = Scope::device>
class Mailbox {
    using Word = Unsigned<sizeof(Real<T>)>;
    static constexpr int parts = sizeof(T) / sizeof(Word);
    static constexpr Word unsent = ~Word{0};

public:
    __device__ void send(T value) {
        const auto sent = __builtin_bit_cast(Mailbox, value);
#pragma unroll
        for (int i = 0; i < parts; ++i)
            store_relaxed<Among>(&words[i], sent.words[i] == unsent ? unsent - 1 : sent.words[i]);
    }

    __device__ void empty() {
#pragma unroll
        for (Word& word : words) word = unsent;
    }

    /// A copy of what it holds now.
    [[nodiscard]] __device__ Mailbox look() const {
        Mailbox seen;
#pragma unroll
        for (int i = 0; i < parts; ++i) seen.words[i] = load_relaxed<Among>(&words[i]);
        return seen;
    }

    [[nodiscard]] __device__ bool has_arrived() const {
        return words[0] != unsent && words[parts - 1] != unsent;
    }
    [[nodiscard]] __device__ T value() const { return __builtin_bit_cast(T, *this); }

    Word words[parts];
};

}  // namespace waveblas
