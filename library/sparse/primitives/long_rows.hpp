// Each stage of a sparse result gives a team of lanes to each row. The rows that prove too long for
// that go on a list, for a second kernel.
#pragma once

#include <utility>

#include "device/fill.hpp"
#include "device/flags.hpp"
#include "device/index_buffer.hpp"

namespace waveblas {

/// Lets a kernel run only if an earlier one has set a word. Without a word it always runs.
struct Gate {
    int64_t* word = nullptr;

    [[nodiscard]] __device__ bool is_open() const {
        return word == nullptr || load_relaxed(platform::in_device_memory(word)) != 0;
    }
    __device__ void open() const { store_relaxed(platform::in_device_memory(word), int64_t{1}); }
};

/// One stage's list, in no order. A row may be cut into *segments*, which are numbered along it.
class LongRows {
public:
    LongRows(unsigned long long* counter, IndexBuffer rows, uint32_t* first_segments)
        : counter_(counter), rows_(rows), first_segments_(first_segments) {}

    __device__ void add(int64_t row, int64_t segments = 0) const {
        const unsigned long long before = atomicAdd(counter(), one_row + segments);
        rows_.set(static_cast<int64_t>(before / one_row), row);
        platform::in_device_memory(first_segments_)[before / one_row] =
            static_cast<uint32_t>(before);
    }

    [[nodiscard]] __device__ int64_t count() const {
        return static_cast<int64_t>(*counter() / one_row);
    }
    [[nodiscard]] __device__ int64_t segments() const {
        return static_cast<int64_t>(*counter() % one_row);
    }
    /// The next number of a row or segment that nobody has taken.
    [[nodiscard]] __device__ int64_t draw() const {
        return static_cast<int64_t>(atomicAdd(counter() + 1, 1ULL));
    }

    [[nodiscard]] __device__ int64_t row(int64_t i) const { return rows_[i]; }
    [[nodiscard]] __device__ int64_t first_segment(int64_t i) const {
        return platform::in_device_memory(first_segments_)[i];
    }

private:
    static constexpr unsigned long long one_row = 1ULL << 32;

    [[nodiscard]] __device__ unsigned long long* counter() const {
        return platform::in_device_memory(counter_);
    }

    /// Of rows in its high half, and of segments in its low one. That of draw() follows it.
    unsigned long long* counter_;
    IndexBuffer rows_;
    uint32_t* first_segments_;
};

/// The scratch memory of a call's lists, which its stages use in turn.
class LongRowLists {
public:
    LongRowLists(const Context& context, Scratch& scratch, int64_t rows)
        : context_(context),
          counters_(scratch.take<unsigned long long>(words)),
          rows_(IndexBuffer::take(scratch, rows, rows)),
          first_segments_(scratch.take<uint32_t>(rows)) {}

    /// The first call queues the emptying of all.
    [[nodiscard]] LongRows for_stage(uint32_t part) {
        if (!std::exchange(are_empty_, true))
            fill_bytes(context_, counters_, words * sizeof *counters_, 0);
        return {counters_ + 2 * lowest_bit(part), rows_, first_segments_};
    }

    /// A zero for each term, to count where its right factor's rows are out of order.
    [[nodiscard]] unsigned long long* descents() const { return counters_ + 2 * stages; }

private:
    static constexpr int stages = 3, terms = 2, words = 2 * stages + terms;

    const Context& context_;
    bool are_empty_ = false;
    unsigned long long* counters_;
    IndexBuffer rows_;
    uint32_t* first_segments_;
};

}  // namespace waveblas
