// Stream capture. A graph is a list of work, and launching it submits that work again.
#include <hip/target/ownership.h>

#include <mutex>
#include <utility>

#include "handles.hpp"
#include "streams.hpp"

using namespace hip_host;

struct ihipGraph {
    std::vector<Work> steps;
};

struct hipGraphExec {
    std::vector<Work> steps;
};

namespace {

Handles<ihipGraph> graphs("the graph was never captured, or has been destroyed");
Handles<hipGraphExec> executables("the graph was never instantiated, or has been destroyed");

thread_local hipStreamCaptureMode thread_mode = hipStreamCaptureModeGlobal;

using Captures = std::vector<std::weak_ptr<Capture>>;

/// The captures that have begun, some of which may have ended.
const Immortal<Captures> begun;
std::atomic<unsigned long long> capture_count = 0;

std::shared_ptr<Capture> begin_capture(hipStreamCaptureMode mode) {
    auto capture = std::make_shared<Capture>();
    capture->mode = mode;
    capture->id = ++capture_count;
    const std::scoped_lock lock(tables_mutex);
    std::erase_if(*begun, std::mem_fn(&std::weak_ptr<Capture>::expired));
    begun->push_back(capture);
    return capture;
}

/// A copy, since the last to let go of a capture frees its memory, and must not hold the lock.
Captures open_captures() {
    Captures open;
    const std::scoped_lock lock(tables_mutex);
    for (const auto& capture : *begun) {
        if (!capture.expired()) open.push_back(capture);
    }
    return open;
}

// In a child, another thread's capture would never end, and would forbid allocating for good.
[[gnu::constructor]] void forget_other_threads_captures_after_forks() {
    pthread_atfork(nullptr, nullptr, [] {
        std::erase_if(*begun, [](const auto& other) {
            const auto capture = other.lock();
            return !capture || capture->thread != std::this_thread::get_id();
        });
    });
}

bool forbids_this_thread(const Capture& capture) {
    if (capture.thread == std::this_thread::get_id())
        return capture.mode != hipStreamCaptureModeRelaxed;
    return capture.mode == hipStreamCaptureModeGlobal && thread_mode == hipStreamCaptureModeGlobal;
}

}  // namespace

hipError_t hip_host::check_capture_mode() {
    if (thread_mode == hipStreamCaptureModeRelaxed) return hipSuccess;
    bool forbidden = false;
    for (const auto& other : open_captures()) {
        const auto capture = other.lock();
        if (capture && forbids_this_thread(*capture)) forbidden = capture->invalid = true;
    }
    if (!forbidden) return hipSuccess;
    return fail(hipErrorStreamCaptureUnsupported,
                "a capture's mode forbids allocating and waiting");
}

void hip_host::destroy_graphs() {
    graphs.destroy_all();
    executables.destroy_all();
}

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode) {
    if (stream == nullptr) {
        return fail(hipErrorStreamCaptureUnsupported, "the null stream cannot be captured");
    }
    if (const auto error = resolve(stream)) return error;
    if (!stream->capture.expired()) {
        return fail(hipErrorIllegalState, "the stream is already being captured");
    }
    stream->capture = stream->begun = begin_capture(mode);
    return hipSuccess;
}

hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t* graph) {
    if (const auto error = answer(graph, nullptr)) return error;
    if (const auto error = resolve(stream)) return error;
    if (stream->capture.expired()) {
        return fail(hipErrorIllegalState, "the stream is not being captured");
    }
    const auto capture = std::move(stream->begun);
    if (!capture)
        return fail(hipErrorStreamCaptureUnmatched, "the capture began on another stream");
    if (capture->invalid) return invalid_capture();
    return graphs.create(graph, {std::move(capture->steps)});
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* status) {
    if (const auto error = resolve(stream)) return error;
    const auto capture = stream->capture.lock();
    if (!capture) return answer(status, hipStreamCaptureStatusNone);
    return answer(status, capture->invalid ? hipStreamCaptureStatusInvalidated
                                           : hipStreamCaptureStatusActive);
}

hipError_t hipStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus* status,
                                   unsigned long long* id) {
    if (const auto error = hipStreamIsCapturing(stream, status)) return error;
    if (const auto error = resolve(stream)) return error;
    if (const auto capture = stream->capture.lock(); capture && id != nullptr) *id = capture->id;
    return hipSuccess;
}

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode) {
    if (mode == nullptr) return null_argument();
    std::swap(*mode, thread_mode);
    return hipSuccess;
}

hipError_t hipHostGiveToGraph(hipStream_t stream, void* object, hipHostFn_t destroy) {
    return submit(stream, [owned = std::shared_ptr<void>(object, destroy)] { return hipSuccess; });
}

hipError_t hipGraphClone(hipGraph_t* clone, hipGraph_t graph) {
    if (const auto error = graphs.check(graph)) return error;
    return graphs.create(clone, *graph);
}

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t* executable, hipGraph_t graph,
                                        unsigned long long flags) {
    if (const auto error = check_flags(flags, 0)) return error;
    if (const auto error = graphs.check(graph)) return error;
    return executables.create(executable, {graph->steps});
}

hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream) {
    if (const auto error = executables.check(executable)) return error;
    return submit(stream, [steps = executable->steps] {
        for (const Work& step : steps) {
            if (const auto error = step()) return error;
        }
        return hipSuccess;
    });
}

hipError_t hipGraphExecDestroy(hipGraphExec_t executable) {
    return executables.destroy(executable);
}

hipError_t hipGraphDestroy(hipGraph_t graph) {
    return graphs.destroy(graph);
}
