#include "sparse/solvers/levels/levels.hpp"

#include "device/flags.hpp"
#include "device/teams.hpp"
#include "sparse/convert/index_vectors/index_vectors.hpp"
#include "sparse/convert/sparse_repack/sparse_repack.hpp"
#include "sparse/primitives/index_check.hpp"
#include "sparse/primitives/offsets.hpp"
#include "sparse/primitives/radix_sort.hpp"

namespace waveblas {
namespace {

constexpr int level_threads = 256;
constexpr uint32_t unknown_level = ~0U;

/// All its bits are set before the launch.
struct LevelControl {
    unsigned long long tickets;
    unsigned missing_diagonal;
    unsigned inverted_deepest;
};

/// A thread owns a row, in the order of substitution, and walks along it until it meets a level
/// that is not known yet. It may be waiting for its neighbour, so lanes take their turns together.
__global__ __launch_bounds__(level_threads) void levels_kernel(SparseView<char> a, bool upper,
                                                               int lanes, RowFacts facts,
                                                               LevelControl* control) {
    await_previous_kernel();
    uint32_t* const levels = platform::in_device_memory(facts.levels);
    const int lane = thread_index() & (lanes - 1);
    const int64_t number = draw_ticket(&control->tickets, lane) * lanes + lane;
    const bool has_row = number < a.lines;
    const int64_t row = upper ? a.lines - 1 - number : number;
    int64_t entry = has_row ? a.offsets[row] : 0;
    const int64_t end = has_row ? a.offsets[row + 1] : 0;
    uint32_t level = 0;
    int64_t dependencies = 0;
    int64_t diagonals = 0;

    const auto reaches_end = [&] {
        for (; entry < end; ++entry) {
            const int64_t column = a.positions[entry];
            const bool depends = upper ? column > row : column < row;
            if (depends) {
                const uint32_t earlier = load_relaxed(&levels[column]);
                if (earlier == unknown_level) return false;
                if (earlier >= level) level = earlier + 1;
            }
            dependencies += depends ? 1 : 0;
            diagonals += column == row ? 1 : 0;
        }
        return true;
    };
    for (bool walks = has_row; wave_any(walks);) {
        bool arrives = false;
        wait_until([&] { return wave_any(arrives = walks && reaches_end()); });
        if (arrives) store_relaxed(&levels[row], level);
        walks = walks && !arrives;
    }

    if (!has_row) return;
    facts.dependencies.set(row, dependencies);
    facts.diagonals.set(row, diagonals);
    if (diagonals == 0 && row < load_relaxed(&control->missing_diagonal))
        atomicMin(&control->missing_diagonal, static_cast<unsigned>(row));
    if (~level < load_relaxed(&control->inverted_deepest))
        atomicMin(&control->inverted_deepest, ~level);
}

IndexBuffer take_identity(const Context& context, Scratch& scratch, int64_t count) {
    const IndexBuffer numbers = IndexBuffer::take(scratch, count, count);
    if (count > 0) {
        launch_identity_permutation(
            context, waveblas_dense_vector(numbers.type(), numbers.data(), count, 1));
    }
    return numbers;
}

}  // namespace

waveblas_sparse_matrix numbered_rows(const Context& context, Scratch& scratch, PatternPlan& plan) {
    waveblas_sparse_matrix a = plan.subject;
    a.flags &= WAVEBLAS_TRANSPOSED_BLOCKS;
    a.values = nullptr;
    if (has_offsets(a)) {
        const int64_t lines = count_lines(a);
        const UntrustedArray offsets{a.offsets, a.indexing.offset_type, lines + 1};
        const int64_t first = offsets.fetch(context, 0) - a.indexing.base;
        check_extent("a", "entries", a.entries,
                     offsets.fetch(context, lines) - a.indexing.base - first);
        if (first != 0) {
            plan.first_value = first * values_per_entry(a);
            a.row_indices = advanced(a.row_indices, a.indexing.index_type, first);
            a.col_indices = advanced(a.col_indices, a.indexing.index_type, first);
            a.offsets = scratch.take<int64_t>(lines + 1);
            rebase_offsets(context, IndexBuffer::offsets_of(plan.subject), lines,
                           IndexBuffer::offsets_of(a));
        }
    }
    if (a.format == WAVEBLAS_CSR) return a;
    const IndexBuffer places = take_identity(context, scratch, a.entries * values_per_entry(a));
    a.type = places.type();
    a.values = places.data();
    return as_csr(context, scratch, a);
}

RowFacts find_levels(const Context& context, Scratch& scratch, const waveblas_sparse_matrix& a,
                     bool upper) {
    RowFacts facts{scratch.take<uint32_t>(a.rows), IndexBuffer::take(scratch, a.rows, a.entries),
                   IndexBuffer::take(scratch, a.rows, a.entries), 0, 0};
    auto* const control = scratch.take<LevelControl>(1);
    scratch.clear(facts.levels, a.rows * sizeof(uint32_t), 0xff);
    scratch.clear(control, sizeof *control, 0xff);
    launch(context, levels_kernel, {ceil_div(a.rows, level_threads), level_threads},
           SparseView<char>(a), upper, context.device.wavefront, facts, control);

    LevelControl found{};
    context.fetch(&found, control, sizeof found);
    facts.level_count = int64_t{~found.inverted_deepest} + 1;
    facts.missing_diagonal = static_cast<int32_t>(found.missing_diagonal);
    return facts;
}

RowOrder sort_rows(const Context& context, Scratch& scratch, const IndexBuffer& keys, int64_t rows,
                   int64_t limit) {
    const Entries even{keys, take_identity(context, scratch, rows)};
    const Entries odd{IndexBuffer::take(scratch, rows, limit),
                      IndexBuffer::take(scratch, rows, rows)};
    const RadixSort sort(context, scratch, rows, limit, ValueWords(WAVEBLAS_I32, nullptr, nullptr));
    sort(even, limit, odd, even);
    const Entries& sorted = RadixSort::passes(limit) % 2 == 1 ? odd : even;
    return {sorted.keys, static_cast<int32_t*>(sorted.partners.data())};
}

}  // namespace waveblas
