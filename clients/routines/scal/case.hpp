// x = alpha * x
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>

#include "harness/case.hpp"
#include "harness/operands/dense_operand.hpp"
#include "harness/operands/scalar_operand.hpp"

namespace waveblas::clients {

struct ScalParameters {
    waveblas_type type = WAVEBLAS_F32;
    std::int64_t n = 0;
    ScalarParameters alpha = {.value = {1.1, -0.3}};
    VectorStorage x = {};
    std::int64_t batch_count = 1;  ///< Used if `x` is batched.
    std::uint64_t seed = 1;
};

struct ScalArguments {
    waveblas_scalar alpha;
    waveblas_vector x;

    waveblas_status call(waveblas_handle handle) const { return waveblas_scal(handle, alpha, x); }
};

class ScalCase final : public Case {
public:
    explicit ScalCase(const ScalParameters& parameters);

    [[nodiscard]] const ScalArguments& arguments() const { return arguments_; }
    [[nodiscard]] const DenseOperand& output() const override { return x_; }
    [[nodiscard]] double floor_bytes() const override;
    [[nodiscard]] double flops() const override;

private:
    waveblas_status call(waveblas_handle handle) const override { return arguments_.call(handle); }
    [[nodiscard]] Mismatch compare(Snapshot& result) const override;

    ScalarOperand alpha_;
    DenseOperand x_;
    ScalArguments arguments_;
};

}  // namespace waveblas::clients
