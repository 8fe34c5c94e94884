// Strided batches whose output has a stride of zero. Upstream's members race for it, and the native
// routines refuse it. Here the members run one after another, as a loop over a sequential BLAS
// would.
#pragma once

#include <algorithm>
#include <numeric>

#include "common/values.hpp"

namespace waveblas::compat::rocblas {

/// The bytes of one member: `runs` runs of `length`, a `period` apart.
class Footprint {
public:
    explicit Footprint(const waveblas_vector& x)
        : Footprint(x.data, x.type, 1, x.size, x.increment) {}

    explicit Footprint(const waveblas_matrix& a) : Footprint(of_storage(a)) {}

    Footprint(const void* data, int32_t type, int64_t length, int64_t runs, int64_t period) {
        const Wide size = size_of(static_cast<waveblas_type>(type));
        length_ = length * size;
        period_ = runs > 1 ? (period < 0 ? -Wide{period} : Wide{period}) * size : 0;
        const Wide reach = std::min(Wide{runs - 1} * (period_ / size), max_bytes) * size;
        begin_ = reinterpret_cast<uintptr_t>(data) - (period < 0 ? reach : 0);
        end_ = begin_ + reach + length_;
    }

    [[nodiscard]] Wide bytes() const { return end_ - begin_; }

    /// False if their ranges are apart, or their runs fall between each other's.
    [[nodiscard]] bool may_meet(const Footprint& other) const {
        if (begin_ >= other.end_ || other.begin_ >= end_) return false;
        const Wide period =
            std::gcd(static_cast<int64_t>(period_), static_cast<int64_t>(other.period_));
        if (period == 0) return true;
        const Wide lead = ((other.begin_ - begin_) % period + period) % period;
        return lead < length_ || lead + other.length_ > period;
    }

private:
    static Footprint of_storage(waveblas_matrix a) {
        if ((a.flags & WAVEBLAS_PACKED) != 0)
            return {a.data, a.type, a.rows * (a.rows + 1) / 2, 1, 0};
        const bool is_banded = (a.flags & WAVEBLAS_BANDED) != 0;
        const int64_t diagonals =
            int64_t{waveblas_lower_bandwidth(a)} + waveblas_upper_bandwidth(a) + 1;
        if (a.row_stride != 1 || a.col_stride < (is_banded ? diagonals : a.rows))
            a = waveblas_transposed(a);
        return {a.data, a.type, is_banded ? diagonals : a.rows, a.cols, a.col_stride};
    }

    Wide begin_;
    Wide end_;
    Wide length_;
    Wide period_;
};

inline waveblas_scalar member(const waveblas_scalar& scalar, uint64_t /*number*/) {
    return scalar;
}

template <class View>
View member(View view, uint64_t number) {
    if (view.data != nullptr) {
        const auto type = static_cast<waveblas_type>(view.type);
        view.data = compat::advanced(view.data, type, number * view.batch.stride);
    }
    view.batch = waveblas_unbatched();
    return view;
}

/// Whether `operand` stays clear of `output` in every turn. One that does not move is left to the
/// native checks of the first turn.
template <class Operand, class Output>
waveblas_status check_turns(const Operand& operand, const Output& output) {
    if (operand.data == nullptr || operand.batch.stride == 0) return WAVEBLAS_SUCCESS;
    const Wide stride = operand.batch.stride;
    const Wide span = (stride < 0 ? -stride : stride) * (operand.batch.count - 1);
    const Footprint written(output);
    if (span > max_bytes / size_of(static_cast<waveblas_type>(operand.type)) ||
        std::max(Footprint(operand).bytes(), written.bytes()) > max_bytes)
        return WAVEBLAS_INVALID_SIZE;
    for (int64_t number = 0; number < operand.batch.count; ++number) {
        if (Footprint(member(operand, number)).may_meet(written)) return WAVEBLAS_INVALID_VALUE;
    }
    return WAVEBLAS_SUCCESS;
}

/// A device scalar inside the output would change from turn to turn.
template <class Output>
waveblas_status check_turns(const waveblas_scalar& scalar, const Output& output) {
    const bool inside = scalar.kind == WAVEBLAS_SCALAR_DEVICE &&
                        Footprint(scalar.value, scalar.type, 1, 1, 0).may_meet(Footprint(output));
    return inside ? WAVEBLAS_INVALID_VALUE : WAVEBLAS_SUCCESS;
}

/// No turn is refused after another has written.
template <class Output, class Native, class... Operands>
[[gnu::cold, gnu::noinline]] waveblas_status take_turns(const Output& output, const Native& native,
                                                        const Operands&... operands) {
    for (const waveblas_status status : {check_turns(operands, output)...}) {
        if (status != WAVEBLAS_SUCCESS) return status;
    }
    for (int64_t number = 0; number < output.batch.count; ++number) {
        if (const waveblas_status status = native(member(operands, number)...)) return status;
    }
    return WAVEBLAS_SUCCESS;
}

/// Calls `native(operands...)`: once, or for each member if they share `output`, which is one of
/// the operands.
template <class Output, class Native, class... Operands>
waveblas_status in_turn_if_shared(const Output& output, const Native& native,
                                  const Operands&... operands) {
    const waveblas_batch& batch = output.batch;
    const bool shared =
        batch.kind == WAVEBLAS_BATCH_STRIDED && batch.stride == 0 && batch.count > 1;
    return shared ? take_turns(output, native, operands...) : native(operands...);
}

}  // namespace waveblas::compat::rocblas
