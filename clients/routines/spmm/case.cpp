#include "routines/spmm/case.hpp"

namespace waveblas::clients {

SpmmCase::SpmmCase(const SpmmParameters& parameters)
    : SparseProductCase({.sparse_type = parameters.type,
                         .dense_type = parameters.type,
                         .output_type = parameters.c_type.value_or(parameters.type),
                         .matrix = parameters.matrix,
                         .cols = parameters.n,
                         .batch_count = parameters.batch_count,
                         .sparse_op = parameters.op_a,
                         .dense_op = parameters.op_b,
                         .alpha = parameters.alpha,
                         .beta = parameters.beta,
                         .sparse = parameters.a,
                         .dense = parameters.b,
                         .output = parameters.c,
                         .seed = parameters.seed}),
      arguments_{alpha(), sparse(), apply(parameters.op_b, dense().matrix()), beta(),
                 output().matrix()} {}

waveblas_status SpmmCase::call(waveblas_handle handle) const {
    return arguments_.call(handle);
}

}  // namespace waveblas::clients
