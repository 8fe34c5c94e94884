// Products with few terms, straight from the cache. A thread owns a patch of the output whose rows
// are evenly spread, so that neighbouring lanes have neighbouring rows at any size and alignment.
#pragma once

#include "dense/level3/gemm/gemm_patch.hpp"
#include "dense/level3/gemm/gemm_runs.hpp"
#include "device/divider.hpp"

namespace waveblas {

constexpr int direct_threads = 128;

template <class T>
struct DirectProduct {
    Factors<T> factors[2];
    int runs;
    int terms;
    int64_t members;
    Divider32 spacing;  ///< Of a patch's rows. That many patches fill a *strip* of rows.
    Divider32 strips, patches_across;
    GemmOutput<T> output;
};

/// A patch's rows of a factor. Those past the last repeat the first, so that loads need no test.
template <class T>
class DirectRows {
public:
    __device__ DirectRows(const Factor<T>& factor, int64_t member, int64_t first, int spacing)
        : factor_(factor), next_(factor.view.at(member, first, 0)) {
#pragma unroll
        for (int i = 0; i < patch_side; ++i)
            offsets_[i] = first + i * spacing < factor.rows
                              ? i * spacing * static_cast<int>(factor.view.row_stride)
                              : 0;
    }

    __device__ T operator[](int i) const { return next_[offsets_[i]]; }
    __device__ void advance() { next_ = platform::opaque_pointer(next_ + factor_.view.col_stride); }

private:
    const Factor<T>& factor_;
    const T* next_;
    int offsets_[patch_side];
};

template <int Terms, class T>
__device__ void add_direct_terms(const Factors<T>& factors, DirectRows<T>& a, DirectRows<T>& b,
                                 Patch<GemmSum<T>>& patch) {
    T left[Terms][patch_side], right[Terms][patch_side];
#pragma unroll
    for (int term = 0; term < Terms; ++term, a.advance(), b.advance()) {
#pragma unroll
        for (int i = 0; i < patch_side; ++i) {
            left[term][i] = a[i];
            right[term][i] = b[i];
        }
    }
#pragma unroll
    for (int term = 0; term < Terms; ++term) {
        patch.add_outer_product(make_pack<patch_side>([&](int i) {
                                    return term_of(left[term][i], factors.a.conjugate);
                                }),
                                make_pack<patch_side>([&](int i) {
                                    return term_of(right[term][i], factors.b.conjugate);
                                }));
    }
}

template <class Out, class Sum>
__device__ void store_direct(const OutputTile<Out>& tile, int spacing, const Patch<Sum>& patch) {
    if (tile.scalars.has_first() && !tile.scalars.has_second() && tile.triangle == 0) {
        Out* column = tile.d;
#pragma unroll
        for (int col = 0; col < patch_side; ++col, column += tile.d_step) {
            const auto results = tile.scalars.alpha * patch.columns[col];
#pragma unroll
            for (int i = 0; i < patch_side; ++i) {
                if (col < tile.cols && i * spacing < tile.rows)
                    column[i * spacing] = narrow<Out>(results[i]);
            }
        }
        return;
    }
#pragma unroll
    for (int col = 0; col < patch_side; ++col) {
        Pack<Out, 1> addends[patch_side];
#pragma unroll
        for (int i = 0; i < patch_side; ++i)
            addends[i] = tile.template load_addend<1>(i * spacing, col);
#pragma unroll
        for (int i = 0; i < patch_side; ++i)
            tile.store(i * spacing, col, single(patch.columns[col][i]), addends[i]);
    }
}

template <class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(
    direct_threads, platform::tight_on_hopper(direct_resident(
                        sizeof(GemmSum<T>)))) void gemm_direct_kernel(DirectProduct<T> given) {
    await_previous_kernel();
    const auto& product = platform::argument_at<0>(given);
    const auto [column_of_patches, lane] = product.spacing.divide(static_cast<int>(grid_index()));
    // Threads that run together share their rows of `a`, so a tall one is read once.
    const auto [band, across] = product.patches_across.divide(column_of_patches);
    const Division<int> place = product.strips.divide(band);
    const int member = place.quotient, strip = place.remainder;
    const int spacing = product.spacing.divisor(), reach = (patch_side - 1) * spacing + 1;
    const int64_t row = int64_t{strip} * patch_side * spacing + lane,
                  col = int64_t{across} * patch_side;
    if (member >= product.members || row >= product.output.rows() ||
        product.output.misses(row, col, reach, patch_side))
        return;

    const auto scalars = product.output.load_scalars();
    Patch<GemmSum<T>> patch;
    const int runs = !scalars.has_first() ? 0 : may_have_runs<T> ? product.runs : 1;
#pragma unroll 1
    for (int run = 0; run < runs; ++run) {
        const Factors<T>& factors = product.factors[run];
        DirectRows<T> a(factors.a, member, row, spacing), b(factors.b, member, col, 1);
        constexpr int in_flight = direct_in_flight(sizeof(GemmSum<T>));
        int left = product.terms;
#pragma unroll 1
        for (; left >= in_flight; left -= in_flight)
            add_direct_terms<in_flight>(factors, a, b, patch);
#pragma unroll 1
        for (; left > 0; --left) add_direct_terms<1>(factors, a, b, patch);
    }
    product.output.with_type([&](auto out) {
        store_direct(product.output.template tile<decltype(out)>(scalars, member, row, col, reach,
                                                                 patch_side),
                     spacing, patch);
    });
}

template <class T>
void launch_direct(const Context& context, const GemmCall& call, const GemmOutput<T>& output) {
    const DirectShape shape(call.d);
    launch(context, gemm_direct_kernel<T>,
           {ceil_div(shape.patches, direct_threads), direct_threads},
           {{Factors<T>(call), Factors<T>(TermRuns::second_of(call))},
            TermRuns(call).count(),
            static_cast<int>(call.a.cols),
            call.d.batch.count,
            Divider32(shape.spacing),
            Divider32(shape.strips),
            Divider32(ceil_div(call.d.cols, patch_side)),
            output});
}

}  // namespace waveblas
