#include "bench/compat/rocblas_options.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "bench/compat/rocblas_routines.hpp"
#include "bench/device.hpp"
#include "bench/flag_parser.hpp"
#include "harness/flags/flag_names.hpp"

namespace waveblas::clients {
namespace {

Problem default_problem() {
    Problem p;
    p.precision = WAVEBLAS_F32;
    p.m = p.n = p.k = 128;
    p.lda = p.ldb = p.ldc = p.ldd = 128;
    p.stride_a = p.stride_b = p.stride_c = p.stride_d = p.stride_x = p.stride_y = 128 * 128;
    p.batch_count = 1;
    p.alpha.real = 1;
    p.alpha.imag = p.beta.real = p.beta.imag = 0;
    p.op_b = Op::none;
    p.kl = p.ku = 32;
    p.side = Side::left;
    p.triangle = Triangle::upper;
    return p;
}

void add_types(FlagParser& parser, Problem& p) {
    parser.begin_group("Types");
    parser.choice("-r,--precision", type_names, p.precision,
                  "Type of every operand that has no type flag of its own [f32_r]");
    parser.choice("--a_type", type_names, p.a_type,
                  "Type of alpha in scal_ex and axpy_ex; elsewhere of x or A [-r]");
    parser.choice("--b_type", type_names, p.b_type,
                  "Type of alpha in scal, x in scal_ex and axpy_ex, y in dot_ex and rot_ex, c in "
                  "rot and rotg, B in gemm_ex, or the result of nrm2_ex [-r]");
    parser.choice("--c_type", type_names, p.c_type,
                  "Type of y in axpy_ex and gemv, s in rot, c and s in rot_ex, C in gemm_ex, or "
                  "the result of dot_ex [-r]");
    parser.choice("--d_type", type_names, p.d_type, "Type of D in gemm_ex [--c_type]");
    parser.choice("--compute_type", type_names, p.compute_type,
                  "Type that an _ex function computes in [-r]");
}

// A log holds the calls that failed or were empty too, so any of these may be negative.
void add_shapes(FlagParser& parser, Problem& p) {
    const auto integer = [&](const char* names, auto& target, const std::string& help) {
        parser.value(names, target, {-largest_size, largest_size}, help);
    };
    parser.begin_group("Shapes");
    integer("-m,--sizem", p.m, "Rows of the matrix [128]");
    integer("-n,--sizen", p.n, "Columns of the matrix, or the length of a vector [128]");
    integer("-k,--sizek", p.k,
            "Columns of op(A) in a product of matrices, or a triangle's bandwidth [128]");
    integer("--kl", p.kl, "Subdiagonals of gbmv's A [32]");
    integer("--ku", p.ku, "Superdiagonals of gbmv's A [32]");
    integer("--lda", p.lda, "Leading dimension of A; only gemm raises it to fit [128]");
    integer("--ldb", p.ldb, "Leading dimension of B; only gemm raises it to fit [128]");
    integer("--ldc", p.ldc, "Leading dimension of C; only gemm raises it to fit [128]");
    integer("--ldd", p.ldd,
            "Leading dimension of D, or of a set_get's device copy, or its increment [128]");
    integer("--incx", p.incx, "Distance between the elements of x [1]");
    integer("--incy", p.incy, "Distance between the elements of y [1]");
    const auto stride = [&](const char* name, Setting<Size>& target, char operand) {
        integer(name, target,
                fmt::format(
                    "Elements between batch members of {}; raised if they would overlap [16384]",
                    operand));
    };
    stride("--stride_a", p.stride_a, 'A');
    stride("--stride_b", p.stride_b, 'B');
    stride("--stride_c", p.stride_c, 'C');
    stride("--stride_d", p.stride_d, 'D');
    stride("--stride_x", p.stride_x, 'x');
    stride("--stride_y", p.stride_y, 'y');
    integer("--batch_count,--batch", p.batch_count, "Members of the batch [1]");
    parser.choice("--transposeA", blas_op_names, p.op_a,
                  "Use A as it is (N), transposed (T) or conjugate-transposed (C) [N]");
    parser.choice("--transposeB", blas_op_names, p.op_b,
                  "Use B as it is (N), transposed (T) or conjugate-transposed (C) [N]");
    parser.choice(
        "--side", side_names, p.side,
        "Side of a product's diagonal, triangular or symmetric factor: left (L) or right (R) [L]");
    parser.choice("--uplo", triangle_names, p.triangle,
                  "The triangle that is stored: lower (L) or upper (U) [U]");
    parser.choice("--diag", diagonal_names, p.unit_diagonal,
                  "U takes the diagonal of a triangle as ones, and N as stored [N]");
}

void add_values(FlagParser& parser, Problem& p) {
    parser.begin_group("Values");
    parser.value("--alpha", p.alpha.real, "Real part of alpha; scal does no work if it is 1 [1]");
    parser.value("--alphai", p.alpha.imag, "Imaginary part of alpha [0]");
    parser.value("--beta", p.beta.real, "Real part of beta; geam does not read B if it is 0 [0]");
    parser.value("--betai", p.beta.imag, "Imaginary part of beta [0]");
    parser.word(
        "--initialization,--init", {"hpl", "rand_int", "trig_float"}, [](const std::string&) {},
        "Kind of input values; ignored, since they are always random");
}

void add_gemm(FlagParser& parser, RocblasOptions& options) {
    parser.begin_group("Products of matrices");
    parser.choice("--math_mode", math_mode_names, options.problem.math_mode,
                  "1 lets f32 factors be rounded to TF32 [0]");
    parser.toggle("--outofplace", options.problem.out_of_place,
                  "Give gemm_ex or geam_ex a D apart from C, and trmm a C apart from B");
    parser.choice("--geam_ex_op", truth_names, options.problem.plus_min,
                  "geam_ex is min_plus (0) or plus_min (1) [0]");
    parser.value("--algo", options.gemm_ex.algo, {0, 1}, "gemm_ex's rocblas_gemm_algo [0]");
    parser.value("--solution_index", options.gemm_ex.solution_index,
                 "With --algo 1, one of upstream's kernels; gemm_ex refuses any above 0 [0]");
    parser.value("--flags", options.gemm_ex.flags, {0, UINT32_MAX},
                 "gemm_ex's rocblas_gemm_flags; with 8 it computes nothing [0]");
    parser.word(
        "--any_stride", {"0", "1"}, [](const std::string&) {},
        "Ignored: any stride that holds members apart is kept");
}

void add_method(FlagParser& parser, RocblasOptions& options) {
    parser.begin_group("Measuring");
    parser.value("-i,--iters", options.hot_calls, ints, "Number of timed calls [10]");
    parser.value("-j,--cold_iters", options.cold_calls, ints,
                 "Number of warm-up calls before the timed ones [2]");
    parser.choice("-v,--verify", truth_names, options.with_norms,
                  "1 prints the error norms against a CPU reference [0]");
    parser.choice("-t,--test", truth_names, options.with_test,
                  "1 fails the run if any element of the result is wrong [0]");
    parser.choice("--api", truth_names, options.wide,
                  "1 calls the _64 functions, whose sizes have 64 bits [0]");
    parser.toggle("--atomics_allowed,!--atomics_not_allowed", options.atomics_allowed,
                  "Atomics mode of the handle [allowed]");
    parser.value("--device", options.device, "Index of the GPU to run on [0]");
    parser.value("--workspace", options.workspace_bytes, {0, largest_size},
                 "Bytes of workspace to give the handle; with 0 it allocates its own [0]");
    parser.value("--flush_batch_count", options.flush_copies, positive_ints,
                 "Copies of the operands that calls rotate among, to defeat the caches [1]");
    parser.value("--flush_memory_size", options.flush_bytes, {0, largest_size},
                 "Rotate among enough copies of the operands to fill this many bytes [0]");

    parser.begin_group("Columns");
    parser.toggle("--log_function_name", options.with_function_column,
                  "Print the function's name in the first column");
    parser.toggle("--log_datatype", options.with_type_columns,
                  "Print the five type flags as leading columns");
    const auto set_both = [&](const std::string& value) {
        if (value == "1") options.with_function_column = options.with_type_columns = true;
    };
    parser.word("-z", {"0", "1"}, set_both, "1 sets both --log_function_name and --log_datatype");
}

void require_32_bits(const Problem& p) {
    for (const std::int64_t value :
         {*p.m.peek(), *p.n.peek(), *p.k.peek(), *p.kl.peek(), *p.ku.peek(), p.lda.peek(),
          p.ldb.peek(), p.ldc.peek(), p.ldd.peek(), p.incx.peek(), p.incy.peek(),
          *p.batch_count.peek()}) {
        if (std::in_range<std::int32_t>(value)) continue;
        throw std::invalid_argument(fmt::format("{} needs 64 bits, so add --api 1", value));
    }
}

}  // namespace

std::optional<RocblasOptions> parse_rocblas_options(const std::vector<std::string>& arguments) {
    RocblasOptions options;
    Problem& problem = options.problem = default_problem();

    FlagParser parser("rocblas-bench", "Times waveblas's drop-in for rocBLAS.",
                      fmt::format("rocBLAS version: {}\n{}", rocblas_version(), library_version()));
    const auto choose = [&](const std::string& name) {
        problem.function = require_function(rocblas_routines(), name);
    };
    parser.word("-f,--function", {}, choose, function_help(rocblas_routines()));
    parser.value("--yaml", options.profile, "Run each call of this profile log, in place of -f");
    add_types(parser, problem);
    add_shapes(parser, problem);
    add_values(parser, problem);
    add_gemm(parser, options);
    add_method(parser, options);
    if (!parser.parse(arguments)) return std::nullopt;

    if (options.flush_copies > 1 && options.flush_bytes > 0) {
        throw std::invalid_argument("give --flush_batch_count or --flush_memory_size, not both");
    }
    problem.given = parser.given();
    for (const auto* type :
         {&problem.b_type, &problem.c_type, &problem.compute_type, &problem.d_type}) {
        if (type->peek() == problem.precision()) (*type)();  // It repeats its default.
    }
    if (!options.wide) require_32_bits(problem);
    if (problem.function.batch == WAVEBLAS_BATCH_NONE) problem.batch_count = 1;
    return options;
}

}  // namespace waveblas::clients
