#include "sparse/primitives/product.hpp"

#include <algorithm>

#include "api/checks.hpp"
#include "sparse/primitives/entry_count.hpp"
#include "sparse/primitives/index_check.hpp"
#include "sparse/primitives/sparse_overlap.hpp"

namespace waveblas {
namespace {

waveblas_matrix member_of(waveblas_matrix a, int64_t number) {
    a.data = advanced(a.data, a.type, number * a.batch.stride);
    a.batch = waveblas_unbatched();
    return a;
}

/// BSR and ELL come in fewer types than the other formats.
void check_padded_types(const SparseProduct& product, const char* sparse_name) {
    const int32_t type = product.a.type;
    if (!is_padded(product.a) || (type >= WAVEBLAS_F32 && type == product.c.type)) return;
    fail(WAVEBLAS_UNSUPPORTED_TYPES, sparse_name, " has the format ", format_name(product.a),
         ", so all operands must be f32, f64, c32 or c64 alike");
}

}  // namespace

bool SparseProduct::has_terms() const {
    return !is_empty(c) && a.cols > 0 && may_have_entries(a) &&
           (a.entries > 0 || b.data != nullptr) && !alpha.known_to_be(0);
}

bool SparseProduct::has_work() const {
    return has_terms() || (!is_empty(c) && !beta.known_to_be(1));
}

SparseProduct SparseProduct::member(int64_t number) const {
    return {alpha, member_of(a, number), member_of(b, number), beta, member_of(c, number)};
}

void SparseProduct::read_scalars_first(const Context& context, Scratch& scratch) {
    read_first(context, scratch, alpha, c);
    read_first(context, scratch, beta, c);
}

int64_t SparseProduct::rows_within_budget(int bytes_per_element) const {
    const auto bytes = [](int32_t type, int64_t rows, int64_t cols) {
        return static_cast<double>(rows) * static_cast<double>(cols) * type_info(type).size;
    };
    const double operands = bytes(a.type, a.entries, values_per_entry(a)) +
                            bytes(a.indexing.index_type, a.entries, 1) +
                            bytes(b.type, b.rows, b.cols) + bytes(c.type, c.rows, c.cols);
    const double rows = std::max<double>(operands, ScratchStack::smallest_block) /
                        static_cast<double>(c.cols) / bytes_per_element;
    return static_cast<int64_t>(std::clamp<double>(rows, 1, static_cast<double>(c.rows)));
}

void check_data(Context& context, const SparseProduct& product, const ProductNames& names) {
    check_padded_types(product, names.sparse);
    if (!is_empty(product.c)) check_data(names.output, product.c);
    if (!product.has_terms()) return;
    const waveblas_sparse_matrix a =
        names.transposed ? waveblas_sparse_transposed(product.a) : product.a;
    check_data(names.dense, product.b);
    waveblas_sparse_matrix with_entries = a;
    with_entries.entries = std::max<int64_t>(1, a.entries);
    check_data(names.sparse, with_entries);
    check_apart(names.dense, product.b, names.output, product.c);
    check_entries_apart(context, names.sparse, a, names.output, product.c);
    if (!context.checks_indices()) return;
    for (int64_t number = 0; number < a.batch.count; ++number) {
        const std::string member = a.batch.count > 1 ? join("[", number, "]") : "";
        check_indices(context, join(names.sparse, member).c_str(), member_of(a, number));
    }
}

}  // namespace waveblas
