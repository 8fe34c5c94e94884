#include "sparse/convert/sparse_filter/sparse_filter.hpp"

#include "sparse/primitives/conversion.hpp"
#include "sparse/primitives/index_check.hpp"

using namespace waveblas;

namespace {

void check_operands(Context& context, SparseFilterCall& call) {
    waveblas_sparse_matrix& a = call.a;
    const StagedOutput& output = call.output;
    output.check_data(context);
    if (a.entries == 0) return;
    const bool with_values = call.tests_values() || output.writes(WAVEBLAS_VALUES);
    const bool with_indices = has_any(a, triangle_flags) || output.writes(WAVEBLAS_INDICES);
    if (!with_values) a.values = nullptr;
    check_arrays("a", a, with_values, with_indices);
    output.check_apart("a", a);
    if (context.checks_indices()) check_indices(context, "a", a);
}

}  // namespace

waveblas_status waveblas_sparse_filter(waveblas_handle handle, waveblas_sparse_matrix a,
                                       waveblas_scalar threshold, waveblas_sparse_matrix b,
                                       uint32_t parts, waveblas_result total) {
    return run_routine(handle, "sparse_filter", [&](Handle& context) {
        check_view("a", a, {.triangular = true, .unit_diagonal = true});
        check_index_types("a", a);
        const StagedOutput output(context, "b", b, parts, total);
        check_same_type("b", b.type, a.type);
        check_shape("b", b, a.rows, a.cols);
        check_room_for_entries("a", a);
        if (a.format != b.format) {
            fail(WAVEBLAS_INVALID_VALUE, "a has the format ", format_name(a), ", expected ",
                 format_name(b));
        }
        const auto launch = sparse_filter_table().find({a.type});
        SparseFilterCall call{a, read_threshold("threshold", threshold, a.type), output};
        check_operands(context, call);

        if (context.log) {
            CallDescription description =
                describe_sparse(context, join(format_name(a), "filter"), a);
            description.address("a", a.values).scalar("threshold", call.threshold);
            context.log->record(output.describe(describe_storage(description, a)));
        }
        Scratch scratch(context);
        output.read_first(context, scratch, call.threshold);
        call.a = by_lines(call.a);
        call.output.matrix = by_lines(output.matrix);
        launch(context, call);
    });
}
