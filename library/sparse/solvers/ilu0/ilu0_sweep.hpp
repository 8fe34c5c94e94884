// The fixed-point iteration of Chow and Patel, "Fine-grained parallel incomplete LU factorization".
// Each entry is worked out from a copy of the old ones, so that the order of the work has no
// effect.
#pragma once

#include "device/line_walk.hpp"
#include "device/norms.hpp"
#include "device/numbers.hpp"
#include "sparse/solvers/ilu0/ilu0_pattern.hpp"

namespace waveblas {

constexpr int sweep_threads = 256;
using SweepWalk = LineWalk<sweep_threads, 1>;

template <class T>
struct SweepValues {
    const T* matrix;
    const T* old;
    T* next;
};

/// A thread owns an entry. `lines` has the plan's offsets.
template <class T>
__global__ __launch_bounds__(sweep_threads) void lu_sweep_kernel(FactorPattern pattern,
                                                                 SparseView<char> lines,
                                                                 int64_t entries,
                                                                 SweepValues<T> values,
                                                                 ReportWord* norms) {
    await_previous_kernel();
    shared_memory<SweepWalk>()->for_each(
        lines, entries, [&](int /*item*/, int64_t entry, int64_t i) {
            const int j = pattern.column(entry);
            const EntrySpan lower = pattern.row(i).lower;
            SerialSum<T> sum{};
#pragma unroll 1
            for (int64_t left = lower.begin; left < at_most(entry, lower.end); ++left) {
                const int64_t above = pattern.find(pattern.row(pattern.column(left)).upper, j);
                if (above < 0) continue;
                sum = multiply_add(promote<SerialSum<T>>(pattern.value(values.old, left)),
                                   promote<SerialSum<T>>(pattern.value(values.old, above)), sum);
            }
            const T rest = pattern.value(values.matrix, entry) - demote<T>(sum);
            const T old = pattern.value(values.old, entry);
            const T pivot = j < i ? pattern.pivot(values.old, pattern.row(j)) : T{};
            const T next = j < i ? rest / pivot : rest;
            raise_norm(&norms[0], modulus(j < i ? multiply_add(-old, pivot, rest) : rest - old));
            if (!(modulus(next) < HUGE_VAL)) return;
            raise_norm(&norms[1], modulus(next - old));
            pattern.value(values.next, entry) = next;
        });
}

}  // namespace waveblas
