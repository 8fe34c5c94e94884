// From flags to the parameters of a case, by a routine's list of operands. A flag that is not read
// here is refused later.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "harness/case.hpp"
#include "harness/flags/flag_names.hpp"
#include "harness/flags/matrix_source.hpp"
#include "harness/flags/problem.hpp"

namespace waveblas::clients {

/// Headings and their values.
using Columns = std::vector<std::pair<std::string, std::string>>;

inline std::string text(std::int64_t number) {
    return std::to_string(number);
}

/// A size that is left out is 128, as in rocblas-bench, unless all are: then the problem is large.
std::int64_t default_side(bool any_size_is_given);
std::int64_t default_length(bool any_size_is_given);

/// --a_type, or else the precision.
waveblas_type operand_type(const Problem& problem);

/// The elements from the first of a member to just past its last.
double extent(std::int64_t length, std::int64_t lines, std::int64_t ld);
double packed_extent(std::int64_t order);

/// `type`, unless a value of the matrix overflows it. Warns if any other is lost.
waveblas_type holding(const SourcedMatrix& source, waveblas_type type);

class FlagReader {
public:
    /// Reads them all. Throws std::invalid_argument if they describe no valid call, and
    /// std::runtime_error if it would not fit in memory.
    FlagReader(const Routine& routine, const Problem& flags, MatrixSource& source);

    /// Throws Unsupported if `flag` is given and is not `expected`.
    void expect_type(std::string_view flag, std::optional<waveblas_type> given,
                     waveblas_type expected) const;
    /// For a sum. The library chooses its type, so --compute_type can only agree with that.
    void read_sum_types(waveblas_type plain_result);
    /// For a product: C is D, unless the flags say otherwise.
    void read_separate_d();
    /// Takes the matrix from a file or a grid, or generates one of the `wanted` shape.
    void read_matrix(const MatrixSource::WantedShape& wanted);

    const Problem& problem;
    MatrixSource& matrices;
    Parameters parameters;
    Columns columns;  ///< Those of the routine's hook; describe() adds the rest.
    std::string matrix_origin;

private:
    void read_op(const Operand& operand);
    void read_structure();
    void read_types();
    void read_sizes();
    void read_in_place();
    void read_scalar(const Operand& operand);
    void read_vector(const Operand& operand);
    void read_dense_matrix(const Operand& operand);
    void read_indexing();
    void read_sparse_vector(const Operand& operand);
    void read_sparse_matrix(const Operand& operand);
    void read_sparse_batch();
    void read_staged_output();
    void read_result(const Operand& operand);
    void read_format(const Operand& operand);
    void read_operand(const Operand& operand);
    Batching read_batching(const Operand& operand, char letter, double span);
    void claim_memory(double elements, waveblas_type type);

    const Routine& routine_;
    const SourcedMatrix* source_ = nullptr;
    double claimed_bytes_ = 0;
};

/// The columns in which the bench prints the arguments of a call.
Columns describe(const Routine& routine, const FlagReader& flags);

struct Workload {
    std::unique_ptr<Case> subject;
    Columns description;
};

const Routine& routine_of(const Problem& problem);

/// Whether any flag was left unread is for the caller to ask, which may read more of them.
Workload build_workload(const Problem& problem, MatrixSource& matrices);

/// The same, for a caller that has no columns to print and no matrix to keep.
std::unique_ptr<Case> build_case(const Problem& problem);

/// build_workload() for a caller that reads no flags of its own.
Workload build_from_all_flags(const Problem& problem, MatrixSource& matrices);

}  // namespace waveblas::clients
