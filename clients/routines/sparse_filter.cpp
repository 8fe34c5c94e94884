// B = the entries of a sparse A, or of one of its triangles, that exceed a threshold

#include "harness/references/reports.hpp"

namespace waveblas::clients::signature::sparse_filter {
namespace {

ExpectedArrays expected_arrays(const Case& call) {
    const Parameters& p = call.parameters();
    const Format format = format_of(p.type);
    const double threshold = call.scalar("threshold").value().real();
    EntryList kept = read_entries(call.sparse_input().view());
    std::erase_if(kept, [&](const StoredEntry& entry) {
        return !includes(p.triangle, {entry.row, entry.col}) ||
               (p.unit_diagonal && entry.row == entry.col) ||
               std::abs(format.decode(entry.value)) <= threshold;
    });
    const std::vector offsets = line_offsets(kept, p.sparse.format, lines(p));
    ExpectedArrays arrays{std::ssize(kept), {offsets.begin(), offsets.end()}};
    for (const StoredEntry& entry : kept) {
        arrays.indices.push_back(entry.position(p.sparse.format));
        arrays.values.push_back(format.decode(entry.value));
    }
    return arrays;
}

Parameters halved(std::int64_t scale) {
    return {.matrix = long_rows(scale).matrix, .threshold = device_scalar};
}

const Registration registration({
    .name = "sparse_filter",
    .functions = format_forms("filter", compressed),
    .operands = {sparse(input("a", m, n)) | with_triangle, scalar("threshold", 1) | real,
                 sparse(output("b", m, n)) | converted | staged, parts(), report("total")},
    .call = native<waveblas_sparse_filter>,
    .reference = staged_reference,
    .integer_types = {WAVEBLAS_I8, WAVEBLAS_I32},
    .smoke_cases = {{"sparse_filter", halved}},
    .complete = [](Parameters& p) { p.converted.format = p.sparse.format; },
    .expected_arrays = expected_arrays,
});

}  // namespace
}  // namespace waveblas::clients::signature::sparse_filter
