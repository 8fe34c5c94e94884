#include <algorithm>

#include "cache_split.hpp"
#include "sparse/products/spmv/plan.hpp"
#include "sparse/products/spmv/spmv_blocks.hpp"
#include "sparse/products/spmv/spmv_coo.hpp"
#include "sparse/products/spmv/spmv_long_rows.hpp"
#include "sparse/products/spmv/spmv_padded.hpp"
#include "sparse/products/spmv/spmv_rows.hpp"

namespace waveblas {
namespace {

template <int Lanes>
Grid grid_of_waves(int64_t waves, size_t bytes_per_wave = 0, int threads = partition_threads) {
    const int per_block = threads / Lanes;
    return {ceil_div(waves, per_block), threads, per_block * bytes_per_wave};
}

Grid grid_of_elements(int64_t rows, int64_t columns) {
    return {ceil_div(rows * columns, combine_threads), combine_threads};
}

/// The same symmetric or Hermitian matrix, by its other triangle.
SpmvCall by_other_triangle(SpmvCall call) {
    call.a = waveblas_sparse_transposed(call.a);
    if ((call.a.flags & WAVEBLAS_HERMITIAN) != 0) call.a = waveblas_sparse_conjugated(call.a);
    return call;
}

/// Launches products with `a` in CSR. Making one takes the scratch memory for any of that shape.
template <class Input, class Y>
class RowLauncher {
    using Sum = Compute<Y>;

public:
    RowLauncher(const Context& context, Scratch& scratch, const SpmvCall& call)
        : context_(context) {
        if (const auto* plan = plan_of<SpmvPlan>(call.a); plan != nullptr && plan->boundaries) {
            schedule_ = plan->schedule;
            boundaries_ = boundaries_for_launch(context, *plan);
        } else {
            schedule_ = schedule_sums(context.device, call.a, call.c.cols);
        }
        if (!schedule_.may_split) return;
        const int64_t waves = schedule_.partitions * call.c.cols;
        auto* const segments = scratch.take_zeros<PostedSum<Sum>>(2 * waves);
        split_ = {segments, segments + waves, scratch.take_zeros<unsigned>(waves)};
    }

    void operator()(const SpmvCall& call) const {
        with_wavefront(context_, [&]<int Lanes>() {
            const bool prefetches = schedule_.mean_entries >= prefetched_per_lane * Lanes;
            const int64_t waves = schedule_.partitions * call.c.cols;
            const int threads = threads_per_block(context_.device, waves);
            const Grid grid = grid_of_waves<Lanes>(waves, sizeof(Runs<Sum, Lanes>), threads);
            const int resident = resident_blocks<Input> * partition_threads / threads;
            auto* const kernel = spmv_rows_kernel<Input, Y, Lanes>;
            if (threads > partition_threads)
                check_hip(platform::prefer_cache(kernel, resident, grid.shared_bytes),
                          "sizing the cache");
            launch(context_, kernel, grid,
                   {Input(call.a, call.b), SpmvOutput<Y>(call),
                    MergePath(call.a, schedule_, boundaries_), Divider(call.c.cols),
                    BlockOrder(grid.blocks, context_.device.processors, resident), split_,
                    prefetches ? schedule_.mean_entries : 0});
        });
    }

private:
    const Context& context_;
    SpmvSchedule schedule_;
    const Boundary* boundaries_ = nullptr;
    SplitLines<Sum> split_;
};

/// The sums of products that scatter, for as many rows at a time as scratch memory may hold.
template <class Y>
class ScatteredSums {
    using Sum = Compute<Y>;
    using Sums = AtomicSums<Sum>;

public:
    ScatteredSums(Scratch& scratch, const SpmvCall& call)
        : window_rows_(call.rows_within_budget(Sums::bytes_per_sum)),
          sums_(scratch.take_zeros<char>(window_rows_ * call.c.cols * Sums::bytes_per_sum),
                window_rows_ * call.c.cols) {}

    /// Calls `scatter(window)` for each window, and makes its sums part of the output.
    template <class Scatter>
    void collect(const Context& context, const SpmvCall& call, Scatter scatter) const {
        for (int64_t first = 0; first < call.c.rows; first += window_rows_) {
            const SumWindow<Sum> window{sums_, first, at_most(window_rows_, call.c.rows - first)};
            scatter(window);
            launch(context, spmv_combine_kernel<Y>, grid_of_elements(window.rows, call.c.cols),
                   SpmvOutput<Y>(call), window, Divider(window.rows), call.c.cols);
        }
    }

private:
    int64_t window_rows_;
    Sums sums_;
};

/// The same as RowLauncher, with `a` in CSC or COO.
template <class Input, class Y>
class ScatterLauncher {
    using Sum = Compute<Y>;

public:
    ScatterLauncher(const Context& context, Scratch& scratch, const SpmvCall& call)
        : context_(context), sums_(scratch, call) {
        if (!is_coordinate(call.a)) return;
        partition_entries_ = coo_partition(context.device, call.a.entries * call.c.cols,
                                           Runs<Sum, 1>::length * context.device.wavefront);
        const int64_t partitions = ceil_div(call.a.entries, partition_entries_);
        carries_ = {scratch.take<int64_t>(partitions * call.c.cols),
                    scratch.take<Sum>(partitions * call.c.cols), partitions};
    }

    void operator()(const SpmvCall& call) const {
        sums_.collect(context_, call, [&](const SumWindow<Sum>& window) {
            scatter(call, window, false);
            if (is_mirrored(call.a) && call.a.format == WAVEBLAS_COO)
                scatter(by_other_triangle(call), window, true);
        });
    }

private:
    void scatter(const SpmvCall& call, const SumWindow<Sum>& window, bool skips_diagonal) const {
        const waveblas_sparse_matrix lines = waveblas_sparse_transposed(call.a);
        const int64_t columns = call.c.cols;
        const ScatteredProduct<Input, Sum> product{Input(lines, call.b), window, Divider(columns),
                                                   is_mirrored(call.a),
                                                   (call.a.flags & WAVEBLAS_HERMITIAN) != 0};
        with_wavefront(context_, [&]<int Lanes>() {
            if (compresses_rows(lines)) {
                const MergePath path(lines, schedule_scatter(context_.device, lines), nullptr);
                return launch(context_, spmv_columns_kernel<Input, Sum, Lanes>,
                              grid_of_waves<Lanes>(path.partitions * columns), product, path);
            }
            const int64_t carries = carries_.partitions * columns;
            const IndexArray cols(lines.row_indices, lines.indexing.index_type,
                                  lines.indexing.base);
            launch(context_, spmv_coo_kernel<Input, Sum, Lanes>,
                   grid_of_waves<Lanes>(carries, sizeof(Runs<Sum, Lanes>)), product,
                   {cols, lines.entries, partition_entries_, skips_diagonal}, carries_);
            launch(context_, spmv_carries_kernel<Sum, Lanes>,
                   {ceil_div(carries, partition_threads), partition_threads}, carries_, carries,
                   window.sums);
        });
    }

    const Context& context_;
    ScatteredSums<Y> sums_;
    int partition_entries_ = 0;
    Carries<Sum> carries_{};
};

/// Returns false, with nothing launched, unless a block for each row suits `a`, which is in CSR.
template <class Input, class Y>
bool try_long_rows(const Context& context, const SpmvCall& call) {
    if constexpr (std::is_same_v<typename Input::Int, int>) {
        const int threads = call.c.cols == 1 ? threads_per_long_row(context.device, call.a) : 0;
        if (threads == 0) return false;
        with_wavefront(context, [&]<int Lanes>() {
            call.for_each_member([&](const SpmvCall& member) {
                const waveblas_sparse_matrix& a = member.a;
                launch(context, spmv_long_rows_kernel<Input, Y, Lanes>,
                       {a.rows, threads, threads / Lanes * sizeof(Compute<Y>)},
                       {Input(a, member.b), SpmvOutput<Y>(member),
                        IndexArray(a.offsets, a.indexing.offset_type, a.indexing.base)});
            });
        });
        return true;
    } else {
        return false;
    }
}

template <class Input, class Y>
void launch_product(Context& context, const SpmvCall& call) {
    Scratch scratch(context);
    if (!compresses_rows(call.a)) {
        call.for_each_member(ScatterLauncher<Input, Y>(context, scratch, call));
    } else if (is_mirrored(call.a)) {
        launch_product<Input, Y>(context, by_other_triangle(call));
    } else if (!try_long_rows<Input, Y>(context, call)) {
        call.for_each_member(RowLauncher<Input, Y>(context, scratch, call));
    }
}

template <class T, class Rows>
void launch_padded(Context& context, const SpmvCall& call) {
    const auto product_of = [&](const SpmvCall& member) {
        return PaddedProduct<T, Rows>(context.device, by_lines(member.a), member.b);
    };
    if (!lines_are_columns(call.a)) {
        return call.for_each_member([&](const SpmvCall& member) {
            if (has_blocks(member.a) && BlockProduct<T>::suits(member.a, member.b)) {
                const BlockProduct<T> blocks(context.device, member.a, member.b);
                return launch(context, block_rows_kernel<T>, blocks.grid(), blocks,
                              SpmvOutput<T>(member));
            }
            const auto product = product_of(member);
            launch(context, padded_rows_kernel<T, Rows>, product.grid(), product,
                   SpmvOutput<T>(member));
        });
    }
    Scratch scratch(context);
    const ScatteredSums<T> sums(scratch, call);
    call.for_each_member([&](const SpmvCall& member) {
        const auto product = product_of(member);
        sums.collect(context, member, [&](const SumWindow<T>& window) {
            launch(context, padded_scatter_kernel<T, Rows>, product.grid(), product, window);
        });
    });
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
    if (!call.has_terms()) {
        return call.for_each_member([&](const SpmvCall& member) {
            launch(context, spmv_scale_kernel<Y>, grid_of_elements(call.c.rows, call.c.cols),
                   SpmvOutput<Y>(member), Divider(call.c.rows), call.c.cols);
        });
    }
    if constexpr (std::is_same_v<A, Y> && sizeof(A) >= sizeof(float)) {
        if (is_padded(call.a)) {
            return with_padded_rows(call.a,
                                    [&]<class Rows>() { launch_padded<A, Rows>(context, call); });
        }
    }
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
