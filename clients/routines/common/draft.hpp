// A bench command in the making, and the choices that many routines have in common.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <string>
#include <vector>

#include "harness/operands/dense_layout.hpp"
#include "harness/operands/op.hpp"
#include "routines/common/dice.hpp"
#include "routines/common/function.hpp"

namespace waveblas::clients {

/// Each method that is named after a part of the call draws that part and adds its flags.
class Draft : public Dice {
public:
    /// Draws one of the `functions`, the amount of work, and a batch count if that applies.
    Draft(Random random, const Functions& functions);

    [[nodiscard]] const Function& function() const { return function_; }
    [[nodiscard]] const std::vector<std::string>& arguments() const { return arguments_; }

    /// Of the sparse matrix: the function's, unless any_format() has drawn another.
    [[nodiscard]] waveblas_format format() const { return format_; }
    void any_format();

    /// About how many elements or products a member of the batch may have.
    [[nodiscard]] std::int64_t work() const { return work_; }

    void set(const std::string& flag);
    void set(const std::string& flag, const std::string& value);
    void set(const std::string& flag, std::int64_t value);
    void set(const std::string& flag, waveblas_type value);

    /// -r: a floating-point type, or one of the `integers`.
    waveblas_type precision(std::initializer_list<waveblas_type> integers = {});

    /// `type`, or as often its compute type.
    waveblas_type type_or_wider(waveblas_type type);

    /// `name` is "alpha" or "beta".
    void scalar(const std::string& name, waveblas_type type);
    /// Of 'x' or 'y'.
    void conjugation(char operand);
    void result_place();
    Op op(const std::string& flag, bool may_transpose = true);
    Order order(const std::string& flag);

    /// Thin, wide or square, with up to `elements` elements. Adds no flag.
    Shape shape(std::int64_t elements);

    /// -m and -n.
    Shape dense_shape();

    /// The increment and batch stride of 'x' or 'y'.
    void vector(char operand, std::int64_t length, Role role);

    /// The leading dimension and batch stride of 'a', 'b' or 'c'.
    void matrix(char operand, Shape stored, Role role, Order order = Order::col_major);

    /// -n, and the storage of x. Returns the length.
    std::int64_t x_vector(Role role);

    /// The op() of 'a' or 'b', and its storage unless it is C itself.
    void input_matrix(char operand, Shape applied, bool in_place);

private:
    /// `least`, or a little more, or the next multiple of a pack.
    std::int64_t padded(std::int64_t least);
    /// The offset of dense data, and the stride and form of its batch.
    void placement(char operand, std::int64_t extent, Role role);

    Function function_;
    std::int64_t work_;
    waveblas_format format_;
    bool mixes_forms_;  ///< Whether the routine takes both forms of batch.
    // Drawn first, and added with the first operand or scalar that they apply to.
    std::int64_t offset_ = 0;
    bool device_scalars_ = false;
    std::vector<std::string> arguments_;
};

}  // namespace waveblas::clients
