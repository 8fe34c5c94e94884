#include "sparse/primitives/indexed_pair.hpp"

#include "api/overlap.hpp"
#include "sparse/primitives/index_check.hpp"

namespace waveblas {
namespace {

waveblas_matrix values_of(const waveblas_sparse_vector& x) {
    return as_column(x.values, x.type, x.entries);
}

waveblas_matrix indices_of(const waveblas_sparse_vector& x) {
    return as_column(x.indices, x.indexing.index_type, x.entries);
}

/// Of a `y` whose size is not known, only the first element is sure to be its own.
waveblas_matrix sure_part_of_y(const IndexedPair& pair) {
    waveblas_matrix y = as_column(pair.y);
    if (!pair.knows_size()) y.rows = 1;
    return y;
}

}  // namespace

void IndexedPair::check_views(Accepts in_x, Accepts in_y) const {
    check_view("x", x, in_x);
    check_view("y", y, in_y);
    check_same_type("y", y.type, x.type);
    check_extent("y", "elements", y.size, x.size);
}

bool IndexedPair::check_entries(Context& context) const {
    if (x.entries == 0) return false;
    check_data("x", x);
    check_data("y", y);
    if (context.checks_indices()) check_indices(context, "x", x);
    return true;
}

void IndexedPair::check_indices_apart(Output output) const {
    if (output == Output::y) {
        check_apart("x.indices", indices_of(x), "y", sure_part_of_y(*this));
    } else {
        check_apart("x.indices", indices_of(x), "x.values", values_of(x));
    }
}

void IndexedPair::check_y_apart() const {
    check_apart("x.values", values_of(x), "y", sure_part_of_y(*this));
    check_indices_apart(Output::y);
}

bool IndexedPair::values_overlap_y() const {
    return overlaps(values_of(x), sure_part_of_y(*this));
}

CallDescription IndexedPair::describe(const Context& context, const char* routine) const {
    const auto index_type = static_cast<waveblas_type>(x.indexing.index_type);
    return CallDescription(context, routine)
        .type("r", x.type)
        .shape("m", x.size)
        .shape("sizennz", x.entries)
        .address("values", x.values)
        .address("indices", x.indices)
        .address("y", y.data)
        .shape("incy", y.increment)
        .conjugation("y", y.type, is_conjugated(y))
        .indexing(waveblas_indexing_of(index_type, index_type, x.indexing.base));
}

}  // namespace waveblas
