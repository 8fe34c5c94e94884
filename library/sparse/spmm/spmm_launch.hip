// spmm has no kernels of its own: it is gemmi transposed, or spmv on each column.
#include "core/integers.hpp"
#include "core/views.hpp"
#include "device/numbers.hpp"
#include "sparse/gemmi/gemmi.hpp"
#include "sparse/spmm/spmm.hpp"
#include "sparse/spmv/spmv.hpp"

namespace waveblas {
namespace {

/// Members need different scratch only if they are differently aligned, which repeats this soon.
constexpr int alignment_period = 16;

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

/// Long sums are left to gemmi if they would be atomic, since it regroups the entries instead.
bool suits_spmv(const Tuning& tuning, const SpmmCall& call) {
    return call.c.cols == 1 && (call.a.format == WAVEBLAS_CSR ||
                                call.a.entries / call.a.rows <= tuning.gemmi_atomic_terms);
}

template <class A>
void launch_spmm(Context& context, const SpmmCall& given) {
    SpmmCall batch = merged(given);
    batch.a.plan = nullptr;
    const bool by_column =
        std::is_integral_v<A> || !batch.has_terms() || suits_spmv(context.device.tuning(), batch);
    const auto launch_member = [&](int64_t number) {
        const auto [alpha, a, b, beta, c] = batch.member(number);
        if (by_column) {
            spmv_table().find({a.type, b.type, c.type})(context, {alpha, a, b, beta, c});
        } else {
            const waveblas_indexing indexing = indexing_of(a);
            gemmi_table().find({c.type, indexing.offset_type, indexing.index_type})(
                context, {alpha, waveblas_transposed(b), waveblas_sparse_transposed(a), beta,
                          waveblas_transposed(c)});
        }
    };
    const int64_t members = batch.c.batch.count;
    if (members == 1) return launch_member(0);

    ScratchSeries series(context);
    for (int number = 0; number < at_most(alignment_period, members); ++number) {
        launch_member(number);
    }
    series.reserve();
    for (int64_t number = 0; number < members; ++number) launch_member(number);
}

}  // namespace

#include "generated/spmm_table.inc"

}  // namespace waveblas
