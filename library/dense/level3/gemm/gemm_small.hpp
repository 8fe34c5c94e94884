// Batches of products whose outputs are at most 16 by 16.
//
// A block owns many members. To move them, each thread takes one position in every few members, so
// that it works out its place once, and neighbouring lanes touch neighbouring elements at any size.
// To multiply them, each thread takes a patch of one member.
#pragma once

#include "dense/level3/gemm/gemm_panels.hpp"
#include "dense/level3/gemm/gemm_patch.hpp"
#include "device/divider.hpp"

namespace waveblas {

constexpr int small_threads = small_side * small_side;

/// The most elements of one operand that a thread moves at a time.
template <class T>
constexpr int small_loads = at_most(16, static_cast<int>(64 / sizeof(T)));

/// How the threads share the members of an operand, and where those lie in shared memory. There
/// the rows are side by side, in whole patches.
struct MemberLayout {
    MemberLayout(int rows, int cols, bool is_row_major, int element_bytes)
        : elements(rows * cols),
          line(is_row_major ? cols : rows),
          members_at_once(small_threads / (rows * cols)),
          col_stride(odd_packs(round_up(rows, patch_side), element_bytes)),
          member_stride(odd_packs(col_stride * cols, element_bytes)),
          by_rows(is_row_major) {}

    struct Place {
        int member, row, col;
        int offset;
    };

    /// The thread's, in its first member. A spare thread's is beyond the block's members.
    [[nodiscard]] __device__ Place place() const {
        const auto [member, element] = elements.divide(thread_index());
        const auto [number, along] = line.divide(element);
        const int row = by_rows ? number : along, col = by_rows ? along : number;
        return {member < members_at_once ? member : small_threads, row, col,
                member * member_stride + col * col_stride + row};
    }

    /// Such strides spread over the banks.
    static int odd_packs(int count, int element_bytes) {
        return (count * element_bytes / pack_bytes | 1) * pack_bytes / element_bytes;
    }

    TileDivider elements, line;
    int members_at_once, col_stride, member_stride;
    bool by_rows;
};

template <class T>
struct SmallProducts {
    Factor<T> a, b;
    MemberLayout of_a, of_b, of_d;
    int64_t terms;
    int step_terms;
    int64_t members;
    int block_members;
    TileDivider patches, patches_down;
    GemmOutput<T> output;
};

/// A thread's elements of a factor, on their way to shared memory.
template <class T>
struct MemberElements {
    T elements[small_loads<T>] = {};
    MemberLayout::Place place;
    int members_left;  ///< From the thread's first.

    __device__ MemberElements(const Factor<T>& factor, const MemberLayout& layout,
                              int64_t first_member, int members, int64_t first_term, int terms)
        : place(layout.place()), members_left(place.col < terms ? members - place.member : 0) {
        const int step = layout.members_at_once;
        const int64_t member = first_member + place.member;
        const int64_t offset = factor.view.offset_of(member, place.row, first_term + place.col);
        if (factor.view.indirect) {
            const T* bases[small_loads<T>];
#pragma unroll
            for (int i = 0; i < small_loads<T>; ++i)
                bases[i] = factor.view.base(member + i * step, i * step < members_left);
#pragma unroll
            for (int i = 0; i < small_loads<T>; ++i) {
                if (i * step < members_left) elements[i] = bases[i][offset];
            }
        } else {
            const T* const first = factor.view.base(0, false) + offset;
            const int64_t stride = step * factor.view.member_stride;
#pragma unroll
            for (int i = 0; i < small_loads<T>; ++i) {
                if (i * step < members_left) elements[i] = first[i * stride];
            }
        }
    }

    __device__ void store(GemmSum<T>* shared, const MemberLayout& layout, bool conjugate) const {
        const int step = layout.members_at_once;
#pragma unroll
        for (int i = 0; i < small_loads<T>; ++i) {
            if (i * step < platform::opaque_integer(members_left))
                shared[place.offset + i * step * layout.member_stride] =
                    term_of(elements[i], conjugate);
        }
    }
};

template <class Out, class T>
__device__ void store_members(const SmallProducts<T>& product,
                              const LinearCombination<GemmSum<T>>& scalars, const GemmSum<T>* sums,
                              int64_t first_member, int members) {
    constexpr int in_flight = 4;
    const auto place = product.of_d.place();
    const int step = product.of_d.members_at_once;
    const auto element = [&](int member) {
        return product.output.template tile<Out>(scalars, first_member + member, place.row,
                                                 place.col, 1, 1);
    };
    sums += place.offset - place.member * product.of_d.member_stride;
#pragma unroll 1
    for (int first = place.member; first < members; first += in_flight * step) {
        Pack<Out, 1> addends[in_flight] = {};
        if (scalars.has_second()) {
#pragma unroll
            for (int i = 0; i < in_flight; ++i) {
                if (first + i * step < members)
                    addends[i] = element(first + i * step).template load_addend<1>(0, 0);
            }
        }
#pragma unroll
        for (int i = 0; i < in_flight; ++i) {
            const int member = first + i * step;
            if (member < members)
                element(member).store(0, 0, single(sums[member * product.of_d.member_stride]),
                                      addends[i]);
        }
    }
}

template <class T>
__global__ __launch_bounds__(small_threads) void gemm_small_kernel(SmallProducts<T> given) {
    using Sum = GemmSum<T>;
    using Side = Pack<Sum, patch_side>;
    await_previous_kernel();
    const auto& product = platform::argument_at<0>(given);
    const int64_t first_member = block_index() * product.block_members;
    if (first_member >= product.members) return;
    const int members = at_most(product.block_members, product.members - first_member);
    const auto [member, number] = product.patches.divide(thread_index());
    const auto [across, down] = product.patches_down.divide(number);
    const int top = down * patch_side, left = across * patch_side;
    const auto scalars = product.output.load_scalars();
    Sum* const shared = shared_memory<Sum>();
    Sum* const shared_b = shared + product.block_members * product.of_a.member_stride;

    Patch<Sum> patch;
    for (int64_t first = 0; scalars.has_first() && first < product.terms;
         first += product.step_terms) {
        const int terms = at_most(product.step_terms, product.terms - first);
        const MemberElements<T> a(product.a, product.of_a, first_member, members, first, terms);
        const MemberElements<T> b(product.b, product.of_b, first_member, members, first, terms);
        a.store(shared, product.of_a, product.a.conjugate);
        b.store(shared_b, product.of_b, product.b.conjugate);
        __syncthreads();
        const Sum* const rows = shared + member * product.of_a.member_stride + top;
        const Sum* const cols = shared_b + member * product.of_b.member_stride + left;
#pragma unroll 2
        for (int term = 0; term < (member < members ? terms : 0); ++term) {
            patch.add_outer_product(
                *reinterpret_cast<const Side*>(rows + term * product.of_a.col_stride),
                *reinterpret_cast<const Side*>(cols + term * product.of_b.col_stride));
        }
        __syncthreads();
    }

    Sum* const corner =
        shared + member * product.of_d.member_stride + left * product.of_d.col_stride + top;
#pragma unroll
    for (int col = 0; col < patch_side; ++col) {
        if (member < members && left + col < product.output.cols())
            *reinterpret_cast<Side*>(corner + col * product.of_d.col_stride) = patch.columns[col];
    }
    __syncthreads();
    product.output.with_type([&](auto out) {
        store_members<decltype(out)>(product, scalars, shared, first_member, members);
    });
}

template <class T>
void launch_small(const Context& context, const GemmCall& call, const GemmOutput<T>& output) {
    constexpr int size = sizeof(GemmSum<T>);
    const Factor<T> a(call.a), b(waveblas_transposed(call.b));
    const auto rows = static_cast<int>(a.rows), cols = static_cast<int>(b.rows);
    const int64_t terms = call.a.cols, members = call.d.batch.count;
    const auto step_terms = static_cast<int>(ceil_div(terms, ceil_div(terms, small_side)));
    const MemberLayout of_a(rows, step_terms, a.along_terms, size);
    const MemberLayout of_b(cols, step_terms, b.along_terms, size);
    const MemberLayout of_d(rows, cols, false, size);
    const int down = ceil_div(rows, patch_side), patches = down * ceil_div(cols, patch_side);
    const int member_bytes =
        std::max(of_a.member_stride + of_b.member_stride, of_d.member_stride) * size;
    const int most =
        std::min({small_threads / patches, context.device.shared_bytes / member_bytes,
                  small_loads<T> * std::min(of_a.members_at_once, of_b.members_at_once)});
    const int block_members = at_most(most, ceil_div(members, context.device.processors));
    launch(context, gemm_small_kernel<T>,
           {ceil_div(members, block_members), small_threads,
            static_cast<size_t>(block_members * member_bytes)},
           {a, b, of_a, of_b, of_d, terms, step_terms, members, block_members, TileDivider(patches),
            TileDivider(down), output});
}

}  // namespace waveblas
