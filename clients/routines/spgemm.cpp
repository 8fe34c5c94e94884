// D = alpha * op(A) * op(B) + beta * op(C) and C = alpha * op(A) + beta * op(B), where all are
// sparse

#include <numeric>

#include "harness/references/inputs.hpp"
#include "harness/references/reports.hpp"
#include "harness/references/sparse_rows.hpp"

namespace waveblas::clients::signature::spgemm {
namespace {

using Wide = std::complex<long double>;

/// A scalar times one matrix, or times two.
struct Term {
    Wide factor;
    std::optional<SparseRows> left;
    SparseRows right;
};

/// Those of the transposed sum, if the output goes by column.
std::vector<Term> terms_of(const Case& call) {
    Arguments arguments = call.arguments();
    const bool by_column = goes_by_column(call.parameters().converted.format);
    const auto rows = [&](const char* name) {
        return SparseRows(apply(by_column ? Op::transpose : Op::none, arguments.sparse(name)));
    };
    const auto alpha = scalar_of<Wide>(call, "alpha");
    const auto beta = scalar_of<Wide>(call, "beta");
    std::vector<Term> terms;
    if (call.routine().name == "spgeam") {
        terms.push_back({alpha, std::nullopt, rows("a")});
        terms.push_back({beta, std::nullopt, rows("b")});
    } else {
        terms.push_back({alpha, rows(by_column ? "b" : "a"), rows(by_column ? "a" : "b")});
        terms.push_back({beta, std::nullopt, rows("c")});
    }
    return terms;
}

/// Calls `visit(term, left entry or null, right entry)` for each product in a row of the sum.
template <class Visit>
void for_each_product(const std::vector<Term>& terms, std::int64_t row, Visit visit) {
    for (const Term& term : terms) {
        if (!term.left) {
            for (const StoredEntry& right : term.right.row(row)) visit(term, nullptr, right);
            continue;
        }
        for (const StoredEntry& left : term.left->row(row)) {
            for (const StoredEntry& right : term.right.row(left.col)) visit(term, &left, right);
        }
    }
}

/// Rising.
std::vector<std::int64_t> columns_in(const std::vector<Term>& terms, std::int64_t row) {
    std::vector<std::int64_t> columns;
    for_each_product(terms, row, [&](const Term&, const StoredEntry*, const StoredEntry& right) {
        columns.push_back(right.col);
    });
    std::ranges::sort(columns);
    columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
    return columns;
}

/// Fills in a row, and returns the most products in one of its entries.
std::int64_t add_up(const std::vector<Term>& terms, std::int64_t row,
                    const std::vector<std::int64_t>& columns, ExpectedArrays& arrays) {
    std::vector<Sum<Wide>> sums(columns.size());
    std::vector<std::int64_t> counts(columns.size() + 1);
    for_each_product(
        terms, row, [&](const Term& term, const StoredEntry* left, const StoredEntry& right) {
            if (term.factor == Wide{}) return;
            const auto entry = std::ranges::lower_bound(columns, right.col) - columns.begin();
            sums[entry] +=
                product(term.factor, left != nullptr ? term.left->value<Wide>(*left) : Wide(1),
                        term.right.value<Wide>(right));
            ++counts[entry];
        });
    for (std::int64_t i = 0, entry = arrays.offsets[row]; i < std::ssize(columns); ++i, ++entry) {
        arrays.indices[entry] = columns[i];
        arrays.values[entry] = static_cast<Value>(sums[i].value);
        arrays.scales[entry] = sums[i].magnitudes;
    }
    return std::ranges::max(counts);
}

ExpectedArrays expected_arrays(const Case& call) {
    const std::vector<Term> terms = terms_of(call);
    const std::int64_t rows = terms.back().right.rows();
    const auto for_each_row = [&](auto visit) {
        parallel_for(rows, SparseRows::row_grain, [&](std::int64_t first, std::int64_t last) {
            for (std::int64_t row = first; row < last; ++row) visit(row);
        });
    };
    ExpectedArrays arrays{.offsets = HostVector<std::int64_t>(rows + 1, 0)};
    std::vector<std::vector<std::int64_t>> columns(rows);
    for_each_row([&](std::int64_t row) {
        columns[row] = columns_in(terms, row);
        columns[row].shrink_to_fit();
        arrays.offsets[row + 1] = std::ssize(columns[row]);
    });
    std::partial_sum(arrays.offsets.begin(), arrays.offsets.end(), arrays.offsets.begin());
    arrays.total = arrays.offsets.back();
    arrays.indices.resize(arrays.total);
    arrays.values.resize(arrays.total);
    arrays.scales.resize(arrays.total);
    std::vector<std::int64_t> longest(rows + 1);
    for_each_row(
        [&](std::int64_t row) { longest[row] = add_up(terms, row, columns[row], arrays); });
    arrays.roundings = std::ranges::max(longest) + 2;
    return arrays;
}

double flops(const Case& call) {
    const std::vector<Term> terms = terms_of(call);
    double products = 0;
    for (std::int64_t row = 0; row < terms.back().right.rows(); ++row)
        for_each_product(terms, row,
                         [&](const Term&, const StoredEntry*, const StoredEntry&) { ++products; });
    return 2 * products;
}

/// Rows of every length. B goes by column, and so must be converted.
Parameters skewed(std::int64_t scale) {
    return {.matrix = share(power_law_matrix(10 * scale, 300, 150 * scale)),
            .n = 300,
            .entries_b = 900,
            .entries_c = 50,
            .op_b = Op::transpose,
            .alpha = device_scalar,
            .beta = device_scalar};
}

const Registration product_registration({
    .name = "spgemm",
    .functions = format_forms("gemm", compressed),
    .operands = {scalar("alpha"), sparse(input("a", m, k)).times("alpha") | with_op,
                 sparse(input("b", k, n)).times("alpha") | with_op | further, scalar("beta", 0),
                 sparse(input("c", m, n)).times("beta") | with_op | further,
                 sparse(output("d", m, n)) | converted | staged, parts(), report("total")},
    .call = native<waveblas_spgemm>,
    .reference = staged_reference,
    .flops = flops,
    .takes_halves = false,
    .weight = 3,
    .smoke_cases = {{"spgemm", skewed}},
    .expected_arrays = expected_arrays,
});

const Registration sum_registration({
    .name = "spgeam",
    .functions = format_forms("geam", compressed),
    .operands = {scalar("alpha"), sparse(input("a", m, n)).times("alpha") | with_op,
                 scalar("beta", {-0.25, 0.5}),
                 sparse(input("b", m, n)).times("beta") | with_op | further,
                 sparse(output("c", m, n)) | converted | staged, parts(), report("total")},
    .call = native<waveblas_spgeam>,
    .reference = staged_reference,
    .flops = flops,
    .takes_halves = false,
    .smoke_cases = {{"spgeam", skewed}},
    .expected_arrays = expected_arrays,
});

}  // namespace
}  // namespace waveblas::clients::signature::spgemm
