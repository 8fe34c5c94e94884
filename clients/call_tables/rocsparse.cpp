#include "call_tables/rocsparse.hpp"

#include <stdexcept>
#include <string>

namespace waveblas::clients::sparse {

const Variant& find_variant(std::string_view family, rocsparse_datatype type) {
    static constexpr Variant rows[] = {
#include "rocsparse-routines-calls.inc"
    };
    for (const Variant& row : rows) {
        if (row.family == family && row.type.value_or(type) == type) return row;
    }
    throw std::invalid_argument("rocSPARSE has no " + std::string(family) + " of that type");
}

}  // namespace waveblas::clients::sparse
