// The routines of rocblas-bench: from flags to a case, and from its views to rocBLAS's arguments.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "bench/compat/compat_run.hpp"
#include "bench/compat/rocblas_library.hpp"

namespace waveblas::clients {

struct RocblasRoutine {
    Functions functions;
    /// Corrects the problem where it must, so that only the first run of it warns. The columns
    /// are those of the strided form; the others lose theirs when they are printed.
    CompatRun (*prepare)(Problem&, const Rocblas&);
    /// Upstream times a reduction in device pointer mode, so that no call waits.
    bool is_reduction = false;
};

CompatRun prepare_set_get_vector(Problem& p, const Rocblas& library);
CompatRun prepare_set_get_matrix(Problem& p, const Rocblas& library);

std::vector<RocblasRoutine> structured_routines();
/// Those, and all the others.
const std::vector<RocblasRoutine>& rocblas_routines();

/// For an _ex function, whose types are each the precision unless they are given.
void fill_in_types(Problem& p);

/// That of the first operand, which the function must come in.
waveblas_type data_type(const Problem& p);

/// Whether the command line gave it a value other than its default.
bool is_given(const Problem& p, const char* flag);

/// Upstream passes over a call that is empty or has a size that the library would refuse.
void skip_below(std::int64_t least, std::string_view flag, std::int64_t value);

/// The columns with these headings, which spaces separate. A scalar of a real `type` loses its
/// imaginary part, as it does upstream.
Columns columns_of(Problem& p, std::string_view headings, waveblas_type type = WAVEBLAS_F32);

enum class Increments : std::uint8_t { any, not_zero, positive };

/// What sets a routine of rocBLAS apart from the native one with the same operands.
struct RocblasCall {
    const char* headings;
    waveblas_type type;  ///< Of the data.
    /// That upstream counts for a member's bytes, if it prints a rate.
    std::optional<double> elements = std::nullopt;
    Increments increments = Increments::any;  ///< Upstream passes over a call with others.
    std::optional<waveblas_type> scalar_type = std::nullopt;  ///< Else `type`.
    blas::Types types = {};
    bool is_built_as_ex = false;
    bool raises_lds = false;  ///< Else upstream passes over a call with one that is too small.
};

/// Passes each operand of the native routine to the drop-in under the same name.
CompatRun make_run(Problem& p, const Rocblas& library, const RocblasCall& call);

}  // namespace waveblas::clients
