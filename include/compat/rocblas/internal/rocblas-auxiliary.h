/* Handles, their settings and workspace, and transfers. SPDX-License-Identifier: MIT */
#ifndef ROCBLAS_AUXILIARY_H
#define ROCBLAS_AUXILIARY_H

#include "rocblas-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Does nothing: there is no kernel library to load. */
ROCBLAS_EXPORT void rocblas_initialize(void);

/** Writes out the logs, and raises SIGABRT past any handler. */
ROCBLAS_EXPORT void rocblas_abort(void) __attribute__((__noreturn__));

/** Device if the GPU can reach the memory at this very address, else host. */
ROCBLAS_EXPORT rocblas_pointer_mode rocblas_pointer_to_mode(void* ptr);

ROCBLAS_EXPORT const char* rocblas_status_to_string(rocblas_status status);

/** The size counts the terminator. */
ROCBLAS_EXPORT rocblas_status rocblas_get_version_string_size(size_t* len);
ROCBLAS_EXPORT rocblas_status rocblas_get_version_string(char* buf, size_t len);

/** A handle belongs to the current device, and starts on the null stream with scalars on the host.
 * It reads the ROCBLAS_ environment variables.
 */
ROCBLAS_EXPORT rocblas_status rocblas_create_handle(rocblas_handle* handle);
ROCBLAS_EXPORT rocblas_status rocblas_destroy_handle(rocblas_handle handle);

ROCBLAS_EXPORT rocblas_status rocblas_set_stream(rocblas_handle handle, hipStream_t stream);
ROCBLAS_EXPORT rocblas_status rocblas_get_stream(rocblas_handle handle, hipStream_t* stream);
ROCBLAS_EXPORT rocblas_status rocblas_set_pointer_mode(rocblas_handle handle,
                                                       rocblas_pointer_mode pointer_mode);
ROCBLAS_EXPORT rocblas_status rocblas_get_pointer_mode(rocblas_handle handle,
                                                       rocblas_pointer_mode* pointer_mode);
ROCBLAS_EXPORT rocblas_status rocblas_set_atomics_mode(rocblas_handle handle,
                                                       rocblas_atomics_mode atomics_mode);
ROCBLAS_EXPORT rocblas_status rocblas_get_atomics_mode(rocblas_handle handle,
                                                       rocblas_atomics_mode* atomics_mode);

/** An unknown mode is no error, and changes nothing. */
ROCBLAS_EXPORT rocblas_status rocblas_set_math_mode(rocblas_handle handle,
                                                    rocblas_math_mode math_mode);
ROCBLAS_EXPORT rocblas_status rocblas_get_math_mode(rocblas_handle handle,
                                                    rocblas_math_mode* math_mode);

/** A hint, which is stored and has no effect. */
ROCBLAS_EXPORT rocblas_status rocblas_set_performance_metric(rocblas_handle handle,
                                                             rocblas_performance_metric metric);
ROCBLAS_EXPORT rocblas_status rocblas_get_performance_metric(rocblas_handle handle,
                                                             rocblas_performance_metric* metric);

/** Each later gemm records these on the stream, before and after its work. Null clears one. */
ROCBLAS_EXPORT rocblas_status rocblas_set_start_stop_events(rocblas_handle handle,
                                                            hipEvent_t startEvent,
                                                            hipEvent_t stopEvent);

/** Runs the statement `call` with the events set, and clears them. */
#define ROCBLAS_INVOKE_START_STOP_EVENTS(handle, startEvent, stopEvent, call)            \
    do {                                                                                 \
        const rocblas_handle waveblas_timed_handle = (handle);                           \
        rocblas_set_start_stop_events(waveblas_timed_handle, (startEvent), (stopEvent)); \
        call;                                                                            \
        rocblas_set_start_stop_events(waveblas_timed_handle, NULL, NULL);                \
    } while (0)

/** Sets `*fitness` to -DBL_MAX. Until this is called with null, gemm computes nothing, and stores
 * 0 there: no kernel is tuned for other sizes than those it is given.
 */
ROCBLAS_EXPORT rocblas_status rocblas_set_solution_fitness_query(rocblas_handle handle,
                                                                 double* fitness);

/** Between these two calls routines do no work. They add nothing to the size, since no workspace
 * is too small for them.
 */
ROCBLAS_EXPORT rocblas_status rocblas_start_device_memory_size_query(rocblas_handle handle);
ROCBLAS_EXPORT rocblas_status rocblas_stop_device_memory_size_query(rocblas_handle handle,
                                                                    size_t* size);
ROCBLAS_EXPORT bool rocblas_is_device_memory_size_query(rocblas_handle handle);
/** Tells a size query of the caller's own need, for a rocblas_device_malloc_alloc() of these
 * `count` sizes. Each is a size_t.
 */
ROCBLAS_EXPORT rocblas_status rocblas_set_optimal_device_memory_size_impl(rocblas_handle handle,
                                                                          size_t count, ...);

/** Replaces the workspace with one of a fixed size ("user managed"). 0 lets the library manage it.
 */
ROCBLAS_EXPORT rocblas_status rocblas_set_device_memory_size(rocblas_handle handle, size_t size);
/** Replaces the workspace with the caller's memory. Null or 0 lets the library manage it. */
ROCBLAS_EXPORT rocblas_status rocblas_set_workspace(rocblas_handle handle, void* addr, size_t size);
ROCBLAS_EXPORT rocblas_status rocblas_get_device_memory_size(rocblas_handle handle, size_t* size);
ROCBLAS_EXPORT bool rocblas_is_managing_device_memory(rocblas_handle handle);
ROCBLAS_EXPORT bool rocblas_is_user_managing_device_memory(rocblas_handle handle);
/** The first size of the workspace of the next handle that this thread creates. 0 cancels it. */
ROCBLAS_EXPORT void rocblas_device_malloc_set_default_memory_size(size_t size);

/** Borrows `count` consecutive pieces of the workspace. Each size is a size_t, and is rounded up to
 * 64; an empty piece is null. The workspace cannot be replaced until they are freed.
 */
ROCBLAS_EXPORT rocblas_status rocblas_device_malloc_alloc(rocblas_handle handle,
                                                          struct rocblas_device_malloc_base** res,
                                                          size_t count, ...);
ROCBLAS_EXPORT bool rocblas_device_malloc_success(struct rocblas_device_malloc_base* ptr);
/** The only piece. */
ROCBLAS_EXPORT rocblas_status rocblas_device_malloc_ptr(struct rocblas_device_malloc_base* ptr,
                                                        void** res);
ROCBLAS_EXPORT rocblas_status rocblas_device_malloc_get(struct rocblas_device_malloc_base* ptr,
                                                        size_t index, void** res);
/** Does not wait: the pieces are reused in the order of the handle's stream. */
ROCBLAS_EXPORT rocblas_status rocblas_device_malloc_free(struct rocblas_device_malloc_base* ptr);

#include "rocblas-transfers.inc"

#ifdef __cplusplus
}
#endif

#endif
