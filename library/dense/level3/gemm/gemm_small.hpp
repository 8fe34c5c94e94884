// Batches of products whose operands have at most 256 elements each.
//
// A block owns many members. To move them, each thread takes one position in every few members, so
// that it works out its place once, and neighbouring lanes touch neighbouring elements at any size.
// To multiply them, each thread takes a patch of one member.
#pragma once

#include "dense/level3/gemm/gemm_panels.hpp"
#include "dense/level3/gemm/gemm_patch.hpp"
#include "device/divider.hpp"

namespace waveblas {

/// A thread moves elements in bursts, and at most 64 bytes of each operand.
constexpr int burst = 4;
template <class T>
constexpr int most_bursts = at_most(4, static_cast<int>(64 / burst / sizeof(T)));

/// How the threads share the members of an operand, and where those lie in shared memory. There
/// the rows are side by side, in whole patches.
struct MemberLayout {
    MemberLayout(int rows, int cols, bool is_row_major, int element_bytes)
        : elements(rows * cols),
          line(is_row_major ? cols : rows),
          at_once(small_threads / (rows * cols)),
          col_stride(odd_packs(round_up(rows, patch_side), element_bytes)),
          member_stride(odd_packs(col_stride * cols, element_bytes)),
          by_rows(is_row_major) {}

    struct Place {
        int member, row, col;
        int offset;
    };

    /// The thread's, in its first member.
    [[nodiscard]] __device__ Place place() const {
        const auto [member, element] = elements.divide(thread_index());
        const auto [number, along] = line.divide(element);
        const int row = by_rows ? number : along, col = by_rows ? along : number;
        return {member, row, col, member * member_stride + col * col_stride + row};
    }

    /// A patch's rows of a column.
    template <class Sum>
    __device__ auto& side(Sum* shared, int member, int top, int col) const {
        constexpr unsigned width = pack_width<Sum>;
        const unsigned pack =
            member * (member_stride / width) + col * (col_stride / width) + top / width;
        return *reinterpret_cast<Pack<Sum, patch_side>*>(reinterpret_cast<Pack<Sum>*>(shared) +
                                                         pack);
    }

    /// Such strides spread over the banks.
    static int odd_packs(int count, int element_bytes) {
        return (count * element_bytes / pack_bytes | 1) * pack_bytes / element_bytes;
    }

    TileDivider elements, line;
    int at_once;  ///< Members that the threads cover.
    int col_stride, member_stride;
    bool by_rows;
};

template <class T>
struct SmallProducts {
    Factor<T> a, b;
    MemberLayout of_a, of_b, of_d;
    int terms;
    int64_t members;
    int block_members;
    TileDivider patches, patches_down;
    GemmOutput<T> output;
};

/// Where each of a block's members starts, whatever the form of its batch.
struct alignas(pack_bytes) MemberStarts {
    const void* a[small_threads];
    const void* b[small_threads];
    void* d[small_threads];
};

/// A thread's elements of a factor, on their way to shared memory. A test for each would cost more
/// than its move, so a thread that runs out of members within a burst takes its first one again.
template <class T>
class MemberElements {
public:
    __device__ MemberElements(const Factor<T>& factor, const MemberLayout& layout,
                              const void* const* starts, int members)
        : layout_(layout), place_(layout.place()), last_(members - 1) {
        const int64_t offset =
            place_.row * factor.view.row_stride + place_.col * factor.view.col_stride;
        for_each_element([&](T& element, int member) {
            element = platform::in_device_memory(static_cast<const T*>(starts[member]))[offset];
        });
    }

    __device__ void store(GemmSum<T>* shared, bool conjugate) {
        shared += place_.offset - place_.member * layout_.member_stride;
        for_each_element([&](T& element, int member) {
            shared[member * layout_.member_stride] = term_of(element, conjugate);
        });
    }

private:
    template <class Body>
    __device__ void for_each_element(Body body) {
        const int step = layout_.at_once;
        const int first = place_.member < step ? place_.member : small_threads;
#pragma unroll
        for (int i = 0; i < most_bursts<T> * burst; i += burst) {
            if (first + i * step > last_) break;
#pragma unroll
            for (int j = i; j < i + burst; ++j)
                body(elements_[j], first + j * step <= last_ ? first + j * step : first);
        }
    }

    const MemberLayout& layout_;
    MemberLayout::Place place_;
    int last_;
    T elements_[most_bursts<T> * burst] = {};
};

template <class Out, class T>
__device__ void store_members(const SmallProducts<T>& product,
                              const LinearCombination<GemmSum<T>>& scalars, const GemmSum<T>* sums,
                              void* const* starts, int64_t first_member, int members) {
    const auto place = product.of_d.place();
    const int step = product.of_d.at_once, stride = product.of_d.member_stride;
    if (place.member >= step || product.output.misses(place.row, place.col, 1, 1)) return;
    sums += place.offset - place.member * stride;
    if (scalars.has_first() && !scalars.has_second()) {
        const int64_t offset =
            place.row + place.col * product.output.template view<Out>().col_stride;
#pragma unroll 4
        for (int member = place.member; member < members; member += step) {
            platform::in_device_memory(static_cast<Out*>(starts[member]))[offset] =
                narrow<Out>((scalars.alpha * single(sums[member * stride]))[0]);
        }
        return;
    }
    const auto element = [&](int member) {
        return product.output.template tile<Out>(scalars, first_member + member, place.row,
                                                 place.col, 1, 1);
    };
#pragma unroll 1
    for (int first = place.member; first < members; first += burst * step) {
        const auto member = [&](int i) {
            return first + i * step < members ? first + i * step : first;
        };
        Pack<Out, 1> addends[burst];
#pragma unroll
        for (int i = 0; i < burst; ++i)
            addends[i] = element(member(i)).template load_addend<1>(0, 0);
#pragma unroll
        for (int i = 0; i < burst; ++i)
            element(member(i)).store(0, 0, single(sums[member(i) * stride]), addends[i]);
    }
}

template <class T>
__global__ WAVEBLAS_LAUNCH_BOUNDS(small_threads,
                                  is_complex_v<T>
                                      ? 32 / sizeof(T) - 1
                                      : 4) void gemm_small_kernel(SmallProducts<T> given) {
    using Sum = GemmSum<T>;
    using Side = Pack<Sum, patch_side>;
    await_previous_kernel();
    const auto& product = platform::argument_at<0>(given);
    const int64_t first_member = block_index() * product.block_members;
    if (first_member >= product.members) return;
    const int members = at_most(product.block_members, product.members - first_member);
    const auto scalars = product.output.load_scalars();
    auto& starts = *shared_memory<MemberStarts>();
    Sum* const shared = reinterpret_cast<Sum*>(&starts + 1);
    if (const int mine = thread_index(); mine < members) {
        if (scalars.has_first()) {
            starts.a[mine] = product.a.view.at(first_member + mine, 0, 0);
            starts.b[mine] = product.b.view.at(first_member + mine, 0, 0);
        }
        product.output.with_type([&](auto out) {
            starts.d[mine] =
                product.output.template view<decltype(out)>().at(first_member + mine, 0, 0);
        });
    }
    __syncthreads();

    Sum* const shared_b = shared + product.block_members * product.of_a.member_stride;
    if (scalars.has_first()) {
        MemberElements<T> a(product.a, product.of_a, starts.a, members);
        MemberElements<T> b(product.b, product.of_b, starts.b, members);
        a.store(shared, product.a.conjugate);
        b.store(shared_b, product.b.conjugate);
    }
    __syncthreads();

    const auto [member, number] = product.patches.divide(thread_index());
    const auto [across, down] = product.patches_down.divide(number);
    const int top = down * patch_side, left = across * patch_side;
    const int terms = member < members && scalars.has_first() ? product.terms : 0;
    Patch<Sum> patch;
#pragma unroll 2
    for (int term = 0; term < terms; ++term) {
        patch.add_outer_product(Side(product.of_a.side(shared, member, top, term)),
                                Side(product.of_b.side(shared_b, member, left, term)));
    }
    __syncthreads();

    const int cols = member < members ? static_cast<int>(product.output.cols()) - left : 0;
#pragma unroll
    for (int col = 0; col < patch_side; ++col) {
        if (col < cols) product.of_d.side(shared, member, top, left + col) = patch.columns[col];
    }
    __syncthreads();
    product.output.with_type([&](auto out) {
        store_members<decltype(out)>(product, scalars, shared, starts.d, first_member, members);
    });
}

template <class T>
void launch_small(const Context& context, const GemmCall& call, const GemmOutput<T>& output) {
    constexpr int size = sizeof(GemmSum<T>), starts_bytes = sizeof(MemberStarts);
    const Factor<T> a(call.a), b(waveblas_transposed(call.b));
    const auto rows = static_cast<int>(a.rows), cols = static_cast<int>(b.rows);
    const auto terms = static_cast<int>(call.a.cols);
    const int64_t members = call.d.batch.count;
    const MemberLayout of_a(rows, terms, a.along_terms, size),
        of_b(cols, terms, b.along_terms, size);
    const MemberLayout of_d(rows, cols, false, size);
    const int down = ceil_div(rows, patch_side), patches = down * ceil_div(cols, patch_side);
    const int member_bytes =
        std::max(of_a.member_stride + of_b.member_stride, of_d.member_stride) * size;
    const int most = std::min({small_threads / patches,
                               (context.device.shared_bytes - starts_bytes) / member_bytes,
                               most_bursts<T> * burst * std::min(of_a.at_once, of_b.at_once)});
    const int block_members = at_most(most, ceil_div(members, context.device.processors));
    launch(context, gemm_small_kernel<T>,
           {ceil_div(members, block_members), small_threads,
            static_cast<size_t>(starts_bytes + block_members * member_bytes)},
           {a, b, of_a, of_b, of_d, terms, members, block_members, TileDivider(patches),
            TileDivider(down), output});
}

}  // namespace waveblas
