#include "routines/sparse_validate/case.hpp"

#include "harness/operands/entry_list.hpp"
#include "harness/references/findings.hpp"

namespace waveblas::clients {
namespace {

std::uint32_t findings_in(const waveblas_sparse_matrix& a) {
    const Format format = format_of(static_cast<waveblas_type>(a.type));
    EntryList entries = read_entries(a);
    std::uint32_t found = 0;
    for (const StoredEntry& entry : entries) {
        found |= findings_of(format, entry.value);
        if (entry.col > entry.row) found |= WAVEBLAS_FOUND_ABOVE_DIAGONAL;
        if (entry.col < entry.row) found |= WAVEBLAS_FOUND_BELOW_DIAGONAL;
    }
    for (std::size_t i = 1; i < entries.size(); ++i) {
        const StoredEntry& before = entries[i - 1];
        if (before.line(a.format) > entries[i].line(a.format)) {
            found |= WAVEBLAS_FOUND_UNSORTED_COO_ROWS;
        } else if (before.line(a.format) == entries[i].line(a.format) &&
                   before.position(a.format) > entries[i].position(a.format)) {
            found |= WAVEBLAS_FOUND_UNSORTED_LINE;
        }
    }
    sort_by_line_and_position(entries, a.format);
    for (std::size_t i = 1; i < entries.size(); ++i) {
        if (entries[i - 1].row == entries[i].row && entries[i - 1].col == entries[i].col) {
            found |= WAVEBLAS_FOUND_REPEAT;
        }
    }
    return found;
}

/// A slice is validated from its first entry.
SparseValidateArguments from_first_entry(SparseValidateArguments call, std::int64_t skipped) {
    waveblas_sparse_matrix& a = call.a;
    if (skipped == 0 || a.format == WAVEBLAS_COO) return call;
    const auto skip = [&](const void*& array, std::int32_t type) {
        if (array == nullptr) return;
        array = static_cast<const std::byte*>(array) +
                skipped * format_of(static_cast<waveblas_type>(type)).bytes();
    };
    skip(a.values, a.type);
    skip(a.row_indices, a.indexing.index_type);
    skip(a.col_indices, a.indexing.index_type);
    call.wanted |= WAVEBLAS_COUNT_FROM_FIRST_OFFSET;
    return call;
}

}  // namespace

SparseValidateCase::SparseValidateCase(const SparseValidateParameters& parameters)
    : a_(parameters.type, parameters.matrix, parameters.a, /*hidden=*/false,
         Random(parameters.seed).fork(0)),
      found_(WAVEBLAS_I32, 1, WAVEBLAS_RESULT_HOST, Random(parameters.seed).fork(1)),
      arguments_(from_first_entry(
          {a_.view(), parameters.wanted, static_cast<std::uint32_t*>(found_.view().data)},
          parameters.a.skipped_entries)) {}

Mismatch SparseValidateCase::compare(Snapshot& result) const {
    const std::uint32_t expected = findings_in(a_.view()) & arguments_.wanted;
    return result.find_different([&](Position) { return integer_element(expected); });
}

}  // namespace waveblas::clients
