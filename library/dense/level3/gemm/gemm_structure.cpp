#include "dense/level3/gemm/gemm_structure.hpp"

#include "api/checks.hpp"
#include "dense/level3/gate/gate.hpp"
#include "dense/level3/geam/geam.hpp"
#include "dense/level3/gemm/gemm_schedule.hpp"
#include "dense/level3/trmm/trmm.hpp"

namespace waveblas {
namespace {

/// A device scalar gets a conjugated copy.
Scalar conjugated(Context& context, Scratch& scratch, Scalar scalar) {
    scalar.imag = -scalar.imag;
    if (!is_complex(scalar.type)) return scalar;
    for (const void** address : {&scalar.value, &scalar.divisor}) {
        if (*address == nullptr) continue;
        const void* const copy = scratch.take<char>(type_info(scalar.type).size);
        scaled_copy(context, Scalar{.real = 1},
                    waveblas_conjugated(as_column(*address, scalar.type, 1)),
                    as_column(copy, scalar.type, 1));
        *address = copy;
    }
    return scalar;
}

/// `a * b` and its transpose as one product, `[a b'] * [b' a]'`, whose factors overlap in one copy.
/// Returns false, with nothing launched, unless the call is real and single, and there is enough
/// scratch memory.
bool try_concatenated(Context& context, Scratch& scratch, Launcher<GemmCall> launch,
                      GemmCall call) {
    if (is_complex(call.d.type) || call.d.batch.count > 1 || is_indirect(call.a) ||
        is_indirect(call.b))
        return false;
    const int64_t n = call.a.rows, k = call.a.cols;
    const auto type = static_cast<waveblas_type>(call.a.type);
    const int size = type_info(type).size;
    const int64_t ld = round_up(n, panel_row_bytes / size);
    const char* const memory = scratch.try_take<char>(ld * 3 * k * size);
    if (memory == nullptr) return false;
    const auto columns = [&](int64_t first, int64_t count) {
        return waveblas_col_major(type, memory + first * ld * size, n, count, ld);
    };
    const Scalar one =
        (type == WAVEBLAS_F32 ? gated<float> : gated<double>)(context, scratch, call.alpha, 1);
    waveblas_matrix twice = columns(0, k), a = call.a;
    twice.batch = waveblas_strided(2, 2 * k * ld);
    a.batch = waveblas_strided(2, 0);
    scaled_copy(context, one, a, twice);
    scaled_copy(context, one, waveblas_transposed(call.b), columns(k, k));
    call.a = columns(0, 2 * k);
    call.b = waveblas_transposed(columns(k, 2 * k));
    launch(context, call);
    return true;
}

}  // namespace

void check_gemm_structures(const GemmCall& call, bool adds_mirror_image) {
    const auto& [alpha, a, b, beta, c, d] = call;
    Accepts factor = dense_input, addend = dense_input;
    factor.mirrored = !adds_mirror_image;
    addend.mirrored = addend.triangular = true;
    check_view("d", d, {.batch = true, .mirrored = true, .triangular = true});
    check_view("a", a, factor);
    check_view("b", b, factor);
    check_view("c", c, addend);
    if (has_any(c, structure_flags & ~d.flags))
        fail(WAVEBLAS_INVALID_VALUE, "c has a structure that d lacks");
    if (int{is_mirrored(a)} + int{is_mirrored(b)} + int{has_any(d, structure_flags)} > 1)
        fail(WAVEBLAS_INVALID_VALUE, "only one of a, b and d may have a structure");
    check_structured_type("a", a);
    check_structured_type("b", b);
    if (!adds_mirror_image) return;
    if (!is_mirrored(d))
        fail(WAVEBLAS_INVALID_VALUE, "d is marked neither symmetric nor Hermitian");
    check_structured_type("d", d);
    check_same_type("a", a.type, d.type);
}

void launch_with_structure(Context& context, Launcher<GemmCall> launch, const GemmCall& call,
                           bool adds_mirror_image) {
    const auto& [alpha, a, b, beta, c, d] = call;
    const bool has_product = !alpha.known_to_be(0);
    if (has_product && (is_mirrored(a) || is_mirrored(b)))
        return trmm_table().find({d.type})(context, is_mirrored(a) ? call : transposed(call));

    Scratch scratch(context);
    const bool is_hermitian = has_any(d, WAVEBLAS_HERMITIAN) && is_complex(d.type);
    const bool has_second = adds_mirror_image && has_product;
    if (has_second && concatenating_pays(context.device, call) &&
        try_concatenated(context, scratch, launch, call))
        return;
    if (has_second && !is_hermitian && adding_transpose_pays(context.device, call))
        return launch(context, adding_transpose(call));
    const Scalar second = has_second && is_hermitian ? conjugated(context, scratch, alpha) : alpha;
    launch(context, call);
    if (has_second)
        launch(context, {second, mirror_image(b, d), mirror_image(a, d), Scalar{.real = 1}, d, d});
    if (is_hermitian) make_diagonal_real(context, call);
}

}  // namespace waveblas
