#include "sparse/products/spmv/plan.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include "api/checks.hpp"
#include "api/handle.hpp"
#include "sparse/primitives/index_check.hpp"

using namespace waveblas;

namespace {

/// All that the boundaries depend on, but for the contents of the offsets.
auto identity_of(const waveblas_sparse_matrix& lines) {
    return std::tuple(lines.format, lines.offsets, lines.rows, lines.cols, lines.entries,
                      indexing_of(lines).offset_type, lines.indexing.base);
}

void analyse(Context& context, SpmvPlan& plan) {
    plan.schedule = schedule_sums(context.device, plan.lines, 1);
    std::vector<Boundary> boundaries(plan.schedule.partitions + 1);
    const size_t bytes = boundaries.size() * sizeof(Boundary);
    plan.boundaries = Allocation::try_make(bytes);
    if (!plan.boundaries) fail(WAVEBLAS_OUT_OF_MEMORY, "too little device memory for a plan");
    auto* const memory = static_cast<Boundary*>(plan.boundaries->data());
    find_boundaries(context, plan.lines, plan.schedule, memory);
    // If no line is split, products need no scratch memory.
    context.fetch(boundaries.data(), memory, bytes);
    plan.schedule.may_split = std::ranges::any_of(boundaries, &Boundary::splits);
}

}  // namespace

void waveblas::check_plan(const Context& context, const char* name,
                          const waveblas_sparse_matrix& a) {
    const SpmvPlan* const plan = plan_of<SpmvPlan>(a);
    if (plan == nullptr) return;
    if (plan->device != context.device.number) {
        fail(WAVEBLAS_INVALID_VALUE, name, ".plan belongs to device ", plan->device);
    }
    waveblas_sparse_matrix lines = by_lines(a);
    if (is_coordinate(a) && a.rows != plan->lines.rows) lines = waveblas_sparse_transposed(a);
    if (identity_of(lines) != identity_of(plan->lines)) {
        fail(WAVEBLAS_INVALID_VALUE, name,
             ".plan was made for a matrix of another size or with other offsets");
    }
}

const Boundary* waveblas::boundaries_for_launch(const Context& context, const SpmvPlan& plan) {
    if (context.capturing()) share_with_graph(context.stream, plan.boundaries);
    return static_cast<const Boundary*>(plan.boundaries->data());
}

waveblas_status waveblas_create_spmv_plan(waveblas_handle handle, waveblas_sparse_matrix a,
                                          waveblas_plan* plan) {
    if (plan != nullptr) *plan = nullptr;
    return run_routine(handle, "create_spmv_plan", [&](Handle& context) {
        if (plan == nullptr) fail(WAVEBLAS_INVALID_POINTER, "plan is null");
        check_view("a", a, {.conjugate = true, .mirrored = true});
        check_index_types("a", a);
        context.require_waiting();
        auto made = std::make_unique<SpmvPlan>(context.device.number, by_lines(a));
        if (has_offsets(a) && a.entries > 0) {
            check_pointer("a", "offsets", a.offsets, alignment_of(a.indexing.offset_type));
            if (context.checks_indices()) {
                check_offsets(context, "a.offsets",
                              {a.offsets, a.indexing.offset_type, made->lines.rows + 1},
                              a.indexing.base, a.entries);
            }
            analyse(context, *made);
        }
        *plan = made.release();
    });
}
