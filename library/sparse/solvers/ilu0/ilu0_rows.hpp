// ILU0 and IC0. Wavefronts draw rows in the order of their levels, and take a *step* for each entry
// left of the diagonal, with the earlier row in its column. That row's pivot and values arrive in
// mailboxes. Only the arithmetic waits for them: the patterns are matched beforehand.
//
// In LU each segment of a long row has a wavefront. That takes the steps of the earlier segments
// too, whose factors arrive in mailboxes as well.
#pragma once

#include "device/coefficient.hpp"
#include "device/mailbox.hpp"
#include "device/search.hpp"
#include "device/teams.hpp"
#include "sparse/solvers/ilu0/ilu0_pattern.hpp"

namespace waveblas {

constexpr int factor_threads = 128;

/// All its bits are set before the launch, and so are those of the mailboxes, which follow it: one
/// for each row's pivot, and then one for each entry.
struct alignas(16) FactorControl {
    unsigned long long tickets;
    ReportWord first_zero;
    ReportWord first_small;
};

template <class T>
struct Factoring {
    FactorPattern pattern;
    T* values;
    const int32_t* rows;
    const int64_t* segment_offsets;  ///< Null if no row is cut. Else a segment fills the `room`.
    FactorControl* control;
    ThresholdArgument threshold;
    ScalarArgument<T> boost;
    int order;
    int room;  ///< For a row's entries, in shared memory.
    bool is_cholesky;

    [[nodiscard]] __device__ Mailbox<T>& pivot_of(int64_t row) const {
        return platform::in_device_memory(reinterpret_cast<Mailbox<T>*>(control + 1))[row];
    }
    [[nodiscard]] __device__ Mailbox<T>& value_of(int64_t entry) const {
        return pivot_of(order + entry);
    }
};

/// A row that is worked on where it lies.
template <class T>
struct RowInPlace {
    const Factoring<T>& all;
    int64_t begin;

    [[nodiscard]] __device__ int column(int i) const { return all.pattern.column(begin + i); }
    [[nodiscard]] __device__ T& value(int i) const {
        return all.pattern.value(all.values, begin + i);
    }
};

/// One that is worked on in shared memory.
template <class T>
struct StagedRow {
    static constexpr int bytes_per_entry = sizeof(T) + sizeof(int);
    T* values;
    int* columns;

    [[nodiscard]] __device__ int& column(int i) const { return columns[i]; }
    [[nodiscard]] __device__ T& value(int i) const { return values[i]; }
};

/// The loads of a `Group` of pieces are in flight together.
template <class T, int Lanes, int Group, class Row>
class RowFactoring {
public:
    /// `row` holds the `own` entries. Steps count from the first of those, so may be negative.
    __device__ RowFactoring(const Factoring<T>& all, int number, const FactorRow& spans,
                            EntrySpan own, Row row)
        : all_(all),
          row_(row),
          number_(number),
          begin_(own.begin),
          first_step_(static_cast<int>(spans.lower.begin - begin_)),
          steps_(static_cast<int>(at_most(own.end, spans.lower.end) - begin_)),
          length_(static_cast<int>(own.size())),
          is_last_(own.end == spans.upper.end),
          has_diagonal_(spans.has_diagonal()) {}

    __device__ void run() {
        for (int first = first_step_; first < steps_; first += Lanes) take_steps(first);
        if (!all_.is_cholesky) {
#pragma unroll 1
            for (int i = at_least(0, steps_) + lane(); i < length_; i += Lanes)
                all_.value_of(begin_ + i).send(row_.value(i));
        }
        const double squares = all_.is_cholesky ? sum_of_squares() : 0;
        const bool has_pivot = steps_ >= 0 && (steps_ < length_ || is_last_);
        wave_barrier();
        if (has_pivot && lane() == 0) settle_pivot(squares);
        wave_barrier();
    }

private:
    /// The earlier row is searched, and not walked along, if it is this many times as long.
    static constexpr int search_ratio = 8;

    static constexpr int no_step = INT32_MIN;

    /// The part of a step in which each lane has at most one pair of entries in the same column.
    struct Piece {
        int step = no_step;
        bool starts = false, ends = false;
        int mine = -1;  ///< None.
        int64_t theirs = 0;
        Mailbox<T> pivot{};  ///< Or the factor, in a step of an earlier segment.
        Mailbox<T> value{};

        [[nodiscard]] __device__ bool has_arrived() const {
            return pivot.has_arrived() && value.has_arrived();
        }
    };

    __device__ static int lane() { return lane_index<Lanes>(); }

    /// The entries of a step's earlier row that it may involve.
    [[nodiscard]] __device__ EntrySpan others_of(int step) const {
        const FactorPattern& pattern = all_.pattern;
        EntrySpan others = pattern.side(
            step < 0 ? pattern.column(begin_ + step) : row_.column(step), all_.is_cholesky);
        if (step < 0) others.begin = pattern.first_from(others, row_.column(0));
        if (!is_last_) others.end = pattern.first_from(others, row_.column(length_ - 1) + 1);
        return others;
    }

    /// A lane looks up the earlier row of one step each.
    __device__ void take_steps(int first) {
        const int own_step = first + lane();
        const EntrySpan others = own_step < steps_ ? others_of(own_step) : EntrySpan{};
        uint64_t left = wave_ballot(own_step < steps_ && (own_step >= 0 || others.size() > 0));
        int done = 0;  // Of the step's entries.
#pragma unroll 1
        while (left != 0) {
            Piece pieces[Group];
            int columns[Group] = {};
#pragma unroll
            for (int i = 0; i < Group; ++i) {
                if (left == 0) continue;
                const int next = __builtin_popcountll(~left & (left - 1));
                pieces[i] = begin_piece(first + next, wave_shuffle(others, next), done, columns[i]);
                done = pieces[i].ends ? 0 : done + Lanes;
                if (pieces[i].ends) left &= left - 1;
            }
            match(pieces, columns);
#pragma unroll
            for (int i = 0; i < Group; ++i) {
                if (pieces[i].step == no_step) continue;
                if (i == 0 || !pieces[i].has_arrived()) await(pieces, i);
                all_.is_cholesky ? project(pieces[i]) : eliminate(pieces[i]);
                wave_barrier();
            }
        }
    }

    /// The own entries that a step involves: before it in Cholesky, and after it in LU.
    [[nodiscard]] __device__ int first_involved(int step) const {
        return all_.is_cholesky ? 0 : at_least(0, step + 1);
    }
    [[nodiscard]] __device__ int end_involved(int step) const {
        return all_.is_cholesky ? step : length_;
    }

    /// Sets `column` to the one that is still to be found in the own row, or to -1.
    __device__ Piece begin_piece(int step, EntrySpan other, int done, int& column) const {
        const int first = first_involved(step), involved = end_involved(step) - first;
        const int i = done + lane();
        Piece piece{.step = step, .starts = done == 0, .theirs = other.begin + i};
        column = -1;
        if (other.size() <= int64_t{search_ratio} * round_up(involved, Lanes)) {
            if (i < other.size()) column = all_.pattern.column(piece.theirs);
            piece.ends = done + Lanes >= other.size();
        } else {
            piece.theirs = i < involved ? all_.pattern.find(other, row_.column(first + i)) : -1;
            if (piece.theirs >= 0) piece.mine = first + i;
            piece.ends = done + Lanes >= involved;
        }
        return piece;
    }

    __device__ void match(Piece (&pieces)[Group], const int (&columns)[Group]) const {
        const int end = all_.is_cholesky ? steps_ : length_;
        int places[Group];
        find_each(columns, end, end, [&](int i) { return row_.column(i); }, places);
#pragma unroll
        for (int i = 0; i < Group; ++i) {
            const int step = pieces[i].step;
            if (step != no_step && places[i] >= first_involved(step) &&
                places[i] < end_involved(step))
                pieces[i].mine = places[i];
        }
    }

    [[nodiscard]] __device__ const Mailbox<T>& pivot_of(int step) const {
        return step < 0 ? all_.value_of(begin_ + step) : all_.pivot_of(row_.column(step));
    }

    /// Waits for one piece, and meanwhile looks for those after it too.
    __device__ void await(Piece (&pieces)[Group], int first) const {
        wait_until([&] {
#pragma unroll
            for (int i = 0; i < Group; ++i) {
                if (i < first) continue;
                Piece& piece = pieces[i];
                if (piece.step != no_step) piece.pivot = pivot_of(piece.step).look();
                if (piece.mine >= 0) piece.value = all_.value_of(piece.theirs).look();
            }
            return pieces[first].has_arrived();
        });
    }

    /// LU takes the multiple of the earlier row that clears the step's entry, and keeps the factor.
    __device__ void eliminate(const Piece& piece) {
        if (piece.step < 0) {
            carried_ = piece.pivot.value();
        } else if (piece.starts) {
            carried_ = row_.value(piece.step) / piece.pivot.value();
            wave_barrier();
            if (lane() == 0) row_.value(piece.step) = carried_;
            if (lane() == 0 && !is_last_) all_.value_of(begin_ + piece.step).send(carried_);
        }
        if (piece.mine < 0) return;
        T& value = row_.value(piece.mine);
        value = multiply_add(-carried_, piece.value.value(), value);
    }

    /// Cholesky works out the step's entry from those before it.
    __device__ void project(const Piece& piece) {
        if (piece.starts) carried_ = {};
        if (piece.mine >= 0) {
            carried_ = multiply_add(row_.value(piece.mine), conjugate_if(true, piece.value.value()),
                                    carried_);
        }
        if (!piece.ends) return;
        const T sum = wave_sum<Lanes>(carried_);
        if (lane() != 0) return;
        T& value = row_.value(piece.step);
        value = (value - sum) / conjugate_if(true, piece.pivot.value());
        all_.value_of(begin_ + piece.step).send(value);
    }

    [[nodiscard]] __device__ double sum_of_squares() const {
        double sum = 0;
#pragma unroll 1
        for (int i = lane(); i < steps_; i += Lanes) {
            const auto factor = promote<SerialSum<T>>(row_.value(i));
            sum = real_part(
                multiply_add(factor, conjugate_if(true, factor), from_parts<SerialSum<T>>(sum, 0)));
        }
        return wave_sum<Lanes>(sum);
    }

    /// Finishes the pivot, boosts it if it is small, sends it and reports it.
    __device__ void settle_pivot(double squares) const {
        T pivot = has_diagonal_ ? row_.value(steps_) : T{};
        bool is_small = !has_diagonal_;
        if (all_.is_cholesky && has_diagonal_) {
            using Wide = SerialSum<T>;
            const Wide square = promote<Wide>(pivot) - from_parts<Wide>(squares, 0);
            is_small = real_part(square) < 0;
            pivot = from_parts<T>(static_cast<Real<T>>(std::sqrt(modulus(square))), 0);
        }
        FactorControl* const control = platform::in_device_memory(all_.control);
        if (is_small || modulus(pivot) <= all_.threshold.load()) {
            atomicMin(&control->first_small, static_cast<ReportWord>(number_));
            const Coefficient<T> boost = all_.boost.load();
            if (has_diagonal_ && !boost.equals(0)) pivot = boost.value;
        }
        all_.pivot_of(number_).send(pivot);
        if (magnitude(pivot) == 0)
            atomicMin(&control->first_zero, static_cast<ReportWord>(number_));
        if (has_diagonal_) row_.value(steps_) = pivot;
    }

    const Factoring<T>& all_;
    Row row_;
    int number_;
    int64_t begin_;
    int first_step_;
    int steps_;
    int length_;
    bool is_last_;  ///< Of the row's segments.
    bool has_diagonal_;
    T carried_{};  ///< Between the pieces of a step: LU's factor, or Cholesky's partial sum.
};

/// Levels are *wide* if their rows are too many to start together, and none is cut. The time is
/// then the latency of a row's loads over the rows in flight, so this form gives up registers for
/// those.
template <class T>
constexpr int factor_resident(bool is_wide) {
    return is_wide ? 9 : sizeof(T) <= 8 ? 5 : 4;
}

template <class T, int Lanes, bool IsWide>
__global__ WAVEBLAS_LAUNCH_BOUNDS(factor_threads,
                                  platform::tight_on_hopper(factor_resident<T>(
                                      IsWide))) void factor_kernel(Factoring<T> argument) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    constexpr int group = IsWide ? 1 : sizeof(T) <= 8 ? 4 : 2;
    const Factoring<T>& all = platform::argument_at<0>(argument);
    const int lane = lane_index<Lanes>();
    unsigned long long* const tickets = &platform::in_device_memory(all.control)->tickets;
    const int64_t ticket =
        IsWide ? draw_tickets_together<factor_threads, Lanes>(tickets) : draw_ticket(tickets, lane);
    const bool cuts_rows = !IsWide && all.segment_offsets != nullptr;
    int64_t slot = ticket, segment = 0;
    if (cuts_rows) {
        const int64_t* const offsets = platform::in_device_memory(all.segment_offsets);
        slot = wave_partition_point<Lanes>(0, all.order,
                                           [&](int64_t i) { return offsets[i + 1] <= ticket; });
        segment = ticket - offsets[slot];
    }
    if (slot >= all.order) return;
    const int number = platform::in_device_memory(all.rows)[slot];
    const FactorRow spans = all.pattern.row(number);
    EntrySpan own{spans.lower.begin + segment * all.room, spans.upper.end};
    if (cuts_rows) own.end = at_most(own.end, own.begin + all.room);
    const RowInPlace<T> stored{all, own.begin};
    const auto length = static_cast<int>(own.size());
    if (!IsWide && length > all.room)
        return RowFactoring<T, Lanes, group, RowInPlace<T>>(all, number, spans, own, stored).run();

    const int first = thread_index() / Lanes * all.room;
    T* const values = shared_memory<T>();
    const StagedRow<T> staged{
        values + first, reinterpret_cast<int*>(values + factor_threads / Lanes * all.room) + first};
    // Cholesky leaves the upper triangle alone.
    const int used = all.is_cholesky ? static_cast<int>(spans.upper.begin - stored.begin) : length;
    for (int i = lane; i < used; i += Lanes) {
        staged.column(i) = stored.column(i);
        staged.value(i) = stored.value(i);
    }
    wave_barrier();
    RowFactoring<T, Lanes, group, StagedRow<T>>(all, number, spans, own, staged).run();
    for (int i = lane; i < used; i += Lanes) stored.value(i) = staged.value(i);
}

}  // namespace waveblas
