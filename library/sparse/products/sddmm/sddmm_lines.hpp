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
constexpr int own_run_bytes = 32;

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

template <int Width, class T>
__device__ Pack<T, Width> load_terms(const T* first) {
    if constexpr (Width == 1) {
        return single(*first);
    } else {
        return load_aligned(first);
    }
}

/// A lane's terms of one line of a factor: `Width` neighbours in each of two runs of its team.
template <class T, int Width>
struct LineTerms {
    static constexpr int run = line_team * Width;
    Pack<T, Width> packs[2] = {};

    /// With zeros past the `left` that there are from `first` on.
    __device__ void load(const T& first, int left) {
#pragma unroll
        for (int i = 0; i < 2; ++i) {
            if (i * run < left) packs[i] = load_terms<Width>(&first + i * run);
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

/// The same if each entry has a `team` of lanes to itself: a few lanes for a short sum, or many
/// if the entries are too few to fill the device. A lane takes runs of neighbouring terms.
template <int Width, class T>
__device__ T sum_in_team(const Sampling<T>& sampling, int row, int column, int team) {
    constexpr int run = own_run_bytes / sizeof(T), loads = run / Width;
    const int first = (thread_index() & (team - 1)) * run;
    const T* a = &Strided<const T, int>(sampling.a.data + first, sampling.a.line_stride)[row];
    const T* b = &Strided<const T, int>(sampling.b.data + first, sampling.b.line_stride)[column];
    const bool conjugates = sampling.a.conjugates != sampling.b.conjugates;
    T sum{};
#pragma unroll 1
    for (int left = static_cast<int>(sampling.terms) - first; left > 0; left -= team * run) {
        Pack<T, Width> of_a[loads] = {}, of_b[loads] = {};
#pragma unroll
        for (int i = 0; i < loads; ++i) {
            if (i > 0 && i * Width >= left) continue;
            of_a[i] = load_terms<Width>(a + i * Width);
            of_b[i] = load_terms<Width>(b + i * Width);
        }
#pragma unroll
        for (int i = 0; i < run; ++i)
            sum = multiply_add(conjugate_if(conjugates, of_a[i / Width][i % Width]),
                               of_b[i / Width][i % Width], sum);
        a = platform::opaque_pointer(a + team * run);
        b = platform::opaque_pointer(b + team * run);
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
                if (reads_factors)
                    sum = schedule.has_packs
                              ? sum_in_team<pack_width<T>>(sampling, row, column, 1 << team_log2)
                              : sum_in_team<1>(sampling, row, column, 1 << team_log2);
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

/// For sums that teams of their own do fastest even on a full device; else -1. Measured on an H100.
constexpr int short_sum_team_log2(int64_t line_bytes, int64_t element_bytes) {
    constexpr int all_banks = 128;  // Lone lanes would meet in one bank of the cache.
    if (element_bytes == 4) return line_bytes <= 96 ? 0 : -1;
    if (line_bytes <= 160) return line_bytes == all_banks ? 1 : 0;
    return line_bytes <= 48 * element_bytes ? 2 : -1;
}

/// The lanes that each entry has to itself, as a power of two; or -1 if teams are better shared.
inline int own_team_log2(const Device& device, const SddmmCall& call, bool has_packs) {
    constexpr int64_t half_full = 384, least_terms = 4;
    const int64_t terms = call.a.cols, size = type_info(call.a.type).size;
    const int64_t filling =
        std::min({half_full * device.processors / at_least(1, call.c.entries), terms / least_terms,
                  int64_t{device.wavefront}, ceil_div(terms * size, own_run_bytes)});
    const int filling_log2 = ceil_log2(filling / 2 + 1);
    const int64_t shared_step = 2 * line_team * (has_packs ? pack_bytes / size : 1);
    const bool fills_shared_teams = has_packs && terms > 0 && terms % shared_step == 0;
    if (const int fastest = short_sum_team_log2(terms * size, size);
        fastest >= 0 && !fills_shared_teams)
        return at_least(filling_log2, fastest);
    // Sums that shared teams finish in two steps gain nothing from teams of their own.
    return terms > 2 * shared_step && filling_log2 > 0 ? filling_log2 : -1;
}

template <class T>
void launch_lines(const Context& context, const SddmmCall& call) {
    const bool has_packs = has_vectorizable_columns<T>(waveblas_transposed(call.a)) &&
                           has_vectorizable_columns<T>(call.b);
    const int team_log2 = own_team_log2(context.device, call, has_packs);
    const bool owns_teams = team_log2 >= 0;
    with_wavefront(context, [&]<int Lanes>() {
        // Long spans share the search for their first row among more entries.
        constexpr int waves = line_threads / Lanes, most_turns = 16, own_blocks = 9;
        const int turn = Lanes >> at_least(0, team_log2);
        const int64_t turns = ceil_div(at_least(1, call.c.entries), turn);
        const int places = waves * context.device.processors;
        const int own_turns =
            at_most(most_turns, owns_teams ? ceil_div(turns, own_blocks * places)
                                           : at_least(1, turns / (line_blocks<T> * places)));
        launch(
            context,
            owns_teams ? sddmm_lines_kernel<T, Lanes, true> : sddmm_lines_kernel<T, Lanes, false>,
            {ceil_div(turns, waves * own_turns), line_threads}, Sampling<T>(call),
            {own_turns * turn, has_packs, team_log2});
    });
}

}  // namespace waveblas
