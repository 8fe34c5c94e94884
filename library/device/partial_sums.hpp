// How the blocks or wavefronts that share an output hand over their sums. See reduce.hpp.
#pragma once

#include <array>

#include "device/flags.hpp"
#include "runtime/reduce_schedule.hpp"

namespace waveblas {

/// A partial sum with a ready flag beside each word, so that it needs no fence. It is zero before
/// the launch, and after it.
template <class Sum>
class PostedSum {
    static constexpr int word_bytes = sizeof(uint32_t);
    static constexpr int count = sizeof(Sum) / word_bytes;
    static constexpr uint64_t ready = uint64_t{1} << 32;
    using Words = std::array<uint32_t, count>;

public:
    __device__ void post(const Sum& sum) {
        const auto words = __builtin_bit_cast(Words, sum);
#pragma unroll
        for (int i = 0; i < count; ++i) store_relaxed(&words_[i], ready | words[i]);
    }

    /// Returns false if some of it has yet to arrive.
    __device__ bool try_read(Sum& sum) const {
        Words words;
        uint64_t all = ready;
#pragma unroll
        for (int i = 0; i < count; ++i) {
            const uint64_t word = load_relaxed(&words_[i]);
            words[i] = static_cast<uint32_t>(word);
            all &= word;
        }
        sum = __builtin_bit_cast(Sum, words);
        return all != 0;
    }

    /// Waits for it, and leaves zero behind.
    __device__ Sum take() {
        Sum sum;
        wait_until([&] { return try_read(sum); });
        *this = {};
        return sum;
    }

private:
    alignas(count % 2 == 0 ? 16 : 8) uint64_t words_[count];
};

/// The partial sums of an output, which has one for each split.
template <class Sum>
struct PartialSumsOf {
    [[nodiscard]] __device__ PostedSum<Sum>& operator[](int split) const {
        return first[split << step_log2];
    }

    /// The sum of every `step`th from `split` on, once they have been posted.
    [[nodiscard]] __device__ Sum collect(int split, int step) const {
        constexpr int in_flight = joined_in_flight(sizeof(Sum));
        Sum sum{};
#pragma unroll 1
        for (; split < splits; split += in_flight * step) {
            Sum parts[in_flight] = {};
            const auto for_each_part = [&](auto body) {
#pragma unroll
                for (int i = 0; i < in_flight; ++i) {
                    if (split + i * step < splits) body((*this)[split + i * step], parts[i]);
                }
            };
            wait_until([&] {
                bool all = true;
                for_each_part([&](const auto& slot, Sum& part) { all &= slot.try_read(part); });
                return all;
            });
            for_each_part([&](auto& slot, const Sum& part) {
                sum = sum + part;
                slot = {};
            });
        }
        return sum;
    }

    PostedSum<Sum>* first;
    int splits;
    int step_log2;
};

}  // namespace waveblas
