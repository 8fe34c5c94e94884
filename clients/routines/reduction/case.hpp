// dot, nrm2, asum, iamax and iamin: a number for each member of a batch of vectors.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <optional>

#include "harness/case.hpp"
#include "harness/operands/dense_operand.hpp"
#include "harness/operands/op.hpp"
#include "harness/operands/result_operand.hpp"

namespace waveblas::clients {

enum class Reduction : std::uint8_t { dot, nrm2, asum, iamax, iamin };

constexpr bool finds_position(Reduction reduction) {
    return reduction == Reduction::iamax || reduction == Reduction::iamin;
}

/// The data's type for dot, that of its real part for a norm, and i64 for a position.
waveblas_type plain_result_type(Reduction reduction, waveblas_type type);

struct ReductionParameters {
    Reduction reduction = Reduction::dot;
    waveblas_type type = WAVEBLAS_F32;
    std::int64_t n = 0;
    Op op_x = Op::none;  ///< Or, for dot, Op::conjugate.
    Op op_y = Op::none;
    VectorStorage x = {};
    VectorStorage y = {};          ///< Only dot has a y.
    std::int64_t batch_count = 1;  ///< Used by each operand that is batched.
    int base = 0;                  ///< Of a position.
    /// The plain_result_type() if not given.
    std::optional<waveblas_type> result_type = std::nullopt;
    waveblas_result_kind result_kind = WAVEBLAS_RESULT_DEVICE;
    std::uint64_t seed = 1;
};

struct ReductionArguments {
    Reduction reduction;
    waveblas_vector x;
    waveblas_vector y;  ///< Empty unless this is a dot.
    int base;
    waveblas_result result;

    waveblas_status call(waveblas_handle handle) const;
};

/// The output is a column of results. Those on the host are copied there when it is examined.
class ReductionCase final : public Case {
public:
    explicit ReductionCase(const ReductionParameters& parameters);

    [[nodiscard]] const ReductionArguments& arguments() const { return arguments_; }
    [[nodiscard]] const DenseOperand& output() const override { return result_.column(); }
    [[nodiscard]] double floor_bytes() const override;
    [[nodiscard]] double flops() const override;

private:
    waveblas_status call(waveblas_handle handle) const override { return arguments_.call(handle); }
    [[nodiscard]] Mismatch compare(Snapshot& result) const override;
    void reset_the_rest() override { result_.copy_from_column(); }
    void gather() const override { result_.copy_to_column(); }

    template <class Wide>
    [[nodiscard]] Mismatch check_dot(Snapshot& result, std::int64_t member) const;
    template <class Wide>
    [[nodiscard]] Mismatch check_norm(Snapshot& result, std::int64_t member) const;
    [[nodiscard]] Mismatch check_position(Snapshot& result, std::int64_t member) const;

    Op op_x_;
    Op op_y_;
    DenseOperand x_;
    DenseOperand y_;
    ResultOperand result_;
    ReductionArguments arguments_;
};

}  // namespace waveblas::clients
