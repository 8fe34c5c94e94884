#include "sparse/convert/sparse_convert/sparse_convert.hpp"

#include "sparse/primitives/conversion.hpp"
#include "sparse/primitives/index_check.hpp"
#include "sparse/primitives/sparse_overlap.hpp"

using namespace waveblas;

namespace {

CallDescription describe(const Context& context, const waveblas_sparse_matrix& a,
                         const waveblas_sparse_matrix& b) {
    std::string function = join(format_name(a), "2", format_name(b));
    // Without the suffix, these two are the routines that convert only the row indices.
    if (function == "coo2csr" || function == "csr2coo") function += "_matrix";
    return describe_sparse(context, function, b)
        .address("a", a.values)
        .address("b", b.values)
        .shape("action", b.values != nullptr ? 0 : 1)
        .indexing(a.indexing)
        .output_indexing(b.indexing);
}

/// Checks a view, and finds the launcher for its types.
Launcher<SparseConvertCall> check_operand(const char* name, waveblas_sparse_matrix& a) {
    check_view(name, a);
    a.indexing = indexing_of(a);
    return sparse_convert_table().find({a.type, a.indexing.offset_type, a.indexing.index_type});
}

void check_arrays_apart(waveblas_sparse_matrix a, const waveblas_sparse_matrix& b) {
    if (b.values == nullptr) a.values = nullptr;
    const SparseArrays outputs("b", b);
    SparseArrays("a", a).check_apart(outputs);
    outputs.check_apart_from_each_other();
}

}  // namespace

waveblas_status waveblas_sparse_convert(waveblas_handle handle, waveblas_sparse_matrix a,
                                        waveblas_sparse_matrix b) {
    return run_routine(handle, "sparse_convert", [&](Handle& context) {
        check_operand("a", a);
        const auto launch = check_operand("b", b);
        const bool with_values = b.values != nullptr;
        if (with_values) check_same_type("b", b.type, a.type);
        check_shape("b", b, a.rows, a.cols);
        check_extent("b", "entries", b.entries, a.entries);
        check_room_for_entries("a", a);
        check_index_range("b", b);
        if (a.entries > 0) check_arrays("a", a, with_values);
        check_arrays("b", b, with_values);
        if (a.entries > 0) check_arrays_apart(a, b);
        if (a.entries > 0 && context.checks_indices()) check_indices(context, "a", a);

        if (context.log) context.log->record(describe(context, a, b));
        if (lines_are_columns(has_offsets(b) ? b : a)) {
            a = waveblas_sparse_transposed(a);
            b = waveblas_sparse_transposed(b);
        }
        launch(context, {a, b});
    });
}
