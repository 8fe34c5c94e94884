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

/// A list, so that the runtime's callback can move a share without allocating.
using Shares = std::list<std::shared_ptr<Allocation>>;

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

void retire(void* share) {
    const std::unique_ptr<Shares::iterator> position(static_cast<Shares::iterator*>(share));
    auto& [mutex, in_graphs, retired] = graph_memory;
    const std::scoped_lock lock(mutex);
    // A plan passes through many graphs, and one share of it is enough.
    if (std::find(retired.begin(), retired.end(), **position) != retired.end()) {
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
        *position = in_graphs.insert(in_graphs.end(), std::move(memory));
    }
    if constexpr (platform::graphs_own_objects) {
        check_hip(platform::give_to_graph(stream, position.release(), retire),
                  "tying memory to the graph");
    }
}

std::shared_ptr<Allocation> reuse_retired(int device, size_t bytes) {
    while (true) {
        std::shared_ptr<Allocation> found;
        {
            auto& [mutex, in_graphs, retired] = graph_memory;
            const std::scoped_lock lock(mutex);
            auto best = retired.end();
            for (auto it = retired.begin(); it != retired.end(); ++it) {
                const Allocation& memory = **it;
                if (memory.device() == device && memory.bytes() >= bytes && it->use_count() == 1 &&
                    (best == retired.end() || memory.bytes() < (*best)->bytes()))
                    best = it;
            }
            if (best == retired.end()) return nullptr;
            found = std::move(*best);
            retired.erase(best);
        }
        if (found->is_live()) return found;
    }
}

void free_retired(int device) {
    Shares freed;  // After the lock is released: the runtime may be waiting for it in a callback.
    auto& [mutex, in_graphs, retired] = graph_memory;
    const std::scoped_lock lock(mutex);
    for (auto it = retired.begin(); it != retired.end();) {
        const auto share = it++;
        if ((*share)->device() == device) freed.splice(freed.end(), retired, share);
    }
}

}  // namespace waveblas
