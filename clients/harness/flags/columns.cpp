// The columns in which the bench prints the arguments of a call.
#include <fmt/format.h>

#include <algorithm>

#include "harness/flags/flag_reader.hpp"

namespace waveblas::clients {
namespace {

void add_structure(Columns& columns, const Structure& structure) {
    if (structure.triangle != Triangle::whole)
        columns.emplace_back("uplo", name_of(triangle_names, structure.triangle));
    if (structure.unit_diagonal) columns.emplace_back("diag", name_of(diagonal_names, true));
    if (structure.symmetry != Symmetry::general)
        columns.emplace_back("kind", name_of(symmetry_names, structure.symmetry));
    if (structure.storage != Storage::full)
        columns.emplace_back("storage", name_of(storage_names, structure.storage));
    if (structure.storage != Storage::banded) return;
    columns.emplace_back("KL", text(structure.kl));
    columns.emplace_back("KU", text(structure.ku));
}

void add_options(Columns& columns, const Operand& operand, const Parameters& p) {
    if (operand.name == "result") columns.emplace_back("result_type", flag_name(operand.type(p)));
    if (operand.has(Operand::with_op) && operand.cols.usual != nullptr) {
        columns.emplace_back(operand.capital_after("trans"), flag_name(operand.op(p)));
    }
    if (operand.is_structured(p)) add_structure(columns, operand.structure(p));
    if (!operand.is_sparse()) return;
    if (operand.has(Operand::with_triangle) && p.triangle != Triangle::whole)
        columns.emplace_back("uplo", name_of(triangle_names, p.triangle));
    if (operand.has(Operand::with_triangle))
        columns.emplace_back("diag", name_of(diagonal_names, p.unit_diagonal));
    if (operand.has(Operand::staged)) columns.emplace_back("parts", text(p.parts));
    if (operand.needs_plan())
        columns.emplace_back("plan", name_of(truth_names, !p.plans_in_each_call));
    if (operand.kind == Operand::sparse_matrix && !operand.has(Operand::further) &&
        has_blocks(operand.as_sparse(p).format)) {
        columns.emplace_back(operand.has(Operand::converted) ? "blockdimB" : "blockdim",
                             text(operand.as_sparse(p).blocks.side));
    }
    if (operand.has(Operand::with_symmetry))
        columns.emplace_back("kind", name_of(symmetry_names, p.symmetry));
}

void add_layout(Columns& columns, const Operand& operand, const Parameters& p) {
    if (operand.is_twin(p) || operand.numbers_letter != 0) return;
    const std::string name(operand.name);
    if (operand.kind == Operand::scalar) {
        const Value value = operand.as_scalar(p).value;
        columns.emplace_back(name, value.imag() == 0
                                       ? fmt::format("{:g}", value.real())
                                       : fmt::format("({:g}: {:g})", value.real(), value.imag()));
    } else if (operand.kind == Operand::vector) {
        columns.emplace_back("inc" + name, text(operand.as_vector(p).increment));
    } else if (operand.kind == Operand::matrix) {
        const MatrixStorage& storage = operand.as_matrix(p);
        columns.emplace_back(operand.has(Operand::dense_side) ? "ld" : "ld" + name,
                             text(storage.ld));
        if (!operand.has(Operand::either_order)) return;
        columns.emplace_back(operand.order_heading,
                             storage.order == Order::col_major ? "column" : "row");
    } else if (operand.kind == Operand::sparse_vector) {
        constexpr const char* patterns[] = {"consecutive", "sorted", "permutation", "repeating"};
        columns.emplace_back("pattern", patterns[static_cast<int>(p.pattern)]);
    }
}

}  // namespace

Columns describe(const Routine& routine, const FlagReader& flags) {
    const Parameters& p = flags.parameters;
    const bool has_matrix = !flags.matrix_origin.empty();
    const bool has_sparse_vector = routine.has(Operand::sparse_vector);

    Columns columns = flags.columns;
    for (const Operand& operand : routine.operands) add_options(columns, operand, p);
    if (routine.uses(&Parameters::m)) columns.emplace_back("M", text(p.m));
    if (routine.uses(&Parameters::n) || has_matrix) columns.emplace_back("N", text(p.n));
    if (routine.uses(&Parameters::k)) columns.emplace_back("K", text(p.k));
    if (has_matrix || has_sparse_vector) columns.emplace_back("nnz", text(p.entries));
    for (const Operand& operand : routine.operands) add_layout(columns, operand, p);
    if (routine.has(Operand::with_plan))
        columns.emplace_back("plan", name_of(truth_names, p.planned));
    if (routine.has(Operand::may_be_null) && !routine.has(Operand::offsets)) {
        columns.emplace_back("action", name_of(truth_names, p.pattern_only));
    }
    if (has_matrix) columns.emplace_back("matrix", flags.matrix_origin);
    if (flags.problem.function.batch != WAVEBLAS_BATCH_NONE)
        columns.emplace_back("batch_count", text(p.batch_count));

    std::vector<std::string_view> leading = routine.leading_columns;
    if (has_sparse_vector) leading = {"M", "nnz", "incy", "pattern"};
    auto place = columns.begin();
    for (const std::string_view name : leading) {
        const auto found =
            std::ranges::find(place, columns.end(), name, &Columns::value_type::first);
        if (found != columns.end()) std::rotate(place++, found, found + 1);
    }

    // It is what -r gives: for a sparse product, the type of the output.
    waveblas_type type = p.sparse_type ? p.output_type.value_or(p.type) : p.type;
    if (routine.has(Operand::indices)) type = p.sparse.index_type;
    columns.insert(columns.begin(),
                   {{"function", flags.problem.function.name}, {"type", flag_name(type)}});
    return columns;
}

}  // namespace waveblas::clients
