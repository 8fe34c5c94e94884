#include "runtime/workspace.hpp"

#include <algorithm>
#include <atomic>

#include "runtime/capture.hpp"
#include "runtime/error.hpp"

namespace waveblas {
namespace {

/// To forget a branch is safe: its next call takes fresh memory.
constexpr size_t remembered_branches = 32;

/// Unlike a std::thread::id, it never passes to a later thread.
uint64_t thread_number() {
    static std::atomic<uint64_t> threads = 0;
    thread_local const uint64_t number = ++threads;
    return number;
}

}  // namespace

Workspace::~Workspace() {
    release();
    if (released_ != nullptr) static_cast<void>(hipEventDestroy(released_));
}

void Workspace::release() {
    if (released_ != nullptr) {
        // Freeing waits too, but there may be nothing to free beside a loan.
        const RelaxedCaptureMode relaxed;
        static_cast<void>(hipEventSynchronize(released_));
    }
    own_.free_unused();
    latest_thread_ = 0;
}

ScratchStack& Workspace::enter(hipStream_t stream) {
    if (depth_ == 0) {
        if (const auto capture = capture_id(stream)) {
            entered_ = &stack_of_capture(*capture, stream);
        } else {
            follow_latest_call(stream);
            entered_ = &own_;
        }
    }
    ++depth_;
    return *entered_;
}

void Workspace::leave(hipStream_t stream) {
    if (--depth_ > 0 || entered_ != &own_) return;
    if (released_ != nullptr) static_cast<void>(hipEventRecord(released_, stream));
    latest_thread_ = thread_number();
    stream_was_set_ = false;
}

ScratchStack& Workspace::stack_of_capture(uint64_t capture, hipStream_t stream) {
    const uint64_t thread = thread_number();
    const auto found = std::ranges::find_if(branches_, [&](const Branch& branch) {
        return branch.capture == capture && branch.stream == stream && branch.thread == thread;
    });
    if (found != branches_.end()) return found->stack;
    if (branches_.size() == remembered_branches) branches_.pop_back();
    branches_.push_front({capture, stream, thread, ScratchStack(device_, /*captured=*/true)});
    return branches_.front().stack;
}

void Workspace::follow_latest_call(hipStream_t stream) {
    const bool switched =
        latest_thread_ != 0 && (stream_was_set_ || latest_thread_ != thread_number());
    if (released_ != nullptr) {
        if (switched) check_hip(hipStreamWaitEvent(stream, released_, 0), "ordering streams");
    } else if (switched || own_.is_borrowing()) {
        check_hip(hipEventCreateWithFlags(&released_, hipEventDisableTiming), "creating an event");
        if (switched) own_.abandon();
    }
}

}  // namespace waveblas
