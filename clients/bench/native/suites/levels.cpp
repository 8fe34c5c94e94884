// Levels 2 and 3 on triangular, symmetric, banded and packed matrices.
#include <algorithm>
#include <iterator>

#include "bench/native/suites/suite.hpp"
#include "harness/flags/blas_names.hpp"

namespace waveblas::clients {
namespace {

using fmt::format;
using std::int64_t;

constexpr Type level_types[] = {f64, f32, c64};

/// Complex data takes the Hermitian twin of a symmetric routine.
std::string function_for(Type type, std::string function) {
    if (type.name != c64.name) return function == "spmv" ? dense_spmv : function;
    if (function.starts_with("sy")) return function.replace(0, 2, "he");
    return function.starts_with('s') ? function.replace(0, 1, "h") : function;
}

void add_level(Suite& suite, const char* family, Type type, const std::string& routine,
               const std::string& note, const std::string& flags) {
    const std::string function = function_for(type, routine);
    suite.add(family, format("{} {} {}", type.name, function, note),
              format("-f {} -r {} {}", function, type.flag, flags));
}

/// A lower triangle, as it is and, if the routine has an op(), transposed.
void add_on_triangle(Suite& suite, const char* family, Type type, const std::string& routine,
                     int64_t order, const std::string& flags = "") {
    const std::string shape = format("--uplo L -n {} {}", order, flags);
    if (!routine.starts_with('t'))
        return add_level(suite, family, type, routine, brief(order), shape);
    for (const char* op : {"N", "T"})
        add_level(suite, family, type, routine, format("{} {}", op, brief(order)),
                  format("{} --transposeA {}", shape, op));
}

void add_level2(Suite& suite, Type type) {
    const int64_t order = suite.side(16384), length = suite.two_to(22);
    for (const char* routine : {"symv", "spmv", "trmv", "tpmv"})
        add_on_triangle(suite, "structured_mv", type, routine, order);
    add_level(suite, "structured_mv", type, "gbmv", brief(length) + " x 15",
              format("-m {0} -n {0} --kl 7 --ku 7", length));
    for (const char* routine : {"sbmv", "tbmv"})
        add_on_triangle(suite, "structured_mv", type, routine, length, "-k 14");
    for (const char* routine : {"syr", "syr2", "spr", "spr2"})
        add_on_triangle(suite, "rank_update", type, routine, order);
    for (const int64_t side : {order, order / 8})
        add_on_triangle(suite, "trsv", type, "trsv", side);
    add_on_triangle(suite, "trsv", type, "tpsv", order / 8);
    add_on_triangle(suite, "trsv", type, "tbsv", order, "-k 64");
}

void add_sided(Suite& suite, const char* family, Type type, const std::string& routine, char side,
               int64_t m, int64_t n) {
    add_level(suite, family, type, routine, format("{} {}x{}", side, brief(m), brief(n)),
              format("--uplo L --side {} -m {} -n {} --alpha 1 {}", side, m, n,
                     routine == "trmm" ? "--outofplace" : ""));
}

void add_level3(Suite& suite, Type type) {
    const int64_t order = suite.side(8192);
    add_sided(suite, "level3_large", type, "trsm", 'R', order, order);
    for (const char* routine : {"trsm", "trmm", "symm"}) {
        add_sided(suite, "level3_large", type, routine, 'L', order, order);
        add_sided(suite, "level3_thin", type, routine, 'L', order, 32);
        add_sided(suite, "level3_thin", type, routine, 'L', 32, suite.two_to(20));
    }
    for (const char* routine : {"syrk", "syr2k"})
        add_level(suite, "level3_large", type, routine, format("{0}x{0}", order),
                  format("--uplo L -n {0} -k {0} --alpha 1", order));
    add_sided(suite, "level3_thin", type, "trsm", 'L', suite.side(1024), suite.side(1024));
    add_level(suite, "level3_thin", type, "syrk", "32x" + brief(suite.two_to(22)),
              format("--uplo L --transposeA {} -n 32 -k {} --alpha 1",
                     type.name == c64.name ? 'C' : 'T', suite.two_to(22)));
    for (const int64_t side : {8, 32}) {
        const int64_t count = suite.two_to(25) / (side * side);
        add_level(suite, "level3_thin", type, "trsm_batched",
                  format("{0} x {1}x{1}", brief(count), side),
                  format("--uplo L -m {0} -n {0} --alpha 1 --batch_count {1}", side, count));
    }
}

}  // namespace

std::vector<SuiteCase> levels_suite(const SuiteChoice& choice) {
    Suite suite(choice.quick);
    for (const Type type : level_types) {
        add_level2(suite, type);
        add_level3(suite, type);
    }
    std::vector<SuiteCase> by_family;
    for (const char* family :
         {"structured_mv", "rank_update", "trsv", "level3_large", "level3_thin"}) {
        std::ranges::copy_if(suite.cases, std::back_inserter(by_family),
                             [&](const SuiteCase& each) { return each.family == family; });
    }
    return by_family;
}

}  // namespace waveblas::clients
