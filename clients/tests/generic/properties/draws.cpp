#include "tests/generic/properties/draws.hpp"

#include "bench/native/options.hpp"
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

std::unique_ptr<Case> DrawnCase::build() const {
    MatrixSource matrices;
    return build_from_all_flags(problem(), matrices).subject;
}

std::vector<DrawnCase> pinned_cases() {
    return {
        // A block of the scan carries its sum from tile to tile.
        {"dense_to_sparse", words_of("-f dense2csr -m 70000 -n 2 -z 50000")},
        {"sparse_convert", words_of("-f csr2csc -m 3 -n 70000 -z 50000")},
        // The last offset has a block to itself.
        {"row_indices", words_of("-f coo2csr -m 4096 -n 2 -z 5000")},
        // A block uses its tile again.
        {"sparse_to_dense", words_of("-f csr2dense -r f64_c -m 4 -n 131072 -z 262144 --order 0")},
        // A tile spans a few columns, which the test of far offsets moves 2^32 elements apart.
        {"sparse_to_dense", words_of("-f csr2dense -r f64_c -m 8192 -n 4 -z 16384")},
        // Threads store 16 bytes to one place at once.
        {"scatter", words_of("-f sctr -r f64_c -m 131071 -z 180584")},
        // The test of far offsets takes gemm's inner, tall and larger tiled products from these.
        {"gemm", words_of("-f gemm -m 5 -n 3 -k 3000 --transposeA T --beta 2 --outofplace")},
        {"gemm", words_of("-f gemm -m 2000 -n 7 -k 9 --beta 2 --outofplace")},
        {"gemm", words_of("-f gemm -r h -m 256 -n 256 -k 96 --beta 2 --outofplace")},
        // On Hopper, ptxas has miscompiled these copies of misaligned words.
        {"gemm", words_of("-f gemm -r h -m 8192 -n 1 -k 257 --transposeB N --offset 2")},
        // The terms of p A p nearly cancel.
        {"cg", words_of("-f cg --seed 749540 --dimx 1 --dimy 1 --dimz 2 --plan 0")},
    };
}

}  // namespace waveblas::clients
