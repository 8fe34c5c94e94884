// A wavefront owns a few rows of the result, and gathers their positions in a hash table in shared
// memory. A slot holds a *word*: a bit for each of 32 neighbouring columns. Words are numbered row
// by row, and the wavefront takes them in runs, which it halves until one fits the table.
#include "sparse/primitives/pattern_union.hpp"

namespace waveblas {
namespace {

constexpr int union_threads = 128;
constexpr int word_bits_log2 = 5;
constexpr int most_rows_per_wave = 32;
constexpr int slots_log2 = 9;
constexpr int slots = 1 << slots_log2;
constexpr int most_words = slots / 2;

template <int Lanes>
class WordTable {
    using Key = unsigned long long;
    static constexpr Key vacant = ~Key{0};

public:
    __device__ void clear() {
        wave_barrier();
        for (int slot = lane_index<Lanes>(); slot < slots; slot += Lanes) {
            keys_[slot] = vacant;
            bits_[slot] = 0;
        }
        wave_barrier();
    }

    /// Tells whether the word is new.
    __device__ bool insert(Key word, unsigned bit) {
        constexpr uint32_t golden_ratio = 0x9e3779b9;
        const auto folded = static_cast<uint32_t>(word ^ word >> 32);
        for (unsigned slot = folded * golden_ratio >> (32 - slots_log2);;
             slot = (slot + 1) % slots) {
            const Key found = atomicCAS(&keys_[slot], vacant, word);
            if (found != vacant && found != word) continue;
            atomicOr(&bits_[slot], bit);
            return found == vacant;
        }
    }

    /// Moves the words to the first slots, in no order.
    __device__ void compact() {
        const int lane = lane_index<Lanes>();
        int count = 0;
        wave_barrier();
        for (int slot = lane; slot < slots; slot += Lanes) {
            const Key key = keys_[slot];
            const unsigned word_bits = bits_[slot];
            const uint64_t taken = wave_ballot(key != vacant);
            wave_barrier();
            if (key != vacant) {
                const int place = count + __builtin_popcountll(taken & ((uint64_t{1} << lane) - 1));
                keys_[place] = key;
                bits_[place] = word_bits;
            }
            count += __builtin_popcountll(taken);
        }
        wave_barrier();
    }

    [[nodiscard]] __device__ int64_t word(int i) const { return static_cast<int64_t>(keys_[i]); }
    [[nodiscard]] __device__ unsigned bits(int i) const { return bits_[i]; }

    /// Among the first `count`. So few words take less time to compare than to sort.
    [[nodiscard]] __device__ int positions_before(int64_t bound, int count) const {
        int positions = 0;
        for (int i = 0; i < count; ++i) {
            if (word(i) < bound) positions += __builtin_popcount(bits_[i]);
        }
        return positions;
    }

private:
    Key keys_[slots];
    unsigned bits_[slots];
};

template <int Lanes>
struct UnionShared {
    ProductWalk<Lanes> walk;
    WordTable<Lanes> table;
};

struct UnionTask {
    TermPatterns patterns;
    int64_t rows;
    int rows_per_wave;
    int row_shift;        ///< From a row to the number of its first word.
    int64_t* counts;      ///< To set; or else null, and
    IndexArray offsets;   ///< these say where
    IndexBuffer indices;  ///< to write these.
};

template <int Lanes>
class RowUnion {
public:
    __device__ RowUnion(const UnionTask& task, int64_t first_row)
        : task_(task),
          shared_(shared_memory<UnionShared<Lanes>>()[thread_index() / Lanes]),
          first_row_(first_row) {}

    __device__ void run() const {
        const int lane = lane_index<Lanes>();
        const int rows = at_most(task_.rows_per_wave, task_.rows - first_row_);
        const int64_t words = int64_t{rows} << task_.row_shift;
        // A lane counts the positions up to the end of its own row.
        const int64_t own_end = int64_t{at_most(rows, lane + 1)} << task_.row_shift;
        int64_t positions = 0;
        for (int64_t begin = 0, length = words; begin < words;) {
            const int64_t end = at_most(words, begin + length);
            const int count = gather(begin, end);
            if (count > most_words) {
                length = (end - begin) / 2;
                continue;
            }
            shared_.table.compact();
            if (task_.counts == nullptr) write_indices(wave_shuffle(positions, Lanes - 1), count);
            positions += shared_.table.positions_before(own_end, count);
            begin = end;
            if (count <= most_words / 2) length = at_most(words, 2 * length);
        }
        const int64_t earlier = wave_shuffle(positions, lane - 1);
        if (task_.counts != nullptr && lane < rows)
            platform::in_device_memory(task_.counts)[first_row_ + lane] =
                positions - (lane > 0 ? earlier : 0);
    }

private:
    [[nodiscard]] __device__ Position position_of(int64_t word, int bit) const {
        const int64_t row = word >> task_.row_shift;
        return {first_row_ + row, (word - (row << task_.row_shift)) << word_bits_log2 | bit};
    }

    /// Fills the table with the words from `begin` to `end`, and counts them. It gives up once they
    /// exceed most_words.
    [[nodiscard]] __device__ int gather(int64_t begin, int64_t end) const {
        constexpr int last_bit = (1 << word_bits_log2) - 1;
        const Window window{position_of(begin, 0), position_of(end - 1, last_bit)};
        int count = 0;
        const auto insert = [&](const Product& product) {
            const auto [row, column] = product.at;
            const int64_t word = (row - first_row_) << task_.row_shift | column >> word_bits_log2;
            count +=
                wave_count(product.exists && shared_.table.insert(word, 1U << (column & last_bit)));
            return count <= most_words;
        };
        shared_.table.clear();
#pragma unroll 1
        for (int term = 0; term < task_.patterns.count; ++term) {
            // This keeps the pattern out of AMD's scalar registers, which would spill.
            const TermPattern& pattern = task_.patterns.terms[platform::opaque_integer(term)];
            if (!shared_.walk.for_each(pattern, window, insert)) break;
        }
        return count;
    }

    /// For the table's words, which follow `earlier` positions of the wavefront's rows.
    __device__ void write_indices(int64_t earlier, int count) const {
        for (int i = lane_index<Lanes>(); i < count; i += Lanes) {
            const int64_t word = shared_.table.word(i);
            const Position first = position_of(word, 0);
            const int64_t end = task_.offsets[first.row + 1];
            int64_t entry =
                task_.offsets[first_row_] + earlier + shared_.table.positions_before(word, count);
            for (unsigned bits = shared_.table.bits(i); bits != 0 && entry < end; bits &= bits - 1)
                task_.indices.set(entry++, first.column + lowest_bit(bits));
        }
    }

    const UnionTask& task_;
    UnionShared<Lanes>& shared_;
    int64_t first_row_;
};

template <int Lanes>
__global__ WAVEBLAS_LAUNCH_BOUNDS(union_threads, platform::from_blackwell(2)) void union_kernel(
    UnionTask argument) {
    await_previous_kernel();
    if constexpr (!platform::targets_wavefront(Lanes)) __builtin_trap();
    const UnionTask& task = platform::argument_at<0>(argument);
    const int64_t first_row = wave_index<Lanes>() * task.rows_per_wave;
    if (first_row < task.rows) RowUnion<Lanes>(task, first_row).run();
}

/// As many rows as surely fit the table if they are of mean length, and still fill the device.
int rows_per_wave(const Device& device, const TermPatterns& patterns, int64_t rows) {
    double products = 1;
    for (int term = 0; term < patterns.count; ++term)
        products += patterns.terms[term].mean_products();
    const auto fitting = static_cast<int64_t>(most_words / products);
    const int64_t filling = rows / (int64_t{16} * device.processors);
    return at_most(most_rows_per_wave, at_least(1, at_most(fitting, filling)));
}

}  // namespace

void write_union(const Context& context, const TermPatterns& terms, const StagedOutput& output,
                 const LineCounts& counts) {
    const waveblas_sparse_matrix& result = output.matrix;
    const int64_t rows = count_lines(result);
    const int64_t words = ceil_div(result.cols / block_side(result), 1 << word_bits_log2);
    const auto run = [&](int64_t* line_counts) {
        if (rows == 0) return;
        const UnionTask task{terms,
                             rows,
                             rows_per_wave(context.device, terms, rows),
                             ceil_log2(words),
                             line_counts,
                             IndexBuffer::offsets_of(result),
                             IndexBuffer::cols_of(result)};
        with_wavefront(context, [&]<int Lanes>() {
            constexpr int waves = union_threads / Lanes;
            launch(context, union_kernel<Lanes>,
                   {ceil_div(rows, waves * task.rows_per_wave), union_threads,
                    waves * sizeof(UnionShared<Lanes>)},
                   task);
        });
    };
    if (output.writes(WAVEBLAS_OFFSETS)) {
        run(counts.data());
        counts.write_offsets();
    }
    if (output.writes(WAVEBLAS_INDICES) && output.writes_entries()) run(nullptr);
}

}  // namespace waveblas
