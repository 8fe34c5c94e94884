/* The C++ overloads that allocate through a typed pointer. */
#pragma once

#include <type_traits>

namespace waveblas_hip {

template <class T>
void** untyped(T** pointer) {
    return reinterpret_cast<void**>(const_cast<typename std::remove_cv<T>::type**>(pointer));
}

}  // namespace waveblas_hip

template <class T>
hipError_t hipMalloc(T** memory, size_t bytes) {
    return hipMalloc(waveblas_hip::untyped(memory), bytes);
}

template <class T>
hipError_t hipMallocPitch(T** memory, size_t* pitch, size_t width, size_t height) {
    return hipMallocPitch(waveblas_hip::untyped(memory), pitch, width, height);
}

template <class T>
hipError_t hipMallocAsync(T** memory, size_t bytes, hipStream_t stream) {
    return hipMallocAsync(waveblas_hip::untyped(memory), bytes, stream);
}

template <class T>
hipError_t hipMallocManaged(T** memory, size_t bytes, unsigned flags = hipMemAttachGlobal) {
    return hipMallocManaged(waveblas_hip::untyped(memory), bytes, flags);
}

template <class T>
hipError_t hipHostMalloc(T** memory, size_t bytes, unsigned flags = hipHostMallocDefault) {
    return hipHostMalloc(waveblas_hip::untyped(memory), bytes, flags);
}

template <class T>
hipError_t hipHostAlloc(T** memory, size_t bytes, unsigned flags = hipHostMallocDefault) {
    return hipHostAlloc(waveblas_hip::untyped(memory), bytes, flags);
}
