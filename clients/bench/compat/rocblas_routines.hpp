// The routines of rocblas-bench.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "bench/compat/trial.hpp"
#include "bench/function.hpp"
#include "bench/problem.hpp"

namespace waveblas::clients {

class Rocblas;

struct RocblasRoutine {
    Functions functions;
    /// Corrects the problem where it must, so that only the first trial of it warns. The columns
    /// are those of the strided form; the others lose theirs when they are printed.
    Trial (*prepare)(Problem&, const Rocblas&);
};

const std::vector<RocblasRoutine>& rocblas_routines();

Trial prepare_set_get_vector(Problem& p, const Rocblas& library);
Trial prepare_set_get_matrix(Problem& p, const Rocblas& library);

/// Upstream passes over a call that is empty or has a size that the library would refuse.
inline void skip_below(std::int64_t least, std::string_view flag, std::int64_t value) {
    if (value < least)
        throw NothingToRun(fmt::format("{} is {}, less than {}", flag, value, least));
}

}  // namespace waveblas::clients
