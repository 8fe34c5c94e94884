#include "routines/common/routine.hpp"

#include <algorithm>

#include "harness/console.hpp"
#include "harness/memory.hpp"
#include "routines/common/parameters.hpp"
#include "routines/common/sparse_draws.hpp"
#include "routines/spmm/case.hpp"

namespace waveblas::clients::spmm_routine {
namespace {

using std::int64_t;

/// A --stride_a of zero shares the offsets too.
SparseStorage batched_storage(const Problem& p, const SparseMatrix& matrix) {
    const int64_t entries = matrix.entries();
    SparseStorage storage = sparse_storage(p);
    if (p.function.batch == WAVEBLAS_BATCH_NONE) return storage;
    if (p.stride_a() == 0 && !p.stride_offsets.peek()) return storage;
    const bool overlaps =
        p.stride_a() && p.stride_a() != 0 && *p.stride_a() < storage.skipped_entries + entries;
    if (overlaps) warn("--stride_a is raised to keep members apart");
    const Size stride = overlaps ? std::nullopt : p.stride_a();
    switch (p.shared_a()) {
        case SharedArrays::none: storage.batch = {std::nullopt, stride, stride}; break;
        case SharedArrays::pattern: storage.batch = {0, 0, stride}; break;
        case SharedArrays::values: storage.batch = {std::nullopt, stride, 0}; break;
    }
    SparseBatching& batch = *storage.batch;
    if (storage.format != WAVEBLAS_COO && p.stride_offsets())
        batch.offset_stride = p.stride_offsets();
    if (p.stride_indices()) batch.index_stride = p.stride_indices();

    const int64_t lines = std::max(storage.format == WAVEBLAS_CSC ? matrix.cols : matrix.rows,
                                   batch.offset_stride.value_or(0));
    const int64_t places = std::max({entries, stride.value_or(0), batch.index_stride.value_or(0)});
    require_host_memory("the members of A", static_cast<double>(batch_count(p)) *
                                                sparse_case_bytes(static_cast<double>(lines + 1),
                                                                  static_cast<double>(places)));
    return storage;
}

Workload build(const Problem& p, MatrixSource& matrices) {
    const SourcedMatrix& a = matrices.get(p, [&] {
        const int64_t side = default_side(p.m() || p.k() || p.batch_count());
        return stored_shape(p.op_a(), {p.m().value_or(side), p.k().value_or(side)});
    });
    const auto [m, k, members] = stored_shape(p.op_a(), {a.matrix->rows, a.matrix->cols});
    const int64_t n = p.n().value_or(default_side(true));
    const Op op_b = p.op_b().value_or(Op::none);

    const waveblas_type c_type = sum_type(p, a);
    const waveblas_type type = holding(a, p.a_type().value_or(factor_type(c_type)));
    const SpmmParameters parameters{
        .type = type,
        .c_type = c_type,
        .matrix = a.matrix,
        .n = n,
        .op_a = p.op_a(),
        .op_b = op_b,
        .alpha = scalar(p, "alpha", p.alpha, default_alpha, compute_type(c_type)),
        .beta = scalar(p, "beta", p.beta, 0, compute_type(c_type)),
        .a = batched_storage(p, *a.matrix),
        .b = member_storage(p, type, 'b', stored_shape(op_b, {k, n}), Role::input, p.order_b()),
        .c = member_storage(p, c_type, 'c', {m, n}, Role::output, p.order()),
        .batch_count = batch_count(p),
        .seed = p.seed()};
    return assemble<SpmmCase>(p, c_type, parameters,
                              {{"a_type", flag_name(type)},
                               {"transA", flag_name(p.op_a())},
                               {"transB", flag_name(op_b)},
                               {"M", text(m)},
                               {"N", text(n)},
                               {"K", text(k)},
                               {"nnz", text(a.matrix->entries())},
                               {"alpha", text(parameters.alpha)},
                               {"ldb", text(parameters.b.ld)},
                               {"orderB", text(p.order_b())},
                               {"beta", text(parameters.beta)},
                               {"ldc", text(parameters.c.ld)},
                               {"orderC", text(p.order())},
                               {"matrix", a.origin}});
}

void draw(Draft& draft) {
    draft.set("--a_type", draw_product_precision(draft).second);
    const DrawnProduct product(draft);
    draft.set("-m", product.sparse.rows);
    draft.set("-k", product.sparse.cols);
    draft.set("-n", product.width);
    draft.op("--transposeA");
    const bool is_batched = draft.function().batch != WAVEBLAS_BATCH_NONE;
    const bool is_shared = is_batched && draft.one_in(4);
    if (is_shared) draft.set("--stride_a", 0);
    if (is_batched && !is_shared && draft.one_in(3)) {
        // Rounding gives a row of a power law up to one entry more than its share.
        const int64_t ample = product.entries + std::max(product.sparse.rows, product.sparse.cols);
        draft.set("--stride_a", ample * most_repeats + most_skipped);
    }
    if (is_batched && !is_shared && draft.one_in(2))
        draft.set("--share_a", draft.any_of({"pattern", "values"}));
    const Shape b = stored_shape(draft.op("--transposeB"), {product.sparse.cols, product.width});
    draft.matrix('b', b, Role::input, draft.order("--orderB"));
    draft.matrix('c', {product.sparse.rows, product.width}, Role::output, draft.order("--orderC"));
}

template <waveblas_format format, int n>
std::unique_ptr<Case> recipe(int64_t scale) {
    constexpr MatrixStorage batch{.batch = {WAVEBLAS_BATCH_STRIDED}};
    return std::make_unique<SpmmCase>(
        SpmmParameters{.type = WAVEBLAS_F64,
                       .matrix = share(power_law_matrix(30 * scale, 1000, 1500 * scale)),
                       .n = n,
                       .alpha = on_device,
                       .beta = on_device,
                       .a = {.format = format, .batch = SparseBatching{}},
                       .b = batch,
                       .c = batch,
                       .batch_count = 2});
}

/// Only the first member is aligned, so the second takes another kernel and more scratch memory.
std::unique_ptr<Case> unlike_members(int64_t scale) {
    constexpr int64_t n = 4;
    const auto matrix = share(power_law_matrix(300 * scale, 6000, 20'000 * scale));
    return std::make_unique<SpmmCase>(SpmmParameters{
        .matrix = matrix,
        .n = n,
        .beta = on_device,
        .b = {.order = Order::row_major, .batch = {WAVEBLAS_BATCH_STRIDED, matrix->cols * n + 1}},
        .c = {.batch = {WAVEBLAS_BATCH_STRIDED}},
        .batch_count = 2});
}

const Registration spmm({
    .family = "spmm",
    .functions = Functions{{"spmm"}} + format_forms("mm") +
                 format_forms("mm_strided_batched", WAVEBLAS_BATCH_STRIDED),
    .build = build,
    .draw = draw,
    .turns = 4,
    .recipes = {{"spmm_thin", recipe<WAVEBLAS_CSR, 2>},
                {"spmm_coo", recipe<WAVEBLAS_COO, 12>},
                {"spmm_regrouped", recipe<WAVEBLAS_CSC, 33>},
                {"spmm_column", recipe<WAVEBLAS_CSR, 1>},
                {"spmm_of_unlike_members", unlike_members}},
});

}  // namespace
}  // namespace waveblas::clients::spmm_routine
