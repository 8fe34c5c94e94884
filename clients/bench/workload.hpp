// A problem with its defaults filled in and its operands on the device.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "common/geam_case.hpp"
#include "common/gemmi_case.hpp"
#include "common/scal_case.hpp"
#include "common/scatter_case.hpp"
#include "common/sparse_to_dense_case.hpp"

namespace waveblas::clients {

using Arguments = std::variant<ScalArguments, GeamArguments, ScatterArguments, GemmiArguments,
                               SparseToDenseArguments>;

/// Headings and their values.
using Columns = std::vector<std::pair<std::string, std::string>>;

struct Workload {
    std::unique_ptr<Case> subject;
    Arguments arguments;
    Columns description;
};

}  // namespace waveblas::clients
