#include "block_runner.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

// g++ does not carry the TLS model over from the declarations.
[[gnu::tls_model("initial-exec")]] __thread dim3 threadIdx, blockIdx, blockDim, gridDim;
[[gnu::tls_model("initial-exec")]] __thread int warpSize;
[[gnu::tls_model("initial-exec")]] __thread void* hipSharedMemory;

namespace hip_host {
namespace {

// An odd number of cache lines, so that the tops of the stacks fall in different cache sets.
constexpr size_t stack_bytes = (size_t{128} << 10) + 5 * size_t{64};

[[gnu::tls_model("initial-exec")]] thread_local BlockRunner* running_block = nullptr;

dim3 unflatten(uint64_t index, dim3 extent) {
    if (extent.y == 1 && extent.z == 1) return {static_cast<unsigned>(index), 0, 0};
    return {static_cast<unsigned>(index % extent.x),
            static_cast<unsigned>(index / extent.x % extent.y),
            static_cast<unsigned>(index / extent.x / extent.y)};
}

bool operator==(dim3 a, dim3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

bool operator==(hipHostSite a, hipHostSite b) {
    if (a.line == b.line && a.file == b.file) [[likely]]
        return true;
    return a.line == b.line && std::strcmp(a.file, b.file) == 0;
}

}  // namespace

void BlockRunner::start(const Kernel& kernel, uint64_t block) {
    const size_t block_threads = volume(kernel.block);
    const size_t count = block_threads * kernel.cluster;
    if (stack_count_ < count) {
        stacks_ = std::make_unique_for_overwrite<std::byte[]>(count * stack_bytes);
        stack_count_ = count;
    }
    if (shape_ != kernel.block || threads_.size() != count) {
        threads_.resize(count);
        for (size_t i = 0; i < count; ++i)
            threads_[i].index = unflatten(i % block_threads, kernel.block);
        shape_ = kernel.block;
    }
    for (Thread& thread : threads_) thread.state = State::fresh;
    // Sized exactly and made anew, so that ASan sees an overrun.
    shared_.resize(kernel.cluster);
    for (auto& memory : shared_) memory = std::vector<unsigned char>(kernel.shared_bytes, poison);
    kernel_ = &kernel;
    block_ = block;
    step_ = kernel.settings.reverse_lanes ? -1 : 1;
    moved_ = true;
    has_waited_ = false;
    fault_.clear();
}

// ASan still guards the frames on these stacks, so they cannot be used again.
void BlockRunner::abandon() {
    stacks_.reset();
    stack_count_ = 0;
}

BlockRunner::Outcome BlockRunner::advance() {
    running_block = this;
    blockDim = kernel_->block;
    gridDim = kernel_->grid;
    warpSize = kernel_->settings.profile.wavefront;

    while (true) {
        bool waits = false;
        for (int turn = 0; turn < kernel_->cluster; ++turn) {
            waits |= !run_block(step_ > 0 ? turn : kernel_->cluster - 1 - turn);
            if (stacks_ == nullptr) return Outcome::ended;
        }
        if (waits) return std::exchange(moved_, false) ? Outcome::moved : Outcome::stuck;
        if (!release(State::at_block_barrier, threads_)) return Outcome::ended;
        votes_ = 0;
        for (const Thread& thread : threads_) votes_ += static_cast<int>(thread.word);
    }
}

/// Gives each wavefront of a block of the cluster its turn. Tells whether none waits for a flag.
bool BlockRunner::run_block(int rank) {
    const auto count = static_cast<int>(volume(kernel_->block));
    const int waves = (count + warpSize - 1) / warpSize;
    const auto threads = std::span(threads_).subspan(rank * count, count);
    hipSharedMemory = shared_memory(rank);
    blockIdx = unflatten(block_ * kernel_->cluster + rank, kernel_->grid);
    bool waits = false;
    for (int turn = 0; turn < waves && stacks_ != nullptr; ++turn) {
        const int first = (step_ > 0 ? turn : waves - 1 - turn) * warpSize;
        waits |= !run_wave(threads.subspan(first, std::min(warpSize, count - first)));
    }
    return !waits;
}

/// Runs the lanes to the block's next barrier or to their end, unless one has to wait for a flag.
bool BlockRunner::run_wave(std::span<Thread> wave) {
    const auto change = [&](State from, State to) {
        bool any = false;
        for (Thread& lane : wave) {
            if (lane.state == from) lane.state = to, any = true;
        }
        return any;
    };
    Thread* const first = step_ > 0 ? &wave.front() : &wave.back();
    last_ = step_ > 0 ? &wave.back() : &wave.front();

    if (has_waited_) change(State::awaiting_flag, State::ready);
    while (true) {
        scheduler_ = nullptr;
        const Fiber lane = first->can_run() ? enter(first) : enter_after(first);
        if (lane != nullptr) switch_fiber(scheduler_, lane, words_.data());
        if (has_waited_) {
            // AMD's lanes run in lockstep, so none leaves a loop before the others do.
            if (std::ranges::count(wave, State::awaiting_flag, &Thread::state) > 0) return false;
            if (change(State::saw_flag, State::ready)) continue;
        }
        if (!release(State::at_wave_barrier, wave)) return true;
        exchange(wave);
    }
}

/// Opens the barrier, if any of the threads is at one of that kind. Unless all are at the same one,
/// the block ends with a fault.
bool BlockRunner::release(State barrier, std::span<Thread> threads) {
    const auto waiter = std::ranges::find(threads, barrier, &Thread::state);
    if (waiter == threads.end()) return false;
    const hipHostSite site = waiter->site;
    const hipHostCombine combine = waiter->combine;
    for (Thread& thread : threads) {
        if (thread.state != barrier || thread.combine != combine || thread.site != site) {
            report_divergence(*waiter, thread);
            return false;
        }
        thread.state = State::ready;
    }
    return true;
}

[[gnu::cold]] void BlockRunner::report_divergence(const Thread& waiter, const Thread& other) {
    report("divergent barrier: " + describe(waiter) + ", but " + describe(other));
    abandon();
}

/// Does what the lanes have met for.
void BlockRunner::exchange(std::span<const Thread> wave) {
    const auto rest = std::ranges::transform(wave, words_.begin(), &Thread::word).out;
    std::fill(rest, words_.begin() + warpSize, 0);
    if (const auto combine = wave[0].combine) combine(words_.data(), static_cast<int>(wave.size()));
}

/// Makes the lane the running one, and returns its fiber.
inline Fiber BlockRunner::enter(Thread* lane) {
    running_ = lane;
    threadIdx = lane->index;
    if (lane->state == State::ready) return lane->fiber;
    const auto number = static_cast<size_t>(lane - threads_.data());
    return make_fiber({&stacks_[number * stack_bytes], stack_bytes}, run_fresh_lanes);
}

/// The same for the next lane that can run. After the wavefront's last comes the scheduler.
Fiber BlockRunner::enter_after(Thread* lane) {
    while (lane != last_) {
        lane += step_;
        if (lane->can_run()) return enter(lane);
    }
    return scheduler_;
}

// This never returns, so ASan would go on guarding its frame.
[[gnu::no_sanitize_address]] void BlockRunner::run_fresh_lanes() {
    BlockRunner& self = *running_block;
    const auto body = self.kernel_->body;
    const void* closure = self.kernel_->closure;
    Thread* lane = self.running_;
    while (true) {
        body(closure);
        lane->state = State::finished;
        if (lane == self.last_ || lane[self.step_].state != State::fresh) break;
        self.running_ = lane += self.step_;
        threadIdx = lane->index;
    }
    self.leave(lane);
}

// Apart, so that `suspend` has no registers to save.
[[gnu::noinline]] const void* BlockRunner::leave(Thread* lane) {
    return switch_fiber(lane->fiber, enter_after(lane), words_.data());
}

/// Returns the wavefront's words, once the thread is resumed.
inline const void* BlockRunner::suspend(State state, uint64_t word, hipHostCombine combine,
                                        hipHostSite site) {
    Thread* const lane = running_;
    lane->state = state;
    lane->word = word;
    lane->combine = combine;
    lane->site.file = site.file;
    lane->site.line = site.line;
    if (lane == last_ || lane[step_].state != State::ready) return leave(lane);
    return switch_fiber(lane->fiber, enter(lane + step_), words_.data());
}

inline int BlockRunner::sync_block(bool vote, hipHostSite site) {
    suspend(State::at_block_barrier, vote ? 1 : 0, nullptr, site);
    return votes_;
}

inline const uint64_t* BlockRunner::sync_wave(uint64_t word, hipHostSite site) {
    return static_cast<const uint64_t*>(suspend(State::at_wave_barrier, word, nullptr, site));
}

inline void BlockRunner::combine_wave(void* operand, hipHostCombine combine, hipHostSite site) {
    suspend(State::at_wave_barrier, reinterpret_cast<uintptr_t>(operand), combine, site);
}

void BlockRunner::wait_until(hipHostCondition holds, void* closure, hipHostSite site) {
    has_waited_ = true;
    while (!holds(closure)) suspend(State::awaiting_flag, 0, nullptr, site);
    moved_ = true;
    suspend(State::saw_flag, 0, nullptr, site);
}

void BlockRunner::report(std::string fault) {
    if (fault_.empty()) fault_ = std::move(fault);
}

std::string BlockRunner::describe(const Thread& thread) const {
    const std::string name = "thread " + std::to_string(&thread - threads_.data());
    if (thread.state == State::finished) return name + " has returned";
    return name + " waits at " + thread.site.file + ":" + std::to_string(thread.site.line);
}

std::string BlockRunner::describe_wait() const {
    return describe(*std::ranges::find(threads_, State::awaiting_flag, &Thread::state));
}

}  // namespace hip_host

using hip_host::running_block;

void hipHostReportFault(const char* cause) {
    if (running_block != nullptr) running_block->report(cause);
}

const char* hipHostRunningProfile() {
    return running_block->kernel().settings.profile.name;
}

void* hipHostSharedMemoryOf(int rank) {
    return running_block->shared_memory(rank);
}

int hipHostSyncBlock(bool vote, hipHostSite site) {
    return running_block->sync_block(vote, site);
}

const uint64_t* hipHostSyncWave(uint64_t word, hipHostSite site) {
    return running_block->sync_wave(word, site);
}

void hipHostCombineWave(void* operand, hipHostCombine combine, hipHostSite site) {
    running_block->combine_wave(operand, combine, site);
}

void hipHostWaitUntil(hipHostCondition holds, void* closure, hipHostSite site) {
    running_block->wait_until(holds, closure, site);
}
