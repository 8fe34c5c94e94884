// Where BSR and ELL put the entries of a matrix. They go row by row here, as their transposes do in
// the transposed matrix.
#pragma once

#include <cstdint>
#include <optional>

#include "harness/operands/sparse_format.hpp"
#include "harness/random.hpp"
#include "harness/sparse_matrix.hpp"

namespace waveblas::clients {

struct Padded {
    static constexpr std::int64_t no_index = -1;

    HostVector<std::int64_t> offsets;  ///< ELL has none.
    HostVector<std::int64_t> indices;  ///< Of the blocks or the slots.
    HostVector<std::int64_t> places;   ///< For each entry, that of its value.
};

enum class Repeats : std::uint8_t { share_a_block, repeat_the_block };

/// The blocks of a row rise, unless there is a `shuffle`. To repeat a block, the entries at one
/// position must follow each other.
Padded in_blocks(const SparseMatrix& matrix, BlockForm form, Repeats repeats,
                 std::optional<Random> shuffle = std::nullopt);

/// The rows are at least `least_width` wide, and keep their order unless there is a `shuffle`.
Padded in_slots(const SparseMatrix& matrix, std::int64_t least_width,
                std::optional<Random> shuffle = std::nullopt);

}  // namespace waveblas::clients
