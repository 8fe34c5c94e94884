#include <optional>

#include "dense/level3/geam/geam.hpp"
#include "device/flags.hpp"
#include "sparse/primitives/regroup.hpp"
#include "sparse/products/gemmi/gemmi_atomic.hpp"
#include "sparse/products/gemmi/gemmi_teams.hpp"
#include "sparse/products/gemmi/gemmi_thin.hpp"
#include "sparse/products/gemmi/gemmi_tuning.hpp"
#include "sparse/products/gemmi/gemmi_wide.hpp"

namespace waveblas {
namespace {

/// `c = alpha * a * b + beta * c`, with `b` in CSC. Each kind of block has a kernel of its own,
/// since two together would leave the inner loops short of registers.
template <class Block, class Operands>
__global__ WAVEBLAS_LAUNCH_BOUNDS(
    Block::max_threads,
    platform::tight_on_hopper(Block::resident_blocks)) void gemmi_kernel(Operands given_operands,
                                                                         GemmiGrid given_grid) {
    const Operands& operands = platform::argument_at<0>(given_operands);
    const GemmiGrid& grid = platform::argument_at<sizeof(Operands)>(given_grid);
    // Finding its place needs no memory, so a block does that while the previous kernel ends.
    const auto [outer, inner] = grid.neighbours.divide(block_index());
    if (outer >= (grid.slices_are_neighbours ? grid.tiles + grid.chunks : grid.slices)) return;
    const auto place =
        grid.slices_are_neighbours ? TilePlace{inner, outer} : TilePlace{outer, inner};
    await_previous_kernel();
    typename Block::Tile tile(operands, grid);
    const bool may_be_even = grid.path != GemmiPath::none && place.index < grid.tiles;
    // settled() keeps the fast path's code in one piece, so that a short call fetches it sooner.
    if (may_be_even && settled(Block::try_even_lines(tile, place))) return;
    tile.run(place, [&] { Block(tile).sum_segments(); });
}

/// Launches products with `b` in CSR. Making one takes the scratch memory for any of that shape.
template <class T>
class AtomicLauncher {
    using Sums = AtomicSums<Compute<T>>;
    using Tile = AtomicTile<T>;

public:
    /// A `rescue` runs only if `b` has more entries than its count. It is rare, so takes little.
    AtomicLauncher(const Context& context, Scratch& scratch, const GemmiCall& call, bool rescue)
        : context_(context) {
        constexpr int64_t rescue_bytes = 8 << 20;
        const int64_t rows = call.c.rows;
        int64_t cols = call.transposed().rows_within_budget(Sums::bytes_per_sum);
        if (rescue) cols = at_most(cols, ceil_div(rescue_bytes / Sums::bytes_per_sum, rows));
        schedule_ = {.sums = {scratch.take<char>(cols * rows * Sums::bytes_per_sum), cols * rows},
                     .window_cols = cols,
                     .rows = Divider(rows),
                     .team_log2 = ceil_log2(at_most(Tile::largest_team, rows)),
                     .counters = scratch.take_zeros<PhaseCounters>(1),
                     .counted_entries = call.b.entries,
                     .scalars_left = rescue ? scratch.take<Compute<T>>(2) : nullptr};
    }

    void operator()(const GemmiCall& call) const {
        const int64_t work = std::max(call.b.entries, call.c.rows * call.c.cols);
        const int blocks = at_most(Tile::resident_blocks * context_.device.processors,
                                   ceil_div(work, Tile::Walk::tile));
        launch(context_, gemmi_atomic_kernel<T>, {blocks, Tile::threads, sizeof(Tile)},
               GemmiOperands<T, RowAccess::single>(call), schedule_);
    }

    /// Launches the rescue, and returns what is left of the call: nothing if the rescue runs.
    [[nodiscard]] GemmiCall rescue(GemmiCall call) const {
        (*this)(call);
        const auto left = [&](const Scalar& scalar, int which) {
            const TypeInfo& compute = type_info(type_info(call.c.type).compute);
            return Scalar{.real = 1,
                          .value = schedule_.scalars_left + which,
                          .type = is_complex(scalar.type) ? compute.compute : compute.real};
        };
        call.alpha = left(call.alpha, 0);
        call.beta = left(call.beta, 1);
        return call;
    }

private:
    const Context& context_;
    AtomicSchedule<Compute<T>> schedule_;
};

template <class T>
bool fits_narrow_offsets(int64_t col_stride, int64_t cols) {
    return cols < UINT32_MAX && col_stride <= int64_t{UINT32_MAX / sizeof(T)};
}

template <class T>
bool is_vectorizable(const waveblas_matrix& a) {
    return has_whole_packs<T>(a) && a.batch.stride % pack_width<T> == 0 &&
           fits_narrow_offsets<T>(a.col_stride, a.cols);
}

template <class T>
bool is_read_in_pairs(const GemmiTuning& tuning, const waveblas_matrix& a) {
    return pack_width<T> == 4 && has_whole_packs<T, 2>(a) && a.rows <= tuning.paired_rows &&
           a.batch.stride % 2 == 0 && fits_narrow_offsets<T>(a.col_stride, a.cols);
}

/// Whether the columns of `a` are read often enough to repay an aligned copy with `rows` rows.
template <class T>
bool copying_pays(const GemmiTuning& tuning, const GemmiCall& call, int64_t rows) {
    const waveblas_matrix& a = call.a;
    const int64_t reads_per_column = call.b.entries / a.cols;
    const int least_terms =
        is_read_in_pairs<T>(tuning, a) ? tuning.copied_paired_terms : tuning.copied_terms;
    const bool is_large = call.b.entries >= least_terms / a.rows;
    if (!is_col_major(a))
        return a.rows >= tuning.copied_rows ? reads_per_column >= 1
                                            : reads_per_column >= rows && is_large;
    // Wider elements lose little if they are interleaved.
    const bool is_slow = sizeof(T) <= 4 || a.rows < tuning.interleaved_wide_rows;
    return is_slow && a.rows >= tuning.copied_rows && reads_per_column >= tuning.copied_reads &&
           is_large;
}

/// Brings the members of a batch into the form that gemmi_kernel wants: `b` in CSC, and `a` aligned
/// if that pays. Making one takes the scratch memory for that.
template <class T>
class Preparation {
public:
    Preparation(Context& context, Scratch& scratch, const GemmiCall& call) : context_(context) {
        if (!compresses_columns(call.b)) regroup_.emplace(context, scratch, call.b);
        if (compresses_rows(call.b)) overflow_.emplace(context, scratch, call, true);
        const waveblas_matrix& a = call.a;
        const int64_t rows = round_up(a.rows, pack_width<T>);
        is_vectorizable_ = is_vectorizable<T>(a);
        if (is_vectorizable_ || !copying_pays<T>(gemmi_tuning.on(context.device), call, rows) ||
            !fits_narrow_offsets<T>(rows, a.cols))
            return;
        T* const copy = scratch.try_take<T>(rows * a.cols);
        if (copy == nullptr) return;
        if (rows > a.rows) scratch.clear(copy, sizeof(T) * rows * a.cols);
        copy_ = waveblas_col_major(static_cast<waveblas_type>(a.type), copy, a.rows, a.cols, rows);
        is_vectorizable_ = true;
    }

    [[nodiscard]] bool leaves_a_vectorizable() const { return is_vectorizable_; }

    [[nodiscard]] bool is_needed() const { return regroup_ || copy_; }

    [[nodiscard]] GemmiCall operator()(GemmiCall member) const {
        if (overflow_) member = overflow_->rescue(member);
        if (regroup_) member.b = (*regroup_)(member.b);
        if (copy_) {
            scaled_copy(context_, {.real = 1}, member.a, *copy_);
            member.a = *copy_;
        }
        return member;
    }

private:
    Context& context_;
    std::optional<Regrouping> regroup_;
    std::optional<AtomicLauncher<T>> overflow_;
    std::optional<waveblas_matrix> copy_;
    bool is_vectorizable_;
};

template <template <class> class Kind, class T, RowAccess Access>
void launch_tiles(const Context& context, Scratch& scratch, const GemmiCall& call,
                  const Preparation<T>& prepare) {
    using Operands = GemmiOperands<T, Access>;
    using Block = Kind<Operands>;
    constexpr GemmiFootprint footprint = Block::footprint;
    const GemmiSchedule schedule = Block::plan(context.device, call, footprint);
    const int64_t blocks_per_slice = schedule.tiles + schedule.chunks;
    GemmiGrid grid{
        schedule, Divider(schedule.slices_are_neighbours ? schedule.slices : blocks_per_slice),
        TileDivider(schedule.lines_are_neighbours ? schedule.tile_lines : schedule.lanes),
        TileDivider(schedule.piece_pitch())};
    if (const int64_t splits = grid.slices * grid.chunks; splits > 0) {
        grid.arrivals = scratch.take_zeros<unsigned>(splits);
        grid.parts = scratch.take<char>(2 * splits * grid.lanes * grid.lane_bytes);
    }
    auto* kernel = gemmi_kernel<Block, Operands>;
    if constexpr (std::is_same_v<Block, WideBlock<Operands>>) {
        if (grid.path == GemmiPath::staged) kernel = gemmi_kernel<TeamBlock<Operands>, Operands>;
    }
    call.for_each_member([&](const GemmiCall& member) {
        launch(context, kernel,
               {grid.slices * blocks_per_slice, grid.threads(),
                static_cast<size_t>(grid.shared_bytes(footprint))},
               prepare.is_needed() ? Operands(prepare(member)) : Operands(member), grid);
    });
}

template <class T>
void launch_gemmi(Context& context, const GemmiCall& call) {
    Scratch scratch(context);
    const GemmiTuning& tuning = gemmi_tuning.on(context.device);
    // A COO matrix is always regrouped, which keeps the order of sorted entries.
    if (compresses_rows(call.b) && call.c.rows <= tuning.atomic_rows &&
        call.b.entries / call.b.cols <= tuning.atomic_terms) {
        return call.for_each_member(AtomicLauncher<T>(context, scratch, call, false));
    }
    const Preparation<T> prepare(context, scratch, call);
    if (prepare.leaves_a_vectorizable()) {
        return call.c.rows == pack_width<T>
                   ? launch_tiles<ThinBlock, T, RowAccess::packs>(context, scratch, call, prepare)
                   : launch_tiles<WideBlock, T, RowAccess::packs>(context, scratch, call, prepare);
    }
    const waveblas_matrix& a = call.a;
    if constexpr (pack_width<T> == 4) {
        if (is_read_in_pairs<T>(tuning, a))
            return launch_tiles<WideBlock, T, RowAccess::pairs>(context, scratch, call, prepare);
    }
    if constexpr (pack_width<T> > 1) {
        if (a.row_stride == 1 && fits_narrow_offsets<T>(a.col_stride, a.cols) &&
            interleaving_pays(context.device, call))
            return launch_tiles<WideBlock, T, RowAccess::interleaved>(context, scratch, call,
                                                                      prepare);
    }
    launch_tiles<WideBlock, T, RowAccess::single>(context, scratch, call, prepare);
}

}  // namespace

#include "generated/gemmi_table.inc"

}  // namespace waveblas
