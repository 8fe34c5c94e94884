#include "harness/operands/dense_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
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
      order_(storage.order),
      row_direction_(storage.row_direction),
      stored_rows_(row_direction_ == 0 ? std::min<std::int64_t>(shape.rows, 1) : shape.rows),
      top_row_(row_direction_ < 0 && shape.rows > 0 ? shape.rows - 1 : 0) {
    if (std::min({shape.rows, shape.cols, shape.members}) < 0) {
        throw std::invalid_argument("a size or batch count is negative");
    }
    const bool batched = storage.batch.kind != WAVEBLAS_BATCH_NONE;
    if (!batched) shape_.members = 1;

    const std::int64_t lines = order_ == Order::col_major ? shape.cols : stored_rows_;
    line_length_ = order_ == Order::col_major ? stored_rows_ : shape.cols;
    ld_ =
        (storage.ld != 0 ? storage.ld : std::max<std::int64_t>(line_length_, 1)) + storage.padding;
    if (ld_ < line_length_) {
        throw std::invalid_argument(
            fmt::format("a leading dimension of {} is too small for {}", ld_, line_length_));
    }

    member_extent_ = slots_spanned(lines, ld_, line_length_);
    member_stride_ = batched ? storage.batch.stride.value_or(slots_spanned(lines, ld_, ld_)) : 0;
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
    return stored_rows_ * shape_.cols * distinct;
}

DenseLayout::Run DenseLayout::run(std::int64_t first, std::int64_t last) const {
    const auto cut = [&](std::int64_t length) { return std::min(length, last - first); };
    if (first < begin_) return {.length = cut(begin_ - first)};
    if (first >= end_) return {.length = last - first};

    const std::int64_t pitch = std::max(std::abs(member_stride_), member_extent_);
    const std::int64_t place = (first - begin_) / pitch;
    const std::int64_t within = (first - begin_) % pitch;
    if (within >= member_extent_) return {.length = cut(pitch - within)};

    const std::int64_t line = within / ld_;
    const std::int64_t step = within % ld_;
    if (step >= line_length_) return {.length = cut(ld_ - step)};

    const std::int64_t member = member_stride_ < 0 ? shape_.members - 1 - place : place;
    return {.length = cut(line_length_ - step),
            .start = order_ == Order::col_major ? Position{stored_row(step), line, member}
                                                : Position{stored_row(line), step, member}};
}

}  // namespace waveblas::clients
