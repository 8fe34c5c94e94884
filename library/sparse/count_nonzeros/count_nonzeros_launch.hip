#include "sparse/count_nonzeros/count_nonzeros.hpp"
#include "sparse/count_nonzeros/nonzero_tiles.hpp"

namespace waveblas {
namespace {

/// Where a task's counts go. Each may be absent.
struct Tallies {
    IndexBuffer pieces = {};  ///< Set, for each segment of each line.
    IndexBuffer lines = {};   ///< Added to.
    IndexBuffer total = {};   ///< Added to.
};

template <int Lanes>
struct CountShared {
    BlockScan<nonzero_threads, Lanes> scan;
    int64_t chunks[nonzero_threads + 1];
};

template <class B, int Lanes>
__global__ __launch_bounds__(nonzero_threads) void count_kernel(DenseLines<B> a,
                                                                NonzeroTiling tiling,
                                                                Tallies tallies) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const NonzeroTask<B> task(a, tiling);
    if (!task.exists()) return;
    int64_t count = 0;
    task.for_each_tile(
        [&](int64_t /*first*/, uint32_t bits) { count += __builtin_popcount(bits); });

    auto& [scan, chunks] = *shared_memory<CountShared<Lanes>>();
    chunks[tiling.chunk_of_thread()] = count;
    __syncthreads();
    const auto [before, total] = scan.sum(chunks[thread_index()]);
    chunks[thread_index()] = before;
    if (thread_index() == 0) {
        chunks[nonzero_threads] = total;
        if (tallies.total.exists() && total > 0) tallies.total.add_atomically(0, total);
    }
    __syncthreads();
    if (!task.keeps_line()) return;
    count = chunks[(thread_index() + 1) << tiling.chunks_log2()] -
            chunks[thread_index() << tiling.chunks_log2()];
    if (tallies.pieces.exists()) tallies.pieces.set(task.kept_piece(), count);
    if (tallies.lines.exists()) {
        tallies.lines.add_atomically(task.first_line() + thread_index(), count);
    }
}

template <class B>
void launch_count(const Context& context, const DenseLines<B>& a, const NonzeroTiling& tiling,
                  const Tallies& tallies) {
    with_wavefront(context, [&]<int Lanes>() {
        launch(context, count_kernel<B, Lanes>,
               {tiling.tasks(), nonzero_threads, sizeof(CountShared<Lanes>)}, a, tiling, tallies);
    });
}

void clear(const Scratch& scratch, const IndexBuffer& integers, int64_t count) {
    if (!integers.exists() || count == 0) return;
    scratch.clear(integers.data(), count * type_info(integers.type()).size);
}

void fetch_total(const Context& context, const IndexBuffer& wide, const waveblas_result& result) {
    int64_t total = 0;
    context.fetch(&total, wide.data(), sizeof total);
    if (result.type == WAVEBLAS_I64) {
        *static_cast<int64_t*>(result.data) = total;
    } else if (total <= INT32_MAX) {
        *static_cast<int32_t*>(result.data) = static_cast<int32_t>(total);
    } else {
        fail(WAVEBLAS_INVALID_SIZE, "total must hold ", total, ", too much for i32");
    }
}

template <class B>
void count_bits(Context& context, const CountNonzerosCall& call) {
    Scratch scratch(context);
    const bool on_host = call.total.kind == WAVEBLAS_RESULT_HOST;
    const IndexBuffer total = on_host ? IndexBuffer::take(scratch, 1, INT64_MAX)
                                      : IndexBuffer(call.total.data, call.total.type, 0);
    const IndexBuffer counts(call.counts);
    clear(scratch, total, 1);
    if (is_empty(call.a)) {
        clear(scratch, counts, call.a.rows);
    } else {
        const DenseLines<B> a(call.a);
        const int64_t tasks = int64_t{32} * context.device.processors;
        const NonzeroTiling tiling = NonzeroTiling::of(a, tasks, tasks);
        Tallies tallies{.total = total};
        (tiling.segments == 1 ? tallies.pieces : tallies.lines) = counts;
        clear(scratch, tallies.lines, call.a.rows);
        launch_count(context, a, tiling, tallies);
    }
    if (on_host) fetch_total(context, total, call.total);
}

template <class T>
void launch_count_nonzeros(Context& context, const CountNonzerosCall& call) {
    count_bits<BitsOf<T>>(context, call);
}

}  // namespace

template <class B>
void count_pieces(const Context& context, const DenseLines<B>& a, const NonzeroTiling& tiling,
                  IndexBuffer counts) {
    launch_count(context, a, tiling, {.pieces = counts});
}

template void count_pieces(const Context&, const DenseLines<uint8_t>&, const NonzeroTiling&,
                           IndexBuffer);
template void count_pieces(const Context&, const DenseLines<uint16_t>&, const NonzeroTiling&,
                           IndexBuffer);
template void count_pieces(const Context&, const DenseLines<uint32_t>&, const NonzeroTiling&,
                           IndexBuffer);
template void count_pieces(const Context&, const DenseLines<uint64_t>&, const NonzeroTiling&,
                           IndexBuffer);
template void count_pieces(const Context&, const DenseLines<BitsOf<Complex<float>>>&,
                           const NonzeroTiling&, IndexBuffer);
template void count_pieces(const Context&, const DenseLines<BitsOf<Complex<double>>>&,
                           const NonzeroTiling&, IndexBuffer);

#include "generated/count_nonzeros_table.inc"

}  // namespace waveblas
