// The skeleton of `d = f(a, alpha, b) + beta * c`, where only the blocks on the diagonal of `a`
// count. A team of threads brings one such block and some columns of `b` to shared memory, and then
// a thread owns a column. An upper triangle is turned round on the way, so `f` sees a lower one.
#pragma once

#include <bit>

#include "device/coefficient.hpp"
#include "device/divider.hpp"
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
    int team_log2;
    int copies;  ///< Of the columns, in shared memory.

    /// An odd pitch keeps neighbouring threads in different banks, whichever way they lie.
    [[nodiscard]] constexpr int pitch() const { return width | 1; }
    /// The block's strips must stay aligned, so it gets the next best.
    [[nodiscard]] constexpr int block_pitch() const { return side | strip_rows; }
    [[nodiscard]] constexpr int elements_per_team() const {
        return side * (block_pitch() + copies * pitch());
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
    TileDivider by_side, by_width;
    Divider tasks_across, tasks_down;
    int64_t members, cols;
    bool conjugate_b, conjugate_c;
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
                inputs() + rank(),
                results() + rank(),
                all_.teams.block_pitch(),
                all_.teams.pitch(),
                rows_,
                all_.a};
    }

    __device__ void stage_block() const {
        const int side = all_.teams.side;
        const T* const start = all_.a.start_of(member_);
        const auto place = [&](int number) {
            const auto [line, along] = all_.by_side.divide(number);
            return all_.a.is_by_columns() ? Place{along, line} : Place{line, along};
        };
        const auto source = [&](Place at) -> ElementSource {
            if (at.row >= rows_ || at.col >= rows_) return {ElementSource::zero};
            return all_.a.source_of(index(at.row), index(at.col));
        };
        stage<4>(
            side * side, rank(), team_size(), [&](int i) { return source(place(i)).fetch(start); },
            [&](int i, T fetched) {
                const Place at = place(i);
                block_[at.col * all_.teams.block_pitch() + at.row] = source(at).value(fetched);
            });
    }

    __device__ void stage_columns() const {
        const T* const b = all_.b.at(member_, 0, left_);
        for_each_place(
            all_.b, [&](Place at) { return is_inside(at) ? b[offset(all_.b, at)] : T{}; },
            [&](Place at, T element) {
                inputs()[at.row * all_.teams.pitch() + at.col] =
                    conjugate_if(all_.conjugate_b, element);
            });
    }

    __device__ void store_columns(bool has_results) const {
        const LinearCombination<T> combine{{from_parts<T>(has_results ? 1 : 0, 0), true},
                                           all_.beta.load()};
        const T* const c = all_.c.at_if(combine.has_second(), member_, 0, left_);
        T* const d = all_.d.at(member_, 0, left_);
        for_each_place(
            all_.d,
            [&](Place at) {
                return combine.has_second() && is_inside(at) ? c[offset(all_.c, at)] : T{};
            },
            [&](Place at, T addend) {
                if (!is_inside(at)) return;
                const T result = results()[at.row * all_.teams.pitch() + at.col];
                d[offset(all_.d, at)] =
                    combine(single(result), single(conjugate_if(all_.conjugate_c, addend)))[0];
            });
    }

private:
    struct Place {
        int row, col;
    };

    [[nodiscard]] __device__ int team_size() const { return 1 << all_.teams.team_log2; }
    [[nodiscard]] __device__ int rank() const { return thread_index() & (team_size() - 1); }
    [[nodiscard]] __device__ T* inputs() const {
        return block_ + all_.teams.side * all_.teams.block_pitch();
    }
    [[nodiscard]] __device__ T* results() const {
        return inputs() + (all_.teams.copies - 1) * all_.teams.side * all_.teams.pitch();
    }

    /// In the whole matrix, of a row or column of the staged block.
    [[nodiscard]] __device__ int64_t index(int staged) const {
        return top_ + (all_.a.has(WAVEBLAS_UPPER) ? rows_ - 1 - staged : staged);
    }
    [[nodiscard]] __device__ bool is_inside(Place at) const {
        return at.row < rows_ && at.col < cols_;
    }
    [[nodiscard]] __device__ int64_t offset(const DenseView<T>& view, Place at) const {
        return index(at.row) * view.row_stride + at.col * view.col_stride;
    }

    /// Neighbouring threads take places that are neighbours in `view`.
    template <class Load, class Store>
    __device__ void for_each_place(const DenseView<T>& view, Load load, Store store) const {
        const bool by_rows = view.col_stride == 1;
        const TileDivider lines = by_rows ? all_.by_width : all_.by_side;
        const auto place = [&](int number) {
            const auto [line, along] = lines.divide(number);
            return by_rows ? Place{line, along} : Place{along, line};
        };
        stage<sizeof(T) <= 8 ? 8 : 4>(
            all_.teams.side * all_.teams.width, rank(), team_size(),
            [&](int i) { return load(place(i)); },
            [&](int i, T loaded) { store(place(i), loaded); });
    }

    const DiagonalBlocks<T>& all_;
    int64_t member_, top_, left_;
    int rows_, cols_;
    T* block_;
};

template <class Operation, class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(diagonal_block_threads,
                                  3) void diagonal_blocks_kernel(DiagonalBlocks<T> argument,
                                                                 Operation operation) {
    await_previous_kernel();
    const auto& all = platform::argument_at<0>(argument);
    const DiagonalTask<T> task(all);
    const Coefficient<T> alpha = all.alpha.load();
    if (!alpha.equals(0)) {
        if (task.exists()) {
            task.stage_block();
            task.stage_columns();
        }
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
            ScalarArgument<T>(alpha), ScalarArgument<T>(beta), teams, TileDivider(teams.side),
            TileDivider(teams.width), Divider(across), Divider(down), d.batch.count, d.cols,
            is_conjugated(b), is_conjugated(c)},
           operation);
}

}  // namespace waveblas
