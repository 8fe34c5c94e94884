#include "sparse/products/spmm/spmm.hpp"

#include "api/call_description.hpp"
#include "api/checks.hpp"
#include "sparse/primitives/conversion.hpp"

using namespace waveblas;

namespace {

CallDescription describe(const Context& context, const SpmmCall& call) {
    const auto& [alpha, a, b, beta, c] = call;
    CallDescription description(context, join(format_name(a), "mm", batch_suffix(c.batch)));
    waveblas_batch entries = a.batch;
    if (a.index_stride == 0 && entries.stride != 0) description.shape("share_a", "pattern");
    if (a.index_stride != 0 && entries.stride == 0) {
        description.shape("share_a", "values");
        entries.stride = a.index_stride;
    }
    if (a.index_stride != 0 && a.index_stride != entries.stride) {
        description.shape("stride_indices", a.index_stride);
    }
    const int64_t usual_offset_stride = a.index_stride != 0 ? count_lines(a) + 1 : 0;
    if (has_offsets(a) && a.offset_stride != usual_offset_stride) {
        description.shape("stride_offsets", a.offset_stride);
    }
    description.type("r", c.type)
        .type("a_type", a.type)
        .operation("transposeA", false, is_conjugated(a))
        .operation("transposeB", false, is_conjugated(b))
        .shape("m", c.rows)
        .shape("n", c.cols)
        .shape("k", a.cols)
        .shape("sizennz", a.entries)
        .scalar("alpha", alpha)
        .address("a", a.values)
        .batch("a", entries, c.batch)
        .matrix("b", b, c.batch)
        .shape("orderB", is_col_major(b) ? 1 : 0)
        .scalar("beta", beta)
        .matrix("c", c, c.batch)
        .shape("orderC", is_col_major(c) ? 1 : 0);
    if (is_mirrored(a)) description.shape("kind", symmetry_name(a));
    return describe_storage(description, a).batch_count(c.batch);
}

void check_strided(const char* name, const waveblas_matrix& a) {
    if (a.batch.kind == WAVEBLAS_BATCH_POINTERS) {
        fail(WAVEBLAS_INVALID_VALUE, name, " cannot be a batch of pointers");
    }
}

}  // namespace

waveblas_status waveblas_spmm(waveblas_handle handle, waveblas_scalar alpha,
                              waveblas_sparse_matrix a, waveblas_matrix b, waveblas_scalar beta,
                              waveblas_matrix c) {
    return run_routine(handle, "spmm", [&](Handle& context) {
        check_view(
            "a", a,
            {.conjugate = true, .batch = true, .mirrored = true, .blocks = true, .slots = true});
        check_view("b", b, dense_input);
        check_view("c", c, dense_output);
        check_strided("b", b);
        check_strided("c", c);
        check_members("a", a.batch, c.batch);
        check_members("b", b.batch, c.batch);
        check_extent("a", "rows", a.rows, c.rows);
        check_shape("b", b, a.cols, c.cols);
        check_index_types("a", a);
        const auto launch = spmm_table().find({a.type, b.type, c.type});
        SpmmCall call{read_scalar("alpha", alpha, c.type), a, b, read_scalar("beta", beta, c.type),
                      c};
        check_data(context, call, {"a", "b", "c"});

        if (context.log) context.log->record(describe(context, call));
        if (!call.has_work()) return;
        Scratch scratch(context);
        call.read_scalars_first(context, scratch);
        launch(context, call);
    });
}
