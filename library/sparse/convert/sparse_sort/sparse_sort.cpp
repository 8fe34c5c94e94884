#include "sparse/convert/sparse_sort/sparse_sort.hpp"

#include "sparse/primitives/conversion.hpp"
#include "sparse/primitives/index_check.hpp"
#include "sparse/primitives/sparse_overlap.hpp"

using namespace waveblas;

namespace {

CallDescription describe(const Context& context, const waveblas_sparse_matrix& a) {
    return describe_sparse(context, join(format_name(a), "sort"), a)
        .address("a", a.values)
        .shape("action", a.values != nullptr ? 0 : 1)
        .indexing(a.indexing);
}

}  // namespace

waveblas_status waveblas_sparse_sort(waveblas_handle handle, waveblas_sparse_matrix a) {
    return run_routine(handle, "sparse_sort", [&](Handle& context) {
        check_view("a", a);
        a.indexing = indexing_of(a);
        const auto launch =
            sparse_sort_table().find({a.type, a.indexing.offset_type, a.indexing.index_type});
        check_room_for_entries("a", a);
        if (a.entries > 0) {
            check_arrays("a", a, a.values != nullptr);
            SparseArrays("a", a).check_apart_from_each_other();
            if (context.checks_indices()) check_indices(context, "a", a);
        }

        if (context.log) context.log->record(describe(context, a));
        if (a.entries > 0) launch(context, {by_lines(a)});
    });
}
