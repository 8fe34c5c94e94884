// y[indices[e]] = values[e]
#pragma once

#include <waveblas/waveblas.h>

#include "harness/case.hpp"
#include "harness/operands/indexed_operands.hpp"

namespace waveblas::clients {

using ScatterParameters = IndexedParameters;

struct ScatterArguments {
    waveblas_sparse_vector x;
    waveblas_vector y;

    waveblas_status call(waveblas_handle handle) const { return waveblas_scatter(handle, x, y); }
};

class ScatterCase final : public Case {
public:
    explicit ScatterCase(const ScatterParameters& parameters);

    [[nodiscard]] const ScatterArguments& arguments() const { return arguments_; }
    [[nodiscard]] const DenseOperand& output() const override { return vectors_.y(); }
    [[nodiscard]] double floor_bytes() const override { return vectors_.bytes(1); }
    [[nodiscard]] double flops() const override { return 0; }

private:
    waveblas_status call(waveblas_handle handle) const override { return arguments_.call(handle); }
    [[nodiscard]] Mismatch compare(Snapshot& result) const override;

    IndexedOperands vectors_;
    ScatterArguments arguments_;
};

}  // namespace waveblas::clients
