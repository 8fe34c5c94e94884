#include <algorithm>
#include <utility>

#include "tests/properties/draws.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;
using enum Draft::Use;

constexpr int most_repeats = 5;
constexpr int most_skipped = 70;

waveblas_type movable_precision(Draft& draft) {
    return draft.precision({WAVEBLAS_I8, WAVEBLAS_I32});
}

void indexing(Draft& draft) {
    draft.set("--indextype", draft.any_of({"s", "s", "m", "d"}));
    draft.set("--indexbaseA", draft.between(0, 1));
}

void array_offsets(Draft& draft) {
    if (draft.one_in(3)) draft.set("--value_offset", draft.between(1, 9));
    if (draft.one_in(3)) draft.set("--index_offset", draft.between(1, 9));
}

void sparse_vector(Draft& draft, Draft::Use y_use, bool may_repeat) {
    const int64_t size = draft.large_size(draft.work());
    draft.set("-m", size);
    if (may_repeat && size > 0 && draft.one_in(4)) {
        draft.set("-z", size + 1 + draft.size(draft.work()));  // More entries than positions.
    } else {
        draft.set("-z", draft.large_size(size));
        draft.set("--pattern", draft.any_of({"consecutive", "sorted", "permutation"}));
    }
    indexing(draft);
    array_offsets(draft);
    draft.vector('y', size, y_use);
}

void scatter(Draft& draft) {
    movable_precision(draft);
    sparse_vector(draft, output, true);
}

void gather(Draft& draft) {
    movable_precision(draft);
    const bool zeroes = draft.function().name == "gthrz";
    sparse_vector(draft, zeroes ? output : input, !zeroes);
}

void addition(Draft& draft) {
    const waveblas_type type = draft.precision();
    draft.scalar("alpha", type);
    if (draft.function().name == "axpby") draft.scalar("beta", type);
    sparse_vector(draft, output, false);
}

void sparse_dot(Draft& draft) {
    const waveblas_type type = draft.precision({WAVEBLAS_I8});
    waveblas_type result = draft.type_or_wider(type);
    if (type == WAVEBLAS_I8) result = draft.any_of({WAVEBLAS_I32, WAVEBLAS_F32});
    if (type == WAVEBLAS_F32) result = draft.any_of({WAVEBLAS_F32, WAVEBLAS_F64});
    draft.set("--c_type", result);
    draft.result_place();
    sparse_vector(draft, input, true);
}

/// From nearly empty to full, in even or in skewed rows.
int64_t pattern(Draft& draft, Shape shape, int64_t most_entries) {
    const int64_t entries = draft.large_size(std::min(shape.rows * shape.cols, most_entries));
    draft.set("-z", entries);
    draft.set("--pattern", draft.any_of({"uniform", "power_law"}));
    return entries;
}

void sparse_storage(Draft& draft) {
    indexing(draft);
    array_offsets(draft);
    if (draft.one_in(2)) draft.set("--unsorted");
    if (draft.one_in(4)) draft.set("--repeats", draft.between(2, most_repeats));
    if (draft.one_in(6)) draft.set("--skip", draft.between(1, most_skipped));
}

/// A matrix that is never expanded may have far more positions than entries.
Shape sparse_shape(Draft& draft, int64_t longest) {
    if (draft.one_in(2)) return draft.shape(longest);
    const int64_t rows = draft.size(longest);
    return {rows, draft.size(longest)};
}

/// -m, -n, and the entries.
void sparse_matrix(Draft& draft, Shape shape) {
    draft.set("-m", shape.rows);
    draft.set("-n", shape.cols);
    pattern(draft, shape, draft.work());
    sparse_storage(draft);
}

/// -r is the type of the output. Returns it, and the type of the factors.
std::pair<waveblas_type, waveblas_type> product_precision(Draft& draft) {
    const waveblas_type sum = draft.precision({WAVEBLAS_I32});
    draft.scalar("alpha", sum);
    draft.scalar("beta", sum);
    const bool has_bytes = sum == WAVEBLAS_I32 || (sum == WAVEBLAS_F32 && draft.one_in(4));
    return {sum, has_bytes ? WAVEBLAS_I8 : sum};
}

void spmv_types(Draft& draft) {
    waveblas_type x = product_precision(draft).second;
    if (x == WAVEBLAS_F32) x = draft.any_of({x, x, WAVEBLAS_F16, WAVEBLAS_BF16});
    waveblas_type a = x;
    if (x == WAVEBLAS_F64 || x == WAVEBLAS_C32) a = draft.any_of({x, WAVEBLAS_F32});
    if (x == WAVEBLAS_C64) a = draft.any_of({x, WAVEBLAS_F64, WAVEBLAS_C32});
    draft.set("--a_type", a);
    draft.set("--x_type", x);
}

void spmv(Draft& draft) {
    spmv_types(draft);
    Shape stored = sparse_shape(draft, draft.work());
    if (draft.one_in(5)) {
        stored.cols = stored.rows;
        draft.set("--kind", draft.any_of({"symmetric", "hermitian"}));
    }
    sparse_matrix(draft, stored);
    draft.set("--plan", draft.between(0, 1));
    const Shape applied = stored_shape(draft.op("--transposeA"), stored);
    draft.vector('x', applied.cols, input);
    draft.vector('y', applied.rows, output);
}

/// The sizes of a sparse matrix times a dense one of `width` columns.
struct Product {
    explicit Product(Draft& draft)
        : width(draft.size(draft.one_in(2) ? 16 : 512)),
          most_entries(8 * draft.work() / std::max<int64_t>(width, 8)),
          sparse(sparse_shape(draft, draft.work() / std::max<int64_t>(width, 1))),
          entries(pattern(draft, sparse, most_entries)) {
        sparse_storage(draft);
    }

    int64_t width;
    int64_t most_entries;
    Shape sparse;  ///< After its op.
    int64_t entries;
};

void spmm(Draft& draft) {
    draft.set("--a_type", product_precision(draft).second);
    const Product product(draft);
    draft.set("-m", product.sparse.rows);
    draft.set("-k", product.sparse.cols);
    draft.set("-n", product.width);
    draft.op("--transposeA");
    if (draft.function().batch != WAVEBLAS_BATCH_NONE && draft.one_in(2)) {
        // Rounding gives a row of a power law up to one entry more than its share.
        const int64_t ample = product.entries + std::max(product.sparse.rows, product.sparse.cols);
        draft.set("--stride_a", draft.one_in(2) ? 0 : ample * most_repeats + most_skipped);
    }
    const Shape b = stored_shape(draft.op("--transposeB"), {product.sparse.cols, product.width});
    draft.matrix('b', b, input, draft.order("--orderB"));
    draft.matrix('c', {product.sparse.rows, product.width}, output, draft.order("--orderC"));
}

void gemmi(Draft& draft) {
    const waveblas_type type = draft.precision();
    draft.scalar("alpha", type);
    draft.scalar("beta", type);
    const Product product(draft);
    draft.set("-m", product.width);
    draft.set("-k", product.sparse.rows);
    draft.set("-n", product.sparse.cols);
    draft.set("--format", draft.any_of({"csr", "csc", "coo"}));
    draft.op("--transposeB");
    const Shape a = stored_shape(draft.op("--transposeA"), {product.width, product.sparse.rows});
    draft.matrix('a', a, input);
    draft.matrix('c', {product.width, product.sparse.cols}, output, draft.order("--orderC"));
}

/// The dense side of a conversion, and its non-zeros.
void expanded_matrix(Draft& draft) {
    movable_precision(draft);
    const Shape shape = draft.dense_shape();
    pattern(draft, shape, draft.work());
    draft.matrix('c', shape, output, draft.order("--order"));
}

void sparse_to_dense(Draft& draft) {
    expanded_matrix(draft);
    sparse_storage(draft);
}

void count_nonzeros(Draft& draft) {
    expanded_matrix(draft);
    draft.set("--c_type", draft.any_of({WAVEBLAS_I32, WAVEBLAS_I64}));
    draft.result_place();
}

void dense_to_sparse(Draft& draft) {
    expanded_matrix(draft);
    indexing(draft);
    array_offsets(draft);
    draft.set("--counts", draft.any_of({"given", "absent", "first"}));
}

void rearranged_matrix(Draft& draft) {
    sparse_matrix(draft, sparse_shape(draft, draft.work()));
    if (draft.one_in(4)) draft.set("--action", 1);
}

void sparse_convert(Draft& draft) {
    movable_precision(draft);
    rearranged_matrix(draft);
    draft.set("--indextypeB", draft.any_of({"s", "m", "d"}));
    draft.set("--indexbaseB", draft.between(0, 1));
}

void sparse_sort(Draft& draft) {
    draft.precision({WAVEBLAS_I8, WAVEBLAS_I32, WAVEBLAS_I64});
    rearranged_matrix(draft);
}

void row_indices(Draft& draft) {
    sparse_matrix(draft, sparse_shape(draft, draft.work()));
}

void identity(Draft& draft) {
    draft.set("-n", draft.large_size(draft.work()));
    draft.set("--indextype", draft.any_of({"s", "d"}));
}

void cg(Draft& draft) {
    int64_t points = draft.work() / 27;
    for (const char* axis : {"--dimx", "--dimy", "--dimz"}) {
        const int64_t side = std::max<int64_t>(draft.size(points), 1);
        draft.set(axis, side);
        points /= side;
    }
    draft.set("--plan", draft.between(0, 1));
}

}  // namespace

Draws sparse_draws() {
    return {{"scatter", scatter},
            {"gather", gather},
            {"axpyi", addition},
            {"axpby", addition},
            {"sparse_dot", sparse_dot},
            {"spmv", spmv},
            {"spmm", spmm},
            {"gemmi", gemmi},
            {"sparse_to_dense", sparse_to_dense},
            {"count_nonzeros", count_nonzeros},
            {"dense_to_sparse", dense_to_sparse},
            {"sparse_convert", sparse_convert},
            {"sparse_sort", sparse_sort},
            {"row_indices", row_indices},
            {"identity", identity},
            {"cg", cg}};
}

}  // namespace waveblas::clients
