// B = A, where A is dense and B is sparse
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <memory>
#include <optional>

#include "harness/case.hpp"
#include "harness/operands/expanded_matrix.hpp"
#include "harness/operands/sparse_result.hpp"

namespace waveblas::clients {

/// Where waveblas_dense_to_sparse() gets the count of each line.
enum class Counts : std::uint8_t {
    given,
    absent,
    counted_first,  ///< The case's call starts with waveblas_count_nonzeros(), into a device total.
};

struct DenseToSparseParameters {
    waveblas_type type = WAVEBLAS_F32;
    std::shared_ptr<const SparseMatrix> matrix = nullptr;  ///< The entries of A.
    MatrixStorage a = {};
    SparseStorage b = {};  ///< The counts have its offset type.
    Counts counts = Counts::given;
    /// Passes WAVEBLAS_UNKNOWN_ENTRIES in place of the count.
    bool unknown_entries = false;
    std::uint64_t seed = 1;
};

struct DenseToSparseArguments {
    waveblas_matrix a;
    waveblas_vector counts;
    waveblas_sparse_matrix b;
    std::optional<waveblas_result> total;  ///< For Counts::counted_first.

    waveblas_status call(waveblas_handle handle) const;
};

class DenseToSparseCase final : public Case {
public:
    explicit DenseToSparseCase(const DenseToSparseParameters& parameters);

    [[nodiscard]] const DenseToSparseArguments& arguments() const { return arguments_; }
    [[nodiscard]] const DenseOperand& output() const override { return b_.positions(); }
    [[nodiscard]] double floor_bytes() const override;
    [[nodiscard]] double flops() const override { return 0; }

private:
    waveblas_status call(waveblas_handle handle) const override { return arguments_.call(handle); }
    [[nodiscard]] Mismatch compare(Snapshot& result) const override;
    void reset_the_rest() override { b_.reset_the_rest(); }

    ExpandedMatrix a_;
    DenseOperand counts_;
    DeviceBuffer total_;
    SparseResult b_;
    DenseToSparseArguments arguments_;
};

}  // namespace waveblas::clients
