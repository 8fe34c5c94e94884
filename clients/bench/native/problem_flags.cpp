#include "bench/native/problem_flags.hpp"

#include "harness/flags/flag_reader.hpp"

namespace waveblas::clients {

ProblemFlags::ProblemFlags(FlagParser& parser) : parser_(parser) {
    const auto choose = [this](const std::string& name) {
        problem_.function = find_function(routines(), name).function;
    };
    function_ =
        parser.word("-f,--function", function_names(routines()), choose, "The routine to run");
    add_types();
    add_sizes();
    add_scalars();
    add_layouts();
    add_sparsity();
}

Problem ProblemFlags::problem() const {
    Problem problem = problem_;
    problem.given = parser_.given();
    return problem;
}

void ProblemFlags::clear() {
    problem_ = {};
}

Flag ProblemFlags::of_call(Flag flag) {
    return flag.needs(function_);
}

template <class Target>
Flag ProblemFlags::size(const std::string& names, Target& target, const std::string& help,
                        double least) {
    return of_call(parser_.value(names, target, help).between(least, largest_size));
}

void ProblemFlags::add_types() {
    Problem& p = problem_;
    parser_.begin_group("Types");
    parser_
        .choice("-r,--precision", native_type_names, p.precision,
                "Type of the data [f32_r; for a file, a type that holds its values]")
        .needs(function_);
    of_call(
        parser_.choice("--a_type", type_names, p.a_type,
                       "Type of the data; of alpha in scal_ex and axpy_ex; of A in spmv and spmm"));
    of_call(parser_.choice(
        "--b_type", type_names, p.b_type,
        "Type of x in scal_ex and axpy_ex, alpha in scal, y in dot_ex, the result in nrm2_ex"));
    of_call(parser_.choice("--c_type", native_type_names, p.c_type,
                           "Type of a reduction's result, of gemv's y, or of gemm's C and D"));
    of_call(parser_.choice("--d_type", type_names, p.d_type, "Type of gemm's D, as in --c_type"));
    of_call(parser_.choice("--math_mode", math_mode_names, p.math_mode,
                           "1 lets gemm round f32 factors to TF32 [0]"));
    of_call(parser_.choice("--x_type", type_names, p.x_type, "Type of spmv's x"));
    of_call(parser_.choice("--compute_type", type_names, p.compute_type,
                           "Type in which an _ex function computes"));
    of_call(parser_.choice("--indextype", index_type_names, p.index_types,
                           "Bits in offsets and indices: 32/32, 64/32 or 64/64 [s]"));
    of_call(parser_.choice("--indextypeB", index_type_names, p.index_types_b,
                           "Bits in a conversion's output, as in --indextype [the input's]"));
}

void ProblemFlags::add_sizes() {
    Problem& p = problem_;
    parser_.begin_group("Sizes");
    size("-m,--sizem", p.m,
         "Rows of the output; of A in gemv, spmv and classify; length of a sparse vector");
    size("-n,--sizen", p.n,
         "Columns of the output; of A in gemv, spmv and classify; length of a dense vector");
    size("-k,--sizek", p.k, "Columns of op(A) in a product of matrices");
    entries_ = size("-z,--sizennz", p.entries, "Entries of the sparse operand");
    size("--batch_count,--batch", p.batch_count, "Members of a batch [1]");
}

void ProblemFlags::add_scalars() {
    Problem& p = problem_;
    parser_.begin_group("Scalars");
    of_call(parser_.value("--alpha", p.alpha.real, "Real part of alpha [scal: -1; else -0.75]"));
    of_call(parser_.value("--alphai", p.alpha.imag, "Imaginary part of alpha"));
    of_call(
        parser_.value("--beta", p.beta.real, "Real part of beta [geam: -0.25; axpby: -1; else 0]"));
    of_call(parser_.value("--betai", p.beta.imag, "Imaginary part of beta"));
    parser_
        .choice<bool>("--pointer_mode", {{"host", false}, {"device", true}}, p.device_scalars,
                      "Memory that holds alpha and beta [host]")
        .needs(function_);
    of_call(parser_.choice<waveblas_result_kind>(
        "--result", {{"host", WAVEBLAS_RESULT_HOST}, {"device", WAVEBLAS_RESULT_DEVICE}},
        p.result_kind, "Memory that gets a reduction's result [device]"));
    of_call(parser_.value("--first_position", p.first_position,
                          "Number that iamax and iamin give the first element [1]"))
        .between(0, 1);
}

void ProblemFlags::add_layouts() {
    Problem& p = problem_;
    parser_.begin_group("Layouts");
    of_call(parser_.choice("--transposeA", op_names, p.op_a,
                           "op(A): none, transpose, conjugate transpose or conjugate [N]"));
    of_call(
        parser_.choice("--transposeB", op_names, p.op_b,
                       "op(B): none, transpose, conjugate transpose or conjugate [N; gemmi: T]"));
    of_call(parser_.choice("--transposeC", op_names, p.op_c, "op(C) in gemm [N]"));
    of_call(parser_.choice("--uplo", triangle_names, p.triangle,
                           "The only triangle that gemm writes [both]"));
    of_call(parser_.toggle("--outofplace", p.out_of_place, "Give gemm a D apart from C"));
    of_call(parser_.choice("--conjugate_x", truth_names, p.conjugate_x,
                           "1 reads the conjugate of x [0]"));
    of_call(parser_.choice("--conjugate_y", truth_names, p.conjugate_y,
                           "1 reads the conjugate of y [0]"));
    of_call(parser_.choice("--side", side_names, p.side,
                           "Side of A on which dgmm's diagonal stands [L]"));
    size("--lda", p.lda, "Leading dimension of A [the least that fits]");
    size("--ldb", p.ldb, "Leading dimension of B [the least that fits]");
    size("--ldc,--denseld", p.ldc,
         "Leading dimension of C, or of a conversion's dense matrix [the least that fits]");
    size("--ldd", p.ldd, "Leading dimension of D [the least that fits]");
    size("--incx", p.incx, "Increment of x [1]", -largest_size);
    size("--incy", p.incy, "Increment of y [1]", -largest_size);
    size("--stride_x", p.stride_x, "Elements between batch members of x [adjacent]", -largest_size);
    size("--stride_y", p.stride_y, "Elements between batch members of y [adjacent]", -largest_size);
    size("--stride_a", p.stride_a, "Elements between batch members of A; 0 shares one [adjacent]",
         -largest_size);
    size("--stride_b", p.stride_b, "Elements between batch members of B; 0 shares one [adjacent]",
         -largest_size);
    size("--stride_c", p.stride_c, "Elements between batch members of C [adjacent]", -largest_size);
    size("--stride_d", p.stride_d, "Elements between batch members of D [adjacent]", -largest_size);
    size("--stride_offsets", p.stride_offsets,
         "Offsets between batch members of spmm's A [adjacent]");
    size("--stride_indices", p.stride_indices,
         "Indices between batch members of spmm's A [--stride_a]");
    for (const auto& [operand, form] :
         {std::pair("a", &p.form_a), std::pair("b", &p.form_b), std::pair("c", &p.form_c),
          std::pair("x", &p.form_x), std::pair("y", &p.form_y)}) {
        of_call(parser_.choice(
            std::string("--form_") + operand, batch_form_names, *form,
            std::string("Batch form of the input ") + operand + " [the function's]"));
    }
    of_call(parser_.choice<SharedArrays>(
        "--share_a", {{"pattern", SharedArrays::pattern}, {"values", SharedArrays::values}},
        p.shared_a, "Arrays that the batch members of spmm's A have in common"));
    of_call(parser_.choice(
        "--order,--orderC", order_names, p.order,
        "The dense output, or a conversion's input, is row-major (0) or column-major [1]"));
    of_call(parser_.choice("--orderB", order_names, p.order_b,
                           "spmm's B is row-major (0) or column-major [1]"));
    of_call(parser_.choice("--in_place", in_place_names, p.in_place,
                           "Inputs of geam or dgmm that are C itself"));
    parser_.value("--offset", p.offset, "Elements from a 256-byte boundary to dense data [0]")
        .between(0, 255)
        .needs(function_);
}

void ProblemFlags::add_sparsity() {
    const Names<Pattern> patterns = {
        {"uniform", Pattern::uniform},     {"stencil", Pattern::stencil},
        {"power_law", Pattern::power_law}, {"consecutive", Pattern::consecutive},
        {"sorted", Pattern::sorted},       {"permutation", Pattern::permutation}};

    Problem& p = problem_;
    parser_.begin_group("Sparse data");
    of_call(parser_.value("--indexbaseA", p.base, "Index base of the sparse operand: 0 or 1 [0]"))
        .between(0, 1);
    of_call(parser_.choice<int>("--indexbaseB", {{"0", 0}, {"1", 1}}, p.base_b,
                                "Index base of a conversion's output [the input's]"));
    of_call(parser_.choice("--action", truth_names, p.pattern_only,
                           "1 converts, sorts or validates without the values [0]"));
    of_call(
        parser_.choice("--unknown_entries", truth_names, p.unknown_entries,
                       "1 passes WAVEBLAS_UNKNOWN_ENTRIES to a conversion to or from dense [0]"));
    of_call(parser_.choice<Counts>(
        "--counts",
        {{"given", Counts::given}, {"absent", Counts::absent}, {"first", Counts::counted_first}},
        p.counts,
        "Whether nnz and dense2* get counts by row; first also times the counting [given]"));
    of_call(parser_.choice("--format", format_names, p.format, "How gemmi's B is stored [csr]"));
    of_call(parser_.choice("--kind", symmetry_names, p.symmetry, "Symmetry of spmv's A [general]"));
    of_call(parser_.choice("--plan", truth_names, p.planned,
                           "1 makes an spmv plan before the timing [spmv: 0; cg: 1]"));
    const Flag density =
        of_call(parser_.value("--density", p.density,
                              "Fraction of the positions that hold an entry [0.01; vectors: 0.5]"))
            .between(0, 1)
            .excludes({entries_});
    const Flag pattern = of_call(parser_.choice("--pattern", patterns, p.pattern,
                                                "Sparsity pattern: the first three for a matrix "
                                                "[uniform], the rest for a vector [sorted]"));
    const Flag grid = size("--dimx", p.dim_x, "Grid points along x of a 27-point stencil", 1);
    parser_.value("--dimy", p.dim_y, "Grid points along y of the stencil [1]")
        .between(1, largest_size)
        .needs(grid);
    parser_.value("--dimz", p.dim_z, "Grid points along z of the stencil [1]")
        .between(1, largest_size)
        .needs(grid);
    of_call(parser_.toggle("--unsorted", p.shuffled, "Shuffle the entries of the sparse matrix"));
    const Flag repeats =
        of_call(parser_.value("--repeats", p.repeats,
                              "Store a third of the sparse matrix's entries this many times [1]"))
            .between(1, 1000);
    of_call(parser_.value("--value_offset", p.value_offset,
                          "Real parts from a 256-byte boundary to the sparse values [0]"))
        .between(0, 255);
    of_call(parser_.value("--index_offset", p.index_offset,
                          "Integers from a 256-byte boundary to the offsets and indices [0]"))
        .between(0, 255);
    of_call(parser_.value("--skip", p.skipped_entries,
                          "Unused entries before an input's first offset [0]"))
        .between(0, 1e6);
    of_call(parser_.value("--mtx,--file", p.mtx,
                          "Matrix Market file with the sparse matrix, plain or gzipped"))
        .is_path()
        .excludes({entries_, density, pattern, grid, repeats});
    parser_.value("--seed", p.seed, "Seed of all generated data [1]").needs(function_);
}

}  // namespace waveblas::clients
