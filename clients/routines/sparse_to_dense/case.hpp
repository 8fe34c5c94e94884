// B = A, where A is sparse and B is dense
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <memory>

#include <span>

#include "harness/case.hpp"
#include "harness/operands/dense_operand.hpp"
#include "harness/operands/sparse_operand.hpp"

namespace waveblas::clients {

struct SparseToDenseParameters {
    waveblas_type type = WAVEBLAS_F32;
    std::shared_ptr<const SparseMatrix> matrix = nullptr;  ///< A, whatever its format.
    SparseStorage a = {};
    MatrixStorage b = {};
    /// Passes WAVEBLAS_UNKNOWN_ENTRIES in place of the count.
    bool unknown_entries = false;
    std::uint64_t seed = 1;
};

struct SparseToDenseArguments {
    waveblas_sparse_matrix a;
    waveblas_matrix b;

    waveblas_status call(waveblas_handle handle) const {
        return waveblas_sparse_to_dense(handle, a, b);
    }
};

class SparseToDenseCase final : public Case {
public:
    explicit SparseToDenseCase(const SparseToDenseParameters& parameters);

    [[nodiscard]] const SparseToDenseArguments& arguments() const { return arguments_; }
    [[nodiscard]] const DenseOperand& output() const override { return b_; }
    [[nodiscard]] double floor_bytes() const override;
    [[nodiscard]] double flops() const override;

private:
    waveblas_status call(waveblas_handle handle) const override { return arguments_.call(handle); }
    [[nodiscard]] Mismatch compare(Snapshot& result) const override;
    [[nodiscard]] Mismatch compare_position(Snapshot& result, Position at,
                                            std::span<const std::int64_t> entries) const;

    SparseOperand a_;
    DenseOperand b_;
    SparseToDenseArguments arguments_;
};

}  // namespace waveblas::clients
