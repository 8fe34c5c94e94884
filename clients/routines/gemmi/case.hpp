// C = alpha * op(A) * op(B) + beta * C, where B is sparse
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <memory>

#include "routines/common/sparse_product_case.hpp"

namespace waveblas::clients {

/// The defaults are the orientation of rocSPARSE: A times the transpose of a CSR matrix.
struct GemmiParameters {
    waveblas_type type = WAVEBLAS_F32;
    std::int64_t m = 0;  ///< op(A) is m x k, and C is m x n.
    /// B before op(), which gives n and k: it is n x k if `op_b` transposes, else k x n.
    std::shared_ptr<const SparseMatrix> matrix = nullptr;
    Op op_a = Op::none;
    Op op_b = Op::transpose;
    ScalarParameters alpha = {.value = {1.1, -0.3}};
    ScalarParameters beta = {.value = 0};
    MatrixStorage a = {};
    SparseStorage b = {};
    MatrixStorage c = {};
    std::uint64_t seed = 1;
};

struct GemmiArguments {
    waveblas_scalar alpha;
    waveblas_matrix a;
    waveblas_sparse_matrix b;
    waveblas_scalar beta;
    waveblas_matrix c;

    waveblas_status call(waveblas_handle handle) const {
        return waveblas_gemmi(handle, alpha, a, b, beta, c);
    }
};

class GemmiCase final : public SparseProductCase {
public:
    explicit GemmiCase(const GemmiParameters& parameters);

    [[nodiscard]] const GemmiArguments& arguments() const { return arguments_; }

private:
    waveblas_status call(waveblas_handle handle) const override;

    GemmiArguments arguments_;
};

}  // namespace waveblas::clients
