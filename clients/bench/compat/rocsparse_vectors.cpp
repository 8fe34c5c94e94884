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

/// `passes` counts the reads and writes of a value for each entry.
Trial vector_trial(const Problem& p, Workload& workload, const Call& call,
                   const waveblas_sparse_vector& x, int passes) {
    return {.subject = std::move(workload.subject),
            .call = call,
            .columns = {{"nnz_A", text(x.entries)}},
            .bytes = x.entries * (int_bytes + passes * element_bytes(p))};
}

}  // namespace

Trial prepare_sctr(const RocsparseOptions& options, const Rocsparse& library) {
    const Problem& p = options.problem;
    Workload workload = build_vectors(p);
    const auto [x, y] = std::get<ScatterArguments>(workload.arguments);
    const Call call = library.bind(*p.precision(), "sctr", x.entries, x.values, x.indices, y.data,
                                   index_base(x.indexing));
    return vector_trial(p, workload, call, x, 2);
}

Trial prepare_gthr(const RocsparseOptions& options, const Rocsparse& library) {
    const Problem& p = options.problem;
    Workload workload = build_vectors(p);
    const auto [zeroes, y, x] = std::get<GatherArguments>(workload.arguments);
    const Call call = library.bind(*p.precision(), p.function.name, x.entries, y.data, x.values,
                                   x.indices, index_base(x.indexing));
    return vector_trial(p, workload, call, x, 2);
}

Trial prepare_axpyi(const RocsparseOptions& options, const Rocsparse& library) {
    const Problem& p = options.problem;
    Workload workload = build_vectors(p);
    const auto [alpha, x, beta, y] = std::get<AxpyiArguments>(workload.arguments);
    const Call call = library.bind(*p.precision(), "axpyi", x.entries, alpha.value, x.values,
                                   x.indices, y.data, index_base(x.indexing));
    Trial trial = vector_trial(p, workload, call, x, 3);
    trial.columns = {
        {"size", text(x.size)}, {"nnz_A", text(x.entries)}, {"alpha", decimal(*p.alpha.real())}};
    trial.flops = 2.0 * x.entries;
    return trial;
}

Trial prepare_doti(const RocsparseOptions& options, const Rocsparse& library) {
    Problem p = options.problem;
    if (!format_of(*p.precision()).is_complex()) p.function.name = "doti";
    p.result_kind = WAVEBLAS_RESULT_HOST;
    Workload workload = build_vectors(p);
    const auto [x, y, result] = std::get<SparseDotArguments>(workload.arguments);
    const Call call = library.bind(*p.precision(), p.function.name, x.entries, x.values, x.indices,
                                   y.data, result.data, index_base(x.indexing));
    Trial trial = vector_trial(p, workload, call, x, 2);
    trial.flops = 2.0 * x.entries;
    return trial;
}

}  // namespace waveblas::clients
