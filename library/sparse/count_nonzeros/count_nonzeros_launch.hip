#include "sparse/common/nonzero_tally.hpp"
#include "sparse/count_nonzeros/count_nonzeros.hpp"

namespace waveblas {
namespace {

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
        tally_nonzeros(context, a, tiling, tallies);
    }
    if (on_host) fetch_total(context, total, call.total);
}

template <class T>
void launch_count_nonzeros(Context& context, const CountNonzerosCall& call) {
    count_bits<BitsOf<T>>(context, call);
}

}  // namespace

#include "generated/count_nonzeros_table.inc"

}  // namespace waveblas
