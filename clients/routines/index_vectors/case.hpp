// A matrix's row indices from its offsets, the reverse, and the identity permutation
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <memory>
#include <vector>

#include "harness/case.hpp"
#include "harness/operands/sparse_operand.hpp"

namespace waveblas::clients {

enum class IndexRoutine : std::uint8_t {
    indices_to_offsets,
    offsets_to_indices,
    identity_permutation,
};

struct IndexVectorsParameters {
    IndexRoutine routine = IndexRoutine::indices_to_offsets;
    std::shared_ptr<const SparseMatrix> matrix = nullptr;  ///< For the first two.
    std::int64_t n = 0;                                    ///< For the permutation.
    waveblas_type offset_type = WAVEBLAS_I32;
    waveblas_type index_type = WAVEBLAS_I32;  ///< Also the permutation's.
    int base = 0;
    std::uint64_t seed = 1;
};

struct IndexVectorsArguments {
    IndexRoutine routine;
    waveblas_vector input;
    std::int32_t base;
    waveblas_vector output;

    waveblas_status call(waveblas_handle handle) const;
};

class IndexVectorsCase final : public Case {
public:
    explicit IndexVectorsCase(const IndexVectorsParameters& parameters);

    [[nodiscard]] const IndexVectorsArguments& arguments() const { return arguments_; }
    [[nodiscard]] const DenseOperand& output() const override { return output_; }
    [[nodiscard]] double floor_bytes() const override;
    [[nodiscard]] double flops() const override { return 0; }

private:
    struct Integers {
        waveblas_type type = WAVEBLAS_I32;
        std::vector<std::int64_t> values = {};  ///< Counted from zero.
    };

    static Integers integers(const IndexVectorsParameters& parameters, bool of_output);
    IndexVectorsCase(const IndexVectorsParameters& parameters, const Integers& input);

    waveblas_status call(waveblas_handle handle) const override { return arguments_.call(handle); }
    [[nodiscard]] Mismatch compare(Snapshot& result) const override;

    Integers expected_;
    DeviceBuffer input_;
    DenseOperand output_;
    IndexVectorsArguments arguments_;
};

}  // namespace waveblas::clients
