#pragma once

#include "sparse/primitives/entries.hpp"
#include "sparse/primitives/scan.hpp"
#include "sparse/primitives/staged_output.hpp"

namespace waveblas {

/// The offsets of a staged output, and those of its other arrays that the call writes.
inline Entries written_entries(const StagedOutput& output) {
    Entries entries = Entries::of(output.matrix);
    if (!output.writes(WAVEBLAS_INDICES)) entries.keys = {};
    return entries;
}

/// Turns the counts of a staged output's lines into its offsets and its total. Making one takes the
/// scratch memory for that.
class LineCounts {
public:
    LineCounts(const Context& context, Scratch& scratch, const StagedOutput& output);

    /// For a kernel to set: one for each line or, in ELL, just the greatest.
    [[nodiscard]] int64_t* data() const { return counts_; }

    /// A word beside them, for a kernel to set if it could not count. The caller clears it.
    [[nodiscard]] int64_t* failure() const { return counts_ + sums_; }

    [[nodiscard]] bool has_host_total() const {
        return output_.total.result.kind == WAVEBLAS_RESULT_HOST;
    }

    /// With a host total this waits, and fails if that does not fit. If it also `heeds_failure` and
    /// finds one, it writes nothing and returns false.
    bool write_offsets(bool heeds_failure = false) const;
    /// Comes last, since a device total may lie in an input. It does nothing in a later stage.
    void write_total() const;

private:
    const Context& context_;
    const StagedOutput& output_;
    int64_t lines_;
    int64_t sums_;  ///< One more, or none in a later stage.
    int64_t* counts_;
    ReportWord* total_;
    mutable int64_t fetched_ = 0;  ///< A host total.
    Scan scan_;
};

}  // namespace waveblas
