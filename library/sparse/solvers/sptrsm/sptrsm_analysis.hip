// Makes a solve plan: sorts the rows by level and by the size of their teams, cuts each run of like
// rows into tasks, and copies the triangle's pattern in that order.
#include "device/teams.hpp"
#include "sparse/primitives/index_check.hpp"
#include "sparse/primitives/scan.hpp"
#include "sparse/solvers/levels/levels.hpp"
#include "sparse/solvers/sptrsm/sptrsm.hpp"

namespace waveblas {
namespace {

constexpr int analysis_threads = 256;

/// A key is a row's level, above the logarithm of its team.
constexpr int team_bits = 3;

constexpr int levels_per_round = 3;

Grid thread_for_each(int64_t count) {
    return {ceil_div(count, analysis_threads), analysis_threads};
}

/// A thread writes the key by which one row is sorted: its level, and the size of its team.
__global__ __launch_bounds__(analysis_threads) void slot_keys_kernel(RowFacts facts, int64_t rows,
                                                                     int lanes, IndexBuffer keys) {
    await_previous_kernel();
    const int64_t row = grid_index();
    if (row >= rows) return;
    const int team = at_most(lanes, ceil_div(facts.dependencies[row], terms_per_lane));
    keys.set(row,
             int64_t{platform::in_device_memory(facts.levels)[row]} << team_bits | ceil_log2(team));
}

struct Slots {
    RowOrder order;
    int64_t count;
    int lanes;
    int32_t* of_row;
    int32_t* kept_rows;        ///< The plan's copy of the order.
    IndexBuffer starts;        ///< Counts of terms, until they are summed.
    IndexBuffer task_numbers;  ///< Likewise: at first, 1 for a slot that starts a task.

    [[nodiscard]] __device__ int64_t first_from(int64_t key) const {
        return partition_point(int64_t{0}, count,
                               [&](int64_t slot) { return order.keys[slot] < key; });
    }
    [[nodiscard]] __device__ int64_t row(int64_t slot) const {
        return platform::in_device_memory(order.rows)[slot];
    }
};

__device__ inline int team_log2_of(int64_t key) {
    return static_cast<int>(key & ((1 << team_bits) - 1));
}

/// Records each slot's row and counts of terms, and marks the slots that start a task. A thread
/// owns a slot, which is a place in the sorted order of rows.
__global__ __launch_bounds__(analysis_threads) void count_slots_kernel(RowFacts facts,
                                                                       Slots slots) {
    await_previous_kernel();
    const int64_t slot = grid_index();
    if (slot >= slots.count) return;
    const int64_t row = slots.row(slot);
    const int64_t key = slots.order.keys[slot];
    platform::in_device_memory(slots.of_row)[row] = static_cast<int32_t>(slot);
    platform::in_device_memory(slots.kept_rows)[slot] = static_cast<int32_t>(row);
    slots.starts.set(2 * slot, facts.diagonals[row]);
    slots.starts.set(2 * slot + 1, facts.dependencies[row]);
    const int per_task = slots.lanes >> team_log2_of(key);
    slots.task_numbers.set(slot, ((slot - slots.first_from(key)) & (per_task - 1)) == 0 ? 1 : 0);
}

/// A thread writes the task that starts at its slot, if any. The counts and marks have been
/// scanned.
__global__ __launch_bounds__(analysis_threads) void write_tasks_kernel(Slots slots,
                                                                       SolveTask* tasks) {
    await_previous_kernel();
    const int64_t slot = grid_index();
    if (slot >= slots.count || slots.task_numbers[slot] == slots.task_numbers[slot + 1]) return;
    const int64_t key = slots.order.keys[slot];
    // A long row needs a few more levels for each round of its terms.
    const int64_t rounds = (slots.starts[2 * slot + 2] - slots.starts[2 * slot + 1] - 1) /
                           (terms_per_lane * slots.lanes);
    const int64_t gate_level = (key >> team_bits) - 2 - levels_per_round * rounds;
    tasks[slots.task_numbers[slot]] = {
        static_cast<int32_t>(slot),
        at_most(slots.lanes >> team_log2_of(key), slots.first_from(key + 1) - slot),
        team_log2_of(key),
        static_cast<int32_t>(gate_level < 0 ? -1 : slots.first_from(gate_level << team_bits))};
}

/// A team copies the part of a row that lies in the triangle. An upper one is reversed, so that a
/// sorted row waits for its latest dependencies last.
__global__ __launch_bounds__(analysis_threads) void write_terms_kernel(
    SparseView<char> a, IndexArray numbers, bool upper, int team, Slots slots, int32_t* sources,
    IndexBuffer places) {
    await_previous_kernel();
    const int64_t slot = grid_index() >> lowest_bit(team);
    const int rank = thread_index() & (team - 1),
              first_lane = (thread_index() & (slots.lanes - 1)) - rank;
    int64_t row = 0, begin = 0, length = 0, next_diagonal = 0, next_other = 0;
    if (slot < slots.count) {
        row = slots.row(slot);
        begin = a.offsets[row];
        length = a.offsets[row + 1] - begin;
        next_diagonal = slots.starts[2 * slot];
        next_other = slots.starts[2 * slot + 1];
    }
    // Gives each lane that `takes` one the next number.
    const auto number = [&](bool takes, int64_t& next) {
        const uint64_t takers = wave_ballot(takes) >> first_lane << (64 - team);
        next += __builtin_popcountll(takers);
        return next - __builtin_popcountll(takers >> (64 - team + rank));
    };
    for (int64_t i = rank; wave_any(i < length); i += team) {
        const int64_t entry = begin + (upper ? length - 1 - i : i);
        const int64_t column = i < length ? a.positions[entry] : row;
        const bool is_diagonal = i < length && column == row,
                   is_other = upper ? column > row : column < row;
        const int64_t diagonal = number(is_diagonal, next_diagonal),
                      other = number(is_other, next_other);
        if (!is_diagonal && !is_other) continue;
        sources[is_other ? other : diagonal] = platform::in_device_memory(slots.of_row)[column];
        places.set(is_other ? other : diagonal,
                   numbers.exists() ? numbers[entry] : entry - a.first_entry());
    }
}

/// A team has less than a lane for every two terms beyond its first, and each level leaves at most
/// one task of each size of team partly empty.
int64_t most_tasks(const RowFacts& facts, int64_t rows, int lanes) {
    return at_most(rows, (rows + facts.triangle_entries / 2) / lanes + 1 +
                             facts.level_count * (ceil_log2(lanes) + 1));
}

}  // namespace

void analyse_triangle(Context& context, SolvePlan& plan) {
    Scratch scratch(context);
    const bool upper = has_any(plan.subject, WAVEBLAS_UPPER);
    const waveblas_sparse_matrix a = numbered_rows(context, scratch, plan);
    const RowFacts facts = find_levels(context, scratch, plan, a, upper);
    const int lanes = context.device.wavefront;
    plan.level_count = facts.level_count;
    plan.term_type = index_type_for(a.entries);

    const Grid grid = thread_for_each(a.rows);
    const int64_t key_limit = facts.level_count << team_bits;
    const IndexBuffer keys = IndexBuffer::take(scratch, a.rows, key_limit);
    launch(context, slot_keys_kernel, grid, facts, a.rows, lanes, keys);
    const RowOrder order = sort_rows(context, scratch, facts, keys, a.rows, key_limit);

    const int64_t term_bytes = type_info(plan.term_type).size, slot_bytes = sizeof(int32_t);
    const auto [tasks, rows, starts, sources, places] =
        plan.allocate({most_tasks(facts, a.rows, lanes) * int64_t{sizeof(SolveTask)},
                       a.rows * slot_bytes, (2 * a.rows + 1) * term_bytes,
                       facts.triangle_entries * slot_bytes, facts.triangle_entries * term_bytes});
    plan.tasks = static_cast<SolveTask*>(tasks);
    plan.rows = static_cast<int32_t*>(rows);
    plan.starts = starts;
    plan.sources = static_cast<int32_t*>(sources);
    plan.places = places;

    const Slots slots{order,
                      a.rows,
                      lanes,
                      scratch.take<int32_t>(a.rows),
                      plan.rows,
                      IndexBuffer(starts, plan.term_type, 0),
                      IndexBuffer::take(scratch, a.rows + 1, a.rows)};
    launch(context, count_slots_kernel, grid, facts, slots);
    const Scan scan(context, scratch);
    scan(slots.starts, 2 * a.rows, slots.starts);
    scan(slots.task_numbers, a.rows, slots.task_numbers);
    launch(context, write_tasks_kernel, grid, slots, plan.tasks);
    constexpr int most_turns = 32;
    const int team = 1 << ceil_log2(at_most(
                         lanes, std::max(a.entries / a.rows / 2, facts.longest_row / most_turns)));
    launch(context, write_terms_kernel, thread_for_each(a.rows * team), SparseView<char>(a),
           IndexArray(a.values, a.type, 0), upper, team, slots, plan.sources,
           IndexBuffer(places, plan.term_type, 0));
    plan.task_count =
        UntrustedArray{slots.task_numbers.data(), slots.task_numbers.type(), a.rows + 1}.fetch(
            context, a.rows);
}

}  // namespace waveblas
