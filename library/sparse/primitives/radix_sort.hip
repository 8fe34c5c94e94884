// Least significant digit first. Each pass counts the digits of every tile, scans the counts, and
// moves the entries. A tile is first sorted in shared memory, so that it is written in runs.
#include "device/block.hpp"
#include "device/pack.hpp"
#include "sparse/primitives/radix_sort.hpp"

namespace waveblas {
namespace {

// On an H100, tiles of half this size took 1.3 times as long. The spare round is not measured.
constexpr int radix_threads = 512;
constexpr int radix_items = 8;
constexpr int rounds = 9;
constexpr int tile_entries = radix_threads * radix_items;
constexpr int tile_slots = radix_threads * rounds;
constexpr int sector_entries = sector_bytes / sizeof(int32_t);
constexpr int most_digit_bits = 8;
constexpr int most_digits = 1 << most_digit_bits;

constexpr int counting_threads = most_digits;

struct Pass {
    int64_t count;
    int64_t tiles;
    int shift;
    int bits;

    [[nodiscard]] constexpr int digits() const { return 1 << bits; }

    template <class Int>
    [[nodiscard]] __device__ int digit_of(Int key) const {
        return static_cast<int>(key >> shift) & (digits() - 1);
    }

    [[nodiscard]] __device__ static int64_t first_of_tile() { return block_index() * tile_entries; }
    [[nodiscard]] __device__ int in_tile() const {
        return at_most(tile_entries, count - first_of_tile());
    }

    /// Where this tile's number for a digit is: all tiles come before the next digit.
    [[nodiscard]] __device__ int64_t cell(int digit) const { return digit * tiles + block_index(); }
};

/// Counts the keys that have each digit. A block owns a tile, and has a thread for each digit.
template <class Int>
__global__ WAVEBLAS_LAUNCH_BOUNDS(
    counting_threads, platform::from_blackwell(2)) void count_digits_kernel(Entries from, Pass pass,
                                                                            IndexBuffer counts) {
    constexpr int turns = tile_entries / counting_threads;
    await_previous_kernel();
    if (block_index() >= pass.tiles) return;
    const IndexArray keys = from.keys.from(from.origin() + Pass::first_of_tile());
    const int last = pass.in_tile() - 1;
    Int loaded[turns];
#pragma unroll
    for (int turn = 0; turn < turns; ++turn) {
        loaded[turn] = keys.at<Int>(at_most(last, turn * counting_threads + thread_index()));
    }

    auto* const histogram = shared_memory<unsigned>();
    histogram[thread_index()] = 0;
    __syncthreads();
#pragma unroll
    for (int turn = 0; turn < turns; ++turn) {
        if (turn * counting_threads + thread_index() > last) break;
        atomicAdd(&histogram[pass.digit_of(loaded[turn])], 1U);
    }
    __syncthreads();
    if (thread_index() < pass.digits()) {
        counts.set(pass.cell(thread_index()), histogram[thread_index()]);
    }
}

/// A block's work in a pass. A wavefront reads consecutive entries, a lane one for each *item*, and
/// finds their *slots* in the sorted tile. Then a thread writes one slot in each *round*.
///
/// As long as there are spare slots, gaps make each run start at the same point of a sector as it
/// will in the output. Otherwise every wavefront would write two more sectors in part.
template <class Int, int Lanes>
class TileSorter {
    static constexpr int waves = radix_threads / Lanes;
    static constexpr Int no_key = ~Int{0};

public:
    /// Followed in shared memory by a word for each slot.
    struct alignas(uint64_t) Shared {
        BlockScan<radix_threads, Lanes> scan;
        Int shifts[most_digits];  ///< From the slot of an entry with this digit to its place.
        uint16_t counts[waves][most_digits];
    };

    __device__ explicit TileSorter(const Pass& pass) : pass_(pass), count_(pass.in_tile()) {}

    __device__ void move(const Entries& from, const IndexArray& starts, ValueWords words,
                         const Entries& to) {
        const int64_t first = from.origin() + Pass::first_of_tile();
        const IndexArray keys = from.keys.from(first);
        const IndexArray partners = from.partners.from(Pass::first_of_tile());
        Int indices[rounds];
        read(indices, [&](int i) { return keys.at<Int>(i); });
        // These are needed only after the ranking, which hides the latency of their loads.
        const int ahead = at_most(count_ - 1, thread_index() * radix_items);
        partners.prefetch(ahead);
        words.prefetch(from.values, first + ahead);

#pragma unroll
        for (int round = 0; round < rounds; ++round) {
            if (round < radix_items && entry_of(round) >= count_) indices[round] = no_key;
            staged<Int>()[slot_of(round)] = no_key;
        }
        find_slots(indices, starts);
        exchange(indices);
#pragma unroll
        for (int round = 0; round < rounds; ++round) {
            const Int place = shared().shifts[pass_.digit_of(indices[round])] + slot_of(round);
            places_[round] = indices[round] == no_key ? no_key : place;
        }
        write(indices, [&](Int place, Int key) { to.keys.set(place, key); });

        read(indices, [&](int i) { return partners.at<Int>(i); });
        exchange(indices);
        write(indices, [&](Int place, Int partner) { to.partners.set(place, partner); });

        words.for_each([&](auto word) {
            const auto* const tile = &word.of(from.values, first);
            typename decltype(word)::Word values[rounds];
            read(values, [&](unsigned i) { return tile[i << word.words_log2]; });
            exchange(values);
            write(values, [&](Int place, auto bits) { word.of(to.values, place) = bits; });
        });
    }

private:
    __device__ static Shared& shared() { return *shared_memory<Shared>(); }
    template <class Word>
    __device__ static Word* staged() {
        return reinterpret_cast<Word*>(&shared() + 1);
    }
    __device__ static int wave() { return static_cast<int>(threadIdx.x / Lanes); }
    __device__ static int slot_of(int round) { return round * radix_threads + thread_index(); }
    __device__ static int entry_of(int item) {
        return (wave() * radix_items + item) * Lanes + lane_index<Lanes>();
    }

    /// Past the end, the last entry is read again. That spares each load a branch.
    template <class Word, class Load>
    __device__ void read(Word (&words)[rounds], Load load) const {
#pragma unroll
        for (int item = 0; item < radix_items; ++item) {
            words[item] = load(at_most(count_ - 1, entry_of(item)));
        }
    }

    /// Trades the words of this thread's entries for those of its slots.
    template <class Word>
    __device__ void exchange(Word (&words)[rounds]) const {
        __syncthreads();
#pragma unroll
        for (int item = 0; item < radix_items; ++item) staged<Word>()[slots_[item]] = words[item];
        __syncthreads();
#pragma unroll
        for (int round = 0; round < rounds; ++round) words[round] = staged<Word>()[slot_of(round)];
    }

    template <class Word, class Store>
    __device__ void write(const Word (&words)[rounds], Store store) const {
#pragma unroll
        for (int round = 0; round < rounds; ++round) {
            if (places_[round] != no_key) store(places_[round], words[round]);
        }
    }

    /// Counts each lane's digit, and returns how many of that digit the wavefront met before it.
    __device__ int rank_in_wave(int digit) const {
        const int lane = lane_index<Lanes>();
        using Mask = Unsigned<Lanes / 8>;
        const Mask peers = wave_match<Lanes, most_digit_bits>(digit, pass_.digits());
        uint16_t& count = shared().counts[wave()][digit];
        const int rank = count + __builtin_popcountll(peers & ((Mask{1} << lane) - 1));
        wave_barrier();
        if (peers >> lane == 1) count = rank + 1;
        wave_barrier();
        return rank;
    }

    __device__ void find_slots(const Int (&keys)[rounds], const IndexArray& starts) {
        auto& [scan, shifts, counts] = shared();
        const int digit = thread_index();
        const bool owns_digit = digit < pass_.digits();
        const Int start = owns_digit ? starts.stored<Int>(pass_.cell(digit)) : 0;
        const Int previous_end =
            owns_digit && digit > 0 ? starts.stored<Int>(pass_.cell(digit - 1) + 1) : 0;

#pragma unroll
        for (int i = 0; i < most_digits; i += Lanes) counts[wave()][i + lane_index<Lanes>()] = 0;
        wave_barrier();
#pragma unroll
        for (int item = 0; item < radix_items; ++item) {
            slots_[item] = rank_in_wave(pass_.digit_of(keys[item]));
        }
        __syncthreads();

        // Each count becomes the first slot for its wavefront and digit.
        int total = 0;
        if (owns_digit) {
            for (const auto& of_wave : counts) total += of_wave[digit];
        }
        // One scan sums the entries in its low word, and the gaps in its high one.
        const auto gap = static_cast<int64_t>((start - previous_end) % sector_entries);
        const int64_t before = scan.sum(total + (gap << 32)).before;
        int slot =
            static_cast<int>(before) + at_most(tile_slots - tile_entries, (before >> 32) + gap);
        if (owns_digit) {
            shifts[digit] = start - slot;
            for (auto& of_wave : counts) {
                const int count = of_wave[digit];
                of_wave[digit] = slot;
                slot += count;
            }
        }
        __syncthreads();
#pragma unroll
        for (int item = 0; item < radix_items; ++item)
            slots_[item] += counts[wave()][pass_.digit_of(keys[item])];
    }

    Pass pass_;
    int count_;
    int slots_[radix_items] = {};
    Int places_[rounds] = {};  ///< In the output; no_key for a gap.
};

/// Two blocks would spill with wide keys, or from sm_110 on.
template <class Int>
constexpr int moving_blocks(int sm) {
    return sizeof(Int) == 4 && sm < 110 ? 2 : 1;
}

template <class Int, int Lanes>
__global__ WAVEBLAS_LAUNCH_BOUNDS(
    radix_threads, moving_blocks<Int>(platform::sm)) void move_tiles_kernel(Entries from, Pass pass,
                                                                            IndexArray starts,
                                                                            ValueWords words,
                                                                            Entries to) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    if (block_index() < pass.tiles) TileSorter<Int, Lanes>(pass).move(from, starts, words, to);
}

}  // namespace

RadixSort::RadixSort(const Context& context, Scratch& scratch, int64_t count, int64_t extent,
                     ValueWords words)
    : context_(context),
      count_(count),
      tiles_(ceil_div(count, tile_entries)),
      narrow_(count <= INT32_MAX && extent <= INT32_MAX),
      words_(words),
      scan_(context, scratch),
      starts_(IndexBuffer::take(scratch, tiles_ * most_digits + 1, count)) {}

int RadixSort::passes(int64_t limit) {
    return at_least(1, ceil_div(ceil_log2(limit), most_digit_bits));
}

void RadixSort::operator()(const Entries& source, int64_t limit, const Entries& odd,
                           const Entries& even) const {
    const auto run = [&]<class Int, int Lanes>(const Entries& from, Pass pass, const Entries& to) {
        launch(context_, count_digits_kernel<Int>,
               {tiles_, counting_threads, most_digits * sizeof(unsigned)}, from, pass, starts_);
        scan_(starts_, tiles_ * pass.digits(), starts_);
        const size_t staged = tile_slots * at_least<size_t>(sizeof(Int), words_.word_bytes());
        launch(context_, move_tiles_kernel<Int, Lanes>,
               {tiles_, radix_threads, sizeof(typename TileSorter<Int, Lanes>::Shared) + staged},
               from, pass, starts_, words_, to);
    };
    const Entries* from = &source;
    for (int number = 0, shift = 0; number < passes(limit); ++number) {
        // Fewer digits make longer runs, so the passes share the bits evenly. Any extra ones go to
        // the last, whose digits vary least within a tile if the matrix is banded.
        const int bits = (ceil_log2(limit) - shift) / (passes(limit) - number);
        const Pass pass{count_, tiles_, shift, bits};
        shift += bits;
        const Entries& to = number % 2 == 0 ? odd : even;
        with_wavefront(context_, [&]<int Lanes>() {
            if (narrow_) return run.template operator()<uint32_t, Lanes>(*from, pass, to);
            run.template operator()<uint64_t, Lanes>(*from, pass, to);
        });
        from = &to;
    }
}

}  // namespace waveblas
