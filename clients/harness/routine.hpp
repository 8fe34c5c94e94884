// What a file in clients/routines tells the harness.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "harness/arguments.hpp"
#include "harness/flags/function.hpp"
#include "harness/references/snapshot.hpp"
#include "harness/signature.hpp"

namespace waveblas::clients {

class Case;
struct ExpectedArrays;
class FlagReader;
class RandomCommand;

/// A small call for the tests of streams, graphs, threads and faults. Its work and its scratch
/// memory grow with `scale`.
struct SmokeCase {
    std::string_view name;
    Parameters (*parameters)(std::int64_t scale);
};

struct Routine {
    std::string_view name;         ///< Of the native function, without `waveblas_`.
    std::string_view family = {};  ///< In reports and for --family, if it is not `name`.
    Functions functions;           ///< What -f calls it.
    std::vector<Operand> operands;
    waveblas_status (*call)(waveblas_handle, const Arguments&);
    /// Judges the last output. It reads any other itself.
    Mismatch (*reference)(const Case&, Snapshot& output);
    /// Counted as rocblas-bench and rocsparse-bench do. A routine that only moves data has none.
    double (*flops)(const Case&) = nullptr;
    std::vector<waveblas_type> integer_types = {};  ///< That -r takes, besides the floating ones.
    bool takes_halves = true;
    std::vector<waveblas_type> only_types = {};  ///< If it takes fewer than those two say.
    int weight = 1;  ///< Its share of the random calls. One with many kernels gets more.
    /// One for each way in which it uses scratch memory.
    std::vector<SmokeCase> smoke_cases = {};

    // Hooks for what the operands cannot say.

    /// These two run once the types have their defaults, and before the sizes and operands.
    void (*read_flags)(FlagReader&) = nullptr;
    void (*draw_flags)(RandomCommand&) = nullptr;
    /// Fills in parameters that follow from others, before anything is built.
    void (*complete)(Parameters&) = nullptr;
    /// For a staged output, once the inputs are built.
    ExpectedArrays (*expected_arrays)(const Case&) = nullptr;
    /// Gives new operands special contents, or changes their views.
    void (*prepare)(Case&) = nullptr;
    /// Runs after that and after each reset, for an output with special contents.
    void (*refill)(Case&) = nullptr;
    /// Gets the count of calls since the last reset.
    void (*before_call)(Case&, std::int64_t calls) = nullptr;
    /// Gets the bytes that the operands account for.
    double (*floor_bytes)(const Case&, double bytes) = nullptr;
    std::vector<std::string_view> leading_columns = {};

    /// The first operand that satisfies `test`, or null.
    template <class Test>
    [[nodiscard]] const Operand* find(Test test) const {
        const auto found = std::ranges::find_if(operands, test);
        return found == operands.end() ? nullptr : &*found;
    }
    [[nodiscard]] bool has(Operand::Kind kind) const;
    [[nodiscard]] bool has(Operand::Trait trait) const;
    [[nodiscard]] bool has(waveblas_batch_kind form) const;
    [[nodiscard]] bool has_values() const;
    /// Whether Parameters::mirrored_factor applies.
    [[nodiscard]] bool has_mirrored_factors() const;
    [[nodiscard]] bool needs_plan() const { return find(&Operand::needs_plan) != nullptr; }
    [[nodiscard]] bool uses(Dim::Size size) const;
    /// Sets the sizes that Parameters::matrix spans, and its count of entries.
    void take_sizes_from_matrix(Parameters& p) const;
};

/// A constant of this type adds its routine to routines(), before main() starts.
struct Registration {
    explicit Registration(Routine routine);
};

/// In the order of their names.
const std::vector<Routine>& routines();

/// Throws std::logic_error if there is none.
const Routine& routine_named(std::string_view name);

/// For Routine::prepare. The library multiplies from the left, so with Side::right it gets the
/// transposes of all matrices.
void transpose_if_right(Case& call);

// Ingredients of smoke cases.

inline constexpr ScalarParameters device_scalar{.value = 1.25, .kind = WAVEBLAS_SCALAR_DEVICE};

template <int entries>
Parameters shuffled_entries(std::int64_t scale) {
    return {.m = 2 * scale * entries,
            .entries = scale * entries,
            .pattern = IndexPattern::shuffled,
            .alpha = device_scalar,
            .beta = device_scalar};
}

/// Its rows take several blocks each, and its columns several passes to sort.
template <waveblas_format format = WAVEBLAS_CSR, bool shuffled = false>
Parameters long_rows(std::int64_t scale) {
    return {.matrix = share(uniform_matrix(2, 9000, 2500 * scale)),
            .sparse = {.format = format, .shuffled = shuffled}};
}

/// Several blocks share it.
inline Parameters long_vector(std::int64_t scale) {
    return {.n = 20'011 * scale, .alpha = device_scalar};
}

}  // namespace waveblas::clients
