// The scratch memory that a handle keeps between calls, and its order across streams and threads.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <list>

#include "runtime/scratch_stack.hpp"

namespace waveblas {

class Workspace {
public:
    explicit Workspace(int device) : device_(device), own_(device, /*captured=*/false) {}
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace();

    /// Uses the caller's memory first from now on or, given null, only the handle's own again.
    void borrow(void* memory, size_t bytes) { own_.borrow(memory, bytes); }

    /// Of the borrowed memory, or else the handle's own.
    [[nodiscard]] size_t bytes() const { return own_.bytes(); }

    /// Waits for the work that used scratch memory, and frees what no graph needs.
    void release();

    /// Even the same handle may now name another stream, if the earlier one was destroyed.
    void note_new_stream() { stream_was_set_ = true; }

    /// The stack for the work that is queued on `stream` until the matching leave(). Calls nest.
    ScratchStack& enter(hipStream_t stream);
    void leave(hipStream_t stream);

private:
    /// The calls that one thread captures on one stream run in order, and so share a stack.
    struct Branch {
        uint64_t capture;
        hipStream_t stream;
        uint64_t thread;
        ScratchStack stack;
    };

    ScratchStack& stack_of_capture(uint64_t capture, hipStream_t stream);
    void follow_latest_call(hipStream_t stream);

    int device_;
    ScratchStack own_;
    std::list<Branch> branches_;  ///< The latest few, newest first.
    ScratchStack* entered_ = nullptr;
    int depth_ = 0;

    /// Of the latest call that used `own_`, or 0: each thread has a default stream of its own.
    uint64_t latest_thread_ = 0;
    bool stream_was_set_ = false;
    // A stream may be destroyed before another has to wait for it, so the event that marks the end
    // of a call must be recorded at once. That slows small calls, so a handle does without until it
    // first changes streams or threads, and at that point gives up memory that may still be in use.
    hipEvent_t released_ = nullptr;
};

}  // namespace waveblas
