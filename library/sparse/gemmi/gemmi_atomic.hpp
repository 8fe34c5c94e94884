// gemmi with `b` in CSR or COO, whose entries scatter into the columns of `c`. For a `c` of few
// rows, atomic additions cost less than regrouping `b`.
#pragma once

#include "device/atomic.hpp"
#include "device/entry_walk.hpp"
#include "device/wave.hpp"
#include "sparse/gemmi/gemmi_operands.hpp"

namespace waveblas {

/// An entry as its team needs it.
template <class T>
struct alignas(16) Term {
    const T* a_column;
    T* c_column;
    T value;
};

/// `c += alpha * a * b`. A team passes its entries round through shared memory; then
/// `1 << lanes_log2` of its threads own each one, and share the rows.
template <class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(entry_threads,
                                  4) void gemmi_atomic_kernel(GemmiOperands<T, false> operands,
                                                              int lanes_log2) {
    await_previous_kernel();
    const auto alpha = operands.alpha.load();
    if (alpha.equals(0)) return;
    const int lane = thread_index() % team_threads;
    Term<T>* const terms = shared_memory<Term<T>>() + (thread_index() - lane);
    const int step = team_threads >> lanes_log2;

    const auto term_of = [&](const Entry<T>& entry) {
        return Term<T>{operands.a + entry.line * (operands.a_column_bytes / sizeof(T)),
                       operands.c + entry.position * operands.c_col_stride,
                       conjugate_if(operands.conjugate_values, entry.value)};
    };
    const auto add = [&](const Term<T>& term, int row, T from_a) {
        const auto product = single(from_a * term.value);
        add_atomically(platform::in_device_memory(term.c_column) + row * operands.c_row_stride,
                       (alpha * conjugate_pack_if(operands.conjugate_sums, product))[0]);
    };

    for_each_turn(operands.b, [&](const Entry<T>& entry, int count) {
        if (lanes_log2 == 0) {
            if (lane < count) add(term_of(entry), 0, *term_of(entry).a_column);
            return;
        }
        if (lane < count) terms[lane] = term_of(entry);
        wave_barrier();
        for (int row = lane & ((1 << lanes_log2) - 1); row < operands.rows;
             row += 1 << lanes_log2) {
            // Neighbouring entries mostly share their line, and so their element of `a`.
            const T* loaded = nullptr;
            T from_a{};
            for (int i = lane >> lanes_log2; i < count; i += step) {
                const Term<T> term = terms[i];
                if (term.a_column != loaded) {
                    loaded = term.a_column;
                    from_a = platform::in_device_memory(loaded)[row * operands.a_row_stride];
                }
                add(term, row, from_a);
            }
        }
        wave_barrier();
    });
}

}  // namespace waveblas
