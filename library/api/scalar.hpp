#pragma once

#include "runtime/context.hpp"

namespace waveblas {

/// A checked scalar: a number known on the host, or `real * *value / *divisor` on the device.
struct Scalar {
    double real = 0;
    double imag = 0;
    const void* value = nullptr;
    const void* divisor = nullptr;
    int32_t type = WAVEBLAS_F64;

    [[nodiscard]] bool on_device() const { return value != nullptr; }
    [[nodiscard]] bool known_to_be(double number) const {
        return !on_device() && real == number && imag == 0;
    }
};

/// Checks the scalar's own fields, and returns its type. A literal takes the precision in which
/// data of `data_type` is computed.
int32_t scalar_type(const char* name, const waveblas_scalar& scalar, int32_t data_type);

/// Checks that the scalar suits data of `data_type`, and reads it if it is on the host.
Scalar read_scalar(const char* name, const waveblas_scalar& scalar, int32_t data_type);

/// The same for a scalar that must be real, whatever the data.
Scalar read_real_scalar(const char* name, const waveblas_scalar& scalar, int32_t data_type);

/// The same for a bound on the absolute values of such data. In memory it is f32 or f64.
Scalar read_threshold(const char* name, const waveblas_scalar& scalar, int32_t data_type);

/// The value of a device scalar, after waiting for the stream.
Scalar fetch_scalar(const Context& context, const Scalar& scalar);

}  // namespace waveblas
