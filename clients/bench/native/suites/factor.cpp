// Triangular solves, incomplete factorisations, and products and sums of sparse matrices.
#include "bench/native/suites/matrix_files.hpp"
#include "bench/native/suites/suite.hpp"

namespace waveblas::clients {
namespace {

/// A square matrix, and the flags that give it.
struct System {
    std::string name;
    std::vector<std::string> flags;
};

void add_case(Suite& suite, const char* family, const System& system, const Variant& variant) {
    std::vector<std::string>& arguments =
        suite.add(family, system.name + variant.note, "-r f64_r " + variant.flags).arguments;
    arguments.insert(arguments.end(), system.flags.begin(), system.flags.end());
}

/// A factorisation is timed with its analysis, since a solver seldom repeats one.
void add_solvers(Suite& suite, const System& system) {
    const std::string solve = "-f csrsv --result none";
    add_case(suite, "sptrsv", system, {"", solve});
    add_case(suite, "sptrsv", system, {" transposed", solve + " --transposeA T"});
    add_case(suite, "sptrsv_analysis", system, {"", solve + " --plan 0"});
    add_case(suite, "sptrsm", system, {" n=8", "-f csrsm --result none -n 8"});
    add_case(suite, "ilu0", system, {"", "-f csrilu0 --plan 0"});
    add_case(suite, "ic0", system, {"", "-f csric0 --plan 0"});
}

void add_algebra(Suite& suite, const System& system) {
    add_case(suite, "spgemm", system, {"", "-f csrgemm --alpha 1 --result host"});
    add_case(suite, "spgeam", system, {"", "-f csrgeam --result host"});
    add_case(suite, "sddmm", system, {" k=32", "-f sddmm_csr -k 32 --transposeA T"});
}

/// With about `points` points.
System grid(const char* name, const char* pattern, int axes, std::int64_t points,
            int unknowns = 1) {
    const std::int64_t side = std::llround(std::pow(points, 1.0 / axes));
    std::string flags = fmt::format("--pattern {} --unknowns {}", pattern, unknowns);
    for (const char axis : std::string("xyz", axes))
        flags += fmt::format(" --dim{} {}", axis, side);
    return {fmt::format("{} {}^{}{}", name, side, axes,
                        unknowns > 1 ? fmt::format(" x{}", unknowns) : ""),
            words_of(flags)};
}

}  // namespace

std::vector<SuiteCase> factor_suite(const SuiteChoice& choice) {
    Suite suite(choice.quick);
    const System grids[] = {grid("5-point", "star", 2, suite.count(1'000'000)),
                            grid("7-point", "star", 3, suite.two_to(21)),
                            grid("27-point", "stencil", 3, suite.count(1'000'000))};
    for (const System& system : grids) {
        add_solvers(suite, system);
        add_algebra(suite, system);
        add_case(suite, "pcg", system, {"", "-f pcg"});
    }
    const System nodes = grid("27-point", "stencil", 3, suite.count(64'000), 3);
    add_solvers(suite, nodes);
    add_algebra(suite, nodes);

    const std::int64_t rows = suite.count(65'536);
    const System skewed{"R-MAT " + brief(rows),
                        words_of(fmt::format("--pattern rmat -m {0} -z {1}", rows, 16 * rows))};
    add_case(suite, "spgemm", skewed,
             {"", fmt::format("-f csrgemm --alpha 1 --result host -k {}", rows)});
    add_case(suite, "spgeam", skewed, {"", fmt::format("-f csrgeam --result host -n {}", rows)});

    for (const int side : {2, 3, 4, 5, 8}) {
        add_case(suite, "bsrmv",
                 grid("27-point", "stencil", 3, suite.count(2'000'000) / side / side),
                 {fmt::format(" blocks of {}", side), fmt::format("-f bsrmv --blockdim {}", side)});
    }
    if (choice.folder.empty()) return suite.cases;

    for (const auto& [path, name, sizes] : matrix_files(choice)) {
        if (sizes.rows != sizes.cols || sizes.is_complex) continue;
        const System system{name, {"--mtx", path.string()}};
        add_solvers(suite, system);
        add_algebra(suite, system);
    }
    return suite.cases;
}

}  // namespace waveblas::clients
