// Dense products: large, odd, medium, skinny and batched.
#include "bench/native/suites/suite.hpp"

namespace waveblas::clients {
namespace {

using fmt::format;
using std::int64_t;

struct Product {
    std::string_view ops;  ///< Such as "TN".
    int64_t m, n, k;
};

constexpr Type common_types[] = {f64, f32, bf16};

// An alpha of 1 suits every kernel of the vendor's.
void add_gemm(Suite& suite, const char* family, Type type, Product product,
              std::string_view flags = "") {
    const auto [ops, m, n, k] = product;
    suite.add(family, format("{} {} {}x{}x{}", type.name, ops, brief(m), brief(n), brief(k)),
              format("-f gemm -r {} --transposeA {} --transposeB {} -m {} -n {} -k {} --alpha 1 {}",
                     type.flag, ops[0], ops[1], m, n, k, flags));
}

Product cube(std::string_view ops, int64_t side) {
    return {ops, side, side, side};
}

void add_large_and_odd(Suite& suite) {
    const int64_t side = suite.side(4096);
    for (const Type type : {f64, f32, bf16, f16, c32, c64, i8}) {
        for (const char* ops : {"NN", "TN", "NT"})
            add_gemm(suite, "gemm_large", type, cube(ops, side));
        // Matrix cores take bytes only as TN, so NN counts as odd.
        add_gemm(suite, "gemm_large", type, cube(type.name == i8.name ? "TN" : "NN", 2 * side));
    }
    for (const Type type : common_types)
        add_gemm(suite, "gemm_odd", type, {"NN", side - 1, side + 1, side - 3});
    add_gemm(suite, "gemm_odd", i8, cube("NN", 2 * side));
}

void add_medium(Suite& suite) {
    for (const Type type : common_types) {
        add_gemm(suite, "gemm_medium", type, cube("NN", suite.side(1024)));
        add_gemm(suite, "gemm_medium", type, cube("NN", suite.side(256)), "--measure launch");
        add_gemm(suite, "gemm_medium", type, {"NT", suite.side(8192), suite.side(8192), 128});
    }
}

void add_skinny(Suite& suite) {
    for (const Type type : common_types) {
        for (const int width : {4, 12, 32}) {
            add_gemm(suite, "gemm_skinny", type, {"TN", width, width, suite.two_to(23)});
            add_gemm(suite, "gemm_skinny", type, {"NN", suite.two_to(23), width, width});
        }
        add_gemm(suite, "gemm_skinny", type, {"TN", suite.side(14336), 16, suite.side(4096)});
    }
}

void add_batched(Suite& suite) {
    for (const Type type : common_types) {
        for (const int64_t side : {4, 9, 16, 32, 64}) {
            const int64_t count = suite.two_to(25) / (side * side);
            for (const BatchForm& form : batchings) {
                suite.add(
                    "gemm_batched",
                    format("{0} NN {1} {2} x {3}x{3}x{3}", type.name, form.name, brief(count),
                           side),
                    format("-f gemm{0} -r {1} -m {2} -n {2} -k {2} --alpha 1 --batch_count {3}",
                           form.suffix, type.flag, side, count));
            }
        }
    }
}

}  // namespace

std::vector<SuiteCase> gemm_suite(const SuiteChoice& choice) {
    Suite suite(choice.quick);
    add_large_and_odd(suite);
    add_medium(suite);
    add_skinny(suite);
    add_batched(suite);
    return suite.cases;
}

}  // namespace waveblas::clients
