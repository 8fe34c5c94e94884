// The routines of rocsparse-bench on a sparse vector.
#include <utility>

#include "bench/compat/rocsparse_figures.hpp"
#include "bench/compat/rocsparse_library.hpp"
#include "bench/compat/rocsparse_routines.hpp"
#include "routines/common/routine.hpp"

namespace waveblas::clients {
namespace {

Workload build_vectors(const Problem& p) {
    MatrixSource none;
    return build_workload(p, none);
}

/// Calls the problem's function with x and `given`. `passes` counts the reads and writes of a value
/// for each entry.
CompatRun vector_run(const Problem& p, const Rocsparse& library, Workload& workload,
                     const waveblas_sparse_vector& x, sparse::Arguments given, int passes) {
    given.nnz = x.entries;
    given.values = x.values;
    given.minor = x.indices;
    return {.subject = std::move(workload.subject),
            .call = library.bind(p.function.name, given),
            .columns = {{"nnz_A", text(x.entries)}},
            .bytes = x.entries * (int_bytes + passes * element_bytes(p))};
}

}  // namespace

CompatRun prepare_sctr(const RocsparseOptions& options, Rocsparse& library) {
    Workload workload = build_vectors(options.problem);
    const auto [x, y] = std::get<ScatterArguments>(workload.arguments);
    return vector_run(options.problem, library, workload, x, {.y = y.data}, 2);
}

CompatRun prepare_gthr(const RocsparseOptions& options, Rocsparse& library) {
    Workload workload = build_vectors(options.problem);
    const auto [zeroes, y, x] = std::get<GatherArguments>(workload.arguments);
    return vector_run(options.problem, library, workload, x, {.y = y.data}, 2);
}

CompatRun prepare_axpyi(const RocsparseOptions& options, Rocsparse& library) {
    const Problem& p = options.problem;
    Workload workload = build_vectors(p);
    const auto [alpha, x, beta, y] = std::get<AxpyiArguments>(workload.arguments);
    CompatRun run = vector_run(p, library, workload, x, {.alpha = alpha.value, .y = y.data}, 3);
    run.columns = {
        {"size", text(x.size)}, {"nnz_A", text(x.entries)}, {"alpha", decimal(*p.alpha.real())}};
    run.flops = 2.0 * x.entries;
    return run;
}

CompatRun prepare_doti(const RocsparseOptions& options, Rocsparse& library) {
    Problem p = options.problem;
    if (!format_of(*p.precision()).is_complex()) p.function.name = "doti";
    p.result_kind = WAVEBLAS_RESULT_HOST;
    Workload workload = build_vectors(p);
    const auto [x, y, result] = std::get<SparseDotArguments>(workload.arguments);
    CompatRun run = vector_run(p, library, workload, x, {.y = y.data, .result = result.data}, 2);
    run.flops = 2.0 * x.entries;
    return run;
}

}  // namespace waveblas::clients
