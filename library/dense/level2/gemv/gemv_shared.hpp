// A small batch whose members share `a`, as a reduction that reads it once. That is also a gemm of
// a few columns, which would leave most of a tile empty.
#pragma once

#include "dense/level2/gemv/gemv_operands.hpp"
#include "device/reduce.hpp"

namespace waveblas {

/// An output is the same two rows of each member. `x` is strided, and `T` is real and has 4 bytes:
/// wider ones would leave registers for one row, whose loads of `x` cost more than tiles do.
template <class T>
class SharedRowSums {
    static constexpr int places = 2, members = most_sharing_members;

public:
    using Sum = Pack<T, members * places>;
    static constexpr int in_flight = 8;

    explicit SharedRowSums(const GemvCall& call)
        : operands_(call, outputs_of(call)),
          count_(static_cast<int>(call.y.batch.count)),
          x_stride_(call.x.batch.stride) {}

    static ReduceShape shape_of(const GemvCall& call) {
        return {outputs_of(call), call.a.cols, sizeof(T), places, is_by_columns(call.a)};
    }

    [[nodiscard]] __device__ Sum sum(int64_t output, int first, int step) const {
        Sum sums{};
        if (operands_.alpha.load().equals(0)) return sums;
        const auto& a = operands_.a;
        const auto& x = operands_.x;
        const T* next_a = a.at(0, output, first);
        const T* next_x = x.at(0, first, 0);
        // A lone row stands in for its partner.
        const int64_t partner =
            operands_.has_place(output, 1) ? operands_.spacing() * a.row_stride : 0;

#pragma unroll 1
        for (int64_t left = operands_.cols - first; left > 0; left -= in_flight * step) {
            const int reach = at_most(in_flight * step, left);
            T elements[in_flight][places] = {};
#pragma unroll
            for (int term = 0; term < in_flight; ++term, next_a += step * a.col_stride) {
                next_a = platform::opaque_pointer(next_a);
#pragma unroll
                for (int i = 0; i < places; ++i) {
                    if (term * step < reach) elements[term][i] = next_a[i * partner];
                }
            }
            // `x` comes from the cache, and takes no registers while `a` is on its way.
#pragma unroll
            for (int term = 0; term < in_flight; ++term, next_x += step * x.row_stride) {
                const T* address = next_x = platform::opaque_pointer(next_x);
                const auto factors = make_pack<members>([&](int member) {
                    if (member > 0) address = platform::opaque_pointer(address + x_stride_);
                    return member < count_ && term * step < reach ? *address : 0;
                });
                sums = make_pack<members * places>([&](int i) {
                    return multiply_add(elements[term][i % places], factors[i / places], sums[i]);
                });
            }
        }
        return sums;
    }

    __device__ void finish(int64_t output, const Sum& sums) const {
#pragma unroll
        for (int member = 0; member < members; ++member) {
            if (member >= count_) continue;
            operands_.finish(member * operands_.spacing() + output,
                             make_pack<places>([&](int i) { return sums[member * places + i]; }));
        }
    }

private:
    static int64_t outputs_of(const GemvCall& call) { return ceil_div(call.a.rows, places); }

    GemvOperands<T, T, places> operands_;
    int count_;
    int64_t x_stride_;
};

}  // namespace waveblas
