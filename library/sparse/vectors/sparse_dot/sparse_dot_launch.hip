#include "device/reduce.hpp"
#include "sparse/primitives/entrywise.hpp"
#include "sparse/vectors/sparse_dot/sparse_dot.hpp"

namespace waveblas {
namespace {

/// A reduction with one output, and its own reader. A term is a group of entries, so that the last
/// few are loaded together like the rest.
template <class T, class Result>
struct SparseDot {
    /// An integer sum is unsigned, so that it may wrap round.
    using Sum = std::conditional_t<std::is_integral_v<Result>, uint32_t, Compute<Result>>;
    static constexpr int group_size = gathering_group<T>;
    using Group = EntryGroup<T, group_size>;
    static constexpr int in_flight = 1;

    [[nodiscard]] __device__ Sum sum(int64_t /*output*/, int64_t term, int step) const {
        Sum total{};
#pragma unroll 1
        for (; term < terms; term += step) {
            const Group group(view, term / entrywise_threads,
                              static_cast<int>(term % entrywise_threads));
            const auto x = conjugate_pack_if(conjugate_x, widen_pack(group.load_x()));
            const auto y = conjugate_pack_if(conjugate_y, widen_pack(group.load_y()));
#pragma unroll
            for (int i = 0; i < group_size; ++i) {
                if (group.has(i)) total = multiply_add<Sum>(x[i], y[i], total);
            }
        }
        return total;
    }

    __device__ void finish(int64_t /*output*/, Sum sum) const { *result = narrow<Result>(sum); }

    IndexedView<T> view;
    int64_t terms;
    bool conjugate_x;
    bool conjugate_y;
    Result* result;
};

template <class T, class Result>
void launch_sparse_dot(Context& context, const SparseDotCall& call) {
    constexpr int tile_entries = SparseDot<T, Result>::Group::tile_entries;
    const int64_t terms = ceil_div(call.x.entries, tile_entries) * entrywise_threads;

    Scratch scratch(context);
    deliver(context, scratch, call.result, 1, [&](void* result) {
        launch_reduction(context, scratch,
                         SparseDot<T, Result>{IndexedView<T>(call), terms, is_conjugated(call.x),
                                              is_conjugated(call.y), static_cast<Result*>(result)},
                         {1, terms, 2 * sizeof(T) + sizeof(int), SparseDot<T, Result>::group_size});
    });
}

}  // namespace

#include "generated/sparse_dot_table.inc"

}  // namespace waveblas
