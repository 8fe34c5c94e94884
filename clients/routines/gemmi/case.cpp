#include "routines/gemmi/case.hpp"

namespace waveblas::clients {

// C' = alpha * op(B)' * op(A)' + beta * C'
GemmiCase::GemmiCase(const GemmiParameters& parameters)
    : SparseProductCase({.sparse_type = parameters.type,
                         .dense_type = parameters.type,
                         .output_type = parameters.type,
                         .matrix = parameters.matrix,
                         .cols = parameters.m,
                         .sparse_op = then_transposed(parameters.op_b),
                         .dense_op = then_transposed(parameters.op_a),
                         .output_op = Op::transpose,
                         .alpha = parameters.alpha,
                         .beta = parameters.beta,
                         .sparse = parameters.b,
                         .dense = parameters.a,
                         .output = parameters.c,
                         .seed = parameters.seed}),
      arguments_{alpha(), apply(parameters.op_a, dense().matrix()),
                 waveblas_sparse_transposed(sparse()), beta(), output().matrix()} {}

waveblas_status GemmiCase::call(waveblas_handle handle) const {
    return arguments_.call(handle);
}

}  // namespace waveblas::clients
