// The peers of the routines on sparse vectors. cuSPARSE has no increments.
#include "bench/peers/cusparse.hpp"

namespace waveblas::clients {
namespace {

std::vector<Peer> scatter(Case& /*subject*/, waveblas_sparse_vector x, waveblas_vector y) {
    if (y.increment != 1) return {};
    const auto prepare = [=]() -> Call {
        return [from = describe(x), to = describe(y), handle = sparse_handle()] {
            check(cusparseScatter(handle.get(), from.get(), to.get()), "cusparseScatter");
        };
    };
    return {{"cusparseScatter", prepare}};
}

std::vector<Peer> gather(Case& /*subject*/, waveblas_vector y, waveblas_sparse_vector x) {
    if (y.increment != 1) return {};
    const auto prepare = [=]() -> Call {
        return [from = describe(y), to = describe(x), handle = sparse_handle()] {
            check(cusparseGather(handle.get(), from.get(), to.get()), "cusparseGather");
        };
    };
    return {{"cusparseGather", prepare}};
}

std::vector<Peer> sparse_axpby(Case& /*subject*/, waveblas_scalar alpha, waveblas_sparse_vector x,
                               waveblas_scalar beta, waveblas_vector y) {
    if (y.increment != 1 || is_conjugated(x)) return {};
    const auto prepare = [=, type = compute_type(type_of(y))]() -> Call {
        return [a = HostScalar(alpha, type), b = HostScalar(beta, type), from = describe(x),
                to = describe(y), handle = sparse_handle()] {
            check(cusparseAxpby(handle.get(), a.get(), from.get(), b.get(), to.get()),
                  "cusparseAxpby");
        };
    };
    return {{"cusparseAxpby", prepare}};
}

std::vector<Peer> sparse_axpy(Case& subject, waveblas_scalar alpha, waveblas_sparse_vector x,
                              waveblas_vector y) {
    static constexpr double one = 1;
    return sparse_axpby(subject, alpha, x, waveblas_host_scalar(WAVEBLAS_F64, &one), y);
}

Call prepare_dot(const waveblas_sparse_vector& sparse, const waveblas_vector& dense,
                 const waveblas_result& result) {
    const auto handle = sparse_handle();
    if (result.kind == WAVEBLAS_RESULT_DEVICE) {
        check(cusparseSetPointerMode(handle.get(), CUSPARSE_POINTER_MODE_DEVICE),
              "cusparseSetPointerMode");
    }
    const cusparseOperation_t op = is_conjugated(sparse) ? CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE
                                                         : CUSPARSE_OPERATION_NON_TRANSPOSE;
    const auto dot = [handle, op, x = describe(sparse), y = describe(dense), result](auto step,
                                                                                     auto* buffer) {
        return step(handle.get(), op, x.get(), y.get(), result.data, data_type(result.type),
                    buffer);
    };
    return with_buffer("cusparseSpVV", dot, cusparseSpVV_bufferSize, cusparseSpVV);
}

std::vector<Peer> sparse_dot(Case& /*subject*/, waveblas_sparse_vector x, waveblas_vector y,
                             waveblas_result result) {
    if (y.increment != 1 || is_conjugated(y)) return {};
    return {{"cusparseSpVV", [=] { return prepare_dot(x, y, result); }}};
}

}  // namespace

const PeerTable vector_peers = {
    {"scatter", with_arguments<scatter>},         {"gather", with_arguments<gather>},
    {"sparse_axpy", with_arguments<sparse_axpy>}, {"sparse_axpby", with_arguments<sparse_axpby>},
    {"sparse_dot", with_arguments<sparse_dot>},
};

}  // namespace waveblas::clients
