// The device memory that the library allocates, and how a graph comes to share it.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <memory>

namespace waveblas {

/// Plain memory of the device that was current. Unlike a stream-ordered allocation it adds no node
/// to a graph, and every runtime supports it on every stream. Freeing it waits for the device.
class Allocation {
public:
    /// Null if the device has too little.
    static std::shared_ptr<Allocation> try_make(size_t bytes);

    explicit Allocation(size_t bytes) : bytes_(bytes) {}
    Allocation(const Allocation&) = delete;
    Allocation& operator=(const Allocation&) = delete;
    ~Allocation();

    [[nodiscard]] void* data() const { return data_; }
    [[nodiscard]] size_t bytes() const { return bytes_; }
    [[nodiscard]] int device() const { return device_; }

    /// False once a reset of the device has freed it, even if its address is in use again.
    [[nodiscard]] bool is_live() const;

private:
    void* data_ = nullptr;
    size_t bytes_;
    int device_ = 0;
    uint64_t id_ = 0;
};

/// Keeps the memory for as long as the graph that `stream` is capturing, or any copy, can run.
///
/// The runtime forbids freeing it in the callback that ends that time, so it is then *retired*.
void share_with_graph(hipStream_t stream, std::shared_ptr<Allocation> memory);

/// For a capture on `stream`: the smallest retired allocation that has `bytes` and no other owner,
/// or null.
std::shared_ptr<Allocation> reuse_retired(int device, hipStream_t stream, size_t bytes);

void free_retired(int device);

}  // namespace waveblas
