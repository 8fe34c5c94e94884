#include "runtime/launch.hpp"
#include "sparse/primitives/line_counts.hpp"

namespace waveblas {
namespace {

constexpr int publishing_threads = 256;

/// A thread copies one sum to its offset. If the last sum exceeds `room`, every line is left empty.
__global__ __launch_bounds__(publishing_threads) void publish_offsets_kernel(
    const int64_t* sums, int64_t lines, int64_t room, IndexBuffer offsets, ReportWord* total) {
    await_previous_kernel();
    const int64_t line = grid_index();
    if (line > lines) return;
    const bool fits = sums[lines] <= room;
    if (offsets.exists()) offsets.set(line, fits ? sums[line] : 0);
    if (line == 0) *total = fits ? sums[lines] : -1;
}

}  // namespace

LineCounts::LineCounts(const Context& context, Scratch& scratch, const StagedOutput& output)
    : context_(context),
      output_(output),
      lines_(has_slots(output.matrix) ? 1 : count_lines(output.matrix)),
      sums_(output.writes(WAVEBLAS_OFFSETS) ? lines_ + 1 : 0),
      counts_(scratch.take<int64_t>(sums_ + 1)),
      total_(scratch.take<ReportWord>(1)),
      scan_(context, scratch) {}

bool LineCounts::write_offsets(bool heeds_failure) const {
    const IndexBuffer sums(counts_, WAVEBLAS_I64, 0);
    scan_(sums, lines_, sums);
    if (has_host_total()) {
        int64_t words[2] = {};
        context_.fetch(words, counts_ + lines_, (heeds_failure ? 2 : 1) * sizeof *words);
        if (words[1] != 0) return false;
        fetched_ = words[0];
        if (fetched_ > output_.room()) {
            fail(WAVEBLAS_INVALID_SIZE, output_.name, " would have ",
                 has_slots(output_.matrix) ? "a width of " : "a count of entries of ", fetched_,
                 ", but its arrays and types allow ", output_.room());
        }
    }
    launch(context_, publish_offsets_kernel,
           {ceil_div(lines_ + 1, publishing_threads), publishing_threads}, counts_, lines_,
           output_.room(), IndexBuffer::offsets_of(output_.matrix), total_);
    return true;
}

void LineCounts::write_total() const {
    if (!output_.writes(WAVEBLAS_OFFSETS)) return;
    if (!has_host_total()) return output_.total.deliver(context_, total_);
    const auto total = static_cast<ReportWord>(fetched_);
    output_.total.store_on_host(&total);
}

}  // namespace waveblas
