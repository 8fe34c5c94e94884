// The peer of an iteration of conjugate gradients. Each step takes the fastest of its ways.
#include <algorithm>
#include <array>
#include <span>

#include "bench/peers/cublas.hpp"
#include "bench/peers/ratio_kernel.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;

/// The scalars that cuBLAS reads from the device. launch_ratio() writes the pairs.
struct Factors {
    double one = 1;
    double zero = 0;
    double alpha[2] = {};
    double beta[2] = {0.5};  ///< For the trials, in which a zero would spare a read.
};

double* elements(const waveblas_vector& x) {
    return writable<double>(x.data);
}

Call fastest(const std::vector<Call>& ways) {
    if (ways.empty()) throw NotSupported("a step has no peer");
    for (const Call& way : ways) way();  // The first call loads the code.
    const std::vector<double> us = median_microseconds(ways, {.samples = 5, .warm_ups = 1});
    return ways[std::ranges::min_element(us) - us.begin()];
}

/// q = A p
Call product(const CgArguments& call) {
    static constexpr Factors constants;
    std::vector<Call> ways;
    for (const Peer& peer :
         peers(SpmvArguments{waveblas_host_scalar(WAVEBLAS_F64, &constants.one), call.a, call.p,
                             waveblas_host_scalar(WAVEBLAS_F64, &constants.zero), call.q})) {
        ways.push_back(peer.prepare());
    }
    return fastest(ways);
}

/// z = r times the inverse diagonal
Call preconditioner(cublasHandle_t blas, const CgArguments& call, const Factors* factors) {
    const int64_t n = call.r.size;
    const double* inverse = elements(call.inverse_diagonal);
    const double* r = elements(call.r);
    double* z = elements(call.z);
    const auto dgmm = [=] {
        check(cublasDdgmm_64(blas, CUBLAS_SIDE_LEFT, n, 1, r, n, inverse, 1, z, n), "cublasDdgmm");
    };
    const auto sbmv = [=] {
        check(cublasDsbmv_64(blas, CUBLAS_FILL_MODE_LOWER, n, 0, &factors->one, inverse, 1, r, 1,
                             &factors->zero, z, 1),
              "cublasDsbmv");
    };
    return fastest({dgmm, sbmv});
}

/// p = z + beta p
Call new_direction(cublasHandle_t blas, const CgArguments& call, const Factors* factors) {
    const int64_t n = call.p.size;
    const double* z = elements(call.z);
    double* p = elements(call.p);
    const auto geam = [=](int64_t rows) -> Call {
        return [=] {
            check(cublasDgeam_64(blas, CUBLAS_OP_N, CUBLAS_OP_N, rows, n / rows, &factors->one, z,
                                 rows, factors->beta, p, rows, p, rows),
                  "cublasDgeam");
        };
    };
    const auto scal_and_axpy = [=] {
        check(cublasDscal_64(blas, n, factors->beta, p, 1), "cublasDscal");
        check(cublasDaxpy_64(blas, n, &factors->one, z, 1, p, 1), "cublasDaxpy");
    };
    // geam's tiles suit a vector that is folded into a matrix.
    int64_t folded_rows = 2048;
    while (n % folded_rows != 0) --folded_rows;
    return fastest({geam(n), geam(folded_rows), scal_and_axpy});
}

Call prepare_iteration(const CgArguments& call) {
    const auto handle = blas_handle(true);
    const auto memory = std::make_shared<DeviceBuffer>(
        std::as_bytes(std::span<const Factors>(std::array{Factors{}})));
    auto* factors = reinterpret_cast<Factors*>(memory->data());
    const Call multiply = product(call);
    const Call precondition = preconditioner(handle.get(), call, factors);
    const Call turn = new_direction(handle.get(), call, factors);

    return [call, handle, memory, factors, multiply, precondition, turn] {
        const int64_t n = call.x.size;
        const auto dot = [&](const waveblas_vector& x, const waveblas_vector& y, double* sum) {
            check(cublasDdot_64(handle.get(), n, elements(x), 1, elements(y), 1, sum),
                  "cublasDdot");
        };
        const auto axpy = [&](const double* alpha, const waveblas_vector& x,
                              const waveblas_vector& y) {
            check(cublasDaxpy_64(handle.get(), n, alpha, elements(x), 1, elements(y), 1),
                  "cublasDaxpy");
        };
        const auto [rz, pq, next_rz] = call.begin_iteration();
        multiply();
        dot(call.p, call.q, pq);
        launch_ratio(rz, pq, factors->alpha);
        axpy(&factors->alpha[0], call.p, call.x);
        axpy(&factors->alpha[1], call.q, call.r);
        precondition();
        dot(call.r, call.z, next_rz);
        launch_ratio(next_rz, rz, factors->beta);
        turn();
    };
}

}  // namespace

std::vector<Peer> peers(const CgArguments& call) {
    return {{"cuSPARSE and cuBLAS", [call] { return prepare_iteration(call); }}};
}

}  // namespace waveblas::clients
