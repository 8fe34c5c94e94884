#include "sparse/convert/dense_to_sparse/dense_to_sparse.hpp"
#include "sparse/primitives/nonzero_tally.hpp"
#include "sparse/primitives/offsets.hpp"
#include "sparse/primitives/scan.hpp"

namespace waveblas {
namespace {

template <class B>
struct SparseOutput {
    B* values;
    IndexBuffer positions;
    IndexBuffer lines;    ///< For COO.
    IndexBuffer offsets;  ///< For CSR.
    int64_t capacity;
    int64_t last_offset;  ///< The same, unless only the offsets are wanted.
    bool pads;            ///< Whether all of the capacity will be taken for entries.
    bool has_nan;

    [[nodiscard]] __device__ B& value(int64_t entry) const {
        return platform::in_device_memory(values)[entry];
    }
};

template <class B, int Lanes>
struct CompactShared {
    BlockScan<nonzero_threads, Lanes> scan;
    /// Each line's next entry: as this tile finds it, and as it leaves it.
    int64_t cursors[2][nonzero_threads];
    uint32_t bits[nonzero_threads];
    int before[nonzero_threads + 1];  ///< The nonzeros of the tile before each chunk.
    /// Each nonzero's number among the elements of the tile, line by line.
    uint16_t found[nonzero_threads * chunk_length<B>];
};

/// Fills what is left of a COO matrix's arrays with zeros at its last position.
template <class B>
__device__ void pad(const SparseOutput<B>& b, int64_t entries, int64_t line, int64_t position) {
    for (int64_t entry = entries + grid_index(); entry < b.capacity;
         entry += grid_blocks() * nonzero_threads) {
        b.value(entry) = {};
        b.positions.set(entry, position);
        b.lines.set(entry, line);
    }
}

/// With all its bits set, a number of any floating type is a NaN.
template <class B>
__device__ B all_bits_set() {
    if constexpr (std::is_integral_v<B>) {
        return static_cast<B>(~B{0});
    } else {
        return {all_bits_set<decltype(B::low)>(), all_bits_set<decltype(B::high)>()};
    }
}

/// Lists the nonzeros of each tile in order, so that neighbouring threads write neighbouring
/// entries. They read the values again, from the cache. If `b` cannot hold them all, it gets NaNs.
template <class B, int Lanes>
__global__ WAVEBLAS_LAUNCH_BOUNDS(nonzero_threads, sizeof(B) < 8 ? 5 : 4) void compact_kernel(
    DenseLines<B> a, NonzeroTiling tiling, IndexArray starts, SparseOutput<B> given,
    int64_t line_length) {
    await_previous_kernel();
    const auto& b = platform::argument_at<sizeof a + sizeof tiling + sizeof starts>(given);
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const int64_t entries = starts[a.lines() * tiling.segments];
    if (b.pads) pad(b, entries, a.lines() - 1, line_length - 1);
    const bool spoiled = b.has_nan && entries > b.capacity;
    const NonzeroTask<B> task(a, tiling);
    if (!task.exists()) return;
    auto& shared = *shared_memory<CompactShared<B, Lanes>>();
    const int thread = thread_index();
    const int chunks_log2 = tiling.chunks_log2();
    if (task.keeps_line()) {
        const int64_t line = task.first_line() + thread;
        shared.cursors[0][thread] = starts[task.kept_segment()];
        if (b.offsets.exists() && task.segment() == 0) {
            if (line == 0) b.offsets.set(0, 0);
            b.offsets.set(line + 1, at_most(b.last_offset, starts[(line + 1) * tiling.segments]));
        }
    }

    int parity = 0;
    task.for_each_tile([&](int64_t first, uint32_t bits) {
        shared.bits[tiling.chunk_of_thread()] = bits;
        __syncthreads();
        bits = shared.bits[thread];
        const PrefixSum sum = shared.scan.sum(__builtin_popcount(bits));
        const auto total = static_cast<int>(sum.total);
        auto next = static_cast<int>(sum.before);
        shared.before[thread] = next;
        if (thread == 0) shared.before[nonzero_threads] = total;
        for (; bits != 0; bits &= bits - 1) {
            shared.found[next++] = thread * chunk_length<B> + lowest_bit(bits);
        }
        __syncthreads();

        const int64_t* const cursors = shared.cursors[parity];
        for (int i = thread; i < total; i += nonzero_threads) {
            const int element = shared.found[i];
            const int in_panel = element / chunk_length<B> >> chunks_log2;
            const int64_t entry = cursors[in_panel] + i - shared.before[in_panel << chunks_log2];
            if (static_cast<uint64_t>(entry) >= static_cast<uint64_t>(b.capacity)) continue;
            const int64_t line = task.first_line() + in_panel;
            const int64_t position = first + a.start_of(line) + (element & (tiling.span - 1));
            b.value(entry) = spoiled ? all_bits_set<B>() : a.at(line, position);
            b.positions.set(entry, position);
            if (b.lines.exists()) b.lines.set(entry, line);
        }
        parity ^= 1;
        if (task.keeps_line()) {
            shared.cursors[parity][thread] = cursors[thread] +
                                             shared.before[(thread + 1) << chunks_log2] -
                                             shared.before[thread << chunks_log2];
        }
    });
}

int64_t last_offset_of(const waveblas_sparse_matrix& b) {
    if (b.entries != WAVEBLAS_UNKNOWN_ENTRIES) return b.entries;
    const bool narrow = has_offsets(b) && b.indexing.offset_type == WAVEBLAS_I32;
    return narrow ? INT32_MAX - b.indexing.base : INT64_MAX;
}

template <class B>
void compact_bits(Context& context, const DenseToSparseCall& call) {
    const IndexBuffer offsets = IndexBuffer::offsets_of(call.b);
    if (is_empty(call.a)) {
        if (offsets.exists()) rebase_offsets(context, IndexBuffer(), call.a.rows, offsets);
        return;
    }

    // Segments must be counted, which costs more than a half-empty device if the lines have been.
    const DenseLines<B> a(call.a);
    const bool counted = call.counts.data != nullptr;
    const int64_t tasks = int64_t{32} * context.device.processors;
    const NonzeroTiling tiling =
        NonzeroTiling::of(a, counted ? 2 * context.device.processors : tasks, tasks);
    const bool whole_lines = tiling.segments == 1;
    const int64_t all_segments = a.lines() * tiling.segments;

    Scratch scratch(context);
    const Scan scan(context, scratch);
    const IndexBuffer starts =
        IndexBuffer::take(scratch, all_segments + 1, call.a.rows * call.a.cols);
    if (counted && whole_lines) {
        scan(IndexBuffer(call.counts), all_segments, starts);
    } else {
        tally_nonzeros(context, a, tiling, {.segments = starts});
        scan(starts, all_segments, starts);
    }

    const SparseOutput<B> b{static_cast<B*>(const_cast<void*>(call.b.values)),
                            IndexBuffer::cols_of(call.b),
                            IndexBuffer::rows_of(call.b),
                            offsets,
                            call.b.values != nullptr ? last_offset_of(call.b) : 0,
                            last_offset_of(call.b),
                            is_coordinate(call.b) && call.b.entries != WAVEBLAS_UNKNOWN_ENTRIES,
                            call.b.type != WAVEBLAS_I8 && call.b.type != WAVEBLAS_I32};
    with_wavefront(context, [&]<int Lanes>() {
        launch(context, compact_kernel<B, Lanes>,
               {tiling.tasks(), nonzero_threads, sizeof(CompactShared<B, Lanes>)}, a, tiling,
               starts, b, call.a.cols);
    });
}

template <class T>
void launch_dense_to_sparse(Context& context, const DenseToSparseCall& call) {
    compact_bits<BitsOf<T>>(context, call);
}

}  // namespace

#include "generated/dense_to_sparse_table.inc"

}  // namespace waveblas
