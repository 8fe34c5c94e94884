// The routines of rocsparse-bench on a sparse vector.

#include "bench/compat/rocsparse_routines.hpp"

namespace waveblas::clients {

CompatRun prepare_sparse_vector(const RocsparseOptions& options, Rocsparse& library) {
    Problem p = options.problem;
    if (p.function.name == "dotci" && !format_of(*p.precision()).is_complex())
        p.function.name = "doti";
    p.result_kind = WAVEBLAS_RESULT_HOST;
    CompatRun run{.subject = build_case(p), .call = {}, .columns = {}};

    Arguments& views = run.subject->arguments();
    const waveblas_sparse_vector x = views.sparse_vector("x");
    sparse::Arguments given{.y = views.vector("y").data};
    given.nnz = x.entries;
    given.values = x.values;
    given.minor = x.indices;
    if (views.has("result")) given.result = views.result().data;
    run.columns = {{"nnz_A", text(x.entries)}};
    const bool updates = views.has("alpha");
    if (updates) {
        given.alpha = views.scalar("alpha").value;
        run.columns = {{"size", text(x.size)}, run.columns[0], {"alpha", decimal(*p.alpha.real())}};
    }
    run.call = library.bind(p.function.name, given);
    if (run.subject->routine().flops != nullptr) run.flops = run.subject->flops();
    run.bytes = x.entries * (int_bytes + (updates ? 3 : 2) * element_bytes(p));
    return run;
}

}  // namespace waveblas::clients
