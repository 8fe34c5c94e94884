#include "routines/sparse_to_dense/case.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "harness/references/reference.hpp"

namespace waveblas::clients {

SparseToDenseCase::SparseToDenseCase(const SparseToDenseParameters& parameters)
    : a_(parameters.type, parameters.matrix, parameters.a, /*hidden=*/false,
         Random(parameters.seed).fork(0)),
      b_(parameters.type, {a_.matrix().rows, a_.matrix().cols}, parameters.b, Access::write,
         Random(parameters.seed).fork(1)),
      arguments_{a_.view(), b_.matrix()} {
    if (parameters.unknown_entries) arguments_.a.entries = WAVEBLAS_UNKNOWN_ENTRIES;
}

double SparseToDenseCase::floor_bytes() const {
    return a_.bytes() + b_.bytes();
}

double SparseToDenseCase::flops() const {
    return 0;
}

// A lone entry keeps its bits, and repeats add up.
Mismatch SparseToDenseCase::compare_position(Snapshot& result, Position at,
                                             std::span<const std::int64_t> entries) const {
    const Format& format = b_.format();
    if (entries.size() == 1) {
        const Element value = a_.value(at.row, entries[0]);
        return result.get(at) == value ? Mismatch{} : result.complaint(at, format.describe(value));
    }
    return with_wide_type(format.type, [&]<class Wide>() {
        Wide sum{};
        double scale = 0;
        for (const std::int64_t entry : entries) {
            const auto term = to<Wide>(format.decode(a_.value(at.row, entry)));
            sum += term;
            scale += magnitude(term);
        }
        if (!format.is_integer())
            return Tolerance(format, std::ssize(entries))
                .check(result, at, result.get(at), sum, scale);
        const std::int64_t whole = std::llround(std::real(sum));
        const double wrapped = format.type == WAVEBLAS_I8 ? static_cast<std::int8_t>(whole)
                                                          : static_cast<std::int32_t>(whole);
        return Tolerance::exact(format).check(result, at, result.get(at), wrapped, 0);
    });
}

// Crosses off each position that is right. What is left must be +0.
Mismatch SparseToDenseCase::compare(Snapshot& result) const {
    const SparseMatrix& a = a_.matrix();
    const auto column_of = [&](std::int64_t entry) { return a.columns[entry]; };
    const auto cross_off = [&](std::int64_t first, std::int64_t last) -> Mismatch {
        std::vector<std::int64_t> entries;
        for (std::int64_t row = first; row < last; ++row) {
            entries.resize(a.offsets[row + 1] - a.offsets[row]);
            std::iota(entries.begin(), entries.end(), a.offsets[row]);
            if (!std::ranges::is_sorted(entries, {}, column_of))
                std::ranges::sort(entries, {}, column_of);
            for (auto begin = entries.begin(), end = begin; begin != entries.end(); begin = end) {
                while (end != entries.end() && column_of(*end) == column_of(*begin)) ++end;
                const Position at{row, column_of(*begin)};
                if (Mismatch found = compare_position(result, at, {begin, end})) return found;
                result.set(at, {});
            }
        }
        return std::nullopt;
    };
    // Rows that share cache lines of a column-major output go to one thread.
    constexpr std::int64_t rows_per_line = 64;
    if (Mismatch lost = parallel_find(a.rows, a.row_grain() + rows_per_line, cross_off))
        return lost;
    return result.find_different([](Position) { return Element{}; });
}

}  // namespace waveblas::clients
