#include "sparse/vectors/sparse_axpy/sparse_axpy.hpp"

#include "api/overlap.hpp"
#include "dense/level3/geam/geam.hpp"

using namespace waveblas;

namespace {

/// The addition that both routines end with.
struct Addition {
    SparseAxpyCall call;
    Launcher<SparseAxpyCall> launch;
    bool has_work;
};

Addition check_addition(Context& context, const waveblas_scalar& alpha, const IndexedPair& pair) {
    pair.check_views({.conjugate = true});
    const auto launch = sparse_axpy_table().find({pair.x.type, pair.x.indexing.index_type});
    const SparseAxpyCall call{pair, read_scalar("alpha", alpha, pair.y.type)};
    const bool has_work = !call.alpha.known_to_be(0) && call.check_entries(context);
    if (has_work) call.check_y_apart();
    return {call, launch, has_work};
}

}  // namespace

waveblas_status waveblas_sparse_axpy(waveblas_handle handle, waveblas_scalar alpha,
                                     waveblas_sparse_vector x, waveblas_vector y) {
    return run_routine(handle, "sparse_axpy", [&](Handle& context) {
        auto [call, launch, adds] = check_addition(context, alpha, {x, y});

        if (context.log) {
            context.log->record(call.describe(context, "axpyi")
                                    .conjugation("x", x.type, is_conjugated(x))
                                    .scalar("alpha", call.alpha));
        }
        if (!adds) return;
        Scratch scratch(context);
        read_first(context, scratch, call.alpha, as_column(y));
        launch(context, call);
    });
}

waveblas_status waveblas_sparse_axpby(waveblas_handle handle, waveblas_scalar alpha,
                                      waveblas_sparse_vector x, waveblas_scalar beta,
                                      waveblas_vector y) {
    return run_routine(handle, "sparse_axpby", [&](Handle& context) {
        auto [call, launch, adds] = check_addition(context, alpha, {x, y});
        Scalar factor = read_scalar("beta", beta, y.type);
        const bool scales = !is_empty(y) && !factor.known_to_be(1);
        if (scales) check_data("y", y);

        if (context.log) {
            context.log->record(call.describe(context, "axpby")
                                    .conjugation("x", x.type, is_conjugated(x))
                                    .scalar("alpha", call.alpha)
                                    .scalar("beta", factor));
        }
        Scratch scratch(context);
        read_first(context, scratch, call.alpha, as_column(y));
        read_first(context, scratch, factor, as_column(y));
        if (adds) {
            launch(context, {{x, y}, call.alpha, factor});
        } else if (scales) {
            scaled_copy(context, factor, as_column(y), as_column(y));
        }
    });
}
