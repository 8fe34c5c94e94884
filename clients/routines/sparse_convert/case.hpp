// B = A, where both are sparse
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <memory>

#include "harness/case.hpp"
#include "harness/operands/sparse_result.hpp"

namespace waveblas::clients {

struct SparseConvertParameters {
    waveblas_type type = WAVEBLAS_F32;
    std::shared_ptr<const SparseMatrix> matrix = nullptr;  ///< A, whatever its format.
    SparseStorage a = {};
    SparseStorage b = {.format = WAVEBLAS_CSC};
    /// Passes null values for both.
    bool pattern_only = false;
    std::uint64_t seed = 1;
};

struct SparseConvertArguments {
    waveblas_sparse_matrix a;
    waveblas_sparse_matrix b;

    waveblas_status call(waveblas_handle handle) const {
        return waveblas_sparse_convert(handle, a, b);
    }
};

class SparseConvertCase final : public Case {
public:
    explicit SparseConvertCase(const SparseConvertParameters& parameters);

    [[nodiscard]] const SparseConvertArguments& arguments() const { return arguments_; }
    [[nodiscard]] const DenseOperand& output() const override { return b_.positions(); }
    [[nodiscard]] double floor_bytes() const override;
    [[nodiscard]] double flops() const override { return 0; }

private:
    waveblas_status call(waveblas_handle handle) const override { return arguments_.call(handle); }
    [[nodiscard]] Mismatch compare(Snapshot& result) const override;
    void reset_the_rest() override { b_.reset_the_rest(); }

    SparseOperand a_;
    SparseResult b_;
    SparseConvertArguments arguments_;
};

}  // namespace waveblas::clients
