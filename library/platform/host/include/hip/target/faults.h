/* The host runtime's own additions, with which a test can stage what is hard to arrange on a GPU.
 * Each setting belongs to the thread that makes it.
 */
#pragma once

#include <hip/hip_runtime_api.h>
#include <stdint.h>

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/* After `granted` more allocations of device memory, the next `refused` find too little. Returns
 * how many refusals the previous setting had left. */
int64_t hipHostRefuseAllocations(int64_t granted, int64_t refused);

/* Every launch fails with this error, until it is set to hipSuccess again. */
void hipHostRefuseLaunches(hipError_t error);

/* There are this many devices, all alike and with one memory. Device 0 becomes current. */
void hipHostSetDeviceCount(int count);

/* How many allocations and events the whole process has made and not yet freed. */
size_t hipHostCountResources(void);

/* Called by a kernel, makes its launch fail once the block has ended. */
void hipHostReportFault(const char* cause);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
