// A scalar argument, with the memory that it points to.
#pragma once

#include <waveblas/waveblas.h>

#include <cstddef>
#include <optional>
#include <vector>

#include "harness/format.hpp"

#include "harness/runtime.hpp"

namespace waveblas::clients {

struct ScalarParameters {
    /// Rounded to `type`. A real `type` drops the imaginary part.
    Value value = 1;
    waveblas_scalar_kind kind = WAVEBLAS_SCALAR_LITERAL;
    /// The data's compute type if not given. A real type makes a real scalar on complex data.
    std::optional<waveblas_type> type = std::nullopt;
};

class ScalarOperand {
public:
    ScalarOperand(const ScalarParameters& parameters, waveblas_type data_type);

    [[nodiscard]] waveblas_scalar view() const { return view_; }

    /// Exactly the number that the routine multiplies by.
    [[nodiscard]] Value value() const { return value_; }
    [[nodiscard]] bool is_zero() const { return value_ == 0.0; }
    [[nodiscard]] bool is_complex() const;

private:
    std::vector<std::byte> host_;
    DeviceBuffer device_;
    waveblas_scalar view_{};
    Value value_;
};

}  // namespace waveblas::clients
