// A triangular system as the kernels see it, and how a wavefront solves for the rows of a task.
#pragma once

#include "device/coefficient.hpp"
#include "device/divider.hpp"
#include "device/mailbox.hpp"
#include "device/reciprocal.hpp"
#include "device/sparse_view.hpp"
#include "device/wave.hpp"
#include "sparse/solvers/sptrsm/sptrsm.hpp"
#include "sparse/solvers/sptrsm/sptrsm_tuning.hpp"

namespace waveblas {

constexpr int most_team_log2 = platform::has_wavefront(64) ? 6 : 5;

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
    int64_t column = 0;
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

/// Wide levels are bound by the loads of their terms, which the columns of a row can share. Narrow
/// ones are bound by the wait, which is shorter if few wavefronts poll each cache line.
inline bool interleaves_columns(const Device& device, const SptrsmCall& call) {
    const int64_t least = sptrsm_tuning.on(device).interleaved_unknowns;
    return call.c.rows * call.c.cols >= least * device.processors * call.plan.level_count;
}

/// A task's unknowns are dealt into equal *shares*, as many as there are columns: column by column
/// or, if the columns are interleaved, row by row. `Among` is the scope of the mailboxes.
template <class T, Scope Among = Scope::device>
class System {
public:
    System(const Context& context, const SptrsmCall& call, Mailbox<T, Among>* mailboxes)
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
          columns_(call.c.cols),
          order_(static_cast<int>(call.a.rows)),
          lanes_(context.device.wavefront),
          interleaves_(Among == Scope::device && interleaves_columns(context.device, call)),
          is_unit_(has_any(call.a, WAVEBLAS_UNIT_DIAGONAL)),
          conjugates_a_(is_conjugated(call.a)),
          conjugates_b_(is_conjugated(call.b)) {}

    [[nodiscard]] __device__ int order() const { return order_; }
    [[nodiscard]] __device__ const Divider& columns() const { return columns_; }
    [[nodiscard]] __device__ int lanes() const { return lanes_; }
    [[nodiscard]] __device__ int lane() const { return thread_index() & (lanes_ - 1); }
    [[nodiscard]] __device__ int row_of(int slot) const {
        return platform::in_device_memory(rows_)[slot];
    }
    [[nodiscard]] __device__ T& unknown(int row, int64_t column) const { return c_(row, column); }
    [[nodiscard]] __device__ int64_t place_of(int slot, int64_t column) const {
        return interleaves() ? slot * columns_.divisor() + column : column * order_ + slot;
    }
    [[nodiscard]] __device__ Mailbox<T, Among>& mailbox(int64_t place) const {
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
                                                                  int64_t share,
                                                                  ReportWord* zero_pivot) const {
        const SolveTask task = platform::in_device_memory(tasks_)[task_number];
        const int team = 1 << task.team_log2;
        const int rank = lane() & (team - 1);
        const auto [member, column] = unknown_of(task, share);
        Equation<T> own{.leads = rank == 0 && member < task.slots,
                        .slot = task.first_slot + static_cast<int>(member),
                        .column = column};
        int64_t diagonal = 0, next = 0, end = 0;
        if (member < task.slots) {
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
            wait_until([&] { return mailbox(place_of(task.gate, share)).look().has_arrived(); });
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
    __device__ __forceinline__ void solve(int64_t task, int64_t share,
                                          ReportWord* zero_pivot) const {
        const Equation<T> own = equation(task, share, zero_pivot);
        if (!own.leads) return;
        const T value = solution(own);
        mailbox(own.place).send(value);
        unknown(settled(own.row), own.column) = value;
    }

private:
    [[nodiscard]] __device__ bool interleaves() const {
        return Among == Scope::device && interleaves_;
    }

    /// Of this lane's team: its row's number in the task, and its column.
    [[nodiscard]] __device__ Division<int64_t> unknown_of(const SolveTask& task,
                                                          int64_t share) const {
        const int team = lane() >> task.team_log2;
        if (!interleaves()) return {team, share};
        return columns_.divide(share * (lanes_ >> task.team_log2) + team);
    }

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
        Mailbox<T, Among> solved[terms_per_lane] = {};
        wait_until([&] {
#pragma unroll
            for (int i = 0; i < terms_per_lane; ++i) {
                if (terms.sources[i] >= 0)
                    solved[i] = mailbox(place_of(terms.sources[i], column)).look();
            }
            bool all = true;
#pragma unroll
            for (const auto& each : solved) all &= each.has_arrived();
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
    Mailbox<T, Among>* mailboxes_;
    Divider columns_;
    int order_;
    int lanes_;
    bool interleaves_;
    bool is_unit_;
    bool conjugates_a_;
    bool conjugates_b_;
};

}  // namespace waveblas
