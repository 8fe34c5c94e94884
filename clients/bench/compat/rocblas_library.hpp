// librocblas, as rocblas-bench calls it.
#pragma once

#include <rocblas/rocblas.h>

#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>

#include "bench/compat/variant_call.hpp"
#include "common/operands/op.hpp"
#include "common/runtime.hpp"

namespace waveblas::clients {

/// Throws Unsupported for not_implemented, and std::runtime_error for any other failure.
void check_rocblas(rocblas_status status, const std::string& function);

std::string rocblas_version();

rocblas_operation to_rocblas(Op op);
rocblas_datatype to_rocblas(waveblas_type type);

/// Owns a handle.
class Rocblas {
public:
    /// A `wide` library calls the _64 functions.
    Rocblas(bool wide, bool atomics_allowed, std::int64_t workspace_bytes);

    [[nodiscard]] rocblas_handle handle() const { return handle_.get(); }
    [[nodiscard]] bool is_wide() const { return wide_; }

    void set_scalars_on_device(bool on_device) const;

    /// `name` is such as "sgeam_batched". variant_call.hpp says how arguments are passed.
    template <class... Arguments>
    [[nodiscard]] Call bind(const std::string& name, waveblas_batch_kind form,
                            Arguments... arguments) const {
        return wide_ ? bind_form<std::int64_t>("rocblas_" + name + "_64", form, arguments...)
                     : bind_form<rocblas_int>("rocblas_" + name, form, arguments...);
    }

private:
    template <class Integer, class... Arguments>
    static Call bind_form(const std::string& name, waveblas_batch_kind form,
                          Arguments... arguments) {
        if (form == WAVEBLAS_BATCH_STRIDED) {
            return bind_variant<Integer, WAVEBLAS_BATCH_STRIDED>(check_rocblas, name, arguments...);
        }
        if (form == WAVEBLAS_BATCH_POINTERS) {
            return bind_variant<Integer, WAVEBLAS_BATCH_POINTERS>(check_rocblas, name,
                                                                  arguments...);
        }
        return bind_variant<Integer, WAVEBLAS_BATCH_NONE>(check_rocblas, name, arguments...);
    }

    bool wide_;
    DeviceBuffer workspace_;
    std::unique_ptr<std::remove_pointer_t<rocblas_handle>, decltype(&rocblas_destroy_handle)>
        handle_;
};

}  // namespace waveblas::clients
