#include "routines/sparse_to_dense/case.hpp"

#include "common/references/landing.hpp"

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

// Crosses off each entry that has landed. What is left must be +0.
Mismatch SparseToDenseCase::compare(Snapshot& result) const {
    const SparseMatrix& a = a_.matrix();
    const Landing landing(b_.format(), arguments_.a.values, arguments_.b.data);
    const auto any_landed = [&](Position at) {
        std::uint8_t parts = 0;
        for (auto entry = a.offsets[at.row]; entry < a.offsets[at.row + 1]; ++entry) {
            if (a.columns[entry] == at.col)
                parts |= landing.parts(result.get(at), a_.value(at.row, entry));
            if (parts == Landing::both_parts) return true;
        }
        return false;
    };
    const auto cross_off = [&](std::int64_t first, std::int64_t last) -> Mismatch {
        for (std::int64_t row = first; row < last; ++row) {
            for (auto entry = a.offsets[row]; entry < a.offsets[row + 1]; ++entry) {
                const Position at{row, a.columns[entry]};
                const Element value = a_.value(row, entry);
                if (result.get(at) == value || any_landed(at)) continue;
                return result.complaint(at, b_.format().describe(value));
            }
            for (auto entry = a.offsets[row]; entry < a.offsets[row + 1]; ++entry) {
                result.set({row, a.columns[entry]}, {});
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
