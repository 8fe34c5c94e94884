/* What the library asks of the host runtime, where a GPU's has user objects and buffer ids. */
#pragma once

#include <hip/hip_runtime_api.h>
#include <stdint.h>

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/* Calls `destroy(object)` once the graph that `stream` is capturing and its copies are destroyed,
 * or at once on failure. As on a GPU, `destroy` must not call the runtime. */
hipError_t hipHostGiveToGraph(hipStream_t stream, void* object, hipHostFn_t destroy);

/* A number that no other allocation of this process has had, or 0 if there is none at `memory`. */
uint64_t hipHostAllocationId(const void* memory);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
