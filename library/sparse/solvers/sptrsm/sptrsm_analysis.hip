// Makes a solve plan: sorts the rows by level and by the size of their teams, cuts each run of like
// rows into tasks, and copies the triangle's pattern in that order.
#include "api/overlap.hpp"
#include "runtime/launch.hpp"
#include "sparse/primitives/index_check.hpp"
#include "sparse/primitives/scan.hpp"
#include "sparse/solvers/levels/levels.hpp"
#include "sparse/solvers/sptrsm/sptrsm.hpp"

namespace waveblas {
namespace {

constexpr int analysis_threads = 256;

/// A key is a row's level, above the logarithm of its team.
constexpr int team_bits = 3;

Grid thread_for_each(int64_t count) {
    return {ceil_div(count, analysis_threads), analysis_threads};
}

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

__global__ __launch_bounds__(analysis_threads) void count_slots_kernel(RowFacts facts,
                                                                       Slots slots) {
    await_previous_kernel();
    const int64_t slot = grid_index();
    if (slot >= slots.count) return;
    const int64_t row = slots.row(slot);
    const int64_t key = slots.order.keys[slot];
    platform::in_device_memory(slots.of_row)[row] = static_cast<int32_t>(slot);
    slots.starts.set(2 * slot, facts.diagonals[row]);
    slots.starts.set(2 * slot + 1, facts.dependencies[row]);
    const int per_task = slots.lanes >> team_log2_of(key);
    slots.task_numbers.set(slot, ((slot - slots.first_from(key)) & (per_task - 1)) == 0 ? 1 : 0);
}

__global__ __launch_bounds__(analysis_threads) void write_tasks_kernel(Slots slots,
                                                                       SolveTask* tasks) {
    await_previous_kernel();
    const int64_t slot = grid_index();
    if (slot >= slots.count || slots.task_numbers[slot] == slots.task_numbers[slot + 1]) return;
    const int64_t key = slots.order.keys[slot];
    const int64_t level = key >> team_bits;
    tasks[slots.task_numbers[slot]] = {
        static_cast<int32_t>(slot),
        at_most(slots.lanes >> team_log2_of(key), slots.first_from(key + 1) - slot),
        team_log2_of(key),
        static_cast<int32_t>(level < 2 ? -1 : slots.first_from((level - 2) << team_bits))};
}

/// A thread copies the part of a row that lies in the triangle.
__global__ __launch_bounds__(analysis_threads) void write_terms_kernel(SparseView<char> a,
                                                                       IndexArray numbers,
                                                                       bool upper, Slots slots,
                                                                       int32_t* sources,
                                                                       IndexBuffer places) {
    await_previous_kernel();
    const int64_t slot = grid_index();
    if (slot >= slots.count) return;
    const int64_t row = slots.row(slot);
    int64_t next_diagonal = slots.starts[2 * slot];
    int64_t next_other = slots.starts[2 * slot + 1];
    for (int64_t entry = a.offsets[row], end = a.offsets[row + 1]; entry < end; ++entry) {
        const int64_t column = a.positions[entry];
        if (column != row && (column > row) != upper) continue;
        const int64_t term = column == row ? next_diagonal++ : next_other++;
        sources[term] = platform::in_device_memory(slots.of_row)[column];
        places.set(term, numbers.exists() ? numbers[entry] : entry);
    }
}

int64_t fetch_element(const Context& context, const IndexBuffer& array, int64_t i) {
    return UntrustedArray{array.data(), array.type(), i + 1}.fetch(context, i);
}

}  // namespace

void analyse_triangle(Context& context, SolvePlan& plan) {
    Scratch scratch(context);
    const bool upper = has_any(plan.subject, WAVEBLAS_UPPER);
    const waveblas_sparse_matrix a = numbered_rows(context, scratch, plan);
    const RowFacts facts = find_levels(context, scratch, a, upper);
    plan.missing_diagonal = facts.missing_diagonal;

    const Grid grid = thread_for_each(a.rows);
    const int64_t key_limit = facts.level_count << team_bits;
    const IndexBuffer keys = IndexBuffer::take(scratch, a.rows, key_limit);
    launch(context, slot_keys_kernel, grid, facts, a.rows, context.device.wavefront, keys);
    const Slots slots{sort_rows(context, scratch, keys, a.rows, key_limit),
                      a.rows,
                      context.device.wavefront,
                      scratch.take<int32_t>(a.rows),
                      IndexBuffer::take(scratch, 2 * a.rows + 1, a.entries),
                      IndexBuffer::take(scratch, a.rows + 1, a.rows)};
    launch(context, count_slots_kernel, grid, facts, slots);
    const Scan scan(context, scratch);
    scan(slots.starts, 2 * a.rows, slots.starts);
    scan(slots.task_numbers, a.rows, slots.task_numbers);

    const int64_t terms = fetch_element(context, slots.starts, 2 * a.rows);
    plan.task_count = fetch_element(context, slots.task_numbers, a.rows);
    plan.term_type = slots.starts.type();
    const int64_t term_bytes = type_info(plan.term_type).size;
    const int64_t slot_bytes = sizeof(int32_t);
    const auto [tasks, rows, starts, sources, places] =
        plan.allocate({plan.task_count * int64_t{sizeof(SolveTask)}, a.rows * slot_bytes,
                       (2 * a.rows + 1) * term_bytes, terms * slot_bytes, terms * term_bytes});
    plan.tasks = static_cast<SolveTask*>(tasks);
    plan.rows = static_cast<int32_t*>(rows);
    plan.starts = starts;
    plan.sources = static_cast<int32_t*>(sources);
    plan.places = places;

    launch(context, write_tasks_kernel, grid, slots, plan.tasks);
    launch(context, write_terms_kernel, grid, SparseView<char>(a), IndexArray(a.values, a.type, 0),
           upper, slots, plan.sources, IndexBuffer(places, plan.term_type, 0));
    copy_on_device(context, rows, slots.order.rows, a.rows * slot_bytes);
    copy_on_device(context, starts, slots.starts.data(), (2 * a.rows + 1) * term_bytes);
}

}  // namespace waveblas
