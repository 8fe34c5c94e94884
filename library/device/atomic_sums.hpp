// Sums that any thread may add to, and that stay accurate however many terms they get.
//
// Atomics add one term after another, so in the terms' own precision a long sum drifts, and at last
// stops growing; NVIDIA's f32 atomics also flush subnormals. So f32 is summed in f64, and f64 keeps
// its rounding errors in a second sum.
#pragma once

#include "device/numbers.hpp"

namespace waveblas {

/// For terms of the compute type `C`. Integers wrap round.
template <class C>
class AtomicSums {
    using Word = std::conditional_t<std::is_integral_v<C>, uint32_t, double>;
    static constexpr int parts = is_complex_v<C> ? 2 : 1;
    static constexpr bool is_compensated = std::is_same_v<Real<C>, double>;

public:
    using Wide = std::conditional_t<is_complex_v<C>, Complex<double>, Word>;
    static constexpr int bytes_per_sum = sizeof(Wide) * (is_compensated ? 2 : 1);

    /// `memory` holds `count` sums.
    AtomicSums(void* memory, int64_t count)
        : words_(static_cast<Word*>(memory)), to_errors_(count * parts) {}

    __device__ void add(int64_t i, Wide term) const {
        if constexpr (is_complex_v<C>) {
            add_part(word(2 * i), term.real);
            add_part(word(2 * i + 1), term.imag);
        } else {
            add_part(word(i), term);
        }
    }

    __device__ void clear(int64_t i) const {
#pragma unroll
        for (int part = 0; part < parts; ++part) {
            Word* const sum = word(parts * i + part);
            *sum = 0;
            if constexpr (is_compensated) sum[to_errors_] = 0;
        }
    }

    /// The finished sum, which leaves a zero behind.
    [[nodiscard]] __device__ C take(int64_t i) const {
        const C sum = from_parts<C>(total(word(parts * i)), total(word(parts * i + parts - 1)));
        clear(i);
        return sum;
    }

private:
    [[nodiscard]] __device__ Word* word(int64_t i) const {
        return platform::in_device_memory(words_) + i;
    }

    __device__ void add_part(Word* sum, Word term) const {
        [[maybe_unused]] const Word old = platform::atomic_add(sum, term);
        if constexpr (is_compensated) {
            // An error of a few ulps of the term cannot pile up, so short sums need one atomic.
            if (16 * std::fabs(term) >= std::fabs(old)) return;
            const double added = platform::add_unfused(old, term) - old;
            const double error = platform::add_unfused(term, -added);
            if (std::fabs(error) > 0) platform::atomic_add(sum + to_errors_, error);
        }
    }

    [[nodiscard]] __device__ Real<C> total(const Word* sum) const {
        if constexpr (is_compensated) {
            return std::fabs(*sum) < HUGE_VAL ? *sum + sum[to_errors_] : *sum;
        } else {
            return static_cast<Real<C>>(*sum);
        }
    }

    Word* words_;
    int64_t to_errors_;  ///< They lie apart, so that sums without any stay dense in the cache.
};

}  // namespace waveblas
