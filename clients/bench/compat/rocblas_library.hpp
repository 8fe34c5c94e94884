// librocblas, as rocblas-bench calls it.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>

#include "bench/timing.hpp"
#include "call_tables/rocblas.hpp"
#include "harness/flags/problem.hpp"
#include "harness/runtime.hpp"

namespace waveblas::clients {

/// Throws Unsupported for not_implemented, and std::runtime_error for any other failure.
void check_rocblas(rocblas_status status, const char* function);

std::string rocblas_version();

rocblas_datatype to_rocblas(waveblas_type type);

/// Returns `type`, or throws Unsupported if the problem's function is typed and does not come in
/// it.
waveblas_type require_type(const Problem& p, waveblas_type type);

/// The last three arguments of gemm_ex.
struct GemmExOptions {
    Setting<int> algo, solution_index;
    Setting<std::int64_t> flags;
};

/// Owns a handle.
class Rocblas {
public:
    /// A `wide` library calls the _64 functions.
    Rocblas(bool wide, bool atomics_allowed, std::int64_t workspace_bytes, GemmExOptions gemm_ex);

    [[nodiscard]] bool is_wide() const { return wide_; }

    void set_scalars_on_device(bool on_device) const;
    void set_math_mode(waveblas_math_mode mode) const;

    /// The call of the problem's function on data of `type`. The problem supplies the sizes and
    /// the options. Of typed variants that differ in a scalar or y, `arguments.types` picks one.
    [[nodiscard]] Call bind(const Problem& p, waveblas_type type, blas::Arguments arguments) const;

private:
    bool wide_;
    GemmExOptions gemm_ex_;
    DeviceBuffer workspace_;
    std::unique_ptr<std::remove_pointer_t<rocblas_handle>, decltype(&rocblas_destroy_handle)>
        handle_;
};

}  // namespace waveblas::clients
