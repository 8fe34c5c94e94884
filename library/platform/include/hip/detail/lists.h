/* Lists that each target's runtime expands into cases. */
#pragma once

/* Every error, by its current name. */
#define WAVEBLAS_HIP_ERRORS(X)             \
    X(hipSuccess)                          \
    X(hipErrorInvalidValue)                \
    X(hipErrorOutOfMemory)                 \
    X(hipErrorNotInitialized)              \
    X(hipErrorDeinitialized)               \
    X(hipErrorInvalidConfiguration)        \
    X(hipErrorInvalidPitchValue)           \
    X(hipErrorInvalidSymbol)               \
    X(hipErrorInvalidDevicePointer)        \
    X(hipErrorInvalidMemcpyDirection)      \
    X(hipErrorInsufficientDriver)          \
    X(hipErrorInvalidDeviceFunction)       \
    X(hipErrorNoDevice)                    \
    X(hipErrorInvalidDevice)               \
    X(hipErrorInvalidImage)                \
    X(hipErrorInvalidContext)              \
    X(hipErrorNoBinaryForGpu)              \
    X(hipErrorECCNotCorrectable)           \
    X(hipErrorUnsupportedLimit)            \
    X(hipErrorOperatingSystem)             \
    X(hipErrorInvalidHandle)               \
    X(hipErrorIllegalState)                \
    X(hipErrorNotFound)                    \
    X(hipErrorNotReady)                    \
    X(hipErrorIllegalAddress)              \
    X(hipErrorLaunchOutOfResources)        \
    X(hipErrorLaunchTimeOut)               \
    X(hipErrorPeerAccessAlreadyEnabled)    \
    X(hipErrorPeerAccessNotEnabled)        \
    X(hipErrorSetOnActiveProcess)          \
    X(hipErrorContextIsDestroyed)          \
    X(hipErrorAssert)                      \
    X(hipErrorHostMemoryAlreadyRegistered) \
    X(hipErrorHostMemoryNotRegistered)     \
    X(hipErrorLaunchFailure)               \
    X(hipErrorNotSupported)                \
    X(hipErrorStreamCaptureUnsupported)    \
    X(hipErrorStreamCaptureInvalidated)    \
    X(hipErrorStreamCaptureMerge)          \
    X(hipErrorStreamCaptureUnmatched)      \
    X(hipErrorStreamCaptureUnjoined)       \
    X(hipErrorStreamCaptureIsolation)      \
    X(hipErrorStreamCaptureImplicit)       \
    X(hipErrorCapturedEvent)               \
    X(hipErrorStreamCaptureWrongThread)    \
    X(hipErrorUnknown)

/* Every attribute, and the field of hipDeviceProp_t that holds it. */
#define WAVEBLAS_HIP_ATTRIBUTES(X)                                                          \
    X(hipDeviceAttributeEccEnabled, ECCEnabled)                                             \
    X(hipDeviceAttributeAsyncEngineCount, asyncEngineCount)                                 \
    X(hipDeviceAttributeCanMapHostMemory, canMapHostMemory)                                 \
    X(hipDeviceAttributeClockRate, clockRate)                                               \
    X(hipDeviceAttributeComputeMode, computeMode)                                           \
    X(hipDeviceAttributeConcurrentKernels, concurrentKernels)                               \
    X(hipDeviceAttributeConcurrentManagedAccess, concurrentManagedAccess)                   \
    X(hipDeviceAttributeCooperativeLaunch, cooperativeLaunch)                               \
    X(hipDeviceAttributeIntegrated, integrated)                                             \
    X(hipDeviceAttributeIsMultiGpuBoard, isMultiGpuBoard)                                   \
    X(hipDeviceAttributeKernelExecTimeout, kernelExecTimeoutEnabled)                        \
    X(hipDeviceAttributeL2CacheSize, l2CacheSize)                                           \
    X(hipDeviceAttributeComputeCapabilityMajor, major)                                      \
    X(hipDeviceAttributeComputeCapabilityMinor, minor)                                      \
    X(hipDeviceAttributeManagedMemory, managedMemory)                                       \
    X(hipDeviceAttributeMaxBlocksPerMultiProcessor, maxBlocksPerMultiProcessor)             \
    X(hipDeviceAttributeMaxBlockDimX, maxThreadsDim[0])                                     \
    X(hipDeviceAttributeMaxBlockDimY, maxThreadsDim[1])                                     \
    X(hipDeviceAttributeMaxBlockDimZ, maxThreadsDim[2])                                     \
    X(hipDeviceAttributeMaxGridDimX, maxGridSize[0])                                        \
    X(hipDeviceAttributeMaxGridDimY, maxGridSize[1])                                        \
    X(hipDeviceAttributeMaxGridDimZ, maxGridSize[2])                                        \
    X(hipDeviceAttributeMaxThreadsPerBlock, maxThreadsPerBlock)                             \
    X(hipDeviceAttributeMaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor)           \
    X(hipDeviceAttributeMaxPitch, memPitch)                                                 \
    X(hipDeviceAttributeMemoryBusWidth, memoryBusWidth)                                     \
    X(hipDeviceAttributeMemoryClockRate, memoryClockRate)                                   \
    X(hipDeviceAttributeMultiprocessorCount, multiProcessorCount)                           \
    X(hipDeviceAttributePageableMemoryAccess, pageableMemoryAccess)                         \
    X(hipDeviceAttributePciBusId, pciBusID)                                                 \
    X(hipDeviceAttributePciDeviceId, pciDeviceID)                                           \
    X(hipDeviceAttributePciDomainID, pciDomainID)                                           \
    X(hipDeviceAttributeMaxRegistersPerBlock, regsPerBlock)                                 \
    X(hipDeviceAttributeMaxRegistersPerMultiprocessor, regsPerMultiprocessor)               \
    X(hipDeviceAttributeMaxSharedMemoryPerBlock, sharedMemPerBlock)                         \
    X(hipDeviceAttributeSharedMemPerMultiprocessor, sharedMemPerMultiprocessor)             \
    X(hipDeviceAttributeMaxSharedMemoryPerMultiprocessor, maxSharedMemoryPerMultiProcessor) \
    X(hipDeviceAttributeTextureAlignment, textureAlignment)                                 \
    X(hipDeviceAttributeTotalConstantMemory, totalConstMem)                                 \
    X(hipDeviceAttributeUnifiedAddressing, unifiedAddressing)                               \
    X(hipDeviceAttributeWarpSize, warpSize)                                                 \
    X(hipDeviceAttributeMemoryPoolsSupported, memoryPoolsSupported)
