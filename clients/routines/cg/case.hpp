// One iteration of conjugate gradients with a Jacobi preconditioner, in f64, with every scalar on
// the device.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <functional>
#include <memory>

#include "harness/case.hpp"
#include "harness/host_vector.hpp"
#include "harness/operands/dense_operand.hpp"
#include "harness/operands/plan.hpp"
#include "harness/operands/sparse_operand.hpp"

namespace waveblas::clients {

struct CgParameters {
    /// A symmetric pattern with a full diagonal. The case makes it positive definite.
    std::shared_ptr<const SparseMatrix> pattern = nullptr;
    bool planned = true;
    std::uint64_t seed = 1;
};

/// The dot products of an iteration, in device memory.
struct CgScalars {
    double* rz;  ///< From the iteration before.
    double* pq;
    double* next_rz;
};

struct CgArguments {
    waveblas_sparse_matrix a;
    waveblas_vector inverse_diagonal;
    waveblas_vector x;
    waveblas_vector r;
    waveblas_vector p;
    waveblas_vector q;  ///< A p
    waveblas_vector z;  ///< The preconditioned r.
    /// To be called before each iteration, whoever computes it.
    std::function<CgScalars()> begin_iteration;

    waveblas_status call(waveblas_handle handle) const;
};

/// The output has the columns x, r and p. Each call takes the solve one step further, on the null
/// stream. It starts afresh now and then, long before the residual could underflow.
///
/// A comparison judges each step by what the steps before it gave on the device, so no bound
/// depends on how well the matrix is conditioned.
class CgCase final : public Case {
public:
    explicit CgCase(const CgParameters& parameters);

    [[nodiscard]] const CgArguments& arguments() const { return arguments_; }
    [[nodiscard]] const DenseOperand& output() const override { return state_; }
    [[nodiscard]] double floor_bytes() const override;
    [[nodiscard]] double flops() const override;

private:
    waveblas_status call(waveblas_handle handle) const override { return arguments_.call(handle); }
    [[nodiscard]] Mismatch compare(Snapshot& result) const override;
    void reset_the_rest() override;

    CgScalars begin_iteration();
    void restart() const;

    std::int64_t n_;
    SparseOperand a_;
    Plan plan_;
    HostVector<double> inverse_diagonal_;
    HostVector<double> start_;  ///< The first x, r and p, and then their rz.
    DeviceBuffer device_inverse_diagonal_;
    DeviceBuffer device_start_;
    DenseOperand state_;
    DenseOperand q_;
    DenseOperand z_;
    DenseOperand scalars_;
    double* dots_;                 ///< The elements of `scalars_`.
    std::int64_t iterations_ = 0;  ///< Since the last reset.
    CgArguments arguments_;
};

}  // namespace waveblas::clients
