// The terms in which a routine lists its operands. All that is generic follows from that list.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "harness/parameters.hpp"
#include "harness/runtime.hpp"

namespace waveblas::clients {

/// An operand's count of rows or columns, as one of the sizes in Parameters.
struct Dim {
    using Size = std::int64_t Parameters::*;

    Size usual = nullptr;  ///< Null stands for 1.
    Size other = nullptr;
    bool (*takes_other)(const Parameters&) = nullptr;
    int extra = 0;

    [[nodiscard]] Size in(const Parameters& p) const {
        return other != nullptr && takes_other(p) ? other : usual;
    }
    std::int64_t operator()(const Parameters& p) const {
        return (usual == nullptr ? 1 : p.*in(p)) + extra;
    }
    constexpr Dim operator+(int more) const { return {usual, other, takes_other, extra + more}; }
};

namespace dim {

inline constexpr Dim m{&Parameters::m};
inline constexpr Dim n{&Parameters::n};
inline constexpr Dim k{&Parameters::k};
inline constexpr Dim entries{&Parameters::entries};

constexpr Dim fixed(int size) {
    return Dim{} + (size - 1);
}

constexpr Dim either(bool (*condition)(const Parameters&), Dim if_true, Dim if_false) {
    return {if_false.usual, if_true.usual, condition};
}

/// Of op(A), where A is stored m x n.
inline constexpr Dim op_rows = either([](const auto& p) { return transposes(p.op_a); }, n, m);
inline constexpr Dim op_cols = either([](const auto& p) { return transposes(p.op_a); }, m, n);
/// The order of a square matrix that multiplies an m x n one from the left or the right.
inline constexpr Dim side = either([](const auto& p) { return p.side == Side::left; }, m, n);
/// The rows of an m x n sparse matrix or, in CSC, its columns.
inline constexpr Dim lines =
    either([](const auto& p) { return p.sparse.format == WAVEBLAS_CSC; }, n, m);

}  // namespace dim

/// The sizes of an operand are those after its op(). A dense one is called a, b, c, d, x or y,
/// and that letter picks its flags and its fields in Parameters.
struct Operand {
    enum Kind : std::uint8_t {
        scalar,
        integer,
        vector,
        matrix,
        indices,  ///< A vector of the index type.
        offsets,  ///< A vector of the offset type.
        sparse_vector,
        sparse_matrix,
        result,
        findings,  ///< A word of waveblas_finding bits on the host.
    };
    enum Use : std::uint8_t { read, written, updated };
    enum Trait : std::uint32_t {
        /// Flags choose its op(). For a vector, that is conjugation.
        with_op = 1 << 0,
        ignores_conjugation = 1 << 1,
        may_be_output = 1 << 2,
        /// Flags choose between row-major and column-major.
        either_order = 1 << 3,
        /// The dense side of a conversion. As an input it holds the entries of Parameters::matrix.
        dense_side = 1 << 4,
        /// The data of a vector of counts, or the values of a sparse matrix.
        may_be_null = 1 << 5,
        without_repeats = 1 << 6,
        /// It may be symmetric or Hermitian.
        with_symmetry = 1 << 7,
        with_plan = 1 << 8,
        /// --format chooses its format, which the name of the function does otherwise.
        any_format = 1 << 9,
        with_unknown_entries = 1 << 10,
        /// Its storage is Parameters::converted.
        converted = 1 << 11,
        /// A C beside an output D. It has the type of D, and in place it is D.
        addend = 1 << 12,
        /// A call may use just one triangle of it. A sparse one may then have a unit diagonal.
        with_triangle = 1 << 13,
        /// A sparse input after the first. It has that one's format and the output's indexing.
        further = 1 << 14,
        /// A sparse output that is written in Parameters::parts.
        staged = 1 << 15,
        /// Of a sparse matrix that is updated, only the values change.
        keeps_pattern = 1 << 16,
        /// A result beside the output proper.
        beside_output = 1 << 17,
        /// A result that may be left out.
        optional = 1 << 18,
        /// A scalar or result that is real, whatever the data.
        real = 1 << 19,
        /// A vector whose increment must be 1.
        contiguous = 1 << 20,
        // More of the structure of a dense matrix that is with_triangle.
        with_unit_diagonal = 1 << 21,
        any_storage = 1 << 22,
        needs_triangle = 1 << 23,
        needs_symmetry = 1 << 24,
        solved_with = 1 << 25,
        /// An output that has the triangle of op(A).
        triangle_of_a = 1 << 26,
        /// For both a B and an output C. In place, B is C.
        replaces_b = 1 << 27,
    };

    Kind kind;
    std::string_view name;
    Use use = read;
    Dim rows = {};
    Dim cols = {};
    unsigned traits = 0;
    std::string_view factor = {};
    std::string_view condition = {};
    std::string_view conjugating_prefix = {};
    std::string_view twin = {};      ///< The input that it is, with Parameters::has_twins.
    std::string_view own_name = {};  ///< In waveblas.h, if that is not `name`.
    char numbers_letter = 0;         ///< In the flags of a rotation's numbers.
    std::string_view order_heading = "order";
    int passes_at_indices = 0;
    Op default_op = Op::none;
    Value default_value = {};  ///< Of a scalar in the bench.
    std::optional<double> default_if_real = std::nullopt;
    std::int64_t (*value)(const Parameters&) = nullptr;      ///< Of an integer.
    waveblas_type (*default_type)(waveblas_type) = nullptr;  ///< Of a result, from the data's.
    int count = 1;                                           ///< Of a result's numbers.
    PlanMaker required_plan = nullptr;

    Operand operator|(Trait trait) const { return with(&Operand::traits, traits | trait); }
    /// If this scalar is 0, the operand is not read. An output is otherwise updated.
    [[nodiscard]] Operand times(const char* by) const { return with(&Operand::factor, by); }
    /// If this scalar is 0, the call writes nothing.
    [[nodiscard]] Operand unless_zero(const char* s) const { return with(&Operand::condition, s); }
    /// The functions whose names start with `prefix` conjugate it.
    [[nodiscard]] Operand conjugated_in(const char* prefix) const {
        return with(&Operand::conjugating_prefix, prefix);
    }
    /// Only the elements at a sparse vector's indices move, and `passes` times.
    [[nodiscard]] Operand at_indices(int passes) const {
        return with(&Operand::passes_at_indices, passes);
    }
    /// A square matrix that a solver takes. It gets a dominant diagonal.
    [[nodiscard]] Operand planned_by(PlanMaker maker) const {
        return with(&Operand::required_plan, maker);
    }
    [[nodiscard]] Operand twin_of(const char* other) const { return with(&Operand::twin, other); }
    [[nodiscard]] Operand called(const char* own) const { return with(&Operand::own_name, own); }
    [[nodiscard]] Operand by_default(Op op) const { return with(&Operand::default_op, op); }
    [[nodiscard]] Operand order_as(const char* heading) const {
        return with(&Operand::order_heading, heading) | either_order;
    }

    [[nodiscard]] bool has(Trait trait) const { return (traits & trait) != 0; }
    [[nodiscard]] bool is_dense() const { return kind == vector || kind == matrix; }
    [[nodiscard]] bool is_sparse() const { return kind == sparse_vector || kind == sparse_matrix; }
    [[nodiscard]] bool holds_entries() const {
        if (kind == sparse_matrix) return use != written && !has(further);
        return has(dense_side) && use == read;
    }
    [[nodiscard]] bool needs_plan() const { return required_plan != nullptr; }
    [[nodiscard]] std::string name_in_header() const {
        return std::string(own_name.empty() ? name : own_name);
    }
    [[nodiscard]] char letter() const { return numbers_letter != 0 ? numbers_letter : name[0]; }
    /// The letter in its flags. In place, those of the input describe the output, whose own can
    /// only agree.
    [[nodiscard]] char flag_letter(const Parameters& p) const {
        if (p.in_place == InPlace::c && (name == "c" || name == "d"))
            return name == "c" ? 'd' : 'c';
        if (p.in_place == InPlace::b && has(replaces_b)) return name == "b" ? 'c' : 'b';
        if (p.swaps_factors && (name == "a" || name == "b")) return name == "a" ? 'b' : 'a';
        return has(dense_side) ? 'c' : letter();
    }
    /// "transposeA", for the `prefix` "transpose".
    [[nodiscard]] std::string capital_after(const std::string& prefix) const {
        return prefix + static_cast<char>(letter() - 'a' + 'A');
    }
    [[nodiscard]] Role role() const { return use == read ? Role::input : Role::output; }

    // Its part of the Parameters `p`.
    [[nodiscard]] Op op(const Parameters& p) const {
        if (!has(with_op) && conjugating_prefix.empty()) return Op::none;
        if (name == "b") return p.op_b.value_or(default_op);
        return name == "a" ? p.op_a : name == "c" ? p.op_c : name == "x" ? p.op_x : p.op_y;
    }
    void set_op(Parameters& p, Op op) const {
        (name == "a"   ? p.op_a
         : name == "b" ? p.op_b.emplace()
         : name == "c" ? p.op_c
         : name == "x" ? p.op_x
                       : p.op_y) = op;
    }
    [[nodiscard]] Shape stored(const Parameters& p) const {
        const Shape shape{rows(p), cols(p), p.batch_count};
        return kind == matrix || kind == sparse_matrix ? stored_shape(op(p), shape) : shape;
    }
    [[nodiscard]] bool is_twin(const Parameters& p) const { return p.has_twins && !twin.empty(); }
    /// Whether the parameters' triangle and the rest are this dense matrix's.
    [[nodiscard]] bool is_structured(const Parameters& p) const {
        if (kind != matrix) return false;
        if (has(with_triangle)) return !p.mirrored_factor;
        return has(with_symmetry) && p.mirrored_factor == (name == "a" ? Side::left : Side::right);
    }
    /// As stored.
    [[nodiscard]] Structure structure(const Parameters& p) const {
        const Triangle triangle = p.triangle == Triangle::whole ? Triangle::upper : p.triangle;
        if (has(triangle_of_a))
            return {.triangle = transposes(p.op_a) ? transposed(triangle) : triangle,
                    .is_dominant = has(solved_with)};
        if (!is_structured(p)) return {};
        Structure found{p.triangle, p.symmetry, p.unit_diagonal, p.storage,
                        p.kl,       p.ku,       has(solved_with)};
        if ((has(needs_symmetry) || p.mirrored_factor) && p.symmetry == Symmetry::general)
            found.symmetry = Symmetry::symmetric;
        if (has(needs_triangle) || found.must_be_square() || found.unit_diagonal)
            found.triangle = triangle;
        return found;
    }
    [[nodiscard]] waveblas_type type(const Parameters& p) const {
        if (kind == indices) return p.sparse.index_type;
        if (kind == offsets) return p.sparse.offset_type;
        if (kind == sparse_matrix) return p.sparse_type.value_or(p.type);
        if (has(real)) return format_of(p.type).is_integer() ? WAVEBLAS_F64 : real_type(p.type);
        if (has(beside_output)) return p.sparse.offset_type;
        if (kind == result) return p.output_type.value_or(default_type(p.type));
        const bool is_like_output = use != read || kind == scalar || has(addend);
        return is_like_output ? p.output_type.value_or(p.type) : p.type;
    }
    [[nodiscard]] bool is_output_in(InPlace choice) const {
        if (has(addend)) return choice == InPlace::c;
        if (has(replaces_b)) return choice == InPlace::b && use == read;
        return has(may_be_output) &&
               (choice == InPlace::both || choice == (name == "a" ? InPlace::a : InPlace::b));
    }
    auto& as_scalar(auto& p) const {
        if (name == "threshold") return p.threshold;
        return name == "alpha" ? p.alpha : name == "beta" ? p.beta : p.boost;
    }
    auto& as_vector(auto& p) const {
        if (numbers_letter != 0 && numbers_letter <= 'd') return p.numbers[numbers_letter - 'a'];
        return name == "x" ? p.x : p.y;
    }
    auto& as_matrix(auto& p) const {
        return name == "a" ? p.a : name == "b" ? p.b : name == "c" ? p.c : p.d;
    }
    auto& as_sparse(auto& p) const { return has(converted) ? p.converted : p.sparse; }

    template <class Field, class New>
    [[nodiscard]] Operand with(Field Operand::* field, New replacement) const {
        Operand changed = *this;
        changed.*field = replacement;
        return changed;
    }
};

/// Each routine has a namespace of its own inside this one.
namespace signature {

using namespace dim;
using enum Operand::Trait;

/// `name` is "alpha", "beta", "threshold" or "boost".
inline Operand scalar(const char* name, Value fallback = {-0.75, 0.5},
                      std::optional<double> if_real = std::nullopt) {
    return {.kind = Operand::scalar,
            .name = name,
            .default_value = fallback,
            .default_if_real = if_real};
}
inline Operand integer(const char* name, std::int64_t (*value)(const Parameters&)) {
    return {.kind = Operand::integer, .name = name, .value = value};
}
inline Operand result(const char* name, waveblas_type (*type)(waveblas_type)) {
    return {.kind = Operand::result, .name = name, .use = Operand::written, .default_type = type};
}
/// Integers, unless it is `real`.
inline Operand report(const char* name, int count = 1) {
    return result(name, nullptr).with(&Operand::count, count) | beside_output;
}
inline Operand parts() {
    return integer("parts", [](const Parameters& p) -> std::int64_t { return p.parts; });
}
inline Operand device_memory() {
    return integer("memory",
                   [](const Parameters&) -> std::int64_t { return WAVEBLAS_DEVICE_MEMORY; });
}
inline Operand findings(const char* name) {
    return {Operand::findings, name, Operand::written};
}

/// With one size it is a vector, and with two a matrix.
inline Operand input(const char* name, Dim rows, Dim cols = {}) {
    return {cols.usual == nullptr ? Operand::vector : Operand::matrix, name, Operand::read, rows,
            cols};
}
inline Operand output(const char* name, Dim rows, Dim cols = {}) {
    return input(name, rows, cols).with(&Operand::use, Operand::written);
}
inline Operand update(const char* name, Dim rows, Dim cols = {}) {
    return input(name, rows, cols).with(&Operand::use, Operand::updated);
}

/// A few contiguous numbers that describe a rotation. `letter` names their stride.
inline Operand numbers(const Operand& operand, char letter) {
    return operand.with(&Operand::numbers_letter, letter) | contiguous;
}

// These change the kind of an input, output or update.
inline Operand sparse(const Operand& operand) {
    const bool is_vector = operand.kind == Operand::vector;
    return operand.with(&Operand::kind,
                        is_vector ? Operand::sparse_vector : Operand::sparse_matrix);
}
inline Operand indices(const Operand& operand) {
    return operand.with(&Operand::kind, Operand::indices);
}
inline Operand offsets(const Operand& operand) {
    return operand.with(&Operand::kind, Operand::offsets);
}

}  // namespace signature
}  // namespace waveblas::clients
