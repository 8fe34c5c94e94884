#include "sparse/primitives/pattern_plan.hpp"

#include <tuple>

#include "runtime/integers.hpp"
#include "sparse/primitives/conversion.hpp"
#include "sparse/primitives/index_check.hpp"

namespace waveblas {
namespace {

auto storage_identity(const waveblas_sparse_matrix& a) {
    return std::tuple(a.format, a.rows, a.entries, block_side(a),
                      a.flags & (triangle_flags | WAVEBLAS_TRANSPOSED_BLOCKS));
}

/// Nothing but its arrays tells the transpose of a COO matrix from the matrix.
bool is_transpose_of(const waveblas_sparse_matrix& a, const waveblas_sparse_matrix& b) {
    return is_coordinate(a) && a.row_indices != a.col_indices && a.row_indices == b.col_indices &&
           a.col_indices == b.row_indices;
}

}  // namespace

void PatternPlan::allocate(std::span<const int64_t> bytes, std::span<void*> arrays) {
    constexpr int64_t alignment = 256;
    int64_t total = 0;
    for (const int64_t size : bytes) total += round_up(size, alignment);
    memory = Allocation::try_make(total);
    if (!memory) fail(WAVEBLAS_OUT_OF_MEMORY, "too little device memory for a plan");
    auto* next = static_cast<char*>(memory->data());
    for (size_t i = 0; i < arrays.size(); next += round_up(bytes[i++], alignment)) arrays[i] = next;
}

void PatternPlan::keep_for_launch(const Context& context) const {
    if (memory && context.capturing()) share_with_graph(context.stream, memory);
}

void check_square_operand(Context& context, const waveblas_sparse_matrix& a, Accepts accepts,
                          bool with_values) {
    accepts.blocks = true;
    check_view("a", a, accepts);
    check_index_types("a", a);
    check_extent("a", "columns", a.cols, a.rows);
    check_room_for_entries("a", a);
    if (a.rows > most_planned_rows)
        fail(WAVEBLAS_INVALID_SIZE, "a has ", a.rows, " rows, but a plan takes ",
             most_planned_rows);
    if (accepts.triangular && !has_any(a, triangle_flags))
        fail(WAVEBLAS_INVALID_VALUE, "a is marked neither lower nor upper");
    check_arrays("a", a, with_values);
    if (a.rows > 0 && context.checks_indices()) check_indices(context, "a", a);
}

const PatternPlan& check_pattern_plan(const Context& context, const waveblas_sparse_matrix& a,
                                      waveblas_analysis::Kind kind) {
    if (a.plan == nullptr || a.plan->kind != kind) {
        fail(WAVEBLAS_INVALID_VALUE, "a needs a plan from waveblas_create_",
             kind == waveblas_analysis::Kind::solve ? "solve" : "factor", "_plan");
    }
    const auto& plan = static_cast<const PatternPlan&>(*a.plan);
    if (plan.device != context.device.number)
        fail(WAVEBLAS_INVALID_VALUE, "a.plan belongs to device ", plan.device);
    if (storage_identity(a) != storage_identity(plan.subject) || is_transpose_of(a, plan.subject)) {
        fail(WAVEBLAS_INVALID_VALUE,
             "a.plan was made for a matrix of another size, format, triangle or transposition");
    }
    return plan;
}

}  // namespace waveblas

waveblas_status waveblas_get_missing_diagonal(waveblas_plan plan, int64_t* row) {
    using namespace waveblas;
    try {
        if (plan == nullptr || row == nullptr)
            fail(WAVEBLAS_INVALID_POINTER, plan == nullptr ? "plan" : "row", " is null");
        if (plan->kind == waveblas_analysis::Kind::spmv)
            fail(WAVEBLAS_INVALID_VALUE, "plan is for spmv, which has no use for the diagonal");
        *row = static_cast<const PatternPlan*>(plan)->missing_diagonal;
        return WAVEBLAS_SUCCESS;
    } catch (...) {
        return report_exception(nullptr, "get_missing_diagonal");
    }
}
