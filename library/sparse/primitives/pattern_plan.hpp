// What the plans of the solves and the factorisations share.
#pragma once

#include <array>
#include <memory>

#include "api/checks.hpp"
#include "api/handle.hpp"
#include "runtime/plan.hpp"

namespace waveblas {

/// Rows and levels are counted in 32 bits, with one value to spare.
constexpr int64_t most_planned_rows = INT32_MAX - 1;

struct PatternPlan : waveblas_analysis {
    PatternPlan(Kind of_kind, int of_device, const waveblas_sparse_matrix& a)
        : waveblas_analysis(of_kind, of_device), subject(a) {}

    /// Makes the plan's memory, and returns arrays of these sizes in it.
    template <size_t Count>
    std::array<void*, Count> allocate(const int64_t (&bytes)[Count]) {
        std::array<void*, Count> arrays{};
        allocate(bytes, arrays);
        return arrays;
    }

    /// Lets a graph that is being captured keep the memory alive.
    void keep_for_launch(const Context& context) const;

    waveblas_sparse_matrix subject;
    int64_t first_value = 0;  ///< What the places of the values count from.
    int64_t missing_diagonal = -1;
    std::shared_ptr<Allocation> memory;

private:
    void allocate(std::span<const int64_t> bytes, std::span<void*> arrays);
};

/// Checks a matrix that has, or is to get, a plan. That includes its pointers.
void check_square_operand(Context& context, const waveblas_sparse_matrix& a, Accepts accepts,
                          bool with_values);

/// Checks that `a` has a plan of this kind, which suits it.
const PatternPlan& check_pattern_plan(const Context& context, const waveblas_sparse_matrix& a,
                                      waveblas_analysis::Kind kind);

template <class Plan>
const Plan& required_plan(const Context& context, const waveblas_sparse_matrix& a) {
    return static_cast<const Plan&>(check_pattern_plan(context, a, Plan::own_kind));
}

/// The whole of a C function that makes a plan, which `analyse(context, plan)` fills in.
template <class Plan>
waveblas_status create_plan(waveblas_handle handle, const char* function,
                            const waveblas_sparse_matrix& a, Accepts accepts, waveblas_plan* plan,
                            void (*analyse)(Context&, Plan&)) {
    if (plan != nullptr) *plan = nullptr;
    return run_routine(handle, function, [&](Handle& context) {
        if (plan == nullptr) fail(WAVEBLAS_INVALID_POINTER, "plan is null");
        check_square_operand(context, a, accepts, /*with_values=*/false);
        context.require_waiting();
        auto made = std::make_unique<Plan>(Plan::own_kind, context.device.number, a);
        if (a.rows > 0) {
            analyse(context, *made);
            context.synchronize();  // The plan may be used on any stream.
        }
        *plan = made.release();
    });
}

}  // namespace waveblas
