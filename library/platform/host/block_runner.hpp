#pragma once

#include <array>
#include <boost/context/fiber.hpp>
#include <boost/context/pooled_fixedsize_stack.hpp>
#include <string>
#include <vector>

#include "runtime.hpp"

namespace hip_host {

struct Kernel {
    dim3 grid;
    dim3 block;
    size_t shared_bytes;
    void (*body)(const void*);
    const void* closure;
    Settings settings;
};

/// Runs thread blocks on the calling CPU thread, one at a time.
///
/// A fiber runs a wavefront's lanes as a plain loop until one of them waits; that lane keeps the
/// fiber, and a new one carries on. The schedule is as unfair as the barriers allow: each lane, and
/// then each wavefront, runs as far as it can before the next moves. So a missing barrier changes
/// the result in one of the two lane orders.
class BlockRunner {
public:
    static BlockRunner& of_this_thread();

    /// Returns a description of the first fault, such as a divergent barrier, or "".
    std::string run(const Kernel& kernel, uint64_t block);

    int sync_block(bool vote, hipHostSite site);
    const uint64_t* sync_wave(uint64_t word, hipHostSite site);
    void report(const char* fault);

private:
    enum class State : uint8_t { fresh, ready, at_wave_barrier, at_block_barrier, finished };

    struct Thread {
        dim3 index;
        State state = State::fresh;
        hipHostSite site;
        uint64_t word = 0;
        boost::context::fiber fiber;
    };

    void run_wave(int first, int count);
    void start_lanes(int lane, int end);
    void resume(int thread, boost::context::fiber context);
    void enter(int thread);
    void wait(State barrier, uint64_t word, hipHostSite site);
    bool release(State barrier, int first, int count);

    // An odd size, so that the tops of the stacks fall in different cache sets.
    boost::context::pooled_fixedsize_stack stacks_{(size_t{128} << 10) + 256};
    boost::context::fiber scheduler_;
    const Kernel* kernel_ = nullptr;
    std::vector<Thread> threads_;
    int running_ = 0;
    int step_ = 1;
    int votes_ = 0;
    std::array<uint64_t, 64> words_{};
    std::string fault_;
};

}  // namespace hip_host
