// C = diag(x) * op(A), or op(A) * diag(x)
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <optional>

#include "harness/case.hpp"
#include "harness/operands/dense_operand.hpp"
#include "harness/operands/op.hpp"

namespace waveblas::clients {

enum class Side : std::uint8_t { left, right };

struct DgmmParameters {
    waveblas_type type = WAVEBLAS_F32;
    std::int64_t m = 0;  ///< C and op(A) are m x n.
    std::int64_t n = 0;
    Side side = Side::left;  ///< Of diag(x).
    Op op_x = Op::none;      ///< Or Op::conjugate.
    Op op_a = Op::none;
    VectorStorage x = {};
    MatrixStorage a = {};
    MatrixStorage c = {};
    std::int64_t batch_count = 1;  ///< Used by each operand that is batched.
    bool in_place = false;         ///< A is C itself, and must not be transposed.
    std::uint64_t seed = 1;
};

/// For Side::right the matrices are transposed.
struct DgmmArguments {
    waveblas_vector x;
    waveblas_matrix a;
    waveblas_matrix c;

    waveblas_status call(waveblas_handle handle) const { return waveblas_dgmm(handle, x, a, c); }
};

class DgmmCase final : public Case {
public:
    explicit DgmmCase(const DgmmParameters& parameters);

    [[nodiscard]] const DgmmArguments& arguments() const { return arguments_; }
    [[nodiscard]] const DenseOperand& output() const override { return c_; }
    [[nodiscard]] double floor_bytes() const override;
    [[nodiscard]] double flops() const override;

private:
    waveblas_status call(waveblas_handle handle) const override { return arguments_.call(handle); }
    [[nodiscard]] Mismatch compare(Snapshot& result) const override;

    [[nodiscard]] const DenseOperand& a() const { return a_ ? *a_ : c_; }

    Op turn_;  ///< What brings diag(x) to the left.
    Op op_x_;
    Op op_a_;
    DenseOperand x_;
    std::optional<DenseOperand> a_;  ///< Absent if it is C.
    DenseOperand c_;
    DgmmArguments arguments_;
};

}  // namespace waveblas::clients
