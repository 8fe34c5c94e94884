// Scratch memory: what a handle keeps between calls, and what one call takes from it.
#pragma once

#include <hip/hip_runtime_api.h>
#include <waveblas/waveblas.h>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace waveblas {

class Workspace {
public:
    explicit Workspace(int device) : device_(device) {}
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace();

    /// Uses the caller's memory from now on or, given null, the handle's own again.
    void borrow(void* memory, size_t bytes);

    /// Of the borrowed memory, or else the handle's own.
    [[nodiscard]] size_t bytes() const {
        return borrowed_.memory != nullptr ? borrowed_.bytes
                                           : own_.block.bytes + abandoned_.block.bytes;
    }

    /// Waits for the device, and frees the handle's own memory.
    void release();

    /// Even the same handle may now name another stream, if the earlier one was destroyed.
    void note_new_stream() { stream_was_set_ = true; }

    /// Whether the call is only finding out what it needs, and must queue nothing.
    [[nodiscard]] bool rehearsing() const { return series_ != nullptr && series_->rehearsing; }

private:
    friend class Scratch;
    friend class ScratchSeries;

    struct Block {
        void* memory = nullptr;
        size_t bytes = 0;
    };

    /// Only work queued on one stream at a time may use it.
    struct Arena {
        Block block;
        unsigned* counters = nullptr;
    };

    /// What each step of a ScratchSeries may take.
    struct Series {
        Arena arena;
        int64_t counters = 0;
        bool rehearsing = true;
    };

    int device_;
    Series* series_ = nullptr;
    Arena own_;
    Block borrowed_;
    size_t largest_need_ = 0;
    /// Of the latest call that took scratch, or 0: each thread has a default stream of its own.
    uint64_t latest_thread_ = 0;
    bool stream_was_set_ = false;

    // A stream may be destroyed before another has to wait for it, so the event that marks the end
    // of a call must be recorded at once. That slows small calls, so a handle does without until it
    // first changes streams or threads, and at that point gives up an arena that may still be in
    // use.
    hipEvent_t released_ = nullptr;
    Arena abandoned_;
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
    enum class Source : uint8_t { undecided, workspace, graph, series };

    static void* required(void* memory);
    void begin();
    void follow_latest_call();
    void* try_take_bytes(int64_t count, size_t size);
    [[nodiscard]] void* try_allocate(size_t bytes) const;

    waveblas_context& context_;
    Source source_ = Source::undecided;
    Workspace::Block unused_;
    size_t need_ = 0;
    std::vector<void*> temporaries_;
};

/// For a call that writes its output in steps, each with a Scratch of its own. So that memory
/// cannot run out between them, the call first rehearses the steps, which queues nothing, and then
/// has reserve() take the most that any needed. Later steps use that by turns.
class ScratchSeries {
public:
    explicit ScratchSeries(waveblas_context& context);
    ScratchSeries(const ScratchSeries&) = delete;
    ScratchSeries& operator=(const ScratchSeries&) = delete;
    ~ScratchSeries() { workspace_.series_ = nullptr; }

    void reserve();

private:
    Workspace& workspace_;
    Scratch scratch_;
    Workspace::Series series_;
};

}  // namespace waveblas
