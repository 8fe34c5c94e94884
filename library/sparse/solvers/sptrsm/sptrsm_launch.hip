// Substitution in one launch. Wavefronts draw tasks in the order of their levels, load their
// entries, and then poll the mailboxes of the rows that those depend on.
#include "device/fill.hpp"
#include "device/norms.hpp"
#include "device/teams.hpp"
#include "sparse/solvers/sptrsm/sptrsm_system.hpp"

namespace waveblas {
namespace {

constexpr int solve_threads = 128;
template <class T>
constexpr int block_solve_threads = is_complex_v<T> ? 512 : 1024;

/// All its bits are set before the launch.
struct alignas(16) SolveControl {
    unsigned long long tickets;
    ReportWord zero_pivot;
};

template <class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(solve_threads, is_complex_v<T> ? 5 : 8) void substitute_kernel(
    System<T> argument, int64_t tickets, unsigned long long* counter, ReportWord* zero_pivot) {
    await_previous_kernel();
    const System<T>& system = platform::argument_at<0>(argument);
    for (int64_t ticket; (ticket = draw_ticket(counter, system.lane())) < tickets;) {
        const auto [task, share] = system.columns().divide(ticket);
        system.solve(task, share, zero_pivot);
    }
}

/// A block owns a column. Its wavefronts all run, so they need no tickets.
template <class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(block_solve_threads<T>, 1) void substitute_in_block_kernel(
    System<T, Scope::block> argument, int64_t tasks, ReportWord* zero_pivot) {
    await_previous_kernel();
    const auto& system = platform::argument_at<0>(argument);
    if (block_index() >= system.columns().divisor()) return;
    const auto threads = static_cast<int>(blockDim.x);
    for (int slot = thread_index(); slot < system.order(); slot += threads)
        system.mailbox(system.place_of(slot, block_index())).empty();
    __syncthreads();
    const int lanes_log2 = lowest_bit(system.lanes());
    for (int64_t task = thread_index() >> lanes_log2; task < tasks; task += threads >> lanes_log2)
        system.solve(task, block_index(), zero_pivot);
}

/// A thread posts one old unknown to its mailbox, so that a Jacobi sweep never waits.
template <class T>
__global__ __launch_bounds__(solve_threads) void post_unknowns_kernel(System<T> system) {
    await_previous_kernel();
    if (grid_index() >= system.order()) return;
    const auto slot = static_cast<int>(grid_index());
    system.mailbox(slot).send(system.unknown(system.row_of(slot), 0));
}

/// One Jacobi sweep for one right side, which also finds the largest residual. A wavefront owns a
/// task. The old unknowns are already in their mailboxes.
template <class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(solve_threads, 4) void jacobi_kernel(System<T> argument,
                                                                       int64_t tasks,
                                                                       ReportWord* largest_residual,
                                                                       ReportWord* zero_pivot) {
    await_previous_kernel();
    const System<T>& system = platform::argument_at<0>(argument);
    const int64_t task = wave_shuffle(grid_index() >> lowest_bit(system.lanes()), 0);
    if (task >= tasks) return;
    const Equation<T> own = system.equation(task, 0, zero_pivot);
    if (!own.leads) return;
    T& unknown = system.unknown(own.row, 0);
    raise_norm(largest_residual, modulus(multiply_add(-own.pivot, unknown, own.remainder)));
    unknown = system.solution(own);
}

template <class T>
void launch_substitution(const Context& context, Scratch& scratch, const SptrsmCall& call) {
    const int64_t bytes = sizeof(SolveControl) + call.c.rows * call.c.cols * sizeof(T);
    auto* const control = reinterpret_cast<SolveControl*>(scratch.take<char>(bytes));
    fill_bytes(context, control, bytes, 0xff);
    if (const int64_t tickets = call.plan.task_count * call.c.cols; tickets > 0) {
        const SptrsmTuning& tuning = sptrsm_tuning.on(context.device);
        const int64_t waves =
            at_most(tickets, int64_t{context.device.processors} *
                                 at_most(tuning.most_waves, tuning.waves_per_column * call.c.cols));
        launch(context, substitute_kernel<T>,
               {ceil_div(waves * context.device.wavefront, solve_threads), solve_threads},
               System<T>(context, call, reinterpret_cast<Mailbox<T>*>(control + 1)), tickets,
               &control->tickets, call.zero_pivot.is_wanted() ? &control->zero_pivot : nullptr);
    }
    call.zero_pivot.deliver(context, &control->zero_pivot);
}

/// Unknowns arrive sooner through one processor's cache, which pays if the levels are narrow.
bool suits_one_block(const Device& device, const SptrsmCall& call) {
    const SptrsmTuning& tuning = sptrsm_tuning.on(device);
    return !is_empty(call.c) &&
           call.plan.task_count <=
               tuning.block_tasks_per_level * (call.plan.level_count + tuning.launch_levels);
}

template <class T>
void launch_in_blocks(const Context& context, Scratch& scratch, const SptrsmCall& call) {
    auto* const zero_pivot = call.zero_pivot.is_wanted() ? scratch.take<ReportWord>(1) : nullptr;
    if (zero_pivot != nullptr) fill_bytes(context, zero_pivot, sizeof *zero_pivot, 0xff);
    auto* const mailboxes = scratch.take<Mailbox<T, Scope::block>>(call.c.rows * call.c.cols);
    const int64_t waves = sptrsm_tuning.on(context.device).block_levels_ahead *
                          ceil_div(call.plan.task_count, call.plan.level_count);
    launch(context, substitute_in_block_kernel<T>,
           {call.c.cols, at_most(block_solve_threads<T>, waves * context.device.wavefront)},
           {context, call, mailboxes}, call.plan.task_count, zero_pivot);
    call.zero_pivot.deliver(context, zero_pivot);
}

template <class T>
void launch_sweep(const Context& context, Scratch& scratch, const SptrsmCall& call,
                  const Report& report) {
    const System<T> system(context, call, scratch.take<Mailbox<T>>(call.c.rows));
    auto* const residual = scratch.take<ReportWord>(1);
    auto* const zero_pivot = call.zero_pivot.is_wanted() ? scratch.take<ReportWord>(1) : nullptr;
    scratch.clear(residual, sizeof *residual);
    if (zero_pivot != nullptr) fill_bytes(context, zero_pivot, sizeof *zero_pivot, 0xff);
    if (call.c.rows > 0) {
        launch(context, post_unknowns_kernel<T>,
               {ceil_div(call.c.rows, solve_threads), solve_threads}, system);
        const int64_t threads = call.plan.task_count * context.device.wavefront;
        launch(context, jacobi_kernel<T>, {ceil_div(threads, solve_threads), solve_threads}, system,
               call.plan.task_count, residual, zero_pivot);
    }
    report.deliver(context, residual);
    call.zero_pivot.deliver(context, zero_pivot);
}

template <class T>
void launch_sptrsm(Context& context, const SptrsmCall& call) {
    Scratch scratch(context);
    call.plan.keep_for_launch(context);
    if (call.residual) return launch_sweep<T>(context, scratch, call, *call.residual);
    if (suits_one_block(context.device, call)) return launch_in_blocks<T>(context, scratch, call);
    launch_substitution<T>(context, scratch, call);
}

}  // namespace

#include "generated/sptrsm_table.inc"

}  // namespace waveblas
