// A view's bytes are its lowest address plus a bounded multiple of each stride. Counting one view
// up from its lowest byte and the other down from its highest, they meet if some such multiples add
// up to the distance between those two bytes.
#include "api/overlap.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <span>
#include <utility>

namespace waveblas {
namespace {

__extension__ using Wide = __int128;

/// The multiples `0` to `last` of a positive count of bytes.
struct Axis {
    int64_t stride;
    int64_t last;

    [[nodiscard]] Wide reach() const { return Wide{stride} * last; }
};

/// Calls `visit(stride, last)` for each way in which the view extends. Strides may be negative.
template <class Visit>
void for_each_axis(const waveblas_matrix& a, Visit visit) {
    const int64_t size = type_info(a.type).size;
    if (a.rows > 1) visit(a.row_stride * size, a.rows - 1);
    if (a.cols > 1) visit(a.col_stride * size, a.cols - 1);
    if (a.batch.count > 1) visit(a.batch.stride * size, a.batch.count - 1);
}

/// The range of addresses that a view spans, gaps included.
struct Bounds {
    explicit Bounds(const waveblas_matrix& a)
        : lowest(reinterpret_cast<uintptr_t>(a.data) + a.batch.offset * type_info(a.type).size),
          bytes(type_info(a.type).size) {
        for_each_axis(a, [&](int64_t stride, int64_t last) {
            if (stride < 0) lowest += stride * last;
            bytes += std::abs(stride) * last;
        });
    }

    uint64_t lowest;
    uint64_t bytes;
};

/// Whether `(start + i * step) % modulus <= most` for some `i` below `count`. The sequence is least
/// just after it wraps round, and those values form another such sequence with half the modulus.
bool has_residue_at_most(Wide most, Wide count, Wide start, Wide step, Wide modulus) {
    while (count > 0) {
        start %= modulus;
        step %= modulus;
        if (2 * step > modulus) {
            start = (start + (count - 1) * step) % modulus;
            step = modulus - step;
        }
        if (start <= most) return true;
        count = (start + (count - 1) * step) / modulus;
        if (count == 0) break;
        const Wide next_step = step - modulus % step;
        start += next_step;
        modulus = std::exchange(step, next_step);
    }
    return false;
}

/// Whether multiples of the axes can add up to between `low` and `high`. Two axes take logarithmic
/// time. Of more, the one with the fewest candidates is tried a multiple at a time.
bool can_sum_to(std::span<Axis> axes, Wide low, Wide high) {
    Wide reach = 0;
    int64_t divisor = 0;
    for (const Axis& axis : axes) {
        reach += axis.reach();
        divisor = std::gcd(divisor, axis.stride);
    }
    if (high < 0 || low > reach) return false;
    if (axes.empty()) return true;
    if (high % divisor > high - low) return false;
    if (axes.size() == 1) return true;

    const auto candidates = [&](const Axis& axis) {
        const Wide least = std::max<Wide>(0, low - (reach - axis.reach()));
        return std::pair{(least + axis.stride - 1) / axis.stride,
                         std::min<Wide>(axis.last, high / axis.stride)};
    };
    std::iter_swap(axes.begin(), std::ranges::min_element(axes, {}, [&](const Axis& axis) {
                       const auto [first, last] = candidates(axis);
                       return last - first;
                   }));
    const int64_t stride = axes[0].stride;
    const auto [first, last] = candidates(axes[0]);
    if (axes.size() == 2) {
        return has_residue_at_most(high - low, last - first + 1, high - last * stride, stride,
                                   axes[1].stride);
    }
    for (Wide i = first; i <= last; ++i) {
        if (can_sum_to(axes.subspan(1), low - i * stride, high - i * stride)) return true;
    }
    return false;
}

/// For views whose bounds overlap. `distance` is from the lowest byte of `a` to the highest of `b`.
[[gnu::noinline]] bool meet(const waveblas_matrix& a, const waveblas_matrix& b, Wide distance) {
    std::array<Axis, 6> axes{};
    size_t count = 0;
    // Axes that leave no gaps, like the bytes of an element, only widen the target.
    Wide slack = type_info(a.type).size + type_info(b.type).size - 2;
    const auto add = [&](int64_t signed_stride, int64_t last) {
        const Axis axis{std::abs(signed_stride), last};
        if (axis.stride <= slack + 1) {
            slack += axis.reach();
            return;
        }
        size_t place = 0;
        while (place < count && axes[place].stride != axis.stride) ++place;
        axes[place] = {axis.stride, axes[place].last + last};
        count = std::max(count, place + 1);
    };
    for_each_axis(a, add);
    for_each_axis(b, add);
    return can_sum_to({axes.data(), count}, distance - slack, distance);
}

bool share_a_byte(const waveblas_matrix& a, const waveblas_matrix& b);

/// A lower triangle is a rectangle between two smaller ones.
bool lower_meets(const waveblas_matrix& a, const waveblas_matrix& b) {
    const auto part_meets = [&](uint32_t flags, int64_t row, int64_t col, int64_t rows,
                                int64_t cols) {
        waveblas_matrix part = a;
        part.batch.offset += row * a.row_stride + col * a.col_stride;
        part.flags = flags;
        part.rows = rows;
        part.cols = cols;
        return cols > 0 && share_a_byte(part, b);
    };
    if (a.rows == 1) return !has_any(a, WAVEBLAS_UNIT_DIAGONAL) && part_meets(0, 0, 0, 1, 1);
    const int64_t half = std::min(a.rows / 2, a.cols);
    return part_meets(0, half, 0, a.rows - half, half) || part_meets(a.flags, 0, 0, half, half) ||
           part_meets(a.flags, half, half, a.rows - half, a.cols - half);
}

/// Takes `data` for the address of the elements, whatever the kind of batch.
bool share_a_byte(const waveblas_matrix& a, const waveblas_matrix& b) {
    if (has_any(a, storage_flags)) return share_a_byte(storage_of(a), b);
    if (has_any(b, storage_flags)) return share_a_byte(a, storage_of(b));
    const Bounds first(a);
    const Bounds second(b);
    const uint64_t distance = second.lowest + (second.bytes - 1) - first.lowest;
    if (distance > first.bytes + second.bytes - 2 || !meet(a, b, distance)) return false;

    // Splitting the larger triangle first keeps the count of tests linear.
    const auto order = [](const waveblas_matrix& m) {
        return has_any(m, triangle_flags) ? m.rows : 0;
    };
    if (order(a) < order(b)) return share_a_byte(b, a);
    return order(a) == 0 || lower_meets(has_any(a, WAVEBLAS_LOWER) ? a : waveblas_transposed(a), b);
}

waveblas_matrix pointers_of(const waveblas_matrix& a) {
    static_assert(sizeof(void*) == sizeof(int64_t));
    return as_column(a.data, WAVEBLAS_I64, a.batch.count);
}

/// `count` members, placed as if the batch's first member, or its pointer, were at address zero.
waveblas_matrix members_of(waveblas_matrix a, int64_t first, int64_t count) {
    a.data = nullptr;
    a.batch.offset += first * a.batch.stride;
    a.batch.count = count;
    return a;
}

/// Elements `begin` to `end` of each member.
waveblas_matrix part_of(const waveblas_vector& x, int64_t begin, int64_t end) {
    waveblas_matrix part = as_column(x);
    part.rows = end - begin;
    if (part.rows > 0) part.batch.offset += begin * x.increment;
    return part;
}

}  // namespace

bool overlaps(const waveblas_matrix& input, const waveblas_matrix& output) {
    if (input.data == nullptr || output.data == nullptr || is_empty(input) || is_empty(output)) {
        return false;
    }
    if (!is_indirect(input)) return !is_indirect(output) && share_a_byte(input, output);
    if (!is_indirect(output)) return share_a_byte(pointers_of(input), output);
    return share_a_byte(pointers_of(input), pointers_of(output)) &&
           share_a_byte(members_of(input, 0, 1), members_of(output, 0, 1));
}

bool members_overlap(const waveblas_matrix& a) {
    return a.batch.kind == WAVEBLAS_BATCH_STRIDED && a.batch.count > 1 && !is_empty(a) &&
           share_a_byte(members_of(a, 0, 1), members_of(a, 1, a.batch.count - 1));
}

bool overlap_only_in_place(const waveblas_vector& x, const waveblas_vector& y) {
    const waveblas_matrix from = as_column(x);
    const waveblas_matrix to = as_column(y);
    if (!overlaps(from, to)) return true;
    if (x.type != y.type) return false;
    if (is_output(from, to)) return true;
    const bool in_step = is_indirect(from) || is_indirect(to)
                             ? x.batch.kind == y.batch.kind && x.data == y.data
                             : y.batch.count == 1 || x.batch.stride == y.batch.stride;
    if (!in_step || x.increment == y.increment) return false;

    // With unequal increments, only one position can be at the same address in both.
    const int64_t size = type_info(x.type).size;
    const auto start = [&](const waveblas_vector& v) {
        return Wide{reinterpret_cast<uintptr_t>(v.data)} + Wide{v.batch.offset} * size;
    };
    const Wide gap = start(y) - start(x);
    const Wide closing = (Wide{x.increment} - y.increment) * size;
    if (gap % closing != 0 || gap / closing < 0 || gap / closing >= x.size) return false;
    const auto crossing = static_cast<int64_t>(gap / closing);
    return !overlaps(part_of(x, 0, crossing), to) &&
           !overlaps(part_of(x, crossing + 1, x.size), to);
}

void fail_overlap(OperandName name, OperandName output_name) {
    fail(WAVEBLAS_INVALID_VALUE, name.operand, name.field, " shares its memory with ",
         output_name.operand, output_name.field);
}

void copy_on_device(const Context& context, void* to, const void* from, size_t bytes) {
    check_hip(hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToDevice, context.stream),
              "copying on the device");
}

void read_first(const Context& context, Scratch& scratch, Scalar& scalar,
                const waveblas_matrix& output) {
    if (!scalar.on_device()) return;
    for (const void** address : {&scalar.value, &scalar.divisor}) {
        if (!overlaps(as_column(*address, scalar.type, 1), output)) continue;
        const int bytes = type_info(scalar.type).size;
        void* const copy = scratch.take<char>(bytes);
        copy_on_device(context, copy, *address, bytes);
        *address = copy;
    }
}

}  // namespace waveblas
