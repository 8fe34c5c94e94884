// The skeleton of routines that turn a few numbers into a few others, for each member of a batch.
// A thread owns a member.
#pragma once

#include "api/views.hpp"
#include "device/dense_view.hpp"
#include "runtime/launch.hpp"

namespace waveblas {

constexpr int memberwise_threads = 64;

template <class Operation, class... T>
__global__ __launch_bounds__(memberwise_threads) void memberwise_kernel(Operation operation,
                                                                        int64_t members,
                                                                        DenseView<T>... vectors) {
    await_previous_kernel();
    if (grid_index() < members) operation(vectors.at(grid_index(), 0, 0)...);
}

template <class T>
T* member_on_host(const waveblas_vector& x, int64_t member) {
    const void* const base = x.batch.kind == WAVEBLAS_BATCH_POINTERS
                                 ? static_cast<const void* const*>(x.data)[member]
                                 : x.data;
    return static_cast<T*>(const_cast<void*>(base)) + x.batch.offset + member * x.batch.stride;
}

/// Calls `operation(T* first element...)` for each member: at once if the vectors are `on_host`,
/// and otherwise in a kernel.
template <class... T, class Operation, class... Vectors>
void for_each_member(const Context& context, bool on_host, int64_t members, Operation operation,
                     const Vectors&... vectors) {
    if (on_host) {
        for (int64_t i = 0; i < members; ++i) operation(member_on_host<T>(vectors, i)...);
        return;
    }
    launch(context, memberwise_kernel<Operation, T...>,
           {ceil_div(members, memberwise_threads), memberwise_threads}, operation, members,
           DenseView<T>(as_column(vectors))...);
}

}  // namespace waveblas
