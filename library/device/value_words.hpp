// For kernels that only move values, and whose work lies elsewhere: the size of a value is a
// run-time number, so one kernel serves every type.
#pragma once

#include "api/types.hpp"
#include "platform.hpp"

namespace waveblas {

/// The same word of each value in an array.
template <class W>
struct ValueWord {
    using Word = W;

    int word;
    int words_log2;

    [[nodiscard]] __device__ Word& of(void* values, int64_t i) const {
        return platform::in_device_memory(static_cast<Word*>(values))[(i << words_log2) + word];
    }
};

/// A value as one or two words.
class ValueWords {
public:
    /// For values that move from `from` to `to` and back. If `to` is null, there are none.
    ValueWords(int32_t type, const void* from, const void* to) : bytes_(type_info(type).size) {
        const auto addresses = reinterpret_cast<uintptr_t>(from) | reinterpret_cast<uintptr_t>(to);
        words_ = to == nullptr ? 0 : bytes_ > 8 || addresses % bytes_ != 0 ? 2 : 1;
        if (words_ == 2) bytes_ /= 2;
    }

    [[nodiscard]] constexpr int word_bytes() const { return words_ > 0 ? bytes_ : 0; }
    [[nodiscard]] constexpr int value_bytes() const { return words_ * bytes_; }

    /// Calls `body` with each ValueWord. Out of a loop, a compiler would hoist the addresses for
    /// every size, and run out of registers.
    template <class Body>
    __device__ void for_each(Body body) const {
        if (words_ == 1) {
            switch (bytes_) {
                case 1: return body(ValueWord<uint8_t>{0, 0});
                case 2: return body(ValueWord<uint16_t>{0, 0});
                case 4: return body(ValueWord<uint32_t>{0, 0});
                default: return body(ValueWord<uint64_t>{0, 0});
            }
        }
        if (words_ == 0) return;
        if (bytes_ == 4) {
            body(ValueWord<uint32_t>{0, 1});
            body(ValueWord<uint32_t>{1, 1});
        } else {
            body(ValueWord<uint64_t>{0, 1});
            body(ValueWord<uint64_t>{1, 1});
        }
    }

    __device__ void prefetch(const void* values, int64_t i) const {
        if (words_ > 0) platform::prefetch(static_cast<const char*>(values) + i * value_bytes());
    }

    __device__ void copy(void* from, int64_t source, void* to, int64_t target) const {
        for_each([&](auto word) { word.of(to, target) = word.of(from, source); });
    }

private:
    int bytes_;
    int words_;
};

}  // namespace waveblas
