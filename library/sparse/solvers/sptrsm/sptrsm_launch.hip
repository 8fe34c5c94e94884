// Substitution in one launch. Wavefronts draw tasks in the order of their levels, load their
// entries, and then poll the mailboxes of the rows that those depend on.
#include "device/coefficient.hpp"
#include "device/divider.hpp"
#include "device/fill.hpp"
#include "device/mailbox.hpp"
#include "device/norms.hpp"
#include "device/reciprocal.hpp"
#include "device/sparse_view.hpp"
#include "device/teams.hpp"
#include "sparse/solvers/sptrsm/sptrsm.hpp"
#include "sparse/solvers/sptrsm/sptrsm_tuning.hpp"

namespace waveblas {
namespace {

constexpr int most_team_log2 = platform::has_wavefront(64) ? 6 : 5;
constexpr int solve_threads = 128;
template <class T>
constexpr int block_solve_threads = is_complex_v<T> ? 512 : 1024;

/// A dense operand, without what a batch would need.
template <class T>
struct Columns {
    explicit Columns(const waveblas_matrix& a)
        : data(static_cast<T*>(const_cast<void*>(a.data))),
          row_stride(a.row_stride),
          col_stride(a.col_stride) {}

    __device__ T& operator()(int64_t row, int64_t column) const {
        return platform::in_device_memory(data)[row * row_stride + column * col_stride];
    }

    T* data;
    int64_t row_stride;
    int64_t col_stride;
};

/// What a team knows of its row once the rows before it are solved for.
template <class T>
struct Equation {
    bool leads = false;  ///< This lane is the first of a team that has a row.
    int slot = 0;
    int64_t place = 0;  ///< Of its mailbox.
    int row = 0;
    T pivot{};
    Reciprocal<T> reciprocal{};
    T remainder{};  ///< The right side, less the terms off the diagonal.

    /// If there is a record of the first zero pivot, enters one there and takes it to be 1.
    __device__ void mend_zero_pivot(ReportWord* first) {
        if (first == nullptr || magnitude(pivot) != 0) return;
        atomicMin(first, static_cast<ReportWord>(row));
        pivot = from_parts<T>(1, 0);
    }
};

/// Its mailboxes are in device memory or, if one block solves for each column, in shared memory.
template <class T, bool InBlock = false>
class System {
public:
    System(const Context& context, const SptrsmCall& call, Mailbox<T>* mailboxes)
        : tasks_(call.plan.tasks),
          rows_(call.plan.rows),
          starts_(call.plan.starts, call.plan.term_type, 0),
          sources_(call.plan.sources),
          places_(call.plan.places, call.plan.term_type, 0),
          values_(
              static_cast<const T*>(advanced(call.a.values, call.a.type, call.plan.first_value))),
          alpha_(call.alpha),
          b_(call.b),
          c_(call.c),
          mailboxes_(mailboxes),
          order_(static_cast<int>(call.a.rows)),
          lanes_(context.device.wavefront),
          is_unit_(has_any(call.a, WAVEBLAS_UNIT_DIAGONAL)),
          conjugates_a_(is_conjugated(call.a)),
          conjugates_b_(is_conjugated(call.b)) {}

    [[nodiscard]] __device__ int order() const { return order_; }
    [[nodiscard]] __device__ int lanes() const { return lanes_; }
    [[nodiscard]] __device__ int lane() const { return thread_index() & (lanes_ - 1); }
    [[nodiscard]] __device__ int row_of(int slot) const {
        return platform::in_device_memory(rows_)[slot];
    }
    [[nodiscard]] __device__ T& unknown(int row, int64_t column) const { return c_(row, column); }
    [[nodiscard]] __device__ int64_t place_of(int slot, int64_t column) const {
        return InBlock ? slot : column * order_ + slot;
    }
    [[nodiscard]] __device__ Mailbox<T>& mailbox(int64_t place) const {
        if constexpr (InBlock) return shared_memory<Mailbox<T>>()[place];
        return platform::in_device_memory(mailboxes_)[place];
    }

    /// A unit pivot divides nothing, so that an infinite part spoils no other.
    [[nodiscard]] __device__ T solution(const Equation<T>& own) const {
        if (is_unit_) return own.remainder;
        const T quotient = own.reciprocal.times(own.remainder);
        if (is_finite(quotient)) return quotient;
        return settled(own.remainder) / own.pivot;
    }

    /// For a whole wavefront.
    [[nodiscard]] __device__ __forceinline__ Equation<T> equation(int64_t task_number,
                                                                  int64_t column,
                                                                  ReportWord* zero_pivot) const {
        const SolveTask task = platform::in_device_memory(tasks_)[task_number];
        const int team = 1 << task.team_log2;
        const int rank = lane() & (team - 1);
        Equation<T> own{.slot = task.first_slot + (lane() >> task.team_log2)};
        own.leads = rank == 0 && lane() >> task.team_log2 < task.slots;
        int64_t diagonal = 0, next = 0, end = 0;
        if (lane() >> task.team_log2 < task.slots) {
            diagonal = starts_[2 * int64_t{own.slot}];
            next = starts_[2 * int64_t{own.slot} + 1] + rank;
            end = starts_[2 * int64_t{own.slot} + 2];
            own.row = row_of(own.slot);
        }
        const bool has_pivot = own.leads && !is_unit_ && diagonal < next;
        const int64_t pivot_place = has_pivot ? places_[diagonal] : 0;
        Terms terms = load_terms(next, end, team);
        if (has_pivot) own.pivot = value_at(pivot_place);
        if (own.leads) load_own_side(own, diagonal + 1, next, column, zero_pivot);
        // All that comes after the last wait delays the next level.
        own.reciprocal = {settled(own.reciprocal.high), settled(own.reciprocal.low)};
        own.place = settled(place_of(own.slot, column));
        const int own_lane = settled(lane());
        // Far from the front, a wavefront polls only its gate.
        if (task.gate >= 0)
            wait_until([&] { return mailbox(place_of(task.gate, column)).look().has_arrived(); });
        SerialSum<T> sum{};
        for (next += terms_per_lane * team; wave_any(next < end); next += terms_per_lane * team) {
            sum = sum + promote<SerialSum<T>>(sum_of(terms, column));
            terms = load_terms(next, end, team);
        }
        sum = sum + promote<SerialSum<T>>(sum_of(terms, column));
        T total = demote<T>(sum);
#pragma unroll
        for (int step = 0; step < most_team_log2; ++step) {
            if (step < task.team_log2) total = total + wave_shuffle(total, own_lane ^ 1 << step);
        }
        own.remainder = own.remainder - total;
        return own;
    }

    /// For a whole wavefront.
    __device__ __forceinline__ void solve(int64_t task, int64_t column,
                                          ReportWord* zero_pivot) const {
        const Equation<T> own = equation(task, column, zero_pivot);
        if (!own.leads) return;
        const T value = solution(own);
        mailbox(own.place).send(value);
        unknown(settled(own.row), column) = value;
    }

private:
    [[nodiscard]] __device__ T value_at(int64_t place) const {
        return conjugate_if(conjugates_a_, platform::in_device_memory(values_)[place]);
    }

    /// The terms from `repeat` to `end` add to the pivot.
    __device__ void load_own_side(Equation<T>& own, int64_t repeat, int64_t end, int64_t column,
                                  ReportWord* zero_pivot) const {
        const Coefficient<T> alpha = alpha_.load();
        if (!alpha.equals(0))
            own.remainder = alpha.times(conjugate_if(conjugates_b_, b_(own.row, column)));
        if (is_unit_) own.pivot = from_parts<T>(1, 0);
#pragma unroll 1
        for (; repeat < end && !is_unit_; ++repeat)
            own.pivot = own.pivot + value_at(places_[repeat]);
        own.mend_zero_pivot(zero_pivot);
        own.reciprocal = Reciprocal<T>::of(own.pivot);
    }

    /// A lane's next few.
    struct Terms {
        int sources[terms_per_lane];
        T factors[terms_per_lane] = {};
    };

    [[nodiscard]] __device__ Terms load_terms(int64_t first, int64_t end, int team) const {
        Terms terms;
        int64_t places[terms_per_lane] = {};
#pragma unroll
        for (int i = 0; i < terms_per_lane; ++i) {
            const int64_t term = first + i * team;
            terms.sources[i] = term < end ? platform::in_device_memory(sources_)[term] : -1;
            if (term < end) places[i] = places_[term];
        }
#pragma unroll
        for (int i = 0; i < terms_per_lane; ++i) {
            if (first + i * team < end) terms.factors[i] = value_at(places[i]);
        }
        return terms;
    }

    [[nodiscard]] __device__ T sum_of(const Terms& terms, int64_t column) const {
        Mailbox<T> solved[terms_per_lane] = {};
        wait_until([&] {
#pragma unroll
            for (int i = 0; i < terms_per_lane; ++i) {
                if (terms.sources[i] >= 0)
                    solved[i] = mailbox(place_of(terms.sources[i], column)).look();
            }
            bool all = true;
#pragma unroll
            for (const Mailbox<T>& each : solved) all &= each.has_arrived();
            return !wave_any(!all);
        });
        T sum{};
#pragma unroll
        for (int i = 0; i < terms_per_lane; ++i)
            sum = multiply_add(terms.factors[i], solved[i].value(), sum);
        return sum;
    }

    const SolveTask* tasks_;
    const int32_t* rows_;
    IndexArray starts_;
    const int32_t* sources_;
    IndexArray places_;
    const T* values_;
    ScalarArgument<T> alpha_;
    Columns<const T> b_;
    Columns<T> c_;
    Mailbox<T>* mailboxes_;
    int order_;
    int lanes_;
    bool is_unit_;
    bool conjugates_a_;
    bool conjugates_b_;
};

/// All its bits are set before the launch.
struct alignas(16) SolveControl {
    unsigned long long tickets;
    ReportWord zero_pivot;
};

template <class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(solve_threads, is_complex_v<T> ? 5 : 8) void substitute_kernel(
    System<T> argument, Divider columns, int64_t tickets, unsigned long long* counter,
    ReportWord* zero_pivot) {
    await_previous_kernel();
    const System<T>& system = platform::argument_at<0>(argument);
    for (int64_t ticket; (ticket = draw_ticket(counter, system.lane())) < tickets;) {
        const auto [task, column] = columns.divide(ticket);
        system.solve(task, column, zero_pivot);
    }
}

/// A block owns a column. Its wavefronts all run, so they need no tickets.
template <class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(block_solve_threads<T>,
                                  1) void substitute_in_block_kernel(System<T, true> argument,
                                                                     int64_t tasks, int64_t columns,
                                                                     ReportWord* zero_pivot) {
    await_previous_kernel();
    const auto& system = platform::argument_at<0>(argument);
    if (block_index() >= columns) return;
    const auto threads = static_cast<int>(blockDim.x);
    for (int slot = thread_index(); slot < system.order(); slot += threads)
        system.mailbox(slot).empty();
    __syncthreads();
    const int lanes_log2 = lowest_bit(system.lanes());
    for (int64_t task = thread_index() >> lanes_log2; task < tasks; task += threads >> lanes_log2)
        system.solve(task, block_index(), zero_pivot);
}

/// A sweep finds the old unknowns in their mailboxes, and so never waits.
template <class T>
__global__ __launch_bounds__(solve_threads) void post_unknowns_kernel(System<T> system) {
    await_previous_kernel();
    if (grid_index() >= system.order()) return;
    const auto slot = static_cast<int>(grid_index());
    system.mailbox(slot).send(system.unknown(system.row_of(slot), 0));
}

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
               System<T>(context, call, reinterpret_cast<Mailbox<T>*>(control + 1)),
               Divider(call.c.cols), tickets, &control->tickets,
               call.zero_pivot.is_wanted() ? &control->zero_pivot : nullptr);
    }
    call.zero_pivot.deliver(context, &control->zero_pivot);
}

/// Unknowns arrive several times as soon through shared memory, which pays if the levels are
/// narrow.
template <class T>
bool suits_one_block(const Device& device, const SptrsmCall& call) {
    const SptrsmTuning& tuning = sptrsm_tuning.on(device);
    return !is_empty(call.c) && call.c.rows * int64_t{sizeof(T)} <= device.shared_bytes &&
           call.plan.task_count <=
               tuning.block_tasks_per_level * (call.plan.level_count + tuning.launch_levels);
}

template <class T>
void launch_in_blocks(const Context& context, Scratch& scratch, const SptrsmCall& call) {
    auto* const zero_pivot = call.zero_pivot.is_wanted() ? scratch.take<ReportWord>(1) : nullptr;
    if (zero_pivot != nullptr) fill_bytes(context, zero_pivot, sizeof *zero_pivot, 0xff);
    const int64_t waves = sptrsm_tuning.on(context.device).block_levels_ahead *
                          ceil_div(call.plan.task_count, call.plan.level_count);
    launch(context, substitute_in_block_kernel<T>,
           {call.c.cols, at_most(block_solve_threads<T>, waves * context.device.wavefront),
            call.c.rows * sizeof(T)},
           System<T, true>(context, call, nullptr), call.plan.task_count, call.c.cols, zero_pivot);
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
    if (suits_one_block<T>(context.device, call))
        return launch_in_blocks<T>(context, scratch, call);
    launch_substitution<T>(context, scratch, call);
}

}  // namespace

#include "generated/sptrsm_table.inc"

}  // namespace waveblas
