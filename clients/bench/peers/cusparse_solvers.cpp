// The peers of the triangular solves and the factorisations. A case that plans in each call gets
// peers that analyse in each call, in buffers that they already have.
#include "bench/peers/cusparse.hpp"

namespace waveblas::clients {
namespace {

/// cuSPARSE solves with CSR or COO, or with their transposes.
struct TriangleOperand {
    explicit TriangleOperand(const waveblas_sparse_matrix& a)
        : op(a.format == WAVEBLAS_CSC ? CUSPARSE_OPERATION_TRANSPOSE : as_stored) {
        const waveblas_sparse_matrix stored = op == as_stored ? a : waveblas_sparse_transposed(a);
        matrix = describe(stored);
        cusparseFillMode_t fill = (stored.flags & WAVEBLAS_LOWER) != 0 ? CUSPARSE_FILL_MODE_LOWER
                                                                       : CUSPARSE_FILL_MODE_UPPER;
        cusparseDiagType_t diagonal = (a.flags & WAVEBLAS_UNIT_DIAGONAL) != 0
                                          ? CUSPARSE_DIAG_TYPE_UNIT
                                          : CUSPARSE_DIAG_TYPE_NON_UNIT;
        check(cusparseSpMatSetAttribute(matrix.get(), CUSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill),
              "cusparseSpMatSetAttribute");
        check(cusparseSpMatSetAttribute(matrix.get(), CUSPARSE_SPMAT_DIAG_TYPE, &diagonal,
                                        sizeof diagonal),
              "cusparseSpMatSetAttribute");
    }

    cusparseOperation_t op;
    std::shared_ptr<cusparseSpMatDescr> matrix;
};

/// `solve(step, buffer...)` passes one list of arguments to each of a routine's three functions.
template <class Solve, class Size, class Analyse, class Compute>
Call prepare_solve(const char* name, bool analyses_each_time, const Solve& solve, Size size,
                   Analyse analyse, Compute compute) {
    const Call analysis = with_buffer(name, solve, size, analyse);
    analysis();
    return [=] {
        if (analyses_each_time) analysis();
        check(solve(compute), name);
    };
}

std::vector<Peer> sptrsv(Case& subject, waveblas_scalar alpha, waveblas_sparse_matrix a,
                         waveblas_vector x, waveblas_vector y) {
    if (is_conjugated(a) || is_conjugated(x) || x.increment != 1 || y.increment != 1) return {};
    const bool analyses = subject.parameters().plans_in_each_call;
    return {{"cusparseSpSV", [=] { return prepare_sptrsv(alpha, a, x, y, analyses); }}};
}

std::vector<Peer> sptrsm(Case& subject, waveblas_scalar alpha, waveblas_sparse_matrix a,
                         waveblas_matrix b, waveblas_matrix c) {
    if (is_conjugated(a) || is_conjugated(b)) return {};
    const auto prepare = [=, analyses = subject.parameters().plans_in_each_call] {
        const auto spsm = [handle = sparse_handle(), factor = HostScalar(alpha, type_of(c)),
                           triangle = TriangleOperand(a), right = describe(b), left = describe(c),
                           type = data_type(c.type),
                           state = make_state(cusparseSpSM_createDescr, cusparseSpSM_destroyDescr)](
                              auto step, auto*... buffer) {
            return step(handle.get(), triangle.op, as_stored, factor.get(), triangle.matrix.get(),
                        right.get(), left.get(), type, CUSPARSE_SPSM_ALG_DEFAULT, state.get(),
                        buffer...);
        };
        return prepare_solve("cusparseSpSM", analyses, spsm, cusparseSpSM_bufferSize,
                             cusparseSpSM_analysis, cusparseSpSM_solve);
    };
    return {{"cusparseSpSM", prepare}};
}

/// For f64, which is what the suite times.
template <auto create, auto destroy, auto size, auto analyse, auto compute>
std::vector<Peer> factorisation(Case& subject, waveblas_sparse_matrix a) {
    const Parameters& p = subject.parameters();
    if (!is_plain_csr(a) || a.type != WAVEBLAS_F64 || p.sparse.shuffled || p.boost.value != 0.0)
        return {};
    const std::string name = fmt::format("cusparseDcsr{}2", subject.routine().name);
    const auto prepare = [=, analyses = p.plans_in_each_call]() -> Call {
        const auto kind = make_state(cusparseCreateMatDescr, cusparseDestroyMatDescr);
        check(cusparseSetMatIndexBase(kind.get(), cusparse_base(a.indexing)), name);
        const auto run = [=, handle = sparse_handle(), info = make_state(create, destroy)](
                             auto step, auto... rest) {
            check(step(handle.get(), static_cast<int>(a.rows), static_cast<int>(a.entries),
                       kind.get(), writable<double>(a.values), writable<int>(a.offsets),
                       writable<int>(a.col_indices), info.get(), rest...),
                  name);
        };
        int bytes = 0;
        run(size, &bytes);
        const auto buffer = scratch(bytes);
        run(analyse, CUSPARSE_SOLVE_POLICY_USE_LEVEL, buffer->data());
        return [=] {
            if (analyses) run(analyse, CUSPARSE_SOLVE_POLICY_USE_LEVEL, buffer->data());
            run(compute, CUSPARSE_SOLVE_POLICY_USE_LEVEL, buffer->data());
        };
    };
    return {{name, prepare}};
}

}  // namespace

Call prepare_sptrsv(const waveblas_scalar& alpha, const waveblas_sparse_matrix& a,
                    const waveblas_vector& x, const waveblas_vector& y, bool analyses_each_time) {
    const auto spsv = [handle = sparse_handle(), factor = HostScalar(alpha, type_of(y)),
                       triangle = TriangleOperand(a), right = describe(x), left = describe(y),
                       type = data_type(y.type),
                       state = make_state(cusparseSpSV_createDescr, cusparseSpSV_destroyDescr)](
                          auto step, auto*... buffer) {
        return step(handle.get(), triangle.op, factor.get(), triangle.matrix.get(), right.get(),
                    left.get(), type, CUSPARSE_SPSV_ALG_DEFAULT, state.get(), buffer...);
    };
    return prepare_solve("cusparseSpSV", analyses_each_time, spsv, cusparseSpSV_bufferSize,
                         cusparseSpSV_analysis, cusparseSpSV_solve);
}

const PeerTable factor_peers = {
    {"sptrsv", with_arguments<sptrsv>},
    {"sptrsm", with_arguments<sptrsm>},
    {"ilu0", with_arguments<factorisation<cusparseCreateCsrilu02Info, cusparseDestroyCsrilu02Info,
                                          cusparseDcsrilu02_bufferSize, cusparseDcsrilu02_analysis,
                                          cusparseDcsrilu02>>},
    {"ic0",
     with_arguments<
         factorisation<cusparseCreateCsric02Info, cusparseDestroyCsric02Info,
                       cusparseDcsric02_bufferSize, cusparseDcsric02_analysis, cusparseDcsric02>>},
};

}  // namespace waveblas::clients
