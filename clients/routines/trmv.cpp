// x = op(A) * x, or inverse(op(A)) * x, where A is triangular

#include "harness/flags/blas_names.hpp"
#include "harness/references/triangular.hpp"

namespace waveblas::clients::signature::trmv {
namespace {

template <Storage storage>
void imply_storage(Problem& p) {
    imply_triangle(p, storage);
}

template <WithTriangle action>
Routine on_vector(const char* name, decltype(Routine::call) call) {
    const std::string ending = std::string(name).substr(2);
    const Operand a = input("a", n, n) | with_op | with_triangle | needs_triangle |
                      with_unit_diagonal | any_storage;
    return {
        .name = name,
        .functions = batch_forms(name) +
                     batch_forms("tb" + ending, imply_storage<Storage::banded>) +
                     batch_forms("tp" + ending, imply_storage<Storage::packed>),
        .operands = {action == WithTriangle::solve ? a | solved_with : a, update("x", n)},
        .call = call,
        .reference = [](const Case& subject,
                        Snapshot& x) { return triangular_reference(subject, x, action, "x"); },
        .flops = [](const Case& subject) { return triangular_flops(subject, 1); },
        .takes_halves = false,
        .weight = 2,
        .smoke_cases = {{name,
                         [](std::int64_t scale) { return Parameters{.n = 100 + 40 * scale}; }}},
    };
}

const Registration products(on_vector<WithTriangle::multiply>("trmv", native<waveblas_trmv>));
const Registration solves(on_vector<WithTriangle::solve>("trsv", native<waveblas_trsv>));

}  // namespace
}  // namespace waveblas::clients::signature::trmv
