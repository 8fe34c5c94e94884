// Marks the entries that stay, numbers them with a scan, and moves each to its number.
#include "device/coefficient.hpp"
#include "device/line_walk.hpp"
#include "sparse/convert/sparse_filter/sparse_filter.hpp"
#include "sparse/primitives/entries.hpp"
#include "sparse/primitives/line_counts.hpp"

namespace waveblas {
namespace {

constexpr int filter_threads = 256;
using FilterWalk = LineWalk<filter_threads, 4>;

struct Filter {
    explicit Filter(const SparseFilterCall& call)
        : threshold(call.threshold), type(call.a.type), tests_values(call.tests_values()) {
        const int64_t nearest = has_any(call.a, WAVEBLAS_UNIT_DIAGONAL) ? 1 : 0;
        if (has_any(call.a, WAVEBLAS_LOWER)) last_diagonal = -nearest;
        if (has_any(call.a, WAVEBLAS_UPPER)) first_diagonal = nearest;
    }

    [[nodiscard]] __device__ bool keeps(const SparseView<char>& a, int64_t entry,
                                        int64_t row) const {
        if (a.positions.exists()) {
            const int64_t diagonal = a.positions[entry] - row;
            if (diagonal < first_diagonal || diagonal > last_diagonal) return false;
        }
        return !tests_values || !(size_of(a.values, entry) <= threshold.load());
    }

    /// Its work lies in the loads, so one kernel serves every type.
    [[nodiscard]] __device__ double size_of(const void* values, int64_t entry) const {
        const auto as = [&]<class T>(T /*type*/) {
            return platform::in_device_memory(static_cast<const T*>(values))[entry];
        };
        switch (type) {
            case WAVEBLAS_I8: return modulus<double>(as(int8_t{}));
            case WAVEBLAS_I32: return modulus<double>(as(int32_t{}));
            case WAVEBLAS_F16: return modulus(widen(as(Half{})));
            case WAVEBLAS_BF16: return modulus(widen(as(BFloat16{})));
            case WAVEBLAS_F32: return modulus(as(float{}));
            case WAVEBLAS_F64: return modulus(as(double{}));
            default:
                return modulus(type == WAVEBLAS_C32 ? promote<Complex<double>>(as(Complex<float>{}))
                                                    : as(Complex<double>{}));
        }
    }

    ThresholdArgument threshold;
    int64_t first_diagonal = INT64_MIN;
    int64_t last_diagonal = INT64_MAX;
    int32_t type;
    bool tests_values;
};

/// Marks each entry with 1 if it stays, and else 0. A block owns a tile of entries.
__global__ __launch_bounds__(filter_threads) void mark_kept_kernel(SparseView<char> a, int64_t room,
                                                                   Filter filter,
                                                                   IndexBuffer marks) {
    await_previous_kernel();
    shared_memory<FilterWalk>()->for_each(
        a, a.entries_within(room), [&](int /*item*/, int64_t i, int64_t row) {
            marks.set(i, filter.keeps(a, a.first_entry() + i, row) ? 1 : 0);
        });
}

/// A thread counts the entries that one row keeps. `numbers` is the scan of the marks.
__global__ __launch_bounds__(filter_threads) void count_kept_kernel(SparseView<char> a,
                                                                    int64_t room,
                                                                    IndexArray numbers,
                                                                    int64_t* counts) {
    await_previous_kernel();
    const int64_t row = grid_index();
    const auto kept_before = [&](int64_t line) {
        return numbers[at_most(room, a.offsets[line] - a.first_entry())];
    };
    if (row < a.lines) counts[row] = kept_before(row + 1) - kept_before(row);
}

/// A thread moves one kept entry to its number, if the output's offsets span that.
__global__ __launch_bounds__(filter_threads) void move_kept_kernel(SparseView<char> a, int64_t room,
                                                                   IndexArray numbers,
                                                                   ValueWords words, Entries to) {
    await_previous_kernel();
    const int64_t i = grid_index();
    if (i >= a.entries_within(room) || numbers[i] == numbers[i + 1]) return;
    const int64_t target = to.origin() + numbers[i];
    if (target >= to.offsets[a.lines]) return;
    if (to.keys.exists()) to.keys.set(target, a.positions[a.first_entry() + i]);
    words.copy(const_cast<char*>(a.values), a.first_entry() + i, to.values, target);
}

void filter_entries(Context& context, const SparseFilterCall& call) {
    const StagedOutput& output = call.output;
    const SparseView<char> a(call.a);
    const int64_t entries = call.a.entries;
    Scratch scratch(context);
    const LineCounts counts(context, scratch, output);
    const IndexBuffer numbers = IndexBuffer::take(scratch, entries + 1, entries);
    const Scan scan(context, scratch);
    if (entries > 0) {
        launch(context, mark_kept_kernel, FilterWalk::grid(entries), a, entries, Filter(call),
               numbers);
        scan(numbers, entries, numbers);
    }

    if (output.writes(WAVEBLAS_OFFSETS)) {
        if (entries > 0) {
            launch(context, count_kept_kernel, {ceil_div(a.lines, filter_threads), filter_threads},
                   a, entries, numbers, counts.data());
        } else {
            scratch.clear(counts.data(), (a.lines + 1) * sizeof(int64_t));
        }
        counts.write_offsets();
    }
    if (output.writes_entries() && entries > 0) {
        const Entries to = written_entries(output);
        launch(context, move_kept_kernel, {ceil_div(entries, filter_threads), filter_threads}, a,
               entries, numbers, ValueWords(call.a.type, call.a.values, to.values), to);
    }
    counts.write_total();
}

template <class T>
void launch_sparse_filter(Context& context, const SparseFilterCall& call) {
    filter_entries(context, call);
}

}  // namespace

#include "generated/sparse_filter_table.inc"

}  // namespace waveblas
