// Solves for the columns of the identity, a panel at a time. Of a lower triangle a panel needs only
// the rows and columns from its own on, so the result can replace what came before.
#include "dense/level3/structured_copy/structured_copy.hpp"
#include "dense/level3/trsm/trsm.hpp"
#include "dense/level3/trtri/trtri.hpp"
#include "device/numbers.hpp"
#include "runtime/integers.hpp"

namespace waveblas {
namespace {

/// More would spare few more of the products with zeros, and cost more launches.
constexpr int most_inverse_panels = 4;
constexpr int least_inverse_panel = 256;

template <class T>
void launch_trtri(Context& context, const TrtriCall& call) {
    const auto& [a, c] = call;
    const bool is_lower = has_any(a, WAVEBLAS_LOWER);
    const int64_t width =
        at_most(c.cols, round_up(ceil_div(c.cols, most_inverse_panels), least_inverse_panel));
    Scratch scratch(context);
    const T* const memory = scratch.take<T>(c.rows * width * c.batch.count);
    for (int64_t rows = c.rows; rows > 0; rows -= width) {
        const int64_t cols = at_most(width, rows);
        const int64_t first = is_lower ? c.rows - rows : 0;
        // Where the panel meets the diagonal, counted from `first`.
        const int64_t corner = is_lower ? 0 : rows - cols;
        const waveblas_matrix target = block_of(c, first, first + corner, rows, cols);
        const waveblas_matrix panel = compact_like(target, memory);
        const waveblas_matrix square = block_of(panel, corner, 0, cols, cols);

        scratch.clear(const_cast<T*>(memory), rows * cols * c.batch.count * sizeof(T));
        structured_copy<T>(
            context, waveblas_unit_diagonal(waveblas_lower(waveblas_banded(square, 0, 0))), square);
        trsm_table().find({c.type})(
            context,
            {Scalar{.real = 1}, diagonal_block_of(a, first, rows), panel, {}, panel, panel});
        structured_copy<T>(context, square, diagonal_block_of(c, first + corner, cols));
        if (rows == cols) continue;
        const int64_t rest = is_lower ? cols : 0;
        structured_copy<T>(context, block_of(panel, rest, 0, rows - cols, cols),
                           block_of(target, rest, 0, rows - cols, cols));
    }
}

}  // namespace

#include "generated/trtri_table.inc"

}  // namespace waveblas
