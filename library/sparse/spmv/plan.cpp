#include "sparse/spmv/plan.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include "core/checks.hpp"
#include "sparse/common/index_check.hpp"

using namespace waveblas;

namespace {

/// All that the borders depend on, but for the contents of the offsets.
auto identity_of(const waveblas_sparse_matrix& lines) {
    return std::tuple(lines.format, lines.offsets, lines.rows, lines.cols, lines.entries,
                      indexing_of(lines).offset_type, lines.indexing.base);
}

void analyse(Context& context, waveblas_analysis& plan) {
    plan.schedule = schedule_sums(context.device, plan.lines, 1);
    std::vector<Border> borders(plan.schedule.shares + 1);
    const size_t bytes = borders.size() * sizeof(Border);
    plan.borders = Allocation::try_make(bytes);
    if (!plan.borders) fail(WAVEBLAS_OUT_OF_MEMORY, "too little device memory for a plan");
    auto* const memory = static_cast<Border*>(plan.borders->data());
    find_borders(context, plan.lines, plan.schedule, memory);
    // If no line is cut, products need no scratch memory.
    context.fetch(borders.data(), memory, bytes);
    plan.schedule.may_cut = std::ranges::any_of(borders, &Border::cuts);
}

}  // namespace

void waveblas::check_plan(const Context& context, const char* name,
                          const waveblas_sparse_matrix& a) {
    if (a.plan == nullptr) return;
    if (a.plan->device != context.device.number) {
        fail(WAVEBLAS_INVALID_VALUE, name, ".plan belongs to device ", a.plan->device);
    }
    waveblas_sparse_matrix lines = by_lines(a);
    if (a.format == WAVEBLAS_COO && a.rows != a.plan->lines.rows)
        lines = waveblas_sparse_transposed(a);
    if (identity_of(lines) != identity_of(a.plan->lines)) {
        fail(WAVEBLAS_INVALID_VALUE, name,
             ".plan was made for a matrix of another size or with other offsets");
    }
}

const Border* waveblas::borders_for_launch(const Context& context, const waveblas_analysis& plan) {
    if (context.capturing()) share_with_graph(context.stream, plan.borders);
    return static_cast<const Border*>(plan.borders->data());
}

waveblas_status waveblas_create_spmv_plan(waveblas_handle handle, waveblas_sparse_matrix a,
                                          waveblas_plan* plan) {
    if (plan != nullptr) *plan = nullptr;
    return run_routine(handle, "create_spmv_plan", [&](Context& context) {
        if (plan == nullptr) fail(WAVEBLAS_INVALID_POINTER, "plan is null");
        check_view("a", a, {.conjugate = true, .mirrored = true});
        check_index_types("a", a);
        context.require_waiting();
        auto made = std::make_unique<waveblas_analysis>(
            waveblas_analysis{context.device.number, by_lines(a), {}, {}});
        if (a.format != WAVEBLAS_COO && a.entries > 0) {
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

waveblas_status waveblas_destroy_plan(waveblas_plan plan) {
    if (plan == nullptr) return WAVEBLAS_SUCCESS;
    free_retired(plan->device);  // Graphs that have ended may have left their shares of it there.
    delete plan;
    return WAVEBLAS_SUCCESS;
}
