#include "dense/level2/gemv/gemv.hpp"
#include "dense/level2/gemv/gemv_reduction.hpp"
#include "device/structured_view.hpp"

namespace waveblas {
namespace {

template <class Reduction>
void launch_sums(Context& context, const GemvCall& call) {
    Scratch scratch(context);
    launch_reduction(context, scratch, Reduction(call), Reduction::shape_of(call));
}

/// Whether each column of 16-bit elements is a whole number of aligned words.
bool has_pairs_down(const waveblas_matrix& a) {
    const auto start = static_cast<int64_t>(reinterpret_cast<uintptr_t>(a.data) / 2);
    return a.row_stride == 1 && !is_indirect(a) &&
           (start | a.rows | a.col_stride | a.batch.stride | a.batch.offset) % 2 == 0;
}

template <class T, class Y>
void launch_gemv(Context& context, const GemvCall& call) {
    if constexpr (has_structured_kernels<T>) {
        if (has_any(call.a, structure_flags) && !call.alpha.known_to_be(0))
            return launch_structured_gemv<T>(context, call);
    }
    if constexpr (sizeof(T) == 2) {
        if (has_pairs_down(call.a)) return launch_sums<RowSums<T, Y, 2, 1>>(context, call);
        if (has_pairs_down(waveblas_transposed(call.a)) && has_pairs_down(as_column(call.x)))
            return launch_sums<RowSums<T, Y, 1, 2>>(context, call);
    }
    launch_sums<RowSums<T, Y>>(context, call);
}

}  // namespace

#include "generated/gemv_table.inc"

}  // namespace waveblas
