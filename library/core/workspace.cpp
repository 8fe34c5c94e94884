#include "core/workspace.hpp"

#include <algorithm>
#include <atomic>
#include <memory>
#include <utility>

#include "core/context.hpp"

namespace waveblas {
namespace {

constexpr size_t alignment = 256;
constexpr int64_t kept_counters = 16384;

/// Unlike a std::thread::id, it never passes to a later thread.
uint64_t thread_number() {
    static std::atomic<uint64_t> threads = 0;
    thread_local const uint64_t number = ++threads;
    return number;
}

}  // namespace

Workspace::~Workspace() {
    release();
    if (released_ != nullptr) static_cast<void>(hipEventDestroy(released_));
}

// Clean-up has nobody to report a failure to; a broken device fails the next call instead.
void Workspace::release() {
    if (latest_thread_ == 0) return;
    int current = device_;
    static_cast<void>(hipGetDevice(&current));
    static_cast<void>(hipSetDevice(device_));
    // Unlike other memory, a stream-ordered allocation is freed without waiting for its users.
    static_cast<void>(hipDeviceSynchronize());
    for (const Arena& arena : {std::exchange(own_, {}), std::exchange(abandoned_, {})}) {
        static_cast<void>(hipFree(arena.block.memory));
        static_cast<void>(hipFree(arena.counters));
    }
    static_cast<void>(hipSetDevice(current));
    largest_need_ = 0;
    latest_thread_ = 0;
}

void Workspace::borrow(void* memory, size_t bytes) {
    borrowed_ = {memory, bytes};
}

Scratch::~Scratch() {
    for (void* memory : temporaries_) static_cast<void>(hipFreeAsync(memory, context_.stream));
    if (source_ != Source::workspace) return;
    Workspace& workspace = context_.workspace;
    if (workspace.released_ != nullptr) {
        static_cast<void>(hipEventRecord(workspace.released_, context_.stream));
    }
    workspace.latest_thread_ = thread_number();
    workspace.stream_was_set_ = false;
    workspace.largest_need_ = std::max(workspace.largest_need_, need_);
}

void Scratch::follow_latest_call() {
    Workspace& workspace = context_.workspace;
    const bool switched =
        workspace.latest_thread_ != 0 &&
        (workspace.stream_was_set_ || workspace.latest_thread_ != thread_number());
    if (workspace.released_ != nullptr) {
        if (!switched) return;
        check_hip(hipStreamWaitEvent(context_.stream, workspace.released_, 0), "ordering streams");
    } else if (switched || workspace.borrowed_.memory != nullptr) {
        check_hip(hipEventCreateWithFlags(&workspace.released_, hipEventDisableTiming),
                  "creating an event");
        if (switched) workspace.abandoned_ = std::exchange(workspace.own_, {});
    }
}

void Scratch::begin() {
    if (source_ != Source::undecided) return;
    if (const Workspace::Series* series = context_.workspace.series_) {
        source_ = Source::series;
        unused_ = series->arena.block;
        return;
    }
    if (context_.capturing()) {
        source_ = Source::graph;
        return;
    }
    follow_latest_call();
    source_ = Source::workspace;

    Workspace& workspace = context_.workspace;
    const bool borrowing = workspace.borrowed_.memory != nullptr;
    if (!borrowing && workspace.own_.block.bytes < workspace.largest_need_) {
        if (void* outgrown = std::exchange(workspace.own_.block, {}).memory) {
            check_hip(hipFreeAsync(outgrown, context_.stream), "freeing scratch memory");
        }
        const size_t bytes = std::exchange(workspace.largest_need_, 0);
        if (void* memory = try_allocate(bytes)) workspace.own_.block = {memory, bytes};
    }
    unused_ = borrowing ? workspace.borrowed_ : workspace.own_.block;
}

void* Scratch::try_allocate(size_t bytes) const {
    void* memory = nullptr;
    const auto allocate = [&] { return hipMallocAsync(&memory, bytes, context_.stream); };
    return allocates(allocate, "allocating scratch memory") ? memory : nullptr;
}

void* Scratch::try_take_bytes(int64_t count, size_t size) {
    if (static_cast<size_t>(count) > PTRDIFF_MAX / size) return nullptr;
    const size_t bytes = (count * size / alignment + 1) * alignment;
    begin();
    if (context_.workspace.rehearsing()) {
        need_ += bytes;
        size_t& most = context_.workspace.series_->arena.block.bytes;
        most = std::max(most, need_);
        alignas(alignment) static char never_touched;
        return &never_touched;
    }
    void* memory = std::align(alignment, bytes, unused_.memory, unused_.bytes);
    if (memory != nullptr) {
        unused_ = {static_cast<char*>(memory) + bytes, unused_.bytes - bytes};
    } else {
        temporaries_.reserve(temporaries_.size() + 1);
        memory = try_allocate(bytes);
        if (memory == nullptr) return nullptr;
        temporaries_.push_back(memory);
    }
    need_ += bytes;
    return memory;
}

unsigned* Scratch::take_counters(int64_t count) {
    begin();
    if (source_ == Source::series) {
        Workspace::Series& series = *context_.workspace.series_;
        if (series.rehearsing) series.counters = std::max(series.counters, count);
        if (count <= series.counters) return series.arena.counters;
    }
    if (source_ != Source::workspace || count > kept_counters) {
        auto* counters = take<unsigned>(count);
        clear(counters, count * sizeof(unsigned));
        return counters;
    }
    unsigned*& kept = context_.workspace.own_.counters;
    if (kept == nullptr) {
        kept = static_cast<unsigned*>(required(try_allocate(kept_counters * sizeof(unsigned))));
        clear(kept, kept_counters * sizeof(unsigned));
    }
    return kept;
}

void Scratch::clear(void* memory, size_t bytes) const {
    if (context_.workspace.rehearsing()) return;
    check_hip(hipMemsetAsync(memory, 0, bytes, context_.stream), "clearing scratch memory");
}

void* Scratch::required(void* memory) {
    if (memory == nullptr) fail(WAVEBLAS_OUT_OF_MEMORY, "too little device memory for scratch");
    return memory;
}

ScratchSeries::ScratchSeries(waveblas_context& context)
    : workspace_(context.workspace), scratch_(context) {
    workspace_.series_ = &series_;
}

void ScratchSeries::reserve() {
    workspace_.series_ = nullptr;
    auto& [block, counters] = series_.arena;
    if (block.bytes > 0) block.memory = scratch_.take<char>(static_cast<int64_t>(block.bytes));
    if (series_.counters > 0) counters = scratch_.take_counters(series_.counters);
    series_.rehearsing = false;
    workspace_.series_ = &series_;
}

}  // namespace waveblas
