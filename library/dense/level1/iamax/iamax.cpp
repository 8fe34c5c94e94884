#include "dense/level1/iamax/iamax.hpp"

using namespace waveblas;

namespace {

waveblas_status find_extreme(waveblas_handle handle, const IamaxCall& call) {
    const char* const routine = call.smallest ? "iamin" : "iamax";
    return run_routine(handle, routine, [&](Handle& context) {
        const ReductionCall& reduction = call.reduction;
        const auto launch = iamax_table().find(reduction.check_views());
        if (call.base != 0 && call.base != 1) {
            fail(WAVEBLAS_INVALID_VALUE, "base is ", call.base, ", expected 0 or 1");
        }
        if (reduction.result.type == WAVEBLAS_I32 && reduction.x.size - 1 + call.base > INT32_MAX) {
            fail(WAVEBLAS_INVALID_SIZE, "x has ", reduction.x.size,
                 " elements, too many for an i32 result");
        }
        const bool has_work = reduction.check_pointers(context);

        if (context.log) {
            context.log->record(
                reduction.describe(context, routine).shape("first_position", call.base));
        }
        if (!has_work) return;
        reduction.run(context, [&](const ReductionCall& own) {
            launch(context, {own, call.base, call.smallest});
        });
    });
}

}  // namespace

waveblas_status waveblas_iamax(waveblas_handle handle, waveblas_vector x, int32_t base,
                               waveblas_result result) {
    return find_extreme(handle, {.reduction = {x, x, result}, .base = base, .smallest = false});
}

waveblas_status waveblas_iamin(waveblas_handle handle, waveblas_vector x, int32_t base,
                               waveblas_result result) {
    return find_extreme(handle, {.reduction = {x, x, result}, .base = base, .smallest = true});
}
