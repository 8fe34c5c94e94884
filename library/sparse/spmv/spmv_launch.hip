#include <algorithm>

#include "sparse/spmv/plan.hpp"
#include "sparse/spmv/spmv_rows.hpp"
#include "sparse/spmv/spmv_scatter.hpp"

namespace waveblas {
namespace {

template <int Lanes>
Grid grid_of_waves(int64_t waves, size_t bytes_per_wave = 0) {
    constexpr int per_block = share_threads / Lanes;
    return {ceil_div(waves, per_block), share_threads, per_block * bytes_per_wave};
}

template <class Input, class Y>
void launch_rows(const Context& context, Scratch& scratch, const SpmvCall& call) {
    using Sum = Compute<Y>;
    const waveblas_analysis* const plan = call.a.plan;
    const ShareSchedule schedule =
        plan != nullptr ? plan->schedule : schedule_sums(context.device, call.a, call.c.cols);
    const SharePath path(call.a, schedule, plan != nullptr ? plan->borders.get() : nullptr);
    const int64_t waves = schedule.shares * call.c.cols;
    CutLines<Sum> cut;
    if (schedule.may_cut) {
        Sum* const pieces = scratch.take<Sum>(2 * waves);
        cut = {pieces, pieces + waves, scratch.take_counters(waves)};
    }
    with_wavefront(context, [&]<int Lanes>() {
        launch(context, spmv_rows_kernel<Input, Y, Lanes>,
               grid_of_waves<Lanes>(waves, sizeof(Runs<Sum, Lanes>)),
               {Input(call.a, call.b), SpmvOutput<Y>(call), path, Divider(call.c.cols), cut,
                schedule.mean_entries >= prefetched_per_lane * Lanes ? schedule.mean_entries : 0});
    });
}

/// Adds the product to `c`.
template <class Input, class Sum>
void launch_scatter(const Context& context, const SpmvCall& call, bool skips_diagonal) {
    const waveblas_sparse_matrix lines = waveblas_sparse_transposed(call.a);
    const int64_t columns = call.c.cols;
    const ScatteredProduct<Input, Sum> product{Input(lines, call.b), SpmvOutput<Sum>(call),
                                               Divider(columns), skips_diagonal};
    with_wavefront(context, [&]<int Lanes>() {
        if (lines.format == WAVEBLAS_CSR) {
            const SharePath path(lines, schedule_scatter(context.device, lines), nullptr);
            launch(context, spmv_columns_kernel<Input, Sum, Lanes>,
                   grid_of_waves<Lanes>(path.shares * columns), product, path);
        } else {
            launch(
                context, spmv_entries_kernel<Input, Sum, Lanes>,
                grid_of_waves<Lanes>(ceil_div(lines.entries, scattered_per_lane * Lanes) * columns),
                product,
                IndexArray(lines.row_indices, lines.indexing.index_type, lines.indexing.base),
                lines.entries);
        }
    });
}

template <class Y>
void launch_combine(const Context& context, const SpmvCall& call, const Compute<Y>* sums) {
    launch(context, spmv_combine_kernel<Y>,
           {ceil_div(call.c.rows * call.c.cols, combine_threads), combine_threads},
           SpmvOutput<Y>(call), sums, Divider(call.c.rows), call.c.cols);
}

/// The product with the mirror images of the entries.
SpmvCall mirrored(SpmvCall call) {
    call.a = waveblas_sparse_transposed(call.a);
    if ((call.a.flags & WAVEBLAS_HERMITIAN) != 0) call.a = waveblas_sparse_conjugated(call.a);
    return call;
}

/// For a `c` that can hold sums. Of a mirrored matrix's halves, one that is CSR goes first, since
/// that one cannot skip the diagonal.
template <class Input, class Sum>
void launch_in_place(const Context& context, Scratch& scratch, const SpmvCall& given) {
    const bool swaps = is_mirrored(given.a) && given.a.format == WAVEBLAS_CSC;
    const SpmvCall call = swaps ? mirrored(given) : given;
    if (call.a.format == WAVEBLAS_CSR) {
        launch_rows<Input, Sum>(context, scratch, call);
    } else {
        if (!call.beta.known_to_be(1)) launch_combine<Sum>(context, call, nullptr);
        launch_scatter<Input, Sum>(context, call, false);
    }
    if (is_mirrored(call.a)) launch_scatter<Input, Sum>(context, mirrored(call), true);
}

template <class Input, class Y>
void launch_product(Context& context, const SpmvCall& call) {
    using Sum = Compute<Y>;
    Scratch scratch(context);
    if constexpr (std::is_same_v<Y, Sum>) {
        launch_in_place<Input, Sum>(context, scratch, call);
    } else if (call.a.format == WAVEBLAS_CSR && !is_mirrored(call.a)) {
        launch_rows<Input, Y>(context, scratch, call);
    } else {
        // A narrow type must not be rounded after every term.
        Sum* const sums = scratch.take<Sum>(call.c.rows * call.c.cols);
        launch_in_place<Input, Sum>(
            context, scratch,
            {{.real = 1},
             call.a,
             call.b,
             {},
             waveblas_col_major(WAVEBLAS_F32, sums, call.c.rows, call.c.cols, call.c.rows)});
        launch_combine<Y>(context, call, sums);
    }
}

bool is_narrow(const SpmvCall& call) {
    const auto bytes = [](const waveblas_matrix& a) {
        return std::abs(a.row_stride) * type_info(a.type).size;
    };
    return std::max({call.a.entries + line_cost * std::max(call.a.rows, call.a.cols), bytes(call.b),
                     bytes(call.c)}) < narrow_limit;
}

template <class A, class X, class Stored>
void launch_spmv(Context& context, const SpmvCall& call) {
    using Y = std::conditional_t<std::is_integral_v<Stored>, uint32_t, Stored>;  // Sums wrap round.
    if (!call.has_terms()) return launch_combine<Y>(context, call, nullptr);
    // Rare tuples make do with one set of kernels.
    if constexpr (std::is_same_v<A, X> && !std::is_integral_v<A>) {
        if (is_narrow(call))
            return launch_product<SpmvInput<A, X, Compute<Y>, int>, Y>(context, call);
    }
    launch_product<SpmvInput<A, X, Compute<Y>, int64_t>, Y>(context, call);
}

}  // namespace

#include "generated/spmv_table.inc"

}  // namespace waveblas
