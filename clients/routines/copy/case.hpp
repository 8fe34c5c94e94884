// y = x, and the exchange of x and y.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>

#include "harness/case.hpp"
#include "harness/operands/dense_operand.hpp"

namespace waveblas::clients {

struct CopyParameters {
    waveblas_type type = WAVEBLAS_F32;
    std::int64_t n = 0;
    bool swaps = false;  ///< x gets the old y too.
    VectorStorage x = {};
    VectorStorage y = {};
    std::int64_t batch_count = 1;  ///< Used by each operand that is batched.
    std::uint64_t seed = 1;
};

struct CopyArguments {
    bool swaps;
    waveblas_vector x;
    waveblas_vector y;

    waveblas_status call(waveblas_handle handle) const {
        return swaps ? waveblas_swap(handle, x, y) : waveblas_copy(handle, x, y);
    }
};

/// The output is y. After a swap, mismatch() examines x as well.
class CopyCase final : public Case {
public:
    explicit CopyCase(const CopyParameters& parameters);

    [[nodiscard]] const CopyArguments& arguments() const { return arguments_; }
    [[nodiscard]] const DenseOperand& output() const override { return y_; }
    [[nodiscard]] double floor_bytes() const override;
    [[nodiscard]] double flops() const override;

private:
    waveblas_status call(waveblas_handle handle) const override { return arguments_.call(handle); }
    [[nodiscard]] Mismatch compare(Snapshot& result) const override;
    void reset_the_rest() override;

    DenseOperand x_;
    DenseOperand y_;
    CopyArguments arguments_;
};

}  // namespace waveblas::clients
