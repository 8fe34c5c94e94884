// scal, geam, scatter, gemmi and sparse_to_dense: in many shapes, or in one each.
#include "bench/native/suites/suite.hpp"
#include "harness/runtime.hpp"

namespace waveblas::clients {
namespace {

using fmt::format;
using std::int64_t;

void add_scal(Suite& suite, Type type, int64_t n, const Variant& variant = {}) {
    suite.add("scal", format("{} {}{}", type.name, brief(n), variant.note),
              format("-f scal_ex -r {} -n {} {}", type.flag, n, variant.flags));
}

/// `ops` is a pair such as "NT", or "T" alone for a transpose, which has no B.
void add_geam(Suite& suite, Type type, std::string_view ops, int64_t m, int64_t n,
              const Variant& variant = {}) {
    const bool has_b = ops.size() == 2;
    suite.add("geam",
              format("{} {} {}x{}{}", type.name, has_b ? ops : "transpose", brief(m), brief(n),
                     variant.note),
              format("-f geam -r {} -m {} -n {} --transposeA {} {} {}", type.flag, m, n, ops[0],
                     has_b ? format("--transposeB {}", ops[1]) : "--beta 0", variant.flags));
}

void add_gemmi(Suite& suite, Type type, const SuiteMatrix& matrix, int64_t m) {
    suite.add("gemmi", format("{} {} m={}", type.name, matrix.name, m),
              format("-f gemmi -r {} -m {} {}", type.flag, m, matrix.flags("nk")));
}

void add_sparse_to_dense(Suite& suite, std::string_view storage, int64_t side, double density,
                         bool row_major) {
    suite.add("sparse_to_dense",
              format("f32 {} {}x{} {:g}% {}", storage, side, side, 100 * density,
                     row_major ? "row-major" : "column-major"),
              format("-f {}2dense -m {} -n {} --density {} --order {}", storage, side, side,
                     density, row_major ? 0 : 1));
}

void add_core_scal(Suite& suite) {
    add_scal(suite, f32, suite.two_to(28));
    add_scal(suite, f32, suite.two_to(28), {" offset 1", "--offset 1"});
    add_scal(suite, f32, suite.two_to(27), {" increment 2", "--incx 2"});
    add_scal(suite, f64, suite.two_to(27));
    add_scal(suite, f16, suite.two_to(29), {"", "--a_type f32_r"});
    add_scal(suite, bf16, suite.two_to(29), {"", "--a_type f32_r"});
    add_scal(suite, c32, suite.two_to(27));
    add_scal(suite, c64, suite.two_to(26));
    for (const auto& [members, n] : {std::pair(1'000'000, 32), std::pair(100'000, 1000)}) {
        for (const BatchForm& form : batchings) {
            const int64_t count = suite.count(members);
            suite.add("scal", format("f32 {} {} x {}", form.name, count, n),
                      format("-f scal{}_ex -n {} --batch_count {}", form.suffix, n, count));
        }
    }
}

void add_core_geam(Suite& suite) {
    const int64_t side = suite.side(16384);
    for (const char* ops : {"NN", "NT", "TT"}) add_geam(suite, f32, ops, side, side);
    add_geam(suite, f32, "NN", side - 1, side - 1,
             {format(" ld {}", side + 1), format("--lda {0} --ldb {0} --ldc {0}", side + 1)});
    add_geam(suite, f32, "T", side, side);
    add_geam(suite, f32, "T", side - 1, side + 1);
    for (const auto& [width, power] : {std::pair(3, 25), std::pair(16, 23)}) {
        add_geam(suite, f32, "T", width, suite.two_to(power));
        add_geam(suite, f32, "T", suite.two_to(power), width);
    }
    add_geam(suite, f32, "NN", 8, suite.two_to(24));
    for (const char* ops : {"NN", "NT", "T"}) add_geam(suite, f64, ops, side / 2, side / 2);
    add_geam(suite, c64, "NC", side / 2, side / 2);
    add_geam(suite, f16, "T", side, side);
    for (const auto& [members, n] : {std::pair(65'536, 32), std::pair(1'000'000, 4)}) {
        for (const BatchForm& form : batchings) {
            const int64_t count = suite.count(members);
            suite.add("geam", format("f32 NT {0} {1} x {2}x{2}", form.name, count, n),
                      format("-f geam{0} -m {1} -n {1} --transposeB T --batch_count {2}",
                             form.suffix, n, count));
        }
    }
}

void add_core_scatter(Suite& suite) {
    add_indexed(suite, "scatter", f32, "consecutive", suite.two_to(26), suite.two_to(26));
    add_indexed(suite, "scatter", f16, "consecutive", suite.two_to(26), suite.two_to(26));
    add_indexed(suite, "scatter", f32, "sorted", suite.two_to(26), suite.two_to(27));
    add_indexed(suite, "scatter", f32, "sorted", suite.two_to(24), suite.two_to(28));
    add_indexed(suite, "scatter", f32, "permutation", suite.two_to(26), suite.two_to(26));
    add_indexed(suite, "scatter", f64, "permutation", suite.two_to(25), suite.two_to(25));
}

void add_core_gemmi(Suite& suite) {
    for (const SuiteMatrix& matrix : {stencil(suite), power_law(suite)}) {
        add_gemmi(suite, f32, matrix, 32);
        add_gemmi(suite, f32, matrix, 128);
        add_gemmi(suite, f64, matrix, 32);
    }
    const SuiteMatrix matrices[] = {uniform(suite.side(8192), 0.02), uniform(suite.side(4096), 0.1),
                                    uniform(suite.side(2048), 0.3)};
    for (const SuiteMatrix& matrix : matrices) {
        add_gemmi(suite, f32, matrix, suite.side(128));
        add_gemmi(suite, f32, matrix, suite.side(2048));
        add_gemmi(suite, f64, matrix, suite.side(128));
    }
}

void add_core_sparse_to_dense(Suite& suite) {
    const int64_t side = suite.side(16384);
    for (const double density : {0.001, 0.01, 0.1, 0.4}) {
        add_sparse_to_dense(suite, "csr", side, density, false);
        add_sparse_to_dense(suite, "csr", side, density, true);
        if (density != 0.01 && density != 0.1) continue;
        add_sparse_to_dense(suite, "csc", side, density, false);
        add_sparse_to_dense(suite, "coo", side, density, false);
    }
}

}  // namespace

std::vector<SuiteCase> core_suite(const SuiteChoice& choice) {
    Suite suite(choice.quick);
    // Start-up comes first, before any case has loaded either library's code.
    suite.add("start_up", "handle and first scal", "-f scal -n 32 --measure start_up");
    suite.add("small_call", "f32 scal 32", "-f scal -n 32 --measure launch");
    add_core_scal(suite);
    add_core_geam(suite);
    add_core_scatter(suite);
    add_core_gemmi(suite);
    add_core_sparse_to_dense(suite);
    return suite.cases;
}

std::vector<SuiteCase> tour_suite(const SuiteChoice& choice) {
    Suite suite(choice.quick || device_is_cpu());
    add_scal(suite, f32, suite.two_to(27));
    add_geam(suite, f32, "T", suite.side(8192), suite.side(8192));
    add_indexed(suite, "scatter", f32, "consecutive", suite.two_to(25), suite.two_to(25));
    add_gemmi(suite, f32, stencil(suite), 32);
    add_sparse_to_dense(suite, "csr", suite.side(8192), 0.1, false);
    return suite.cases;
}

}  // namespace waveblas::clients
