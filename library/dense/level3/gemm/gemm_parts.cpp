#include "dense/level3/gemm/gemm_parts.hpp"

#include <algorithm>
#include <array>

#include "dense/level2/gemv/gemv.hpp"
#include "dense/level3/gemm/gemm_schedule.hpp"
#include "runtime/integers.hpp"

namespace waveblas {
namespace {

std::vector<GemmCall> as_small_products(const GemmCall& call, bool is_wide) {
    const auto length = is_wide ? &waveblas_matrix::cols : &waveblas_matrix::rows;
    const auto stride = is_wide ? &waveblas_matrix::col_stride : &waveblas_matrix::row_stride;
    const int64_t pieces = call.d.*length / small_side;
    std::vector<GemmCall> parts(2, call);
    for (const auto operand : {is_wide ? &GemmCall::b : &GemmCall::a, &GemmCall::c, &GemmCall::d}) {
        waveblas_matrix &batch = parts[0].*operand, &rest = parts[1].*operand;
        batch.*length = small_side;
        batch.batch = waveblas_strided(pieces, small_side * batch.*stride);
        rest.*length %= small_side;
        rest.data = advanced(rest.data, rest.type, pieces * batch.batch.stride);
    }
    if (is_empty(parts[1].d)) parts.pop_back();
    return parts;
}

void keep_members(waveblas_matrix& a, int64_t first, int64_t count) {
    if (a.batch.kind == WAVEBLAS_BATCH_NONE) return;
    static_assert(sizeof(void*) == sizeof(int64_t));
    a.data = is_indirect(a) ? advanced(a.data, WAVEBLAS_I64, first)
                            : advanced(a.data, a.type, first * a.batch.stride);
    a.batch.count = count;
}

/// Whether the product is best taken as a batch of gemv that shares `a`.
bool is_batch_of_columns(const waveblas_matrix& a, const waveblas_matrix& b,
                         const waveblas_matrix& d) {
    // Shorter sums are faster in the direct kernel, on Hopper.
    constexpr int least_terms = 65;
    return d.cols > 1 && d.cols <= most_sharing_members && a.cols >= least_terms &&
           a.type == WAVEBLAS_F32 && d.batch.count == 1 &&
           std::ranges::none_of(std::array{a, b, d}, [](auto& view) { return is_indirect(view); });
}

}  // namespace

bool multiply_by_gemv(Context& context, const GemmCall& given) {
    const auto [alpha, a, b, beta, c, d] = given.d.cols <= given.d.rows ? given : transposed(given);
    const bool has_few_columns = is_batch_of_columns(a, b, d);
    const bool is_in_place = beta.known_to_be(0) || (is_output(c, d) && !is_conjugated(c));
    if ((d.cols != 1 && !has_few_columns) || (d.batch.count > 1 && a.cols <= small_side) ||
        !is_in_place || a.type == WAVEBLAS_I8 || has_any(d, structure_flags) || has_runs(given))
        return false;
    GemvCall call{alpha, a, waveblas_column(b, 0), beta, waveblas_column(d, 0)};
    if (has_few_columns) {
        call.a.batch = waveblas_strided(d.cols, 0);
        call.x.batch = waveblas_strided(d.cols, b.col_stride);
        call.y.batch = waveblas_strided(d.cols, d.col_stride);
    }
    try {
        gemv_table().find({a.type, d.type})(context, call);
    } catch (const Error& error) {
        if (error.status != WAVEBLAS_OUT_OF_MEMORY) throw;
        return false;
    }
    return true;
}

std::vector<GemmCall> parts_of(const Device& device, const GemmCall& call) {
    const auto& [alpha, a, b, beta, c, d] = call;
    const bool is_wide = d.rows <= small_side && d.cols > small_side;
    const bool is_tall = d.cols <= small_side && d.rows > small_side && runs_along_terms(a);
    const auto is_unbatched = [](const waveblas_matrix& view) {
        return view.batch.kind == WAVEBLAS_BATCH_NONE;
    };
    if ((is_wide || is_tall) && a.cols <= small_side && !has_any(d, triangle_flags) &&
        !has_runs(call) && !suits_single_stage(device, call) &&
        std::ranges::all_of(std::array{a, b, c, d}, is_unbatched)) {
        return as_small_products(call, is_wide);
    }

    // A small device cuts sooner, where tests can see it.
    const int64_t most_tiles = at_most(1 << 30, int64_t{device.processors} << 16);
    const TileShape least = tile_shape(GemmKernel::small_tiles, 1, false);
    const int64_t members =
        at_least(1, most_tiles / (ceil_div(d.rows, least.rows) * ceil_div(d.cols, least.cols)));
    std::vector<GemmCall> parts;
    for (int64_t first = 0; first < d.batch.count; first += members) {
        GemmCall& part = parts.emplace_back(call);
        for (auto* view : {&part.a, &part.b, &part.c, &part.d})
            keep_members(*view, first, at_most(members, d.batch.count - first));
    }
    return parts;
}

}  // namespace waveblas
