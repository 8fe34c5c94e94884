// B = A, where A is dense and B is sparse

#include "harness/case.hpp"
#include "harness/flags/random_command.hpp"

namespace waveblas::clients::signature::dense_to_sparse {
namespace {

void draw_flags(RandomCommand& command) {
    command.set("--counts", command.any_of({"given", "absent", "first"}));
}

waveblas_status count_and_convert(waveblas_handle handle, waveblas_matrix a, waveblas_vector counts,
                                  waveblas_sparse_matrix b, waveblas_result total) {
    const waveblas_matrix by_line = b.format == WAVEBLAS_CSC ? waveblas_transposed(a) : a;
    const waveblas_status status = waveblas_count_nonzeros(handle, by_line, counts, total);
    return status != WAVEBLAS_SUCCESS ? status : waveblas_dense_to_sparse(handle, a, counts, b);
}

void provide_counts(Case& call) {
    const Parameters& p = call.parameters();
    if (p.counts == Counts::given)
        assign(call.dense("counts"), call.expanded().counts(p.sparse.format));
    if (p.counts != Counts::counted_first) return;
    const DenseOperand& total =
        call.add("total", output_vector(WAVEBLAS_I64, 1, Random(0)), Role::input);
    call.arguments().list.push_back(
        {"total", waveblas_device_result(WAVEBLAS_I64, const_cast<void*>(total.vector().data))});
    call.arguments().function = native<count_and_convert>;
}

Mismatch reference(const Case& call, Snapshot& result) {
    EntryList expected = call.expanded().nonzeros();
    sort_by_line(expected, call.parameters().sparse.format);
    return call.sparse_output().compare(result, expected);
}

double floor_bytes(const Case& call, double /*with_counts*/) {
    const int passes = call.parameters().counts == Counts::counted_first ? 2 : 1;
    return passes * call.dense("a").bytes() + call.sparse_output().bytes();
}

const Registration registration({
    .name = "dense_to_sparse",
    .functions = forms_ending_in_formats("dense2"),
    .operands = {input("a", m, n) | dense_side | either_order,
                 offsets(input("counts", lines)) | may_be_null,
                 sparse(output("b", m, n)) | with_unknown_entries},
    .call = native<waveblas_dense_to_sparse>,
    .reference = reference,
    .integer_types = {WAVEBLAS_I8, WAVEBLAS_I32},
    .weight = 2,
    .smoke_cases = {{"dense_to_csr", long_rows<WAVEBLAS_CSR>},
                    {"dense_to_coo", long_rows<WAVEBLAS_COO>}},
    .draw_flags = draw_flags,
    .prepare = provide_counts,
    .floor_bytes = floor_bytes,
});

}  // namespace
}  // namespace waveblas::clients::signature::dense_to_sparse
