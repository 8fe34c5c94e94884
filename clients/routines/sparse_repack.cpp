// B = A, where both are sparse and either is BSR or ELL

#include "harness/operands/padding.hpp"
#include "harness/references/reports.hpp"

namespace waveblas::clients::signature::sparse_repack {
namespace {

Functions format_pairs() {
    Functions functions;
    for (const auto& [from, format] : format_names) {
        for (const auto& [to, new_format] : format_names) {
            const bool crosses = goes_by_column(format) != goes_by_column(new_format);
            if ((!is_padded(format) && !is_padded(new_format)) || new_format == WAVEBLAS_COO ||
                (has_slots(format) && crosses))
                continue;
            std::string name = from;
            functions.push_back(
                {.name = name.append("2").append(to), .format = format, .new_format = new_format});
        }
    }
    return functions;
}

/// The input, with the lines of the output as its rows. Entries keep their order within them.
SparseMatrix input_by_lines(const Case& call) {
    const Parameters& p = call.parameters();
    const waveblas_format format = p.converted.format;
    EntryList list = read_entries(call.sparse_input().view());
    if (has_blocks(p.sparse.format)) sort_by_line(list, p.sparse.format);
    sort_by_line(list, format);
    const auto [rows, cols] = goes_by_column(format) ? std::pair(p.n, p.m) : std::pair(p.m, p.n);
    const std::vector offsets = line_offsets(list, format, rows);
    SparseMatrix matrix{rows, cols, {offsets.begin(), offsets.end()}};
    HostVector<Value> values;
    for (const StoredEntry& entry : list) {
        matrix.columns.push_back(entry.position(format));
        values.push_back(format_of(p.type).decode(entry.value));
    }
    matrix.values = ValueList(std::move(values));
    return matrix;
}

ExpectedArrays expected_arrays(const Case& call) {
    const SparseStorage& storage = call.parameters().converted;
    const SparseMatrix a = input_by_lines(call);
    if (!is_padded(storage.format)) {
        ExpectedArrays arrays{a.entries(), a.offsets, a.columns};
        for (std::int64_t entry = 0; entry < a.entries(); ++entry)
            arrays.values.push_back(a.values[entry]);
        return arrays;
    }
    const bool blocks = has_blocks(storage.format);
    const Padded b = blocks ? in_blocks(a, storage.blocks, Repeats::share_a_block) : in_slots(a, 0);
    const std::int64_t count = std::ssize(b.indices);
    const std::int64_t size = count * storage.blocks.size();
    ExpectedArrays arrays{blocks ? count : slots_per_line(count, a.rows), b.offsets, b.indices,
                          HostVector<Value>(size, Value{}), HostVector<double>(size, 0.0)};
    std::vector<std::int64_t> terms(size);
    for (std::int64_t entry = 0; entry < a.entries(); ++entry) {
        const std::int64_t place = b.places[entry];
        arrays.values[place] += a.values[entry];
        arrays.scales[place] += magnitude(a.values[entry]);
        arrays.roundings = std::max(arrays.roundings, 2 * terms[place]++);
    }
    if (arrays.roundings == 0) arrays.scales.clear();
    return arrays;
}

void choose_padding(Parameters& p) {
    if (!is_padded(p.sparse.format) && !is_padded(p.converted.format))
        p.converted.format = WAVEBLAS_BSR;
}

template <waveblas_format from, waveblas_format to>
Parameters repacking(std::int64_t scale) {
    return {.matrix = share(uniform_matrix(30 * scale, 60, 200 * scale)),
            .sparse = {.format = from, .blocks = {has_blocks(from) ? 3 : 1}},
            .converted = {.format = to, .blocks = {has_blocks(to) ? 4 : 1}}};
}

const Registration registration({
    .name = "sparse_repack",
    .functions = format_pairs(),
    .operands = {sparse(input("a", m, n)), sparse(output("b", m, n)) | converted | staged, parts(),
                 report("total")},
    .call = native<waveblas_sparse_repack>,
    .reference = staged_reference,
    .takes_halves = false,
    .weight = 3,
    .smoke_cases = {{"csc_to_bsr", repacking<WAVEBLAS_CSC, WAVEBLAS_BSR>},
                    {"bsr_to_ell", repacking<WAVEBLAS_BSR, WAVEBLAS_ELL>}},
    .complete = choose_padding,
    .expected_arrays = expected_arrays,
});

}  // namespace
}  // namespace waveblas::clients::signature::sparse_repack
