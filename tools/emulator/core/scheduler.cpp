#include "core/scheduler.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "core/fault.hpp"

namespace waveblas::emulator {
namespace {

using State = Wavefront::State;

/// As a float of any width it is NaN; as an index, -1.
constexpr std::byte unwritten{0xff};

/// After this many turns for every wavefront, in which none wrote to memory or ended, they are
/// taken to wait for what will never come.
constexpr int most_idle_rounds = 1000;

}  // namespace

void Scheduler::Block::start(const Program& program, const Grid& grid, u64 block_number) {
    number = block_number;
    while (std::ssize(storage) < grid.wavefronts)
        storage.push_back(std::make_unique_for_overwrite<Wavefront>());
    waves = std::span(storage).first(grid.wavefronts);

    const size_t wave_bytes = size_t{grid.scratch_bytes} * program.chip().lanes();
    shared.assign(grid.shared_bytes, unwritten);
    scratch.assign(wave_bytes * grid.wavefronts, unwritten);
    for (int index = 0; index < grid.wavefronts; ++index) {
        Wavefront& wave = *waves[index];
        program.start(wave);
        wave.shared = shared;
        wave.scratch = std::span(scratch).subspan(index * wave_bytes, wave_bytes);
        grid.prepare(wave, number, index);
    }
}

bool Scheduler::Block::advance() {
    const auto any_is = [&](State state) {
        return std::ranges::any_of(waves, [&](const auto& wave) { return wave->state == state; });
    };
    while (true) {
        for (const auto& wave : waves) {
            if (wave->state == State::running || wave->state == State::yielded)
                wave->program->resume(*wave);
        }
        if (any_is(State::yielded)) return false;
        if (!any_is(State::at_barrier)) return true;
        // As on the chip, a barrier does not wait for wavefronts that have ended.
        for (const auto& wave : waves) {
            if (wave->state == State::at_barrier) wave->state = State::running;
        }
    }
}

bool Scheduler::Block::take_writes() {
    bool any = false;
    for (const auto& wave : waves) any |= std::exchange(wave->has_written, false);
    return any;
}

std::string Scheduler::Block::describe_wait() const {
    const auto waiting = std::ranges::find(waves, State::yielded, &Wavefront::state);
    return "wavefront " + std::to_string(waiting - waves.begin()) + " of block " +
           std::to_string(number) + " waits at " + (*waiting)->program->describe_place(**waiting);
}

void Scheduler::run(const Program& program, const Grid& grid) {
    std::list<Block> resident;
    u64 started = 0;
    for (int idle_rounds = 0; started < grid.blocks || !resident.empty(); ++idle_rounds) {
        if (started < grid.blocks && resident.size() < grid.resident_blocks) {
            if (spare_.empty()) spare_.emplace_back();
            resident.splice(resident.end(), spare_, spare_.begin());
            resident.back().start(program, grid, started++);
        }
        for (auto next = resident.begin(); next != resident.end();) {
            const auto block = next++;
            const bool has_ended = block->advance();
            if (has_ended || block->take_writes()) idle_rounds = 0;
            if (has_ended) spare_.splice(spare_.begin(), resident, block);
        }
        if (idle_rounds == most_idle_rounds) {
            throw Fault("deadlock: " + resident.front().describe_wait() +
                        ", and no resident block can move, with " +
                        std::to_string(grid.blocks - started) + " not yet started");
        }
    }
}

}  // namespace waveblas::emulator
