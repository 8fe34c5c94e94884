// spmv's operands as its kernels see them. An `Int` holds any position in `x` or `y`, and their
// increments in bytes.
#pragma once

#include "api/views.hpp"
#include "device/coefficient.hpp"
#include "device/sparse_view.hpp"
#include "device/wave.hpp"
#include "sparse/products/spmv/spmv.hpp"

namespace waveblas {

constexpr int prefetched_per_lane = 16;

/// The output, and how sums become part of it.
template <class Y>
struct SpmvOutput {
    using Sum = Compute<Y>;

    explicit SpmvOutput(const SpmvCall& call)
        : alpha(call.alpha),
          beta(call.beta),
          data(static_cast<Y*>(const_cast<void*>(call.c.data))),
          increment(call.c.row_stride),
          column_stride(call.c.col_stride) {}

    [[nodiscard]] __device__ LinearCombination<Sum> combination() const {
        return {alpha.load(), beta.load()};
    }

    template <class Int>
    [[nodiscard]] __device__ Strided<Y, Int> from(int64_t row, int64_t column) const {
        return {data + (row * increment + column * column_stride), increment};
    }

    /// `y = alpha * sum + beta * y`.
    __device__ static void store(const LinearCombination<Sum>& combine, Sum sum, Y& y) {
        const Sum old = combine.has_second() ? widen(y) : Sum{};
        y = narrow<Y>(combine(single(sum), single(old))[0]);
    }

    ScalarArgument<Y> alpha;
    ScalarArgument<Y> beta;
    Y* data;
    int64_t increment;
    int64_t column_stride;
};

/// The entries of `a`, without their lines, and `x`.
template <class A, class X, class Sum, class Integer>
struct SpmvInput {
    using Value = A;
    using Element = X;
    using Int = Integer;

    SpmvInput(const waveblas_sparse_matrix& lines, const waveblas_matrix& b)
        : values(static_cast<const A*>(lines.values)),
          positions(lines.col_indices, lines.indexing.index_type, lines.indexing.base),
          x(static_cast<const X*>(b.data)),
          increment(b.row_stride),
          column_stride(b.col_stride),
          conjugate_values(is_conjugated(lines)),
          conjugate_x(is_conjugated(b)) {}

    [[nodiscard]] __device__ Strided<const X, Int> x_from(int64_t row, int64_t column) const {
        return {x + (row * increment + column * column_stride), increment};
    }

    /// Asks the cache for the `prefetched_per_lane * Lanes` entries from `first` on.
    template <int Lanes>
    __device__ void prefetch(int64_t first) const {
        const int64_t entry = first + lane_index<Lanes>() * prefetched_per_lane;
        positions.prefetch(entry);
        platform::prefetch(values + entry);
    }

    [[nodiscard]] __device__ Sum product(A value, X element) const {
        return conjugate_if(conjugate_values, promote<Sum>(value)) *
               conjugate_if(conjugate_x, promote<Sum>(element));
    }

    const A* values;
    IndexArray positions;
    const X* x;
    int64_t increment;
    int64_t column_stride;
    bool conjugate_values;
    bool conjugate_x;
};

/// A wavefront's entries `[begin, end)`, which it loads a *step* at a time. Its lanes take
/// interleaved entries, `Count` each, so that their loads coalesce.
template <class Input, int Count, int Lanes>
class StepReader {
    using Int = typename Input::Int;

public:
    /// A lane's part, with zeros for the entries that it does not have.
    struct Step {
        Int positions[Count];  ///< As stored.
        typename Input::Value values[Count];
    };

    /// `begin` is less than `Lanes`.
    __device__ StepReader(const Input& input, int64_t origin, int begin, int end)
        : positions_(input.positions.template tail<Int>(origin + lane_index<Lanes>())),
          values_(platform::opaque_pointer(input.values + origin + lane_index<Lanes>())),
          begin_(begin - lane_index<Lanes>()),
          end_(end - lane_index<Lanes>()) {}

    /// Whether the lane has an `i`-th entry in the step that starts at `first`.
    [[nodiscard]] __device__ bool has(int first, int i) const {
        return i * Lanes < end_ - first && (i > 0 || first >= begin_);
    }

    [[nodiscard]] __device__ Step load(int first) const {
        const Indices<Int> positions = positions_.from(first);
        Step step{};
#pragma unroll
        for (int i = 0; i < Count; ++i) {
            if (!has(first, i)) continue;
            step.positions[i] = positions.load_once(i * Lanes);
            step.values[i] = load_once((values_ + first)[i * Lanes]);
        }
        return step;
    }

    /// The elements of `x` for a step's entries.
    struct Gathered {
        typename Input::Element elements[Count];
    };

    [[nodiscard]] __device__ Gathered gather(
        const Step& step, int first, const Strided<const typename Input::Element, Int>& x) const {
        Gathered gathered{};
#pragma unroll
        for (int i = 0; i < Count; ++i) {
            if (has(first, i)) gathered.elements[i] = x[step.positions[i]];
        }
        return gathered;
    }

    /// Of the lane's products in a step.
    [[nodiscard]] __device__ static auto sum(const Input& input, const Step& step,
                                             const Gathered& gathered) {
        decltype(input.product({}, {})) total{};
#pragma unroll
        for (int i = 0; i < Count; ++i)
            total = total + input.product(step.values[i], gathered.elements[i]);
        return total;
    }

private:
    Indices<Int> positions_;
    const typename Input::Value* values_;
    int begin_;
    int end_;
};

}  // namespace waveblas
