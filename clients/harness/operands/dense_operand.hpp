// A generated vector or matrix on the device, batched or not. Its padding, gaps and guard zones
// hold NaN.
#pragma once

#include <waveblas/waveblas.h>

#include <cstddef>
#include <cstdint>
#include <functional>

#include "harness/format.hpp"
#include "harness/operands/dense_layout.hpp"
#include "harness/random.hpp"
#include "harness/runtime.hpp"

namespace waveblas::clients {

/// What a routine may do with an operand, which decides what the operand starts with.
enum class Access : std::uint8_t {
    read,    ///< Random values.
    update,  ///< Random values.
    write,   ///< NaN.
    unread,  ///< NaN.
    absent,  ///< Null data.
};

class DenseOperand {
public:
    DenseOperand(waveblas_type type, Shape shape, const MatrixStorage& storage, Access access,
                 Random random);

    [[nodiscard]] waveblas_matrix matrix() const;
    /// For an operand stored by VectorStorage::as_column().
    [[nodiscard]] waveblas_vector vector() const;

    [[nodiscard]] const Format& format() const { return format_; }
    [[nodiscard]] const DenseLayout& layout() const { return layout_; }
    [[nodiscard]] const DeviceBuffer& buffer() const { return buffer_; }

    /// The bytes in one pass over the elements and any pointer array.
    [[nodiscard]] double bytes() const;

    /// The same for `passes` over a vector. Memory moves in sectors, so a short gap moves along
    /// with its element.
    [[nodiscard]] double vector_bytes(int passes = 1) const;

    /// Puts back what the buffer held at first.
    void reset() const;

    /// What an element held at first. Every member of an unbatched operand is the same.
    [[nodiscard]] Element initial(Position at) const {
        const std::int64_t slot = layout_.slot(at);
        if (!has_values_) return initial_gap(slot);
        return shrunk(random_.element(format_, slot), at.row == at.col ? 0 : shrink_log2_);
    }
    [[nodiscard]] Element initial_gap(std::int64_t slot) const {
        return random_.poison(format_, slot);
    }

private:
    /// Divided by a power of two.
    [[nodiscard]] Element shrunk(Element element, std::uint64_t power) const {
        const std::uint64_t step = power << format_.fraction_bits;
        return {element.real - step, format_.is_complex() ? element.imag - step : 0};
    }

    void generate(std::int64_t first, std::int64_t last, std::byte* destination) const;
    [[nodiscard]] std::uintptr_t address(std::int64_t member) const;
    [[nodiscard]] const void* data() const;
    [[nodiscard]] waveblas_batch batch() const;

    Format format_;
    DenseLayout layout_;
    Batching batching_;
    bool has_values_;
    int shrink_log2_;  ///< Of the elements off the diagonal.
    Random random_;
    DeviceBuffer buffer_;
    DeviceBuffer pointers_;
};

/// A vector of `size` for a routine to write.
DenseOperand output_vector(waveblas_type type, std::int64_t size, Random random,
                           int misalignment = 0);

/// What BLAS takes for `x`, whatever the sign of its increment. Arrays of pointers hold these too.
const void* lowest_address(const waveblas_vector& x);

/// Overwrites each element of an operand, and keeps its gaps.
void assign(const DenseOperand& operand, const std::function<Element(Position)>& element);

}  // namespace waveblas::clients
