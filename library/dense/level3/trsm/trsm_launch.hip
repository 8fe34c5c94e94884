// Substitution by halves: solve with one diagonal block, let gemm take those unknowns out of the
// other rows, and solve with the other block. The *leaves* of that recursion are chains or, for
// very many right sides, diagonal blocks.
#include "dense/level3/gate/gate.hpp"
#include "dense/level3/trsm/trsm_chain.hpp"
#include "dense/level3/trsm/trsm_tuning.hpp"
#include "device/diagonal_blocks.hpp"

namespace waveblas {
namespace {

struct SolveColumn {
    static constexpr bool divides = true;

    template <class T>
    __device__ void operator()(const StagedColumn<T>& column, Coefficient<T> alpha) const {
        const bool is_unit = column.structure.has(WAVEBLAS_UNIT_DIAGONAL);
#pragma unroll 1
        for (int top = 0; top < column.rows; top += strip_rows) {
            Strip<T> rest = make_pack<strip_rows>([&](int i) { return column.input(top + i); });
            rest = alpha * rest;
            const Strip<T> known = column.product(top, top);
#pragma unroll
            for (int i = 0; i < strip_rows; ++i) rest.set(i, rest[i] - known[i]);
#pragma unroll
            for (int j = 0; j < strip_rows; ++j) {
                if (top + j >= column.rows) continue;
                const Strip<T> a = column.strip(top, top + j);
                T unknown = is_unit ? rest[j] : column.reciprocals[top + j].times(rest[j]);
                if (!is_unit && !is_finite(unknown)) unknown = rest[j] / a[j];
                column.result(top + j) = unknown;
#pragma unroll
                for (int i = j + 1; i < strip_rows; ++i)
                    rest.set(i, multiply_add(-a[i], unknown, rest[i]));
            }
        }
    }
};

template <class T>
class Halves {
public:
    Halves(Context& context, Scratch& scratch, const TrsmCall& call)
        : context_(context), leaf_rows_(longest_chain(context.device, call)) {
        const auto& [alpha, a, b, beta, c, d] = call;
        // gemm takes neither such a matrix nor a column with gaps.
        const bool is_one_leaf = has_any(a, storage_flags) || d.cols == 1;
        leaf_rows_ = is_one_leaf ? a.rows : at_most(a.rows, leaf_rows_);
        if (leaf_rows_ > diagonal_block_side || has_any(a, WAVEBLAS_BANDED)) {
            const int64_t bytes = chain_bytes<T>(d, leaf_rows_);
            mailboxes_ = is_one_leaf ? scratch.take<char>(bytes) : scratch.try_take<char>(bytes);
            if (mailboxes_ == nullptr) leaf_rows_ = diagonal_block_side;
        }
        if (a.rows > leaf_rows_) one_ = gated<T>(context, scratch, alpha, 1);
    }

    /// Alpha comes in with the first use of each row of `b`.
    void solve(const Scalar& alpha, const waveblas_matrix& a, const waveblas_matrix& b,
               const waveblas_matrix& d) const {
        if (!needs_chains(a))
            return launch_diagonal_blocks<T>(context_, SolveColumn{}, alpha, a, b, {}, d, d);
        if (a.rows <= leaf_rows_) return launch_chains<T>(context_, mailboxes_, alpha, a, b, d);
        // A power of two keeps the blocks aligned, and their sides whole tiles of gemm.
        const auto half = static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(a.rows - 1)));
        IndexRange early{0, half}, late{half, a.rows};
        if (has_any(a, WAVEBLAS_UPPER)) std::swap(early, late);
        const auto rows = [](const waveblas_matrix& whole, IndexRange part) {
            return block_of(whole, part.begin, 0, part.size(), whole.cols);
        };
        Scalar minus_one = one_;
        minus_one.real = -1;
        solve(alpha, diagonal_block_of(a, early.begin, early.size()), rows(b, early),
              rows(d, early));
        multiply_in_full_precision(
            context_, {minus_one, block_of(a, late.begin, early.begin, late.size(), early.size()),
                       rows(d, early), alpha, rows(b, late), rows(d, late)});
        solve(one_, diagonal_block_of(a, late.begin, late.size()), rows(d, late), rows(d, late));
    }

private:
    static bool needs_chains(const waveblas_matrix& a) {
        return a.rows > diagonal_block_side || has_any(a, WAVEBLAS_BANDED);
    }

    /// In rows. Longer chains spare launches, but multiply more slowly than gemm.
    static int64_t longest_chain(const Device& device, const TrsmCall& call) {
        const TrsmTuning& tuning = trsm_tuning.on(device);
        const int64_t chains = count_chains(call.d);
        if (chains > int64_t{tuning.most_chains} * device.processors) return diagonal_block_side;
        const int64_t links = int64_t{tuning.links} * device.processors / chains;
        return int64_t{chain_side} << ceil_log2(at_least(tuning.least_links, links));
    }

    Context& context_;
    int64_t leaf_rows_;
    char* mailboxes_ = nullptr;
    Scalar one_;  ///< Or 0, if alpha is.
};

template <class T>
void launch_trsm(Context& context, const TrsmCall& call) {
    Scratch scratch(context);
    Halves<T>(context, scratch, call).solve(call.alpha, call.a, call.b, call.d);
}

}  // namespace

#include "generated/trsm_table.inc"

}  // namespace waveblas
