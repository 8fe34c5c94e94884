// The non-zeros in each row of a dense matrix, and in all. For CSC, those in each column

#include "harness/flags/flag_reader.hpp"
#include "harness/flags/random_command.hpp"

namespace waveblas::clients::signature::count_nonzeros {
namespace {

void read_flags(FlagReader& flags) {
    if (flags.problem.counts() != Counts::counted_first) return;
    throw std::invalid_argument("nnz's --counts are given or absent");
}

void draw_flags(RandomCommand& command) {
    command.set("--c_type", command.any_of({WAVEBLAS_I32, WAVEBLAS_I64}));
    if (command.one_in(4)) return command.set("--counts", "absent");
    command.set("--indextype", command.any_of({"s", "d"}));
}

void transpose_for_columns(Case& call) {
    if (call.parameters().sparse.format != WAVEBLAS_CSC) return;
    call.arguments()["a"] = waveblas_transposed(call.arguments().matrix("a"));
}

Mismatch reference(const Case& call, Snapshot& result) {
    const Parameters& p = call.parameters();
    if (p.counts != Counts::absent) {
        Mismatch found =
            find_different("counts", call.dense("counts"), call.expanded().counts(p.sparse.format));
        if (found) return found;
    }
    return result.find_different(
        [&](Position) { return integer_element(std::ssize(call.expanded().nonzeros())); });
}

const Registration registration({
    .name = "count_nonzeros",
    .functions = {{"nnz"}},
    .operands = {input("a", m, n) | dense_side | either_order,
                 offsets(output("counts", lines)) | may_be_null,
                 result("total", [](waveblas_type) { return WAVEBLAS_I32; })},
    .call = native<waveblas_count_nonzeros>,
    .reference = reference,
    .integer_types = {WAVEBLAS_I8, WAVEBLAS_I32},
    .smoke_cases = {{"count_nonzeros", long_rows<>}},
    .read_flags = read_flags,
    .draw_flags = draw_flags,
    .prepare = transpose_for_columns,
});

}  // namespace
}  // namespace waveblas::clients::signature::count_nonzeros
