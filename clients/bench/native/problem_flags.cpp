// The flags of waveblas-bench that describe one call.
#include "bench/native/options.hpp"
#include "harness/flags/flag_reader.hpp"

namespace waveblas::clients {
namespace {

constexpr Bounds counts{0, largest_size};
constexpr Bounds steps{-largest_size, largest_size};
constexpr Bounds block_sides{1, 32768};
constexpr Bounds grid_sides{1, largest_size};

void add_types(FlagParser& parser, Problem& p) {
    parser.begin_group("Types");
    parser.choice("-r,--precision", native_type_names, p.precision,
                  "Type of the data [f32_r; for a file, a type that holds its values]");
    parser.choice("--a_type", type_names, p.a_type,
                  "Type of the data; of alpha in scal_ex and axpy_ex; of A in spmv and spmm");
    parser.choice(
        "--b_type", type_names, p.b_type,
        "Type of x in scal_ex and axpy_ex, alpha in scal, y in dot_ex, the result in nrm2_ex");
    parser.choice("--c_type", native_type_names, p.c_type,
                  "Type of a reduction's result, of gemv's y, or of gemm's C and D");
    parser.choice("--d_type", type_names, p.d_type, "Type of gemm's output D");
    parser.choice("--math_mode", math_mode_names, p.math_mode,
                  "1 lets gemm round f32 factors to TF32 [0]");
    parser.choice("--x_type", type_names, p.x_type, "Type of x in spmv and copy");
    parser.choice("--compute_type", type_names, p.compute_type,
                  "Type in which an _ex function computes");
    parser.choice("--indextype", index_type_names, p.index_types,
                  "Bits in offsets and indices: 32/32, 64/32 or 64/64 [s]");
    parser.choice("--indextypeB", index_type_names, p.index_types_b,
                  "Bits in a conversion's output, as in --indextype [the input's]");
}

/// Returns -z.
Flag add_sizes(FlagParser& parser, Problem& p) {
    parser.begin_group("Sizes");
    parser.value("-m,--sizem", p.m, counts,
                 "Rows of the output; of A in gemv, spmv and classify; length of a sparse vector");
    parser.value(
        "-n,--sizen", p.n, counts,
        "Columns of the output; of A in gemv, spmv and classify; length of a dense vector");
    parser.value(
        "-k,--sizek", p.k, counts,
        "Columns of op(A) in a product of matrices; bandwidth in sbmv, hbmv, tbmv and tbsv");
    const Flag entries = parser.value("-z,--sizennz", p.entries, counts,
                                      "Entries of the sparse operand; blocks of BSR; slots of ELL");
    parser.value("--nnz_b", p.entries_b, counts,
                 "Entries of B in a product or sum of sparse matrices [B has A's pattern]");
    parser.value("--nnz_c", p.entries_c, counts, "Entries of the C that csrgemm adds [0]");
    parser.value("--batch_count,--batch", p.batch_count, counts, "Members of a batch [1]");
    return entries;
}

void add_scalars(FlagParser& parser, Problem& p) {
    parser.begin_group("Scalars");
    parser.value("--alpha", p.alpha.real,
                 "Real part of alpha, or rot's c [scal: -1; rot: 0.6; else -0.75]");
    parser.value("--alphai", p.alpha.imag, "Imaginary part of alpha");
    parser.value("--beta", p.beta.real,
                 "Real part of beta, or of rot's s [geam: -0.25; axpby: -1; rot: 0.8; else 0]");
    parser.value("--betai", p.beta.imag, "Imaginary part of beta");
    parser.value("--threshold", p.threshold.real,
                 "Size up to which entries are dropped or pivots small [filter: 1; else 0]");
    parser.value("--boost", p.boost.real, "Real part of what replaces a small pivot [0: nothing]");
    parser.value("--boosti", p.boost.imag, "Imaginary part of what replaces a small pivot");
    parser.choice<bool>("--pointer_mode", {{"host", false}, {"device", true}}, p.device_scalars,
                        "Memory that holds the scalars [host]");
    parser.choice<std::optional<waveblas_result_kind>>(
        "--result",
        {{"host", WAVEBLAS_RESULT_HOST}, {"device", WAVEBLAS_RESULT_DEVICE}, {"none", {}}},
        p.result_kind, "Memory that gets a result; none leaves out an optional one [device]");
    parser.value("--first_position", p.first_position, {0, 1},
                 "Number that iamax and iamin give the first element [1]");
}

void add_layouts(FlagParser& parser, Problem& p) {
    parser.begin_group("Layouts");
    parser.choice("--transposeA", op_names, p.op_a,
                  "op(A): none, transpose, conjugate transpose or conjugate [N]");
    parser.choice("--transposeB", op_names, p.op_b,
                  "op(B): none, transpose, conjugate transpose or conjugate [N; gemmi: T]");
    parser.choice("--transposeC", op_names, p.op_c, "op(C) in gemm [N]");
    parser.choice(
        "--uplo", triangle_names, p.triangle,
        "The only triangle that a call uses [both; if it needs one, dense: U; sparse: L]");
    parser.choice("--diag", diagonal_names, p.unit_diagonal,
                  "U takes the diagonal of a triangle as ones, and N as stored [N]");
    parser.choice("--kind", symmetry_names, p.symmetry,
                  "Symmetry of the matrix of which one triangle is stored [general]");
    parser.choice("--storage", storage_names, p.storage,
                  "How the A of a routine of level 2 is stored [full]");
    parser.value("--kl", p.kl, {0, INT32_MAX},
                 "Subdiagonals of banded storage or of --pattern band [32]");
    parser.value("--ku", p.ku, {0, INT32_MAX},
                 "Superdiagonals of banded storage or of --pattern band [32]");
    parser.toggle("--outofplace", p.out_of_place,
                  "Give gemm a D apart from C, and trmm or trsm a C apart from B");
    parser.choice("--geam_ex_op", truth_names, p.plus_min,
                  "geam_ex is min_plus (0) or plus_min (1) [0]");
    parser.choice("--conjugate_x", truth_names, p.conjugate_x, "1 reads the conjugate of x [0]");
    parser.choice("--conjugate_y", truth_names, p.conjugate_y, "1 reads the conjugate of y [0]");
    parser.choice(
        "--side", side_names, p.side,
        "Side of a product's diagonal, triangular or symmetric factor [L; gemm: it has none]");
    parser.value("--lda", p.lda, counts, "Leading dimension of A [the least that fits]");
    parser.value("--ldb", p.ldb, counts, "Leading dimension of B [the least that fits]");
    parser.value("--ldc,--denseld", p.ldc, counts,
                 "Leading dimension of C, or of a conversion's dense matrix [the least that fits]");
    parser.value("--ldd", p.ldd, counts, "Leading dimension of D [the least that fits]");
    parser.value("--incx", p.incx, steps, "Increment of x [1]");
    parser.value("--incy", p.incy, steps, "Increment of y [1]");
    parser.value("--stride_x", p.stride_x, steps, "Elements between batch members of x [adjacent]");
    parser.value("--stride_y", p.stride_y, steps, "Elements between batch members of y [adjacent]");
    parser.value("--stride_a", p.stride_a, steps,
                 "Elements between batch members of A; 0 shares one [adjacent]");
    parser.value("--stride_b", p.stride_b, steps,
                 "Elements between batch members of B; 0 shares one [adjacent]");
    parser.value("--stride_c", p.stride_c, steps, "Elements between batch members of C [adjacent]");
    parser.value("--stride_d", p.stride_d, steps, "Elements between batch members of D [adjacent]");
    parser.value("--stride_offsets", p.stride_offsets, counts,
                 "Offsets between batch members of spmm's A [adjacent]");
    parser.value("--stride_indices", p.stride_indices, counts,
                 "Indices between batch members of spmm's A [--stride_a]");
    for (const auto& [operand, form] :
         {std::pair("a", &p.form_a), std::pair("b", &p.form_b), std::pair("c", &p.form_c),
          std::pair("x", &p.form_x), std::pair("y", &p.form_y)}) {
        parser.choice(std::string("--form_") + operand, batch_form_names, *form,
                      std::string("Batch form of the input ") + operand + " [the function's]");
    }
    parser.choice<SharedArrays>(
        "--share_a", {{"pattern", SharedArrays::pattern}, {"values", SharedArrays::values}},
        p.shared_a, "Arrays that the batch members of spmm's A have in common");
    parser.choice(
        "--order,--orderC", order_names, p.order,
        "The dense output, or a conversion's input, is row-major (0) or column-major [1]");
    parser.choice("--orderB", order_names, p.order_b,
                  "The B of spmm or of a solve is row-major (0) or column-major [1]");
    parser.choice("--in_place", in_place_names, p.in_place,
                  "Inputs of geam, dgmm, trtri or a sparse solve that are C itself");
    parser.value("--offset", p.offset, {0, 255},
                 "Elements from a 256-byte boundary to dense data [0]");
}

void add_sparsity(FlagParser& parser, Problem& p, Flag function, Flag entries) {
    const Names<Pattern> patterns = {{"uniform", Pattern::uniform},
                                     {"stencil", Pattern::stencil},
                                     {"star", Pattern::star},
                                     {"power_law", Pattern::power_law},
                                     {"rmat", Pattern::rmat},
                                     {"band", Pattern::band},
                                     {"consecutive", Pattern::consecutive},
                                     {"sorted", Pattern::sorted},
                                     {"permutation", Pattern::permutation}};

    parser.begin_group("Sparse data");
    parser.value("--indexbaseA", p.base, {0, 1}, "Index base of the sparse operand: 0 or 1 [0]");
    parser.choice<int>("--indexbaseB", {{"0", 0}, {"1", 1}}, p.base_b,
                       "Index base of a conversion's output [the input's]");
    parser.choice("--action", truth_names, p.pattern_only,
                  "1 converts, sorts or validates without the values [0]");
    parser.choice("--unknown_entries", truth_names, p.unknown_entries,
                  "1 passes WAVEBLAS_UNKNOWN_ENTRIES to a conversion to or from dense [0]");
    parser.choice<Counts>(
        "--counts",
        {{"given", Counts::given}, {"absent", Counts::absent}, {"first", Counts::counted_first}},
        p.counts,
        "Whether nnz and dense2* get counts by row; first also times the counting [given]");
    parser.choice("--format", format_names, p.format, "How gemmi's B is stored [csr]");
    parser.value("--blockdim", p.block_side, block_sides, "Side of the blocks of BSR [2]");
    parser.value("--blockdimB", p.block_side_b, block_sides,
                 "Side of the blocks of a conversion's output [2]");
    parser.choice("--direction", truth_names, p.transposed_blocks,
                  "1 stores the blocks of BSR column by column [0]");
    parser.choice("--directionB", truth_names, p.transposed_blocks_b,
                  "1 stores the blocks of a conversion's output column by column [0]");
    parser.value("--parts", p.parts, {1, WAVEBLAS_ALL_PARTS},
                 "Arrays of a sparse result to write: 1 offsets + 2 indices + 4 values [7]");
    parser.choice("--plan", truth_names, p.planned,
                  "1 makes a plan before the timing; with 0 a solver makes one in each call [spmv: "
                  "0; else 1]");
    const Flag density =
        parser
            .value("--density", p.density, {0, 1},
                   "Fraction of the positions that hold an entry [0.01; vectors: 0.5]")
            .excludes({entries});
    const Flag pattern = parser.choice("--pattern", patterns, p.pattern,
                                       "Sparsity pattern: the first six for a matrix "
                                       "[uniform], the rest for a vector [sorted]");
    const Flag grid =
        parser.value("--dimx", p.dim_x, grid_sides,
                     "Grid points along x of a stencil: 27 points, or 7 with --pattern star");
    parser.later_flags_need(grid);
    parser.value("--dimy", p.dim_y, grid_sides, "Grid points along y of the stencil [1]");
    parser.value("--dimz", p.dim_z, grid_sides, "Grid points along z of the stencil [1]");
    parser.value("--unknowns", p.unknowns, {1, 1000},
                 "Unknowns at each grid point, all coupled [1]");
    parser.later_flags_need(function);
    parser.toggle("--unsorted", p.shuffled, "Shuffle the entries of the sparse matrix");
    const Flag repeats =
        parser.value("--repeats", p.repeats, {1, 1000},
                     "Store a third of the sparse matrix's entries this many times [1]");
    parser.value("--value_offset", p.value_offset, {0, 255},
                 "Real parts from a 256-byte boundary to the sparse values [0]");
    parser.value("--index_offset", p.index_offset, {0, 255},
                 "Integers from a 256-byte boundary to the offsets and indices [0]");
    parser.value("--skip", p.skipped_entries, {0, 1e6},
                 "Unused entries before an input's first offset [0]");
    parser
        .value("--mtx,--file", p.mtx, "Matrix Market file with the sparse matrix, plain or gzipped")
        .excludes({entries, density, pattern, grid, repeats});
}

}  // namespace

Flag add_problem_flags(FlagParser& parser, Problem& p) {
    const auto choose = [&p](const std::string& name) {
        p.function = find_function(routines(), name).function;
    };
    const Flag function =
        parser.word("-f,--function", function_names(routines()), choose, "The routine to run");
    parser.later_flags_need(function);
    add_types(parser, p);
    const Flag entries = add_sizes(parser, p);
    add_scalars(parser, p);
    add_layouts(parser, p);
    add_sparsity(parser, p, function, entries);
    parser.later_flags_need(std::nullopt);
    parser.value("--seed", p.seed,
                 "Seed of all generated data, and of the shapes of --suite sweep [1]");
    return function;
}

}  // namespace waveblas::clients
