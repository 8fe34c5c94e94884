// Which kinds of special value a dense matrix holds
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <map>

#include "harness/case.hpp"
#include "harness/operands/op.hpp"
#include "harness/operands/result_operand.hpp"

namespace waveblas::clients {

struct ClassifyParameters {
    waveblas_type type = WAVEBLAS_F32;
    std::int64_t m = 0;  ///< A is m x n before op().
    std::int64_t n = 0;
    Op op_a = Op::none;
    MatrixStorage a = {};
    std::int64_t batch_count = 1;  ///< Used if `a` is batched.
    std::uint64_t seed = 1;        ///< Also decides which special values there are, and where.
};

struct ClassifyArguments {
    waveblas_matrix a;
    std::uint32_t* found;

    waveblas_status call(waveblas_handle handle) const {
        return waveblas_classify(handle, a, found);
    }
};

class ClassifyCase final : public Case {
public:
    explicit ClassifyCase(const ClassifyParameters& parameters);

    [[nodiscard]] const ClassifyArguments& arguments() const { return arguments_; }
    [[nodiscard]] const DenseOperand& output() const override { return found_.column(); }
    [[nodiscard]] double floor_bytes() const override { return a_.bytes(); }
    [[nodiscard]] double flops() const override { return 0; }

private:
    waveblas_status call(waveblas_handle handle) const override { return arguments_.call(handle); }
    [[nodiscard]] Mismatch compare(Snapshot& result) const override;
    void reset_the_rest() override { found_.copy_from_column(); }
    void gather() const override { found_.copy_to_column(); }

    DenseOperand a_;
    std::map<std::int64_t, Element>
        specials_;  ///< By their slots in A. Its other values are normal.
    ResultOperand found_;
    ClassifyArguments arguments_;
};

}  // namespace waveblas::clients
