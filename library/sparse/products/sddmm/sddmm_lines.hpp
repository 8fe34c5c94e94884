// sddmm if the terms of each sum are neighbours in both factors, and rows, columns and strides fit
// 32 bits. A wavefront owns a *span* of entries, and takes them a lane each.
#pragma once

#include "sparse/products/sddmm/sddmm_sums.hpp"

namespace waveblas {

constexpr int line_threads = 128;
constexpr int offsets_per_sector = sector_bytes / sizeof(int32_t);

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

struct LineSchedule {
    int span;
    bool has_packs;
    int own_team_log2;
};

/// Blocks that a processor holds.
template <class T>
constexpr int line_blocks(bool owns_teams) {
    if (owns_teams) return sizeof(T) <= 8 ? 9 : 7;
    return sizeof(T) == 4 ? 7 : sizeof(T) == 8 ? 5 : 4;
}

template <class T, int Lanes, bool OwnTeams, int Blocks = line_blocks<T>(OwnTeams)>
__global__ WAVEBLAS_LAUNCH_BOUNDS(
    line_threads,
    platform::tight_on_hopper(Blocks)) void sddmm_lines_kernel(Sampling<T> argument,
                                                               LineSchedule schedule) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const Sampling<T>& sampling = platform::argument_at<0>(argument);
    const SparseView<T>& c = sampling.c;
    const int span = schedule.span, team_log2 = OwnTeams ? schedule.own_team_log2 : 0;
    const int first_place = lane_index<Lanes>() >> team_log2, step = Lanes >> team_log2;
    const bool reads_factors = !sampling.alpha.load().equals(0),
               reads_old = !sampling.beta.load().equals(0);
    // A short call would otherwise wait for memory in each round of the search for rows.
    if (const int64_t row = grid_index() * offsets_per_sector;
        OwnTeams && c.offsets.exists() && row < c.lines)
        c.offsets.prefetch(row);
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
                    sum =
                        schedule.has_packs
                            ? sum_in_own_team<pack_width<T>>(sampling, row, column, 1 << team_log2)
                            : sum_in_own_team<1>(sampling, row, column, 1 << team_log2);
            } else if (reads_factors) {
                sum = schedule.has_packs
                          ? sum_in_shared_team<shared_pack_width<T>>(sampling, row, column)
                          : sum_in_shared_team<1>(sampling, row, column);
            }
            const LinearCombination<T> combine{sampling.alpha.load(), sampling.beta.load()};
            if (writes) values[place] = combine(single(sum), single(old))[0];
        }
    }
}

/// Longer sums would drift.
inline bool suits_lines(const SddmmCall& call) {
    constexpr int most_terms = 1024;
    const int64_t terms = call.a.cols, size = type_info(call.a.type).size;
    return call.a.col_stride == 1 && call.b.row_stride == 1 && terms <= most_terms &&
           std::max({call.c.rows, call.c.cols, call.a.row_stride * size,
                     call.b.col_stride * size}) < INT32_MAX;
}

/// The lanes that each entry has to itself, as a power of two; or -1 if teams are better shared.
/// Measured on an H100.
inline int own_team_log2(const Device& device, const SddmmCall& call) {
    constexpr int64_t half_full = 384, lone_bytes = 96, lone_single_terms = 14;
    constexpr int64_t long_bytes = 256;  // Such sums are worth a fuller device.
    const int size = type_info(call.a.type).size;
    const int64_t terms = call.a.cols, bytes = terms * size;
    const int64_t least_terms = at_most(4, own_run_bytes / size);  // For each lane.
    const int64_t filling =
        std::min({half_full * device.processors / at_least(1, call.c.entries), terms / least_terms,
                  int64_t{device.wavefront}, ceil_div(bytes, own_run_bytes)});
    const int filling_log2 = ceil_log2(filling / 2 + 1);
    const bool is_short =
        bytes <= lone_bytes && (terms <= lone_single_terms || bytes % pack_bytes == 0);
    if (!is_short && filling_log2 == 0) return -1;
    return at_most(ceil_log2(device.wavefront), filling_log2 + (bytes > long_bytes ? 1 : 0));
}

/// Long spans share the search for their first row among more entries, but with long lines a round
/// of them would outgrow the cache. Rounds are whole, since a short one takes as long as the
/// others.
inline int turns_per_span(int64_t turns, int64_t resident_waves, int64_t line_bytes) {
    const int64_t most_turns = std::clamp<int64_t>(2048 / at_least(1, line_bytes), 1, 16);
    const int64_t rounds = ceil_div(turns, most_turns * resident_waves);
    return static_cast<int>(ceil_div(turns, rounds * resident_waves));
}

template <class T>
void launch_lines(const Context& context, const SddmmCall& call) {
    const int team_log2 = own_team_log2(context.device, call);
    const bool owns_teams = team_log2 >= 0;
    const auto is_vectorizable =
        owns_teams ? has_whole_packs<T> : has_whole_packs<T, shared_pack_width<T>>;
    const bool has_packs = is_vectorizable(waveblas_transposed(call.a)) && is_vectorizable(call.b);
    with_wavefront(context, [&]<int Lanes>() {
        constexpr int waves = line_threads / Lanes;
        const int turn = Lanes >> at_least(0, team_log2);
        const int64_t turns = ceil_div(at_least(1, call.c.entries), turn);
        const int resident = line_blocks<T>(owns_teams) * context.device.processors;
        const int own_turns =
            turns_per_span(turns, waves * resident, call.a.cols * int64_t{sizeof(T)});
        launch(
            context,
            owns_teams ? sddmm_lines_kernel<T, Lanes, true> : sddmm_lines_kernel<T, Lanes, false>,
            {ceil_div(turns, waves * own_turns), line_threads}, Sampling<T>(call),
            {own_turns * turn, has_packs, team_log2});
    });
}

}  // namespace waveblas
