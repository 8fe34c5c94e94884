#include "bench/compat/rocblas_options.hpp"

#include <fmt/format.h>

#include <limits>
#include <stdexcept>
#include <utility>

#include "bench/compat/rocblas_library.hpp"
#include "bench/compat/rocblas_routines.hpp"
#include "bench/device.hpp"
#include "bench/flag_parser.hpp"
#include "routines/common/flag_names.hpp"

namespace waveblas::clients {
namespace {

constexpr std::int64_t largest_int = std::numeric_limits<std::int32_t>::max();

Problem default_problem() {
    Problem p;
    p.precision = WAVEBLAS_F32;
    p.m = p.n = p.k = 128;
    p.lda = p.ldb = p.ldc = p.ldd = 128;
    p.stride_a = p.stride_b = p.stride_c = p.stride_x = p.stride_y = 128 * 128;
    p.batch_count = 1;
    p.alpha.real = 1;
    p.alpha.imag = p.beta.real = p.beta.imag = 0;
    p.op_b = Op::none;
    return p;
}

void add_types(FlagParser& parser, RocblasOptions& options) {
    Problem& p = options.problem;
    parser.begin_group("Types");
    parser.choice("-r,--precision", type_names, p.precision, "[f32_r]");
    parser.choice("--a_type", type_names, p.a_type,
                  "scal_ex, axpy_ex: of alpha; else of x or A [-r]");
    parser.choice(
        "--b_type", type_names, p.b_type,
        "scal: of alpha; scal_ex, axpy_ex: of x; dot_ex: of y; nrm2_ex: of the result [-r]");
    parser.choice("--c_type", type_names, p.c_type,
                  "axpy_ex, gemv: of y; dot_ex: of the result [-r]");
    parser.choice("--d_type", type_names, options.d_type, "[-r]");
    parser.choice("--compute_type", type_names, p.compute_type, "Of an _ex function [-r]");
}

// A log holds the calls that failed or were empty too, so any of these may be negative.
void add_shapes(FlagParser& parser, Problem& p) {
    const auto integer = [&](const char* names, auto& target, const char* help) {
        parser.value(names, target, help).between(-largest_size, largest_size);
    };
    parser.begin_group("Shapes");
    integer("-m,--sizem", p.m, "Rows [128]");
    integer("-n,--sizen", p.n, "Columns, or the length of a vector [128]");
    integer("-k,--sizek", p.k, "[128]");
    integer("--lda", p.lda, "Not raised to fit the sizes [128]");
    integer("--ldb", p.ldb, "[128]");
    integer("--ldc", p.ldc, "[128]");
    integer("--ldd", p.ldd, "set_get: the spacing on the device [128]");
    integer("--incx", p.incx, "[1]");
    integer("--incy", p.incy, "[1]");
    integer("--stride_a", p.stride_a, "Raised if it is too small [16384]");
    integer("--stride_b", p.stride_b, "[16384]");
    integer("--stride_c", p.stride_c, "[16384]");
    integer("--stride_x", p.stride_x, "[16384]");
    integer("--stride_y", p.stride_y, "[16384]");
    integer("--batch_count,--batch", p.batch_count, "[1]");
    parser.choice("--transposeA", blas_op_names, p.op_a, "[N]");
    parser.choice("--transposeB", blas_op_names, p.op_b, "[N]");
    parser.choice("--side", side_names, p.side, "[L]");
}

void add_values(FlagParser& parser, Problem& p) {
    parser.begin_group("Values");
    parser.value("--alpha", p.alpha.real, "With 1, scal does no work [1]");
    parser.value("--alphai", p.alpha.imag, "[0]");
    parser.value("--beta", p.beta.real, "With 0, geam does not read B [0]");
    parser.value("--betai", p.beta.imag, "[0]");
    parser.word(
        "--initialization,--init", {"hpl", "rand_int", "trig_float"}, [](const std::string&) {},
        "No effect: the data is always random");
}

void add_method(FlagParser& parser, RocblasOptions& options) {
    parser.begin_group("Measuring");
    parser.value("-i,--iters", options.hot_calls, "Timed calls [10]").between(0, largest_int);
    parser.value("-j,--cold_iters", options.cold_calls, "Warm-up calls [2]")
        .between(0, largest_int);
    parser.choice("-v,--verify", truth_names, options.with_norms, "Print error norms [0]");
    parser.choice("-t,--test", truth_names, options.with_test, "Fail on a wrong element [0]");
    parser.choice("--api", truth_names, options.wide, "1 calls the _64 functions [0]");
    parser.toggle("--atomics_allowed,!--atomics_not_allowed", options.atomics_allowed, "[allowed]");
    parser.value("--device", options.device, "Number of the GPU [0]");
    parser.value("--workspace", options.workspace_bytes, "Bytes to lend the handle [0]")
        .between(0, largest_size);
    parser
        .value("--flush_batch_count", options.flush_copies,
               "Copies of the data to rotate among [1]")
        .between(1, largest_int);
    parser.value("--flush_memory_size", options.flush_bytes, "Or the bytes that they fill [0]")
        .between(0, largest_size);

    parser.begin_group("Columns");
    parser.toggle("--log_function_name", options.with_function_column, "Lead with the function");
    parser.toggle("--log_datatype", options.with_type_columns, "Lead with the five types");
    const auto set_both = [&](const std::string& value) {
        if (value == "1") options.with_function_column = options.with_type_columns = true;
    };
    parser.word("-z", {"0", "1"}, set_both, "1 sets both");
}

void require_32_bits(const Problem& p) {
    for (const std::int64_t value :
         {*p.m.peek(), *p.n.peek(), *p.k.peek(), p.lda.peek(), p.ldb.peek(), p.ldc.peek(),
          p.ldd.peek(), p.incx.peek(), p.incy.peek(), *p.batch_count.peek()}) {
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
    parser.value("--yaml", options.profile, "Run the calls of a profile log").is_path();
    add_types(parser, options);
    add_shapes(parser, problem);
    add_values(parser, problem);
    add_method(parser, options);
    if (!parser.parse(arguments)) return std::nullopt;

    if (options.flush_copies > 1 && options.flush_bytes > 0) {
        throw std::invalid_argument("give --flush_batch_count or --flush_memory_size, not both");
    }
    problem.given = parser.given();
    for (const auto* type :
         {&problem.b_type, &problem.c_type, &problem.compute_type, &options.d_type}) {
        if (type->peek() == problem.precision()) (*type)();  // It repeats its default.
    }
    if (!options.wide) require_32_bits(problem);
    if (problem.function.batch == WAVEBLAS_BATCH_NONE) problem.batch_count = 1;
    return options;
}

}  // namespace waveblas::clients
