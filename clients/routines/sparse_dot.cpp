// The sum of values[e] * y[indices[e]]

#include "harness/flags/random_command.hpp"
#include "harness/references/inputs.hpp"
#include "harness/references/long_sum.hpp"

namespace waveblas::clients::signature::sparse_dot {
namespace {

void draw_flags(RandomCommand& command) {
    waveblas_type sum = command.type_or_wider(command.type);
    if (command.type == WAVEBLAS_I8) sum = command.any_of({WAVEBLAS_I32, WAVEBLAS_F32});
    if (command.type == WAVEBLAS_F32) sum = command.any_of({WAVEBLAS_F32, WAVEBLAS_F64});
    command.set("--c_type", sum);
}

Mismatch reference(const Case& call, Snapshot& result) {
    const SparseIndices& where = call.indices();
    const Format& format = result.format();
    return with_wide_type(result, [&]<class Wide>() {
        const Input<Wide> x(call, "x");
        const Input<Wide> y(call, "y");
        const Sum<Wide> sum = fold(where.entries(), [&](std::int64_t entry) {
            return product(x({entry}), y(where.position(entry)));
        });
        // A double holds a sum of products of i8 exactly.
        if (format.is_integer()) {
            return result.find_different(
                [&](Position) { return format.encode(static_cast<Value>(sum.value)); });
        }
        return Tolerance(format, sum_roundings(where.entries()))
            .check(result, {}, sum.value, sum.scale());
    });
}

waveblas_type sum_type(waveblas_type type) {
    return type == WAVEBLAS_I8 ? WAVEBLAS_I32 : type;
}

const Registration registration({
    .name = "sparse_dot",
    .functions = {{"doti"}, {"dotci"}},
    .operands = {sparse(input("x", m)).conjugated_in("dotci"),
                 input("y", m).at_indices(1) | with_op, result("result", sum_type)},
    .call = native<waveblas_sparse_dot>,
    .reference = reference,
    .flops = [](const Case& call) { return 2 * static_cast<double>(call.parameters().entries); },
    .integer_types = {WAVEBLAS_I8},
    .weight = 2,
    .smoke_cases = {{"sparse_dot", shuffled_entries<10'000>}},
    .draw_flags = draw_flags,
});

}  // namespace
}  // namespace waveblas::clients::signature::sparse_dot
