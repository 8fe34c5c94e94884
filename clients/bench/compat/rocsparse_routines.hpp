// The routines of rocsparse-bench.
#pragma once

#include <vector>

#include "bench/compat/trial.hpp"
#include "bench/function.hpp"
#include "bench/problem.hpp"

namespace waveblas::clients {

class Rocsparse;

struct RocsparseRoutine {
    Functions functions;
    Trial (*prepare)(Problem, const Rocsparse&);
};

const std::vector<RocsparseRoutine>& rocsparse_routines();

}  // namespace waveblas::clients
