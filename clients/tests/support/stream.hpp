// Owners of a stream and of a captured graph.
#pragma once

#include <hip/hip_runtime_api.h>

#include "harness/runtime.hpp"

namespace waveblas::clients {

/// Not ordered with the null stream, so that work sent to the wrong stream races.
class Stream {
public:
    Stream() {
        check_hip(hipStreamCreateWithFlags(&stream_, hipStreamNonBlocking), "making a stream");
    }
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    ~Stream() { static_cast<void>(hipStreamDestroy(stream_)); }

    operator hipStream_t() const { return stream_; }

private:
    hipStream_t stream_ = nullptr;
};

/// Captures what `work` queues on `stream`, in the mode that forbids the most.
template <class Work>
hipGraph_t captured(hipStream_t stream, const Work& work) {
    check_hip(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal), "starting a capture");
    work();
    hipGraph_t graph = nullptr;
    check_hip(hipStreamEndCapture(stream, &graph), "ending a capture");
    return graph;
}

/// An executable graph, and the stream that it is launched on.
class Graph {
public:
    Graph(hipGraph_t graph, hipStream_t stream) : stream_(stream) { instantiate(graph); }

    template <class Work>
    Graph(hipStream_t stream, const Work& work) : stream_(stream) {
        hipGraph_t graph = captured(stream, work);
        instantiate(graph);
        check_hip(hipGraphDestroy(graph), "destroying a graph");
    }
    Graph(const Graph&) = delete;
    Graph& operator=(const Graph&) = delete;
    ~Graph() { static_cast<void>(hipGraphExecDestroy(executable_)); }

    void launch() const { check_hip(hipGraphLaunch(executable_, stream_), "launching a graph"); }

private:
    void instantiate(hipGraph_t graph) {
        check_hip(hipGraphInstantiate(&executable_, graph, nullptr, nullptr, 0),
                  "instantiating a graph");
    }

    hipStream_t stream_;
    hipGraphExec_t executable_ = nullptr;
};

}  // namespace waveblas::clients
