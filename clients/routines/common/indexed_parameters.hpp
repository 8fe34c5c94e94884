// From flags to a sparse vector, and the dense one that its indices point into.
#pragma once

#include <string>
#include <vector>

#include "harness/operands/indexed_operands.hpp"
#include "routines/common/parameters.hpp"

namespace waveblas::clients {

IndexedParameters indexed_parameters(const Problem& p, waveblas_type type, Role y_role,
                                     bool may_repeat);

/// Those of the two vectors, and then `more`.
Columns indexed_columns(const IndexedParameters& vectors, const Columns& more = {});

}  // namespace waveblas::clients
