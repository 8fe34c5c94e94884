#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "fiber.hpp"
#include "runtime.hpp"

namespace hip_host {

struct Kernel {
    dim3 grid;
    dim3 block;
    size_t shared_bytes;
    int cluster;  ///< The blocks in one.
    void (*body)(const void*);
    const void* closure;
    Settings settings;
};

inline uint64_t volume(dim3 extent) {
    return uint64_t{extent.x} * extent.y * extent.z;
}

/// Runs a thread block on the calling CPU thread, and then any number of others. A cluster is run
/// as one block, whose parts have their own numbers and shared memory.
///
/// A fiber runs a wavefront's lanes as a plain loop until one of them stops; that lane keeps the
/// fiber, and switches straight to the next. The schedule is as unfair as the barriers allow: each
/// lane, and then each wavefront, runs as far as it can before the next moves. So a missing barrier
/// changes the result in one of the two lane orders.
class BlockRunner {
public:
    enum class Outcome {
        ended,  ///< Perhaps early, with a fault.
        moved,  ///< It got somewhere, and now waits for a flag.
        stuck,  ///< It still waits for the same flags, and did nothing but test them.
    };

    void start(const Kernel& kernel, uint64_t block);

    /// Runs the block as far as it goes, testing once each flag that it waits for.
    Outcome advance();

    /// Gives up the threads that have not returned.
    void abandon();

    [[nodiscard]] const Kernel& kernel() const { return *kernel_; }
    [[nodiscard]] uint64_t block() const { return block_; }
    /// The first, such as a divergent barrier, or "".
    [[nodiscard]] const std::string& fault() const { return fault_; }
    /// Which thread waits for a flag, and where.
    [[nodiscard]] std::string describe_wait() const;

    // For the running thread of the running block.
    int sync_block(bool vote, hipHostSite site);
    const uint64_t* sync_wave(uint64_t word, hipHostSite site);
    void combine_wave(void* operand, hipHostCombine combine, hipHostSite site);
    void wait_until(hipHostCondition holds, void* closure, hipHostSite site);
    void report(std::string fault);
    void* shared_memory(int rank) { return shared_.at(rank).data(); }

private:
    enum class State : uint8_t {
        fresh,
        ready,
        at_wave_barrier,
        at_block_barrier,
        awaiting_flag,
        saw_flag,  ///< And stays until the wavefront's other lanes have seen theirs.
        finished,
    };

    struct alignas(64) Thread {
        Fiber fiber = nullptr;
        hipHostSite site;
        hipHostCombine combine = nullptr;  ///< Null at a plain barrier.
        uint64_t word = 0;                 ///< A vote, a word to share, or an operand's address.
        dim3 index;
        State state = State::finished;

        [[nodiscard]] bool can_run() const {
            return state == State::fresh || state == State::ready;
        }
    };

    static void run_fresh_lanes();

    bool run_block(int rank);
    bool run_wave(std::span<Thread> wave);
    bool release(State barrier, std::span<Thread> threads);
    void report_divergence(const Thread& waiter, const Thread& other);
    void exchange(std::span<const Thread> wave);
    const void* suspend(State state, uint64_t word, hipHostCombine combine, hipHostSite site);
    const void* leave(Thread* lane);
    Fiber enter(Thread* lane);
    Fiber enter_after(Thread* lane);
    [[nodiscard]] std::string describe(const Thread& thread) const;

    const Kernel* kernel_ = nullptr;
    uint64_t block_ = 0;
    dim3 shape_{0};  ///< Of the block that `threads_` is laid out for.
    std::vector<Thread> threads_;
    std::vector<std::vector<unsigned char>> shared_;  ///< For each block of the cluster.
    std::unique_ptr<std::byte[]> stacks_;
    size_t stack_count_ = 0;

    Fiber scheduler_ = nullptr;
    Thread* running_ = nullptr;
    Thread* last_ = nullptr;  ///< Of the running wavefront, in the lane order.
    ptrdiff_t step_ = 1;
    int votes_ = 0;
    bool moved_ = false;
    bool has_waited_ = false;
    std::array<uint64_t, 64> words_{};
    std::string fault_;
};

}  // namespace hip_host
