// What is to be found in a sparse matrix whose offsets and indices are in range

#include "harness/case.hpp"
#include "harness/references/findings.hpp"

namespace waveblas::clients::signature::sparse_validate {
namespace {

std::int64_t wanted(const Parameters& p) {
    constexpr std::uint32_t of_values =
        WAVEBLAS_FOUND_ZERO | WAVEBLAS_FOUND_SUBNORMAL | WAVEBLAS_FOUND_INF | WAVEBLAS_FOUND_NAN;
    return p.pattern_only ? p.wanted & ~of_values : p.wanted;
}

/// A slice is validated from its first entry.
void skip_to_first_entry(Case& call) {
    const std::int64_t skipped = call.parameters().sparse.skipped_entries;
    waveblas_sparse_matrix& a = call.arguments().sparse("a");
    if (skipped == 0 || a.format == WAVEBLAS_COO) return;
    const auto skip = [&](const void*& array, std::int32_t type) {
        if (array == nullptr) return;
        array = static_cast<const std::byte*>(array) +
                skipped * format_of(static_cast<waveblas_type>(type)).bytes();
    };
    skip(a.values, a.type);
    skip(a.row_indices, a.indexing.index_type);
    skip(a.col_indices, a.indexing.index_type);
    call.arguments().integer("wanted") |= WAVEBLAS_COUNT_FROM_FIRST_OFFSET;
}

std::uint32_t findings_in(const waveblas_sparse_matrix& a) {
    const Format format = format_of(static_cast<waveblas_type>(a.type));
    EntryList all = read_entries(a);
    std::uint32_t found = 0;
    for (const StoredEntry& entry : all) {
        found |= findings_of(format, entry.value);
        if (entry.col > entry.row) found |= WAVEBLAS_FOUND_ABOVE_DIAGONAL;
        if (entry.col < entry.row) found |= WAVEBLAS_FOUND_BELOW_DIAGONAL;
    }
    for (std::size_t i = 1; i < all.size(); ++i) {
        const StoredEntry& before = all[i - 1];
        if (before.line(a.format) > all[i].line(a.format)) {
            found |= WAVEBLAS_FOUND_UNSORTED_COO_ROWS;
        } else if (before.line(a.format) == all[i].line(a.format) &&
                   before.position(a.format) > all[i].position(a.format)) {
            found |= WAVEBLAS_FOUND_UNSORTED_LINE;
        }
    }
    sort_by_line_and_position(all, a.format);
    for (std::size_t i = 1; i < all.size(); ++i) {
        if (all[i - 1].row == all[i].row && all[i - 1].col == all[i].col)
            found |= WAVEBLAS_FOUND_REPEAT;
    }
    return found;
}

Mismatch reference(const Case& call, Snapshot& result) {
    const std::int64_t expected =
        findings_in(call.sparse_input().view()) & wanted(call.parameters());
    return result.find_different([&](Position) { return integer_element(expected); });
}

const Registration registration({
    .name = "sparse_validate",
    .functions = format_forms("validate"),
    .operands = {sparse(input("a", m, n)) | may_be_null, integer("wanted", wanted),
                 findings("found")},
    .call = native<waveblas_sparse_validate>,
    .reference = reference,
    .integer_types = {WAVEBLAS_I8, WAVEBLAS_I32},
    .smoke_cases = {{"sparse_validate", long_rows<WAVEBLAS_CSR, true>}},
    .prepare = skip_to_first_entry,
});

}  // namespace
}  // namespace waveblas::clients::signature::sparse_validate
