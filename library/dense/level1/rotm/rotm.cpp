#include "dense/level1/rotm/rotm.hpp"

#include "api/checks.hpp"
#include "api/overlap.hpp"
#include "dense/level1/copy/copy.hpp"
#include "dense/level1/swap/swap.hpp"

using namespace waveblas;

waveblas_status waveblas_rotm(waveblas_handle handle, int32_t memory, waveblas_vector h,
                              waveblas_vector x, waveblas_vector y) {
    return run_routine(handle, "rotm", [&](Handle& context) {
        check_memory(memory);
        const bool on_host = memory == WAVEBLAS_HOST_MEMORY;
        check_pair_views(x, y);
        check_input("h", h, rotm_elements, y.type, y.batch, {.batch = !on_host, .repeats = true});
        const auto launch = rotm_table().find({y.type});
        check_pair_data(x, y);
        if (!is_empty(y)) {
            check_data("h", h);
            check_apart("h", as_column(h), "x", as_column(x));
            check_apart("h", as_column(h), "y", as_column(y));
        }

        if (context.log)
            context.log->record(describe_move(context, "rotm", x, y).batch("c", h.batch, y.batch));
        if (!is_empty(y)) launch(context, {on_host, h, x, y});
    });
}
