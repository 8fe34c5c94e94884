// The skeleton of `d = f(a, alpha, b) + beta * c`, where only the blocks on the diagonal of `a`
// count. A team of threads brings one such block and some columns of `b` to shared memory, and then
// a thread owns a column. An upper triangle is turned round on the way, so `f` sees a lower one.
#pragma once

#include <bit>

#include "device/coefficient.hpp"
#include "device/divider.hpp"
#include "device/reciprocal.hpp"
#include "device/staging.hpp"
#include "device/structured_view.hpp"
#include "runtime/launch.hpp"

namespace waveblas {

constexpr int diagonal_block_side = 32;
constexpr int diagonal_block_threads = 128;

/// A thread works on this many rows at once, which share each element that it reads of its column.
constexpr int strip_rows = 4;

template <class T>
using Strip = Pack<T, strip_rows>;

/// What a thread works on. Zeros pad the block and the column to whole strips.
template <class T>
struct StagedColumn {
    const T* block;
    const Reciprocal<T>* reciprocals;  ///< Of the diagonal, for an operation that `divides`.
    T* inputs;
    T* results;       ///< The same as `inputs`, unless `a` is symmetric or Hermitian.
    int block_pitch;  ///< From one column of the block to the next.
    int pitch;        ///< From one row of the column to the next.
    int rows;
    const MatrixStructure& structure;

    [[nodiscard]] __device__ Strip<T> strip(int top, int col) const {
        return *reinterpret_cast<const Strip<T>*>(block + col * block_pitch + top);
    }
    [[nodiscard]] __device__ T input(int row) const { return inputs[row * pitch]; }
    [[nodiscard]] __device__ T& result(int row) const { return results[row * pitch]; }

    /// The strip at `top` of the product with the block's first `cols` columns.
    [[nodiscard]] __device__ Strip<T> product(int top, int cols) const {
        Strip<T> sums{};
#pragma unroll 4
        for (int col = 0; col < cols; ++col) {
            const Strip<T> a = strip(top, col);
            const T x = input(col);
            sums = make_pack<strip_rows>([&](int i) { return multiply_add(a[i], x, sums[i]); });
        }
        return sums;
    }
};

/// How a block of threads is divided. A *task* is one block of `a`, and `width` columns.
struct DiagonalTeams {
    int side;
    int width;
    int team_log2;  ///< Enough for a row and for a column.
    int copies;     ///< Of the columns, in shared memory.

    /// An odd pitch keeps neighbouring threads in different banks, whichever way they lie.
    [[nodiscard]] constexpr int pitch() const { return width | 1; }
    /// The block's strips must stay aligned, so it gets the next best.
    [[nodiscard]] constexpr int block_pitch() const { return side | strip_rows; }
    [[nodiscard]] constexpr int elements_per_team() const {
        return side * (block_pitch() + 2 + copies * pitch());
    }
    [[nodiscard]] constexpr int count() const { return diagonal_block_threads >> team_log2; }
    [[nodiscard]] constexpr int elements() const { return count() * elements_per_team(); }

    [[nodiscard]] int64_t tasks(const waveblas_matrix& d) const {
        return d.batch.count * ceil_div(d.rows, diagonal_block_side) * ceil_div(d.cols, width);
    }
};

template <class T>
struct DiagonalBlocks {
    StructuredView<T> a;
    DenseView<T> b, c, d;
    ScalarArgument<T> alpha, beta;
    DiagonalTeams teams;
    Divider tasks_across, tasks_down;
    int64_t members, cols;
    bool conjugate_b, conjugate_c;
};

/// A thread's places in a rectangle that its team moves: the same in every few lines, so that its
/// addresses only need adding to.
struct TeamPlaces {
    int row, col;            ///< The next.
    int row_step, col_step;  ///< One of them is 0.
    int count;

    __device__ TeamPlaces(int rows, int cols, bool by_rows, int team_log2) {
        const int length = by_rows ? cols : rows, lines = by_rows ? rows : cols;
        const int length_log2 = 32 - __builtin_clz(static_cast<unsigned>(2 * length - 1)) - 1;
        const int rank = thread_index() & ((1 << team_log2) - 1);
        const int along = rank & ((1 << length_log2) - 1), line = rank >> length_log2;
        const int step_log2 = team_log2 - length_log2;
        row = by_rows ? line : along;
        col = by_rows ? along : line;
        row_step = by_rows ? 1 << step_log2 : 0;
        col_step = by_rows ? 0 : 1 << step_log2;
        count = along < length ? (lines - line + (1 << step_log2) - 1) >> step_log2 : 0;
    }

    __device__ void advance() {
        row += row_step;
        col += col_step;
    }
};

template <class T>
class DiagonalTask {
public:
    __device__ explicit DiagonalTask(const DiagonalBlocks<T>& all) : all_(all) {
        const DiagonalTeams& teams = all.teams;
        const int team = thread_index() >> teams.team_log2;
        const auto [row_of_tasks, across] =
            all.tasks_across.divide(block_index() * teams.count() + team);
        const auto [member, down] = all.tasks_down.divide(row_of_tasks);
        member_ = member;
        top_ = down * diagonal_block_side;
        left_ = across * teams.width;
        rows_ = member < all.members ? at_most(diagonal_block_side, all.a.rows() - top_) : 0;
        cols_ = at_most(teams.width, all.cols - left_);
        block_ = shared_memory<T>() + team * teams.elements_per_team();
    }

    [[nodiscard]] __device__ bool exists() const { return rows_ > 0; }
    [[nodiscard]] __device__ bool has_column() const { return exists() && rank() < cols_; }

    [[nodiscard]] __device__ StagedColumn<T> column() const {
        return {block_,
                reciprocals(),
                inputs() + rank(),
                results() + rank(),
                all_.teams.block_pitch(),
                all_.teams.pitch(),
                rows_,
                all_.a};
    }

    /// Only the stored triangle, as it is.
    __device__ void stage_block() const {
        const StructuredView<T>& a = all_.a;
        const T* const start = a.start_of(member_);
        const int least_depth = a.has(WAVEBLAS_UNIT_DIAGONAL) ? 1 : 0;
        TeamPlaces at(all_.teams.side, all_.teams.side, !a.is_by_columns(), all_.teams.team_log2);
        const auto offset_at = [&](int steps) {
            return a.offset_of(index(at.row + steps * at.row_step),
                               index(at.col + steps * at.col_step));
        };
        const int lines = at.row_step + at.col_step, growth = a.growth() * lines * lines;
        int64_t offset = offset_at(0), step = offset_at(1) - offset;
        start_transfers<T>(at.count, [&] {
            const Transfer<T> next{&element(at.row, at.col), start, offset,
                                   at.row < rows_ && at.row - at.col >= least_depth};
            at.advance();
            offset += step;
            step += growth;
            return next;
        });
    }

    __device__ void stage_columns() const {
        TeamPlaces at(all_.teams.side, cols_, all_.b.col_stride == 1, all_.teams.team_log2);
        const T* const b = all_.b.at(member_, 0, 0);
        Walk offset = walk(all_.b, at);
        start_transfers<T>(at.count, [&] {
            const Transfer<T> next{inputs() + at.row * all_.teams.pitch() + at.col, b,
                                   offset.take(), at.row < rows_};
            at.advance();
            return next;
        });
    }

    /// A thread conjugates its row of the block and its column, mirrors the row, and inverts its
    /// pivot.
    __device__ void finish_staging(bool divides) const {
        const MatrixStructure& a = all_.a;
        if (is_complex_v<T> && all_.conjugate_b && has_column()) {
#pragma unroll 1
            for (int row = 0; row < rows_; ++row) {
                T& input = inputs()[row * all_.teams.pitch() + rank()];
                input = conjugate_if(true, input);
            }
        }
        if (rank() >= rows_) return;
        T& pivot = element(rank(), rank());
        if (a.has(mirror_flags) || (is_complex_v<T> && a.has(WAVEBLAS_CONJUGATE))) {
#pragma unroll 1
            for (int col = 0; col <= rank(); ++col) {
                const T value = conjugate_if(a.has(WAVEBLAS_CONJUGATE), element(rank(), col));
                element(col, rank()) = conjugate_if(a.has(WAVEBLAS_HERMITIAN), value);
                element(rank(), col) = value;
            }
            if (a.has(WAVEBLAS_HERMITIAN)) pivot = from_parts<T>(real_part(pivot), 0);
            if (a.has(WAVEBLAS_UNIT_DIAGONAL)) pivot = from_parts<T>(1, 0);
        }
        if (divides) reciprocals()[rank()] = Reciprocal<T>::of(pivot);
    }

    __device__ void store_columns(bool has_results) const {
        const TeamPlaces at(rows_, cols_, all_.d.col_stride == 1, all_.teams.team_log2);
        const T* result = results() + at.row * all_.teams.pitch() + at.col;
        const int result_step = at.row_step * all_.teams.pitch() + at.col_step;
        T* const d = all_.d.at(member_, 0, 0);
        Walk offset = walk(all_.d, at);
        const Coefficient<T> beta = all_.beta.load();
        if (beta.equals(0)) {
#pragma unroll 4
            for (int i = 0; i < at.count; ++i, result += result_step)
                d[offset.take()] = has_results ? *result : T{};
            return;
        }
        const T* const c = all_.c.at(member_, 0, 0);
        const Walk of_c = walk(all_.c, at);
        stage<4>(
            at.count, 0, 1, [&](int i) { return c[of_c.next + i * of_c.step]; },
            [&](int i, T addend) {
                const T scaled = beta.times(conjugate_if(all_.conjugate_c, addend));
                d[offset.take()] = has_results ? result[i * result_step] + scaled : scaled;
            });
    }

private:
    /// The offsets of a thread's places in the columns.
    struct Walk {
        int64_t next, step;

        __device__ int64_t take() { return (next += step) - step; }
    };

    [[nodiscard]] __device__ Walk walk(const DenseView<T>& view, const TeamPlaces& at) const {
        return {index(at.row) * view.row_stride + (left_ + at.col) * view.col_stride,
                direction() * at.row_step * view.row_stride + at.col_step * view.col_stride};
    }

    [[nodiscard]] __device__ T& element(int row, int col) const {
        return block_[col * all_.teams.block_pitch() + row];
    }
    [[nodiscard]] __device__ int rank() const {
        return thread_index() & ((1 << all_.teams.team_log2) - 1);
    }
    [[nodiscard]] __device__ Reciprocal<T>* reciprocals() const {
        return reinterpret_cast<Reciprocal<T>*>(block_ +
                                                all_.teams.side * all_.teams.block_pitch());
    }
    [[nodiscard]] __device__ T* inputs() const {
        return reinterpret_cast<T*>(reciprocals() + all_.teams.side);
    }
    [[nodiscard]] __device__ T* results() const {
        return inputs() + (all_.teams.copies - 1) * all_.teams.side * all_.teams.pitch();
    }

    [[nodiscard]] __device__ int direction() const { return all_.a.has(WAVEBLAS_UPPER) ? -1 : 1; }
    /// In the whole matrix, of a row or column of the staged block.
    [[nodiscard]] __device__ int64_t index(int staged) const {
        return top_ + (all_.a.has(WAVEBLAS_UPPER) ? rows_ - 1 - staged : staged);
    }

    const DiagonalBlocks<T>& all_;
    int64_t member_, top_, left_;
    int rows_, cols_;
    T* block_;
};

template <class Operation, class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(diagonal_block_threads,
                                  sizeof(T) <= 8
                                      ? 5
                                      : 4) void diagonal_blocks_kernel(DiagonalBlocks<T> argument,
                                                                       Operation operation) {
    await_previous_kernel();
    const auto& all = platform::argument_at<0>(argument);
    const DiagonalTask<T> task(all);
    const Coefficient<T> alpha = all.alpha.load();
    if (!alpha.equals(0)) {
        if (task.exists()) {
            task.stage_block();
            task.stage_columns();
            await_transfers();
        }
        __syncthreads();
        task.finish_staging(Operation::divides);
        __syncthreads();
        if (task.has_column())
            platform::argument_at<sizeof argument>(operation)(task.column(), alpha);
        __syncthreads();
    }
    if (task.exists()) task.store_columns(!alpha.equals(0));
}

/// A team has a thread for each column. It has more, which shorten its loads, if that is what it
/// takes for all teams to fit or to keep the processors busy.
inline DiagonalTeams divide_into_teams(const Device& device, const waveblas_matrix& a,
                                       const waveblas_matrix& d) {
    const int room = device.shared_bytes / type_info(a.type).size;
    DiagonalTeams teams{round_up(at_most(diagonal_block_side, a.rows), strip_rows),
                        at_most(diagonal_block_threads, d.cols), 0, is_mirrored(a) ? 2 : 1};
    const auto leaves_idle = [&](int teams_per_block) {
        return teams.tasks(d) < int64_t{teams_per_block} * device.processors;
    };
    while (teams.elements_per_team() > room ||
           (teams.width > diagonal_block_side && leaves_idle(1)))
        teams.width = static_cast<int>(std::bit_floor(static_cast<unsigned>(teams.width - 1)));
    teams.team_log2 = ceil_log2(std::max(teams.width, teams.side));
    while (teams.elements() > room || (teams.count() > 1 && leaves_idle(teams.count())))
        ++teams.team_log2;
    return teams;
}

/// Calls `operation(StagedColumn<T>, alpha)` for each block and column, unless alpha is 0. `b` and
/// `c` may be `d`.
template <class T, class Operation>
void launch_diagonal_blocks(const Context& context, Operation operation, const Scalar& alpha,
                            const waveblas_matrix& a, const waveblas_matrix& b, const Scalar& beta,
                            const waveblas_matrix& c, const waveblas_matrix& d) {
    const DiagonalTeams teams = divide_into_teams(context.device, a, d);
    const int64_t across = ceil_div(d.cols, teams.width),
                  down = ceil_div(d.rows, diagonal_block_side);
    launch(context, diagonal_blocks_kernel<Operation, T>,
           {ceil_div(teams.tasks(d), teams.count()), diagonal_block_threads,
            teams.elements() * sizeof(T)},
           {StructuredView<T>(a), DenseView<T>(b), DenseView<T>(c), DenseView<T>(d),
            ScalarArgument<T>(alpha), ScalarArgument<T>(beta), teams, Divider(across),
            Divider(down), d.batch.count, d.cols, is_conjugated(b), is_conjugated(c)},
           operation);
}

}  // namespace waveblas
