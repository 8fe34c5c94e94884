// values[e] = y[indices[e]], and then perhaps y[indices[e]] = 0
#pragma once

#include <waveblas/waveblas.h>

#include "harness/case.hpp"
#include "harness/operands/indexed_operands.hpp"

namespace waveblas::clients {

struct GatherParameters {
    IndexedParameters vectors = {};
    bool zeroes = false;  ///< If so, no index may repeat.
};

struct GatherArguments {
    bool zeroes;
    waveblas_vector y;
    waveblas_sparse_vector x;

    waveblas_status call(waveblas_handle handle) const {
        return (zeroes ? waveblas_gather_zero : waveblas_gather)(handle, y, x);
    }
};

/// The output is the values of `x`. A comparison examines `y` too.
class GatherCase final : public Case {
public:
    explicit GatherCase(const GatherParameters& parameters);

    [[nodiscard]] const GatherArguments& arguments() const { return arguments_; }
    [[nodiscard]] const DenseOperand& output() const override { return vectors_.values(); }
    [[nodiscard]] double floor_bytes() const override;
    [[nodiscard]] double flops() const override { return 0; }

private:
    waveblas_status call(waveblas_handle handle) const override { return arguments_.call(handle); }
    [[nodiscard]] Mismatch compare(Snapshot& result) const override;
    [[nodiscard]] Mismatch compare_y() const;
    void reset_the_rest() override;

    IndexedOperands vectors_;
    GatherArguments arguments_;
};

}  // namespace waveblas::clients
