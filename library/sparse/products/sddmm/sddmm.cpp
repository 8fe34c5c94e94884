#include "sparse/products/sddmm/sddmm.hpp"

#include <algorithm>

#include "sparse/primitives/conversion.hpp"
#include "sparse/primitives/entry_count.hpp"
#include "sparse/primitives/index_check.hpp"
#include "sparse/primitives/sparse_overlap.hpp"

using namespace waveblas;

namespace {

CallDescription describe(const Context& context, const SddmmCall& call) {
    const auto& [alpha, a, b, beta, c] = call;
    return describe_sparse(context, join("sddmm_", format_name(c)), c)
        .shape("k", a.cols)
        .operation("transposeA", !is_col_major(a), is_conjugated(a))
        .operation("transposeB", !is_col_major(b), is_conjugated(b))
        .scalar("alpha", alpha)
        .matrix("a", a, c.batch)
        .matrix("b", b, c.batch)
        .scalar("beta", beta)
        .address("c", c.values)
        .indexing(indexing_of(c));
}

void check_operands(Context& context, const SddmmCall& call) {
    const auto& [alpha, a, b, beta, c] = call;
    waveblas_sparse_matrix with_entries = c;
    with_entries.entries = std::max<int64_t>(1, c.entries);
    check_data("c", with_entries);
    SparseArrays("c", c).check_apart_from_each_other();
    if (a.cols > 0 && !alpha.known_to_be(0)) {
        for (const auto& [name, factor] : {std::pair("a", a), std::pair("b", b)}) {
            check_data(name, factor);
            check_apart(name, factor, {"c", ".values"}, values_of(c));
        }
    }
    if (context.checks_indices()) check_indices(context, "c", c);
}

}  // namespace

waveblas_status waveblas_sddmm(waveblas_handle handle, waveblas_scalar alpha, waveblas_matrix a,
                               waveblas_matrix b, waveblas_scalar beta, waveblas_sparse_matrix c) {
    return run_routine(handle, "sddmm", [&](Handle& context) {
        check_view("a", a, {.conjugate = true});
        check_view("b", b, {.conjugate = true});
        check_view("c", c);
        check_index_types("c", c);
        check_same_type("a", a.type, c.type);
        check_same_type("b", b.type, c.type);
        check_extent("a", "rows", a.rows, c.rows);
        check_shape("b", b, a.cols, c.cols);
        check_room_for_entries("c", c);
        const auto launch = sddmm_table().find({c.type});
        SddmmCall call{read_scalar("alpha", alpha, c.type), a, b, read_scalar("beta", beta, c.type),
                       c};
        if (may_have_entries(c)) check_operands(context, call);

        if (context.log) context.log->record(describe(context, call));
        if (!may_have_entries(c)) return;
        Scratch scratch(context);
        read_first(context, scratch, call.alpha, values_of(c));
        read_first(context, scratch, call.beta, values_of(c));
        if (lines_are_columns(c)) {
            call.a = waveblas_transposed(b);
            call.b = waveblas_transposed(a);
            call.c = waveblas_sparse_transposed(c);
        }
        launch(context, call);
    });
}
