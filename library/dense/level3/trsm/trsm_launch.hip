// Substitution by halves: solve with one diagonal block, let gemm take those unknowns out of the
// other rows, and solve with the other block.
#include "dense/level3/gate/gate.hpp"
#include "dense/level3/trsm/trsm_chain.hpp"
#include "dense/level3/trsm/trsm_tuning.hpp"
#include "device/diagonal_blocks.hpp"

namespace waveblas {
namespace {

struct SolveColumn {
    bool scales;  ///< Else alpha has been applied, and only says whether all is zero.

    template <class T>
    __device__ void operator()(const StagedColumn<T>& column, Coefficient<T> alpha) const {
        const bool is_unit = column.structure.has(WAVEBLAS_UNIT_DIAGONAL);
#pragma unroll 1
        for (int top = 0; top < column.rows; top += strip_rows) {
            Strip<T> rest = make_pack<strip_rows>([&](int i) { return column.input(top + i); });
            if (scales) rest = alpha * rest;
            const Strip<T> known = column.product(top, top);
#pragma unroll
            for (int i = 0; i < strip_rows; ++i) rest.set(i, rest[i] - known[i]);
#pragma unroll
            for (int j = 0; j < strip_rows; ++j) {
                if (top + j >= column.rows) continue;
                const Strip<T> a = column.strip(top, top + j);
                const T unknown = is_unit ? rest[j] : rest[j] / a[j];
                column.result(top + j) = unknown;
#pragma unroll
                for (int i = j + 1; i < strip_rows; ++i)
                    rest.set(i, multiply_add(-a[i], unknown, rest[i]));
            }
        }
    }
};

template <class T>
struct Halves {
    Context& context;
    Scalar alpha;
    Scalar minus_one;

    /// Alpha comes in with the first use of each row of `b`.
    void solve(bool scales, const waveblas_matrix& a, const waveblas_matrix& b,
               const waveblas_matrix& d) const {
        if (a.rows <= diagonal_block_side)
            return launch_diagonal_blocks<T>(context, SolveColumn{scales}, alpha, a, b, {}, d, d);
        // A power of two keeps the blocks aligned, and their sides whole tiles of gemm.
        const auto half = static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(a.rows - 1)));
        IndexRange early{0, half}, late{half, a.rows};
        if (has_any(a, WAVEBLAS_UPPER)) std::swap(early, late);
        const auto rows = [](const waveblas_matrix& whole, IndexRange part) {
            return block_of(whole, part.begin, 0, part.size(), whole.cols);
        };
        solve(scales, diagonal_block_of(a, early.begin, early.size()), rows(b, early),
              rows(d, early));
        multiply_in_full_precision(
            context,
            {minus_one, block_of(a, late.begin, early.begin, late.size(), early.size()),
             rows(d, early), scales ? alpha : Scalar{.real = 1}, rows(b, late), rows(d, late)});
        solve(false, diagonal_block_of(a, late.begin, late.size()), rows(d, late), rows(d, late));
    }
};

template <class T>
void launch_trsm(Context& context, const TrsmCall& call) {
    const auto& [alpha, a, b, beta, c, d] = call;
    const bool has_few = d.cols <= trsm_tuning.on(context.device).most_chains;
    if (has_any(a, WAVEBLAS_BANDED) || (has_few && a.rows > diagonal_block_side))
        return launch_chains<T>(context, call);
    Scratch scratch(context);
    Halves<T> halves{context, alpha, {}};
    if (a.rows > diagonal_block_side) halves.minus_one = gated<T>(context, scratch, alpha, -1);
    halves.solve(/*scales=*/true, a, b, d);
}

}  // namespace

#include "generated/trsm_table.inc"

}  // namespace waveblas
