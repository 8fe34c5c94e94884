#include "dense/level2/gemv/gemv.hpp"
#include "dense/level2/gemv/gemv_reductions.hpp"
#include "device/structured_view.hpp"

namespace waveblas {
namespace {

template <class Reduction>
void launch_sums(Context& context, const GemvCall& call) {
    const Reduction reduction{typename Reduction::Operands(call)};
    Scratch scratch(context);
    launch_reduction(context, scratch, reduction, reduction.shape(call.y.batch.count));
}

template <class T, class Y>
void launch_gemv(Context& context, const GemvCall& call) {
    if constexpr (has_structured_kernels<T>) {
        if (has_any(call.a, structure_flags) && !call.alpha.known_to_be(0))
            return launch_structured_gemv<T>(context, call);
    }
    // A single row is read along its length, whichever layout it claims.
    if (call.a.row_stride == 1 && call.a.rows > 1) {
        launch_sums<ColumnSums<T, Y>>(context, call);
    } else {
        launch_sums<RowSums<T, Y>>(context, call);
    }
}

}  // namespace

#include "generated/gemv_table.inc"

}  // namespace waveblas
