#include "sparse/solvers/levels/levels.hpp"

#include "device/fill.hpp"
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
constexpr int polled_at_once = 4;

/// All its bits are set before the launch, and so are those of the levels, which follow it.
struct LevelControl {
    unsigned long long tickets;
    unsigned long long triangle_entries;  ///< Less one.
    int64_t first_entry, end_entry;       ///< Of the plan's subject, if it is in CSR.
    unsigned missing_diagonal;
    unsigned is_sorted;  ///< Strictly.
    unsigned inverted_deepest;
    unsigned inverted_longest;
};

__device__ inline void lower_to(unsigned* least, unsigned value) {
    if (value < load_relaxed(least)) atomicMin(least, value);
}

/// A triangle whose rows are *numbered* in the order of substitution.
struct NumberedTriangle {
    SparseView<char> a;
    bool upper;

    /// Turns a row into its number, and back.
    [[nodiscard]] __device__ int renumbered(int i) const {
        return upper ? static_cast<int>(a.lines) - 1 - i : i;
    }
    /// Of the row in an entry's column.
    [[nodiscard]] __device__ int number_at(int64_t entry) const {
        return renumbered(a.positions.stored<int>(entry) - a.positions.base());
    }
    /// This way, a sorted row gives its dependencies in the order in which they become known.
    [[nodiscard]] __device__ int direction() const { return upper ? -1 : 1; }
};

/// The levels that a row must poll, which it takes a few at a time.
class PolledLevels {
public:
    /// Those of the numbers below `limit`, among `count` entries from `first` on.
    __device__ PolledLevels(const NumberedTriangle& triangle, int64_t first, int64_t count,
                            int limit)
        : triangle_(triangle), next_(first), left_(count), limit_(limit) {
        take_more();
    }

    [[nodiscard]] __device__ bool are_in() const { return !is_waiting_; }

    /// Returns whether the few have arrived, and then raises `level` above theirs.
    __device__ bool poll(const uint32_t* levels, int& level) {
        if (!is_waiting_) return false;
        int least = 0, most = -1;
#pragma unroll
        for (const int row : rows_) {
            if (row < 0) continue;
            const auto seen = static_cast<int>(load_relaxed(&levels[row]));
            least = at_most(least, seen);
            most = at_least(most, seen);
        }
        if (least < 0) return false;
        level = at_least(level, most + 1);
        take_more();
        return true;
    }

private:
    __device__ void take_more() {
        is_waiting_ = left_ > 0;
#pragma unroll
        for (int i = 0; i < polled_at_once; ++i) {
            const int number =
                i < left_ ? triangle_.number_at(next_ + i * triangle_.direction()) : limit_;
            rows_[i] = number < limit_ ? triangle_.renumbered(number) : -1;
        }
        next_ += polled_at_once * triangle_.direction();
        left_ -= polled_at_once;
    }

    const NumberedTriangle& triangle_;
    int64_t next_, left_;
    int limit_;
    int rows_[polled_at_once];
    bool is_waiting_;
};

/// What a first pass along a row tells.
struct RowScan {
    int64_t first = 0;     ///< The entry that it starts from.
    int64_t polled = 0;    ///< The entries up to the last that depends on another wavefront.
    uint64_t awaited = 0;  ///< The lanes that it depends on.
    int64_t dependencies = 0, diagonals = 0;

    __device__ void run(const NumberedTriangle& triangle, int number, int lane,
                        LevelControl* control) {
        const int row = triangle.renumbered(number);
        const int64_t begin = triangle.a.offsets[row], length = triangle.a.offsets[row + 1] - begin;
        first = triangle.upper ? begin + length - 1 : begin;
        int last = INT32_MAX;
        bool is_sorted = true;
#pragma unroll 4
        for (int64_t i = 0; i < length; ++i) {
            const int distance = number - triangle.number_at(first + i * triangle.direction());
            dependencies += distance > 0 ? 1 : 0;
            diagonals += distance == 0 ? 1 : 0;
            if (distance > lane) polled = i + 1;
            if (distance > 0 && distance <= lane) awaited |= uint64_t{1} << (lane - distance);
            is_sorted &= distance < last;
            last = distance;
        }
        if (!is_sorted) lower_to(&control->is_sorted, 0);
        if (diagonals == 0) lower_to(&control->missing_diagonal, row);
        lower_to(&control->inverted_longest, ~at_most(~0U, length));
    }
};

/// A thread owns a row, and polls the levels of other wavefronts. Those of its own come by
/// shuffles. Neighbouring lanes that each depend on the one before make a *run*, which takes just
/// one scan.
__device__ inline int find_level(const NumberedTriangle& triangle, int number, bool has_row,
                                 const RowScan& scan, int lanes, uint32_t* levels) {
    const int lane = thread_index() & (lanes - 1);
    const bool follows = (scan.awaited << 1 >> lane & 1) != 0;
    const int earlier = __builtin_clzll(wave_ballot(!follows) << (63 - lane));  // In its run.
    uint64_t awaited = scan.awaited & ((uint64_t{1} << (lane - earlier)) - 1), wanted = awaited;
    int longest_run = earlier;
    for (int distance = lanes / 2; distance > 0; distance /= 2) {
        wanted |= wave_shuffle(wanted, lane ^ distance);
        longest_run = at_least(longest_run, wave_shuffle(longest_run, lane ^ distance));
    }

    PolledLevels others(triangle, scan.first, scan.polled, number - lane);
    int level = 0;
    for (bool is_open = has_row; wave_any(is_open);) {
        const uint64_t waiting =
            wave_ballot(!others.are_in() || awaited != 0) << (63 - lane) >> (63 - earlier);
        const bool arrives = is_open && waiting == 0;
        const uint64_t arrivals = wave_ballot(arrives);
        if (arrivals == 0) {
            wait_until([&] { return wave_any(others.poll(levels, level)); });
            continue;
        }
        for (int distance = 1; distance <= longest_run; distance *= 2) {
            const int reached = wave_shuffle(level, lane - distance);
            if (distance <= earlier) level = at_least(level, reached + distance);
        }
        if (arrives)
            store_relaxed(&levels[triangle.renumbered(number)], static_cast<uint32_t>(level));
        is_open = is_open && !arrives;
        for (uint64_t news = arrivals & wanted; news != 0; news &= news - 1) {
            const int heard = wave_shuffle(level, __builtin_popcountll(~news & (news - 1)));
            if ((awaited & news & -news) != 0) level = at_least(level, heard + 1);
        }
        awaited &= ~arrivals;
    }
    return level;
}

/// Finds each row's level, and counts its entries in the triangle. Wavefronts draw rows in the
/// order of substitution, and a lane owns one. No entry is read unless the offsets agree with their
/// count.
__global__ WAVEBLAS_LAUNCH_BOUNDS(level_threads, 5) void levels_kernel(NumberedTriangle argument,
                                                                       IndexArray given_offsets,
                                                                       int lanes, RowFacts facts,
                                                                       LevelControl* control) {
    await_previous_kernel();
    const NumberedTriangle& triangle = platform::argument_at<0>(argument);
    const SparseView<char>& a = triangle.a;
    if (grid_index() == 0 && given_offsets.exists()) {
        control->first_entry = given_offsets.untrusted(0) - given_offsets.base();
        control->end_entry = given_offsets.untrusted(a.lines) - given_offsets.base();
    }
    if (a.end_entry() - a.first_entry() != a.coo_entries) return;
    const int lane = thread_index() & (lanes - 1);
    const int64_t place = draw_ticket(&control->tickets, lane) * lanes + lane;
    const bool has_row = place < a.lines;
    const int number = has_row ? static_cast<int>(place) : 0, row = triangle.renumbered(number);
    RowScan scan;
    if (has_row) {
        scan.run(triangle, number, lane, control);
        platform::in_device_memory(facts.rows)[row] = row;
        facts.dependencies.set(row, scan.dependencies);
        facts.diagonals.set(row, scan.diagonals);
    }
    const int64_t inside = team_sum(scan.dependencies + scan.diagonals, lanes);
    if (lane == 0) atomicAdd(&control->triangle_entries, static_cast<unsigned long long>(inside));
    lower_to(&control->inverted_deepest, ~find_level(triangle, number, has_row, scan, lanes,
                                                     platform::in_device_memory(facts.levels)));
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
    if (a.format == WAVEBLAS_CSR) return a;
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
    const IndexBuffer places = take_identity(context, scratch, a.entries * values_per_entry(a));
    a.type = places.type();
    a.values = places.data();
    return as_csr(context, scratch, a);
}

RowFacts find_levels(const Context& context, Scratch& scratch, PatternPlan& plan,
                     const waveblas_sparse_matrix& a, bool upper) {
    const bool is_csr = plan.subject.format == WAVEBLAS_CSR;
    const int64_t bytes = sizeof(LevelControl) + a.rows * sizeof(uint32_t);
    auto* const control = reinterpret_cast<LevelControl*>(scratch.take<char>(bytes));
    RowFacts facts{reinterpret_cast<uint32_t*>(control + 1), scratch.take<int32_t>(a.rows),
                   IndexBuffer::take(scratch, a.rows, a.entries),
                   IndexBuffer::take(scratch, a.rows, a.entries)};
    fill_bytes(context, control, bytes, 0xff);
    launch(context, levels_kernel, {ceil_div(a.rows, level_threads), level_threads},
           {SparseView<char>(a), upper},
           is_csr ? IndexBuffer::offsets_of(plan.subject) : IndexBuffer(), context.device.wavefront,
           facts, control);

    LevelControl found{};
    context.fetch(&found, control, sizeof found);
    if (is_csr) {
        check_extent("a", "entries", a.entries, found.end_entry - found.first_entry);
        plan.first_value = found.first_entry;
    }
    facts.is_sorted = found.is_sorted != 0;
    facts.level_count = int64_t{~found.inverted_deepest} + 1;
    facts.triangle_entries = static_cast<int64_t>(found.triangle_entries + 1);
    facts.longest_row = ~found.inverted_longest;
    plan.missing_diagonal = static_cast<int32_t>(found.missing_diagonal);
    return facts;
}

RowOrder sort_rows(const Context& context, Scratch& scratch, const RowFacts& facts,
                   const IndexBuffer& keys, int64_t rows, int64_t limit) {
    const Entries even{keys, IndexBuffer(facts.rows, WAVEBLAS_I32, 0)};
    const Entries odd{IndexBuffer::take(scratch, rows, limit),
                      IndexBuffer::take(scratch, rows, rows)};
    const RadixSort sort(context, scratch, rows, limit, ValueWords(WAVEBLAS_I32, nullptr, nullptr));
    sort(even, limit, odd, even);
    const Entries& sorted = RadixSort::passes(limit) % 2 == 1 ? odd : even;
    return {sorted.keys, static_cast<int32_t*>(sorted.partners.data())};
}

}  // namespace waveblas
