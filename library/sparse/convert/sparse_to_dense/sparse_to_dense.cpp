#include "sparse/convert/sparse_to_dense/sparse_to_dense.hpp"

#include "sparse/primitives/conversion.hpp"
#include "sparse/primitives/entry_count.hpp"
#include "sparse/primitives/index_check.hpp"
#include "sparse/primitives/sparse_overlap.hpp"

using namespace waveblas;

namespace {

/// Waits for the stream.
int64_t fetch_offset(const Context& context, const waveblas_sparse_matrix& a, int64_t line) {
    int64_t offset = 0;  // An i32 fills its low half: every target is little-endian.
    const int32_t type = a.indexing.offset_type;
    context.fetch(&offset, advanced(a.offsets, type, line), type_info(type).size);
    return offset;
}

CallDescription describe(const Context& context, const waveblas_sparse_matrix& a,
                         const waveblas_matrix& b) {
    auto description = describe_sparse(context, join("sparse_to_dense_", format_name(a)), a)
                           .address("a", a.values)
                           .address("b", b.data)
                           .shape("order", is_col_major(b) ? 1 : 0)
                           .shape("denseld", leading_dimension(b))
                           .indexing(a.indexing);
    const bool can_read_offsets = a.offsets != nullptr && !is_empty(b);
    if (a.entries != WAVEBLAS_UNKNOWN_ENTRIES || !can_read_offsets || context.capturing())
        return description;
    return description.shape(
        "sizennz", fetch_offset(context, a, by_lines(a).rows) - fetch_offset(context, a, 0));
}

/// With no count of entries, only the offsets can tell whether the values may be null.
void check_no_entries(const Context& context, const waveblas_sparse_matrix& a) {
    if (context.capturing()) {
        fail(WAVEBLAS_INVALID_POINTER,
             "a.values is null, which during capture needs a count of entries of 0");
    }
    const UntrustedArray offsets{a.offsets, a.indexing.offset_type, by_lines(a).rows + 1};
    if (offsets.fetch(context, 0) != offsets.fetch(context, offsets.size - 1)) {
        fail(WAVEBLAS_INVALID_POINTER, "a.values is null, but the offsets span entries");
    }
}

}  // namespace

waveblas_status waveblas_sparse_to_dense(waveblas_handle handle, waveblas_sparse_matrix a,
                                         waveblas_matrix b) {
    return run_routine(handle, "sparse_to_dense", [&](Handle& context) {
        check_view("a", a, {.unknown_entries = is_format(a.format) && has_offsets(a)});
        check_view("b", b);
        check_same_type("b", b.type, a.type);
        check_shape("b", b, a.rows, a.cols);
        a.indexing = indexing_of(a);
        const auto launch =
            sparse_to_dense_table().find({a.type, a.indexing.offset_type, a.indexing.index_type});
        if (!is_empty(b)) {
            check_data("a", a);
            check_data("b", b);
            if (context.checks_indices()) check_indices(context, "a", a);
            if (a.entries == WAVEBLAS_UNKNOWN_ENTRIES && a.values == nullptr) {
                check_no_entries(context, a);
            }
            check_entries_apart(context, "a", a, "b", b);
        }

        if (context.log) context.log->record(describe(context, a, b));
        if (is_empty(b)) return;
        if (!may_have_entries(a)) {
            a.entries = 0;
        } else if (a.entries == 0) {
            a.entries = WAVEBLAS_UNKNOWN_ENTRIES;
            check_data("a", a);
        }
        launch(context, {by_lines(a), lines_are_columns(a) ? waveblas_transposed(b) : b});
    });
}
