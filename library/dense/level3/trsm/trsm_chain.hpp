// Substitution in one launch. A *chain* is a few right sides, and a block owns a *link* of it: the
// rows of one tile. Blocks draw their links in the order in which those are solved for. Each takes
// the tiles of `a` in its rows one by one, and waits in their mailboxes for the unknowns that they
// meet. A *team* of lanes owns a right side or two, and a lane one row of them.
#pragma once

#include "dense/level3/trsm/trsm.hpp"
#include "device/coefficient.hpp"
#include "device/divider.hpp"
#include "device/fill.hpp"
#include "device/mailbox.hpp"
#include "device/reciprocal.hpp"
#include "device/structured_view.hpp"
#include "device/wave.hpp"

namespace waveblas {

constexpr int chain_side = 32;
constexpr int chain_teams = 8;
constexpr int chain_threads = chain_teams * chain_side;

template <class T>
struct Chains {
    StructuredView<T> a;
    DenseView<T> b, d;
    ScalarArgument<T> alpha;
    int64_t cols;
    Divider chains;
    Divider chains_per_member;
    unsigned long long* tickets;  ///< All bits are set, here and in the mailboxes.
    Mailbox<T>* mailboxes;
    bool conjugate_b;
};

template <class T>
using ChainTile = T[chain_side][chain_side + 1];

template <class T, int Cols>
struct ChainTiles {
    Pack<T, Cols> unknowns[chain_teams][chain_side];
    ChainTile<T> diagonal, current;
    T pivots[chain_side];
    Reciprocal<T> reciprocals[chain_side];
    int64_t ticket;
};

/// Where a row or column of a tile is staged, and the other way round. An upper triangle is turned
/// round, so that all substitute from the first lane to the last.
__device__ inline int staged_index(const MatrixStructure& a, int i) {
    return a.has(WAVEBLAS_UPPER) ? chain_side - 1 - i : i;
}

/// A thread's share of a tile on its way to shared memory, with zeros for what is not stored.
template <class T>
class TileShare {
public:
    __device__ void load(const StructuredView<T>& a, const T* start, int64_t top, int64_t left) {
        const bool by_columns = a.is_by_columns();
        const int64_t row = top + (by_columns ? position() : first_line());
        const int64_t col = left + (by_columns ? first_line() : position());
        const int64_t line = by_columns ? col : row;
        const bool is_whole = a.stores_all({top, top + chain_side}, {left, left + chain_side});
        int64_t offset = a.offset_of(row, col);
#pragma unroll
        for (int i = 0; i < own; ++i) {
            const int64_t r = by_columns ? row : row + i, c = by_columns ? col + i : col;
            const bool exists = is_whole || (r < a.rows() && c < a.rows() && a.is_stored(r, c));
            elements_[i] = exists ? start[offset] : T{};
            offset += a.step_after(line + i);
        }
    }

    __device__ void store(const MatrixStructure& a, ChainTile<T>& tile) const {
        const int along = staged_index(a, position());
#pragma unroll
        for (int i = 0; i < own; ++i) {
            const int line = staged_index(a, first_line() + i);
            tile[a.is_by_columns() ? along : line][a.is_by_columns() ? line : along] =
                conjugate_if(a.has(WAVEBLAS_CONJUGATE), elements_[i]);
        }
    }

private:
    static constexpr int own = chain_side / chain_teams;

    __device__ static int position() { return thread_index() % chain_side; }
    __device__ static int first_line() { return thread_index() / chain_side * own; }

    T elements_[own];
};

template <class T, int Cols>
class ChainLink {
public:
    using Unknowns = Pack<T, Cols>;

    __device__ ChainLink(const Chains<T>& all, int64_t member, int64_t top, int64_t first_col)
        : all_(all),
          tiles_(*shared_memory<ChainTiles<T, Cols>>()),
          member_(member),
          top_(top),
          col_(first_col + team() * Cols),
          cols_(at_most(Cols, at_least(0, all.cols - col_))) {}

    __device__ void run() const {
        const int64_t row = own_row();
        const int own_cols = row < all_.a.rows() ? cols_ : 0;
        Unknowns unknowns{};
        if (const auto alpha = all_.alpha.load(); !alpha.equals(0)) {
            const Unknowns right_sides = make_pack<Cols>(
                [&](int i) { return i < own_cols ? *all_.b.at(member_, row, col_ + i) : T{}; });
            unknowns = solve(alpha * conjugate_pack_if(all_.conjugate_b, right_sides));
        }
#pragma unroll
        for (int i = 0; i < Cols; ++i) {
            if (i < own_cols) mailbox(row, i).send(unknowns[i]);
        }
#pragma unroll
        for (int i = 0; i < Cols; ++i) {
            if (i < own_cols) *all_.d.at(member_, row, col_ + i) = unknowns[i];
        }
    }

private:
    __device__ static int position() { return thread_index() % chain_side; }
    __device__ static int team() { return thread_index() / chain_side; }
    [[nodiscard]] __device__ bool is_upper() const { return all_.a.has(WAVEBLAS_UPPER); }

    [[nodiscard]] __device__ Mailbox<T>& mailbox(int64_t row, int i) const {
        const int64_t column = member_ * all_.cols + col_ + i;
        return platform::in_device_memory(all_.mailboxes)[column * all_.a.rows() + row];
    }

    /// The lane's, in the tile at `corner`.
    [[nodiscard]] __device__ int64_t index_from(int64_t corner) const {
        return corner + staged_index(all_.a, position());
    }
    [[nodiscard]] __device__ int64_t own_row() const { return index_from(top_); }

    [[nodiscard]] __device__ bool has_pivot() const {
        return own_row() < all_.a.rows() && !all_.a.has(WAVEBLAS_UNIT_DIAGONAL);
    }

    /// The zeros that stand for what is not stored would turn an infinite unknown into NaN. So once
    /// there is such an unknown, each term is tested.
    __device__ static bool needs_tests(const Unknowns& unknowns) {
        return wave_any(!is_finite(unknowns[0]) || !is_finite(unknowns[Cols - 1]));
    }
    [[nodiscard]] __device__ bool is_term(int64_t left, int j) const {
        const int64_t col = left + staged_index(all_.a, j);
        return col < all_.a.rows() && col != own_row() && all_.a.is_stored(own_row(), col);
    }

    __device__ static void subtract(T factor, const Unknowns& unknowns, Unknowns& rest) {
        rest = make_pack<Cols>([&](int i) { return multiply_add(-factor, unknowns[i], rest[i]); });
    }

    [[nodiscard]] __device__ Unknowns solve(Unknowns rest) const {
        const T* const a = all_.a.start_of(member_);
        const int step = is_upper() ? -chain_side : chain_side;
        const int64_t far = is_upper()
                                ? at_least(top_, all_.a.stored_cols(top_ + chain_side - 1).end - 1)
                                : all_.a.stored_cols(top_).begin;
        int64_t left = far & -chain_side;
        TileShare<T> next;
        stage_diagonal(a);
        if (left != top_) next.load(all_.a, a, top_, left);
        if (left == top_) __syncthreads();

        const bool works = wave_any(cols_ > 0);
#pragma unroll 1
        while (left != top_) {
            next.store(all_.a, tiles_.current);
            if (left + step != top_) next.load(all_.a, a, top_, left + step);
            __syncthreads();
            if (works) subtract_tile(left, rest);
            left += step;
            if (left != top_) __syncthreads();
        }
        if (!works) return {};
        const Unknowns unknowns = substitute(rest);
        return needs_tests(unknowns) ? substitute_with_care(rest) : unknowns;
    }

    /// Takes the pivots out of the tile.
    __device__ void stage_diagonal(const T* a) const {
        TileShare<T> share;
        share.load(all_.a, a, top_, top_);
        share.store(all_.a, tiles_.diagonal);
        __syncthreads();
        if (team() != 0) return;
        T& element = tiles_.diagonal[position()][position()];
        const T pivot = has_pivot() ? element : from_parts<T>(1, 0);
        element = {};
        tiles_.pivots[position()] = pivot;
        tiles_.reciprocals[position()] = Reciprocal<T>::of(pivot);
    }

    __device__ void subtract_tile(int64_t left, Unknowns& rest) const {
        const int64_t source = index_from(left);
        const int wanted = source < all_.a.rows() ? cols_ : 0;
        Mailbox<T> seen[Cols] = {};
        wait_until([&] {
#pragma unroll
            for (int i = 0; i < Cols; ++i) {
                if (i < wanted) seen[i] = mailbox(source, i).look();
            }
            return seen[0].has_arrived() && seen[Cols - 1].has_arrived();
        });
        const Unknowns own = make_pack<Cols>([&](int i) { return seen[i].value(); });
        auto& unknowns = tiles_.unknowns[team()];
        unknowns[position()] = own;
        wave_barrier();

        const T* const factors = tiles_.current[position()];
        if (needs_tests(own)) {
#pragma unroll 1
            for (int j = 0; j < chain_side; ++j) {
                if (is_term(left, j)) subtract(factors[j], unknowns[j], rest);
            }
            return;
        }
        Unknowns sums[4 / Cols] = {};  // Several, so that they wait less for each other.
#pragma unroll 8
        for (int j = 0; j < chain_side; ++j)
            subtract(factors[j], unknowns[j], sums[j % (4 / Cols)]);
#pragma unroll
        for (const Unknowns& sum : sums) rest = rest + sum;
    }

    [[nodiscard]] __device__ static Unknowns from_lane(const Unknowns& unknowns, int j) {
        return wave_shuffle(unknowns, (thread_index() & -chain_side) + j);
    }

    /// A shuffle takes longer than a division. So if that is little work, all lanes solve for a few
    /// unknowns between shuffles, with the same bits as their owners.
    [[nodiscard]] __device__ Unknowns substitute(Unknowns rest) const {
        constexpr int few = Cols == 1 && !is_complex_v<T> ? 4 : 1;
        const auto divided = [&](const Unknowns& numbers, int row) {
            const Reciprocal<T> reciprocal = tiles_.reciprocals[row];
            return make_pack<Cols>([&](int i) { return reciprocal.times(numbers[i]); });
        };
#pragma unroll
        for (int top = 0; top < chain_side; top += few) {
            Unknowns others[few];
#pragma unroll
            for (int j = 0; j < few; ++j) others[j] = from_lane(rest, top + j);
#pragma unroll
            for (int j = 0; j < few; ++j) {
                const Unknowns unknowns = divided(others[j], top + j);
#pragma unroll
                for (int i = j + 1; i < few; ++i)
                    subtract(tiles_.diagonal[top + i][top + j], unknowns, others[i]);
                subtract(tiles_.diagonal[position()][top + j], unknowns, rest);
            }
        }
        return divided(rest, position());
    }

    [[nodiscard]] __device__ Unknowns substitute_with_care(Unknowns rest) const {
#pragma unroll 1
        for (int j = 0; j < chain_side; ++j) {
            if (j == position() && has_pivot())
                rest = make_pack<Cols>([&](int i) { return rest[i] / tiles_.pivots[j]; });
            const Unknowns unknowns = from_lane(rest, j);
            if (is_term(top_, j)) subtract(tiles_.diagonal[position()][j], unknowns, rest);
        }
        return rest;
    }

    const Chains<T>& all_;
    ChainTiles<T, Cols>& tiles_;
    int64_t member_;
    int64_t top_;
    int64_t col_;  ///< The team's first,
    int cols_;     ///< and how many it has.
};

template <class T>
constexpr int chain_blocks = !is_complex_v<T> ? 4
                             : sizeof(T) == 8 ? 3
                                              : 2;

template <class T, int Cols>
__global__ WAVEBLAS_LAUNCH_BOUNDS(chain_threads,
                                  chain_blocks<T>) void trsm_chain_kernel(Chains<T> argument) {
    await_previous_kernel();
    const auto& all = platform::argument_at<0>(argument);
    int64_t& ticket = shared_memory<ChainTiles<T, Cols>>()->ticket;
    if (thread_index() == 0)
        ticket = static_cast<int64_t>(atomicAdd(platform::in_device_memory(all.tickets), 1ULL) + 1);
    __syncthreads();
    const auto [step, chain] = all.chains.divide(ticket);
    const int64_t links = ceil_div(all.a.rows(), chain_side);
    if (step >= links) return;
    const auto [member, across] = all.chains_per_member.divide(chain);
    const int64_t top = (all.a.has(WAVEBLAS_UPPER) ? links - 1 - step : step) * chain_side;
    ChainLink<T, Cols>(all, member, top, across * chain_teams * Cols).run();
}

/// With one a link takes less time, and with two each element of `a` serves twice.
inline int cols_per_team(const waveblas_matrix& d) {
    return d.cols <= 4 * chain_teams ? 1 : 2;
}

inline int64_t count_chains(const waveblas_matrix& d) {
    return ceil_div(d.cols, chain_teams * cols_per_team(d)) * d.batch.count;
}

/// The scratch memory for `rows` rows of `d`.
template <class T>
int64_t chain_bytes(const waveblas_matrix& d, int64_t rows) {
    return pack_bytes + d.batch.count * d.cols * rows * sizeof(T);
}

template <class T>
void launch_chains(const Context& context, char* memory, const Scalar& alpha,
                   const waveblas_matrix& a, const waveblas_matrix& b, const waveblas_matrix& d) {
    fill_bytes(context, memory, chain_bytes<T>(d, d.rows), 0xff);
    const bool is_single = cols_per_team(d) == 1;
    launch(context, is_single ? trsm_chain_kernel<T, 1> : trsm_chain_kernel<T, 2>,
           {count_chains(d) * ceil_div(d.rows, chain_side), chain_threads,
            is_single ? sizeof(ChainTiles<T, 1>) : sizeof(ChainTiles<T, 2>)},
           {StructuredView<T>(a), DenseView<T>(b), DenseView<T>(d), ScalarArgument<T>(alpha),
            d.cols, Divider(count_chains(d)), Divider(count_chains(d) / d.batch.count),
            reinterpret_cast<unsigned long long*>(memory),
            reinterpret_cast<Mailbox<T>*>(memory + pack_bytes), is_conjugated(b)});
}

}  // namespace waveblas
