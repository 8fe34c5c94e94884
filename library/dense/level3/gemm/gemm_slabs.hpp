// How Hopper's kernel cuts slabs from a factor: by the copy engine or, if the lines start within
// packs, *by words*, which takes a whole warpgroup.
#pragma once

#include "async_copies.hpp"
#include "dense/level3/gemm/gemm_tile_order.hpp"
#include "runtime/launch.hpp"
#include "warpgroups.hpp"

namespace waveblas {

/// A factor, as rows by terms.
template <class T>
class SlabFactor {
public:
    SlabFactor(const waveblas_matrix& a, bool by_words)
        : along_terms_(runs_along_terms(a)), is_shared_(is_shared(a)), by_words_(by_words) {
        const waveblas_matrix lines = along_terms_ ? a : waveblas_transposed(a);
        source_ = {.data = a.data,
                   .line_length = lines.cols,
                   .lines = lines.rows,
                   .members = is_shared_ ? 1 : a.batch.count,
                   .line_stride_bytes = lines.row_stride * size,
                   .member_stride_bytes = (is_shared_ ? lines.row_stride : a.batch.stride) * size};
        if (!by_words)
            check_hip(platform::make_tensor_map<T>(map_, source_),
                      "describing a matrix to the copy engine");
    }

    [[nodiscard]] constexpr bool along_terms() const { return along_terms_; }
    [[nodiscard]] constexpr bool by_words() const { return by_words_; }

    __device__ void prepare() const {
        if (!by_words()) platform::prefetch_tensor_map(map_);
    }

    /// One thread starts to fill slabs with the terms from `term` on. The `blocks` of a cluster
    /// that want the same slabs share the work.
    template <int Count>
    __device__ void copy_by_engine(Slab (&slabs)[Count], int member, int top, int term,
                                   platform::AsyncBarrier& filled, int rank = 0,
                                   int blocks = 1) const {
        for (int i = rank; i < Count; i += blocks) {
            const int row = top + i * Slab::lines;
            platform::copy_slab(slabs[i], map_, along_terms_ ? term : row,
                                along_terms_ ? row : term, is_shared_ ? 0 : member, filled, blocks);
        }
    }

    /// A warpgroup does. It leaves out slabs beyond the last row, whose sums are never stored.
    template <int Count>
    __device__ void copy_by_words(Slab (&slabs)[Count], int member, int top, int term) const {
        const auto rows = static_cast<int>(along_terms_ ? source_.lines : source_.line_length);
#pragma unroll 1
        for (int i = 0, row = top; i < Count && row < rows; ++i, row += Slab::lines)
            copy_words(slabs[i], along_terms_ ? term : row, along_terms_ ? row : term,
                       is_shared_ ? 0 : member);
    }

private:
    static constexpr int size = sizeof(T), word_bytes = sizeof(uint32_t);

    /// A wavefront copies a line at a time. Words outside the factor become zeros.
    __device__ void copy_words(Slab& to, int position, int line, int member) const {
        constexpr int lanes = Slab::line_bytes / word_bytes, waves = warpgroup_threads / lanes;
        position += static_cast<int>(threadIdx.x % lanes) * (word_bytes / size);
        line += static_cast<int>(threadIdx.x / lanes);
        const int lines = static_cast<int>(source_.lines) - line;
        const bool is_inside = position < static_cast<int>(source_.line_length);
        const auto stride = static_cast<uint32_t>(source_.line_stride_bytes);
        const char* const first =
            static_cast<const char*>(source_.data) + member * source_.member_stride_bytes +
            uint64_t{stride} * static_cast<uint32_t>(line) + int64_t{position} * size;
        // Four wavefronts cannot hide latency, so no address follows from the last, and only a slab
        // at the edge tests each line.
        const auto copy_lines = [&](auto is_valid) {
#pragma unroll
            for (int i = 0; i < Slab::lines; i += waves) {
                const int turn = i % Slab::swizzled_lines;
                const uint32_t offset =
                    Slab::swizzled(threadIdx.x * word_bytes + turn * Slab::line_bytes);
                platform::copy_async<word_bytes>(to.bytes + offset + (i - turn) * Slab::line_bytes,
                                                 first + uint64_t{platform::settled(stride)} * i,
                                                 is_valid(i));
            }
        };
        if (lines > Slab::lines - waves) return copy_lines([&](int) { return is_inside; });
        copy_lines([&](int i) { return is_inside && i < lines; });
    }

    platform::TensorMap map_{};
    SlabSource source_;
    bool along_terms_;
    bool is_shared_;  ///< By all members.
    bool by_words_;
};

}  // namespace waveblas
