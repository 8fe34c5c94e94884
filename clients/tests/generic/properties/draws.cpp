#include "tests/generic/properties/draws.hpp"

#include "bench/native/problem_flags.hpp"
#include "harness/console.hpp"
#include "harness/flags/random_command.hpp"

namespace waveblas::clients {
namespace {

/// Each routine as often as its weight says.
std::vector<const Routine*> make_schedule() {
    std::vector<const Routine*> schedule;
    for (const Routine& routine : routines())
        schedule.insert(schedule.end(), routine.weight, &routine);
    return schedule;
}

}  // namespace

DrawnCase draw_case(std::uint64_t seed, std::int64_t number) {
    static const std::vector<const Routine*> schedule = make_schedule();
    const Routine& routine = *schedule[number % std::ssize(schedule)];
    return {std::string(routine.family),
            RandomCommand(routine, Random(seed).fork(number)).arguments};
}

std::string DrawnCase::command() const {
    return command_line(arguments) + " -v 1 -i 0";
}

Problem DrawnCase::problem() const {
    // Setting up a parser takes longer than a typical case.
    static FlagParser parser("waveblas-bench", "", "");
    static Problem parsed;
    [[maybe_unused]] static const Flag function = add_problem_flags(parser, parsed);
    parsed = {};
    parser.parse(arguments);
    parsed.given = parser.given();
    return parsed;
}

}  // namespace waveblas::clients
