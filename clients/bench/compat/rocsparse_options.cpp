#include "bench/compat/rocsparse_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <stdexcept>

#include "bench/compat/rocsparse_routines.hpp"
#include "bench/device.hpp"
#include "bench/flag_parser.hpp"
#include "harness/errors.hpp"
#include "harness/flags/flag_names.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;
using std::filesystem::path;

constexpr Bounds negative_ints{-ints.most, 0};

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
    parser.choice("-r,--precision", type_letters, p.precision,
                  "Type of the values: f32 (s), f64 (d), or their complex forms (c, z) [s]");
    parser.choice(
        "--indextype", index_type_names, p.index_types,
        "Bits of a generic routine's offsets/indices: 32/32 (s), 64/32 (m) or 64/64 (d) [s]");
    parser.value("-m,--sizem", p.m, ints, "Rows of the matrix, or the length of a vector [128]");
    parser.value("-n,--sizen", p.n, ints, "Columns of the matrix [128]");
    parser.value("-k,--sizek", p.k, ints, "Columns of A in a product of matrices [128]");
    parser.value("-z,--sizennz", p.entries, ints, "Nonzeros of a sparse vector [32]");
    parser.value("--alpha", p.alpha.real, "Scalar that multiplies the product, or x in axpyi [1]");
    parser.value("--beta", p.beta.real, "Scalar that multiplies the old output of a product [0]");
    parser.choice("--transposeA", blas_op_names, p.op_a,
                  "Use A as it is (N), transposed (T) or conjugate-transposed (C) [N]");
    parser.choice(
        "--transposeB", blas_op_names, p.op_b,
        "Use B as it is (N), transposed (T; gemmi needs it) or conjugate-transposed (C) [N]");
    parser.value("--indexbaseA", p.base, {0, 1}, "Index base of the sparse operand, 0 or 1 [0]");
    parser.value(
        "--denseld", p.ldc, ints,
        "Leading dimension of a conversion's dense matrix; not raised to fit the sizes [128]");
    parser.choice(
        "--order", order_names, p.order,
        "Layout of a generic conversion's dense matrix: row-major (0) or column-major (1) [1]");
    parser.choice("--storage", truth_names, p.shuffled,
                  "1 leaves the entries of each row unsorted, if the routine allows it [0]");
}

void add_particulars(FlagParser& parser, RocsparseOptions& options) {
    parser.begin_group("For some routines");
    parser.choice("--orderB", order_names, options.problem.order_b,
                  "Layout of B in spmm: row-major (0) or column-major (1) [1]");
    parser.choice("--orderC", order_names, options.order_c,
                  "Layout of C in spmm: row-major (0) or column-major (1) [1]");
    parser.value("--batch_count_A", options.batch_counts.a, positive_ints,
                 "Members of A in a batched spmm: 1, or as many as C has [128]");
    parser.value("--batch_count_B", options.batch_counts.b, positive_ints,
                 "Members of B in a batched spmm: 1, or as many as C has [128]");
    parser.value("--batch_count_C", options.batch_counts.c, positive_ints,
                 "Members of C in a batched spmm [128]");
    parser.value("--spmv_alg", options.spmv_alg, {0, 7},
                 "Algorithm of spmv, as a value of rocsparse_spmv_alg [0]");
    parser.value("--spmm_alg", options.spmm_alg, {0, 9},
                 "Algorithm of spmm, as a value of rocsparse_spmm_alg [0]");
    parser.value("--matrix_type", options.matrix_type, {0, 3},
                 "Matrix of spmv or check_matrix: general (0), symmetric (1), Hermitian (2) or "
                 "triangular (3) [0]");
    parser.choice("--uplo", Names<bool>{{"L", false}, {"U", true}}, options.upper,
                  "Triangle that check_matrix keeps of a matrix that is not general [L]");
    parser.choice("--direction", truth_names, options.by_column,
                  "Count (nnz) or sort (coosort) by row (0) or by column (1) [0]");
    parser.choice("--action", truth_names, options.symbolic,
                  "csr2csc converts the values too (0) or only the pattern (1) [0]");
}

/// The flags that choose the sparse matrix, in their order of precedence.
struct MatrixFlags {
    Setting<path> file, rocsparseio, rocalution, mtx, smtx, folder;
    Setting<int64_t> grid[3];
    Setting<int64_t> ll, l, u, uu;

    void add_to(FlagParser& parser) {
        parser.begin_group("The matrix: one of these, or else a random one");
        parser.value("--file", file, "Read the matrix from a .mtx, .mtx.gz or .smtx file");
        parser.value("--rocsparseio", rocsparseio,
                     "A matrix in the rocsparseio binary format; not supported");
        parser.value("--rocalution", rocalution,
                     "A matrix in rocALUTION's binary format; not supported");
        parser.value("--mtx", mtx, "Read the matrix from a Matrix Market file, plain or gzipped");
        parser.value("--smtx", smtx,
                     "Read the matrix from a file of the Deep Learning Matrix Collection");
        parser.folder("--matrices-dir", folder, "Folder that holds the matrix file");
        parser.value("--dimx", grid[0], ints,
                     "Grid points along x; with --dimy, the matrix is a 5-point Laplacian");
        parser.value("--dimy", grid[1], ints, "Grid points along y of a Laplacian; needs --dimx");
        parser.value("--dimz", grid[2], ints,
                     "Grid points along z; with --dimx and --dimy, the Laplacian has 27 points");
        parser.value("--diag_l", l, negative_ints,
                     "Negative offset of a tridiagonal matrix's lower diagonal; needs --diag_u");
        parser.value("--diag_u", u, ints,
                     "Offset of a tridiagonal matrix's upper diagonal; needs --diag_l");
        parser.value("--diag_ll", ll, negative_ints,
                     "Negative offset of a pentadiagonal matrix's lowest diagonal; needs --diag_l, "
                     "--diag_u and --diag_uu");
        parser.value("--diag_uu", uu, ints,
                     "Offset of a pentadiagonal matrix's highest diagonal; needs --diag_ll");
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
            p.pattern = grid[2]() != 0 ? Pattern::stencil : Pattern::star;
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
    parser.value("-i,--iters", options.hot_calls, positive_ints, "Number of timed calls [10]");
    parser.choice("-v,--verify", truth_names, options.verify,
                  "1 fails the run if the result is wrong [0]");
    parser.value("-d,--device", options.device, "Index of the GPU to run on [0]");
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
