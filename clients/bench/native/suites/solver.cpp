// What an iterative solver calls.
#include "bench/native/suites/suite.hpp"

namespace waveblas::clients {
namespace {

using fmt::format;
using std::int64_t;

/// With the values of --order.
constexpr std::pair<std::string_view, int> layouts[] = {{"row-major", 0}, {"column-major", 1}};

/// Reductions leave their result on the device, for waveblas and the vendor alike.
void add_level1(Suite& suite, const std::string& routine, Type type, int64_t n,
                const Variant& variant = {}) {
    suite.add(routine, format("{} {}{}", type.name, brief(n), variant.note),
              format("-f {} -r {} -n {} {}", routine, type.flag, n, variant.flags));
}

void add_level2(Suite& suite, const std::string& routine, Type type, const Variant& form, int64_t m,
                int64_t n) {
    suite.add(routine, format("{} {}x{}{}", type.name, brief(m), brief(n), form.note),
              format("-f {} -r {} -m {} -n {} {}", routine, type.flag, m, n, form.flags));
}

void add_batches(Suite& suite, const std::string& routine, int64_t members, const Variant& member) {
    for (const BatchForm& form : batchings) {
        suite.add(
            routine, format("f32 {} {} x {}", form.name, members, member.note),
            format("-f {}{} --batch_count {} {}", routine, form.suffix, members, member.flags));
    }
}

void add_solver_level1(Suite& suite) {
    for (const std::string routine : {"axpy", "dot", "nrm2", "asum", "iamax"}) {
        // cuBLAS's usual iamax has a 32-bit result.
        const std::string flags = routine == "iamax" ? "--c_type i32_r" : "";
        add_level1(suite, routine, f32, suite.two_to(28), {"", flags});
        add_level1(suite, routine, f64, suite.two_to(27), {"", flags});
        add_level1(suite, routine, f32, suite.two_to(28) - 1, {" offset 1", flags + " --offset 1"});
        // The length of a real solver's vectors, where the launch and the last step count.
        add_level1(suite, routine, f64, suite.count(1'000'000), {"", flags});
    }
    for (const char* routine : {"axpy", "dot", "nrm2"}) {
        add_level1(suite, routine, bf16, suite.two_to(29));
        add_batches(suite, routine, suite.count(100'000), {"1000", "-n 1000"});
    }
    add_batches(suite, "dot", suite.count(1'000'000), {"32", "-n 32"});
    add_level1(suite, "copy", f32, suite.two_to(28));
    add_level1(suite, "swap", f32, suite.two_to(27));
}

void add_solver_level2(Suite& suite) {
    const int64_t side = suite.side(16384);
    for (const char op : {'N', 'T'}) {
        const Variant form{format(" {}", op), format("--transposeA {}", op)};
        for (const auto& [type, halving] : {std::pair(f32, 1), std::pair(f64, 2)}) {
            const int64_t length = suite.two_to(23) / halving;
            add_level2(suite, "gemv", type, form, side, side / halving);
            add_level2(suite, "gemv", type, form, length, 32);
            add_level2(suite, "gemv", type, form, 32, length);
        }
        add_level2(
            suite, "gemv", f32,
            {format("{} ld {}", form.note, side + 1), format("{} --lda {}", form.flags, side + 1)},
            side - 1, side - 1);
        add_level2(suite, "gemv", f32, form, suite.count(1'000'003), 101);
        add_level2(suite, "gemv", f32, form, 101, suite.count(1'000'003));
        add_batches(suite, "gemv", suite.count(65'536),
                    {"32x32" + form.note, "-m 32 -n 32 " + form.flags});
    }
    add_level2(suite, "ger", f32, {}, side, side);
    add_level2(suite, "ger", f64, {}, side / 2 - 1, side / 2 + 1);
    add_level2(suite, "dgmm", f32, {" left", "--side L"}, side, side);
    add_level2(suite, "dgmm", f32, {" right", "--side R"}, side, side);
}

void add_solver_gather(Suite& suite) {
    const int64_t entries = suite.two_to(26);
    add_indexed(suite, "gather", f32, "consecutive", entries, entries);
    add_indexed(suite, "gather", f32, "sorted", entries, 2 * entries);
    add_indexed(suite, "gather", f32, "permutation", entries, entries);
}

void add_spmv(Suite& suite, const SuiteMatrix& matrix) {
    const auto add = [&](Type type, const Variant& form) {
        suite.add("spmv", format("{} {}{}", type.name, matrix.name, form.note),
                  format("{} -r {} {}", form.flags, type.flag, matrix.flags("mn")));
    };
    for (const Type type : {f32, f64}) {
        add(type, {"", "-f csrmv"});
        add(type, {" planned", "-f csrmv --plan 1"});
    }
    add(f32, {" coo", "-f coomv"});
    add(f32, {" transposed", "-f csrmv --transposeA T"});
}

void add_spmm(Suite& suite, Type type, const SuiteMatrix& matrix, int64_t n) {
    for (const auto& [layout, order] : layouts) {
        suite.add("spmm", format("{} {} n={} {}", type.name, matrix.name, n, layout),
                  format("-f csrmm -r {0} -n {1} --orderB {2} --orderC {2} {3}", type.flag, n,
                         order, matrix.flags("mk")));
    }
}

/// Cases on one matrix follow each other, so that it is generated once.
void add_solver_sparse(Suite& suite) {
    const SuiteMatrix grid = stencil(suite);
    for (const SuiteMatrix& matrix : {power_law(suite), grid}) {
        add_spmv(suite, matrix);
        add_spmm(suite, f32, matrix, 32);
        suite.add("csr2csc", "f32 " + matrix.name, "-f csr2csc " + matrix.flags("mn"));
    }
    add_spmm(suite, f32, grid, 4);
    add_spmm(suite, f64, grid, 16);
    suite.add("cg", "f64 " + grid.name, "-f cg " + grid.pattern);
    add_spmm(suite, f32, uniform(suite.side(4096), 0.1), suite.side(128));
}

/// Both sides count the non-zeros and then convert.
void add_solver_dense_to_sparse(Suite& suite) {
    for (const double density : {0.01, 0.1}) {
        const SuiteMatrix matrix = uniform(suite.side(16384), density);
        for (const auto& [layout, order] : layouts) {
            suite.add(
                "dense_to_sparse", format("f32 {} {}", matrix.name, layout),
                format("-f dense2csr --counts first --order {} {}", order, matrix.flags("mn")));
        }
    }
}

}  // namespace

std::vector<SuiteCase> solver_suite(const SuiteChoice& choice) {
    Suite suite(choice.quick);
    add_solver_level1(suite);
    add_solver_level2(suite);
    add_solver_gather(suite);
    add_solver_sparse(suite);
    add_solver_dense_to_sparse(suite);
    return suite.cases;
}

}  // namespace waveblas::clients
