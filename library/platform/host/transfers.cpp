// Copies and fills. Ordinary memory is device memory here, so a direction is never wrong; but a
// range that starts in one of the runtime's allocations must end in it.
#include <algorithm>
#include <cstring>

#include "allocations.hpp"
#include "runtime.hpp"

using namespace hip_host;

namespace {

/// Checks `height` rows of `width` bytes, which are not empty.
hipError_t check_rows(const void* memory, size_t pitch, size_t width, size_t height) {
    if (memory == nullptr) return null_argument();
    const auto allocation = allocation_at(memory);
    const bool ours = allocation && allocation->kind != Memory::registered;
    const size_t room = ours ? allocation->room_after(memory) : PTRDIFF_MAX;
    if (width <= room && height - 1 <= (room - width) / pitch) return hipSuccess;
    return fail(hipErrorInvalidValue, "the range runs past the end of its allocation");
}

template <class Word>
hipError_t fill_words(void* to, Word value, size_t count, hipStream_t stream) {
    if (reinterpret_cast<uintptr_t>(to) % sizeof(Word) != 0) {
        return fail(hipErrorInvalidValue, "the pointer is not aligned for the words");
    }
    if (count == 0) return hipSuccess;
    if (const auto error = check_rows(to, sizeof(Word), sizeof(Word), count)) return error;
    return submit(stream, [=] {
        std::fill_n(static_cast<Word*>(to), count, value);
        return hipSuccess;
    });
}

}  // namespace

hipError_t hipMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                            size_t width, size_t height, hipMemcpyKind kind, hipStream_t stream) {
    if (static_cast<unsigned>(kind) > hipMemcpyDefault) {
        return fail(hipErrorInvalidMemcpyDirection, "unknown kind of copy");
    }
    if (width == 0 || height == 0) return hipSuccess;
    if (width > to_pitch || width > from_pitch) {
        return fail(hipErrorInvalidPitchValue, "a pitch is less than the width");
    }
    if (const auto error = check_rows(to, to_pitch, width, height)) return error;
    if (const auto error = check_rows(from, from_pitch, width, height)) return error;
    return submit(stream, [=] {
        for (size_t row = 0; row < height; ++row) {
            std::memmove(static_cast<char*>(to) + row * to_pitch,
                         static_cast<const char*>(from) + row * from_pitch, width);
        }
        return hipSuccess;
    });
}

hipError_t hipMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                       size_t height, hipMemcpyKind kind) {
    return hipMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind);
}

hipError_t hipMemcpyAsync(void* to, const void* from, size_t bytes, hipMemcpyKind kind,
                          hipStream_t stream) {
    return hipMemcpy2DAsync(to, bytes, from, bytes, bytes, 1, kind, stream);
}

hipError_t hipMemcpy(void* to, const void* from, size_t bytes, hipMemcpyKind kind) {
    return hipMemcpyAsync(to, from, bytes, kind);
}

hipError_t hipMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device,
                              size_t bytes, hipStream_t stream) {
    if (const auto error = check_device(to_device)) return error;
    if (const auto error = check_device(from_device)) return error;
    return hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToDevice, stream);
}

hipError_t hipMemcpyPeer(void* to, int to_device, const void* from, int from_device, size_t bytes) {
    return hipMemcpyPeerAsync(to, to_device, from, from_device, bytes);
}

hipError_t hipMemset2DAsync(void* to, size_t pitch, int byte, size_t width, size_t height,
                            hipStream_t stream) {
    if (width == 0 || height == 0) return hipSuccess;
    if (width > pitch) return fail(hipErrorInvalidValue, "the pitch is less than the width");
    if (const auto error = check_rows(to, pitch, width, height)) return error;
    return submit(stream, [=] {
        for (size_t row = 0; row < height; ++row) {
            std::memset(static_cast<char*>(to) + row * pitch, byte, width);
        }
        return hipSuccess;
    });
}

hipError_t hipMemset2D(void* to, size_t pitch, int byte, size_t width, size_t height) {
    return hipMemset2DAsync(to, pitch, byte, width, height);
}

hipError_t hipMemsetAsync(void* to, int byte, size_t bytes, hipStream_t stream) {
    return hipMemset2DAsync(to, bytes, byte, bytes, 1, stream);
}

hipError_t hipMemset(void* to, int byte, size_t bytes) {
    return hipMemsetAsync(to, byte, bytes);
}

hipError_t hipMemsetD16Async(hipDeviceptr_t to, unsigned short value, size_t count,
                             hipStream_t stream) {
    return fill_words(to, value, count, stream);
}

hipError_t hipMemsetD32Async(hipDeviceptr_t to, int value, size_t count, hipStream_t stream) {
    return fill_words(to, value, count, stream);
}
