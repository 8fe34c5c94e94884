#include "thread_pool.hpp"

#include <sched.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <memory>
#include <thread>

#include "lifetime.hpp"

namespace hip_host {
namespace {

// An idle thread ends, so that it never keeps alive a process whose own threads have all ended.
constexpr std::chrono::seconds longest_idle{1};

uint64_t allowed_threads() {
    if (const char* text = std::getenv("OMP_NUM_THREADS")) {
        if (const long count = std::strtol(text, nullptr, 10); count > 0) return count;
    }
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores)
                                                           : std::thread::hardware_concurrency();
}

class ThreadPool {
public:
    void run(uint64_t helpers, const std::function<void()>& work) {
        Job job{work, helpers};
        std::unique_lock lock(mutex_);
        grow_to(helpers);
        newest_ = &job;
        lock.unlock();
        posted_.notify_all();

        work();

        lock.lock();
        if (newest_ == &job) newest_ = nullptr;
        done_.wait(lock, [&] { return job.running == 0; });
    }

private:
    struct Job {
        const std::function<void()>& work;
        uint64_t wanted;
        uint64_t running = 0;
    };

    void grow_to(uint64_t threads) {
        try {
            for (; threads_ < threads; ++threads_) std::thread([this] { serve(); }).detach();
        } catch (const std::system_error&) {
            return;  // The system has no more to give, and any number will do.
        }
    }

    void serve() {
        const auto is_wanted = [this] { return newest_ != nullptr && newest_->wanted > 0; };
        std::unique_lock lock(mutex_);
        while (posted_.wait_for(lock, longest_idle, is_wanted)) {
            Job& job = *newest_;
            --job.wanted;
            ++job.running;
            lock.unlock();
            job.work();
            lock.lock();
            job.wanted = 0;  // One call returns only when nothing is left to begin.
            if (--job.running == 0) done_.notify_all();
        }
        --threads_;
    }

    std::mutex mutex_;
    std::condition_variable posted_;
    std::condition_variable done_;
    Job* newest_ = nullptr;
    uint64_t threads_ = 0;
};

const Immortal<ThreadPool> pool;

// A child has none of the pool's threads, and none of those that held its lock.
[[gnu::constructor]] void start_afresh_after_forks() {
    pthread_atfork(nullptr, nullptr, [] { std::construct_at(&*pool); });
}

}  // namespace

void run_on_threads(uint64_t threads, const std::function<void()>& work) {
    if (threads > 1) threads = std::min(threads, allowed_threads());
    threads > 1 ? pool->run(threads - 1, work) : work();
}

}  // namespace hip_host
