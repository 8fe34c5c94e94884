// How a reference reads a sparse operand of any format: row by row, as it was before the call.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "harness/operands/entry_list.hpp"
#include "harness/references/reference.hpp"

namespace waveblas::clients {

/// The rows are sorted, and repeats keep their order.
class SparseRows {
public:
    explicit SparseRows(const waveblas_sparse_matrix& a)
        : format_(format_of(static_cast<waveblas_type>(a.type))),
          op_((a.flags & WAVEBLAS_CONJUGATE) != 0 ? Op::conjugate : Op::none),
          entries_(read_entries(a)) {
        sort_by_line_and_position(entries_, WAVEBLAS_CSR);
        offsets_ = line_offsets(entries_, WAVEBLAS_CSR, a.rows);
    }

    [[nodiscard]] std::int64_t rows() const { return std::ssize(offsets_) - 1; }
    [[nodiscard]] std::span<const StoredEntry> row(std::int64_t i) const {
        return std::span(entries_).subspan(offsets_[i], offsets_[i + 1] - offsets_[i]);
    }
    /// The first entry at a position, or null.
    [[nodiscard]] const StoredEntry* find(std::int64_t i, std::int64_t j) const {
        const auto found = std::ranges::lower_bound(row(i), j, {}, &StoredEntry::col);
        return found != row(i).end() && found->col == j ? &*found : nullptr;
    }

    /// Conjugated, if the view is.
    template <class Wide>
    [[nodiscard]] Wide value(const StoredEntry& entry) const {
        return to<Wide>(format_.decode(entry.value), op_);
    }

    /// The first mismatch that `check(row)` returns.
    template <class Check>
    [[nodiscard]] Mismatch find_in_rows(Check check) const {
        return parallel_find(rows(), row_grain, [&](std::int64_t first, std::int64_t last) {
            Mismatch found;
            for (std::int64_t i = first; !found && i < last; ++i) found = check(i);
            return found;
        });
    }

    static constexpr std::int64_t row_grain = 1024;

private:
    Format format_;
    Op op_;
    EntryList entries_;
    std::vector<std::int64_t> offsets_;
};

}  // namespace waveblas::clients
