#include "dense/level1/rotg/rotg.hpp"

#include "api/call_description.hpp"
#include "api/checks.hpp"
#include "api/overlap.hpp"

using namespace waveblas;

void waveblas::check_rotation_operands(std::initializer_list<RotationOperand> operands) {
    const waveblas_batch& batch = operands.begin()->view.batch;
    for (const auto& [name, view, type, size, is_written] : operands) {
        check_input(name, view, size, type, batch, {.batch = true, .repeats = !is_written});
        if (is_written) check_extent(name, "batch members", view.batch.count, batch.count);
    }
    if (batch.count == 0) return;
    for (const auto* next = operands.begin(); next != operands.end(); ++next) {
        check_data(next->name, next->view);
        for (const auto* earlier = operands.begin(); earlier != next; ++earlier)
            check_apart(next->name, as_column(next->view), earlier->name, as_column(earlier->view));
    }
}

waveblas_status waveblas_rotg(waveblas_handle handle, int32_t memory, waveblas_vector a,
                              waveblas_vector b, waveblas_vector c, waveblas_vector s) {
    return run_routine(handle, "rotg", [&](Handle& context) {
        check_memory(memory);
        check_type("a", a.type);
        const int32_t real = type_info(a.type).real;
        const auto launch = rotg_table().find({a.type, real});
        check_rotation_operands(
            {{"a", a, a.type}, {"b", b, a.type}, {"c", c, real}, {"s", s, a.type}});

        if (context.log) {
            context.log->record(CallDescription(context, join("rotg", batch_suffix(a.batch)))
                                    .type("r", a.type)
                                    .batch("a", a.batch, a.batch)
                                    .batch("b", b.batch, a.batch)
                                    .batch("c", c.batch, a.batch)
                                    .batch("d", s.batch, a.batch)
                                    .batch_count(a.batch));
        }
        if (!is_empty(a)) launch(context, {memory == WAVEBLAS_HOST_MEMORY, a, b, c, s});
    });
}
