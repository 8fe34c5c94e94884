#include "sparse/convert/dense_to_sparse/dense_to_sparse.hpp"

#include "sparse/convert/count_nonzeros/count_nonzeros.hpp"
#include "sparse/primitives/conversion.hpp"
#include "sparse/primitives/index_check.hpp"
#include "sparse/primitives/sparse_overlap.hpp"

using namespace waveblas;

namespace {

CallDescription describe(const Context& context, const waveblas_matrix& a,
                         const waveblas_vector& counts, const waveblas_sparse_matrix& b) {
    auto description = describe_sparse(context, join("dense2", format_name(b)), b)
                           .address("a", a.data)
                           .shape("order", is_col_major(a) ? 1 : 0)
                           .shape("denseld", leading_dimension(a))
                           .address("b", b.values)
                           .indexing(b.indexing);
    if (counts.data == nullptr) return description.shape("counts", "absent");
    return description.address("counts", counts.data);
}

/// Checking mode counts again.
void check_against_recount(Context& context, const DenseToSparseCall& call) {
    const waveblas_vector& counts = call.counts;
    Scratch scratch(context);
    waveblas_vector recounted = counts;
    if (counts.data != nullptr)
        recounted.data = scratch.take<char>(counts.size * type_info(counts.type).size);
    const waveblas_result total = waveblas_device_result(WAVEBLAS_I64, scratch.take<int64_t>(1));
    count_nonzeros_table().find({call.a.type, total.type})(context, {call.a, recounted, total});
    if (counts.data != nullptr) {
        check_equal(context, scratch, "counts", {counts.data, counts.type, counts.size},
                    recounted.data);
    }
    if (call.b.entries == WAVEBLAS_UNKNOWN_ENTRIES) return;
    check_extent("b", "entries", call.b.entries,
                 UntrustedArray{total.data, total.type, 1}.fetch(context, 0));
}

/// Waits for the stream.
int64_t count_entries(Context& context, const waveblas_matrix& a) {
    int64_t entries = 0;
    const waveblas_result total = waveblas_host_result(WAVEBLAS_I64, &entries);
    count_nonzeros_table().find({a.type, total.type})(context, {a, {}, total});
    return entries;
}

/// Null values of unknown count ask for the offsets alone. Otherwise arrays of unknown length may
/// be null, or start inside others, only if there are no entries.
void check_outputs(Context& context, const waveblas_matrix& a, waveblas_sparse_matrix b) {
    if (b.entries == WAVEBLAS_UNKNOWN_ENTRIES && b.values == nullptr && has_offsets(b))
        b.entries = 0;
    if (b.entries == WAVEBLAS_UNKNOWN_ENTRIES) {
        const SparseArrays arrays("b", b);
        if (b.values != nullptr && !arrays.overlap(a) && !arrays.overlap_each_other()) return;
        if (is_empty(a)) {
            b.entries = 0;
        } else if (!context.capturing()) {
            b.entries = count_entries(context, a);
        }
        if (b.entries != 0) check_pointer("b", "values", b.values, alignment_of(b.type));
    }
    const SparseArrays arrays("b", b);
    arrays.check_apart("a", a);
    arrays.check_apart_from_each_other();
}

}  // namespace

waveblas_status waveblas_dense_to_sparse(waveblas_handle handle, waveblas_matrix a,
                                         waveblas_vector counts, waveblas_sparse_matrix b) {
    return run_routine(handle, "dense_to_sparse", [&](Handle& context) {
        check_view("a", a);
        check_view("b", b, {.unknown_entries = true});
        check_same_type("b", b.type, a.type);
        check_shape("b", b, a.rows, a.cols);
        b.indexing = indexing_of(b);
        const auto launch =
            dense_to_sparse_table().find({a.type, b.indexing.offset_type, b.indexing.index_type});
        check_index_range("b", b);
        const DenseToSparseCall call{lines_are_columns(b) ? waveblas_transposed(a) : a, counts,
                                     by_lines(b)};
        check_counts(counts, call.a);
        if (!is_empty(a)) check_data("a", a);
        if (is_coordinate(b) && b.entries > 0) check_room_for_entries("b", b);
        check_arrays("b", b, true);
        check_outputs(context, a, b);
        if (context.checks_indices()) check_against_recount(context, call);

        if (context.log) context.log->record(describe(context, a, counts, b));
        launch(context, call);
    });
}
