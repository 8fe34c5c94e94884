// A matrix's offsets from its row indices, and the reverse

#include "harness/flags/flag_reader.hpp"
#include "harness/flags/random_command.hpp"

namespace waveblas::clients::signature::row_indices {
namespace {

void read_flags(FlagReader& flags) {
    const Problem& given = flags.problem;
    flags.parameters.sparse.base = given.base();
    flags.read_matrix([&] {
        // These routines see no columns, so there may be as many as the entries need.
        const std::int64_t rows = given.m().value_or(default_side(given.n().has_value()));
        return Shape{rows, given.n().value_or(std::max(rows, given.entries.peek().value_or(0)))};
    });
}

void draw_flags(RandomCommand& command) {
    command.draw_sparse_matrix(input("a", m, n));
}

Element offset_at(const Parameters& p, Position at) {
    return integer_element(p.matrix->offsets[at.row] + p.sparse.base);
}

Element index_at(const Parameters& p, Position at) {
    const auto& starts = p.matrix->offsets;
    return integer_element(std::ranges::upper_bound(starts, at.row) - starts.begin() - 1 +
                           p.sparse.base);
}

template <auto function, auto input_at, auto output_at>
Routine conversion(const char* name, const Function& form, const Operand& from, const Operand& to) {
    return {
        .name = name,
        .family = "row_indices",
        .functions = {form},
        .operands = {from,
                     integer("base",
                             [](const Parameters& p) -> std::int64_t { return p.sparse.base; }),
                     to},
        .call = native<function>,
        .reference =
            [](const Case& call, Snapshot& result) {
                return result.find_different(
                    [&](Position at) { return output_at(call.parameters(), at); });
            },
        .smoke_cases = {{name, long_rows<>}},
        .read_flags = read_flags,
        .draw_flags = draw_flags,
        .prepare =
            [](Case& call) {
                assign(call.dense(call.routine().operands[0].name),
                       [&](Position at) { return input_at(call.parameters(), at); });
            },
    };
}

const Registration compress(conversion<waveblas_indices_to_offsets, index_at, offset_at>(
    "indices_to_offsets", {.name = "coo2csr", .format = WAVEBLAS_COO},
    indices(input("indices", entries)), offsets(output("offsets", m + 1))));
const Registration expand(conversion<waveblas_offsets_to_indices, offset_at, index_at>(
    "offsets_to_indices", {"csr2coo"}, offsets(input("offsets", m + 1)),
    indices(output("indices", entries))));

}  // namespace
}  // namespace waveblas::clients::signature::row_indices
