// B = A, where both are sparse

#include "harness/case.hpp"
#include "harness/flags/flag_names.hpp"

namespace waveblas::clients::signature::sparse_convert {
namespace {

Functions format_pairs() {
    Functions functions;
    for (const auto& [from, format] : std::span(format_names).first(unpadded)) {
        for (const auto& [to, new_format] : std::span(format_names).first(unpadded)) {
            std::string name = from;
            name += "2" + to;
            // Without the suffix, these two convert only the rows.
            if (name == "coo2csr" || name == "csr2coo") name += "_matrix";
            functions.push_back({.name = name, .format = format, .new_format = new_format});
        }
    }
    return functions;
}

Mismatch reference(const Case& call, Snapshot& result) {
    const waveblas_format format = call.parameters().converted.format;
    EntryList expected = read_entries(call.sparse_input().view());
    if (format != WAVEBLAS_COO) sort_by_line(expected, format);
    return call.sparse_output().compare(result, expected);
}

template <waveblas_format format>
Parameters csr_to(std::int64_t scale) {
    return {.matrix = long_rows(scale).matrix, .converted = {.format = format}};
}

const Registration registration({
    .name = "sparse_convert",
    .functions = format_pairs(),
    .operands = {sparse(input("a", m, n)) | may_be_null,
                 sparse(output("b", m, n)) | may_be_null | converted},
    .call = native<waveblas_sparse_convert>,
    .reference = reference,
    .integer_types = {WAVEBLAS_I8, WAVEBLAS_I32},
    .weight = 2,
    .smoke_cases = {{"csr_to_csc", csr_to<WAVEBLAS_CSC>}, {"csr_to_coo", csr_to<WAVEBLAS_COO>}},
});

}  // namespace
}  // namespace waveblas::clients::signature::sparse_convert
