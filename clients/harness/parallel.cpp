#include "harness/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

namespace waveblas::clients {

void parallel_for(std::int64_t count, std::int64_t grain,
                  const std::function<void(std::int64_t, std::int64_t)>& body) {
    if (count > 0 && count <= grain) return body(0, count);
#pragma omp parallel for schedule(dynamic) if (count > grain)
    for (std::int64_t first = 0; first < count; first += grain) {
        body(first, std::min(first + grain, count));
    }
}

Mismatch parallel_find(std::int64_t count, std::int64_t grain,
                       const std::function<Mismatch(std::int64_t, std::int64_t)>& body) {
    Mismatch earliest;
    std::atomic<std::int64_t> earliest_piece = count;
    std::mutex mutex;
    parallel_for(count, grain, [&](std::int64_t first, std::int64_t last) {
        if (first > earliest_piece) return;
        Mismatch found = body(first, last);
        if (!found) return;
        const std::scoped_lock lock(mutex);
        if (first > earliest_piece) return;
        earliest_piece = first;
        earliest = std::move(found);
    });
    return earliest;
}

}  // namespace waveblas::clients
