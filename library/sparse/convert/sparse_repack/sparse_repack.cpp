#include "sparse/convert/sparse_repack/sparse_repack.hpp"

#include "runtime/integers.hpp"
#include "sparse/primitives/conversion.hpp"
#include "sparse/primitives/index_check.hpp"

using namespace waveblas;

namespace {

constexpr Accepts any_format{.blocks = true, .slots = true};

void check_formats(const waveblas_sparse_matrix& a, const waveblas_sparse_matrix& b) {
    if (!is_padded(a) && !is_padded(b)) {
        fail(WAVEBLAS_INVALID_VALUE, "a is ", format_name(a), " and b is ", format_name(b),
             ", which waveblas_sparse_convert takes");
    }
    if (has_slots(a) && lines_are_columns(a) != lines_are_columns(b)) {
        fail(WAVEBLAS_INVALID_VALUE, "a is ", format_name(a), ", whose lines cross those of b in ",
             format_name(b));
    }
}

/// The width that ELL needs follows from offsets alone.
bool only_measures_lines(const waveblas_sparse_matrix& a, const waveblas_sparse_matrix& b,
                         uint32_t parts) {
    return parts == WAVEBLAS_OFFSETS && has_slots(b) && has_offsets(a) && !has_blocks(a) &&
           lines_are_columns(a) == lines_are_columns(b);
}

CallDescription describe(const Context& context, const SparseRepackCall& call) {
    const waveblas_sparse_matrix& b = call.output.matrix;
    CallDescription description =
        describe_sparse(context, join(format_name(call.a), "2", format_name(b)), call.a);
    describe_storage(description.address("a", call.a.values), call.a);
    if (has_blocks(b)) {
        description.shape("blockdimB", block_side(b))
            .shape("directionB", has_any(b, WAVEBLAS_TRANSPOSED_BLOCKS) ? 1 : 0);
    }
    return call.output.describe(description);
}

}  // namespace

waveblas_status waveblas_sparse_repack(waveblas_handle handle, waveblas_sparse_matrix a,
                                       waveblas_sparse_matrix b, uint32_t parts,
                                       waveblas_result total) {
    return run_routine(handle, "sparse_repack", [&](Handle& context) {
        check_view("a", a, any_format);
        check_index_types("a", a);
        SparseRepackCall call{a, StagedOutput(context, "b", b, parts, total, any_format)};
        check_formats(a, b);
        check_same_type("b", b.type, a.type);
        check_shape("b", b, round_up(a.rows, block_side(b)), round_up(a.cols, block_side(b)));
        if (!has_slots(a)) check_room_for_entries("a", a);
        const auto launch = sparse_repack_table().find({a.type});
        call.output.check_data(context);
        if (!call.output.writes(WAVEBLAS_VALUES)) call.a.values = nullptr;
        if (a.entries > 0) {
            check_arrays("a", a, call.output.writes(WAVEBLAS_VALUES),
                         !only_measures_lines(a, b, parts));
            call.output.check_apart("a", call.a);
            if (context.checks_indices()) check_indices(context, "a", a);
        }

        if (context.log) context.log->record(describe(context, call));
        if (lines_are_columns(b)) {
            call.a = waveblas_sparse_transposed(call.a);
            call.output.matrix = waveblas_sparse_transposed(call.output.matrix);
        }
        launch(context, call);
    });
}
