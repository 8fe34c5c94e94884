// B = A, where A is sparse and B is dense

#include <numeric>
#include <span>

#include "harness/references/inputs.hpp"

namespace waveblas::clients::signature::sparse_to_dense {
namespace {

/// A lone entry keeps its bits, and repeats add up.
Mismatch compare_position(const SparseOperand& a, Snapshot& result, Position at,
                          std::span<const std::int64_t> repeats) {
    const Format& format = result.format();
    if (repeats.size() == 1) {
        const Element value = a.value(at.row, repeats[0]);
        return result.get(at) == value ? Mismatch{} : result.complaint(at, format.describe(value));
    }
    return with_wide_type(result, [&]<class Wide>() {
        Sum<Wide> sum;
        for (const std::int64_t entry : repeats)
            sum += product(to<Wide>(format.decode(a.value(at.row, entry))));
        if (!format.is_integer())
            return Tolerance(format, std::ssize(repeats))
                .check(result, at, sum.value, sum.magnitudes);
        const Value wrapped = format.decode(format.encode(static_cast<Value>(sum.value)));
        return Tolerance::exact(format).check(result, at, wrapped.real(), 0);
    });
}

/// Crosses off each position that is right. What is left must be +0.
Mismatch reference(const Case& call, Snapshot& result) {
    const SparseMatrix& a = call.sparse_input().matrix();
    const auto column_of = [&](std::int64_t entry) { return a.columns[entry]; };
    const auto cross_off = [&](std::int64_t first, std::int64_t last) -> Mismatch {
        std::vector<std::int64_t> line;
        for (std::int64_t row = first; row < last; ++row) {
            line.resize(a.offsets[row + 1] - a.offsets[row]);
            std::iota(line.begin(), line.end(), a.offsets[row]);
            if (!std::ranges::is_sorted(line, {}, column_of))
                std::ranges::sort(line, {}, column_of);
            for (auto begin = line.begin(), end = begin; begin != line.end(); begin = end) {
                while (end != line.end() && column_of(*end) == column_of(*begin)) ++end;
                const Position at{row, column_of(*begin)};
                Mismatch found = compare_position(call.sparse_input(), result, at, {begin, end});
                if (found) return found;
                result.set(at, {});
            }
        }
        return std::nullopt;
    };
    // Rows that share cache lines of a column-major output go to one thread.
    constexpr std::int64_t rows_per_line = 64;
    if (Mismatch lost = parallel_find(a.rows, a.row_grain() + rows_per_line, cross_off))
        return lost;
    return result.find_different([](Position) { return Element{}; });
}

template <waveblas_format format>
Parameters beyond_the_cache(std::int64_t scale) {
    return {.matrix = share(matrix_with_density(cache_bytes() / 2000 * scale, 300, 0.05)),
            .sparse = {.format = format, .shuffled = true},
            .unknown_entries = format != WAVEBLAS_COO};
}

const Registration registration({
    .name = "sparse_to_dense",
    .functions = format_forms("2dense") + forms_ending_in_formats("sparse_to_dense_"),
    .operands = {sparse(input("a", m, n)) | with_unknown_entries,
                 output("b", m, n) | dense_side | either_order},
    .call = native<waveblas_sparse_to_dense>,
    .reference = reference,
    .integer_types = {WAVEBLAS_I8, WAVEBLAS_I32},
    .weight = 2,
    .smoke_cases = {{"csr_to_dense", beyond_the_cache<WAVEBLAS_CSR>},
                    {"csc_to_dense", beyond_the_cache<WAVEBLAS_CSC>},
                    {"coo_to_dense", beyond_the_cache<WAVEBLAS_COO>}},
});

}  // namespace
}  // namespace waveblas::clients::signature::sparse_to_dense
