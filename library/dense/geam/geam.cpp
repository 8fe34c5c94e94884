#include "dense/geam/geam.hpp"

#include "core/call_description.hpp"
#include "core/views.hpp"

using namespace waveblas;

namespace {

GeamCall with_col_major_output(GeamCall call) {
    if (is_col_major(call.c)) return call;
    for (waveblas_matrix* view : {&call.a, &call.b, &call.c}) *view = waveblas_transposed(*view);
    return call;
}

bool walks_like_output(const waveblas_matrix& input, const waveblas_matrix& c) {
    return (c.rows <= 1 || input.row_stride == c.row_stride) &&
           (c.cols <= 1 || input.col_stride == c.col_stride) &&
           (c.batch.count <= 1 ||
            (input.batch.kind == c.batch.kind && input.batch.stride == c.batch.stride));
}

void check_input(const char* name, const waveblas_matrix& input, const waveblas_matrix& c) {
    check_view(name, input, {.conjugate = true, .batch = true});
    check_same_type(name, input.type, c.type);
    check_shape(name, input, c.rows, c.cols);
    check_members(name, input.batch, c.batch);
}

void check_input_data(const char* name, const Scalar& scalar, const waveblas_matrix& input,
                      const waveblas_matrix& c) {
    if (scalar.known_to_be(0) || (scalar.on_device() && input.data == nullptr)) return;
    check_data(name, input);
    if (starts_at_output(input, c) && !walks_like_output(input, c)) {
        fail(WAVEBLAS_INVALID_VALUE, name, " shares its memory with c, but has other strides");
    }
}

CallDescription describe(const Context& context, const GeamCall& call) {
    const auto& [alpha, a, beta, b, c] = call;
    const auto is_output = [&](const waveblas_matrix& input) {
        return starts_at_output(input, call.c) && walks_like_output(input, call.c) &&
               is_col_major(input) && input.col_stride == call.c.col_stride;
    };
    auto description = CallDescription(context, join("geam", batch_suffix(c.batch)))
                           .type("r", c.type)
                           .operation("transposeA", !is_col_major(a), is_conjugated(a))
                           .operation("transposeB", !is_col_major(b), is_conjugated(b))
                           .shape("m", c.rows)
                           .shape("n", c.cols)
                           .scalar("alpha", alpha)
                           .address("a", a.data)
                           .shape("lda", leading_dimension(a))
                           .stride("stride_a", a.batch, c.batch)
                           .scalar("beta", beta)
                           .address("b", b.data)
                           .shape("ldb", leading_dimension(b))
                           .stride("stride_b", b.batch, c.batch)
                           .address("c", c.data)
                           .shape("ldc", leading_dimension(c))
                           .stride("stride_c", c.batch, c.batch)
                           .batch_count(c.batch);
    const std::string in_place = join(is_output(a) ? "A" : "", is_output(b) ? "B" : "");
    if (!in_place.empty()) description.shape("in_place", in_place);
    return description;
}

}  // namespace

void waveblas::scaled_copy(Context& context, const Scalar& alpha, const waveblas_matrix& a,
                           const waveblas_matrix& c) {
    geam_table().find({c.type})(context, with_col_major_output({alpha, a, {}, c, c}));
}

waveblas_status waveblas_geam(waveblas_handle handle, waveblas_scalar alpha, waveblas_matrix a,
                              waveblas_scalar beta, waveblas_matrix b, waveblas_matrix c) {
    return run_routine(handle, "geam", [&](Context& context) {
        check_view("c", c, {.batch = true});
        check_input("a", a, c);
        check_input("b", b, c);
        const auto launch = geam_table().find({c.type});
        const GeamCall call = with_col_major_output(
            {read_scalar("alpha", alpha, c.type), a, read_scalar("beta", beta, c.type), b, c});
        if (!is_empty(c)) {
            check_data("c", c);
            check_input_data("a", call.alpha, a, c);
            check_input_data("b", call.beta, b, c);
        }

        if (context.log) context.log->record(describe(context, call));
        if (!is_empty(c)) launch(context, call);
    });
}
