#include "harness/routine.hpp"

namespace waveblas::clients {
namespace {

std::vector<Routine>& registered() {
    static std::vector<Routine> all;
    return all;
}

}  // namespace

bool Routine::has(Operand::Kind kind) const {
    return find([&](const Operand& each) { return each.kind == kind; }) != nullptr;
}

bool Routine::has(Operand::Trait trait) const {
    return find([&](const Operand& each) { return each.has(trait); }) != nullptr;
}

bool Routine::has(waveblas_batch_kind form) const {
    return std::ranges::count(functions, form, &Function::batch) != 0;
}

bool Routine::has_values() const {
    return find([](const Operand& each) { return each.is_dense() || each.is_sparse(); }) != nullptr;
}

bool Routine::has_mirrored_factors() const {
    return find([](const Operand& each) {
               return each.is_dense() && each.has(Operand::with_symmetry) &&
                      !each.has(Operand::with_triangle);
           }) != nullptr;
}

bool Routine::uses(Dim::Size size) const {
    const auto is_it = [&](const Dim& dim) { return dim.usual == size || dim.other == size; };
    return find([&](const Operand& each) { return is_it(each.rows) || is_it(each.cols); }) !=
           nullptr;
}

void Routine::take_sizes_from_matrix(Parameters& p) const {
    const Operand* holder = find(&Operand::holds_entries);
    if (!p.matrix && holder != nullptr)
        throw std::invalid_argument("the case has no sparse matrix");
    if (!p.matrix) return;
    const Operand a = holder != nullptr ? *holder : signature::input("a", dim::m, dim::n);
    const Shape applied = stored_shape(a.op(p), {p.matrix->rows, p.matrix->cols});
    p.*a.rows.in(p) = applied.rows;
    p.*a.cols.in(p) = applied.cols;
    p.entries = p.matrix->entries();
}

Registration::Registration(Routine routine) {
    if (routine.family.empty()) routine.family = routine.name;
    // The order of linking must not decide which case a property test's number stands for.
    const auto place = std::ranges::upper_bound(registered(), routine.name, {}, &Routine::name);
    registered().insert(place, std::move(routine));
}

const std::vector<Routine>& routines() {
    return registered();
}

const Routine& routine_named(std::string_view name) {
    const auto found = std::ranges::find(routines(), name, &Routine::name);
    if (found == routines().end())
        throw std::logic_error("no routine is called " + std::string(name));
    return *found;
}

}  // namespace waveblas::clients
