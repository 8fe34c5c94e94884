#include "sparse/gemmi/gemmi.hpp"

#include "core/call_description.hpp"
#include "core/views.hpp"
#include "dense/geam/geam.hpp"
#include "sparse/common/index_check.hpp"

using namespace waveblas;

namespace {

CallDescription describe(const Context& context, const GemmiCall& call) {
    const auto& [alpha, a, b, beta, c] = call;
    return CallDescription(context, "gemmi")
        .type("r", c.type)
        .operation("transposeA", !is_col_major(a), is_conjugated(a))
        .operation("transposeB", b.format == WAVEBLAS_CSC, is_conjugated(b))
        .shape("m", c.rows)
        .shape("n", c.cols)
        .shape("k", a.cols)
        .shape("sizennz", b.entries)
        .scalar("alpha", alpha)
        .address("a", a.data)
        .shape("lda", leading_dimension(a))
        .address("b", b.values)
        .scalar("beta", beta)
        .address("c", c.data)
        .shape("ldc", leading_dimension(c))
        .shape("orderC", is_col_major(c) ? 1 : 0)
        .indexing(b.indexing);
}

}  // namespace

waveblas_status waveblas_gemmi(waveblas_handle handle, waveblas_scalar alpha, waveblas_matrix a,
                               waveblas_sparse_matrix b, waveblas_scalar beta, waveblas_matrix c) {
    return run_routine(handle, "gemmi", [&](Context& context) {
        check_view("a", a, {.conjugate = true});
        check_view("b", b, {.conjugate = true});
        check_view("c", c);
        if (b.format == WAVEBLAS_COO) fail(WAVEBLAS_INVALID_VALUE, "b is COO, expected CSR or CSC");
        check_same_type("a", a.type, c.type);
        check_same_type("b", b.type, c.type);
        check_extent("a", "rows", a.rows, c.rows);
        check_shape("b", b, a.cols, c.cols);
        const auto launch =
            gemmi_table().find({c.type, b.indexing.offset_type, b.indexing.index_type});
        const GemmiCall call{read_scalar("alpha", alpha, c.type), a, b,
                             read_scalar("beta", beta, c.type), c};
        const bool has_product =
            !is_empty(c) && a.cols > 0 && b.entries > 0 && !call.alpha.known_to_be(0);
        if (!is_empty(c)) check_data("c", c);
        if (has_product) {
            check_data("a", a);
            check_data("b", b);
            if (a.data == c.data) fail(WAVEBLAS_INVALID_VALUE, "a shares its memory with c");
            if (context.checks_indices()) check_indices(context, "b", b);
        }

        if (context.log) context.log->record(describe(context, call));
        if (has_product) {
            launch(context, call);
        } else if (!is_empty(c) && !call.beta.known_to_be(1)) {
            scaled_copy(context, call.beta, c, c);
        }
    });
}
