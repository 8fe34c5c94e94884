// y = alpha * op(A) * x + beta * y
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <optional>

#include "harness/case.hpp"
#include "harness/operands/dense_operand.hpp"
#include "harness/operands/op.hpp"
#include "harness/operands/scalar_operand.hpp"

namespace waveblas::clients {

struct GemvParameters {
    waveblas_type type = WAVEBLAS_F32;
    std::int64_t m = 0;  ///< A is m x n before op(), as in BLAS.
    std::int64_t n = 0;
    Op op_a = Op::none;
    Op op_x = Op::none;  ///< Or Op::conjugate.
    ScalarParameters alpha = {.value = {1.1, -0.3}};
    ScalarParameters beta = {.value = {-0.7, 0.6}};
    MatrixStorage a = {};
    VectorStorage x = {};
    VectorStorage y = {};
    std::optional<waveblas_type> y_type = std::nullopt;  ///< `type` if not given.
    std::int64_t batch_count = 1;                        ///< Used by each operand that is batched.
    /// An input that a zero scalar hides is all NaN; with this, it is null and takes no memory.
    bool null_if_hidden = false;
    std::uint64_t seed = 1;
};

struct GemvArguments {
    waveblas_scalar alpha;
    waveblas_matrix a;
    waveblas_vector x;
    waveblas_scalar beta;
    waveblas_vector y;

    waveblas_status call(waveblas_handle handle) const {
        return waveblas_gemv(handle, alpha, a, x, beta, y);
    }
};

class GemvCase final : public Case {
public:
    explicit GemvCase(const GemvParameters& parameters);

    [[nodiscard]] const GemvArguments& arguments() const { return arguments_; }
    [[nodiscard]] const DenseOperand& output() const override { return y_; }
    [[nodiscard]] double floor_bytes() const override;
    [[nodiscard]] double flops() const override;

private:
    waveblas_status call(waveblas_handle handle) const override { return arguments_.call(handle); }
    [[nodiscard]] Mismatch compare(Snapshot& result) const override;

    Op op_a_;
    Op op_x_;
    Shape shape_;  ///< Of op(A).
    ScalarOperand alpha_;
    ScalarOperand beta_;
    DenseOperand a_;
    DenseOperand x_;
    DenseOperand y_;
    GemvArguments arguments_;
};

}  // namespace waveblas::clients
