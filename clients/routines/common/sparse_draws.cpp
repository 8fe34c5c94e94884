#include "routines/common/sparse_draws.hpp"

#include <algorithm>

namespace waveblas::clients {
namespace {

using std::int64_t;

/// From nearly empty to full, in even or in skewed rows.
int64_t draw_pattern(Draft& draft, Shape shape, int64_t most_entries) {
    const int64_t entries = draft.large_size(std::min(shape.rows * shape.cols, most_entries));
    draft.set("-z", entries);
    draft.set("--pattern", draft.any_of({"uniform", "power_law"}));
    return entries;
}

}  // namespace

waveblas_type draw_movable_precision(Draft& draft) {
    return draft.precision({WAVEBLAS_I8, WAVEBLAS_I32});
}

void draw_indexing(Draft& draft) {
    draft.set("--indextype", draft.any_of({"s", "s", "m", "d"}));
    draft.set("--indexbaseA", draft.between(0, 1));
}

void draw_array_offsets(Draft& draft) {
    if (draft.one_in(3)) draft.set("--value_offset", draft.between(1, 9));
    if (draft.one_in(3)) draft.set("--index_offset", draft.between(1, 9));
}

void draw_sparse_vector(Draft& draft, Role y_role, bool may_repeat) {
    const int64_t size = draft.large_size(draft.work());
    draft.set("-m", size);
    if (may_repeat && size > 0 && draft.one_in(4)) {
        draft.set("-z", size + 1 + draft.size(draft.work()));  // More entries than positions.
    } else {
        draft.set("-z", draft.large_size(size));
        draft.set("--pattern", draft.any_of({"consecutive", "sorted", "permutation"}));
    }
    draw_indexing(draft);
    draw_array_offsets(draft);
    draft.vector('y', size, y_role);
}

void draw_sparse_storage(Draft& draft) {
    draw_indexing(draft);
    draw_array_offsets(draft);
    if (draft.one_in(2)) draft.set("--unsorted");
    if (draft.one_in(4)) draft.set("--repeats", draft.between(2, most_repeats));
    if (draft.format() != WAVEBLAS_COO && draft.one_in(6))
        draft.set("--skip", draft.between(1, most_skipped));
}

Shape draw_sparse_shape(Draft& draft, int64_t longest) {
    if (draft.one_in(2)) return draft.shape(longest);
    const int64_t rows = draft.size(longest);
    return {rows, draft.size(longest)};
}

void draw_sparse_pattern(Draft& draft, Shape shape) {
    draft.set("-m", shape.rows);
    draft.set("-n", shape.cols);
    draw_pattern(draft, shape, draft.work());
}

void draw_sparse_matrix(Draft& draft, Shape shape) {
    draw_sparse_pattern(draft, shape);
    draw_sparse_storage(draft);
}

std::pair<waveblas_type, waveblas_type> draw_product_precision(Draft& draft) {
    const waveblas_type sum = draft.precision({WAVEBLAS_I32});
    draft.scalar("alpha", sum);
    draft.scalar("beta", sum);
    const bool has_bytes = sum == WAVEBLAS_I32 || (sum == WAVEBLAS_F32 && draft.one_in(4));
    return {sum, has_bytes ? WAVEBLAS_I8 : sum};
}

void draw_expanded_matrix(Draft& draft) {
    draw_movable_precision(draft);
    const Shape shape = draft.dense_shape();
    draw_pattern(draft, shape, draft.work());
    draft.matrix('c', shape, Role::output, draft.order("--order"));
}

void draw_rearranged_matrix(Draft& draft) {
    draw_sparse_matrix(draft, draw_sparse_shape(draft, draft.work()));
    if (draft.one_in(4)) draft.set("--action", 1);
}

DrawnProduct::DrawnProduct(Draft& draft)
    : width(draft.size(draft.one_in(2) ? 16 : 512)),
      sparse(draw_sparse_shape(draft, draft.work() / std::max<int64_t>(width, 1))),
      entries(draw_pattern(draft, sparse, 8 * draft.work() / std::max<int64_t>(width, 8))) {
    draw_sparse_storage(draft);
}

}  // namespace waveblas::clients
