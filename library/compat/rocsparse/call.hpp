// The handle, and what a C function that takes one can ask of it.
#pragma once

#include <concepts>
#include <optional>
#include <string>

#include "common/log_file.hpp"
#include "common/session.hpp"
#include "rocsparse/descriptors.hpp"

struct _rocsparse_handle {
    waveblas::compat::Session session;
    rocsparse_pointer_mode pointer_mode = rocsparse_pointer_mode_host;
    std::optional<waveblas::compat::LogFile> trace;
    std::optional<waveblas::compat::LogFile> debug;
};

namespace waveblas::compat::rocsparse {

/// A typed routine in the trace, where its name has a letter for the type.
struct Typed {
    rocsparse_datatype type;
    const char* stem;
};

class Call {
public:
    explicit Call(const _rocsparse_handle& handle) : handle_(handle) {}

    [[nodiscard]] const Session& session() const { return handle_.session; }
    [[nodiscard]] waveblas_handle native() const { return handle_.session.native(); }
    [[nodiscard]] bool in_host_mode() const {
        return handle_.pointer_mode == rocsparse_pointer_mode_host;
    }

    [[nodiscard]] waveblas_scalar scalar(Scalar value) const {
        const waveblas_type type = *native_type(value.type);
        return in_host_mode() ? waveblas_host_scalar(type, value.data)
                              : waveblas_device_scalar(type, value.data);
    }

    [[nodiscard]] waveblas_result result(waveblas_type type, const void* address) const {
        const auto place = in_host_mode() ? waveblas_host_result : waveblas_device_result;
        return place(type, const_cast<void*>(address));
    }

    /// Stores a count or a position where the pointer mode says, and waits for that.
    void store(rocsparse_int number, const void* address) const;

    /// Whether the scalar is in host memory, and is this number.
    [[nodiscard]] bool known_to_be(Scalar value, double number) const {
        return in_host_mode() && value.data != nullptr &&
               load_number(*native_type(value.type), value.data) == Number{number};
    }

    /// Whether a product with these scalars is known to leave its output as it is.
    [[nodiscard]] bool changes_nothing(Scalar alpha, Scalar beta) const {
        return known_to_be(alpha, 0) && known_to_be(beta, 1);
    }

    /// What a native routine's answer means to a caller of rocSPARSE.
    [[nodiscard]] rocsparse_status status(waveblas_status native_status) const;

    /// Throws a Refusal unless the native routine succeeded.
    void require(waveblas_status native_status) const {
        refuse_unless_success(status(native_status));
    }

    /// Writes one record, if the trace is on. The first field is the routine's name.
    template <class... Fields>
    void trace(const Fields&... fields) const {
        if (handle_.trace) write_record(fields...);
    }

    void debug(const char* message) const {
        if (handle_.debug) handle_.debug->write(std::string("\n") + message);
    }

private:
    template <class Name, class... Fields>
    [[gnu::cold, gnu::noinline]] void write_record(const Name& name,
                                                   const Fields&... fields) const {
        std::string record = '\n' + text(name);
        ((record += ',', record += text(fields)), ...);
        handle_.trace->write(record);
    }

    static std::string text(Typed name);
    static std::string text(const char* word) { return word; }
    static std::string text(int64_t number) { return std::to_string(number); }
    static std::string text(const void* address) { return address_text(address); }
    static std::string text(Array array) { return address_text(array.data); }
    static std::string text(Indices indices) { return address_text(indices.data); }
    template <std::floating_point Real>
    static std::string text(Real number) {
        return real_text(number);
    }
    static std::string text(Value value);
    [[nodiscard]] std::string text(Scalar value) const;

    const _rocsparse_handle& handle_;
};

/// Runs the body of a C function that takes a handle.
template <class Body>
rocsparse_status with_handle(rocsparse_handle handle, Body body) noexcept {
    if (handle == nullptr) return rocsparse_status_invalid_handle;
    return guarded([&] { return body(Call(*handle)); });
}

/// What the generated symbols call.
template <auto adapter, class... Arguments>
rocsparse_status invoke(rocsparse_handle handle, Arguments... arguments) noexcept {
    return with_handle(handle, [&](const Call& call) { return adapter(call, arguments...); });
}

/// The same, for one whose record in the trace is its name and then its arguments.
template <auto adapter, class Name, class... Arguments>
rocsparse_status invoke_traced(Name name, rocsparse_handle handle,
                               Arguments... arguments) noexcept {
    return with_handle(handle, [&](const Call& call) {
        call.trace(name, arguments...);
        return adapter(call, arguments...);
    });
}

}  // namespace waveblas::compat::rocsparse
