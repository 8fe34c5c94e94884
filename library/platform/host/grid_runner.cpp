// Each CPU thread, or *worker*, takes the grid's next block and runs it to its end. While blocks
// wait for flags, further ones are started beside them, until each of the device's processors has
// one.
#include "grid_runner.hpp"

#include <algorithm>
#include <atomic>
#include <list>
#include <new>
#include <optional>
#include <thread>
#include <utility>

#include "lifetime.hpp"
#include "thread_pool.hpp"

namespace hip_host {
namespace {

// Below this many threads, waking the other cores costs more than the kernel.
constexpr uint64_t parallel_threshold = 4096;

/// A runner is moved from list to list, and so keeps its stacks from one launch to the next.
using Runners = std::list<BlockRunner>;

const Immortal<Runners> spare_runners;

/// Tells a deadlock from a wait for a block that another worker is running.
///
/// An *epoch* ends whenever a worker that may have set a flag comes to rest. The grid is deadlocked
/// once every worker has tested all its flags in vain within one epoch.
class DeadlockDetector {
public:
    /// The epoch, which a worker reads before it tests its flags.
    [[nodiscard]] uint64_t epoch() const { return epoch_; }

    void join() { end_epoch(1); }
    void leave() { end_epoch(-1); }
    void note_progress() { end_epoch(0); }

    /// Called at most once by each worker for an epoch. Tells whether it was the last.
    bool note_stuck(uint64_t epoch) {
        const std::scoped_lock lock(mutex_);
        return epoch == epoch_ && ++stuck_ == workers_;
    }

private:
    void end_epoch(int joining) {
        const std::scoped_lock lock(mutex_);
        workers_ += joining;
        stuck_ = 0;
        ++epoch_;
    }

    std::mutex mutex_;
    std::atomic<uint64_t> epoch_ = 0;
    int workers_ = 0;
    int stuck_ = 0;
};

class GridRunner {
public:
    explicit GridRunner(const Kernel& kernel)
        : kernel_(kernel), blocks_(volume(kernel.grid) / kernel.cluster) {}

    std::string run() {
        const bool parallel = blocks_ * volume(kernel_.block) >= parallel_threshold;
        run_on_threads(parallel ? blocks_ : 1, [this] { work(); });
        return std::move(fault_);
    }

private:
    void work() {
        Runners resident;
        detector_.join();
        try {
            if (admit(resident, std::nullopt)) run_blocks(resident);
        } catch (const std::bad_alloc&) {
            stop("out of memory");
        }
        while (!resident.empty()) {
            resident.front().abandon();
            retire(resident, resident.begin());
        }
        detector_.leave();
    }

    void run_blocks(Runners& resident) {
        std::optional<uint64_t> stuck_in;
        while (!resident.empty() && !stopped_) {
            const uint64_t epoch = detector_.epoch();
            if (advance(resident) || admit(resident, limits::processors)) {
                detector_.note_progress();
            } else if (std::exchange(stuck_in, epoch) != epoch && detector_.note_stuck(epoch)) {
                report_deadlock(resident);
            } else {
                std::this_thread::yield();
            }
        }
    }

    /// Gives each block a turn, and replaces those that end. Tells whether any got further.
    bool advance(Runners& resident) {
        using enum BlockRunner::Outcome;
        bool progress = false;
        for (auto next = resident.begin(); next != resident.end();) {
            const auto runner = next++;
            auto outcome = runner->advance();
            progress |= outcome != stuck;
            for (; outcome == ended; outcome = runner->advance()) {
                if (!runner->fault().empty()) stop(runner->fault() + in_block(*runner));
                if (!start_next_block(*runner)) {
                    retire(resident, runner);
                    break;
                }
            }
        }
        return progress;
    }

    /// Starts one more block, unless none is left or the grid has `most` resident already.
    bool admit(Runners& resident, std::optional<int> most) {
        {
            const std::scoped_lock lock(tables_mutex);
            if (next_turn_ >= blocks_ || (most && resident_blocks_ >= *most)) return false;
            if (spare_runners->empty()) spare_runners->emplace_back();
            resident.splice(resident.end(), *spare_runners, spare_runners->begin());
            ++resident_blocks_;
        }
        if (start_next_block(resident.back())) return true;
        retire(resident, std::prev(resident.end()));
        return false;
    }

    void retire(Runners& resident, Runners::iterator runner) {
        const std::scoped_lock lock(tables_mutex);
        spare_runners->splice(spare_runners->begin(), resident, runner);
        --resident_blocks_;
    }

    bool start_next_block(BlockRunner& runner) {
        const uint64_t turn = next_turn_++;
        if (turn >= blocks_ || stopped_) return false;
        runner.start(kernel_, kernel_.settings.reverse_lanes ? blocks_ - 1 - turn : turn);
        return true;
    }

    void report_deadlock(const Runners& resident) {
        std::string fault = "deadlock: " + resident.front().describe_wait() +
                            in_block(resident.front()) + ", and no resident block can move";
        if (next_turn_ < blocks_)
            fault += ", with " + std::to_string(blocks_ - next_turn_) + " not yet started";
        stop(std::move(fault));
    }

    /// Ends the launch, as a trap does on a GPU.
    void stop(std::string fault) {
        if (!stopped_.exchange(true)) fault_ = std::move(fault);
    }

    static std::string in_block(const BlockRunner& runner) {
        return ", in block " + std::to_string(runner.block());
    }

    const Kernel& kernel_;
    uint64_t blocks_;
    std::atomic<uint64_t> next_turn_ = 0;
    int resident_blocks_ = 0;  ///< Guarded by tables_mutex.
    DeadlockDetector detector_;
    std::atomic<bool> stopped_ = false;
    std::string fault_;
};

}  // namespace

std::string run_grid(const Kernel& kernel) {
    return GridRunner(kernel).run();
}

}  // namespace hip_host
