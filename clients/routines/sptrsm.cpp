// Solves op(A) * y = alpha * x and op(A) * C = alpha * B for a sparse triangle A, or sweeps towards
// y

#include "harness/flags/random_command.hpp"
#include "harness/references/inputs.hpp"
#include "harness/references/reports.hpp"
#include "harness/references/sparse_rows.hpp"

namespace waveblas::clients::signature::sptrsm {
namespace {

/// One row of a system, with the other unknowns moved to the right.
template <class Wide>
struct Equation {
    Sum<Wide> pivot;
    Sum<Wide> remainder;
    std::int64_t terms = 0;

    [[nodiscard]] Wide solution() const { return remainder.value / pivot.value; }
    [[nodiscard]] Tolerance tolerance(const Format& format) const {
        constexpr int for_division = 6;
        return {format, terms + for_division};
    }
};

template <class Wide>
class System {
public:
    explicit System(const Case& call)
        : view_(std::get<waveblas_sparse_matrix>(call.arguments().list[1].view)),
          a_(view_),
          alpha_(scalar_of<Wide>(call, "alpha")),
          right_(call, call.routine().operands[2].name) {}

    [[nodiscard]] std::int64_t order() const { return a_.rows(); }

    /// `unknown(position)` gives the others.
    template <class Unknown>
    Equation<Wide> equation(Position at, Unknown unknown) const {
        const bool is_lower = (view_.flags & WAVEBLAS_LOWER) != 0;
        const bool is_unit = (view_.flags & WAVEBLAS_UNIT_DIAGONAL) != 0;
        Equation<Wide> own{product(Wide(is_unit ? 1 : 0)), product(alpha_, right_(at))};
        for (const StoredEntry& entry : a_.row(at.row)) {
            const auto value = a_.template value<Wide>(entry);
            if (entry.col == at.row) {
                if (!is_unit) own.pivot += product(value);
            } else if ((entry.col < at.row) == is_lower) {
                own.remainder += product(-value, unknown({entry.col, at.col}));
            }
            ++own.terms;
        }
        return own;
    }

private:
    waveblas_sparse_matrix view_;
    SparseRows a_;
    Wide alpha_;
    Input<Wide> right_;
};

template <class Wide>
Mismatch check(Snapshot& result, Position at, const Equation<Wide>& own) {
    const double scale = own.remainder.magnitudes / static_cast<double>(std::abs(own.pivot.value));
    return own.tolerance(result.format()).check(result, at, own.solution(), scale);
}

/// Judges each unknown by the others that the device gave, so no bound depends on how well the
/// matrix is conditioned.
Mismatch solve_reference(const Case& call, Snapshot& result) {
    const Mismatch found = with_wide_type(result, [&]<class Wide>() {
        const System<Wide> system(call);
        const auto unknown = [&](Position at) { return decoded<Wide>(result, at); };
        return result.find([&](Position at, Element /*element*/) {
            return check(result, at, system.equation(at, unknown));
        });
    });
    return found ? found : compare_integers(call, "zero_pivot", {-1});
}

Mismatch sweep_reference(const Case& call, Snapshot& result) {
    Largest residual;
    Mismatch found = with_wide_type(result, [&]<class Wide>() -> Mismatch {
        const System<Wide> system(call);
        const Input<Wide> old(call, "y");
        for (std::int64_t row = 0; row < system.order(); ++row) {
            const Equation<Wide> own = system.equation({row}, old);
            if (Mismatch wrong = check(result, {row}, own)) return wrong;
            const Sum<Wide> rest = own.remainder + product(-own.pivot.value, old({row}));
            residual.include(static_cast<double>(std::abs(rest.value)),
                             own.tolerance(result.format()).allowance(0, rest.magnitudes));
        }
        return std::nullopt;
    });
    if (!found) found = compare_norms(call, "residual", {residual});
    return found ? found : compare_integers(call, "zero_pivot", {-1});
}

/// As rocsparse-bench does, it counts the entries of both triangles.
double flops(const Case& call) {
    const Parameters& p = call.parameters();
    const std::int64_t per_column = 2 * p.entries + (p.unit_diagonal ? 1 : 2) * p.m;
    return static_cast<double>(per_column * call.output().layout().shape().cols);
}

/// The other triangle does not move.
double floor_bytes(const Case& call, double bytes) {
    const SparseMatrix& a = *call.parameters().matrix;
    const SparseMatrix read = triangle(a, call.parameters().triangle == Triangle::upper);
    const double share = static_cast<double>(a.entries() - read.entries()) /
                         static_cast<double>(a.entries() + a.rows + 1);
    return bytes - share * call.sparse_input().bytes();
}

void choose_triangle(Parameters& p) {
    if (p.triangle == Triangle::whole) p.triangle = Triangle::lower;
}

Parameters many_levels(std::int64_t scale) {
    return {.matrix = share(star_matrix(20, 5 * scale)), .n = 3, .alpha = device_scalar};
}

const Operand a =
    sparse(input("a", m, m)).planned_by(waveblas_create_solve_plan) | with_op | with_triangle;
const Operand x = input("x", m).times("alpha") | with_op;
const Operand zero_pivot = report("zero_pivot") | optional;

const Registration vector_registration({
    .name = "sptrsv",
    .functions = format_forms("sv", with_blocks),
    .operands = {scalar("alpha"), a, x, output("y", m), zero_pivot},
    .call = native<waveblas_sptrsv>,
    .reference = solve_reference,
    .flops = flops,
    .takes_halves = false,
    .weight = 2,
    .smoke_cases = {{"sptrsv", many_levels}},
    .complete = choose_triangle,
    .floor_bytes = floor_bytes,
});

const Registration matrix_registration({
    .name = "sptrsm",
    .functions = format_forms("sm", with_blocks),
    .operands = {scalar("alpha"), a,
                 input("b", m, n).times("alpha").order_as("orderB") | with_op | may_be_output,
                 output("c", m, n).order_as("orderC"), zero_pivot},
    .call = native<waveblas_sptrsm>,
    .reference = solve_reference,
    .flops = flops,
    .takes_halves = false,
    .smoke_cases = {{"sptrsm", many_levels}},
    .complete = choose_triangle,
    .floor_bytes = floor_bytes,
});

const Registration sweep_registration({
    .name = "sptrsv_sweep",
    .functions = format_forms("sv_sweep", with_blocks),
    .operands = {scalar("alpha"), a, x, update("y", m), report("residual") | optional | real,
                 zero_pivot},
    .call = native<waveblas_sptrsv_sweep>,
    .reference = sweep_reference,
    .flops = flops,
    .takes_halves = false,
    .smoke_cases = {{"sptrsv_sweep", many_levels}},
    .complete = choose_triangle,
    .floor_bytes = floor_bytes,
});

}  // namespace
}  // namespace waveblas::clients::signature::sptrsm
