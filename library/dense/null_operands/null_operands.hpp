#pragma once

#include <array>

#include "api/scalar.hpp"

namespace waveblas {

/// An operand may be null if its scalar is 0. If that scalar is on the device, the call waits
/// to see that it is zero. During graph capture it cannot, so it goes on as if it were, and a
/// replay that finds otherwise fills the output with NaN.
class NullOperands {
public:
    explicit NullOperands(Context& context) : context_(context) {}

    /// If `data` is null, makes a device `scalar` a known zero, or fails.
    void allow(const char* name, const void* data, Scalar& scalar) {
        if (data == nullptr && scalar.on_device()) take_for_zero(name, scalar);
    }

    /// Calls `launch`, and then queues the tests that were left to the replay.
    template <class Launch>
    void guard(const char* name, const waveblas_matrix& output, Launch launch) {
        if (untested_count_ == 0) return launch();
        Scratch scratch(context_);
        const void* const nan = prepare(scratch, name, output);
        launch();
        add_unless_zero(nan, output);
    }

private:
    void take_for_zero(const char* name, Scalar& scalar);
    const void* prepare(Scratch& scratch, const char* name, const waveblas_matrix& output);
    void add_unless_zero(const void* nan, const waveblas_matrix& output) const;

    Context& context_;
    std::array<Scalar, 2> untested_;
    int untested_count_ = 0;
};

}  // namespace waveblas
