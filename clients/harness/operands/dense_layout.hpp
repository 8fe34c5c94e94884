// Where the elements of a dense operand lie in its buffer, and where the gaps are.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <optional>

#include "harness/operands/structure.hpp"

namespace waveblas::clients {

enum class Order : std::uint8_t { col_major, row_major };

/// An output's elements and members must lie apart. An input's may coincide.
enum class Role : std::uint8_t { input, output };

struct Batching {
    /// An unbatched operand has one member, whatever the routine's batch count.
    waveblas_batch_kind kind = WAVEBLAS_BATCH_NONE;
    /// Elements from one member to the next, in either form; if not given, members are adjacent.
    /// May be negative, and zero for an input, but members must not otherwise overlap.
    std::optional<std::int64_t> stride = std::nullopt;
    /// For a pointer array: how far before its member each pointer points.
    std::int64_t offset = 0;
};

/// How a matrix is stored, before any op().
struct MatrixStorage {
    Order order = Order::col_major;
    /// The leading dimension is `ld + padding`; an `ld` of zero stands for the least that fits.
    std::int64_t ld = 0;
    std::int64_t padding = 0;
    /// Distance of the lowest element from a 256-byte boundary, in real parts: 1 is one f32 element
    /// or half a c32 element.
    int misalignment = 0;
    Batching batch = {};
    /// The sign of a vector's increment: -1 stores the last row first, and 0 one row for all.
    int row_direction = 1;
    /// An element that it does not store is a gap. A case fills it in from its parameters.
    Structure structure = {};
};

struct VectorStorage {
    /// If negative, element 0 has the highest address. Zero repeats one element.
    std::int64_t increment = 1;
    int misalignment = 0;  ///< As in MatrixStorage.
    Batching batch = {};

    /// A vector is stored as a matrix of one column.
    [[nodiscard]] MatrixStorage as_column() const;
};

struct Shape {
    std::int64_t rows = 0;
    std::int64_t cols = 0;
    std::int64_t members = 1;
};

struct Position {
    std::int64_t row = 0;
    std::int64_t col = 0;
    std::int64_t member = 0;
};

/// Numbers the element-sized *slots* of a buffer: a guard zone, the members, and a guard zone.
class DenseLayout {
public:
    /// Consecutive slots that are all gaps, or all elements of one stored row or column.
    struct Run {
        std::int64_t length = 0;
        std::optional<Position> start = std::nullopt;  ///< Absent for a gap.
    };

    /// Throws std::invalid_argument if a size is negative or elements would overlap.
    DenseLayout(Shape shape, const MatrixStorage& storage, std::int64_t guard_before,
                std::int64_t guard_after);

    [[nodiscard]] Shape shape() const { return shape_; }
    [[nodiscard]] Order order() const { return order_; }
    [[nodiscard]] int row_direction() const { return row_direction_; }
    [[nodiscard]] std::int64_t ld() const { return ld_; }
    [[nodiscard]] std::int64_t member_stride() const { return member_stride_; }
    [[nodiscard]] std::int64_t slots() const { return slots_; }

    /// The count of elements that have memory of their own, over all members.
    [[nodiscard]] std::int64_t elements() const;

    /// Of one member: the elements that its structure does not make zero.
    [[nodiscard]] std::int64_t nonzeros() const;

    [[nodiscard]] const Structure& structure() const { return structure_; }
    [[nodiscard]] bool stores(Position at) const {
        return structure_.is_plain() || structure_.stores(at.row, at.col);
    }

    /// The lowest slot of a member or, of a vector, that of its first element.
    [[nodiscard]] std::int64_t start(std::int64_t member) const {
        return slot({.member = member}) - line_offset(0);
    }

    /// Of an element that is stored.
    [[nodiscard]] std::int64_t slot(Position at) const {
        const std::int64_t row = stored_row(at.row);
        const std::int64_t within =
            order_ == Order::col_major ? row + line_offset(at.col) : row * ld_ + at.col;
        return origin_ + at.member * member_stride_ + within;
    }

    /// The position `steps` slots further along a run.
    [[nodiscard]] Position advance(Position at, std::int64_t steps) const {
        if (order_ == Order::col_major) at.row += steps * row_direction_;
        if (order_ == Order::row_major) at.col += steps;
        return at;
    }

    /// The run that starts at slot `first`, cut off at slot `last`.
    [[nodiscard]] Run run(std::int64_t first, std::int64_t last) const;

private:
    /// Where a row lies, counted from the lowest; and the other way round.
    [[nodiscard]] std::int64_t stored_row(std::int64_t row) const {
        return top_row_ + row * row_direction_;
    }

    /// From the start of a member to where the first element of a line would be.
    [[nodiscard]] std::int64_t line_offset(std::int64_t line) const {
        if (structure_.storage == Storage::full) return line * ld_;
        if (structure_.storage == Storage::banded) return line * ld_ + structure_.ku - line;
        const std::int64_t triangular = line * (line + 1) / 2;
        return structure_.triangle == Triangle::upper ? triangular
                                                      : line * shape_.rows - triangular;
    }

    /// The run at a slot of a member that has a structure.
    [[nodiscard]] Run structured_run(std::int64_t member, std::int64_t within) const;

    Shape shape_;
    Structure structure_;
    Order order_;
    int row_direction_;
    std::int64_t stored_rows_;
    std::int64_t top_row_;  ///< Where row 0 lies.
    std::int64_t line_length_;
    std::int64_t ld_;
    std::int64_t member_elements_;
    std::int64_t member_extent_;  ///< From a member's first element to just past its last.
    std::int64_t member_stride_;
    std::int64_t begin_;   ///< The lowest slot that holds an element.
    std::int64_t end_;     ///< Just past the highest.
    std::int64_t origin_;  ///< The lowest slot of member 0.
    std::int64_t slots_;
};

}  // namespace waveblas::clients
