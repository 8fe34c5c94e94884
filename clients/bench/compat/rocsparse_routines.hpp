// The routines of rocsparse-bench, and how they size a matrix, count its bytes and spell columns.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "bench/compat/compat_run.hpp"
#include "bench/compat/rocsparse_library.hpp"
#include "bench/compat/rocsparse_options.hpp"

namespace waveblas::clients {

struct RocsparseRoutine {
    Functions functions;
    CompatRun (*prepare)(const RocsparseOptions&, Rocsparse&);
    bool takes_matrix = true;
};

CompatRun prepare_sparse_vector(const RocsparseOptions& options, Rocsparse& library);
CompatRun prepare_gemmi(const RocsparseOptions& options, Rocsparse& library);
CompatRun prepare_spmv(const RocsparseOptions& options, Rocsparse& library);
CompatRun prepare_spmm(const RocsparseOptions& options, Rocsparse& library);
CompatRun prepare_to_dense(const RocsparseOptions& options, Rocsparse& library);
CompatRun prepare_nnz(const RocsparseOptions& options, Rocsparse& library);
CompatRun prepare_from_dense(const RocsparseOptions& options, Rocsparse& library);
CompatRun prepare_coo2csr_or_back(const RocsparseOptions& options, Rocsparse& library);
CompatRun prepare_csr2csc(const RocsparseOptions& options, Rocsparse& library);
CompatRun prepare_sort(const RocsparseOptions& options, Rocsparse& library);
CompatRun prepare_identity(const RocsparseOptions& options, Rocsparse& library);
CompatRun prepare_check_matrix(const RocsparseOptions& options, Rocsparse& library);

/// Upstream's client makes these calls through the generic routines.
inline Functions through_descriptors(Functions functions) {
    for (Function& function : functions) function.is_generic = true;
    return functions;
}

inline const std::vector<RocsparseRoutine>& rocsparse_routines() {
    static const std::vector<RocsparseRoutine> all = {
        {{{"sctr"}, {"gthr"}, {"gthrz"}, {"axpyi"}, {"doti"}, {"dotci"}},
         prepare_sparse_vector,
         false},
        {{{"gemmi"}}, prepare_gemmi},
        {through_descriptors(format_forms("mv")), prepare_spmv},
        {through_descriptors(format_forms("mm") +
                             format_forms("mm_batched", unpadded, WAVEBLAS_BATCH_STRIDED)),
         prepare_spmm},
        {format_forms("2dense") + through_descriptors(forms_ending_in_formats("sparse_to_dense_")),
         prepare_to_dense},
        {{{"nnz"}}, prepare_nnz},
        {forms_ending_in_formats("dense2") +
             through_descriptors(forms_ending_in_formats("dense_to_sparse_")),
         prepare_from_dense},
        {{{"coo2csr"}, {"csr2coo"}}, prepare_coo2csr_or_back},
        {{{.name = "csr2csc", .new_format = WAVEBLAS_CSC}}, prepare_csr2csc},
        {format_forms("sort"), prepare_sort},
        {{{"identity"}}, prepare_identity, false},
        {forms_ending_in_formats("check_matrix_"), prepare_check_matrix},
    };
    return all;
}

/// Upstream's random matrix is 2% full up to 1000 x 1000. Beyond that, the lines along its longer
/// side hold two entries each.
inline std::int64_t random_entries(const Setting<Size>& m, const Setting<Size>& n) {
    const std::int64_t rows = *m.peek();
    const std::int64_t cols = *n.peek();
    return std::max(rows, cols) > 1000 ? 2 * std::min(rows, cols) : rows * cols / 50;
}

/// A file's or a grid's, or else one of -m rows and -n columns.
inline const SourcedMatrix& sparse_matrix(const Problem& p, MatrixSource& source) {
    return source.get(p, [&] { return Shape{*p.m(), *p.n()}; });
}

inline std::string decimal(double value) {
    return fmt::format("{:.2f}", value);
}

inline std::string operation_name(Op op) {
    if (!transposes(op)) return "NT";
    return conjugates(op) ? "CT" : "T";
}

inline std::string direction_name(bool by_column) {
    return by_column ? "column" : "row";
}

inline double element_bytes(const Problem& p) {
    return static_cast<double>(format_of(*p.precision()).bytes());
}

/// The size of a rocsparse_int.
inline constexpr double int_bytes = 4;

inline double integer_bytes(std::int32_t type) {
    return type == WAVEBLAS_I32 ? int_bytes : 2 * int_bytes;
}

inline double offset_bytes(const waveblas_sparse_matrix& a) {
    if (a.format == WAVEBLAS_COO) return 0;
    const std::int64_t lines = a.format == WAVEBLAS_CSR ? a.rows : a.cols;
    return (lines + 1) * integer_bytes(a.indexing.offset_type);
}

/// The bytes in its offsets and indices.
inline double pattern_bytes(const waveblas_sparse_matrix& a) {
    const int index_arrays = a.format == WAVEBLAS_COO ? 2 : 1;
    return offset_bytes(a) + index_arrays * a.entries * integer_bytes(a.indexing.index_type);
}

}  // namespace waveblas::clients
