// C = alpha * op(A) * op(B) + beta * C, where B is sparse
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <memory>

#include "common/case.hpp"
#include "common/dense_operand.hpp"
#include "common/op.hpp"
#include "common/scalar_operand.hpp"
#include "common/sparse_operand.hpp"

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

class GemmiCase final : public Case {
public:
    explicit GemmiCase(const GemmiParameters& parameters);

    [[nodiscard]] const GemmiArguments& arguments() const { return arguments_; }
    [[nodiscard]] const DenseOperand& output() const override { return c_; }
    [[nodiscard]] double floor_bytes() const override;
    [[nodiscard]] double flops() const override;

private:
    waveblas_status call(waveblas_handle handle) const override { return arguments_.call(handle); }
    [[nodiscard]] Mismatch compare(Snapshot& result) const override;

    template <class Wide>
    [[nodiscard]] Mismatch compare_in(Snapshot& result) const;

    Op op_a_;
    Op op_b_;
    ScalarOperand alpha_;
    ScalarOperand beta_;
    SparseOperand b_;
    DenseOperand a_;
    DenseOperand c_;
    GemmiArguments arguments_;
};

}  // namespace waveblas::clients
