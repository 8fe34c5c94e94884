// Stream capture. A graph is a list of work, and launching it submits that work again.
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

}  // namespace

void hip_host::destroy_graphs() {
    graphs.destroy_all();
    executables.destroy_all();
}

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode /*mode*/) {
    if (stream == nullptr) {
        return fail(hipErrorStreamCaptureUnsupported, "the null stream cannot be captured");
    }
    if (const auto error = resolve(stream)) return error;
    if (!stream->capture.expired()) {
        return fail(hipErrorIllegalState, "the stream is already being captured");
    }
    stream->capture = stream->begun = std::make_shared<Capture>();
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
