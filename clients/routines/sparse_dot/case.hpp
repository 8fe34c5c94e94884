// The sum of values[e] * y[indices[e]]
#pragma once

#include <waveblas/waveblas.h>

#include <optional>

#include "harness/case.hpp"
#include "harness/operands/indexed_operands.hpp"
#include "harness/operands/op.hpp"
#include "harness/operands/result_operand.hpp"

namespace waveblas::clients {

struct SparseDotParameters {
    IndexedParameters vectors = {};
    Op op_x = Op::none;  ///< Or Op::conjugate.
    Op op_y = Op::none;
    /// If not given, the data's type, or i32 for i8.
    std::optional<waveblas_type> result_type = std::nullopt;
    waveblas_result_kind result_kind = WAVEBLAS_RESULT_DEVICE;
};

waveblas_type result_type_of(const SparseDotParameters& parameters);

struct SparseDotArguments {
    waveblas_sparse_vector x;
    waveblas_vector y;
    waveblas_result result;

    waveblas_status call(waveblas_handle handle) const {
        return waveblas_sparse_dot(handle, x, y, result);
    }
};

class SparseDotCase final : public Case {
public:
    explicit SparseDotCase(const SparseDotParameters& parameters);

    [[nodiscard]] const SparseDotArguments& arguments() const { return arguments_; }
    [[nodiscard]] const DenseOperand& output() const override { return result_.column(); }
    [[nodiscard]] double floor_bytes() const override;
    [[nodiscard]] double flops() const override;

private:
    waveblas_status call(waveblas_handle handle) const override { return arguments_.call(handle); }
    [[nodiscard]] Mismatch compare(Snapshot& result) const override;
    void reset_the_rest() override { result_.copy_from_column(); }
    void gather() const override { result_.copy_to_column(); }

    Op op_x_;
    Op op_y_;
    IndexedOperands vectors_;
    ResultOperand result_;
    SparseDotArguments arguments_;
};

}  // namespace waveblas::clients
