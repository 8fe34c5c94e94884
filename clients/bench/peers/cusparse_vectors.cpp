// The peers of the routines on sparse vectors. cuSPARSE has no increments.
#include "bench/peers/cusparse.hpp"

namespace waveblas::clients {
namespace {

Call prepare_scatter(const ScatterArguments& call) {
    return [x = describe(call.x), y = describe(call.y), handle = sparse_handle()] {
        check(cusparseScatter(handle.get(), x.get(), y.get()), "cusparseScatter");
    };
}

Call prepare_gather(const GatherArguments& call) {
    return [x = describe(call.x), y = describe(call.y), handle = sparse_handle()] {
        check(cusparseGather(handle.get(), y.get(), x.get()), "cusparseGather");
    };
}

Call prepare_axpby(const AxpyiArguments& call) {
    static constexpr double one = 1;
    const waveblas_type type = compute_type(type_of(call.y));
    const HostScalar alpha(call.alpha, type);
    const HostScalar beta(call.beta.value_or(waveblas_host_scalar(WAVEBLAS_F64, &one)), type);
    return [alpha, beta, x = describe(call.x), y = describe(call.y), handle = sparse_handle()] {
        check(cusparseAxpby(handle.get(), alpha.get(), x.get(), beta.get(), y.get()),
              "cusparseAxpby");
    };
}

Call prepare_dot(const SparseDotArguments& call) {
    const auto handle = sparse_handle();
    if (call.result.kind == WAVEBLAS_RESULT_DEVICE) {
        check(cusparseSetPointerMode(handle.get(), CUSPARSE_POINTER_MODE_DEVICE),
              "cusparseSetPointerMode");
    }
    const cusparseOperation_t op = is_conjugated(call.x) ? CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE
                                                         : CUSPARSE_OPERATION_NON_TRANSPOSE;
    const auto dot = [handle, op, x = describe(call.x), y = describe(call.y), result = call.result](
                         auto step, auto* buffer) {
        return step(handle.get(), op, x.get(), y.get(), result.data, data_type(result.type),
                    buffer);
    };
    size_t bytes = 0;
    check(dot(cusparseSpVV_bufferSize, &bytes), "cusparseSpVV_bufferSize");
    return [dot, buffer = scratch(bytes)] {
        check(dot(cusparseSpVV, buffer->data()), "cusparseSpVV");
    };
}

}  // namespace

std::vector<Peer> peers(const ScatterArguments& call) {
    if (call.y.increment != 1) return {};
    return {{"cusparseScatter", [=] { return prepare_scatter(call); }}};
}

std::vector<Peer> peers(const GatherArguments& call) {
    if (call.y.increment != 1 || call.zeroes) return {};
    return {{"cusparseGather", [=] { return prepare_gather(call); }}};
}

std::vector<Peer> peers(const AxpyiArguments& call) {
    if (call.y.increment != 1 || is_conjugated(call.x)) return {};
    return {{"cusparseAxpby", [=] { return prepare_axpby(call); }}};
}

std::vector<Peer> peers(const SparseDotArguments& call) {
    if (call.y.increment != 1 || is_conjugated(call.y)) return {};
    return {{"cusparseSpVV", [=] { return prepare_dot(call); }}};
}

}  // namespace waveblas::clients
