// Owners of a stream and of a captured graph.
#pragma once

#include <hip/hip_runtime_api.h>

#include "common/runtime.hpp"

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

class Graph {
public:
    /// Captures what `work` queues on `stream`, in the mode that forbids the most.
    template <class Work>
    Graph(hipStream_t stream, Work work) : stream_(stream) {
        check_hip(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal), "starting a capture");
        work();
        hipGraph_t graph = nullptr;
        check_hip(hipStreamEndCapture(stream, &graph), "ending a capture");
        check_hip(hipGraphInstantiate(&executable_, graph, nullptr, nullptr, 0),
                  "instantiating a graph");
        check_hip(hipGraphDestroy(graph), "destroying a graph");
    }
    Graph(const Graph&) = delete;
    Graph& operator=(const Graph&) = delete;
    ~Graph() { static_cast<void>(hipGraphExecDestroy(executable_)); }

    void launch() const { check_hip(hipGraphLaunch(executable_, stream_), "launching a graph"); }

private:
    hipStream_t stream_;
    hipGraphExec_t executable_ = nullptr;
};

}  // namespace waveblas::clients
