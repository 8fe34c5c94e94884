/* Handles, their settings and workspace, and transfers. SPDX-License-Identifier: MIT */
#ifndef ROCBLAS_AUXILIARY_H
#define ROCBLAS_AUXILIARY_H

#include "rocblas-types.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Does nothing: there is no kernel library to load. */
ROCBLAS_EXPORT void rocblas_initialize(void);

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

/** Between these two calls routines do no work. The size is 0, since no workspace is too small. */
ROCBLAS_EXPORT rocblas_status rocblas_start_device_memory_size_query(rocblas_handle handle);
ROCBLAS_EXPORT rocblas_status rocblas_stop_device_memory_size_query(rocblas_handle handle,
                                                                    size_t* size);
ROCBLAS_EXPORT bool rocblas_is_device_memory_size_query(rocblas_handle handle);

/** Replaces the workspace with one of a fixed size ("user managed"). 0 lets the library manage it.
 */
ROCBLAS_EXPORT rocblas_status rocblas_set_device_memory_size(rocblas_handle handle, size_t size);
/** Replaces the workspace with the caller's memory. Null or 0 lets the library manage it. */
ROCBLAS_EXPORT rocblas_status rocblas_set_workspace(rocblas_handle handle, void* addr, size_t size);
ROCBLAS_EXPORT rocblas_status rocblas_get_device_memory_size(rocblas_handle handle, size_t* size);
ROCBLAS_EXPORT bool rocblas_is_managing_device_memory(rocblas_handle handle);
ROCBLAS_EXPORT bool rocblas_is_user_managing_device_memory(rocblas_handle handle);

#include "rocblas-transfers.inc"

#ifdef __cplusplus
}
#endif

#endif
