#include "runtime/launch.hpp"
#include "sparse/convert/index_vectors/index_vectors.hpp"
#include "sparse/primitives/offsets.hpp"

namespace waveblas {
namespace {

constexpr int index_threads = 256;
constexpr int index_items = 4;

/// `p[i] = i`. A thread owns a few elements, a block's width apart.
__global__ __launch_bounds__(index_threads) void identity_kernel(IndexBuffer p, int64_t size) {
    await_previous_kernel();
#pragma unroll
    for (int item = 0; item < index_items; ++item) {
        const int64_t i = (block_index() * index_items + item) * index_threads + thread_index();
        if (i < size) p.set(i, i);
    }
}

}  // namespace

void launch_indices_to_offsets(const Context& context, const waveblas_vector& indices, int base,
                               const waveblas_vector& offsets) {
    compress_indices(context, IndexBuffer(indices, base), indices.size, offsets.size - 1,
                     IndexBuffer(offsets, base));
}

void launch_offsets_to_indices(const Context& context, const waveblas_vector& offsets, int base,
                               const waveblas_vector& indices) {
    const waveblas_sparse_matrix rows =
        waveblas_csr(WAVEBLAS_I8, offsets.size - 1, 0, indices.size, offsets.data, nullptr, nullptr,
                     {offsets.type, indices.type, base, 0});
    expand_offsets(context, rows, IndexBuffer(indices, base));
}

void launch_identity_permutation(const Context& context, const waveblas_vector& p) {
    launch(context, identity_kernel, {ceil_div(p.size, index_threads * index_items), index_threads},
           IndexBuffer(p), p.size);
}

}  // namespace waveblas
