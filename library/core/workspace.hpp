// Scratch memory: what a handle keeps between calls, and what one call takes from it.
#pragma once

#include <hip/hip_runtime_api.h>
#include <waveblas/waveblas.h>

#include <cstddef>
#include <vector>

namespace waveblas {

class Workspace {
public:
    Workspace() = default;
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace();

    /// Uses the caller's memory from now on or, given null, the handle's own again.
    void borrow(void* memory, size_t bytes);

private:
    friend class Scratch;

    struct Block {
        void* memory = nullptr;
        size_t bytes = 0;
    };

    Block own_;
    Block borrowed_;
    size_t largest_need_ = 0;
    unsigned* counters_ = nullptr;
    // Marks the end of the latest call that used the memory. An event, because by the time that
    // another stream must wait for that call, its own stream may have been destroyed.
    hipEvent_t released_ = nullptr;
    hipStream_t latest_stream_ = nullptr;
};

/// One call's scratch memory, valid for the work queued while this object lives.
///
/// A request that the workspace cannot hold is allocated in stream order, and the workspace grows
/// before the next call. During graph capture every request is, so that the graph owns its memory.
class Scratch {
public:
    explicit Scratch(waveblas_context& context) : context_(context) {}
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    /// Uninitialised memory, or null if the device has too little.
    template <class T>
    T* try_take(int64_t count) {
        return static_cast<T*>(try_take_bytes(count, sizeof(T)));
    }

    template <class T>
    T* take(int64_t count) {
        return static_cast<T*>(required(try_take<T>(count)));
    }

    /// Zeros that the kernel must leave zero, which spares the next call a launch to clear them.
    unsigned* take_counters(int64_t count);

    /// Queues the zeroing of memory.
    void clear(void* memory, size_t bytes) const;

private:
    enum class Source : uint8_t { undecided, workspace, graph };

    static void* required(void* memory);
    void begin();
    void* try_take_bytes(int64_t count, size_t size);
    [[nodiscard]] void* try_allocate(size_t bytes) const;

    waveblas_context& context_;
    Source source_ = Source::undecided;
    Workspace::Block unused_;
    size_t need_ = 0;
    std::vector<void*> temporaries_;
};

}  // namespace waveblas
