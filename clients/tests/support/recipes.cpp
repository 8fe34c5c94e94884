#include "tests/support/recipes.hpp"

#include "common/axpyi_case.hpp"
#include "common/dense_to_sparse_case.hpp"
#include "common/gather_case.hpp"
#include "common/index_vectors_case.hpp"
#include "common/sparse_convert_case.hpp"
#include "common/sparse_dot_case.hpp"
#include "common/sparse_validate_case.hpp"

namespace waveblas::clients {
namespace {

constexpr ScalarParameters on_device{.value = 1.25, .kind = WAVEBLAS_SCALAR_DEVICE};

std::unique_ptr<Case> scal(std::int64_t scale) {
    return std::make_unique<ScalCase>(ScalParameters{.n = 1001 * scale, .alpha = on_device});
}

std::unique_ptr<Case> geam(std::int64_t scale) {
    return std::make_unique<GeamCase>(GeamParameters{.m = 70,
                                                     .n = 33 * scale,
                                                     .op_a = Op::transpose,
                                                     .beta = on_device,
                                                     .in_place = InPlace::b});
}

std::unique_ptr<Case> scatter(std::int64_t scale) {
    return std::make_unique<ScatterCase>(ScatterParameters{
        .size = 40'000 * scale, .entries = 20'000 * scale, .pattern = IndexPattern::shuffled});
}

template <waveblas_format format, Order order = Order::col_major, int m = 40>
std::unique_ptr<Case> gemmi(std::int64_t scale) {
    return std::make_unique<GemmiCase>(
        GemmiParameters{.type = WAVEBLAS_F64,
                        .m = m,
                        .matrix = share(power_law_matrix(100 * scale, 6000, 12'000 * scale)),
                        .alpha = on_device,
                        .beta = on_device,
                        .a = {.order = order},
                        .b = {.format = format},
                        .c = {.order = order}});
}

template <waveblas_format format, bool planned = false, waveblas_type type = WAVEBLAS_F64>
std::unique_ptr<Case> spmv(std::int64_t scale) {
    return std::make_unique<SpmvCase>(
        SpmvParameters{.type = type,
                       .matrix = share(power_law_matrix(100 * scale, 3000, 5000 * scale)),
                       .alpha = on_device,
                       .beta = on_device,
                       .a = {.format = format},
                       .planned = planned});
}

template <waveblas_format format, int n>
std::unique_ptr<Case> spmm(std::int64_t scale) {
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
std::unique_ptr<Case> spmm_of_unlike_members(std::int64_t scale) {
    constexpr std::int64_t n = 4;
    const auto matrix = share(power_law_matrix(300 * scale, 6000, 20'000 * scale));
    return std::make_unique<SpmmCase>(SpmmParameters{
        .matrix = matrix,
        .n = n,
        .beta = on_device,
        .b = {.order = Order::row_major, .batch = {WAVEBLAS_BATCH_STRIDED, matrix->cols * n + 1}},
        .c = {.batch = {WAVEBLAS_BATCH_STRIDED}},
        .batch_count = 2});
}

template <waveblas_format format>
std::unique_ptr<Case> sparse_to_dense(std::int64_t scale) {
    return std::make_unique<SparseToDenseCase>(SparseToDenseParameters{
        .matrix = share(matrix_with_density(cache_bytes() / 2000 * scale, 300, 0.05)),
        .a = {.format = format, .shuffled = true},
        .unknown_entries = format != WAVEBLAS_COO});
}

std::unique_ptr<Case> axpy(std::int64_t scale) {
    return std::make_unique<AxpyCase>(AxpyParameters{.n = 1001 * scale, .alpha = on_device});
}

template <bool swaps>
std::unique_ptr<Case> copy(std::int64_t scale) {
    return std::make_unique<CopyCase>(CopyParameters{.n = 1001 * scale, .swaps = swaps});
}

template <Reduction kind, waveblas_result_kind result = WAVEBLAS_RESULT_DEVICE>
std::unique_ptr<Case> reduction(std::int64_t scale) {
    return std::make_unique<ReductionCase>(
        ReductionParameters{.reduction = kind, .n = 20'000 * scale, .result_kind = result});
}

template <Order order>
std::unique_ptr<Case> gemv(std::int64_t scale) {
    return std::make_unique<GemvCase>(
        GemvParameters{.m = 2, .n = 20'000 * scale, .beta = on_device, .a = {.order = order}});
}

std::unique_ptr<Case> ger(std::int64_t scale) {
    return std::make_unique<GerCase>(GerParameters{.m = 70, .n = 9 * scale, .alpha = on_device});
}

std::unique_ptr<Case> dgmm(std::int64_t scale) {
    return std::make_unique<DgmmCase>(DgmmParameters{.m = 70, .n = 9 * scale});
}

IndexedParameters indexed(std::int64_t entries) {
    return {.size = 2 * entries, .entries = entries, .pattern = IndexPattern::shuffled};
}

template <bool zeroes>
std::unique_ptr<Case> gather(std::int64_t scale) {
    return std::make_unique<GatherCase>(GatherParameters{indexed(500 * scale), zeroes});
}

template <bool scales>
std::unique_ptr<Case> axpyi(std::int64_t scale) {
    return std::make_unique<AxpyiCase>(
        AxpyiParameters{.vectors = indexed(500 * scale),
                        .alpha = on_device,
                        .beta = scales ? std::optional(on_device) : std::nullopt});
}

template <waveblas_result_kind result>
std::unique_ptr<Case> sparse_dot(std::int64_t scale) {
    return std::make_unique<SparseDotCase>(
        SparseDotParameters{.vectors = indexed(10'000 * scale), .result_kind = result});
}

/// Its rows are longer than a block's share, and its columns take several passes to sort.
std::shared_ptr<const SparseMatrix> long_rows(std::int64_t scale) {
    return share(uniform_matrix(2, 9000, 2500 * scale));
}

template <waveblas_result_kind total>
std::unique_ptr<Case> count_nonzeros(std::int64_t scale) {
    return std::make_unique<CountNonzerosCase>(
        CountNonzerosParameters{.matrix = long_rows(scale), .total_kind = total});
}

template <waveblas_format format>
std::unique_ptr<Case> dense_to_sparse(std::int64_t scale) {
    return std::make_unique<DenseToSparseCase>(
        DenseToSparseParameters{.matrix = long_rows(scale), .b = {.format = format}});
}

template <waveblas_format format>
std::unique_ptr<Case> sparse_convert(std::int64_t scale) {
    return std::make_unique<SparseConvertCase>(
        SparseConvertParameters{.matrix = long_rows(scale), .b = {.format = format}});
}

template <waveblas_format format>
std::unique_ptr<Case> sparse_sort(std::int64_t scale) {
    return std::make_unique<SparseSortCase>(SparseSortParameters{
        .matrix = long_rows(scale), .a = {.format = format, .shuffled = true}});
}

template <IndexRoutine routine>
std::unique_ptr<Case> index_vectors(std::int64_t scale) {
    return std::make_unique<IndexVectorsCase>(
        IndexVectorsParameters{.routine = routine, .matrix = long_rows(scale), .n = 99 * scale});
}

std::unique_ptr<Case> sparse_validate(std::int64_t scale) {
    return std::make_unique<SparseValidateCase>(
        SparseValidateParameters{.matrix = long_rows(scale), .a = {.shuffled = true}});
}

constexpr std::array recipes{
    Recipe{"scal", scal},
    Recipe{"geam", geam},
    Recipe{"scatter", scatter},
    Recipe{"gemmi", gemmi<WAVEBLAS_CSR>},
    Recipe{"gemmi_regrouped", gemmi<WAVEBLAS_CSC>},
    Recipe{"gemmi_atomic", gemmi<WAVEBLAS_CSC, Order::col_major, 3>},
    Recipe{"gemmi_thin", gemmi<WAVEBLAS_CSR, Order::col_major, 1>},
    Recipe{"gemmi_row_major", gemmi<WAVEBLAS_CSR, Order::row_major>},
    Recipe{"spmv", spmv<WAVEBLAS_CSR>},
    Recipe{"spmv_planned", spmv<WAVEBLAS_CSR, true>},
    Recipe{"spmv_csc_f16", spmv<WAVEBLAS_CSC, false, WAVEBLAS_F16>},
    Recipe{"spmv_coo", spmv<WAVEBLAS_COO>},
    Recipe{"spmm_thin", spmm<WAVEBLAS_CSR, 2>},
    Recipe{"spmm_coo", spmm<WAVEBLAS_COO, 12>},
    Recipe{"csr_to_dense", sparse_to_dense<WAVEBLAS_CSR>},
    Recipe{"csc_to_dense", sparse_to_dense<WAVEBLAS_CSC>},
    Recipe{"coo_to_dense", sparse_to_dense<WAVEBLAS_COO>},
    Recipe{"spmm_regrouped", spmm<WAVEBLAS_CSC, 33>},
    Recipe{"spmm_column", spmm<WAVEBLAS_CSR, 1>},
    Recipe{"spmm_of_unlike_members", spmm_of_unlike_members},
    Recipe{"axpy", axpy},
    Recipe{"copy", copy<false>},
    Recipe{"swap", copy<true>},
    Recipe{"dot", reduction<Reduction::dot>},
    Recipe{"nrm2", reduction<Reduction::nrm2>},
    Recipe{"asum", reduction<Reduction::asum>},
    Recipe{"iamax", reduction<Reduction::iamax>},
    Recipe{"iamin", reduction<Reduction::iamin>},
    Recipe{"gemv", gemv<Order::col_major>},
    Recipe{"gemv_row_major", gemv<Order::row_major>},
    Recipe{"ger", ger},
    Recipe{"dgmm", dgmm},
    Recipe{"gather", gather<false>},
    Recipe{"gather_zero", gather<true>},
    Recipe{"axpyi", axpyi<false>},
    Recipe{"sparse_axpby", axpyi<true>},
    Recipe{"sparse_dot", sparse_dot<WAVEBLAS_RESULT_DEVICE>},
    Recipe{"count_nonzeros", count_nonzeros<WAVEBLAS_RESULT_DEVICE>},
    Recipe{"dense_to_csr", dense_to_sparse<WAVEBLAS_CSR>},
    Recipe{"dense_to_coo", dense_to_sparse<WAVEBLAS_COO>},
    Recipe{"csr_to_csc", sparse_convert<WAVEBLAS_CSC>},
    Recipe{"csr_to_coo", sparse_convert<WAVEBLAS_COO>},
    Recipe{"sort_csr", sparse_sort<WAVEBLAS_CSR>},
    Recipe{"sort_coo", sparse_sort<WAVEBLAS_COO>},
    Recipe{"indices_to_offsets", index_vectors<IndexRoutine::indices_to_offsets>},
    Recipe{"offsets_to_indices", index_vectors<IndexRoutine::offsets_to_indices>},
    Recipe{"identity_permutation", index_vectors<IndexRoutine::identity_permutation>},
    Recipe{"dot_to_host", reduction<Reduction::dot, WAVEBLAS_RESULT_HOST>, true},
    Recipe{"sparse_dot_to_host", sparse_dot<WAVEBLAS_RESULT_HOST>, true},
    Recipe{"count_nonzeros_to_host", count_nonzeros<WAVEBLAS_RESULT_HOST>, true},
    Recipe{"sparse_validate", sparse_validate, true},
};

}  // namespace

void PrintTo(const Recipe& recipe, std::ostream* out) {
    *out << recipe.name;
}

std::vector<Recipe> all_recipes() {
    return {recipes.begin(), recipes.end()};
}

std::vector<Recipe> capturable_recipes() {
    std::vector<Recipe> capturable = all_recipes();
    std::erase_if(capturable, [](const Recipe& recipe) { return recipe.answers_the_host; });
    return capturable;
}

testing::AssertionResult is_unchanged(const Case& routine, const Snapshot& before) {
    const Snapshot now = routine.snapshot();
    Mismatch found = now.changed_gap();
    if (!found) found = now.find_different([&](Position at) { return before.get(at); });
    return found ? testing::AssertionFailure() << *found : testing::AssertionSuccess();
}

}  // namespace waveblas::clients
