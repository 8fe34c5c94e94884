// The peers of the conversions.
#include "bench/vendor_cusparse.hpp"

namespace waveblas::clients {
namespace {

Call prepare_sparse_to_dense(const SparseToDenseArguments& call) {
    const auto convert = [handle = sparse_handle(), a = describe(call.a), b = describe(call.b)](
                             auto step, auto* buffer) {
        return step(handle.get(), a.get(), b.get(), CUSPARSE_SPARSETODENSE_ALG_DEFAULT, buffer);
    };
    size_t bytes = 0;
    check(convert(cusparseSparseToDense_bufferSize, &bytes), "cusparseSparseToDense_bufferSize");
    return [convert, buffer = scratch(bytes)] {
        check(convert(cusparseSparseToDense, buffer->data()), "cusparseSparseToDense");
    };
}

}  // namespace

std::vector<Peer> peers(const SparseToDenseArguments& call) {
    return {{"cusparseSparseToDense", [=] { return prepare_sparse_to_dense(call); }}};
}

}  // namespace waveblas::clients
