// Substitution for a few right sides, in one launch. Blocks draw their rows in the order in which
// those are solved for. Each loads a tile of `a`, waits in their mailboxes for the unknowns that it
// meets, and so goes on to the diagonal, which one wavefront solves.
#pragma once

#include "dense/level3/trsm/trsm.hpp"
#include "device/coefficient.hpp"
#include "device/divider.hpp"
#include "device/mailbox.hpp"
#include "device/structured_view.hpp"
#include "device/wave.hpp"

namespace waveblas {

constexpr int chain_side = 32;
constexpr int chain_threads = 128;

/// Divides in three steps, where a true division takes a dozen that the next unknown must wait for.
template <class T>
class Pivot {
public:
    __device__ explicit Pivot(T value) : value_(value), reciprocal_(from_parts<T>(1, 0) / value) {
        // A reciprocal that is not normal makes way for the true division.
        if (magnitude(reciprocal_) < std::numeric_limits<Real<T>>::min() * 4)
            reciprocal_ = from_parts<T>(std::numeric_limits<Real<T>>::quiet_NaN(), 0);
    }

    [[nodiscard]] __device__ T divide(T number) const {
        const T guess = number * reciprocal_;
        const T quotient = multiply_add(multiply_add(-value_, guess, number), reciprocal_, guess);
        const bool is_finite = magnitude(quotient) <= std::numeric_limits<Real<T>>::max();
        return is_finite ? quotient : number / value_;
    }

private:
    T value_;
    T reciprocal_;
};

template <class T>
struct Chains {
    StructuredView<T> a;
    DenseView<T> b, d;
    ScalarArgument<T> alpha;
    Divider chains;  ///< One for each column of each member.
    Divider cols;
    unsigned long long* tickets;  ///< All bits are set, here and in the mailboxes.
    Mailbox<T>* mailboxes;
    bool conjugate_b;
};

template <class T>
struct ChainTiles {
    T diagonal[chain_side][chain_side + 1];
    T products[chain_side][chain_side + 1];
    int64_t ticket;
};

/// A block's rows of one chain. Neighbouring threads own elements that are neighbours in `a`.
template <class T>
class ChainLink {
public:
    __device__ ChainLink(const Chains<T>& all, int64_t chain, int64_t top)
        : all_(all), chain_(chain), top_(top), rows_(at_most(chain_side, all.a.rows() - top)) {}

    /// The thread of a row gets its unknown.
    [[nodiscard]] __device__ T solve(ChainTiles<T>& tiles, const T* a, T right_side) const {
        const Elements diagonal = load_tile(a, top_);
#pragma unroll
        for (int i = 0; i < own; ++i) tiles.diagonal[row(i)][col(i)] = conjugated(diagonal[i]);
        __syncthreads();
        const bool has_pivot = position() < rows_ && !all_.a.has(WAVEBLAS_UNIT_DIAGONAL);
        const Pivot<T> pivot(has_pivot ? tiles.diagonal[position()][position()]
                                       : from_parts<T>(1, 0));

        const Elements products = sum_tiles(a);
#pragma unroll
        for (int i = 0; i < own; ++i) tiles.products[row(i)][col(i)] = products[i];
        __syncthreads();
        if (thread_index() >= warpSize) return {};
        T sums[4] = {};
#pragma unroll
        for (int j = 0; j < chain_side; ++j)
            sums[j % 4] = sums[j % 4] + tiles.products[position()][j];
        return substitute(tiles, pivot, right_side - ((sums[0] + sums[1]) + (sums[2] + sums[3])));
    }

    [[nodiscard]] __device__ Mailbox<T>& mailbox(int64_t unknown) const {
        return platform::in_device_memory(all_.mailboxes)[chain_ * all_.a.rows() + unknown];
    }

private:
    static constexpr int own = chain_side * chain_side / chain_threads;
    using Elements = Pack<T, own>;

    __device__ static int position() { return thread_index() % chain_side; }
    __device__ static int line(int i) { return thread_index() / chain_side * own + i; }
    [[nodiscard]] __device__ int row(int i) const {
        return all_.a.is_by_columns() ? position() : line(i);
    }
    [[nodiscard]] __device__ int col(int i) const {
        return all_.a.is_by_columns() ? line(i) : position();
    }
    [[nodiscard]] __device__ bool is_upper() const { return all_.a.has(WAVEBLAS_UPPER); }
    [[nodiscard]] __device__ T conjugated(T element) const {
        return conjugate_if(all_.a.has(WAVEBLAS_CONJUGATE), element);
    }

    /// A bit for each of the thread's elements that is stored, in the tile at `left`.
    [[nodiscard]] __device__ unsigned stored_in(int64_t left) const {
        const int cols = at_most(chain_side, all_.a.rows() - left);
        unsigned bits = 0;
#pragma unroll
        for (int i = 0; i < own; ++i) {
            if (row(i) < rows_ && col(i) < cols && all_.a.is_stored(top_ + row(i), left + col(i)))
                bits |= 1U << i;
        }
        return platform::opaque_integer(bits);
    }

    [[nodiscard]] __device__ Elements load_tile(const T* a, int64_t left) const {
        const unsigned stored = stored_in(left);
        return make_pack<own>([&](int i) {
            return (stored >> i & 1) != 0 ? a[all_.a.offset_of(top_ + row(i), left + col(i))] : T{};
        });
    }

    /// Adds up, place by place, the products in the tiles off the diagonal.
    [[nodiscard]] __device__ Elements sum_tiles(const T* a) const {
        const int64_t far = is_upper() ? all_.a.stored_cols(top_ + rows_ - 1).end - 1
                                       : all_.a.stored_cols(top_).begin;
        Elements sums{};
#pragma unroll 1
        for (int64_t left = far & -chain_side; is_upper() ? left > top_ : left < top_;
             left += is_upper() ? -chain_side : chain_side) {
            const Elements elements = load_tile(a, left);
            const unsigned stored = stored_in(left);
            const Mailbox<T>& source = mailbox(at_most(all_.a.rows() - 1, left + position()));
            Mailbox<T> seen{};
            wait_until([&] { return (seen = source.look()).has_arrived(); });
            sums = make_pack<own>([&](int i) {
                const T unknown =
                    all_.a.is_by_columns() ? wave_shuffle(seen.value(), line(i)) : seen.value();
                return (stored >> i & 1) != 0
                           ? multiply_add(conjugated(elements[i]), unknown, sums[i])
                           : sums[i];
            });
        }
        return sums;
    }

    [[nodiscard]] __device__ T substitute(const ChainTiles<T>& tiles, const Pivot<T>& pivot,
                                          T rest) const {
        const int own_row = position();
        const bool is_unit = all_.a.has(WAVEBLAS_UNIT_DIAGONAL);
        const IndexRange stored = all_.a.stored_cols(top_ + own_row);
        const int first = at_most(chain_side, at_least(0, stored.begin - top_));
        const int end = at_most(chain_side, stored.end - top_);
#pragma unroll 1
        for (int step = 0; step < rows_; ++step) {
            const int j = is_upper() ? rows_ - 1 - step : step;
            const T factor = tiles.diagonal[own_row][j];
            if (own_row == j && !is_unit) rest = pivot.divide(rest);
            const T unknown = wave_shuffle(rest, j);
            if (own_row != j && j >= first && j < end) rest = multiply_add(-factor, unknown, rest);
        }
        return rest;
    }

    const Chains<T>& all_;
    int64_t chain_;
    int64_t top_;
    int rows_;
};

template <class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(chain_threads, 2) void trsm_chain_kernel(Chains<T> argument) {
    await_previous_kernel();
    const auto& all = platform::argument_at<0>(argument);
    auto& tiles = *shared_memory<ChainTiles<T>>();
    if (thread_index() == 0)
        tiles.ticket =
            static_cast<int64_t>(atomicAdd(platform::in_device_memory(all.tickets), 1ULL) + 1);
    __syncthreads();
    const auto [step, chain] = all.chains.divide(tiles.ticket);
    const int64_t links = ceil_div(all.a.rows(), chain_side);
    if (step >= links) return;
    const auto [member, col] = all.cols.divide(chain);
    const int64_t top = (all.a.has(WAVEBLAS_UPPER) ? links - 1 - step : step) * chain_side;
    const int64_t row = top + thread_index();
    const bool has_row = thread_index() < chain_side && row < all.a.rows();

    const ChainLink<T> link(all, chain, top);
    T unknown{};
    if (const auto alpha = all.alpha.load(); !alpha.equals(0)) {
        if (has_row)
            unknown = alpha.times(conjugate_if(all.conjugate_b, *all.b.at(member, row, col)));
        unknown = link.solve(tiles, all.a.start_of(member), unknown);
    }
    if (!has_row) return;
    link.mailbox(row).send(unknown);
    *all.d.at(member, row, col) = unknown;
}

template <class T>
void launch_chains(Context& context, const TrsmCall& call) {
    const auto& [alpha, a, b, beta, c, d] = call;
    const int64_t chains = d.cols * d.batch.count;
    const int64_t bytes = pack_bytes + chains * d.rows * sizeof(T);
    Scratch scratch(context);
    char* const memory = scratch.take<char>(bytes);
    scratch.clear(memory, bytes, 0xff);
    launch(context, trsm_chain_kernel<T>,
           {chains * ceil_div(d.rows, chain_side), chain_threads, sizeof(ChainTiles<T>)},
           {StructuredView<T>(a), DenseView<T>(b), DenseView<T>(d), ScalarArgument<T>(alpha),
            Divider(chains), Divider(d.cols), reinterpret_cast<unsigned long long*>(memory),
            reinterpret_cast<Mailbox<T>*>(memory + pack_bytes), is_conjugated(b)});
}

}  // namespace waveblas
