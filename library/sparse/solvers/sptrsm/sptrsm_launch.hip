// Substitution in one launch. Wavefronts draw tasks in the order of their levels, load their
// entries, and then poll the mailboxes of the rows that those depend on.
#include "device/coefficient.hpp"
#include "device/divider.hpp"
#include "device/mailbox.hpp"
#include "device/norms.hpp"
#include "device/sparse_view.hpp"
#include "device/teams.hpp"
#include "sparse/solvers/sptrsm/sptrsm.hpp"
#include "sparse/solvers/sptrsm/sptrsm_tuning.hpp"

namespace waveblas {
namespace {

constexpr int solve_threads = 128;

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
    int row = 0;
    T pivot{};
    T remainder{};  ///< The right side, less the terms off the diagonal.

    /// If there is a record of the first zero pivot, enters one there and takes it to be 1.
    __device__ void mend_zero_pivot(ReportWord* first) {
        if (first == nullptr || magnitude(pivot) != 0) return;
        atomicMin(first, static_cast<ReportWord>(row));
        pivot = from_parts<T>(1, 0);
    }
};

template <class T>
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
    [[nodiscard]] __device__ Mailbox<T>& mailbox(int slot, int64_t column) const {
        return platform::in_device_memory(mailboxes_)[column * order_ + slot];
    }

    /// A unit pivot divides nothing, so that an infinite part spoils no other.
    [[nodiscard]] __device__ T divided(T number, T pivot) const {
        return is_unit_ ? number : number / pivot;
    }

    /// For a whole wavefront.
    [[nodiscard]] __device__ Equation<T> equation(int64_t task_number, int64_t column) const {
        const SolveTask task = platform::in_device_memory(tasks_)[task_number];
        const int team = 1 << task.team_log2;
        const int rank = lane() & (team - 1);
        Equation<T> own{.slot = task.first_slot + (lane() >> task.team_log2)};
        int64_t next = 0;
        int64_t end = 0;
        if (lane() >> task.team_log2 < task.slots) {
            next = starts_[2 * int64_t{own.slot} + 1] + rank;
            end = starts_[2 * int64_t{own.slot} + 2];
            if (rank == 0) load_own_side(own, next, column);
        }
        SerialSum<T> sum{};
        int gate = task.gate;
        do {
            sum = sum + promote<SerialSum<T>>(add_terms(next, end, team, gate, column));
            next += terms_per_lane * team;
            gate = -1;
        } while (wave_any(next < end));
        own.remainder = own.remainder - team_sum(demote<T>(sum), team);
        return own;
    }

private:
    [[nodiscard]] __device__ T value(int64_t term) const {
        return conjugate_if(conjugates_a_, platform::in_device_memory(values_)[places_[term]]);
    }

    __device__ void load_own_side(Equation<T>& own, int64_t diagonal_end, int64_t column) const {
        own.leads = true;
        own.row = row_of(own.slot);
        const Coefficient<T> alpha = alpha_.load();
        if (!alpha.equals(0))
            own.remainder = alpha.times(conjugate_if(conjugates_b_, b_(own.row, column)));
        if (is_unit_) {
            own.pivot = from_parts<T>(1, 0);
            return;
        }
#pragma unroll 1
        for (int64_t term = starts_[2 * int64_t{own.slot}]; term < diagonal_end; ++term)
            own.pivot = own.pivot + value(term);
    }

    /// Sums the lane's next few terms. Far from the front, a wavefront polls only its gate.
    [[nodiscard]] __device__ T add_terms(int64_t first, int64_t end, int team, int gate,
                                         int64_t column) const {
        int sources[terms_per_lane];
        T factors[terms_per_lane] = {};
#pragma unroll
        for (int i = 0; i < terms_per_lane; ++i) {
            const int64_t term = first + i * team;
            sources[i] = term < end ? platform::in_device_memory(sources_)[term] : -1;
            if (term < end) factors[i] = value(term);
        }
        if (gate >= 0) wait_until([&] { return mailbox(gate, column).look().has_arrived(); });

        Mailbox<T> solved[terms_per_lane] = {};
        wait_until([&] {
#pragma unroll
            for (int i = 0; i < terms_per_lane; ++i) {
                if (sources[i] >= 0) solved[i] = mailbox(sources[i], column).look();
            }
            bool all = true;
#pragma unroll
            for (const Mailbox<T>& each : solved) all &= each.has_arrived();
            return all;
        });
        T sum{};
#pragma unroll
        for (int i = 0; i < terms_per_lane; ++i)
            sum = multiply_add(factors[i], solved[i].value(), sum);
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
__global__ __launch_bounds__(solve_threads) void substitute_kernel(System<T> argument,
                                                                   Divider columns, int64_t tickets,
                                                                   unsigned long long* counter,
                                                                   ReportWord* zero_pivot) {
    await_previous_kernel();
    const System<T>& system = platform::argument_at<0>(argument);
    for (int64_t ticket; (ticket = draw_ticket(counter, system.lane())) < tickets;) {
        const auto [task, column] = columns.divide(ticket);
        Equation<T> own = system.equation(task, column);
        if (!own.leads) continue;
        own.mend_zero_pivot(zero_pivot);
        const T unknown = system.divided(own.remainder, own.pivot);
        system.mailbox(own.slot, column).send(unknown);
        system.unknown(own.row, column) = unknown;
    }
}

/// A sweep finds the old unknowns in their mailboxes, and so never waits.
template <class T>
__global__ __launch_bounds__(solve_threads) void post_unknowns_kernel(System<T> system) {
    await_previous_kernel();
    if (grid_index() >= system.order()) return;
    const auto slot = static_cast<int>(grid_index());
    system.mailbox(slot, 0).send(system.unknown(system.row_of(slot), 0));
}

template <class T>
__global__ __launch_bounds__(solve_threads) void jacobi_kernel(System<T> argument, int64_t tasks,
                                                               ReportWord* largest_residual,
                                                               ReportWord* zero_pivot) {
    await_previous_kernel();
    const System<T>& system = platform::argument_at<0>(argument);
    const int64_t task = wave_shuffle(grid_index() >> lowest_bit(system.lanes()), 0);
    if (task >= tasks) return;
    Equation<T> own = system.equation(task, 0);
    if (!own.leads) return;
    own.mend_zero_pivot(zero_pivot);
    T& unknown = system.unknown(own.row, 0);
    raise_norm(largest_residual, modulus(multiply_add(-own.pivot, unknown, own.remainder)));
    unknown = system.divided(own.remainder, own.pivot);
}

template <class T>
void launch_substitution(const Context& context, Scratch& scratch, const SptrsmCall& call) {
    const int64_t bytes = sizeof(SolveControl) + call.c.rows * call.c.cols * sizeof(T);
    auto* const control = reinterpret_cast<SolveControl*>(scratch.take<char>(bytes));
    scratch.clear(control, bytes, 0xff);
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

template <class T>
void launch_sweep(const Context& context, Scratch& scratch, const SptrsmCall& call,
                  const Report& report) {
    const System<T> system(context, call, scratch.take<Mailbox<T>>(call.c.rows));
    auto* const residual = scratch.take<ReportWord>(1);
    auto* const zero_pivot = call.zero_pivot.is_wanted() ? scratch.take<ReportWord>(1) : nullptr;
    scratch.clear(residual, sizeof *residual);
    if (zero_pivot != nullptr) scratch.clear(zero_pivot, sizeof *zero_pivot, 0xff);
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
    launch_substitution<T>(context, scratch, call);
}

}  // namespace

#include "generated/sptrsm_table.inc"

}  // namespace waveblas
