#include "api/overlap.hpp"
#include "device/fill.hpp"
#include "sparse/solvers/ilu0/ilu0_rows.hpp"
#include "sparse/solvers/ilu0/ilu0_sweep.hpp"

namespace waveblas {
namespace {

/// Fewest rows of a mean level for each processor, for it to count as wide. Measured on an H200.
constexpr int wide_level_rows = 8;

/// Complex numbers would not fit the registers of the wide form.
template <class T, int Lanes>
auto choose_factor_kernel(const Device& device, const FactorPlan& plan, int64_t rows) {
    if constexpr (!is_complex_v<T>) {
        if (rows >= plan.level_count * wide_level_rows * device.processors && plan.entries > 0 &&
            plan.longest_row <= factor_segment)
            return factor_kernel<T, Lanes, true>;
    }
    return factor_kernel<T, Lanes, false>;
}

template <class T>
void launch_factoring(const Context& context, Scratch& scratch, const Ilu0Call& call, T* values) {
    const FactorPlan& plan = call.plan;
    const int64_t bytes = sizeof(FactorControl) + (call.a.rows + plan.entries) * sizeof(T);
    auto* const control = reinterpret_cast<FactorControl*>(scratch.take<char>(bytes));
    fill_bytes(context, control, bytes, 0xff);
    with_wavefront(context, [&]<int Lanes>() {
        if (call.a.rows == 0) return;
        constexpr int waves = factor_threads / Lanes;
        constexpr int bytes_per_entry = waves * StagedRow<T>::bytes_per_entry;
        const bool cuts_rows = call.kind == Factorisation::lu && plan.segment_offsets != nullptr;
        const int room =
            at_most(cuts_rows ? factor_segment : context.device.shared_bytes / bytes_per_entry,
                    plan.longest_row);
        const int64_t spare_tasks = cuts_rows ? plan.entries / factor_segment : 0;
        launch(context, choose_factor_kernel<T, Lanes>(context.device, plan, call.a.rows),
               {ceil_div(call.a.rows + spare_tasks, waves), factor_threads,
                size_t{bytes_per_entry} * room},
               {FactorPattern(plan), values, plan.rows, cuts_rows ? plan.segment_offsets : nullptr,
                control, ThresholdArgument(call.threshold), ScalarArgument<T>(call.boost),
                static_cast<int>(call.a.rows), room, call.kind == Factorisation::cholesky});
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
