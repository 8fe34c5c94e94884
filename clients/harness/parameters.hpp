// The description of one call of any routine. A routine uses the fields that its operands name.
#pragma once

#include <waveblas/waveblas.h>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "harness/generators.hpp"
#include "harness/operands/op.hpp"
#include "harness/operands/scalar_operand.hpp"
#include "harness/operands/sparse_operand.hpp"
#include "harness/operands/triangle.hpp"

namespace waveblas::clients {

enum class Side : std::uint8_t { left, right };

/// Which inputs are the output itself. Such an input must not be transposed.
enum class InPlace : std::uint8_t { none, a, b, both, c };

/// Whether a call gets the count of entries in each row or column, and from where.
enum class Counts : std::uint8_t { given, absent, counted_first };

inline constexpr std::uint32_t all_findings = 2 * WAVEBLAS_FOUND_BELOW_DIAGONAL - 1;

struct Parameters {
    waveblas_type type = WAVEBLAS_F32;
    std::optional<waveblas_type> sparse_type = std::nullopt;  ///< Of a sparse input; else `type`.
    std::optional<waveblas_type> output_type = std::nullopt;  ///< Else the one that suits `type`.
    /// The entries of the sparse operand before its op(). It overrides the sizes that it spans.
    std::shared_ptr<const SparseMatrix> matrix = nullptr;
    std::int64_t m = 0;
    std::int64_t n = 0;
    std::int64_t k = 0;
    std::int64_t entries = 0;
    /// Of a sparse B beside a sparse A. Else it has the pattern of A, or failing that its count.
    std::optional<std::int64_t> entries_b = std::nullopt;
    std::int64_t entries_c = 0;                   ///< Of a sparse C beside those.
    IndexPattern pattern = IndexPattern::sorted;  ///< Of a sparse vector.
    Side side = Side::left;
    Symmetry symmetry = Symmetry::general;
    Op op_a = Op::none;
    std::optional<Op> op_b = std::nullopt;  ///< Else the operand's default.
    Op op_c = Op::none;
    Op op_x = Op::none;
    Op op_y = Op::none;
    /// Neither is 0 or 1, even when it is rounded to an integer.
    ScalarParameters alpha = {.value = {2.1, -0.3}};
    ScalarParameters beta = {.value = {-2.7, 0.6}};
    ScalarParameters threshold = {.value = 0};
    ScalarParameters boost = {.value = 0};
    SparseStorage sparse = {};     ///< Also gives the types and base of vectors of indices.
    SparseStorage converted = {};  ///< Of the output, if the input is a sparse matrix too.
    MatrixStorage a = {};
    MatrixStorage b = {};
    MatrixStorage c = {};
    MatrixStorage d = {};
    VectorStorage x = {};
    VectorStorage y = {};
    std::array<VectorStorage, 4> numbers = {};  ///< Of a rotation's, with the letters a to d.
    std::int64_t batch_count = 1;               ///< Used by each operand that is batched.
    InPlace in_place = InPlace::none;
    Triangle triangle = Triangle::whole;
    bool unit_diagonal = false;
    Storage storage = Storage::full;
    std::int64_t kl = 0, ku = 0;
    /// The factor of a product that has the structure, in place of the output.
    std::optional<Side> mirrored_factor = std::nullopt;
    bool swaps_factors = false;  ///< The flags of A describe B, and those of B describe A.
    bool has_twins = false;      ///< An input that may be another one is.
    waveblas_semiring semiring = WAVEBLAS_MIN_PLUS;
    std::uint32_t parts = WAVEBLAS_ALL_PARTS;
    waveblas_math_mode math_mode = WAVEBLAS_MATH_DEFAULT;
    /// A dense input that is not read because its scalar is 0 is all NaN; with this, it is null.
    bool null_if_unread = false;
    waveblas_result_kind result_kind = WAVEBLAS_RESULT_DEVICE;
    bool without_reports = false;  ///< Those that are optional are left out.
    int first_position = 0;
    bool planned = false;
    bool plans_in_each_call = false;  ///< For a routine that needs a plan, to time the analysis.
    bool pattern_only = false;        ///< The sparse values are null.
    bool numbered_values = false;  ///< They are 0, 1, 2, ... in the order in which they are stored.
    bool unknown_entries = false;  ///< WAVEBLAS_UNKNOWN_ENTRIES stands in for their count.
    Counts counts = Counts::given;
    std::uint32_t wanted = all_findings;
    std::uint64_t seed = 1;
};

}  // namespace waveblas::clients
