#include "bench/compat/rocsparse_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <stdexcept>

#include "bench/compat/rocsparse_routines.hpp"
#include "bench/device.hpp"
#include "bench/flag_parser.hpp"
#include "common/errors.hpp"
#include "routines/common/flag_names.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;
using std::filesystem::path;

constexpr double largest_int = std::numeric_limits<std::int32_t>::max();

Problem default_problem() {
    Problem p;
    p.precision = WAVEBLAS_F32;
    p.m = p.n = p.k = 128;
    p.ldc = 128;
    p.entries = 32;
    p.alpha.real = 1;
    p.beta.real = 0;
    p.op_b = Op::none;
    return p;
}

void add_call(FlagParser& parser, Problem& p) {
    parser.begin_group("The call");
    parser.choice("-r,--precision", type_letters, p.precision, "[s]");
    parser.choice("--indextype", index_type_names, p.index_types,
                  "Generic routines: 32/32, 64/32 or 64/64 bits [s]");
    parser.value("-m,--sizem", p.m, "Rows, or the length of a vector [128]")
        .between(0, largest_int);
    parser.value("-n,--sizen", p.n, "Columns [128]").between(0, largest_int);
    parser.value("-k,--sizek", p.k, "Products of matrices: columns of A [128]")
        .between(0, largest_int);
    parser.value("-z,--sizennz", p.entries, "Entries of a sparse vector [32]")
        .between(0, largest_int);
    parser.value("--alpha", p.alpha.real, "[1]");
    parser.value("--beta", p.beta.real, "[0]");
    parser.choice("--transposeA", blas_op_names, p.op_a, "[N]");
    parser.choice("--transposeB", blas_op_names, p.op_b, "gemmi needs T [N]");
    parser.value("--indexbaseA", p.base, "0 or 1 [0]").between(0, 1);
    parser.value("--denseld", p.ldc, "Not raised to fit the sizes [128]").between(0, largest_int);
    parser.choice("--order", order_names, p.order, "Row-major (0) or column-major [1]");
    parser.choice("--storage", truth_names, p.shuffled,
                  "1 shuffles each row, where that is legal [0]");
}

void add_particulars(FlagParser& parser, RocsparseOptions& options) {
    parser.begin_group("For some routines");
    parser.choice("--orderB", order_names, options.problem.order_b, "spmm: as --order [1]");
    parser.choice("--orderC", order_names, options.order_c, "[1]");
    parser.value("--batch_count_A", options.batch_counts.a, "Batched spmm: 1, or C's count [128]")
        .between(1, largest_int);
    parser.value("--batch_count_B", options.batch_counts.b, "[128]").between(1, largest_int);
    parser.value("--batch_count_C", options.batch_counts.c, "[128]").between(1, largest_int);
    parser.value("--spmv_alg", options.spmv_alg, "A rocsparse_spmv_alg [0]").between(0, 7);
    parser.value("--spmm_alg", options.spmm_alg, "A rocsparse_spmm_alg [0]").between(0, 9);
    parser
        .value("--matrix_type", options.matrix_type,
               "spmv, check_matrix: a rocsparse_matrix_type [0]")
        .between(0, 3);
    parser.choice("--uplo", Names<bool>{{"L", false}, {"U", true}}, options.upper,
                  "check_matrix [L]");
    parser.choice("--direction", truth_names, options.by_column,
                  "nnz, coosort: by row (0) or column [0]");
    parser.choice("--action", truth_names, options.symbolic,
                  "csr2csc: numeric (0) or symbolic [0]");
}

/// The flags that choose the sparse matrix, in their order of precedence.
struct MatrixFlags {
    Setting<path> file, rocsparseio, rocalution, mtx, smtx, folder;
    Setting<int64_t> grid[3];
    Setting<int64_t> ll, l, u, uu;

    void add_to(FlagParser& parser) {
        parser.begin_group("The matrix: one of these, or else a random one");
        parser.value("--file", file, "A .mtx, .mtx.gz or .smtx file").is_path();
        parser.value("--rocsparseio", rocsparseio, "Not supported").is_path();
        parser.value("--rocalution", rocalution, "Not supported").is_path();
        parser.value("--mtx", mtx, "A Matrix Market file, plain or gzipped").is_path();
        parser.value("--smtx", smtx, "A file of the Deep Learning Matrix Collection").is_path();
        parser.value("--matrices-dir", folder, "Where the file is").is_path("DIR");
        parser.value("--dimx", grid[0], "With --dimy, a 5-point Laplacian").between(0, largest_int);
        parser.value("--dimy", grid[1], "").between(0, largest_int);
        parser.value("--dimz", grid[2], "Makes it a 27-point one").between(0, largest_int);
        parser.value("--diag_l", l, "With --diag_u, the offsets of a tridiagonal")
            .between(-largest_int, 0);
        parser.value("--diag_u", u, "").between(0, largest_int);
        parser.value("--diag_ll", ll, "With --diag_uu, makes it pentadiagonal")
            .between(-largest_int, 0);
        parser.value("--diag_uu", uu, "").between(0, largest_int);
    }

    /// These return the matrix's name, or nothing if the flags ask for none of their kind.
    std::optional<std::string> choose_file(Problem& p) const {
        const Setting<path>& named = !file.peek().empty() ? file : !mtx.peek().empty() ? mtx : smtx;
        const path& name = named.peek();
        const bool is_binary = &named == &file
                                   ? name.extension() == ".bin" || name.extension() == ".csr"
                                   : !rocsparseio().empty() || !rocalution().empty();
        if (is_binary) {
            throw Unsupported("binary matrix files are not supported; use Matrix Market (--mtx)");
        }
        if (name.empty()) return std::nullopt;
        const bool is_smtx = &named == &file ? name.extension() == ".smtx" : &named == &smtx;
        (is_smtx ? p.smtx : p.mtx) = named;
        p.matrix_folder = folder();
        return (name.extension() == ".gz" ? name.stem() : name).stem().string();
    }

    std::optional<std::string> choose_pattern(Problem& p) const {
        if (grid[0].peek() != 0 && grid[1].peek() != 0) {
            p.dim_x = grid[0]();
            p.dim_y = grid[1]();
            p.dim_z = std::max<int64_t>(grid[2](), 1);
            p.pattern = grid[2]() != 0 ? Pattern::stencil : Pattern::five_point;
            return grid[2]() != 0 ? "L3D" : "L2D";
        }
        if (l.peek() == 0 || u.peek() == 0) return std::nullopt;
        const bool is_tridiagonal = ll() == 0 && uu() == 0;
        if (!is_tridiagonal && (ll() >= l() || uu() <= u())) {
            throw std::invalid_argument(
                "--diag_ll must be below --diag_l, and --diag_uu above --diag_u");
        }
        p.pattern = Pattern::diagonals;
        p.diagonals = is_tridiagonal ? std::vector<int64_t>{l(), 0, u()}
                                     : std::vector<int64_t>{ll(), l(), 0, u(), uu()};
        return is_tridiagonal ? "tri" : "penta";
    }
};

}  // namespace

std::optional<RocsparseOptions> parse_rocsparse_options(const std::vector<std::string>& arguments) {
    for (const std::string& argument : arguments) {
        if (!argument.starts_with("--bench-")) continue;
        throw Unsupported(
            fmt::format("{}: sweep mode is not supported; loop in the shell", argument));
    }

    RocsparseOptions options;
    Problem& problem = options.problem = default_problem();
    MatrixFlags matrix;

    FlagParser parser("rocsparse-bench", "Times waveblas's drop-in for rocSPARSE.",
                      library_version());
    const auto choose = [&](const std::string& name) {
        problem.function = require_function(rocsparse_routines(), name);
    };
    const Flag function =
        parser.word("-f,--function", {}, choose, function_help(rocsparse_routines()));
    parser.value("-i,--iters", options.hot_calls, "Timed calls [10]").between(1, largest_int);
    parser.choice("-v,--verify", truth_names, options.verify, "Fail on a wrong result [0]");
    parser.value("-d,--device", options.device, "Number of the GPU [0]");
    add_call(parser, problem);
    add_particulars(parser, options);
    matrix.add_to(parser);
    if (!parser.parse(arguments)) return std::nullopt;

    if (!function.is_given()) choose("axpyi");
    problem.given = parser.given();
    if (!problem.function.is_generic) {
        problem.index_types = IndexTypes{};
    } else if (problem.function.format == WAVEBLAS_COO) {
        problem.index_types =
            IndexTypes{problem.index_types().indices, problem.index_types().indices};
    }
    if (!find_function(rocsparse_routines(), problem.function.name).routine->takes_matrix)
        return options;
    if (const auto name = matrix.choose_file(problem)) {
        options.import = *name;
    } else if (const auto pattern = matrix.choose_pattern(problem)) {
        options.import = *pattern;
    }
    return options;
}

}  // namespace waveblas::clients
