// y = alpha * op(A) * x + beta * y, where A is sparse
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <memory>
#include <optional>

#include "harness/operands/plan.hpp"
#include "routines/common/sparse_product_case.hpp"

namespace waveblas::clients {

struct SpmvParameters {
    waveblas_type type = WAVEBLAS_F32;                     ///< Of x.
    std::optional<waveblas_type> a_type = std::nullopt;    ///< `type` if not given.
    std::optional<waveblas_type> y_type = std::nullopt;    ///< The same.
    std::shared_ptr<const SparseMatrix> matrix = nullptr;  ///< A before op().
    Op op_a = Op::none;
    Op op_x = Op::none;  ///< Or Op::conjugate.
    Symmetry symmetry = Symmetry::general;
    ScalarParameters alpha = {.value = {2.1, -0.3}};
    ScalarParameters beta = {.value = 0};
    SparseStorage a = {};
    VectorStorage x = {};
    VectorStorage y = {};
    bool planned = false;  ///< The case makes a plan as it is built.
    std::uint64_t seed = 1;
};

struct SpmvArguments {
    waveblas_scalar alpha;
    waveblas_sparse_matrix a;
    waveblas_vector x;
    waveblas_scalar beta;
    waveblas_vector y;

    waveblas_status call(waveblas_handle handle) const {
        return waveblas_spmv(handle, alpha, a, x, beta, y);
    }
};

class SpmvCase final : public SparseProductCase {
public:
    explicit SpmvCase(const SpmvParameters& parameters);

    [[nodiscard]] const SpmvArguments& arguments() const { return arguments_; }

private:
    waveblas_status call(waveblas_handle handle) const override;

    [[nodiscard]] double bytes(const DenseOperand& operand, int passes) const override {
        return operand.vector_bytes(passes);
    }

    Plan plan_;
    SpmvArguments arguments_;
};

}  // namespace waveblas::clients
