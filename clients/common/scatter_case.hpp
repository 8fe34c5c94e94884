// y[indices[e]] = values[e]
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>

#include "common/case.hpp"
#include "common/dense_operand.hpp"
#include "common/generators.hpp"
#include "common/host_vector.hpp"
#include "common/runtime.hpp"

namespace waveblas::clients {

struct ScatterParameters {
    waveblas_type type = WAVEBLAS_F32;
    std::int64_t size = 0;  ///< Of y.
    std::int64_t entries = 0;
    IndexPattern pattern = IndexPattern::sorted;
    waveblas_type index_type = WAVEBLAS_I32;
    int base = 0;
    /// Distances from a 256-byte boundary, in real parts and in indices.
    int value_misalignment = 0;
    int index_misalignment = 0;
    VectorStorage y = {};
    std::uint64_t seed = 1;
};

struct ScatterArguments {
    waveblas_sparse_vector x;
    waveblas_vector y;

    waveblas_status call(waveblas_handle handle) const { return waveblas_scatter(handle, x, y); }
};

class ScatterCase final : public Case {
public:
    explicit ScatterCase(const ScatterParameters& parameters);

    [[nodiscard]] const ScatterArguments& arguments() const { return arguments_; }
    [[nodiscard]] const DenseOperand& output() const override { return y_; }
    [[nodiscard]] double floor_bytes() const override;
    [[nodiscard]] double flops() const override;

private:
    waveblas_status call(waveblas_handle handle) const override { return arguments_.call(handle); }
    [[nodiscard]] Mismatch compare(Snapshot& result) const override;

    [[nodiscard]] Element value(std::int64_t entry) const {
        return random_.element(y_.format(), entry);
    }
    [[nodiscard]] DeviceBuffer upload_values(int misalignment) const;

    Random random_;
    HostVector<std::int64_t> positions_;
    DenseOperand y_;
    DeviceBuffer indices_;
    DeviceBuffer values_;
    ScatterArguments arguments_;
};

}  // namespace waveblas::clients
