// The skeleton of kernels that visit each stored element of a matrix with a structure. It pairs the
// first column with the last, the second with the last but one, and so on, which folds a triangle
// into a rectangle. A team of threads owns a *strip* of one column of a pair. Strips start at
// aligned addresses, so that no two write to one sector.
#pragma once

#include "device/divider.hpp"
#include "device/pack.hpp"
#include "device/structured_view.hpp"
#include "runtime/launch.hpp"

namespace waveblas {

constexpr int stored_threads = 256;
constexpr int widest_stored_team_log2 = 5;

/// A thread's places in a strip: every few rows. Not all need be stored.
template <class T, int Count = 32 / sizeof(T)>
struct StoredElements {
    static constexpr int count = Count;
    using Values = Pack<T, count>;

    int64_t member;
    int64_t col;
    int64_t first_row;
    T* start;        ///< Of the member.
    int64_t offset;  ///< Of the first place.
    int spacing;
    int begin, end;  ///< The stored rows, counted from `first_row`.
    int real_row;    ///< Likewise, that of a Hermitian diagonal.

    [[nodiscard]] __device__ bool has(int i) const {
        return i * spacing >= begin && i * spacing < end;
    }
    [[nodiscard]] __device__ int64_t row(int i) const { return first_row + i * spacing; }

    /// With zeros for the places that are not stored, here and in load().
    [[nodiscard]] __device__ Values load_rows_of(const T* vector, int64_t increment) const {
        const int64_t step = spacing * increment;
        int64_t at = first_row * increment - step;
        return make_pack<count>([&](int i) {
            at += step;
            return has(i) ? vector[at] : T{};
        });
    }

    [[nodiscard]] __device__ Values load() const {
        const Values stored =
            make_pack<count>([&](int i) { return has(i) ? start[offset + i * spacing] : T{}; });
        return make_pack<count>([&](int i) { return as_element(i, stored[i]); });
    }

    __device__ void store(const Values& values) const {
#pragma unroll
        for (int i = 0; i < count; ++i) {
            if (has(i)) start[offset + i * spacing] = as_element(i, values[i]);
        }
    }

private:
    [[nodiscard]] __device__ T as_element(int i, T value) const {
        return i * spacing == real_row ? from_parts<T>(real_part(value), 0) : value;
    }
};

struct FoldedColumns {
    Divider strips_per_pair;
    Divider pairs;
    int64_t members;
    int64_t last_col;
    int team_log2;
};

template <class Operation, class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(
    stored_threads, platform::tight_on_hopper(
                        Operation::resident)) void stored_elements_kernel(Operation argument,
                                                                          StructuredView<T> a,
                                                                          FoldedColumns fold) {
    await_previous_kernel();
    const int team = 1 << fold.team_log2, strip = StoredElements<T>::count * team;
    const auto [pair, number] = fold.strips_per_pair.divide(grid_index() >> fold.team_log2);
    const auto [member, left] = fold.pairs.divide(pair);
    if (member >= fold.members) return;

    // The left column has as many strips as it needs at its worst alignment.
    const int64_t left_strips =
        (a.stored_rows(left).size() + team - 2 + strip) >> lowest_bit(strip);
    const bool is_left = number < left_strips;
    const int64_t col = is_left ? left : fold.last_col - left;
    if (!is_left && col == left) return;
    const IndexRange rows = a.stored_rows(col);
    T* const start = a.start_of(member);
    const int64_t top = a.offset_of(rows.begin, col);
    const auto skew = static_cast<int>(reinterpret_cast<uintptr_t>(start) / sizeof(T) + top);
    const int64_t depth = (is_left ? number : number - left_strips) * strip +
                          (thread_index() & (team - 1)) - (skew & (team - 1));
    if (depth >= rows.size()) return;

    const int64_t row = rows.begin + depth;
    const auto within_strip = [&](int64_t i) { return at_most(strip, at_least(-1, i)); };
    const Operation& operation = platform::argument_at<0>(argument);
    const int real_row = a.has(WAVEBLAS_HERMITIAN) ? within_strip(col - row) : -1;
    // Most strips of a large matrix are whole, and constants spare them half of their instructions.
    constexpr int widest = 1 << widest_stored_team_log2,
                  whole = (StoredElements<T>::count - 1) * widest + 1;
    if (team == widest && depth >= 0 && depth + whole <= rows.size())
        return operation(
            StoredElements<T>{member, col, row, start, top + depth, widest, 0, whole, real_row});
    // In the others each place has an address of its own, so more would take registers from all.
    constexpr int few = at_most(4, StoredElements<T>::count);
    const int end = within_strip(rows.size() - depth);
#pragma unroll 1
    for (int turn = 0, done = 0; turn < StoredElements<T>::count / few;
         ++turn, done += few * team) {
        operation(StoredElements<T, few>{member, col, row + done, start, top + depth + done, team,
                                         depth + done < 0 ? 1 : 0, end - done, real_row - done});
    }
}

/// Calls `operation(StoredElements)` for all the stored elements of a column-major `a`. The
/// operation's registers must let a Hopper processor hold `Operation::resident` blocks.
template <class T, class Operation>
void launch_on_stored(const Context& context, Operation operation, const waveblas_matrix& a) {
    const StructuredView<T> view(a);
    if (view.diagonals() <= 0) return;
    const int64_t longest = at_most(a.rows, view.diagonals());
    const bool is_triangle =
        has_any(a, triangle_flags) && a.rows == a.cols && !has_any(a, WAVEBLAS_BANDED);
    const int64_t length = is_triangle ? a.rows + 1 : 2 * longest;
    // Each column leaves about a strip empty, so a pair should have several.
    constexpr int own = StoredElements<T>::count, least_strips = 16;
    const int team_log2 =
        at_most(widest_stored_team_log2, ceil_log2(length / (own * least_strips)));
    const int64_t team = 1 << team_log2;
    const int64_t strips = ceil_div(length + 2 * (team - 1), own * team) + 1;
    const int64_t pairs = ceil_div(view.used_cols(), 2);
    launch(context, stored_elements_kernel<Operation, T>,
           {ceil_div(a.batch.count * pairs * strips * team, stored_threads), stored_threads},
           operation, view,
           {Divider(strips), Divider(pairs), a.batch.count, view.used_cols() - 1, team_log2});
}

}  // namespace waveblas
