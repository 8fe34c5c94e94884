// Strided batches whose output has a stride of zero. Upstream's members race for it, and the native
// routines refuse it. Here the members run one after another, as a loop over a sequential BLAS
// would.
#pragma once

#include <algorithm>

#include "common/values.hpp"

namespace waveblas::compat::rocblas {

/// The bytes from a strided batch's lowest address to its highest, gaps included.
class Extent {
public:
    explicit Extent(const waveblas_vector& x) : Extent(x.data, x.type, x.batch) {
        repeat(x.size, x.increment);
    }

    explicit Extent(const waveblas_matrix& a) : Extent(a.data, a.type, a.batch) {
        repeat(a.rows, a.row_stride);
        repeat(a.cols, a.col_stride);
    }

    [[nodiscard]] bool is_too_large() const { return end_ - begin_ > max_bytes; }
    [[nodiscard]] bool meets(const Extent& other) const {
        return begin_ < other.end_ && other.begin_ < end_;
    }

private:
    Extent(const void* data, int32_t type, const waveblas_batch& batch)
        : element_bytes_(size_of(static_cast<waveblas_type>(type))),
          begin_(reinterpret_cast<uintptr_t>(data)),
          end_(begin_ + element_bytes_) {
        repeat(batch.count, batch.stride);
    }

    void repeat(int64_t count, int64_t step) {
        const Wide elements = std::clamp(Wide{count - 1} * step, -max_bytes, max_bytes);
        (elements < 0 ? begin_ : end_) += elements * element_bytes_;
    }

    Wide element_bytes_;
    Wide begin_;
    Wide end_;
};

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
    const Extent extent(operand);
    if (extent.is_too_large()) return WAVEBLAS_INVALID_SIZE;
    return extent.meets(Extent(output)) ? WAVEBLAS_INVALID_VALUE : WAVEBLAS_SUCCESS;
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
