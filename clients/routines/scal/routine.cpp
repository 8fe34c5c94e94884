#include "routines/common/routine.hpp"

#include <fmt/format.h>

#include "harness/errors.hpp"
#include "routines/common/parameters.hpp"
#include "routines/scal/case.hpp"

namespace waveblas::clients::scal_routine {
namespace {

using std::int64_t;

// Timing repeats a call in place thousands of times. With a factor of modulus one, the data neither
// vanishes nor overflows.
constexpr Value default_real_factor = -1;
constexpr Value default_complex_factor = {0.6, 0.8};

/// rocblas_scal_ex has eleven tuples. The library has no execution type, since a half product
/// equals the float product rounded to half.
void check_scal_types(waveblas_type alpha, waveblas_type x, waveblas_type product) {
    const bool alpha_fits = alpha == x || alpha == compute_type(x) || alpha == real_type(x);
    const bool all_half = alpha == WAVEBLAS_F16 && x == WAVEBLAS_F16 && product == WAVEBLAS_F16;
    if (all_half || (alpha_fits && product == compute_type(x))) return;
    throw Unsupported(fmt::format(
        "scal has no alpha {}, x {}, compute {}. It has all f16_r, f32_r, f64_r, f32_c or f64_c; "
        "f16_r or bf16_r computed in f32_r, with alpha in either type; and a real alpha on f32_c "
        "or f64_c",
        flag_name(alpha), flag_name(x), flag_name(product)));
}

Workload build(const Problem& p, MatrixSource& /*matrices*/) {
    const auto [alpha_flag, x_flag] =
        p.function.is_ex ? std::pair(p.a_type(), p.b_type()) : std::pair(p.b_type(), p.a_type());
    const waveblas_type type =
        arithmetic_type(p, x_flag.value_or(p.precision().value_or(WAVEBLAS_F32)));
    const waveblas_type alpha_type = alpha_flag.value_or(type);
    check_scal_types(alpha_type, type, p.compute_type().value_or(compute_type(type)));

    const int64_t n = vector_length(p);
    const Value factor =
        format_of(alpha_type).is_complex() ? default_complex_factor : default_real_factor;
    const ScalParameters parameters{.type = type,
                                    .n = n,
                                    .alpha = scalar(p, "alpha", p.alpha, factor, alpha_type),
                                    .x = vector_storage(p, type, 'x', n, Role::output),
                                    .batch_count = batch_count(p),
                                    .seed = p.seed()};
    return assemble<ScalCase>(p, parameters,
                              {{"alpha_type", flag_name(alpha_type)},
                               {"N", text(n)},
                               {"alpha", text(parameters.alpha)},
                               {"incx", text(p.incx())}});
}

void draw(Draft& draft) {
    const waveblas_type type = draft.precision();
    const waveblas_type alpha_type = draft.any_of({type, compute_type(type), real_type(type)});
    draft.set(draft.function().is_ex ? "--a_type" : "--b_type", alpha_type);
    draft.scalar("alpha", alpha_type);
    draft.x_vector(Role::output);
}

std::unique_ptr<Case> recipe(int64_t scale) {
    return std::make_unique<ScalCase>(ScalParameters{.n = 1001 * scale, .alpha = on_device});
}

const Registration scal({
    .family = "scal",
    .functions = batch_and_ex_forms("scal"),
    .build = build,
    .draw = draw,
    .recipes = {{"scal", recipe}},
});

}  // namespace
}  // namespace waveblas::clients::scal_routine
