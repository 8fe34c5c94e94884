// Which kernel computes a product, and how its work is cut up.
#pragma once

#include <algorithm>

#include "api/views.hpp"
#include "dense/level3/gemm/gemm.hpp"
#include "dense/level3/gemm/gemm_stage_schedule.hpp"
#include "runtime/integers.hpp"

namespace waveblas {

enum class GemmKernel : uint8_t {
    small,
    inner,
    tall,
    direct,
    single_stage,
    tiny_tiles,
    small_tiles,
    narrow_tiles,
    flat_tiles,
    medium_tiles,
    large_tiles,
    small_crowded_tiles,  ///< With twice the threads: see is_crowded().
    medium_crowded_tiles,
    warpgroups_64,  ///< By the rows of a tile.
    warpgroups_128,
    warpgroups_192,
    warpgroups_256,
};

constexpr int patch_side = 4;   ///< Of the sums that a thread of the first four kernels keeps.
constexpr int small_side = 16;  ///< The most rows and columns of a small or an inner product.
constexpr int small_threads = small_side * small_side;
constexpr int inner_threads = 256;  ///< At most.
constexpr int tall_threads = 128;   ///< At most.
constexpr int panel_row_bytes = 128;
constexpr int warpgroup_tile_cols = 128;

/// Blocks of the kernel for inner products on a processor, by the size of an element.
constexpr int inner_resident(int size) {
    return size == 16 ? 1 : 2;
}

/// The same for the direct kernel, and the terms that it has in flight, by the size of a sum.
constexpr int direct_resident(int size) {
    return size == 4 ? 6 : size == 8 ? 4 : 3;
}
constexpr int direct_in_flight(int size) {
    return size == 4 ? 4 : size == 8 ? 3 : 1;
}

/// How the direct kernel cuts up an output.
struct DirectShape {
    explicit DirectShape(const waveblas_matrix& d)
        : strips(ceil_div(d.rows, patch_side * widest)),
          spacing(strips > few_strips ? widest
                                      : static_cast<int>(ceil_div(d.rows, patch_side * strips))),
          patches(strips * spacing * ceil_div(d.cols, patch_side) * d.batch.count) {}

    static constexpr int widest = 32;
    static constexpr int few_strips =
        4;  ///< They are made even, since the last may be nearly empty.
    int64_t strips;
    int spacing;
    int64_t patches;
};

struct TileShape {
    int rows = 0, cols = 0;
    int threads = 0;   ///< Zero if there is no such kernel.
    int resident = 0;  ///< Blocks on a processor, at least.
};

/// `size` is that of the factors' elements. Rarer types have fewer shapes.
constexpr TileShape tile_shape(GemmKernel kernel, int size, bool is_complex) {
    const auto only_if = [](bool exists, TileShape shape) { return exists ? shape : TileShape{}; };
    const bool is_real_float = !is_complex && size > 1;
    const int resident = size == 2 ? 5 : 3;
    switch (kernel) {
        case GemmKernel::tiny_tiles: return only_if(is_real_float, {16, 16, 64, 8});
        case GemmKernel::small_tiles: return {32, 32, 64, !is_real_float ? 4 : size == 2 ? 9 : 8};
        case GemmKernel::narrow_tiles:
            return only_if(size > 1, {128, 32, 128, is_complex ? 2 : resident});
        case GemmKernel::flat_tiles: return only_if(is_real_float, {32, 128, 128, resident});
        case GemmKernel::medium_tiles: return only_if(is_real_float, {64, 64, 128, resident});
        case GemmKernel::large_tiles: return {is_complex ? 64 : 128, 64, 128, 2};
        case GemmKernel::small_crowded_tiles: return only_if(is_real_float, {32, 32, 128, 4});
        case GemmKernel::medium_crowded_tiles:
            return only_if(is_real_float && size > 2, {64, 64, 256, 2});
        case GemmKernel::warpgroups_64:
            return only_if(size == 2, {64, warpgroup_tile_cols, 384, 1});
        case GemmKernel::warpgroups_128: return {128, warpgroup_tile_cols, 384, 1};
        case GemmKernel::warpgroups_192:
            return only_if(size == 2, {192, warpgroup_tile_cols, 384, 1});
        case GemmKernel::warpgroups_256: return {256, warpgroup_tile_cols, 384, 1};
        default: return {};
    }
}

/// In a *crowded* tile each thread has little to do. So a few such blocks keep a processor busy,
/// and can copy words one by one, which costs the same at any alignment.
constexpr bool is_crowded(GemmKernel kernel) {
    return kernel == GemmKernel::small_crowded_tiles || kernel == GemmKernel::medium_crowded_tiles;
}

constexpr bool copies_elements(GemmKernel kernel, int size) {
    return is_crowded(kernel) && size > 2;
}

/// Tiny tiles are too narrow for two of AMD's instructions side by side, and crowded ones were made
/// for NVIDIA's asynchronous copies.
constexpr bool needs_mma(GemmKernel kernel) {
    return kernel == GemmKernel::tiny_tiles || is_crowded(kernel);
}

constexpr bool has_warpgroups(GemmKernel kernel) {
    return kernel >= GemmKernel::warpgroups_64;
}

/// Whether warpgroups with tiles of so many rows can copy a factor word by word. The largest have
/// too few registers left, and only the copy engine rounds f32 to TF32.
constexpr bool takes_words(int rows, int size) {
    return rows < 256 && size <= 2;
}

struct GemmSchedule {
    GemmKernel kernel;
    int64_t splits = 1;  ///< Of each sum, along its terms.
    int64_t split_terms = 0;
    int team = 1;        ///< Threads that share a patch, or its columns. A power of two.
    int band_tiles = 1;  ///< See TileOrder.
    int buffers = 1;
    int least_shared_bytes = 0;  ///< Of a block, to keep too many from sharing a processor.
    int cluster = 1;
    StageShape stage{};
    bool repacks_a = false, repacks_b = false;
    /// Whether warpgroups copy the factor word by word, since the copy engine cannot read it.
    bool words_of_a = false, words_of_b = false;
    /// Whole copies of both factors would leave no scratch memory for partial sums. So the splits
    /// may be computed in *passes* of this many, which use the same copies in turn. Else 0.
    int64_t pass_splits = 0;
};

/// What a schedule may use.
struct GemmMeans {
    bool scratch = false;
    bool warpgroups = false;
};

GemmSchedule schedule_gemm(const Device& device, const GemmCall& call, GemmMeans means);

/// Whether a rank-2k update has so few terms that a second pass over `d` would outweigh them.
bool adding_transpose_pays(const Device& device, const GemmCall& call);

/// Whether such an update is large enough to repay a copy of its factors. Its two products then
/// fill their last panel together, and a tile starts its loads once.
bool concatenating_pays(const Device& device, const GemmCall& call);

/// For a factor that is seen as rows by terms.
inline bool runs_along_terms(const waveblas_matrix& a) {
    return a.col_stride == 1 && (a.row_stride != 1 || a.rows == 1);
}

/// Whether all members use one matrix.
inline bool is_shared(const waveblas_matrix& a) {
    return !is_indirect(a) && (a.batch.count == 1 || a.batch.stride == 0);
}

/// The product of the terms of one pass, from the split `first` on.
GemmCall pass_of(const GemmCall& call, const GemmSchedule& schedule, int64_t first);

// The layouts of matrices in scratch memory. Their data is null.
waveblas_matrix repacked(const waveblas_matrix& a);
waveblas_matrix partial_sums(const waveblas_matrix& d, int64_t splits);

inline int64_t stored_bytes(const waveblas_matrix& a) {
    return a.batch.count * std::max(a.rows * a.row_stride, a.cols * a.col_stride) *
           type_info(a.type).size;
}

}  // namespace waveblas
