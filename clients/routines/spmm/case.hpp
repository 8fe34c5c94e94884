// C = alpha * op(A) * op(B) + beta * C, where A is sparse
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <memory>
#include <optional>

#include "routines/common/sparse_product_case.hpp"

namespace waveblas::clients {

struct SpmmParameters {
    waveblas_type type = WAVEBLAS_F32;                     ///< Of A and B.
    std::optional<waveblas_type> c_type = std::nullopt;    ///< `type` if not given.
    std::shared_ptr<const SparseMatrix> matrix = nullptr;  ///< A before op(), which gives m and k.
    std::int64_t n = 0;                                    ///< op(B) is k x n, and C is m x n.
    Op op_a = Op::none;
    Op op_b = Op::none;
    ScalarParameters alpha = {.value = {2.1, -0.3}};
    ScalarParameters beta = {.value = 0};
    SparseStorage a = {};
    MatrixStorage b = {};
    MatrixStorage c = {};
    std::int64_t batch_count = 1;  ///< Used by each operand that is batched.
    std::uint64_t seed = 1;
};

struct SpmmArguments {
    waveblas_scalar alpha;
    waveblas_sparse_matrix a;
    waveblas_matrix b;
    waveblas_scalar beta;
    waveblas_matrix c;

    waveblas_status call(waveblas_handle handle) const {
        return waveblas_spmm(handle, alpha, a, b, beta, c);
    }
};

class SpmmCase final : public SparseProductCase {
public:
    explicit SpmmCase(const SpmmParameters& parameters);

    [[nodiscard]] const SpmmArguments& arguments() const { return arguments_; }

private:
    waveblas_status call(waveblas_handle handle) const override;

    SpmmArguments arguments_;
};

}  // namespace waveblas::clients
