// What the kernels share that compute the values of a sparse result, whose pattern is known. Both
// add each product to its sum in shared memory, in a fixed order.
#pragma once

#include "device/coefficient.hpp"
#include "sparse/primitives/long_rows.hpp"
#include "sparse/primitives/term_pattern.hpp"

namespace waveblas {

constexpr int value_threads = 128;
constexpr int segment_entries = 256;

template <class T>
struct TermValues {
    ScalarArgument<T> factor{Scalar{}};
    const T* left = nullptr;
    const T* right = nullptr;
    bool conjugates_left = false;
    bool conjugates_right = false;

    /// With zeros where there is no product.
    template <class Int, class Entry, int Count>
    [[nodiscard]] __device__ Pack<T, Count> load(
        const Products<Int, Entry, Count>& products) const {
        const auto load_from = [&](const T* values, const auto& entries) {
            return make_pack<Count>(
                [&](int i) { return products.has(i) ? values[entries[i]] : T{}; });
        };
        const auto rights = conjugate_pack_if(
            conjugates_right, load_from(platform::opaque_pointer(right), products.rights));
        if (left == nullptr) return rights;
        const T* const lefts = platform::opaque_pointer(left + products.first_left);
        return conjugate_pack_if(conjugates_left, load_from(lefts, products.lefts)) * rights;
    }
};

/// A call, for any of its stages. A term without values has a factor of 0.
template <class T>
struct SparseResult {
    TermPatterns patterns;
    TermValues<T> terms[2];
    Gate gate;
    int64_t rows;
    IndexArray offsets;
    IndexBuffer columns;
    T* values;

    /// Calls `body(number, values, factor)` for each term whose factor is not 0.
    template <class Body>
    __device__ void for_each_term(Body body) const {
#pragma unroll 1
        for (int number = 0; number < patterns.count; ++number) {
            const TermValues<T>& term = terms[platform::opaque_integer(number)];
            if (const Coefficient<T> factor = term.factor.load(); !factor.equals(0))
                body(number, term, factor);
        }
    }
};

template <class T>
struct ValueTask : SparseResult<T> {
    LongRows long_rows;
    unsigned long long* descents;
};

}  // namespace waveblas
