// What gemmi, spmv and spmm share: their operands, their reference and their cost.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <memory>
#include <span>

#include "harness/case.hpp"
#include "harness/operands/dense_operand.hpp"
#include "harness/operands/op.hpp"
#include "harness/operands/scalar_operand.hpp"
#include "harness/operands/sparse_operand.hpp"

namespace waveblas::clients {

/// Whether each entry off the diagonal also stands for its mirror image, or for that conjugated.
enum class Symmetry : std::uint8_t { general, symmetric, hermitian };

/// op(output) = alpha * op(sparse) * op(dense) + beta * op(output)
struct SparseProduct {
    waveblas_type sparse_type;
    waveblas_type dense_type;
    waveblas_type output_type;
    std::shared_ptr<const SparseMatrix> matrix;  ///< Before op().
    std::int64_t cols = 1;                       ///< Of op(dense) and op(output).
    std::int64_t batch_count = 1;
    Op sparse_op = Op::none;
    Op dense_op = Op::none;
    Op output_op = Op::none;  ///< Or Op::transpose.
    Symmetry symmetry = Symmetry::general;
    ScalarParameters alpha;
    ScalarParameters beta;
    SparseStorage sparse;
    MatrixStorage dense;
    MatrixStorage output;
    std::uint64_t seed;
};

/// An i32 output must be exact, modulo 2^32. A subclass defines call() in its case.cpp, or the
/// linker might take the copy from a file that is not optimised.
class SparseProductCase : public Case {
public:
    [[nodiscard]] const DenseOperand& output() const final { return output_; }
    [[nodiscard]] double floor_bytes() const final;
    [[nodiscard]] double flops() const final;

protected:
    explicit SparseProductCase(const SparseProduct& product);

    /// The sparse view has its op() and its symmetry.
    [[nodiscard]] waveblas_scalar alpha() const { return alpha_.view(); }
    [[nodiscard]] waveblas_sparse_matrix sparse() const;
    [[nodiscard]] const DenseOperand& dense() const { return dense_; }
    [[nodiscard]] waveblas_scalar beta() const { return beta_.view(); }

private:
    /// The bytes in `passes` over a dense operand.
    [[nodiscard]] virtual double bytes(const DenseOperand& operand, int passes) const {
        return passes * operand.bytes();
    }

    [[nodiscard]] Mismatch compare(Snapshot& result) const final;

    template <class Wide>
    [[nodiscard]] Mismatch compare_member(Snapshot& result, std::int64_t member) const;

    /// Judges a row of op(output), whose sums have `terms` terms with magnitudes of `scale` in all.
    template <class Wide>
    [[nodiscard]] Mismatch compare_row(Snapshot& result, Position start, std::span<const Wide> sums,
                                       std::int64_t terms, double scale) const;

    SparseProduct product_;
    ScalarOperand alpha_;
    ScalarOperand beta_;
    SparseOperand sparse_;
    DenseOperand dense_;
    DenseOperand output_;
};

}  // namespace waveblas::clients
