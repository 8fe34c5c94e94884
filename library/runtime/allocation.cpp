#include "runtime/allocation.hpp"

#include <pthread.h>

#include <algorithm>
#include <list>
#include <mutex>
#include <utility>

#include "runtime/capture.hpp"
#include "runtime/error.hpp"
#include "vendor.hpp"

namespace waveblas {
namespace {

struct Share {
    std::shared_ptr<Allocation> memory;
    hipStream_t stream;  ///< That captured the graph.
};

/// A list, so that the runtime's callback can move a share without allocating.
using Shares = std::list<Share>;

struct GraphMemory {
    std::mutex mutex;
    Shares in_graphs;
    Shares retired;
};

/// Never destroyed, since graphs may end while the process exits.
GraphMemory& graph_memory = *new GraphMemory;

/// So that a child does not find the lock held by a thread that it lacks.
[[gnu::constructor]] void hold_graph_memory_across_forks() {
    const auto unlock = [] { graph_memory.mutex.unlock(); };
    pthread_atfork([] { graph_memory.mutex.lock(); }, unlock, unlock);
}

/// Unused where graphs cannot own objects.
[[maybe_unused]] void retire(void* share) {
    const std::unique_ptr<Shares::iterator> position(static_cast<Shares::iterator*>(share));
    auto& [mutex, in_graphs, retired] = graph_memory;
    const std::scoped_lock lock(mutex);
    // A plan passes through many graphs, and one share of it is enough.
    if (std::ranges::find(retired, (*position)->memory, &Share::memory) != retired.end()) {
        in_graphs.erase(*position);
    } else {
        retired.splice(retired.end(), in_graphs, *position);
    }
}

}  // namespace

std::shared_ptr<Allocation> Allocation::try_make(size_t bytes) {
    auto made = std::make_shared<Allocation>(bytes);
    check_hip(hipGetDevice(&made->device_), "finding the current device");
    const RelaxedCaptureMode relaxed;
    if (!succeeds_unless(
            hipErrorOutOfMemory, [&] { return hipMalloc(&made->data_, bytes); },
            "allocating device memory"))
        return nullptr;
    made->id_ = platform::allocation_id(made->data_);
    return made;
}

// Nobody can hear of a failure here; a broken device fails the next call instead.
Allocation::~Allocation() {
    if (data_ == nullptr) return;
    const RelaxedCaptureMode relaxed;
    int current = device_;
    static_cast<void>(hipGetDevice(&current));
    static_cast<void>(hipSetDevice(device_));
    if (is_live()) static_cast<void>(hipFree(data_));
    static_cast<void>(hipSetDevice(current));
}

bool Allocation::is_live() const {
    return platform::allocation_id(data_) == id_;
}

void share_with_graph(hipStream_t stream, std::shared_ptr<Allocation> memory) {
    auto position = std::make_unique<Shares::iterator>();
    {
        auto& [mutex, in_graphs, retired] = graph_memory;
        const std::scoped_lock lock(mutex);
        *position = in_graphs.insert(in_graphs.end(), {std::move(memory), stream});
    }
    if constexpr (platform::graphs_own_objects) {
        check_hip(platform::give_to_graph(stream, position.release(), retire),
                  "tying memory to the graph");
    }
}

std::shared_ptr<Allocation> reuse_retired(int device, hipStream_t stream, size_t bytes) {
    const auto suits = [&](const Share& share) {
        return share.memory->device() == device && share.memory->bytes() >= bytes &&
               share.memory.use_count() == 1 &&
               (platform::updates_keep_objects || share.stream == stream);
    };
    const auto size_of = [&](const Share& share) {
        return suits(share) ? share.memory->bytes() : SIZE_MAX;
    };
    while (true) {
        std::shared_ptr<Allocation> found;
        {
            Shares& retired = graph_memory.retired;
            const std::scoped_lock lock(graph_memory.mutex);
            const auto best = std::ranges::min_element(retired, {}, size_of);
            if (best == retired.end() || !suits(*best)) return nullptr;
            found = std::move(best->memory);
            retired.erase(best);
        }
        if (found->is_live()) return found;
    }
}

void free_retired(int device) {
    if (!platform::updates_keep_objects) return;
    Shares freed;  // After the lock is released: the runtime may be waiting for it in a callback.
    auto& [mutex, in_graphs, retired] = graph_memory;
    const std::scoped_lock lock(mutex);
    for (auto it = retired.begin(); it != retired.end();) {
        const auto share = it++;
        if (share->memory->device() == device) freed.splice(freed.end(), retired, share);
    }
}

}  // namespace waveblas
