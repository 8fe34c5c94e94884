// The incomplete LU or Cholesky factors of a sparse matrix, in place, or a sweep towards the first

#include "harness/flags/random_command.hpp"
#include "harness/references/inputs.hpp"
#include "harness/references/reports.hpp"
#include "harness/references/sparse_rows.hpp"

namespace waveblas::clients::signature::ilu0 {
namespace {

constexpr int for_division = 6;

/// The equations `a = L * U` on the pattern of `a`, with the factors that `stored(place)` gives.
/// Each entry is judged by the others, so no bound depends on how well the matrix is conditioned.
template <class Wide, class Stored>
class Factors {
public:
    Factors(const SparseRows& a, bool is_cholesky, Stored stored)
        : a_(a), is_cholesky_(is_cholesky), stored_(stored) {}

    /// What the earlier steps of the elimination leave of an entry.
    [[nodiscard]] Sum<Wide> remainder(const StoredEntry& entry) const {
        Sum<Wide> sum = product(a_.template value<Wide>(entry));
        for (const StoredEntry& left : a_.row(entry.row)) {
            if (left.col >= std::min(entry.row, entry.col)) break;
            if (const auto above = upper(left.col, entry.col))
                sum += product(-stored_(left.place), *above);
        }
        return sum;
    }

    /// What an entry's remainder is divided by.
    [[nodiscard]] Wide divisor(const StoredEntry& entry) const {
        return entry.col < entry.row ? upper(entry.col, entry.col).value_or(0) : Wide(1);
    }

    [[nodiscard]] Tolerance tolerance(const Format& format, std::int64_t row) const {
        return {format, std::ssize(a_.row(row)) + for_division};
    }

private:
    [[nodiscard]] std::optional<Wide> upper(std::int64_t i, std::int64_t j) const {
        const StoredEntry* entry = is_cholesky_ ? a_.find(j, i) : a_.find(i, j);
        if (entry == nullptr) return std::nullopt;
        return to<Wide>(static_cast<Value>(stored_(entry->place)),
                        is_cholesky_ ? Op::conjugate : Op::none);
    }

    const SparseRows& a_;
    bool is_cholesky_;
    Stored stored_;
};

template <class Wide>
double size_of(Wide number) {
    return static_cast<double>(std::abs(number));
}

template <class Wide>
Mismatch compare_factors(const Case& call, Snapshot& values) {
    const bool is_cholesky = call.routine().name == "ic0";
    const double threshold = call.scalar("threshold").value().real();
    const auto boost = scalar_of<Wide>(call, "boost");
    const SparseRows a(call.sparse_input().view());
    const auto stored = [&](std::int64_t place) { return decoded<Wide>(values, {place}); };
    const Factors<Wide, decltype(stored)> factors(a, is_cholesky, stored);
    std::vector<char> is_small(a.rows());

    const auto check = [&](const StoredEntry& entry, const Tolerance& tolerance) -> Mismatch {
        if (is_cholesky && entry.col > entry.row) {
            if (values.get({entry.place}) == entry.value) return std::nullopt;
            return values.complaint({entry.place}, "no change");
        }
        const Sum<Wide> rest = factors.remainder(entry);
        const bool is_pivot = entry.col == entry.row;
        const bool is_root = is_cholesky && is_pivot;
        const Wide expected =
            is_root ? Wide(std::sqrt(std::abs(rest.value))) : rest.value / factors.divisor(entry);
        const double scale = rest.magnitudes / size_of(is_root ? expected : factors.divisor(entry));
        if (is_pivot) {
            const bool is_boosted = boost != Wide{} && stored(entry.place) == boost;
            const double size = size_of(is_boosted ? expected : stored(entry.place));
            const double doubt = is_boosted ? tolerance.allowance(0, scale) : 0;
            is_small[entry.row] =
                size - doubt <= threshold || (is_root && std::real(rest.value) < 0);
            if (is_small[entry.row] && boost != Wide{})
                return tolerance.check(values, {entry.place}, boost, 0);
        }
        return tolerance.check(values, {entry.place}, expected, scale);
    };
    const Mismatch found = a.find_in_rows([&](std::int64_t row) -> Mismatch {
        const Tolerance tolerance = factors.tolerance(values.format(), row);
        for (const StoredEntry& entry : a.row(row)) {
            if (Mismatch wrong = check(entry, tolerance)) return wrong;
        }
        return std::nullopt;
    });
    const auto small = std::ranges::find(is_small, 1);
    return found ? found
                 : compare_integers(call, "pivots",
                                    {-1, small == is_small.end() ? -1 : small - is_small.begin()});
}

Mismatch factor_reference(const Case& call, Snapshot& values) {
    if (Mismatch found = compare_skipped_values(call, values)) return found;
    return with_wide_type(values,
                          [&]<class Wide>() { return compare_factors<Wide>(call, values); });
}

template <class Wide>
Mismatch compare_sweep(const Case& call, Snapshot& y) {
    const SparseStorage& storage = call.parameters().sparse;
    const std::int64_t skipped = storage.skipped_entries * storage.blocks.size();
    const SparseRows a(call.sparse_input().view());
    const Input<Wide> first_y(call, "y");
    const auto old = [&](std::int64_t place) { return first_y({place - skipped}); };
    const Factors<Wide, decltype(old)> factors(a, /*is_cholesky=*/false, old);

    Largest residual;
    Largest change;
    for (std::int64_t row = 0; row < a.rows(); ++row) {
        const Tolerance tolerance = factors.tolerance(y.format(), row);
        for (const StoredEntry& entry : a.row(row)) {
            const Sum<Wide> rest = factors.remainder(entry);
            const Wide divisor = factors.divisor(entry);
            const Wide next = rest.value / divisor;
            const double scale = rest.magnitudes / size_of(divisor);
            if (Mismatch found = tolerance.check(y, {entry.place - skipped}, next, scale))
                return found;
            const double step = size_of(next - old(entry.place));
            const double error = tolerance.allowance(0, scale + magnitude(old(entry.place)));
            change.include(step, error);
            residual.include(step * size_of(divisor), error * size_of(divisor));
        }
    }
    return compare_norms(call, "norms", {residual, change});
}

Mismatch sweep_reference(const Case& call, Snapshot& y) {
    return with_wide_type(y, [&]<class Wide>() { return compare_sweep<Wide>(call, y); });
}

/// Pivots lie between 1 and 2. A boost as large keeps the factors in range.
void draw_boost(RandomCommand& command) {
    command.work /= 4;
    command.set("--threshold", command.any_of({"0", "-1", "1.3", "1.7"}));
    command.set("--boost", command.any_of({"0", "2.5", "-3"}));
}

Parameters many_levels(std::int64_t scale) {
    return {.matrix = share(star_matrix(10, 3 * scale)),
            .threshold = device_scalar,
            .boost = {3, WAVEBLAS_SCALAR_DEVICE}};
}

const Operand a =
    sparse(input("a", m, m)).planned_by(waveblas_create_factor_plan) | without_repeats;

Routine factorisation(const char* name, decltype(Routine::call) call) {
    return {.name = name,
            .functions = format_forms(name, with_blocks),
            .operands = {a.with(&Operand::use, Operand::updated) | keeps_pattern,
                         scalar("threshold", 0) | real, scalar("boost", 0), report("pivots", 2)},
            .call = call,
            .reference = factor_reference,
            .takes_halves = false,
            .smoke_cases = {{name, many_levels}},
            .draw_flags = draw_boost};
}

const Registration lu_registration(factorisation("ilu0", native<waveblas_ilu0>));
const Registration cholesky_registration(factorisation("ic0", native<waveblas_ic0>));

const Registration sweep_registration({
    .name = "ilu0_sweep",
    .functions = format_forms("ilu0_sweep", with_blocks),
    .operands = {a, update("y", entries) | contiguous, report("norms", 2) | optional | real},
    .call = native<waveblas_ilu0_sweep>,
    .reference = sweep_reference,
    .takes_halves = false,
    .smoke_cases = {{"ilu0_sweep", many_levels}},
    .draw_flags = [](RandomCommand& command) { command.work /= 4; },
});

}  // namespace
}  // namespace waveblas::clients::signature::ilu0
