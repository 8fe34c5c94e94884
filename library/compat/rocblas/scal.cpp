#include <functional>

#include "rocblas-routines.hpp"
#include "rocblas/shared_output.hpp"

namespace waveblas::compat::rocblas {
namespace {

bool scal_supports(rocblas_datatype alpha, rocblas_datatype x, rocblas_datatype execution) {
    return can_execute(x, execution) && (alpha == x || alpha == execution || alpha == real_type(x));
}

}  // namespace

rocblas_status adapters::scal(const Call& call, int64_t n, Scalar alpha, Vector x, Batch batch,
                              Execution execution) {
    if (n <= 0 || x.increment <= 0 || batch.count <= 0) return rocblas_status_success;
    if (!scal_supports(alpha.type, x.type, execution.type)) return rocblas_status_not_implemented;
    // The _ex forms alone forgive a null x when there is nothing to do.
    if (alpha.data == nullptr || (x.data == nullptr && !call.variant.ex)) {
        return rocblas_status_invalid_pointer;
    }
    if (call.known_to_be(alpha, 1)) return rocblas_status_success;
    if (x.data == nullptr) return rocblas_status_invalid_pointer;

    const waveblas_vector view = x.view(n, batch);
    const auto routine = [&](waveblas_handle handle) {
        return in_turn_if_shared(view, std::bind_front(waveblas_scal, handle), call.scalar(alpha),
                                 view);
    };
    return call.run({&view}, routine, {&view});
}

}  // namespace waveblas::compat::rocblas
