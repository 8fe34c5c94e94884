// What every compute routine does before its adapter runs, and what the adapter can then ask for.
#pragma once

#include <initializer_list>
#include <optional>
#include <type_traits>

#include "rocblas/arguments.hpp"
#include "rocblas/handle.hpp"
#include "rocblas/numerics.hpp"
#include "rocblas/record.hpp"
#include "rocblas/status.hpp"

namespace waveblas::compat::rocblas {

struct Call {
    const _rocblas_handle& handle;
    const Variant& variant;

    [[nodiscard]] waveblas_scalar scalar(Scalar value) const {
        const waveblas_type type = *native_type(value.type);
        return handle.scalars_on_host() ? waveblas_host_scalar(type, value.data)
                                        : waveblas_device_scalar(type, value.data);
    }

    [[nodiscard]] waveblas_result result(waveblas_type type, void* data) const {
        return handle.scalars_on_host() ? waveblas_host_result(type, data)
                                        : waveblas_device_result(type, data);
    }

    [[nodiscard]] waveblas_result result(Result where) const {
        return result(*native_type(where.type), where.data);
    }

    /// Whether the scalar is on the host and has this value.
    [[nodiscard]] bool known_to_be(Scalar value, double real) const {
        return handle.scalars_on_host() &&
               load_number(*native_type(value.type), value.data) == Number{real};
    }

    /// Waits for a scalar that is on the device. During capture that has no value.
    [[nodiscard]] std::optional<Number> fetch(Scalar value) const {
        const waveblas_type type = *native_type(value.type);
        if (handle.scalars_on_host()) return load_number(type, value.data);
        return handle.session.capturing() ? std::nullopt : handle.session.fetch(type, value.data);
    }

    /// Waits for a device scalar. During capture it says no, and the native routine leaves the test
    /// to each replay.
    [[nodiscard]] bool is_nonzero(Scalar value) const {
        return fetch(value).value_or(Number{0}) != Number{0};
    }

    [[nodiscard]] bool is_size_query() const { return handle.workspace.size_query.has_value(); }

    /// Calls a native routine, between the scans that ROCBLAS_CHECK_NUMERICS asks for.
    template <class Routine>
    rocblas_status run(std::initializer_list<Scanned> inputs, Routine routine,
                       std::initializer_list<Scanned> outputs) const {
        const bool scans = handle.check_numerics != 0 && !handle.session.capturing();
        if (scans) {
            if (const auto status = check_numerics(*this, "Input", inputs)) return status;
        }
        if (const auto status = routine(handle.session.native())) {
            return to_status(status, handle.session);
        }
        return scans ? check_numerics(*this, "Output", outputs) : rocblas_status_success;
    }
};

template <class... Arguments>
[[gnu::cold, gnu::noinline]] void log_call(const Call& call, Arguments... arguments) {
    Record record(call);
    const char* const* name = call.variant.argument_names;
    (record.add(*name++, arguments), ...);
    record.write();
}

template <auto function>
using Step = std::integral_constant<decltype(function), function>;

/// What the generated symbols call. A family's own `prologue` answers a size query, and may refuse
/// a call before it is logged. An adapter that is its own prologue answers a query itself.
template <auto adapter, auto prologue = nullptr, class... Arguments>
[[gnu::noinline]] rocblas_status invoke(const Variant& variant, rocblas_handle handle,
                                        Arguments... arguments) noexcept {
    return with_handle(handle, [&] {
        const Call call{*handle, variant};
        if constexpr (std::is_null_pointer_v<decltype(prologue)>) {
            if (call.is_size_query()) return rocblas_status_size_unchanged;
        } else if constexpr (std::is_same_v<Step<prologue>, Step<adapter>>) {
            if (call.is_size_query()) return adapter(call, arguments...);
        } else {
            const rocblas_status status = prologue(call, arguments...);
            if (status != rocblas_status_continue) return status;
        }
        if (handle->logs) log_call(call, arguments...);
        return adapter(call, arguments...);
    });
}

}  // namespace waveblas::compat::rocblas
