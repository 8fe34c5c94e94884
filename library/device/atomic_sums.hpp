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

    /// The sums from number `i` on.
    [[nodiscard]] __device__ AtomicSums from(int64_t i) const {
        AtomicSums tail = *this;
        tail.words_ = platform::opaque_pointer(words_ + parts * i);
        return tail;
    }

    /// Adds each term to the sum at its place, unless that is negative. All the additions are in
    /// flight before the first is checked for its error.
    template <int Count, class Int, class Term>
    __device__ void add(const Int (&places)[Count], const Term (&terms)[Count]) const {
        Word old[Count][parts] = {};
        const auto for_each_part = [&](auto body) {
#pragma unroll
            for (int i = 0; i < Count; ++i) {
                if (places[i] < 0) continue;
                const auto term = __builtin_bit_cast(Parts, promote<Wide>(terms[i]));
#pragma unroll
                for (int part = 0; part < parts; ++part)
                    body(word(places[i], part), term.words[part], old[i][part]);
            }
        };
        for_each_part(
            [](Word* sum, Word term, Word& was) { was = platform::atomic_add(sum, term); });
        if constexpr (is_compensated)
            for_each_part([&](Word* sum, Word term, Word was) { keep_error(sum, term, was); });
    }

    template <class Term>
    __device__ void add(int64_t i, Term term) const {
        const int64_t places[] = {i};
        const Term terms[] = {term};
        add(places, terms);
    }

    __device__ void clear(int64_t i) const {
#pragma unroll
        for (int part = 0; part < parts; ++part) {
            Word* const sum = word(i, part);
            *sum = 0;
            if constexpr (is_compensated) sum[to_errors_] = 0;
        }
    }

    /// The finished sum, which leaves a zero behind.
    [[nodiscard]] __device__ C take(int64_t i) const {
        const C sum = from_parts<C>(total(word(i, 0)), total(word(i, parts - 1)));
        clear(i);
        return sum;
    }

private:
    struct Parts {
        Word words[parts];
    };

    [[nodiscard]] __device__ Word* word(int64_t i, int part) const {
        return platform::in_device_memory(words_) + parts * i + part;
    }

    __device__ void keep_error(double* sum, double term, double old) const {
        // An error of a few ulps of the term cannot pile up, so short sums need one atomic.
        if (32 * std::fabs(term) >= std::fabs(old)) return;
        const double added = platform::add_unfused(old, term) - old;
        const double error = platform::add_unfused(term, -added);
        if (std::fabs(error) > 0) platform::atomic_add(sum + to_errors_, error);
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
