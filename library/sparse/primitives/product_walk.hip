#include "sparse/primitives/product_walk.hpp"

#include "device/index_buffer.hpp"

namespace waveblas {
namespace {

constexpr int descent_threads = 256;

/// Counts the entries whose column is below that of the one before, less those that start a row. So
/// no entry needs to know its row.
template <int Lanes>
__global__ __launch_bounds__(descent_threads) void descents_kernel(SparseView<char> a,
                                                                   unsigned long long* descents) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const int64_t first = a.first_entry();
    const int64_t end = a.end_entry();
    const auto descends = [&](int64_t entry) -> int64_t {
        return entry > first && a.positions[entry] < a.positions[entry - 1] ? 1 : 0;
    };
    const int64_t threads = grid_blocks() * descent_threads;
    int64_t count = 0;
    for (int64_t entry = first + grid_index(); entry < end; entry += threads)
        count += descends(entry);
    for (int64_t row = grid_index(); row < a.lines; row += threads) {
        if (a.offsets[row] < a.offsets[row + 1]) count -= descends(a.offsets[row]);
    }
    count = wave_sum<Lanes>(count);
    if (lane_index<Lanes>() == 0 && count != 0)
        atomicAdd(descents, static_cast<unsigned long long>(count));
}

double mean_length(const waveblas_sparse_matrix& a) {
    return static_cast<double>(a.entries) / static_cast<double>(at_least(1, a.rows));
}

}  // namespace

TermPattern::TermPattern(const Context& context, Scratch& scratch,
                         const waveblas_sparse_matrix* left, const waveblas_sparse_matrix& right,
                         int64_t side)
    : right_offsets_(IndexBuffer::offsets_of(right)),
      right_columns_(IndexBuffer::cols_of(right)),
      right_rows_(right.rows),
      side_(side),
      mean_products_(mean_length(right) * (left != nullptr ? mean_length(*left) : 1)) {
    if (left != nullptr) {
        left_offsets_ = IndexBuffer::offsets_of(*left);
        left_columns_ = IndexBuffer::cols_of(*left);
    }
    auto* const descents = scratch.take<unsigned long long>(1);
    scratch.clear(descents, sizeof *descents);
    const int64_t blocks = at_most(8 * context.device.processors,
                                   ceil_div(right.entries + right.rows + 1, 4 * descent_threads));
    with_wavefront(context, [&]<int Lanes>() {
        launch(context, descents_kernel<Lanes>, {blocks, descent_threads}, SparseView<char>(right),
               descents);
    });
    descents_ = descents;
}

}  // namespace waveblas
