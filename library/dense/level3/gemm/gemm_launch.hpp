// Carries out gemm's schedule: takes its scratch memory, and launches its kernels.
#pragma once

#include <algorithm>

#include "dense/level3/gemm/gemm_direct.hpp"
#include "dense/level3/gemm/gemm_inner.hpp"
#include "dense/level3/gemm/gemm_parts.hpp"
#include "dense/level3/gemm/gemm_realign.hpp"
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

/// Copies each factor that is given memory. Returns the call on those copies.
template <class T>
GemmCall on_copies(const Context& context, GemmCall call, const void* for_a, const void* for_b) {
    if (for_a == nullptr && for_b == nullptr) return call;
    waveblas_matrix a = repacked(call.a), b = repacked(waveblas_transposed(call.b));
    a.data = for_a;
    b.data = for_b;
    if constexpr (sizeof(T) == 2) {
        realign<T>(context, call, a, b);
        // Whole packs load faster, and the sums of the extra rows are never stored.
        for (waveblas_matrix* copy : {&a, &b}) {
            if (!runs_along_terms(*copy)) copy->rows = round_up(copy->rows, pack_width<T>);
        }
    } else if constexpr (!is_complex_v<T>) {
        if (for_a != nullptr) repack<T>(context, call, call.a, a);
        if (for_b != nullptr) repack<T>(context, call, waveblas_transposed(call.b), b);
    }
    if (for_a != nullptr) call.a = a;
    if (for_b != nullptr) call.b = waveblas_transposed(b);
    return call;
}

/// Returns false, with nothing launched, if there is too little scratch memory.
template <class T>
bool follow_schedule(Context& context, const GemmCall& call, const GemmSchedule& schedule) {
    Scratch scratch(context);
    const GemmCall largest = pass_of(call, schedule, 0);
    waveblas_matrix partial = partial_sums(call.d, schedule.splits);
    waveblas_matrix a = repacked(largest.a), b = repacked(waveblas_transposed(largest.b));
    const auto take = [&](bool is_needed, waveblas_matrix& matrix) {
        if (is_needed) matrix.data = scratch.try_take<char>(stored_bytes(matrix));
        return !is_needed || matrix.data != nullptr;
    };
    if (!take(schedule.splits > 1, partial) || !take(schedule.repacks_a, a) ||
        !take(schedule.repacks_b, b))
        return false;

    GemmSchedule own = schedule;
    for (int64_t first = 0; first < schedule.splits; first += own.splits) {
        if (schedule.pass_splits > 0)
            own.splits = std::min(schedule.pass_splits, schedule.splits - first);
        const GemmCall pass = on_copies<T>(context, pass_of(call, schedule, first), a.data, b.data);
        if (schedule.splits == 1) {
            launch_products(context, pass, own, GemmOutput<T>(pass));
            return true;
        }
        waveblas_matrix sums = partial;
        sums.data = advanced(sums.data, sums.type, first * sums.batch.stride);
        launch_products(context, pass, own, GemmOutput<T>(pass, sums));
    }
    join_splits<T>(context, call, static_cast<const GemmSum<T>*>(partial.data), schedule.splits);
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
