// The non-zeros of a dense matrix A: their counts, and A as a sparse matrix B
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <memory>
#include <optional>

#include "common/case.hpp"
#include "common/result_operand.hpp"
#include "common/sparse_result.hpp"

namespace waveblas::clients {

/// A dense matrix that holds the entries of a sparse one, and elsewhere zeros of either sign.
class ExpandedMatrix {
public:
    ExpandedMatrix(waveblas_type type, const std::shared_ptr<const SparseMatrix>& matrix,
                   const MatrixStorage& storage, Random random);

    [[nodiscard]] const DenseOperand& dense() const { return dense_; }

    /// Sorted by row and column.
    [[nodiscard]] const EntryList& nonzeros() const { return nonzeros_; }

private:
    EntryList nonzeros_;
    DenseOperand dense_;
};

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
