#include "block_runner.hpp"

#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>

__thread dim3 threadIdx, blockIdx, blockDim, gridDim;
__thread int warpSize;
__thread void* hipSharedMemory;

namespace hip_host {
namespace {

using boost::context::fiber;

dim3 unflatten(uint64_t index, dim3 extent) {
    if (extent.y == 1 && extent.z == 1) return {static_cast<unsigned>(index), 0, 0};
    return {static_cast<unsigned>(index % extent.x),
            static_cast<unsigned>(index / extent.x % extent.y),
            static_cast<unsigned>(index / extent.x / extent.y)};
}

std::string describe(hipHostSite site) {
    return std::string(site.file) + ":" + std::to_string(site.line);
}

bool operator==(hipHostSite a, hipHostSite b) {
    return a.line == b.line && (a.file == b.file || std::strcmp(a.file, b.file) == 0);
}

}  // namespace

BlockRunner& BlockRunner::of_this_thread() {
    // On the heap, since dlopen has only about 1.5 KB for thread-local data of our TLS model.
    thread_local const auto runner = std::make_unique<BlockRunner>();
    return *runner;
}

std::string BlockRunner::run(const Kernel& kernel, uint64_t block) {
    const auto count = static_cast<int>(kernel.block.x * kernel.block.y * kernel.block.z);
    const int lanes = kernel.settings.wavefront;
    const int waves = (count + lanes - 1) / lanes;

    // Sized exactly and made anew, so that ASan sees an overrun.
    std::vector<unsigned char> shared(kernel.shared_bytes, poison);
    hipSharedMemory = shared.data();
    blockIdx = unflatten(block, kernel.grid);
    blockDim = kernel.block;
    gridDim = kernel.grid;
    warpSize = lanes;
    kernel_ = &kernel;
    step_ = kernel.settings.reverse_lanes ? -1 : 1;
    threads_.resize(count);
    for (int thread = 0; thread < count; ++thread) {
        threads_[thread].index = unflatten(thread, kernel.block);
        threads_[thread].state = State::fresh;
    }

    while (true) {
        for (int turn = 0; turn < waves; ++turn) {
            const int first = (step_ > 0 ? turn : waves - 1 - turn) * lanes;
            run_wave(first, std::min(lanes, count - first));
        }
        if (!release(State::at_block_barrier, 0, count)) return std::exchange(fault_, {});
        votes_ = 0;
        for (const Thread& thread : threads_) votes_ += static_cast<int>(thread.word);
    }
}

void BlockRunner::run_wave(int first, int count) {
    const int begin = step_ > 0 ? first : first + count - 1;
    const int end = begin + step_ * count;
    while (true) {
        for (int lane = begin; lane != end; lane += step_) {
            if (threads_[lane].state == State::fresh) start_lanes(lane, end);
            if (threads_[lane].state == State::ready) resume(lane, std::move(threads_[lane].fiber));
        }
        if (!release(State::at_wave_barrier, first, count)) return;
        words_.fill(0);
        for (int lane = 0; lane < count; ++lane) words_[lane] = threads_[first + lane].word;
    }
}

void BlockRunner::start_lanes(int lane, int end) {
    const auto loop = [this, lane, end](fiber&& scheduler) {
        scheduler_ = std::move(scheduler);
        for (int next = lane; next != end && threads_[next].state == State::fresh; next += step_) {
            enter(next);
            kernel_->body(kernel_->closure);
            threads_[next].state = State::finished;
        }
        return std::move(scheduler_);
    };
    resume(lane, fiber(std::allocator_arg, stacks_, loop));
}

void BlockRunner::resume(int thread, fiber context) {
    enter(thread);
    auto suspended = std::move(context).resume();
    threads_[running_].fiber = std::move(suspended);
}

void BlockRunner::enter(int thread) {
    running_ = thread;
    threadIdx = threads_[thread].index;
}

void BlockRunner::wait(State barrier, uint64_t word, hipHostSite site) {
    Thread& thread = threads_[running_];
    thread.state = barrier;
    thread.site = site;
    thread.word = word;
    scheduler_ = std::move(scheduler_).resume();
}

// A divergent barrier is reported and then opened all the same, so that every fiber runs to its
// end.
bool BlockRunner::release(State barrier, int first, int count) {
    const auto begin = threads_.begin() + first;
    const auto end = begin + count;
    const auto waiter = std::find_if(begin, end, [&](Thread& t) { return t.state == barrier; });
    if (waiter == end) return false;

    for (auto thread = begin; thread != end; ++thread) {
        if (fault_.empty() && !(thread->state == barrier && thread->site == waiter->site)) {
            fault_ = "divergent barrier: thread " + std::to_string(waiter - threads_.begin()) +
                     " waits at " + describe(waiter->site) + ", but thread " +
                     std::to_string(thread - threads_.begin()) +
                     (thread->state == State::finished ? " has returned"
                                                       : " waits at " + describe(thread->site));
        }
        if (thread->state == barrier) thread->state = State::ready;
    }
    return true;
}

int BlockRunner::sync_block(bool vote, hipHostSite site) {
    wait(State::at_block_barrier, vote ? 1 : 0, site);
    return votes_;
}

const uint64_t* BlockRunner::sync_wave(uint64_t word, hipHostSite site) {
    wait(State::at_wave_barrier, word, site);
    return words_.data();
}

void BlockRunner::report(const char* fault) {
    if (fault_.empty()) fault_ = fault;
}

}  // namespace hip_host

void hipHostReportFault(const char* cause) {
    hip_host::BlockRunner::of_this_thread().report(cause);
}

int hipHostSyncBlock(bool vote, hipHostSite site) {
    return hip_host::BlockRunner::of_this_thread().sync_block(vote, site);
}

const uint64_t* hipHostSyncWave(uint64_t word, hipHostSite site) {
    return hip_host::BlockRunner::of_this_thread().sync_wave(word, site);
}
