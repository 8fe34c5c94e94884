// A = alpha * x * transpose(y) + A; ger2 also adds the mirror image of the product

#include "harness/flags/blas_names.hpp"
#include "harness/references/inputs.hpp"

namespace waveblas::clients::signature::ger {
namespace {

template <bool adds_mirror_image>
Mismatch reference(const Case& call, Snapshot& result) {
    const bool is_hermitian = call.structure("a").symmetry == Symmetry::hermitian;
    return with_wide_type(result, [&]<class Wide>() {
        const auto alpha = scalar_of<Wide>(call, "alpha");
        const DecodedInput<Wide> x(call, "x");
        const DecodedInput<Wide> y(call, "y");
        const Input<Wide> a(call, "a");
        const auto term = [&](std::int64_t row, std::int64_t col, std::int64_t member) {
            return product(alpha, x({row, 0, member}), y({col, 0, member}));
        };
        return compare_each(result, adds_mirror_image ? 4 : 3, [&](Position at) {
            Sum<Wide> sum = term(at.row, at.col, at.member) + product(a(at));
            Sum<Wide> image = adds_mirror_image ? term(at.col, at.row, at.member) : Sum<Wide>{};
            if constexpr (!std::is_floating_point_v<Wide>) {
                if (is_hermitian) image.value = std::conj(image.value);
            }
            sum += image;
            if (is_hermitian && at.row == at.col) sum.value = std::real(sum.value);
            return sum;
        });
    });
}

Parameters small(std::int64_t scale) {
    return {.m = 70, .n = 9 * scale, .alpha = device_scalar};
}

/// In an update of rank 1, y is x.
template <int rank, Storage storage, Symmetry symmetry>
void imply_update(Problem& p) {
    imply_triangle(p, storage, symmetry);
    p.has_twins = rank == 1;
    p.conjugate_x = false;
    p.conjugate_y = symmetry == Symmetry::hermitian;
    if (rank == 1 && symmetry == Symmetry::hermitian) p.alpha.imag = 0;
}

template <int rank>
Functions blas_names() {
    const std::string ending = rank == 1 ? "r" : "r2";
    return batch_forms("sy" + ending, imply_update<rank, Storage::full, Symmetry::symmetric>) +
           batch_forms("sp" + ending, imply_update<rank, Storage::packed, Symmetry::symmetric>) +
           batch_forms("he" + ending, imply_update<rank, Storage::full, Symmetry::hermitian>) +
           batch_forms("hp" + ending, imply_update<rank, Storage::packed, Symmetry::hermitian>);
}

Operand updated(Dim rows) {
    return update("a", rows, n).unless_zero("alpha") | with_triangle | with_symmetry |
           with_unit_diagonal | any_storage;
}

const Registration rank_1({
    .name = "ger",
    .functions = batch_forms("ger") + batch_forms("geru") + batch_forms("gerc") + blas_names<1>(),
    .operands = {scalar("alpha"), input("x", m).times("alpha") | with_op,
                 input("y", n).times("alpha").conjugated_in("gerc").twin_of("x") | with_op,
                 updated(m)},
    .call = native<waveblas_ger>,
    .reference = reference<false>,
    .flops = [](const Case& call) { return flops_per_element(call, 2, 8); },
    .weight = 2,
    .smoke_cases = {{"ger", small}},
});

const Registration rank_2({
    .name = "ger2",
    .functions = batch_forms("ger2") + blas_names<2>(),
    .operands = {scalar("alpha"), input("x", n).times("alpha") | with_op,
                 input("y", n).times("alpha") | with_op, updated(n) | needs_symmetry},
    .call = native<waveblas_ger2>,
    .reference = reference<true>,
    .flops = [](const Case& call) { return flops_per_element(call, 4, 16); },
    .takes_halves = false,
    .smoke_cases = {{"ger2", small}},
});

}  // namespace
}  // namespace waveblas::clients::signature::ger
