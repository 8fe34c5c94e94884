#include "harness/operands/dense_operand.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "harness/host_vector.hpp"
#include "harness/parallel.hpp"

namespace waveblas::clients {
namespace {

/// A multiple of the allocator's alignment, so that it moves no element off its boundary.
constexpr std::int64_t guard_bytes = 512;

/// An operand goes to the device in pieces of this size, through one buffer.
constexpr std::int64_t staging_bytes = 64 << 20;

/// An input has no guard after it: it ends with its allocation, where a sanitizer sees even a read
/// whose result is thrown away.
DenseLayout guarded_layout(const Format& format, Shape shape, const MatrixStorage& storage,
                           Access access) {
    const std::int64_t guard = guard_bytes / format.bytes();
    const bool is_output = access == Access::update || access == Access::write;
    return {shape, storage, guard, is_output ? guard : 0};
}

/// With random signs, the terms of a row then add up to less than its diagonal.
int shrink_log2(const Structure& structure, Shape shape) {
    if (!structure.is_dominant) return 0;
    const auto terms =
        static_cast<std::uint64_t>(std::min(shape.rows, structure.column_length(shape.rows)));
    return 2 + static_cast<int>(std::bit_width(terms) / 2);
}

}  // namespace

DenseOperand::DenseOperand(waveblas_type type, Shape shape, const MatrixStorage& storage,
                           Access access, Random random)
    : format_(format_of(type)),
      layout_(guarded_layout(format_, shape, storage, access)),
      batching_(storage.batch),
      has_values_(access == Access::read || access == Access::update),
      shrink_log2_(shrink_log2(storage.structure, shape)),
      random_(random) {
    if (access == Access::absent) return;
    buffer_ =
        DeviceBuffer(layout_.slots() * format_.bytes(), storage.misalignment * format_.part_bytes);
    reset();

    if (batching_.kind != WAVEBLAS_BATCH_POINTERS) return;
    HostVector<std::uintptr_t> pointers(shape.members);
    for (std::int64_t member = 0; member < shape.members; ++member) {
        pointers[member] = address(member) - batching_.offset * format_.bytes();
    }
    pointers_ = DeviceBuffer(std::as_bytes(std::span(pointers)));
}

waveblas_matrix DenseOperand::matrix() const {
    const auto make = layout_.order() == Order::col_major ? waveblas_col_major : waveblas_row_major;
    const Shape shape = layout_.shape();
    const waveblas_matrix plain = make(format_.type, data(), shape.rows, shape.cols, layout_.ld());
    return waveblas_batched(apply(layout_.structure(), plain), batch());
}

waveblas_vector DenseOperand::vector() const {
    const waveblas_matrix column = matrix();
    const std::int64_t increment = column.row_stride * layout_.row_direction();
    return waveblas_vector_batched(
        waveblas_dense_vector(format_.type, column.data, column.rows, increment), batch());
}

double DenseOperand::bytes() const {
    return static_cast<double>(layout_.elements() * format_.bytes() + pointers_.size());
}

double DenseOperand::vector_bytes(int passes) const {
    constexpr std::int64_t sector = 32;
    const std::int64_t moved = std::min(matrix().row_stride * format_.bytes(), sector);
    return static_cast<double>(passes * layout_.elements() * moved + pointers_.size());
}

void DenseOperand::reset() const {
    HostVector<std::byte> staging(std::min(staging_bytes, buffer_.size()));
    for (std::int64_t offset = 0; offset < buffer_.size(); offset += staging_bytes) {
        staging.resize(std::min(staging_bytes, buffer_.size() - offset));
        const std::int64_t base = offset / format_.bytes();
        parallel_for(std::ssize(staging) / format_.bytes(), element_grain,
                     [&](std::int64_t first, std::int64_t last) {
                         generate(base + first, base + last, &staging[first * format_.bytes()]);
                     });
        buffer_.write(staging, offset);
    }
}

void DenseOperand::generate(std::int64_t first, std::int64_t last, std::byte* destination) const {
    // Copies that the stores cannot alias, so that they stay in registers.
    const Format format = format_;
    const Random random = random_;
    for (std::int64_t slot = first; slot < last;) {
        const auto [length, start] = layout_.run(slot, last);
        const bool has_values = start && has_values_;
        if (has_values && shrink_log2_ != 0) {
            for (std::int64_t step = 0; step < length; ++step, ++slot)
                format.store(destination, slot - first, initial(layout_.advance(*start, step)));
            continue;
        }
        for (const std::int64_t end = slot + length; slot < end; ++slot) {
            format.store(destination, slot - first,
                         has_values ? random.element(format, slot) : random.poison(format, slot));
        }
    }
}

// An integer, because a pointer that is meant to have an offset added may lie outside the buffer.
std::uintptr_t DenseOperand::address(std::int64_t member) const {
    return reinterpret_cast<std::uintptr_t>(buffer_.data()) +
           layout_.start(member) * format_.bytes();
}

const void* DenseOperand::data() const {
    if (batching_.kind == WAVEBLAS_BATCH_POINTERS) return pointers_.data();
    return buffer_.size() == 0 ? nullptr : reinterpret_cast<const void*>(address(0));
}

waveblas_batch DenseOperand::batch() const {
    const std::int64_t members = layout_.shape().members;
    switch (batching_.kind) {
        case WAVEBLAS_BATCH_STRIDED: return waveblas_strided(members, layout_.member_stride());
        case WAVEBLAS_BATCH_POINTERS: return waveblas_pointers(members, batching_.offset);
        default: return waveblas_unbatched();
    }
}

DenseOperand output_vector(waveblas_type type, std::int64_t size, Random random, int misalignment) {
    return {type, {size, 1}, {.misalignment = misalignment}, Access::write, random};
}

const void* lowest_address(const waveblas_vector& x) {
    if (x.increment >= 0 || x.size == 0 || x.batch.kind == WAVEBLAS_BATCH_POINTERS) return x.data;
    const std::int64_t element_bytes = format_of(static_cast<waveblas_type>(x.type)).bytes();
    return static_cast<const std::byte*>(x.data) + (x.size - 1) * x.increment * element_bytes;
}

void assign(const DenseOperand& operand, const std::function<Element(Position)>& element) {
    HostVector<std::byte> bytes(operand.buffer().size());
    operand.buffer().read(bytes);
    const DenseLayout& layout = operand.layout();
    parallel_for(layout.slots(), element_grain, [&](std::int64_t first, std::int64_t last) {
        while (first < last) {
            const auto [length, start] = layout.run(first, last);
            for (std::int64_t step = 0; start && step < length; ++step) {
                operand.format().store(bytes.data(), first + step,
                                       element(layout.advance(*start, step)));
            }
            first += length;
        }
    });
    operand.buffer().write(bytes);
}

}  // namespace waveblas::clients
