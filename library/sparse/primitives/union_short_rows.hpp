// The positions of short rows. A team gathers its row's words in a hash table in shared memory.
#pragma once

#include "device/pack.hpp"
#include "sparse/primitives/team_walk.hpp"
#include "sparse/primitives/union_task.hpp"

namespace waveblas {

constexpr int short_union_threads = 128;

struct alignas(8) WordSlot {
    unsigned key;  ///< One more than the word's number, or 0.
    unsigned bits;
};

template <int Lanes>
class WordTable {
public:
    __device__ explicit WordTable(const TeamWalk<Lanes>& team)
        : team_(team), slots_(shared_memory<WordSlot>() + team.first_thread() * places_per_lane) {
#pragma unroll
        for (int i = 0; i < own_pairs; ++i) pair(i) = {};
        wave_barrier();
    }

    /// Returns false if the table is too full. Most positions are in it already, and a look costs
    /// far less than atomics that meet in one slot.
    __device__ bool insert(const Products<int>& products) const {
        WordSlot seen[Products<int>::count];
#pragma unroll
        for (int i = 0; i < products.count; ++i)
            seen[i] = slots_[home_of(key_of(products.columns[i]))];
        wave_barrier();
        unsigned collided = 0;
#pragma unroll
        for (int i = 0; i < products.count; ++i) {
            const unsigned key = key_of(products.columns[i]), bit = bit_of(products.columns[i]);
            WordSlot& home = slots_[home_of(key)];
            if (products.has(i) && seen[i].key == 0) seen[i].key = atomicCAS(&home.key, 0U, key);
            const bool is_home = seen[i].key == 0 || seen[i].key == key;
            if (products.has(i) && is_home && (seen[i].bits & bit) == 0) atomicOr(&home.bits, bit);
            collided |= products.has(i) && !is_home ? 1U << i : 0;
        }
        bool fits = true;
#pragma unroll 1
        for (; collided != 0 && fits; collided &= collided - 1) {
            int column = 0;
#pragma unroll
            for (int i = products.count - 1; i >= 0; --i)
                column = (collided >> i & 1) != 0 ? products.columns[i] : column;
            fits = probe_on(column);
        }
        wave_barrier();
        return fits;
    }

    [[nodiscard]] __device__ int count_positions() const {
        int positions = 0;
#pragma unroll
        for (int i = 0; i < own_pairs; ++i) {
            const Pair slots = pair(i);
            positions += __builtin_popcount(slots[0].bits) + __builtin_popcount(slots[1].bits);
        }
        return team_sum(positions, team_.size);
    }

    /// Moves the words to the first slots, in no order, and counts them.
    __device__ int compact() const {
        Pair own[own_pairs];
        int count = 0;
#pragma unroll
        for (int i = 0; i < own_pairs; ++i) {
            own[i] = pair(i);
            count += (own[i][0].key != 0 ? 1 : 0) + (own[i][1].key != 0 ? 1 : 0);
        }
        const int end = team_inclusive_sum(count, team_.size);
        wave_barrier();
        WordSlot* next = slots_ + (end - count);
#pragma unroll
        for (int i = 0; i < places_per_lane; ++i) {
            if (own[i / 2][i % 2].key != 0) *next++ = own[i / 2][i % 2];
        }
        wave_barrier();
        return wave_shuffle(end, team_.first_thread() + team_.size - 1);
    }

    /// After compact(). So few words take less time to compare than to sort.
    __device__ void write_indices(const UnionTask& task, int words, EntryRange entries) const {
        for (int i = team_.rank; i < words; i += team_.size) {
            const WordSlot own = slots_[i];
            int earlier = 0;
#pragma unroll 4
            for (int j = 0; j < words; ++j) {
                const WordSlot other = slots_[j];
                earlier += other.key < own.key ? __builtin_popcount(other.bits) : 0;
            }
            task.write_word(own.key - 1, own.bits, entries.begin + earlier, entries.end);
        }
    }

private:
    using Pair = Pack<WordSlot>;
    static constexpr int own_pairs = places_per_lane / pack_width<WordSlot>;
    static constexpr int most_probes = 24;

    [[nodiscard]] __device__ Pair& pair(int i) const {
        return reinterpret_cast<Pair*>(slots_)[i * team_.size + team_.rank];
    }

    __device__ static unsigned key_of(int column) { return (column >> word_bits_log2) + 1; }

    [[nodiscard]] __device__ int home_of(unsigned key) const {
        constexpr uint32_t golden_ratio = 0x9e3779b9;
        return static_cast<int>(key * golden_ratio >>
                                (32 - lowest_bit(team_.size * places_per_lane)));
    }

    /// Inserts a column whose home has another word.
    [[nodiscard]] __device__ bool probe_on(int column) const {
        const unsigned key = key_of(column);
#pragma unroll 1
        for (int probe = 1, slot = home_of(key); probe < most_probes; ++probe) {
            slot = (slot + probe) & (team_.size * places_per_lane - 1);
            const unsigned found = atomicCAS(&slots_[slot].key, 0U, key);
            if (found != 0 && found != key) continue;
            atomicOr(&slots_[slot].bits, bit_of(column));
            return true;
        }
        return false;
    }

    const TeamWalk<Lanes>& team_;
    WordSlot* slots_;
};

template <int Lanes>
__global__ WAVEBLAS_LAUNCH_BOUNDS(short_union_threads,
                                  8) void short_union_kernel(UnionTask argument, RowTeams teams) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const UnionTask& task = platform::argument_at<0>(argument);
    if (!task.gate.is_open()) return;
    TeamWalk<Lanes> team(teams);
    const bool has_row = team.row < task.rows;
    const bool writes_indices = task.counts == nullptr;
    EntryRange entries;
    if (has_row && writes_indices) entries = {task.offsets[team.row], task.offsets[team.row + 1]};

    const WordTable<Lanes> table(team);
#pragma unroll 1
    for (int term = 0; term < task.patterns.count; ++term) {
        team.for_each(task.patterns[term], has_row, [&](const Products<int>& products) {
            if (team_any<Lanes>(!table.insert(products), team.size)) team.give_up();
        });
    }
    if (team.has_given_up() && team.rank == 0) task.long_rows.add(team.row);
    if (writes_indices) {
        const int words = table.compact();
        table.write_indices(task, team.has_given_up() ? 0 : words, entries);
    } else if (const int count = table.count_positions(); has_row && team.rank == 0) {
        platform::in_device_memory(task.counts)[team.row] = count;
    }
}

}  // namespace waveblas
