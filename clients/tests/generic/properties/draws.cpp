#include "tests/generic/properties/draws.hpp"

#include "bench/native/problem_flags.hpp"
#include "harness/console.hpp"
#include "routines/common/routine.hpp"

namespace waveblas::clients {
namespace {

std::vector<const Routine*> make_turns() {
    std::vector<const Routine*> turns;
    for (const Routine& routine : routines()) turns.insert(turns.end(), routine.turns, &routine);
    return turns;
}

}  // namespace

DrawnCase draw_case(std::uint64_t seed, std::int64_t number) {
    static const std::vector<const Routine*> turns = make_turns();
    const Routine* routine = turns[number % std::ssize(turns)];
    Draft draft(Random(seed).fork(number), routine->functions);
    routine->draw(draft);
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
