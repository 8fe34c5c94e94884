// The parts of a draw that sparse routines have in common. Each adds its flags to the draft.
#pragma once

#include <cstdint>
#include <utility>

#include "routines/common/draft.hpp"

namespace waveblas::clients {

inline constexpr int most_repeats = 5;
inline constexpr int most_skipped = 70;

waveblas_type draw_movable_precision(Draft& draft);
void draw_indexing(Draft& draft);
void draw_array_offsets(Draft& draft);
void draw_sparse_vector(Draft& draft, Role y_role, bool may_repeat);
void draw_sparse_storage(Draft& draft);

/// A matrix that is never expanded may have far more positions than entries.
Shape draw_sparse_shape(Draft& draft, std::int64_t longest);

/// -m, -n and the entries.
void draw_sparse_pattern(Draft& draft, Shape shape);

/// -m, -n, and the entries.
void draw_sparse_matrix(Draft& draft, Shape shape);

/// -r is the type of the output. Returns it, and the type of the factors.
std::pair<waveblas_type, waveblas_type> draw_product_precision(Draft& draft);

/// The dense side of a conversion, and its non-zeros.
void draw_expanded_matrix(Draft& draft);

void draw_rearranged_matrix(Draft& draft);

/// The sizes of a sparse matrix times a dense one of `width` columns.
struct DrawnProduct {
    explicit DrawnProduct(Draft& draft);

    std::int64_t width;
    Shape sparse;  ///< After its op.
    std::int64_t entries;
};

}  // namespace waveblas::clients
