// Carries out gemm's schedule: takes its scratch memory, and launches its kernels.
#pragma once

#include <utility>

#include "dense/level3/gemm/gemm_direct.hpp"
#include "dense/level3/gemm/gemm_inner.hpp"
#include "dense/level3/gemm/gemm_parts.hpp"
#include "dense/level3/gemm/gemm_repack.hpp"
#include "dense/level3/gemm/gemm_single_stage.hpp"
#include "dense/level3/gemm/gemm_small.hpp"
#include "dense/level3/gemm/gemm_tall.hpp"
#include "dense/level3/gemm/gemm_tiles.hpp"
#include "warpgroups.hpp"

#if WAVEBLAS_HAS_WARPGROUPS
#include "dense/level3/gemm/gemm_warpgroups.hpp"
#endif

namespace waveblas {

template <class T>
constexpr bool has_warpgroup_kernels = WAVEBLAS_HAS_WARPGROUPS && sizeof(T) <= sizeof(float);

/// Each kernel exists only where the schedule may choose it.
template <GemmKernel Kernel, class T>
void launch_shape(const Context& context, const GemmCall& call, const GemmSchedule& schedule,
                  const GemmOutput<T>& output) {
    constexpr TileShape shape = tile_shape(Kernel, sizeof(T), is_complex_v<T>);
    if constexpr (has_warpgroups(Kernel)) {
#if WAVEBLAS_HAS_WARPGROUPS
        if constexpr (shape.threads > 0 && has_warpgroup_kernels<T>)
            launch_warpgroups<T, shape.rows>(context, call, schedule, output);
#endif
    } else if constexpr (shape.threads > 0 && (platform::has_mma || !needs_mma(Kernel))) {
        launch_tiles<T, shape.rows, shape.cols, shape.threads, shape.resident,
                     copies_elements(Kernel, sizeof(T))>(context, call, schedule, output);
    }
}

template <class T>
void launch_products(const Context& context, const GemmCall& call, const GemmSchedule& schedule,
                     const GemmOutput<T>& output) {
    using enum GemmKernel;
    switch (schedule.kernel) {
        case small: return launch_small(context, call, output);
        case inner: return launch_inner(context, call, schedule, output);
        case tall: return launch_tall(context, call, schedule, output);
        case direct: return launch_direct(context, call, output);
        case single_stage:
            if constexpr (platform::has_mma && !is_complex_v<T> && sizeof(T) > 1)
                launch_single_stage(context, call, schedule, output);
            return;
        case tiny_tiles: return launch_shape<tiny_tiles>(context, call, schedule, output);
        case small_tiles: return launch_shape<small_tiles>(context, call, schedule, output);
        case narrow_tiles: return launch_shape<narrow_tiles>(context, call, schedule, output);
        case flat_tiles: return launch_shape<flat_tiles>(context, call, schedule, output);
        case medium_tiles: return launch_shape<medium_tiles>(context, call, schedule, output);
        case large_tiles: return launch_shape<large_tiles>(context, call, schedule, output);
        case small_crowded_tiles:
            return launch_shape<small_crowded_tiles>(context, call, schedule, output);
        case medium_crowded_tiles:
            return launch_shape<medium_crowded_tiles>(context, call, schedule, output);
        case warpgroups_64: return launch_shape<warpgroups_64>(context, call, schedule, output);
        case warpgroups_128: return launch_shape<warpgroups_128>(context, call, schedule, output);
        case warpgroups_192: return launch_shape<warpgroups_192>(context, call, schedule, output);
        case warpgroups_256: return launch_shape<warpgroups_256>(context, call, schedule, output);
    }
}

/// Returns false, with nothing launched, if there is too little scratch memory.
template <class T>
bool follow_schedule(Context& context, GemmCall call, const GemmSchedule& schedule) {
    using Sum = GemmSum<T>;
    Scratch scratch(context);
    waveblas_matrix partial = partial_sums(call.d, schedule.splits);
    waveblas_matrix a = repacked(call.a), b = repacked(waveblas_transposed(call.b));
    const auto take = [&](bool is_needed, waveblas_matrix& matrix) {
        if (is_needed) matrix.data = scratch.try_take<char>(stored_bytes(matrix));
        return !is_needed || matrix.data != nullptr;
    };
    if (!take(schedule.splits > 1, partial) || !take(schedule.repacks_a, a) ||
        !take(schedule.repacks_b, b))
        return false;

    if constexpr (!is_complex_v<T>) {
        if (schedule.repacks_a) repack<T>(context, std::exchange(call.a, a), a);
        if (schedule.repacks_b)
            repack<T>(context, waveblas_transposed(std::exchange(call.b, waveblas_transposed(b))),
                      b);
    }
    if (schedule.splits == 1) {
        launch_products(context, call, schedule, GemmOutput<T>(call));
    } else {
        launch_products(context, call, schedule, GemmOutput<T>(call, partial));
        join_splits<T>(context, call, static_cast<const Sum*>(partial.data), schedule.splits);
    }
    return true;
}

template <class T>
void launch_gemm(Context& context, const GemmCall& call) {
    if (call.alpha.known_to_be(0)) return join_splits<T>(context, call, nullptr, 0);
    if (multiply_by_gemv(context, call)) return;
    GemmMeans means{.scratch = true};
#if WAVEBLAS_HAS_WARPGROUPS
    if constexpr (has_warpgroup_kernels<T>) {
        const bool is_allowed =
            sizeof(T) < sizeof(float) || context.math_mode == WAVEBLAS_MATH_TF32;
        means.warpgroups = is_allowed && runs_warpgroups<T>(context.device);
    }
#endif
    for (const GemmCall& part : parts_of(context.device, call)) {
        if (follow_schedule<T>(context, part, schedule_gemm(context.device, part, means))) continue;
        follow_schedule<T>(context, part,
                           schedule_gemm(context.device, part, {.warpgroups = means.warpgroups}));
    }
}

}  // namespace waveblas
