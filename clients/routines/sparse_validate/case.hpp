// What is to be found in a sparse matrix whose offsets and indices are in range
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <memory>

#include "harness/case.hpp"
#include "harness/operands/result_operand.hpp"
#include "harness/operands/sparse_operand.hpp"

namespace waveblas::clients {

inline constexpr std::uint32_t all_findings = 2 * WAVEBLAS_FOUND_BELOW_DIAGONAL - 1;

struct SparseValidateParameters {
    waveblas_type type = WAVEBLAS_F32;
    std::shared_ptr<const SparseMatrix> matrix = nullptr;
    SparseStorage a = {};
    std::uint32_t wanted = all_findings;
    std::uint64_t seed = 1;
};

struct SparseValidateArguments {
    waveblas_sparse_matrix a;
    std::uint32_t wanted;
    std::uint32_t* found;

    waveblas_status call(waveblas_handle handle) const {
        return waveblas_sparse_validate(handle, a, wanted, found);
    }
};

class SparseValidateCase final : public Case {
public:
    explicit SparseValidateCase(const SparseValidateParameters& parameters);

    [[nodiscard]] const SparseValidateArguments& arguments() const { return arguments_; }
    [[nodiscard]] const DenseOperand& output() const override { return found_.column(); }
    [[nodiscard]] double floor_bytes() const override { return a_.bytes(); }
    [[nodiscard]] double flops() const override { return 0; }

private:
    waveblas_status call(waveblas_handle handle) const override { return arguments_.call(handle); }
    [[nodiscard]] Mismatch compare(Snapshot& result) const override;
    void reset_the_rest() override { found_.copy_from_column(); }
    void gather() const override { found_.copy_to_column(); }

    SparseOperand a_;
    ResultOperand found_;
    SparseValidateArguments arguments_;
};

}  // namespace waveblas::clients
