#include "sparse/common/indexed_pair.hpp"

#include "sparse/common/index_check.hpp"

namespace waveblas {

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
        .indexing(waveblas_indexing_of(index_type, index_type, x.indexing.base));
}

}  // namespace waveblas
