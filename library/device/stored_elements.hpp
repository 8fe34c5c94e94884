// The skeleton of kernels that visit each stored element of a matrix with a structure. It pairs the
// first column with the last, the second with the last but one, and so on, which folds a triangle
// into a rectangle. A thread owns a few elements of a pair.
#pragma once

#include "device/divider.hpp"
#include "device/pack.hpp"
#include "device/structured_view.hpp"
#include "runtime/launch.hpp"

namespace waveblas {

constexpr int stored_threads = 256;
constexpr int stored_per_thread = 4;

/// Only the first `count` are the thread's own. The others repeat its first, so loads need no test.
template <class T>
struct StoredElements {
    const MatrixStructure& structure;
    T* start;
    int64_t member;
    int count = 0;
    int64_t rows[stored_per_thread] = {};
    int64_t cols[stored_per_thread] = {};

    [[nodiscard]] __device__ bool is_hermitian() const { return structure.has(WAVEBLAS_HERMITIAN); }

    [[nodiscard]] __device__ T load(int i) const {
        return as_element(i, start[structure.offset_of(rows[i], cols[i])]);
    }

    __device__ void store(const Pack<T, stored_per_thread>& values) const {
#pragma unroll
        for (int i = 0; i < stored_per_thread; ++i) {
            if (i < count) start[structure.offset_of(rows[i], cols[i])] = as_element(i, values[i]);
        }
    }

private:
    [[nodiscard]] __device__ T as_element(int i, T value) const {
        return is_hermitian() && rows[i] == cols[i] ? from_parts<T>(real_part(value), 0) : value;
    }
};

struct FoldedColumns {
    Divider threads_per_pair;
    Divider pairs;
    int64_t members;
};

template <class Operation, class T>
__global__ __launch_bounds__(stored_threads) void stored_elements_kernel(Operation argument,
                                                                         StructuredView<T> a,
                                                                         FoldedColumns fold) {
    await_previous_kernel();
    const auto [pair, first] = fold.threads_per_pair.divide(grid_index());
    const auto [member, left] = fold.pairs.divide(pair);
    if (member >= fold.members) return;
    const int64_t right = a.used_cols() - 1 - left;
    const IndexRange left_rows = a.stored_rows(left);
    const IndexRange right_rows = right > left ? a.stored_rows(right) : IndexRange{};
    const int64_t length = left_rows.size() + right_rows.size();
    if (first >= length) return;

    StoredElements<T> own{a, a.start_of(member), member};
#pragma unroll
    for (int i = 0; i < stored_per_thread; ++i) {
        const int64_t wanted = first + i * fold.threads_per_pair.divisor();
        const int64_t place = wanted < length ? wanted : first;
        const bool is_left = place < left_rows.size();
        own.count += wanted < length ? 1 : 0;
        own.rows[i] = place + (is_left ? left_rows.begin : right_rows.begin - left_rows.size());
        own.cols[i] = is_left ? left : right;
    }
    platform::argument_at<0>(argument)(own);
}

/// Calls `operation(StoredElements<T>)` for all the stored elements of a column-major `a`.
template <class T, class Operation>
void launch_on_stored(const Context& context, Operation operation, const waveblas_matrix& a) {
    const StructuredView<T> view(a);
    if (view.diagonals() <= 0) return;
    const int64_t longest = at_most(a.rows, view.diagonals());
    const bool is_triangle =
        has_any(a, triangle_flags) && a.rows == a.cols && !has_any(a, WAVEBLAS_BANDED);
    const int64_t threads = ceil_div(is_triangle ? a.rows + 1 : 2 * longest, stored_per_thread);
    const int64_t pairs = ceil_div(view.used_cols(), 2);
    launch(context, stored_elements_kernel<Operation, T>,
           {ceil_div(a.batch.count * pairs * threads, stored_threads), stored_threads}, operation,
           view, {Divider(threads), Divider(pairs), a.batch.count});
}

}  // namespace waveblas
