#include "harness/operands/dense_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <stdexcept>

namespace waveblas::clients {
namespace {

/// The slots from the start of the first of `count` evenly spaced pieces to the end of the last.
std::int64_t slots_spanned(std::int64_t count, std::int64_t spacing, std::int64_t length) {
    constexpr double most_slots = 0x1p56;
    if (count == 0 || length == 0) return 0;
    if (static_cast<double>(count - 1) * spacing + length > most_slots) {
        throw std::invalid_argument("an operand is too large to address");
    }
    return (count - 1) * spacing + length;
}

}  // namespace

MatrixStorage VectorStorage::as_column() const {
    const bool has_gaps = std::abs(increment) > 1;
    return {.order = has_gaps ? Order::row_major : Order::col_major,
            .ld = has_gaps ? std::abs(increment) : 0,
            .misalignment = misalignment,
            .batch = batch,
            .row_direction = static_cast<int>(std::clamp<std::int64_t>(increment, -1, 1))};
}

DenseLayout::DenseLayout(Shape shape, const MatrixStorage& storage, std::int64_t guard_before,
                         std::int64_t guard_after)
    : shape_(shape),
      structure_(storage.structure),
      order_(storage.order),
      row_direction_(storage.row_direction),
      stored_rows_(row_direction_ == 0 ? std::min<std::int64_t>(shape.rows, 1) : shape.rows),
      top_row_(row_direction_ < 0 && shape.rows > 0 ? shape.rows - 1 : 0) {
    if (std::min({shape.rows, shape.cols, shape.members}) < 0) {
        throw std::invalid_argument("a size or batch count is negative");
    }
    if (structure_.must_be_square() && shape.rows != shape.cols)
        throw std::invalid_argument("a symmetric, Hermitian or packed matrix must be square");
    const bool batched = storage.batch.kind != WAVEBLAS_BATCH_NONE;
    if (!batched) shape_.members = 1;

    const std::int64_t lines = order_ == Order::col_major ? shape.cols : stored_rows_;
    line_length_ = order_ == Order::col_major ? stored_rows_ : shape.cols;
    line_length_ = structure_.column_length(line_length_);
    ld_ =
        (storage.ld != 0 ? storage.ld : std::max<std::int64_t>(line_length_, 1)) + storage.padding;
    if (ld_ < line_length_) {
        throw std::invalid_argument(
            fmt::format("a leading dimension of {} is too small for {}", ld_, line_length_));
    }

    member_elements_ = structure_.is_plain() ? stored_rows_ * shape.cols : 0;
    member_extent_ = slots_spanned(lines, ld_, line_length_);
    std::int64_t adjacent = slots_spanned(lines, ld_, ld_);
    if (structure_.storage == Storage::packed) member_extent_ = adjacent = lines * (lines + 1) / 2;
    for (std::int64_t col = 0; !structure_.is_plain() && col < shape.cols; ++col)
        member_elements_ += structure_.stored_rows(col, shape.rows).size();
    member_stride_ = batched ? storage.batch.stride.value_or(adjacent) : 0;
    if (shape_.members > 1 && member_stride_ != 0 && std::abs(member_stride_) < member_extent_) {
        throw std::invalid_argument(fmt::format("a batch stride of {} is too small for {} elements",
                                                member_stride_, member_extent_));
    }

    begin_ = guard_before;
    end_ = begin_ + slots_spanned(shape_.members, std::abs(member_stride_), member_extent_);
    origin_ = member_stride_ < 0 && end_ > begin_ ? end_ - member_extent_ : begin_;
    slots_ = end_ + guard_after;
}

std::int64_t DenseLayout::elements() const {
    const std::int64_t distinct =
        member_stride_ == 0 ? std::min<std::int64_t>(shape_.members, 1) : shape_.members;
    return member_elements_ * distinct;
}

std::int64_t DenseLayout::nonzeros() const {
    if (structure_.is_plain()) return shape_.rows * shape_.cols;
    std::int64_t count = 0;
    for (std::int64_t col = 0; col < shape_.cols; ++col)
        count += structure_.nonzero_rows(col, shape_.rows).size();
    return count;
}

DenseLayout::Run DenseLayout::structured_run(std::int64_t member, std::int64_t within) const {
    const bool by_columns = order_ == Order::col_major;
    const auto elements_of = [&](std::int64_t line) {
        return by_columns ? structure_.stored_rows(line, shape_.rows)
                          : structure_.transposed().stored_rows(line, shape_.cols);
    };
    const auto end_of = [&](std::int64_t line) {
        if (structure_.storage != Storage::packed)
            return std::min(member_extent_, (line + 1) * ld_);
        return line_offset(line) +
               (structure_.triangle == Triangle::upper ? line + 1 : shape_.rows);
    };
    std::int64_t line = structure_.storage == Storage::packed ? 0 : within / ld_;
    for (std::int64_t step = std::bit_floor<std::uint64_t>(shape_.cols);
         structure_.storage == Storage::packed && step > 0; step /= 2) {
        if (line + step < shape_.cols && end_of(line + step - 1) <= within) line += step;
    }
    const std::int64_t place = within - line_offset(line);
    const auto [begin, end] = elements_of(line);
    if (place >= end || begin >= end) return {.length = end_of(line) - within};
    if (place < begin) return {.length = begin - place};
    return {end - place,
            by_columns ? Position{place, line, member} : Position{line, place, member}};
}

DenseLayout::Run DenseLayout::run(std::int64_t first, std::int64_t last) const {
    const auto cut = [&](std::int64_t length) { return std::min(length, last - first); };
    if (first < begin_) return {.length = cut(begin_ - first)};
    if (first >= end_) return {.length = last - first};

    const std::int64_t pitch = std::max(std::abs(member_stride_), member_extent_);
    const std::int64_t place = (first - begin_) / pitch;
    const std::int64_t within = (first - begin_) % pitch;
    if (within >= member_extent_) return {.length = cut(pitch - within)};

    const std::int64_t member = member_stride_ < 0 ? shape_.members - 1 - place : place;
    if (!structure_.is_plain()) {
        const Run whole = structured_run(member, within);
        return {cut(whole.length), whole.start};
    }

    const std::int64_t line = within / ld_;
    const std::int64_t step = within % ld_;
    if (step >= line_length_) return {.length = cut(ld_ - step)};

    return {.length = cut(line_length_ - step),
            .start = order_ == Order::col_major ? Position{stored_row(step), line, member}
                                                : Position{stored_row(line), step, member}};
}

}  // namespace waveblas::clients
