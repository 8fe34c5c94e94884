#include "tests/properties/draws.hpp"

#include <stdexcept>

#include "bench/console.hpp"
#include "bench/problem_flags.hpp"
#include "bench/routines/routines.hpp"

namespace waveblas::clients {
namespace {

/// Routines that choose among many kernels get more cases.
int turns_of(const std::string& family) {
    if (family == "spmv" || family == "gemmi") return 6;
    if (family == "geam" || family == "gemv" || family == "spmm") return 4;
    if (family.starts_with("sparse_") || family.ends_with("_sparse")) return 2;
    return 1;
}

struct Turn {
    const Routine* routine;
    Draws::mapped_type complete;
};

std::vector<Turn> make_turns() {
    Draws draws = dense_draws();
    draws.merge(sparse_draws());
    std::vector<Turn> turns;
    for (const Routine& routine : routines()) {
        const auto draw = draws.find(routine.family);
        if (draw == draws.end()) throw std::logic_error("nothing draws cases of " + routine.family);
        turns.insert(turns.end(), turns_of(routine.family), {&routine, draw->second});
    }
    return turns;
}

}  // namespace

DrawnCase draw_case(std::uint64_t seed, std::int64_t number) {
    static const std::vector<Turn> turns = make_turns();
    const auto [routine, complete] = turns[number % std::ssize(turns)];
    Draft draft(Random(seed).fork(number), routine->functions);
    complete(draft);
    return {routine->family, draft.arguments()};
}

std::string DrawnCase::command() const {
    return command_line(arguments) + " -v 1 -i 0";
}

Problem DrawnCase::problem() const {
    // Setting up a parser takes longer than a typical case.
    static FlagParser parser("waveblas-bench", "", "");
    static ProblemFlags flags(parser);
    flags.clear();
    parser.parse(arguments);
    return flags.problem();
}

}  // namespace waveblas::clients
