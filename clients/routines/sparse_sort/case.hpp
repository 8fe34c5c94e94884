// Sorting a sparse matrix in place
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <memory>

#include "harness/case.hpp"
#include "harness/operands/sparse_result.hpp"

namespace waveblas::clients {

/// What moves along with the indices in a sort.
enum class Payload : std::uint8_t { values, identity_permutation, none };

struct SparseSortParameters {
    waveblas_type type = WAVEBLAS_F32;  ///< For a permutation, i32 or i64.
    std::shared_ptr<const SparseMatrix> matrix = nullptr;
    SparseStorage a = {.shuffled = true};
    Payload payload = Payload::values;
    std::uint64_t seed = 1;
};

struct SparseSortArguments {
    waveblas_sparse_matrix a;

    waveblas_status call(waveblas_handle handle) const { return waveblas_sparse_sort(handle, a); }
};

/// Only the first call after reset() has anything to sort.
class SparseSortCase final : public Case {
public:
    explicit SparseSortCase(const SparseSortParameters& parameters);

    [[nodiscard]] const SparseSortArguments& arguments() const { return arguments_; }
    [[nodiscard]] const DenseOperand& output() const override { return a_.positions(); }
    [[nodiscard]] double floor_bytes() const override { return 2 * a_.bytes(); }
    [[nodiscard]] double flops() const override { return 0; }

private:
    waveblas_status call(waveblas_handle handle) const override { return arguments_.call(handle); }
    [[nodiscard]] Mismatch compare(Snapshot& result) const override;
    void reset_the_rest() override;

    EntryList unsorted_;
    SparseResult a_;
    SparseSortArguments arguments_;
};

}  // namespace waveblas::clients
