// What a routine gives the bench and the generic tests. Each folder beside this one has a
// routine.cpp that registers it.
#pragma once

#include <string>
#include <vector>

#include "routines/common/draft.hpp"
#include "routines/common/function.hpp"
#include "routines/common/matrix_source.hpp"
#include "routines/common/problem.hpp"
#include "routines/common/recipe.hpp"
#include "routines/common/workload.hpp"

namespace waveblas::clients {

struct Routine {
    std::string family;
    Functions functions;
    /// From the flags to a case. A flag that it does not read is refused.
    Workload (*build)(const Problem&, MatrixSource&);
    /// Gives the flags random valid values, for the property tests.
    void (*draw)(Draft&);
    /// Its turns in a round of draws. One that chooses among many kernels gets more.
    int turns = 1;
    std::vector<Recipe> recipes;
    bool gives_sparse_matrix = false;
};

/// A constant of this type adds its routine to routines(), before main() starts.
struct Registration {
    explicit Registration(Routine routine);
};

/// In the order of their families' names.
const std::vector<Routine>& routines();

inline const Routine& routine_of(const Problem& problem) {
    return *find_function(routines(), problem.function.name).routine;
}

/// Throws std::invalid_argument if the flags describe no valid call. Whether any was left unread is
/// for the caller to ask, which may read more of them.
inline Workload build_workload(const Problem& problem, MatrixSource& matrices) {
    problem.operand_bytes = 0;
    return routine_of(problem).build(problem, matrices);
}

/// The same, for a caller that reads no flags of its own.
inline Workload build_from_all_flags(const Problem& problem, MatrixSource& matrices) {
    Workload workload = build_workload(problem, matrices);
    refuse_unread(problem.given, problem.function.name);
    return workload;
}

}  // namespace waveblas::clients
