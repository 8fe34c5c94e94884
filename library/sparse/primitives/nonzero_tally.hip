#include "sparse/primitives/nonzero_tally.hpp"

namespace waveblas {
namespace {

template <int Lanes>
struct CountShared {
    BlockScan<nonzero_threads, Lanes> scan;
    int64_t chunks[nonzero_threads + 1];
};

/// Counts the nonzeros of each segment, of each line and in all. A block owns a task, and a thread
/// a chunk of each tile. The counts of lines and the total start at zero.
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
    if (tallies.segments.exists()) tallies.segments.set(task.kept_segment(), count);
    if (tallies.lines.exists()) {
        tallies.lines.add_atomically(task.first_line() + thread_index(), count);
    }
}

}  // namespace

template <class B>
void tally_nonzeros(const Context& context, const DenseLines<B>& a, const NonzeroTiling& tiling,
                    const Tallies& tallies) {
    with_wavefront(context, [&]<int Lanes>() {
        launch(context, count_kernel<B, Lanes>,
               {tiling.tasks(), nonzero_threads, sizeof(CountShared<Lanes>)}, a, tiling, tallies);
    });
}

template void tally_nonzeros(const Context&, const DenseLines<uint8_t>&, const NonzeroTiling&,
                             const Tallies&);
template void tally_nonzeros(const Context&, const DenseLines<uint16_t>&, const NonzeroTiling&,
                             const Tallies&);
template void tally_nonzeros(const Context&, const DenseLines<uint32_t>&, const NonzeroTiling&,
                             const Tallies&);
template void tally_nonzeros(const Context&, const DenseLines<uint64_t>&, const NonzeroTiling&,
                             const Tallies&);
template void tally_nonzeros(const Context&, const DenseLines<BitsOf<Complex<float>>>&,
                             const NonzeroTiling&, const Tallies&);
template void tally_nonzeros(const Context&, const DenseLines<BitsOf<Complex<double>>>&,
                             const NonzeroTiling&, const Tallies&);

}  // namespace waveblas
