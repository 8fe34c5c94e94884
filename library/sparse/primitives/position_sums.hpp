// Adds up the entries that share a position, for routines whose fast path has each write its own.
//
// That path asks for this fallback unless the positions strictly rise. They then mark a bitmap,
// which clears most entries that are merely unsorted. Failing that, they meet in a hash table of
// sums. If they overflow it they take several *rounds*, each for the positions whose hash has one
// prefix; so a table of any size will do, and the host need not know their count.
#pragma once

#include <algorithm>

#include "device/atomic_sums.hpp"
#include "device/phases.hpp"

namespace waveblas {

/// For terms of the compute type `C`.
template <class C>
class PositionSums {
    using Key = unsigned long long;
    static constexpr Key empty = 0;
    static constexpr Key repeat_bit = 1;
    static constexpr int key_bits = 64;
    static constexpr int most_probes = 64;

    struct Round {
        uint64_t prefix;
        int bits;
        unsigned overflowed;
    };

    struct Control {
        PhaseCounters counters;
        unsigned needs_fallback;
    };

public:
    /// For about `entries` entries, at positions below `size`, and a grid of at least `blocks`. The
    /// table is no larger than `operand_bytes`.
    PositionSums(const Context& context, Scratch& scratch, int64_t entries, int64_t size,
                 int64_t blocks, int64_t operand_bytes)
        : control_(scratch.take_zeros<Control>(1)),
          rounds_(scratch.take<Round>(2)),
          parts_(at_most(4 * context.device.processors, blocks)),
          size_(size) {
        constexpr int64_t slot_bytes = sizeof(Key) + AtomicSums<C>::bytes_per_sum;
        constexpr int64_t fewest = 8 * int64_t{most_probes};
        // Rounds that stay in the cache are faster, as long as they are few.
        const int64_t cached = context.device.l2_cache_bytes / 2 / slot_bytes;
        const int64_t wanted =
            std::max(2 * entries, std::min(16 * entries, ceil_div(size, key_bits)));
        capacity_ = std::max(
            fewest, std::min({wanted, operand_bytes / slot_bytes, std::max(cached, entries / 4)}));
        char* table = scratch.try_take<char>(capacity_ * slot_bytes);
        if (table == nullptr) table = scratch.take<char>((capacity_ = fewest) * slot_bytes);
        keys_ = reinterpret_cast<Key*>(table);
        sums_ = {keys_ + capacity_, capacity_};
        words_ = at_most(int64_t{1} << (ceil_log2(capacity_ * slot_bytes / sizeof(Key) + 1) - 1),
                         int64_t{1} << ceil_log2(ceil_div(size, key_bits)));
    }

    /// The blocks that share the work. A grid may have more.
    [[nodiscard]] constexpr int parts() const { return parts_; }

    /// Not zero if positions may repeat. It stays so until the end of run().
    [[nodiscard]] constexpr unsigned* needs_fallback() const { return &control_->needs_fallback; }

    /// For the whole grid, given the true count of entries and a word of shared memory.
    ///
    /// - `visit(part, add)` calls `add(position, term)` for the entries of a part, in several
    ///   phases. Of those at one position, one is asked for `term(true)` and the others for
    ///   `term(false)`.
    /// - `finish(position, sum, is_repeated)` gets each position once, after all its terms.
    template <class Visit, class Finish>
    __device__ void run(int64_t entries, unsigned& ticket, Visit visit, Finish finish) const {
        const int64_t distinct = at_most(size_, entries);
        const int64_t slots = at_most(capacity_, 2 * (distinct + most_probes));
        const auto step = [&](int phase, int part) {
            enum { clear_bitmap, mark_bitmap, write_or_clear_table, first_round };
            if (phase == clear_bitmap) {
                for_each_in_part(part, parts_, words_, [&](int64_t word) { keys_[word] = 0; });
                if (part == 0 && thread_index() == 0) rounds_[1].overflowed = 0;
                return true;
            }
            Round& round = rounds_[(phase + 1) / 2 % 2];
            const bool marks = phase == mark_bitmap;
            const bool writes = phase == write_or_clear_table && round.overflowed == 0;
            if (phase % 2 == 0 && !writes) {
                Round& next = rounds_[(phase / 2 + 1) % 2];
                return phase < first_round ? start(part, slots, distinct, next)
                                           : drain(part, slots, round, next, finish);
            }
            visit(part, [&](int64_t position, auto term) {
                if (marks) return mark(round, position);
                if (writes) return finish(position, term(true), false);
                add(slots, round, position, term);
            });
            return !writes;
        };
        if (run_phases(control_->counters, parts_, ticket, step)) control_->needs_fallback = 0;
    }

private:
    /// One to one, so that a long enough prefix always leaves few positions.
    __device__ static uint64_t hash_of(uint64_t position) {
        constexpr uint64_t golden_ratio = 0x9e3779b97f4a7c15;
        const uint64_t mixed = position * golden_ratio;
        return (mixed ^ mixed >> 32) * golden_ratio;
    }

    /// Positions wrap round a bitmap that is too short, so a collision need not be a repeat.
    __device__ void mark(Round& round, uint64_t position) const {
        const Key bit = Key{1} << position % key_bits;
        if ((atomicOr(&keys_[position / key_bits & (words_ - 1)], bit) & bit) != 0)
            round.overflowed = 1;
    }

    __device__ bool start(int part, int64_t slots, int64_t distinct, Round& first) const {
        for_each_in_part(part, parts_, slots, [&](int64_t slot) {
            keys_[slot] = empty;
            sums_.clear(slot);
        });
        if (part == 0 && thread_index() == 0) {
            int bits = 0;
            while ((slots - slots / 4) << bits < distinct) ++bits;
            first = {0, bits, 0};
        }
        return true;
    }

    template <class Term>
    __device__ void add(int64_t slots, Round& round, int64_t position, Term term) const {
        const uint64_t hash = hash_of(position);
        if (hash >> 1 >> (63 - round.bits) != round.prefix || load_relaxed(&round.overflowed) != 0)
            return;
        const Key key = static_cast<Key>(position + 1) << 1;
        auto slot = static_cast<int64_t>(__umul64hi(hash << round.bits, slots));
#pragma unroll 1
        for (int probe = 0; probe < most_probes; ++probe) {
            const Key found = atomicCAS(&keys_[slot], empty, key);
            if (found == empty || (found & ~repeat_bit) == key) {
                if (found == key) atomicOr(&keys_[slot], repeat_bit);
                return sums_.add(slot, term(found == empty));
            }
            slot = slot + 1 < slots ? slot + 1 : 0;
        }
        round.overflowed = 1;
    }

    /// Empties the table. A round that overflowed is dropped, and done again in halves.
    template <class Finish>
    __device__ bool drain(int part, int64_t slots, Round round, Round& next, Finish finish) const {
        for_each_in_part(part, parts_, slots, [&](int64_t slot) {
            const Key key = keys_[slot];
            if (key == empty) return;
            keys_[slot] = empty;
            const C sum = sums_.take(slot);
            if (round.overflowed == 0)
                finish(static_cast<int64_t>(key >> 1) - 1, sum, (key & repeat_bit) != 0);
        });
        if (part == 0 && thread_index() == 0) {
            next = round.overflowed != 0 ? Round{2 * round.prefix, round.bits + 1, 0}
                                         : Round{round.prefix + 1, round.bits, 0};
        }
        return round.overflowed != 0 || (round.prefix + 1) >> round.bits == 0;
    }

    Control* control_;
    Round* rounds_;  ///< This one and the next, by turns. Marking the bitmap counts as one.
    int parts_;
    int64_t size_;
    int64_t capacity_;
    int64_t words_;  ///< Of the bitmap, which uses the table's memory. A power of two.
    Key* keys_;      ///< A position plus one, above the bit that says it has repeats.
    AtomicSums<C> sums_{nullptr, 0};
};

}  // namespace waveblas
