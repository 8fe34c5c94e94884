// The non-zeros in each line of a dense matrix A, and in all
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <memory>
#include <optional>

#include "harness/case.hpp"
#include "harness/operands/expanded_matrix.hpp"
#include "harness/operands/result_operand.hpp"

namespace waveblas::clients {

struct CountNonzerosParameters {
    waveblas_type type = WAVEBLAS_F32;
    std::shared_ptr<const SparseMatrix> matrix = nullptr;  ///< The entries of A.
    MatrixStorage a = {};
    bool by_column = false;
    /// If not given, only the total is asked for.
    std::optional<waveblas_type> count_type = WAVEBLAS_I32;
    waveblas_type total_type = WAVEBLAS_I32;
    waveblas_result_kind total_kind = WAVEBLAS_RESULT_DEVICE;
    std::uint64_t seed = 1;
};

struct CountNonzerosArguments {
    waveblas_matrix a;
    waveblas_vector counts;
    waveblas_result total;

    waveblas_status call(waveblas_handle handle) const {
        return waveblas_count_nonzeros(handle, a, counts, total);
    }
};

/// Its output() is the total.
class CountNonzerosCase final : public Case {
public:
    explicit CountNonzerosCase(const CountNonzerosParameters& parameters);

    [[nodiscard]] const CountNonzerosArguments& arguments() const { return arguments_; }
    [[nodiscard]] const DenseOperand& output() const override { return total_.column(); }
    [[nodiscard]] double floor_bytes() const override;
    [[nodiscard]] double flops() const override { return 0; }

private:
    waveblas_status call(waveblas_handle handle) const override { return arguments_.call(handle); }
    [[nodiscard]] Mismatch compare(Snapshot& result) const override;
    void reset_the_rest() override;
    void gather() const override { total_.copy_to_column(); }

    waveblas_format lines_as_;
    ExpandedMatrix a_;
    DenseOperand counts_;
    ResultOperand total_;
    CountNonzerosArguments arguments_;
};

}  // namespace waveblas::clients
