// As in sweep_dense.cpp, no call has two draws among its arguments.
#include <fmt/ranges.h>

#include <algorithm>

#include "bench/native/suites/matrix_files.hpp"
#include "bench/native/suites/sweep.hpp"

namespace waveblas::clients {
namespace {

using fmt::format;
using std::int64_t;

void draw_indexed(Sweep& sweep, const std::string& routine) {
    const Type type = sweep.real_type();
    const int64_t size = sweep.elements();
    const std::string pattern =
        sweep.any_of({"consecutive", "sorted", "permutation", "permutation"});
    const int64_t entries = size / sweep.any_of({int64_t{1}, sweep.between(1, 16)});
    sweep.add(type, format("{} {} of {}", pattern, entries, size),
              format("-f {} -m {} -z {} --pattern {}", routine, size, entries, pattern));
}

void draw_conversion(Sweep& sweep, const std::string& family) {
    const Type type = sweep.real_type();
    const auto [m, n] = sweep.sides(sweep.elements());
    const auto entries = static_cast<int64_t>(std::ceil(m * n * sweep.log_uniform(1e-4, 0.2)));
    const std::string stored = sweep.any_of({"csr", "csr", "csc", "coo"});
    const int order = sweep.any_of({0, 1});
    const std::string function =
        family == "sparse_to_dense" ? stored + "2dense" : "dense2" + stored + " --counts first";
    sweep.add(type,
              format("{} {}x{} {} entries {}", stored, m, n, entries,
                     order == 0 ? "row-major" : "column-major"),
              format("-f {} -m {} -n {} -z {} --order {}", function, m, n, entries, order));
}

/// A matrix that is generated or read, with rough sizes.
struct SweepMatrix {
    std::string name = {};
    std::vector<std::string> flags = {};
    int64_t rows = 0;
    int64_t cols = 0;
    int64_t entries = 0;  ///< Zero for a file, which takes every routine.
    bool needs_sizes = false;
    bool is_complex = false;
};

SweepMatrix draw_grid(Sweep& sweep, int64_t entries, int axes, int points, int unknowns) {
    int64_t left = entries / (points * unknowns * unknowns), rows = unknowns;
    std::string flags =
        format("--pattern {} --unknowns {}", points <= 7 ? "star" : "stencil", unknowns);
    std::string name = format("{}-point ", points);
    for (int axis = 0; axis < axes; ++axis) {
        const double even = std::pow(std::max<int64_t>(left, 1), 1.0 / (axes - axis));
        const int64_t side =
            axis + 1 == axes ? std::llround(even) : sweep.between(even / 2, 2 * even);
        flags += format(" --dim{} {}", "xyz"[axis], side);
        name += format("{}{}", axis == 0 ? "" : "x", side);
        left /= side;
        rows *= side;
    }
    if (unknowns > 1) name += format(" x{}", unknowns);
    return {name, words_of(flags), rows, rows, entries};
}

/// The kinds take turns, so that every seed has some of each.
SweepMatrix draw_matrix(Sweep& sweep, int number) {
    const int64_t entries = sweep.elements(25);
    switch (number % 7) {
        case 0: return draw_grid(sweep, entries, 2, sweep.any_of({5, 9}), 1);
        case 1: return draw_grid(sweep, entries, 3, 7, 1);
        case 2: return draw_grid(sweep, entries, 3, 27, 1);
        case 3: return draw_grid(sweep, entries, 3, 27, sweep.any_of({2, 3, 4, 6}));
        default: break;
    }
    const int64_t length = sweep.between(3, std::min(64.0, std::sqrt(entries) / 4));
    SweepMatrix matrix{.rows = entries / length,
                       .cols = entries / length,
                       .entries = entries,
                       .needs_sizes = true};
    std::string pattern = "rmat";
    matrix.name = format("R-MAT {} x {}", matrix.rows, length);
    if (number % 7 != 4) {
        const int64_t reach = sweep.between(length, 0.25 * matrix.rows);
        pattern = format("band --kl {0} --ku {0}", reach);
        matrix.name = format("band {} x {} within {}", matrix.rows, length, reach);
    }
    matrix.flags = words_of(format("--pattern {} -z {}", pattern, matrix.rows * length));
    return matrix;
}

/// The cases on one matrix follow each other, so that it is generated or read once.
class MatrixCases {
public:
    MatrixCases(Suite& suite, Sweep& sweep, const SweepMatrix& matrix)
        : suite_(suite), sweep_(sweep), matrix_(matrix) {}

    void add_products() {
        add("spmv", any_type(), {"", "-f csrmv"});
        add("spmv_planned", any_type(), {"", "-f csrmv --plan 1"});
        const Variant scattered = sweep_.any_of<Variant>(
            {{" transposed", "-f csrmv --transposeA T"}, {" coo", "-f coomv"}});
        add("spmv_scattered", any_type(), scattered);
        for (int left = 4; left > 0; --left) {
            const int64_t m = width(512);
            add("gemmi", any_type(), {format(" m={}", m), format("-f gemmi -m {}", m)}, "nk");
        }
        const int64_t n = width(64);
        const int order = sweep_.any_of({0, 1});
        add("spmm", any_type(),
            {format(" n={} {}", n, order == 0 ? "row-major" : "column-major"),
             format("-f csrmm -n {0} --orderB {1} --orderC {1}", n, order)},
            "mk");
        const int64_t k = width(64);
        add("sddmm", any_type(),
            {format(" k={}", k), format("-f sddmm_csr -k {} --transposeA T", k)});
    }

    void add_conversions() {
        add("csr2csc", any_type(), {"", "-f csr2csc"});
        if (matrix_.rows * matrix_.cols <= suite_.two_to(28))
            add("sparse_to_dense", any_type(), {"", "-f csr2dense"});
    }

    /// The vendor's factorisations and sum have a peer in f64 alone.
    void add_solvers() {
        const char op = sweep_.op();
        add("sptrsv", any_type(),
            {format(" {}", op), format("-f csrsv --result none --transposeA {}", op)}, "m");
        const int64_t n = width(16);
        add("sptrsm", any_type(), {format(" n={}", n), format("-f csrsm --result none -n {}", n)},
            "m");
        add("ilu0", f64, {"", "-f csrilu0 --plan 0"}, "m");
        add("ic0", f64, {"", "-f csric0 --plan 0"}, "m");
        add("spgeam", f64, {"", "-f csrgeam --result host"});
        // cuSPARSE's buffers grow with the count of products.
        if (matrix_.entries / matrix_.rows * matrix_.entries <= suite_.two_to(26))
            add("spgemm", any_type(), {"", "-f csrgemm --alpha 1 --result host"}, "mk");
    }

private:
    Type any_type() { return matrix_.is_complex ? sweep_.any_of({c32, c64}) : sweep_.real_type(); }

    /// Of a dense operand, which has at most 2^27 elements.
    int64_t width(int64_t most) {
        const int64_t room = suite_.two_to(27) / std::max({matrix_.rows, matrix_.cols, int64_t{1}});
        return sweep_.between(2, std::clamp<int64_t>(room, 2, most));
    }

    /// Routines differ in the `letters` that they give the sizes.
    void add(const char* family, Type type, const Variant& variant,
             std::string_view letters = "mn") {
        std::string flags = variant.flags;
        for (const char letter : matrix_.needs_sizes ? letters : "")
            flags += format(" -{} {}", letter, matrix_.rows);
        SuiteCase& added = sweep_.add(type, matrix_.name + variant.note, flags);
        added.family = family;
        added.arguments.insert(added.arguments.end(), matrix_.flags.begin(), matrix_.flags.end());
    }

    Suite& suite_;
    Sweep& sweep_;
    const SweepMatrix& matrix_;
};

void add_matrix(Suite& suite, const SuiteChoice& choice, const SweepMatrix& matrix) {
    Sweep sweep(suite, choice, matrix.name);
    MatrixCases cases(suite, sweep, matrix);
    cases.add_products();
    cases.add_conversions();
    // On a graph, the square and the factors cost more than a sweep can afford.
    const int most = matrix.name.starts_with("R-MAT") ? 20 : 23;
    const bool is_square = matrix.rows > 0 && matrix.rows == matrix.cols;
    if (is_square && !matrix.is_complex && matrix.entries <= suite.two_to(most))
        cases.add_solvers();
}

void draw_blocks(Sweep& sweep, const std::string& /*family*/) {
    const int side = static_cast<int>(sweep.between(2, 8));
    const SweepMatrix blocks = draw_grid(sweep, sweep.elements(25) / (side * side), 3, 27, 1);
    sweep.add(f64, format("{} blocks of {}", blocks.name, side),
              format("-f bsrmv --blockdim {} {}", side, fmt::join(blocks.flags, " ")));
}

}  // namespace

void add_sparse_sweep(Suite& suite, const SuiteChoice& choice) {
    add_sweep_families(suite, choice,
                       {{"scatter", 16, draw_indexed},
                        {"gather", 8, draw_indexed},
                        {"axpyi", 8, draw_indexed},
                        {"axpby", 8, draw_indexed},
                        {"doti", 8, draw_indexed},
                        {"sparse_to_dense", 20, draw_conversion},
                        {"dense_to_sparse", 12, draw_conversion},
                        {"bsrmv", 8, draw_blocks}});
    Sweep sweep(suite, choice, "matrices");
    for (int number = 0; number < (choice.quick ? 7 : 21); ++number) {
        SweepMatrix matrix = draw_matrix(sweep, number);
        matrix.flags.insert(matrix.flags.end(), {"--seed", std::to_string(choice.seed)});
        add_matrix(suite, choice, matrix);
    }
    if (choice.folder.empty()) return;
    for (const auto& [path, name, sizes] : matrix_files(choice)) {
        add_matrix(
            suite, choice,
            {name, {"--mtx", path.string()}, sizes.rows, sizes.cols, 0, false, sizes.is_complex});
    }
}

}  // namespace waveblas::clients
