#include "sparse/products/gemmi/gemmi.hpp"

#include "api/call_description.hpp"
#include "api/checks.hpp"
#include "sparse/primitives/conversion.hpp"
#include "sparse/products/spmm/spmm.hpp"

using namespace waveblas;

namespace {

CallDescription describe(const Context& context, const GemmiCall& call) {
    const auto& [alpha, a, b, beta, c] = call;
    auto description = CallDescription(context, "gemmi")
                           .type("r", c.type)
                           .operation("transposeA", !is_col_major(a), is_conjugated(a))
                           .operation("transposeB", lines_are_columns(b), is_conjugated(b))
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
                           .shape("orderC", is_col_major(c) ? 1 : 0);
    describe_storage(description, b);
    if (!has_offsets(b) || has_blocks(b)) description.shape("format", format_name(by_lines(b)));
    return description;
}

}  // namespace

waveblas_status waveblas_gemmi(waveblas_handle handle, waveblas_scalar alpha, waveblas_matrix a,
                               waveblas_sparse_matrix b, waveblas_scalar beta, waveblas_matrix c) {
    return run_routine(handle, "gemmi", [&](Handle& context) {
        check_view("a", a, {.conjugate = true});
        check_view("b", b, {.conjugate = true, .blocks = true, .slots = true});
        check_view("c", c);

        check_same_type("a", a.type, c.type);
        check_same_type("b", b.type, c.type);
        check_extent("a", "rows", a.rows, c.rows);
        check_shape("b", b, a.cols, c.cols);
        const waveblas_indexing indexing = indexing_of(b);
        const auto launch = gemmi_table().find({c.type, indexing.offset_type, indexing.index_type});
        GemmiCall call{read_scalar("alpha", alpha, c.type), a, b, read_scalar("beta", beta, c.type),
                       c};
        SpmmCall transposed = call.transposed();
        check_data(context, transposed,
                   {.sparse = "b", .dense = "a", .output = "c", .transposed = true});

        if (context.log) context.log->record(describe(context, call));
        if (!transposed.has_work()) return;
        Scratch scratch(context);
        transposed.read_scalars_first(context, scratch);
        if (transposed.has_terms() && c.rows > 1 && has_offsets(b) && !has_blocks(b)) {
            call.alpha = transposed.alpha;
            call.beta = transposed.beta;
            launch(context, call);
        } else {
            // spmm hands few rows, BSR and ELL, or a mere scaling, on to spmv.
            spmm_table().find({b.type, a.type, c.type})(context, transposed);
        }
    });
}
