#pragma once

#include <cstddef>
#include <cstdint>

namespace waveblas {

class ScratchStack;
struct Context;

/// A scope's scratch memory, valid for the work that is queued while this object lives. Scopes
/// nest, so a routine may call another. One that runs out of memory must have written nothing, so
/// it takes all that it needs before its first launch that touches the output.
class Scratch {
public:
    explicit Scratch(Context& context) : context_(context) {}
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    /// Uninitialised memory, or null if the device has too little.
    template <class T>
    T* try_take(int64_t count) {
        return static_cast<T*>(try_take_bytes(count, sizeof(T), /*zeros=*/false));
    }

    template <class T>
    T* take(int64_t count) {
        return static_cast<T*>(required(try_take<T>(count)));
    }

    /// Zeros that the kernels must leave zero, which spares the next call a launch to clear them.
    template <class T>
    T* take_zeros(int64_t count) {
        return static_cast<T*>(required(try_take_bytes(count, sizeof(T), /*zeros=*/true)));
    }

    /// Queues the zeroing of memory, or the setting of each of its bytes to another value.
    void clear(void* memory, size_t bytes, int value = 0) const;

private:
    static void* required(void* memory);
    ScratchStack& stack();
    void* try_take_bytes(int64_t count, size_t size, bool zeros);

    Context& context_;
    ScratchStack* stack_ = nullptr;  ///< Until the first request, a scope costs nothing.
};

}  // namespace waveblas
