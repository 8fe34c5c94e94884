// y = alpha * x + y
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>

#include "harness/case.hpp"
#include "harness/operands/dense_operand.hpp"
#include "harness/operands/op.hpp"
#include "harness/operands/scalar_operand.hpp"

namespace waveblas::clients {

struct AxpyParameters {
    waveblas_type type = WAVEBLAS_F32;
    std::int64_t n = 0;
    Op op_x = Op::none;  ///< Or Op::conjugate.
    ScalarParameters alpha = {.value = {1.1, -0.3}};
    VectorStorage x = {};
    VectorStorage y = {};
    std::int64_t batch_count = 1;  ///< Used by each operand that is batched.
    /// An input that a zero scalar hides is all NaN; with this, it is null and takes no memory.
    bool null_if_hidden = false;
    std::uint64_t seed = 1;
};

struct AxpyArguments {
    waveblas_scalar alpha;
    waveblas_vector x;
    waveblas_vector y;

    waveblas_status call(waveblas_handle handle) const {
        return waveblas_axpy(handle, alpha, x, y);
    }
};

class AxpyCase final : public Case {
public:
    explicit AxpyCase(const AxpyParameters& parameters);

    [[nodiscard]] const AxpyArguments& arguments() const { return arguments_; }
    [[nodiscard]] const DenseOperand& output() const override { return y_; }
    [[nodiscard]] double floor_bytes() const override;
    [[nodiscard]] double flops() const override;

private:
    waveblas_status call(waveblas_handle handle) const override { return arguments_.call(handle); }
    [[nodiscard]] Mismatch compare(Snapshot& result) const override;

    Op op_x_;
    ScalarOperand alpha_;
    DenseOperand x_;
    DenseOperand y_;
    AxpyArguments arguments_;
};

}  // namespace waveblas::clients
