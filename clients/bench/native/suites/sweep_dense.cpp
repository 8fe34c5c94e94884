// Each draw is a statement of its own: C++ leaves the order of a call's arguments open, and a seed
// must give the same cases under every compiler.
#include <algorithm>
#include <array>

#include "bench/native/suites/sweep.hpp"
#include "harness/flags/blas_names.hpp"

namespace waveblas::clients {
namespace {

using fmt::format;
using std::int64_t;

void draw_level1(Sweep& sweep, const std::string& routine) {
    const Type type = sweep.real_type();
    const int increment = sweep.any_of({1, 1, 1, 1, 2, 4});
    const int offset = sweep.any_of({0, 0, 1, 3});
    const int64_t n = sweep.elements() / increment;
    // cuBLAS's usual iamax has a 32-bit result.
    sweep.add(type, format("{} inc {} offset {}", n, increment, offset),
              format("-f {} -n {} --incx {} --offset {} {}", routine, n, increment, offset,
                     routine.starts_with("iam") ? "--c_type i32_r" : ""));
}

void draw_geam(Sweep& sweep, const std::string& /*family*/) {
    const Type type = sweep.real_type();
    const auto [m, n] = sweep.sides(sweep.elements());
    const std::string ops = sweep.any_of({"N", "T", "T", "NN", "NT", "TT"});
    const int64_t ldc = sweep.leading_dimension(m);
    std::string flags = format("-f geam -m {} -n {} --ldc {}", m, n, ldc);
    for (size_t i = 0; i < ops.size(); ++i) {
        flags += format(" --transpose{} {} --ld{} {}", "AB"[i], ops[i], "ab"[i],
                        ops[i] == 'N' ? ldc : sweep.leading_dimension(n));
    }
    sweep.add(type, format("{} {}x{} ld {}", ops, m, n, ldc),
              ops.size() == 1 ? flags + " --beta 0" : flags);
}

void draw_level2(Sweep& sweep, const std::string& routine) {
    const Type type = sweep.real_type();
    const auto [m, n] = sweep.sides(sweep.elements());
    const int64_t lda = sweep.leading_dimension(m);
    Variant form;
    if (routine == "gemv") {
        form.note = {sweep.op()};
        form.flags = "--transposeA " + form.note;
    } else if (routine == "dgmm") {
        form.note = sweep.any_of({"L", "R"});
        form.flags = "--side " + form.note;
    }
    sweep.add(type, format("{}{}{}x{} ld {}", form.note, form.note.empty() ? "" : " ", m, n, lda),
              format("-f {} -m {} -n {} --lda {} {}", routine, m, n, lda, form.flags));
}

/// A triangle that is full or packed or, if the second letter of `routine` is b, a band.
void draw_on_triangle(Sweep& sweep, const std::string& routine) {
    const Type type = sweep.real_type();
    const int64_t elements = sweep.elements();
    const char uplo = sweep.any_of({'L', 'U'});
    int64_t order = std::llround(std::sqrt(elements));
    std::string name = format("{} {}", routine, uplo), flags = format("--uplo {}", uplo);
    if (routine[1] == 'b') {
        const int64_t bandwidth = sweep.between(1, 0.25 * order);
        // A solve takes its rows one after another, and cuBLAS's products the square of them.
        order = std::min(elements / (bandwidth + 1), routine == "tbsv" ? 16 * order : 1 << 20);
        name += format(" k={}", bandwidth);
        flags += format(" -k {}", bandwidth);
    }
    if (routine.starts_with('t')) {
        const char op = sweep.op();
        name += format(" {}", op);
        flags += format(" --transposeA {}", op);
    }
    sweep.add(type, format("{} {}", name, order), format("-f {} -n {} {}", routine, order, flags));
}

void draw_structured(Sweep& sweep, const std::string& family) {
    if (family == "trsv")
        return draw_on_triangle(sweep, sweep.any_of({"trsv", "trsv", "tpsv", "tbsv"}));
    if (family == "rank_update")
        return draw_on_triangle(sweep, sweep.any_of({"syr", "syr2", "spr", "spr2"}));
    draw_on_triangle(
        sweep, sweep.any_of<const char*>({"symv", dense_spmv, "sbmv", "trmv", "tpmv", "tbmv"}));
}

void draw_gemm(Sweep& sweep, const std::string& /*family*/) {
    const Type type = sweep.any_of({f32, f64, bf16});
    const auto [first, second] = sweep.sides(sweep.elements(26));
    // The largest operand has those two sides, and may be any of the three.
    std::array sizes{first, second, sweep.between(1, std::min(first, second))};
    std::ranges::rotate(sizes, sizes.begin() + sweep.any_of({0, 1, 2}));
    const auto [m, n, k] = sizes;
    const char op_a = sweep.op(), op_b = sweep.op();
    const int64_t lda = sweep.leading_dimension(op_a == 'N' ? m : k);
    const int64_t ldb = sweep.leading_dimension(op_b == 'N' ? k : n);
    sweep.add(
        type, format("{}{} {}x{}x{} ld {} {}", op_a, op_b, m, n, k, lda, ldb),
        format(
            "-f gemm -m {} -n {} -k {} --transposeA {} --transposeB {} --lda {} --ldb {} --alpha 1",
            m, n, k, op_a, op_b, lda, ldb));
}

void draw_batched_gemm(Sweep& sweep, const std::string& /*family*/) {
    const Type type = sweep.any_of({f32, f64, bf16});
    const int64_t elements = sweep.elements(26);
    const double most = std::min(128.0, std::sqrt(elements / 2));
    const int64_t m = sweep.between(2, most), n = sweep.between(2, most),
                  k = sweep.between(2, most);
    const int64_t count = elements / std::max({m * n, m * k, k * n});
    const BatchForm form = sweep.any_of({batchings[0], batchings[1]});
    const char op_a = sweep.op(), op_b = sweep.op();
    sweep.add(type, format("{}{} {} {} x {}x{}x{}", op_a, op_b, form.name, count, m, n, k),
              format("-f gemm{} --batch_count {} -m {} -n {} -k {} --transposeA {} --transposeB {} "
                     "--alpha 1",
                     form.suffix, count, m, n, k, op_a, op_b));
}

void draw_level3(Sweep& sweep, const std::string& /*family*/) {
    const Type type = sweep.real_type();
    const std::string routine = sweep.any_of({"trsm", "trsm", "trmm", "symm", "syrk", "syr2k"});
    const int64_t elements = sweep.elements(26);
    const int64_t side = std::llround(std::sqrt(elements));
    // Either the square or the other matrix is the larger.
    const int64_t shorter = sweep.between(2, side);
    const auto [order, other] =
        sweep.any_of({std::pair(side, shorter), {shorter, elements / shorter}});
    const char uplo = sweep.any_of({'L', 'U'});
    const char op = routine == "symm" ? 'N' : sweep.op();
    const std::string flags =
        format("-f {} --uplo {} --transposeA {} --alpha 1", routine, uplo, op);
    if (routine.ends_with('k')) {
        sweep.add(type, format("{} {}{} {}x{}", routine, uplo, op, order, other),
                  format("{} -n {} -k {}", flags, order, other));
        return;
    }
    const char from = sweep.any_of({'L', 'R'});
    const int64_t m = from == 'L' ? order : other, n = from == 'L' ? other : order;
    sweep.add(type, format("{} {}{}{} {}x{}", routine, from, uplo, op, m, n),
              format("{} --side {} -m {} -n {} {}", flags, from, m, n,
                     routine == "trmm" ? "--outofplace" : ""));
}

}  // namespace

void add_dense_sweep(Suite& suite, const SuiteChoice& choice) {
    add_sweep_families(suite, choice, {{"scal", 24, draw_level1}, {"geam", 60, draw_geam}});
    for (const char* routine :
         {"axpy", "copy", "swap", "rot", "dot", "nrm2", "asum", "iamax", "iamin"})
        add_sweep_families(suite, choice, {{routine, 8, draw_level1}});
    add_sweep_families(suite, choice,
                       {{"gemv", 60, draw_level2},
                        {"ger", 12, draw_level2},
                        {"dgmm", 12, draw_level2},
                        {"structured_mv", 24, draw_structured},
                        {"rank_update", 12, draw_structured},
                        {"trsv", 12, draw_structured},
                        {"gemm", 48, draw_gemm},
                        {"gemm_batched", 16, draw_batched_gemm},
                        {"level3", 36, draw_level3}});
}

}  // namespace waveblas::clients
