#include "dense/level1/rotmg/rotmg.hpp"

#include "api/call_description.hpp"
#include "api/checks.hpp"
#include "dense/level1/rotg/rotg.hpp"
#include "dense/level1/rotm/rotm.hpp"

using namespace waveblas;

waveblas_status waveblas_rotmg(waveblas_handle handle, int32_t memory, waveblas_vector d1,
                               waveblas_vector d2, waveblas_vector x, waveblas_vector y,
                               waveblas_vector h) {
    return run_routine(handle, "rotmg", [&](Handle& context) {
        check_memory(memory);
        check_type("h", h.type);
        const auto launch = rotmg_table().find({h.type});
        check_rotation_operands({{"h", h, h.type, rotm_elements},
                                 {"d1", d1, h.type},
                                 {"d2", d2, h.type},
                                 {"x", x, h.type},
                                 {"y", y, h.type, 1, /*is_written=*/false}});

        if (context.log) {
            context.log->record(CallDescription(context, join("rotmg", batch_suffix(h.batch)))
                                    .type("r", h.type)
                                    .batch("a", d1.batch, h.batch)
                                    .batch("b", d2.batch, h.batch)
                                    .batch("x", x.batch, h.batch)
                                    .batch("y", y.batch, h.batch)
                                    .batch("c", h.batch, h.batch)
                                    .batch_count(h.batch));
        }
        if (!is_empty(h)) launch(context, {memory == WAVEBLAS_HOST_MEMORY, d1, d2, x, y, h});
    });
}
