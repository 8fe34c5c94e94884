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
    double beta[2] = {0.5};  ///< While the ways are timed, since a zero would spare a read.
};

double* elements(Case& cg, const char* name) {
    return writable<double>(cg.arguments().vector(name).data);
}

Call fastest(const std::vector<Call>& ways) {
    if (ways.empty()) throw NotSupported("a step has no peer");
    for (const Call& way : ways) way();  // The first call loads the code.
    const std::vector<double> us = median_microseconds(ways, {.samples = 5, .warm_ups = 1});
    return ways[std::ranges::min_element(us) - us.begin()];
}

/// q = A p
Call product(Case& cg) {
    Arguments& call = cg.arguments();
    static constexpr Factors constants;
    std::vector<Call> ways;
    for (const Peer& peer :
         spmv_peers(cg, waveblas_host_scalar(WAVEBLAS_F64, &constants.one), call.sparse("a"),
                    call.vector("p"), waveblas_host_scalar(WAVEBLAS_F64, &constants.zero),
                    call.vector("q"))) {
        ways.push_back(peer.prepare());
    }
    return fastest(ways);
}

/// z = r solved with IC0's two factors
Call two_solves(Case& cg) {
    Arguments& call = cg.arguments();
    static constexpr double unit = 1;
    const waveblas_scalar one = waveblas_host_scalar(WAVEBLAS_F64, &unit);
    return [forward =
                prepare_sptrsv(one, call.sparse("lower"), call.vector("r"), call.vector("halfway")),
            back = prepare_sptrsv(one, call.sparse("upper"), call.vector("halfway"),
                                  call.vector("z"))] {
        forward();
        back();
    };
}

/// z = r times the inverse diagonal
Call preconditioner(cublasHandle_t blas, Case& cg, const Factors* factors) {
    const int64_t n = cg.parameters().n;
    const double* inverse = elements(cg, "inverse_diagonal");
    const double* r = elements(cg, "r");
    double* z = elements(cg, "z");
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
Call new_direction(cublasHandle_t blas, Case& cg, const Factors* factors) {
    const int64_t n = cg.parameters().n;
    const double* z = elements(cg, "z");
    double* p = elements(cg, "p");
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

Call prepare_iteration(Case& cg) {
    const auto handle = blas_handle(true);
    const auto memory = std::make_shared<DeviceBuffer>(
        std::as_bytes(std::span<const Factors>(std::array{Factors{}})));
    auto* factors = reinterpret_cast<Factors*>(memory->data());
    const Call multiply = product(cg);
    const Call precondition =
        cg.arguments().has("lower") ? two_solves(cg) : preconditioner(handle.get(), cg, factors);
    const Call turn = new_direction(handle.get(), cg, factors);

    return [&cg, handle, memory, factors, multiply, precondition, turn, n = cg.parameters().n,
            x = elements(cg, "x"), r = elements(cg, "r"), p = elements(cg, "p"),
            q = elements(cg, "q"), z = elements(cg, "z")] {
        const auto dot = [&](const double* first, const double* second, double* sum) {
            check(cublasDdot_64(handle.get(), n, first, 1, second, 1, sum), "cublasDdot");
        };
        const auto axpy = [&](const double* alpha, const double* from, double* to) {
            check(cublasDaxpy_64(handle.get(), n, alpha, from, 1, to, 1), "cublasDaxpy");
        };
        const auto sum = [&](const char* name) {
            return writable<double>(cg.arguments().result(name).data);
        };
        cg.begin_call();
        multiply();
        dot(p, q, sum("pq"));
        launch_ratio(sum("rz"), sum("pq"), factors->alpha);
        axpy(&factors->alpha[0], p, x);
        axpy(&factors->alpha[1], q, r);
        precondition();
        dot(r, z, sum("next_rz"));
        launch_ratio(sum("next_rz"), sum("rz"), factors->beta);
        turn();
    };
}

std::vector<Peer> iteration(Case& cg) {
    return {{"cuSPARSE and cuBLAS", [&cg] { return prepare_iteration(cg); }}};
}

}  // namespace

const PeerTable solver_peers = {{"cg", iteration}, {"pcg", iteration}};

}  // namespace waveblas::clients
