#include "bench/options.hpp"

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <utility>

#include "bench/console.hpp"
#include "bench/vendor.hpp"

namespace waveblas::clients {
namespace {

using enum Routine;

constexpr double largest = 1e15;  // Beyond any memory, and far from overflow.

template <class Meaning>
using Names = std::vector<std::pair<std::string, Meaning>>;

const Names<Function> functions = {
    {"scal", {scal}},
    {"scal_batched", {scal, WAVEBLAS_BATCH_POINTERS}},
    {"scal_strided_batched", {scal, WAVEBLAS_BATCH_STRIDED}},
    {"scal_ex", {scal, WAVEBLAS_BATCH_NONE, true}},
    {"scal_batched_ex", {scal, WAVEBLAS_BATCH_POINTERS, true}},
    {"scal_strided_batched_ex", {scal, WAVEBLAS_BATCH_STRIDED, true}},
    {"geam", {geam}},
    {"geam_batched", {geam, WAVEBLAS_BATCH_POINTERS}},
    {"geam_strided_batched", {geam, WAVEBLAS_BATCH_STRIDED}},
    {"sctr", {scatter}},
    {"scatter", {scatter}},
    {"gemmi", {gemmi}},
    {"csr2dense", {.routine = sparse_to_dense, .format = WAVEBLAS_CSR}},
    {"csc2dense", {.routine = sparse_to_dense, .format = WAVEBLAS_CSC}},
    {"coo2dense", {.routine = sparse_to_dense, .format = WAVEBLAS_COO}},
    {"sparse_to_dense_csr", {.routine = sparse_to_dense, .format = WAVEBLAS_CSR}},
    {"sparse_to_dense_csc", {.routine = sparse_to_dense, .format = WAVEBLAS_CSC}},
    {"sparse_to_dense_coo", {.routine = sparse_to_dense, .format = WAVEBLAS_COO}},
};

const Names<waveblas_type> types = {
    {"i8_r", WAVEBLAS_I8},     {"i32_r", WAVEBLAS_I32}, {"f16_r", WAVEBLAS_F16},
    {"bf16_r", WAVEBLAS_BF16}, {"f32_r", WAVEBLAS_F32}, {"f64_r", WAVEBLAS_F64},
    {"f32_c", WAVEBLAS_C32},   {"f64_c", WAVEBLAS_C64}, {"h", WAVEBLAS_F16},
    {"s", WAVEBLAS_F32},       {"d", WAVEBLAS_F64},     {"c", WAVEBLAS_C32},
    {"z", WAVEBLAS_C64},
};

const Names<Op> ops = {
    {"N", Op::none}, {"T", Op::transpose}, {"C", Op::conjugate_transpose}, {"R", Op::conjugate}};

template <class Meaning>
std::string name_of(const Names<Meaning>& names, Meaning meaning) {
    return std::ranges::find(names, meaning, &Names<Meaning>::value_type::second)->first;
}

/// Adds an option whose value is one of `names`, and passes its meaning to `store`.
template <class Meaning, class Store>
CLI::Option* add_choice(CLI::App& app, const std::string& flag, const Names<Meaning>& names,
                        Store store, const std::string& help) {
    const auto accept = [=](const std::string& name) {
        store(std::ranges::find(names, name, &Names<Meaning>::value_type::first)->second);
    };
    return app.add_option_function<std::string>(flag, accept, help)
        ->type_name("")
        ->check(CLI::IsMember(names));
}

template <class Target>
auto into(Target& target) {
    return [&target](const auto& meaning) { target = meaning; };
}

/// Unlike CLI::Range, refuses NaN.
CLI::Validator between(double least, double most) {
    const auto complaint = [=](const std::string& text) {
        const double value = std::strtod(text.c_str(), nullptr);
        if (value >= least && value <= most) return std::string();
        return fmt::format("{} is not from {} to {}", text, least, most);
    };
    return {complaint, ""};
}

/// An unset shell variable must not pass for a flag that was left out.
std::string complain_if_empty(const std::string& name) {
    return name.empty() ? "the name is empty" : "";
}

/// Leaves out which flags need or exclude which, and wraps a long list of choices.
class HelpFormatter : public CLI::Formatter {
    std::string make_option_opts(const CLI::Option* option) const override {
        if (option->get_type_size() == 0) return "";
        constexpr size_t line_width = 70;
        const std::string type = option->get_type_name();
        std::string text = " ";
        for (const char c : type.substr(type.starts_with(':') ? 1 : 0)) {
            text += c;
            if (c == ',' && text.size() - text.rfind(' ') > line_width) text += "\n      ";
        }
        return text;
    }
};

/// The flags that describe a problem, each with the routines that read it.
class ProblemFlags {
public:
    ProblemFlags(CLI::App& app, Problem& problem) : app_(app), problem_(problem) {
        function_ = app.add_option("-f,--function", problem.name, "The routine to run")
                        ->type_name("")
                        ->check(CLI::IsMember(functions));
        add_types();
        add_sizes();
        add_scalars();
        add_layouts();
        add_sparsity();
    }

    CLI::Option* function() const { return function_; }

    /// Completes the problem after parsing.
    void resolve() const {
        problem_.function =
            std::ranges::find(functions, problem_.name, &Names<Function>::value_type::first)
                ->second;
        for (const auto& [option, readers] : readers_) {
            if (!*option || std::ranges::count(readers, problem_.function.routine) > 0) continue;
            const std::string complaint =
                fmt::format("{} does not apply to {}", option->get_name(), problem_.name);
            // Scripts for rocblas-bench pass spare flags, but nobody names a spare file.
            if (option == mtx_) throw std::invalid_argument(complaint);
            warn(complaint);
        }
    }

private:
    using Routines = std::vector<Routine>;
    static inline const Routines all = {scal, geam, scatter, gemmi, sparse_to_dense};
    static inline const Routines sparse = {scatter, gemmi, sparse_to_dense};
    static inline const Routines sparse_matrix = {gemmi, sparse_to_dense};

    CLI::Option* record(const Routines& readers, CLI::Option* option) {
        readers_.emplace_back(option, readers);
        return option->group(group_)->needs(function_);
    }

    template <class Target>
    CLI::Option* value(const Routines& readers, const std::string& flag, Target& target,
                       const std::string& help) {
        return record(readers, app_.add_option(flag, target, help));
    }

    template <class Target>
    CLI::Option* size(const Routines& readers, const std::string& flag, Target& target,
                      const std::string& help, double least = 0) {
        return value(readers, flag, target, help)->check(between(least, largest));
    }

    template <class Meaning, class Store>
    CLI::Option* choice(const Routines& readers, const std::string& flag,
                        const Names<Meaning>& names, Store store, const std::string& help) {
        return record(readers, add_choice(app_, flag, names, store, help));
    }

    void add_types() {
        Problem& p = problem_;
        group_ = "Types";
        choice(all, "-r,--precision", types, into(p.precision),
               "Of the data [f32_r; f32_c for a complex file]");
        choice({scal, geam}, "--a_type", types, into(p.a_type),
               "scal_ex: of alpha; else of the data");
        choice({scal}, "--b_type", types, into(p.b_type), "scal_ex: of x; scal: of alpha");
        choice({scal}, "--compute_type", types, into(p.compute_type), "Of scal's product");
        choice<std::pair<waveblas_type, waveblas_type>>(
            sparse, "--indextype",
            {{"s", {WAVEBLAS_I32, WAVEBLAS_I32}},
             {"m", {WAVEBLAS_I64, WAVEBLAS_I32}},
             {"d", {WAVEBLAS_I64, WAVEBLAS_I64}}},
            [&p](auto pair) { std::tie(p.sparse.offset_type, p.sparse.index_type) = pair; },
            "Bits in offsets and indices: 32/32, 64/32 or 64/64 [s]");
    }

    void add_sizes() {
        Problem& p = problem_;
        group_ = "Sizes";
        size({geam, scatter, gemmi, sparse_to_dense}, "-m,--sizem", p.m,
             "Rows of the output; sctr: length of y");
        size({scal, geam, gemmi, sparse_to_dense}, "-n,--sizen", p.n,
             "Columns of the output; scal: length of x");
        size({gemmi}, "-k,--sizek", p.k, "Columns of op(A)");
        entries_ = size(sparse, "-z,--sizennz", p.entries, "Entries of the sparse operand");
        size({scal, geam}, "--batch_count,--batch", p.batch_count, "Members of a batch [1]");
    }

    void add_scalars() {
        Problem& p = problem_;
        group_ = "Scalars";
        value({scal, geam, gemmi}, "--alpha", p.alpha.real, "[scal: -1; else -0.75]");
        value({scal, geam, gemmi}, "--alphai", p.alpha.imag, "Its imaginary part");
        value({geam, gemmi}, "--beta", p.beta.real, "[geam: -0.25; gemmi: 0]");
        value({geam, gemmi}, "--betai", p.beta.imag, "Its imaginary part");
        choice<bool>(all, "--pointer_mode", {{"host", false}, {"device", true}},
                     into(p.device_scalars), "Where the scalars are [host]");
    }

    void add_layouts() {
        Problem& p = problem_;
        group_ = "Layouts";
        choice({geam, gemmi}, "--transposeA", ops, into(p.op_a), "R only conjugates [N]");
        choice({geam, gemmi}, "--transposeB", ops, into(p.op_b), "[geam: N; gemmi: T]");
        size({geam, gemmi}, "--lda", p.lda, "Leading dimension of A [the least that fits]");
        size({geam}, "--ldb", p.ldb, "Of B");
        size({geam, gemmi, sparse_to_dense}, "--ldc,--denseld", p.ldc, "Of the output");
        size({scal, scatter}, "--incx,--incy", p.increment, "Increment of the dense vector [1]", 1);
        size({scal}, "--stride_x", p.stride_x, "Between members of a batch [adjacent]", -largest);
        size({geam}, "--stride_a", p.stride_a, "The same; 0 shares one input", -largest);
        size({geam}, "--stride_b", p.stride_b, "The same", -largest);
        size({geam}, "--stride_c", p.stride_c, "The same, of the output", -largest);
        choice<Order>(sparse_matrix, "--order,--orderC",
                      {{"0", Order::row_major}, {"1", Order::col_major}}, into(p.order),
                      "The output is row-major (0) or column-major [1]");
        choice<InPlace>({geam}, "--in_place",
                        {{"A", InPlace::a}, {"B", InPlace::b}, {"AB", InPlace::both}},
                        into(p.in_place), "The inputs that are C itself");
        value(all, "--offset", p.offset, "Elements from a 256-byte boundary to dense data [0]")
            ->check(between(0, 255));
    }

    void add_sparsity() {
        Problem& p = problem_;
        group_ = "Sparse data";
        value(sparse, "--indexbaseA", p.sparse.base, "0 or 1 [0]")->check(between(0, 1));
        choice<waveblas_format>({gemmi}, "--format", {{"csr", WAVEBLAS_CSR}, {"csc", WAVEBLAS_CSC}},
                                into(p.sparse.format), "How B is stored [csr]");
        auto* density =
            value(sparse, "--density", p.density, "Entries per position [0.01; sctr: 0.5]")
                ->check(between(0, 1))
                ->excludes(entries_);
        auto* pattern = choice<Pattern>(sparse, "--pattern",
                                        {{"uniform", Pattern::uniform},
                                         {"stencil", Pattern::stencil},
                                         {"power_law", Pattern::power_law},
                                         {"consecutive", Pattern::consecutive},
                                         {"sorted", Pattern::sorted},
                                         {"permutation", Pattern::permutation}},
                                        into(p.pattern),
                                        "Three for matrices [uniform], three for sctr [sorted]");
        auto* grid = size(sparse_matrix, "--dimx", p.dim_x, "Grid of a 27-point stencil", 1);
        size(sparse_matrix, "--dimy", p.dim_y, "[1]", 1)->needs(grid);
        size(sparse_matrix, "--dimz", p.dim_z, "[1]", 1)->needs(grid);
        record(sparse_matrix,
               app_.add_flag("--unsorted", p.sparse.shuffled, "Shuffle the entries"));
        mtx_ = value(sparse_matrix, "--mtx,--file", p.mtx, "Matrix Market file, plain or gzipped")
                   ->type_name("FILE")
                   ->check(complain_if_empty)
                   ->excludes(entries_, density, pattern, grid);
        value(all, "--seed", p.seed, "Of all generated data [1]");
    }

    CLI::App& app_;
    Problem& problem_;
    std::string group_;
    std::vector<std::pair<const CLI::Option*, Routines>> readers_;
    CLI::Option* function_ = nullptr;
    CLI::Option* entries_ = nullptr;
    CLI::Option* mtx_ = nullptr;
};

void add_suite_flags(CLI::App& app, CLI::Option* function, SuiteChoice& suite) {
    const std::string group = "Suites";
    for (CLI::Option* option : {
             app.add_option("--suite", suite.name, "The list of cases to run without -f [tour]")
                 ->type_name("")
                 ->check(CLI::IsMember(suite_names())),
             app.add_flag("--quick", suite.quick, "Scale the cases down"),
             app.add_option("--filter", suite.filters,
                            "Run cases whose family/name holds any TEXT"),
             app.add_flag("--list", suite.list_only, "Print the command of each case; run nothing"),
         }) {
        option->group(group)->excludes(function);
    }
    app.add_option("--matrices-dir", suite.folder, "The files of --suite matrices, or of --mtx")
        ->type_name("DIR")
        ->group(group);
}

}  // namespace

std::string flag_name(waveblas_type type) {
    return name_of(types, type);
}

std::string flag_name(Op op) {
    return name_of(ops, op);
}

std::optional<Options> parse_options(const std::vector<std::string>& arguments) {
    Options options;
    Problem problem;
    Method& method = options.method;
    std::optional<bool> verify;

    CLI::App app("Checks and times waveblas. Defaults are in brackets.", "waveblas-bench");
    app.formatter(std::make_shared<HelpFormatter>());
    app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    app.set_version_flag("--version",
                         fmt::format("waveblas {} ({})", waveblas_version(), waveblas_backend()));
    const ProblemFlags flags(app, problem);
    add_suite_flags(app, flags.function(), options.suite);
    app.get_option("--filter")->take_all();

    add_choice<bool>(app, "-v,-t,--verify,--test", {{"0", false}, {"1", true}}, into(verify),
                     "Check against the reference [0; suites: 1]");
    app.add_option("-i,--iters", method.sampling.samples, "Timed samples; 0 times nothing [10]")
        ->check(between(0, 1'000'000));
    app.add_option("-j,--cold_iters", method.sampling.warm_ups, "Warm-up samples [2]")
        ->check(between(0, 1'000'000));
    auto* vendor = app.add_flag("--vendor,!--no-vendor", method.with_vendor,
                                "Time cuBLAS or cuSPARSE too [no; suites: yes]");
    add_choice<Measure>(app, "--measure",
                        {{"bandwidth", Measure::bandwidth},
                         {"launch", Measure::launch},
                         {"start_up", Measure::start_up}},
                        into(problem.measure), "What to time, and against which floor [bandwidth]")
        ->needs(flags.function());
    app.add_option("-d,--device", options.device, "Number of the GPU [0]");
    app.add_option("--workspace", method.workspace_bytes, "Bytes of scratch to lend the handle [0]")
        ->check(between(0, largest));
    app.add_option("--mtx_limit", problem.mtx_limit_gb,
                   "GB of memory that reading a file may take [8]")
        ->check(between(0, 1e9));
    app.add_option("--json", options.json, "Write the measurements")
        ->type_name("FILE")
        ->check(complain_if_empty);
    app.add_option("--output", options.output, "Write the result as a Matrix Market array")
        ->type_name("FILE")
        ->check(complain_if_empty)
        ->needs(flags.function());

    try {
        if (arguments.empty()) throw CLI::CallForHelp();
        app.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::Success& request) {
        app.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw std::invalid_argument(fmt::format("{} (see --help)", error.what()));
    }

    const bool is_suite = problem.name.empty();
    method.verify = verify.value_or(is_suite);
    if (method.with_vendor && !has_vendor()) warn("only the nvidia build has a vendor library");
    if (!*vendor) method.with_vendor = is_suite;
    method.with_vendor = method.with_vendor && has_vendor();
    if (is_suite && options.suite.name != "matrices" && !options.suite.folder.empty()) {
        throw std::invalid_argument("--matrices-dir needs --suite matrices, or --mtx");
    }
    options.suite.mtx_limit_gb = problem.mtx_limit_gb;
    if (!is_suite) {
        flags.resolve();
        if (!problem.mtx.empty()) problem.mtx = options.suite.folder / problem.mtx;
        options.problem = problem;
    }
    return options;
}

}  // namespace waveblas::clients
