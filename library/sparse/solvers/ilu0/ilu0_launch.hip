// A wavefront factors a row in place, from left to right. Rows are drawn in the order of their
// levels, and each step waits for the flag of the row that it needs.
#include "api/overlap.hpp"
#include "device/coefficient.hpp"
#include "device/teams.hpp"
#include "sparse/solvers/ilu0/ilu0_sweep.hpp"

namespace waveblas {
namespace {

constexpr int factor_threads = 128;
constexpr uint32_t row_is_done = 0;

/// All its bits are set before the launch, and so are those of the rows' flags, which follow it.
struct FactorControl {
    unsigned long long tickets;
    ReportWord first_zero;
    ReportWord first_small;
};

template <class T>
struct Factoring {
    FactorPattern pattern;
    T* values;
    const int32_t* rows;
    FactorControl* control;
    ThresholdArgument threshold;
    ScalarArgument<T> boost;
    int order;
    bool is_cholesky;
};

template <class T, int Lanes>
class RowFactoring {
public:
    __device__ RowFactoring(const Factoring<T>& all, int row)
        : all_(all), row_(row), own_(all.pattern.row(row)) {}

    __device__ void run() const {
        for (int64_t entry = own_.lower.begin; entry < own_.lower.end; ++entry) {
            const int column = all_.pattern.column(entry);
            const FactorRow other = all_.pattern.row(column);
            wait_until([&] { return load_acquire(flag(column)) == row_is_done; });
            all_.is_cholesky ? project(entry, other) : eliminate(entry, other);
            wave_barrier();
        }
        const double squares = all_.is_cholesky ? sum_of_squares() : 0;
        if (lane_index<Lanes>() != 0) return;
        settle_pivot(squares);
        store_release(flag(row_), row_is_done);
    }

private:
    [[nodiscard]] __device__ T& value(int64_t entry) const {
        return all_.pattern.value(all_.values, entry);
    }
    [[nodiscard]] __device__ uint32_t* flag(int row) const {
        return platform::in_device_memory(reinterpret_cast<uint32_t*>(all_.control + 1)) + row;
    }

    /// A step of LU: takes the multiple of an earlier row that clears `entry`, and keeps the
    /// factor.
    __device__ void eliminate(int64_t entry, const FactorRow& other) const {
        const T factor = value(entry) / all_.pattern.pivot(all_.values, other);
        wave_barrier();
        if (lane_index<Lanes>() == 0) value(entry) = factor;
        all_.pattern.for_each_common({entry + 1, own_.upper.end}, other.upper, lane_index<Lanes>(),
                                     Lanes, [&](int64_t mine, int64_t theirs) {
                                         value(mine) =
                                             multiply_add(-factor, value(theirs), value(mine));
                                     });
    }

    /// A step of Cholesky: works out `entry` from those before it.
    __device__ void project(int64_t entry, const FactorRow& other) const {
        T sum{};
        all_.pattern.for_each_common({own_.lower.begin, entry}, other.lower, lane_index<Lanes>(),
                                     Lanes, [&](int64_t mine, int64_t theirs) {
                                         sum = multiply_add(value(mine),
                                                            conjugate_if(true, value(theirs)), sum);
                                     });
        sum = wave_sum<Lanes>(sum);
        if (lane_index<Lanes>() == 0) {
            const T pivot = all_.pattern.pivot(all_.values, other);
            value(entry) = (value(entry) - sum) / conjugate_if(true, pivot);
        }
    }

    [[nodiscard]] __device__ double sum_of_squares() const {
        double sum = 0;
#pragma unroll 1
        for (int64_t entry = own_.lower.begin + lane_index<Lanes>(); entry < own_.lower.end;
             entry += Lanes) {
            const auto factor = promote<SerialSum<T>>(value(entry));
            sum = real_part(
                multiply_add(factor, conjugate_if(true, factor), from_parts<SerialSum<T>>(sum, 0)));
        }
        return wave_sum<Lanes>(sum);
    }

    /// Finishes the pivot, boosts it if it is small, and reports it.
    __device__ void settle_pivot(double squares) const {
        T pivot = all_.pattern.pivot(all_.values, own_);
        bool is_small = !own_.has_diagonal();
        if (all_.is_cholesky && own_.has_diagonal()) {
            using Wide = SerialSum<T>;
            const Wide square = promote<Wide>(pivot) - from_parts<Wide>(squares, 0);
            is_small = real_part(square) < 0;
            pivot = from_parts<T>(static_cast<Real<T>>(std::sqrt(modulus(square))), 0);
        }
        FactorControl* const control = platform::in_device_memory(all_.control);
        if (is_small || modulus(pivot) <= all_.threshold.load()) {
            atomicMin(&control->first_small, static_cast<ReportWord>(row_));
            const Coefficient<T> boost = all_.boost.load();
            if (own_.has_diagonal() && !boost.equals(0)) pivot = boost.value;
        }
        if (magnitude(pivot) == 0) atomicMin(&control->first_zero, static_cast<ReportWord>(row_));
        if (own_.has_diagonal()) value(own_.diagonal()) = pivot;
    }

    const Factoring<T>& all_;
    int row_;
    FactorRow own_;
};

template <class T, int Lanes>
__global__ __launch_bounds__(factor_threads) void factor_kernel(Factoring<T> argument) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const Factoring<T>& all = platform::argument_at<0>(argument);
    const int64_t slot =
        draw_ticket(&platform::in_device_memory(all.control)->tickets, lane_index<Lanes>());
    if (slot < all.order)
        RowFactoring<T, Lanes>(all, platform::in_device_memory(all.rows)[slot]).run();
}

template <class T>
void launch_factoring(const Context& context, Scratch& scratch, const Ilu0Call& call, T* values) {
    const int64_t bytes = sizeof(FactorControl) + call.a.rows * sizeof(uint32_t);
    auto* const control = reinterpret_cast<FactorControl*>(scratch.take<char>(bytes));
    scratch.clear(control, bytes, 0xff);
    with_wavefront(context, [&]<int Lanes>() {
        if (call.a.rows == 0) return;
        launch(context, factor_kernel<T, Lanes>,
               {ceil_div(call.a.rows, factor_threads / Lanes), factor_threads},
               {FactorPattern(call.plan), values, call.plan.rows, control,
                ThresholdArgument(call.threshold), ScalarArgument<T>(call.boost),
                static_cast<int>(call.a.rows), call.kind == Factorisation::cholesky});
    });
    call.report.deliver(context, &control->first_zero);
}

template <class T>
void launch_lu_sweep(const Context& context, Scratch& scratch, const Ilu0Call& call,
                     const T* values) {
    const FactorPlan& plan = call.plan;
    T* const old = scratch.take<T>(plan.entries);
    auto* const norms = scratch.take<ReportWord>(2);
    scratch.clear(norms, 2 * sizeof *norms);
    if (plan.entries > 0) {
        copy_on_device(context, old, call.iterate, plan.entries * sizeof(T));
        const waveblas_sparse_matrix lines =
            waveblas_csr(WAVEBLAS_I8, call.a.rows, call.a.cols, plan.entries, plan.offsets, nullptr,
                         nullptr, waveblas_indexing_of(plan.entry_type, WAVEBLAS_I32, 0));
        launch(context, lu_sweep_kernel<T>, SweepWalk::grid(plan.entries), FactorPattern(plan),
               SparseView<char>(lines), plan.entries,
               {values, old, static_cast<T*>(const_cast<void*>(call.iterate))}, norms);
    }
    call.report.deliver(context, norms);
}

template <class T>
void launch_ilu0(Context& context, const Ilu0Call& call) {
    Scratch scratch(context);
    call.plan.keep_for_launch(context);
    auto* const values = static_cast<T*>(
        const_cast<void*>(advanced(call.a.values, call.a.type, call.plan.first_value)));
    if (call.kind == Factorisation::lu_sweep)
        return launch_lu_sweep(context, scratch, call, values);
    launch_factoring(context, scratch, call, values);
}

}  // namespace

#include "generated/ilu0_table.inc"

}  // namespace waveblas
