// sddmm if the terms of each sum are neighbours in both factors, and rows, columns and strides fit
// 32 bits. A wavefront owns a *span* of entries, and takes them a lane each. A team of lanes shares
// the sums of its entries, and so reads whole lines of the cache.
#pragma once

#include "device/pack.hpp"
#include "device/teams.hpp"
#include "sparse/products/sddmm/sddmm_operands.hpp"

namespace waveblas {

constexpr int line_threads = 128;
constexpr int line_team = 8;
constexpr int own_terms_in_flight = 4;

/// Finds the rows of a span's entries, from the ends of a row for each lane.
template <int Lanes>
class SpanRows {
public:
    template <class T>
    __device__ SpanRows(const SparseView<T>& c, int64_t first) : first_(first) {
        if (!c.offsets.exists()) return;
        const int64_t row = wave_partition_point<Lanes>(
            0, c.lines - 1, [&](int64_t line) { return c.offsets[line + 1] <= first; });
        start_at(c, static_cast<int>(row));
    }

    /// For places in the span that rise with the lanes, and from one call to the next.
    template <class T>
    __device__ int find(const SparseView<T>& c, int place) {
        if (!c.offsets.exists()) return static_cast<int>(c.line_indices[first_ + place]);
        if (wave_any(wave_shuffle(end_, Lanes - 1) <= place)) {
            const auto row = static_cast<int>(c.line_of(first_ + place, first_row_));
            start_at(c, wave_shuffle(row, Lanes - 1));
            return row;
        }
        int passed = 0;
#pragma unroll
        for (int leap = Lanes / 2; leap > 0; leap /= 2)
            passed += wave_shuffle(end_, passed + leap - 1) <= place ? leap : 0;
        return first_row_ + passed;
    }

private:
    template <class T>
    __device__ void start_at(const SparseView<T>& c, int row) {
        first_row_ = row;
        end_ =
            at_most(INT32_MAX,
                    c.offsets[at_most(c.lines, int64_t{row} + 1 + lane_index<Lanes>())] - first_);
    }

    int64_t first_;
    int first_row_ = 0;
    int end_ = 0;
};

/// A lane's terms of one line of a factor: `Width` neighbours in each of two runs of its team.
template <class T, int Width>
struct LineTerms {
    static constexpr int run = line_team * Width;
    Pack<T, Width> packs[2] = {};

    /// With zeros past the `left` that there are from `first` on.
    __device__ void load(const T& first, int left) {
#pragma unroll
        for (int i = 0; i < 2; ++i) {
            if (i * run >= left) continue;
            if constexpr (Width == 1) {
                packs[i] = single((&first)[i * run]);
            } else {
                packs[i] = load_aligned(&first + i * run);
            }
        }
    }

    [[nodiscard]] __device__ T times(bool conjugates, const LineTerms& other) const {
        T sum{};
#pragma unroll
        for (int i = 0; i < 2 * Width; ++i)
            sum = multiply_add(conjugate_if(conjugates, packs[i / Width][i % Width]),
                               other.packs[i / Width][i % Width], sum);
        return sum;
    }
};

/// Gives each lane the sum for its `row` and `column`.
template <int Width, class T>
__device__ T sum_along_lines(const Sampling<T>& sampling, int row, int column) {
    using Terms = LineTerms<T, Width>;
    constexpr int abreast = 4;
    const int rank = thread_index() % line_team, terms = static_cast<int>(sampling.terms);
    // a * conj(b) = conj(conj(a) * b)
    const bool conjugates = sampling.a.conjugates != sampling.b.conjugates;
    T total{};
#pragma unroll 1
    for (int first = 0; first < terms; first += 2 * Terms::run) {
        const int term = first + rank * Width;
        const Strided<const T, int> a(sampling.a.data + term, sampling.a.line_stride),
            b(sampling.b.data + term, sampling.b.line_stride);
        Terms left;
        int left_row = -1;
#pragma unroll 1
        for (int done = 0; done < line_team; done += abreast) {
            const int owner = thread_index() - rank + done;
            Terms right[abreast];
            int rows[abreast];
#pragma unroll
            for (int i = 0; i < abreast; ++i) {
                right[i].load(b[wave_shuffle(column, owner + i)], terms - term);
                rows[i] = wave_shuffle(row, owner + i);
            }
            T sums[abreast];
#pragma unroll
            for (int i = 0; i < abreast; ++i) {
                if (rows[i] != left_row) left.load(a[rows[i]], terms - term);
                left_row = rows[i];
                sums[i] = left.times(conjugates, right[i]);
            }
            const T sum = team_sums<line_team>(sums);
            if ((rank & -abreast) == done) total = total + sum;
        }
    }
    return conjugate_if(sampling.b.conjugates, total);
}

/// The same if each entry has a `team` of lanes to itself: a lone lane for a short sum, or many
/// if the entries are too few to fill the device.
template <class T>
__device__ T sum_in_team(const Sampling<T>& sampling, int row, int column, int team) {
    constexpr int in_flight = own_terms_in_flight;
    const T* const a = platform::in_device_memory(sampling.a.data) + row * sampling.a.line_stride;
    const T* const b =
        platform::in_device_memory(sampling.b.data) + column * sampling.b.line_stride;
    const auto terms = static_cast<int>(sampling.terms);
    const bool conjugates = sampling.a.conjugates != sampling.b.conjugates;
    T sum{};
#pragma unroll 1
    for (int first = thread_index() & (team - 1); first < terms; first += in_flight * team) {
        const auto load = [&](const T* line) {
            return make_pack<in_flight>(
                [&](int i) { return first + i * team < terms ? line[first + i * team] : T{}; });
        };
        const auto left = load(a), right = load(b);
#pragma unroll
        for (int i = 0; i < in_flight; ++i)
            sum = multiply_add(conjugate_if(conjugates, left[i]), right[i], sum);
    }
    return conjugate_if(sampling.b.conjugates, team_sum(sum, team));
}

struct LineSchedule {
    int span;
    bool has_packs;
    int own_team_log2;
};

template <class T>
constexpr int line_blocks = is_complex_v<T>  ? 4
                            : sizeof(T) == 8 ? 5
                                             : 6;

template <class T, int Lanes, bool OwnTeams>
__global__ WAVEBLAS_LAUNCH_BOUNDS(
    line_threads,
    platform::tight_on_hopper(line_blocks<T>)) void sddmm_lines_kernel(Sampling<T> argument,
                                                                       LineSchedule schedule) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const Sampling<T>& sampling = platform::argument_at<0>(argument);
    const SparseView<T>& c = sampling.c;
    const int span = schedule.span, team_log2 = OwnTeams ? schedule.own_team_log2 : 0;
    const int first_place = lane_index<Lanes>() >> team_log2, step = Lanes >> team_log2;
    const bool reads_factors = !sampling.alpha.load().equals(0),
               reads_old = !sampling.beta.load().equals(0);
    // The offsets decide the entries, so the grid may have to go round again.
    for (int64_t first = c.first_entry() + wave_index<Lanes>() * span; first < c.end_entry();
         first += grid_blocks() * (line_threads / Lanes) * span) {
        const int count = at_most(span, c.end_entry() - first);
        const auto column_at = [&](int place) {
            return c.positions.template stored<int>(first + at_most(count - 1, place));
        };
        int next_column = column_at(first_place);
        SpanRows<Lanes> rows(c, first);
#pragma unroll 1
        for (int place = first_place; wave_any(place < count); place += step) {
            T* const values = platform::in_device_memory(const_cast<T*>(c.values)) + first;
            const bool writes = place < count && (platform::opaque_integer(thread_index()) &
                                                  ((1 << team_log2) - 1)) == 0;
            const T old = writes && reads_old ? values[place] : T{};
            const int column = next_column - c.positions.base(),
                      row = rows.find(c, at_most(count - 1, place));
            next_column = column_at(place + step);
            T sum{};
            if constexpr (OwnTeams) {
                if (reads_factors) sum = sum_in_team(sampling, row, column, 1 << team_log2);
            } else if (reads_factors) {
                sum = schedule.has_packs ? sum_along_lines<pack_width<T>>(sampling, row, column)
                                         : sum_along_lines<1>(sampling, row, column);
            }
            const LinearCombination<T> combine{sampling.alpha.load(), sampling.beta.load()};
            if (writes) values[place] = combine(single(sum), single(old))[0];
        }
    }
}

/// Longer sums would drift, or leave processors idle.
inline bool suits_lines(const Device& device, const SddmmCall& call) {
    constexpr int most_terms = 1024, short_terms = 64;
    const int64_t terms = call.a.cols, size = type_info(call.a.type).size;
    return call.a.col_stride == 1 && call.b.row_stride == 1 && terms <= most_terms &&
           call.c.entries >= (terms - short_terms) * device.processors &&
           std::max({call.c.rows, call.c.cols, call.a.row_stride * size,
                     call.b.col_stride * size}) < INT32_MAX;
}

/// A lane keeps at least a step's terms, and the device is no more than half full.
inline int own_team_log2(const Device& device, const SddmmCall& call) {
    constexpr int64_t threads = 384;
    const int64_t team = std::min({threads * device.processors / at_least(1, call.c.entries),
                                   call.a.cols / own_terms_in_flight, int64_t{device.wavefront}});
    return ceil_log2(team / 2 + 1);
}

template <class T>
void launch_lines(const Context& context, const SddmmCall& call) {
    const bool has_packs = has_vectorizable_columns<T>(waveblas_transposed(call.a)) &&
                           has_vectorizable_columns<T>(call.b);
    // Sums that shared teams finish in two steps gain nothing from teams of their own.
    const int shared_step = 2 * line_team * (has_packs ? pack_width<T> : 1);
    const bool is_short = call.a.cols <= line_team;
    const int team_log2 =
        is_short || call.a.cols > 2 * shared_step ? own_team_log2(context.device, call) : 0;
    with_wavefront(context, [&]<int Lanes>() {
        // Long spans share the search for their first row among more entries.
        constexpr int waves = line_threads / Lanes, most_turns = 16;
        const int turn = Lanes >> team_log2;
        const int64_t turns = ceil_div(at_least(1, call.c.entries), turn);
        const int own_turns = at_most(
            most_turns, at_least(1, turns / (line_blocks<T> * waves * context.device.processors)));
        launch(context,
               is_short || team_log2 > 0 ? sddmm_lines_kernel<T, Lanes, true>
                                         : sddmm_lines_kernel<T, Lanes, false>,
               {ceil_div(turns, waves * own_turns), line_threads}, Sampling<T>(call),
               {own_turns * turn, has_packs, team_log2});
    });
}

}  // namespace waveblas
