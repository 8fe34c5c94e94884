#include "routines/spmv/case.hpp"

namespace waveblas::clients {

SpmvCase::SpmvCase(const SpmvParameters& parameters)
    : SparseProductCase({.sparse_type = parameters.a_type.value_or(parameters.type),
                         .dense_type = parameters.type,
                         .output_type = parameters.y_type.value_or(parameters.type),
                         .matrix = parameters.matrix,
                         .sparse_op = parameters.op_a,
                         .dense_op = parameters.op_x,
                         .symmetry = parameters.symmetry,
                         .alpha = parameters.alpha,
                         .beta = parameters.beta,
                         .sparse = parameters.a,
                         .dense = parameters.x.as_column(),
                         .output = parameters.y.as_column(),
                         .seed = parameters.seed}),
      plan_(parameters.planned ? Plan(sparse()) : Plan()),
      arguments_{alpha(), waveblas_sparse_planned(sparse(), plan_),
                 apply(parameters.op_x, dense().vector()), beta(), output().vector()} {}

waveblas_status SpmvCase::call(waveblas_handle handle) const {
    return arguments_.call(handle);
}

}  // namespace waveblas::clients
