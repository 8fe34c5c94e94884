// y[indices[e]] += alpha * values[e], perhaps after y = beta * y
#pragma once

#include <waveblas/waveblas.h>

#include <optional>

#include "harness/case.hpp"
#include "harness/operands/indexed_operands.hpp"
#include "harness/operands/op.hpp"
#include "harness/operands/scalar_operand.hpp"

namespace waveblas::clients {

/// What a zero scalar hides is all NaN.
struct AxpyiParameters {
    IndexedParameters vectors = {};
    Op op_x = Op::none;  ///< Or Op::conjugate.
    ScalarParameters alpha = {.value = {1.1, -0.3}};
    std::optional<ScalarParameters> beta = std::nullopt;  ///< With it, the call is sparse_axpby.
};

struct AxpyiArguments {
    waveblas_scalar alpha;
    waveblas_sparse_vector x;
    std::optional<waveblas_scalar> beta;
    waveblas_vector y;

    waveblas_status call(waveblas_handle handle) const {
        return beta ? waveblas_sparse_axpby(handle, alpha, x, *beta, y)
                    : waveblas_sparse_axpy(handle, alpha, x, y);
    }
};

class AxpyiCase final : public Case {
public:
    explicit AxpyiCase(const AxpyiParameters& parameters);

    [[nodiscard]] const AxpyiArguments& arguments() const { return arguments_; }
    [[nodiscard]] const DenseOperand& output() const override { return vectors_.y(); }
    [[nodiscard]] double floor_bytes() const override;
    [[nodiscard]] double flops() const override;

private:
    waveblas_status call(waveblas_handle handle) const override { return arguments_.call(handle); }
    [[nodiscard]] Mismatch compare(Snapshot& result) const override;

    [[nodiscard]] bool scales() const { return beta_.value() != 1.0; }

    Op op_x_;
    ScalarOperand alpha_;
    ScalarOperand beta_;  ///< One, for axpyi.
    IndexedOperands vectors_;
    AxpyiArguments arguments_;
};

}  // namespace waveblas::clients
