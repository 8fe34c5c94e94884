// Repacks factors of 16-bit elements, which every kernel can read either way round. So their lines
// need only be aligned, and both factors share a launch.
#pragma once

#include "dense/level3/gemm/gemm_epilogue.hpp"
#include "dense/level3/gemm/gemm_schedule.hpp"
#include "device/divider.hpp"

namespace waveblas {

constexpr int realign_threads = 256;
constexpr int realign_packs = 2;  ///< Of a thread.

/// The first `length` elements, at least one, by as few loads as touch no others. The rest of the
/// pack is unspecified.
__device__ inline Pack<uint16_t> load_by_words(const uint16_t* address, int length) {
    constexpr int count = pack_width<uint32_t>;
    const int skew = elements_past_boundary(address, sizeof(uint32_t));
    const uint32_t first = skew > 0 ? address[0] : 0;
    const uint32_t last = (length - skew) % 2 > 0 ? address[length - 1] : 0;
    const auto words = make_pack<count>([&](int i) {
        return skew + 2 * i + 1 < length ? platform::load_whole<uint32_t>(address + skew + 2 * i)
                                         : last;
    });
    return __builtin_bit_cast(
        Pack<uint16_t>, make_pack<count>([&](int i) {
            return skew > 0 ? words[i] << 16 | (i > 0 ? words[i - 1] >> 16 : first) : words[i];
        }));
}

/// The copy of one factor, whose lines are the columns of these views.
struct LineCopy {
    static constexpr int width = pack_width<uint16_t>;

    LineCopy(const waveblas_matrix& lines, const waveblas_matrix& copy)
        : from(lines),
          to(copy),
          length(lines.rows),
          line_packs(ceil_div(length, width)),
          packs(line_packs.divisor() * lines.cols),
          member_blocks(ceil_div(packs, realign_threads * realign_packs)),
          blocks(copy.data == nullptr ? 0 : copy.batch.count * member_blocks.divisor()) {}

    __device__ void run(int64_t block) const {
        const auto [member, part] = member_blocks.divide(block);
        const uint16_t* const source = from.at(member, 0, 0);
        uint16_t* const target = to.at(member, 0, 0);
        const int64_t first = part * realign_threads * realign_packs + thread_index();
        Pack<uint16_t> loaded[realign_packs];
        int64_t offsets[realign_packs];
#pragma unroll
        for (int i = 0; i < realign_packs; ++i) {
            const auto [line, pack] =
                line_packs.divide(at_most(packs - 1, first + i * realign_threads));
            loaded[i] = load_by_words(source + line * from.col_stride + pack * width,
                                      at_most(width, length - pack * width));
            offsets[i] = line * to.col_stride + pack * width;
        }
#pragma unroll
        for (int i = 0; i < realign_packs; ++i) {
            if (first + i * realign_threads < packs) store_aligned(target + offsets[i], loaded[i]);
        }
    }

    DenseView<uint16_t> from, to;
    int64_t length;
    Divider line_packs;
    int64_t packs;  ///< Of a member.
    Divider member_blocks;
    int64_t blocks;
};

template <class T>
struct Realigning {
    ScalarArgument<T> alpha;  ///< If it is 0, the factors must not be read.
    LineCopy copies[2];
};

template <class T>
__global__ __launch_bounds__(realign_threads) void gemm_realign_kernel(Realigning<T> given) {
    await_previous_kernel();
    const auto& [alpha, copies] = platform::argument_at<0>(given);
    const bool is_second = block_index() >= copies[0].blocks;
    const LineCopy& copy = copies[is_second ? 1 : 0];
    const int64_t block = block_index() - (is_second ? copies[0].blocks : 0);
    if (block < copy.blocks && !alpha.load().equals(0)) copy.run(block);
}

/// `a` and `b` have the layouts that repacked() gives the factors of `call`, as rows by terms. One
/// without data is left out.
template <class T>
void realign(const Context& context, const GemmCall& call, const waveblas_matrix& a,
             const waveblas_matrix& b) {
    const auto copy_of = [](const waveblas_matrix& from, const waveblas_matrix& to) {
        return runs_along_terms(from) ? LineCopy(waveblas_transposed(from), waveblas_transposed(to))
                                      : LineCopy(from, to);
    };
    const LineCopy first = copy_of(call.a, a), second = copy_of(waveblas_transposed(call.b), b);
    launch(context, gemm_realign_kernel<T>, {first.blocks + second.blocks, realign_threads},
           {ScalarArgument<T>(call.alpha), {first, second}});
}

}  // namespace waveblas
