#include "api/overlap.hpp"
#include "sparse/convert/count_nonzeros/count_nonzeros.hpp"
#include "sparse/primitives/nonzero_tally.hpp"

namespace waveblas {
namespace {

void clear(const Scratch& scratch, const IndexBuffer& integers, int64_t count) {
    if (!integers.exists() || count == 0) return;
    scratch.clear(integers.data(), count * type_info(integers.type()).size);
}

/// Copies a total to where it is wanted, or writes -1 if it does not fit there.
__global__ __launch_bounds__(1) void store_total_kernel(IndexArray wide, int64_t largest,
                                                        IndexBuffer total) {
    await_previous_kernel();
    total.set(0, wide[0] <= largest ? wide[0] : -1);
}

template <class B>
void tally(const Context& context, const Scratch& scratch, const waveblas_matrix& matrix,
           const IndexBuffer& counts, const IndexBuffer& total) {
    clear(scratch, total, 1);
    if (is_empty(matrix)) return clear(scratch, counts, matrix.rows);
    const DenseLines<B> a(matrix);
    const int64_t tasks = int64_t{32} * context.device.processors;
    const NonzeroTiling tiling = NonzeroTiling::of(a, tasks, tasks);
    Tallies tallies{.total = total};
    (tiling.segments == 1 ? tallies.segments : tallies.lines) = counts;
    clear(scratch, tallies.lines, matrix.rows);
    tally_nonzeros(context, a, tiling, tallies);
}

template <class B>
void count_bits(Context& context, const CountNonzerosCall& call) {
    const auto& [a, counts, total] = call;
    const int64_t largest = total.type == WAVEBLAS_I32 ? INT32_MAX : INT64_MAX;
    const bool may_overflow = a.rows * a.cols > largest;
    Scratch scratch(context);
    if (total.kind == WAVEBLAS_RESULT_DEVICE) {
        const IndexBuffer wanted(total.data, total.type, 0);
        if (!may_overflow && !overlaps(a, as_column(total.data, total.type, 1))) {
            return tally<B>(context, scratch, a, IndexBuffer(counts), wanted);
        }
        const IndexBuffer wide = IndexBuffer::take(scratch, 1, INT64_MAX);
        tally<B>(context, scratch, a, IndexBuffer(counts), wide);
        return launch(context, store_total_kernel, {1, 1}, wide, largest, wanted);
    }

    // A call that may yet fail keeps its counts in scratch memory.
    const int64_t held_bytes =
        may_overflow && counts.data != nullptr ? a.rows * type_info(counts.type).size : 0;
    const IndexBuffer held(held_bytes > 0 ? scratch.take<char>(held_bytes) : counts.data,
                           counts.type, 0);
    const IndexBuffer wide = IndexBuffer::take(scratch, 1, INT64_MAX);
    tally<B>(context, scratch, a, held, wide);
    int64_t sum = 0;
    context.fetch(&sum, wide.data(), sizeof sum);
    if (sum > largest) fail(WAVEBLAS_INVALID_SIZE, "total must hold ", sum, ", too much for i32");
    if (held_bytes > 0) {
        copy_on_device(context, IndexBuffer(counts).data(), held.data(), held_bytes);
        context.synchronize();
    }
    if (total.type == WAVEBLAS_I64) {
        *static_cast<int64_t*>(total.data) = sum;
    } else {
        *static_cast<int32_t*>(total.data) = static_cast<int32_t>(sum);
    }
}

template <class T>
void launch_count_nonzeros(Context& context, const CountNonzerosCall& call) {
    count_bits<BitsOf<T>>(context, call);
}

}  // namespace

#include "generated/count_nonzeros_table.inc"

}  // namespace waveblas
