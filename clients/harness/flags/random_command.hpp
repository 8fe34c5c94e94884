// The flags of a random valid call, by a routine's list of operands.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "harness/flags/rng.hpp"
#include "harness/routine.hpp"

namespace waveblas::clients {

class RandomCommand : public Rng {
public:
    /// Draws the whole command.
    RandomCommand(const Routine& routine, Random random);

    // For Routine::draw_flags.

    /// A flag keeps the first value that it gets.
    void set(const std::string& flag, const std::string& value);
    void set(const std::string& flag, std::int64_t value);
    void set(const std::string& flag, waveblas_type value);
    /// `narrow`, or as often its compute type.
    waveblas_type type_or_wider(waveblas_type narrow);
    /// Gives a sparse matrix that is never expanded its sizes and entries. Such a matrix may have
    /// far more positions than entries.
    void draw_sparse_matrix(const Operand& a);

    /// For a product whose C may be D.
    void draw_separate_d();

    Function function;
    std::int64_t work;  ///< About how many elements or products a member of the batch may have.
    waveblas_type type = WAVEBLAS_F32;  ///< Of -r.
    Parameters drawn;                   ///< Those choices so far that later ones depend on.
    std::vector<std::string> arguments;

private:
    void draw_format();
    void draw_structure();
    void draw_band(const Operand& a);
    void draw_ops();
    void draw_triangle(const Operand& operand);
    void draw_further_input(const Operand& operand);
    void draw_sizes();
    void set_size(Dim::Size which, std::int64_t value);
    /// Thin, wide or square, with up to `elements` elements.
    Shape shape(std::int64_t elements);
    void draw_entries(Shape positions, std::int64_t most);
    void draw_operand(const Operand& operand);
    void draw_result(const Operand& operand);
    void draw_scalar(const Operand& operand);
    void draw_dense(const Operand& operand);
    void draw_indexing();
    void draw_sparse_storage(const Operand& operand);
    /// `least`, or a little more, or the next multiple of a vector width.
    std::int64_t padded(std::int64_t least);

    const Routine& routine_;
    bool has_entries_ = false;
    const Operand* square_ = nullptr;  ///< A dense matrix whose two sizes must agree.
    std::optional<std::int64_t> order_;
};

}  // namespace waveblas::clients
