// The peers of spmv, spmm and gemmi: one for each of cuSPARSE's algorithms.
#include "bench/peers/cusparse.hpp"

namespace waveblas::clients {
namespace {

/// y = alpha * a * x + beta * y, for vectors or for matrices.
template <class Dense>
struct Operands {
    waveblas_scalar alpha;
    waveblas_sparse_matrix a;
    Dense x;
    waveblas_scalar beta;
    Dense y;
};

Call prepare(const Operands<waveblas_vector>& call, cusparseSpMVAlg_t algorithm) {
    const waveblas_type type = compute_type(type_of(call.y));
    const auto spmv = [handle = sparse_handle(), alpha = HostScalar(call.alpha, type),
                       a = describe(call.a), x = describe(call.x),
                       beta = HostScalar(call.beta, type), y = describe(call.y),
                       compute = data_type(type), algorithm](auto step, auto* buffer) {
        return step(handle.get(), as_stored, alpha.get(), a.get(), x.get(), beta.get(), y.get(),
                    compute, algorithm, buffer);
    };
    return prepare_product("cusparseSpMV", spmv, cusparseSpMV_bufferSize, cusparseSpMV_preprocess,
                           cusparseSpMV);
}

Call prepare(const Operands<waveblas_matrix>& call, cusparseSpMMAlg_t algorithm) {
    const waveblas_type type = compute_type(type_of(call.y));
    const auto spmm = [handle = sparse_handle(), alpha = HostScalar(call.alpha, type),
                       a = describe(call.a), b = describe(call.x),
                       beta = HostScalar(call.beta, type), c = describe(call.y),
                       compute = data_type(type), algorithm](auto step, auto* buffer) {
        return step(handle.get(), as_stored, as_stored, alpha.get(), a.get(), b.get(), beta.get(),
                    c.get(), compute, algorithm, buffer);
    };
    return prepare_product("cusparseSpMM", spmm, cusparseSpMM_bufferSize, cusparseSpMM_preprocess,
                           cusparseSpMM);
}

Call prepare_bsrmv(const Operands<waveblas_vector>& call) {
    const auto kind = make_state(cusparseCreateMatDescr, cusparseDestroyMatDescr);
    check(cusparseSetMatIndexBase(kind.get(), cusparse_base(call.a.indexing)),
          "cusparseSetMatIndexBase");
    return [kind, call, handle = sparse_handle(), alpha = HostScalar(call.alpha, WAVEBLAS_F64),
            beta = HostScalar(call.beta, WAVEBLAS_F64)] {
        const waveblas_sparse_matrix& a = call.a;
        const auto side = static_cast<int>(a.reserved[0]);
        const bool by_column = (a.flags & WAVEBLAS_TRANSPOSED_BLOCKS) != 0;
        check(cusparseDbsrmv(
                  handle.get(), by_column ? CUSPARSE_DIRECTION_COLUMN : CUSPARSE_DIRECTION_ROW,
                  as_stored, static_cast<int>(a.rows / side), static_cast<int>(a.cols / side),
                  static_cast<int>(a.entries), alpha, kind.get(), writable<double>(a.values),
                  writable<int>(a.offsets), writable<int>(a.col_indices), side,
                  writable<double>(call.x.data), beta, writable<double>(call.y.data)),
              "cusparseDbsrmv");
    };
}

/// The default comes first, and then the others in the order of their numbers.
template <class Dense, class Algorithm>
std::vector<Peer> each_algorithm(const char* name, const Operands<Dense>& call,
                                 const std::vector<Algorithm>& algorithms) {
    std::vector<Peer> found;
    found.reserve(algorithms.size());
    for (const Algorithm algorithm : algorithms) {
        found.push_back({found.empty() ? fmt::format("{} default", name)
                                       : fmt::format("{} alg{}", name, found.size()),
                         [call, algorithm] { return prepare(call, algorithm); }});
    }
    return found;
}

std::vector<Peer> spmm(Case& /*subject*/, waveblas_scalar alpha, waveblas_sparse_matrix a,
                       waveblas_matrix b, waveblas_scalar beta, waveblas_matrix c) {
    if (is_batched(c) || is_conjugated(a) || is_conjugated(b)) return {};
    std::vector algorithms{CUSPARSE_SPMM_ALG_DEFAULT, CUSPARSE_SPMM_CSR_ALG1,
                           CUSPARSE_SPMM_CSR_ALG2};
    if (a.format == WAVEBLAS_CSR) algorithms.push_back(CUSPARSE_SPMM_CSR_ALG3);
    if (a.format == WAVEBLAS_COO) {
        algorithms = {CUSPARSE_SPMM_ALG_DEFAULT, CUSPARSE_SPMM_COO_ALG1, CUSPARSE_SPMM_COO_ALG2,
                      CUSPARSE_SPMM_COO_ALG3, CUSPARSE_SPMM_COO_ALG4};
    }
    return each_algorithm("cusparseSpMM", Operands<waveblas_matrix>{alpha, a, b, beta, c},
                          algorithms);
}

/// cuSPARSE has the sparse operand on the left, so it computes C' = B' A'. In rocSPARSE's
/// orientation that is a CSR matrix times a row-major one, which is cuSPARSE's best case.
std::vector<Peer> gemmi(Case& subject, waveblas_scalar alpha, waveblas_matrix a,
                        waveblas_sparse_matrix b, waveblas_scalar beta, waveblas_matrix c) {
    return spmm(subject, alpha, waveblas_sparse_transposed(b), waveblas_transposed(a), beta,
                waveblas_transposed(c));
}

}  // namespace

std::vector<Peer> spmv_peers(Case& /*subject*/, waveblas_scalar alpha, waveblas_sparse_matrix a,
                             waveblas_vector x, waveblas_scalar beta, waveblas_vector y) {
    const bool is_mirrored = (a.flags & (WAVEBLAS_SYMMETRIC | WAVEBLAS_HERMITIAN)) != 0;
    if (is_mirrored || is_conjugated(a) || is_conjugated(x) || x.increment != 1 || y.increment != 1)
        return {};
    std::vector algorithms{CUSPARSE_SPMV_ALG_DEFAULT, CUSPARSE_SPMV_CSR_ALG1,
                           CUSPARSE_SPMV_CSR_ALG2};
    if (a.format == WAVEBLAS_COO)
        algorithms = {CUSPARSE_SPMV_ALG_DEFAULT, CUSPARSE_SPMV_COO_ALG1, CUSPARSE_SPMV_COO_ALG2};
    const Operands<waveblas_vector> call{alpha, a, x, beta, y};
    if (a.format != WAVEBLAS_BSR) return each_algorithm("cusparseSpMV", call, algorithms);
    if (a.type != WAVEBLAS_F64 || a.indexing.offset_type != WAVEBLAS_I32) return {};
    return {{"cusparseDbsrmv", [call] { return prepare_bsrmv(call); }}};
}

const PeerTable product_peers = {
    {"spmv", with_arguments<spmv_peers>},
    {"spmm", with_arguments<spmm>},
    {"gemmi", with_arguments<gemmi>},
};

}  // namespace waveblas::clients
