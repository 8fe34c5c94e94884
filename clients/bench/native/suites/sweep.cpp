// Random shapes of every routine that has a peer, timed cold.
#include "bench/native/suites/sweep.hpp"

namespace waveblas::clients {

void add_sweep_families(Suite& suite, const SuiteChoice& choice,
                        std::initializer_list<SweepFamily> families) {
    for (const auto& [name, cases, draw] : families) {
        Sweep sweep(suite, choice, name);
        for (int left = choice.quick ? 2 : cases; left > 0; --left) draw(sweep, name);
    }
}

std::vector<SuiteCase> sweep_suite(const SuiteChoice& choice) {
    Suite suite(choice.quick);
    add_dense_sweep(suite, choice);
    add_sparse_sweep(suite, choice);
    return suite.cases;
}

}  // namespace waveblas::clients
