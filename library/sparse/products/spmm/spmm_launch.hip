// spmm has no kernels of its own: it is gemmi transposed, or spmv on each column.
#include "api/views.hpp"
#include "device/numbers.hpp"
#include "sparse/products/gemmi/gemmi.hpp"
#include "sparse/products/spmm/spmm.hpp"
#include "sparse/products/spmm/spmm_tuning.hpp"
#include "sparse/products/spmv/spmv.hpp"

namespace waveblas {
namespace {

/// Members that share `a`, and whose columns follow on from each other's, are one wide product.
SpmmCall merged(SpmmCall call) {
    const auto follows_on = [](const waveblas_matrix& a) {
        return is_col_major(a) && a.batch.stride % a.col_stride == 0 &&
               a.batch.stride / a.col_stride == a.cols;
    };
    if (call.a.batch.kind != WAVEBLAS_BATCH_NONE || !call.has_terms() || !follows_on(call.b) ||
        !follows_on(call.c))
        return call;
    for (waveblas_matrix* view : {&call.b, &call.c}) {
        view->cols *= view->batch.count;
        view->batch = waveblas_unbatched();
    }
    return call;
}

/// gemmi takes only general, unpadded matrices of one type. Long columns of a CSC matrix would
/// queue at their atomics, so it regroups them instead. For a few columns of `c`, passing over a
/// COO matrix again costs less than that.
bool suits_spmv(const SpmmTuning& tuning, const SpmmCall& call) {
    if (is_padded(call.a) || is_mirrored(call.a) || call.a.type != call.c.type) return true;
    if (is_coordinate(call.a)) return call.c.cols <= tuning.coo_columns;
    return call.c.cols == 1 &&
           (compresses_rows(call.a) || call.a.entries / call.a.rows <= tuning.atomic_terms);
}

template <class A>
void launch_spmm(Context& context, const SpmmCall& given) {
    SpmmCall call = merged(given);
    call.a.plan = nullptr;
    const auto& [alpha, a, b, beta, c] = call;
    if (std::is_integral_v<A> || !call.has_terms() ||
        suits_spmv(spmm_tuning.on(context.device), call)) {
        spmv_table().find({a.type, b.type, c.type})(context, call);
    } else {
        const waveblas_indexing indexing = indexing_of(a);
        gemmi_table().find({c.type, indexing.offset_type, indexing.index_type})(
            context, GemmiCall::transposing(call));
    }
}

}  // namespace

#include "generated/spmm_table.inc"

}  // namespace waveblas
