// C = alpha * op(A) + beta * op(B)
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <optional>

#include "harness/case.hpp"
#include "harness/operands/dense_operand.hpp"
#include "harness/operands/op.hpp"
#include "harness/operands/scalar_operand.hpp"

namespace waveblas::clients {

/// Which inputs are C itself. Such an input takes the storage of C, and must not be transposed.
enum class InPlace : std::uint8_t { none, a, b, both };

struct GeamParameters {
    waveblas_type type = WAVEBLAS_F32;
    std::int64_t m = 0;  ///< C, op(A) and op(B) are m x n.
    std::int64_t n = 0;
    Op op_a = Op::none;
    Op op_b = Op::none;
    ScalarParameters alpha = {.value = {1.1, -0.3}};
    ScalarParameters beta = {.value = {-0.7, 0.6}};
    MatrixStorage a = {};
    MatrixStorage b = {};
    MatrixStorage c = {};
    std::int64_t batch_count = 1;  ///< Used by each operand that is batched.
    InPlace in_place = InPlace::none;
    /// An input that a zero scalar hides is all NaN; with this, it is null and takes no memory.
    bool null_if_hidden = false;
    std::uint64_t seed = 1;
};

struct GeamArguments {
    waveblas_scalar alpha;
    waveblas_matrix a;
    waveblas_scalar beta;
    waveblas_matrix b;
    waveblas_matrix c;

    waveblas_status call(waveblas_handle handle) const {
        return waveblas_geam(handle, alpha, a, beta, b, c);
    }
};

class GeamCase final : public Case {
public:
    explicit GeamCase(const GeamParameters& parameters);

    [[nodiscard]] const GeamArguments& arguments() const { return arguments_; }
    [[nodiscard]] const DenseOperand& output() const override { return c_; }
    [[nodiscard]] double floor_bytes() const override;
    [[nodiscard]] double flops() const override;

private:
    waveblas_status call(waveblas_handle handle) const override { return arguments_.call(handle); }
    [[nodiscard]] Mismatch compare(Snapshot& result) const override;

    /// `scalar * op(matrix)`
    struct Term {
        ScalarOperand scalar;
        Op op;
        std::optional<DenseOperand> matrix;  ///< Absent if it is C.
    };

    static Term make_term(const GeamParameters& parameters, InPlace which);
    [[nodiscard]] const DenseOperand& matrix(const Term& term) const {
        return term.matrix ? *term.matrix : c_;
    }
    [[nodiscard]] bool reads_c() const;

    Term a_;
    Term b_;
    DenseOperand c_;
    GeamArguments arguments_;
};

}  // namespace waveblas::clients
