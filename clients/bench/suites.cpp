#include "bench/suites.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string_view>

#include "bench/device.hpp"
#include "bench/profile.hpp"
#include "bench/routines/routines.hpp"
#include "matrix_market/matrix_market.hpp"

namespace waveblas::clients {
namespace {

using fmt::format;
using std::int64_t;

/// A list of cases under construction, and the scale of their sizes.
class Suite {
public:
    explicit Suite(bool quick) : shrink_(quick ? 16 : 1) {}

    [[nodiscard]] int64_t side(int64_t full) const { return full / shrink_; }
    [[nodiscard]] int64_t count(int64_t full) const { return full / (shrink_ * shrink_); }
    [[nodiscard]] int64_t two_to(int power) const { return count(int64_t{1} << power); }

    SuiteCase& add(const std::string& family, const std::string& name, const std::string& flags) {
        std::istringstream words(flags);
        cases.push_back({family, name, {std::istream_iterator<std::string>(words), {}}});
        return cases.back();
    }

    std::vector<SuiteCase> cases;

private:
    int64_t shrink_;
};

struct Type {
    std::string_view name;
    std::string_view flag;
};

constexpr Type f16{"f16", "f16_r"};
constexpr Type bf16{"bf16", "bf16_r"};
constexpr Type f32{"f32", "f32_r"};
constexpr Type f64{"f64", "f64_r"};
constexpr Type c32{"c32", "f32_c"};
constexpr Type c64{"c64", "f64_c"};

/// A size within a name: 2^28, but 16384.
std::string brief(int64_t size) {
    const auto bits = static_cast<std::uint64_t>(size);
    if (size <= 65536 || !std::has_single_bit(bits)) return std::to_string(size);
    return format("2^{}", std::countr_zero(bits));
}

struct BatchForm {
    std::string_view name;
    std::string_view suffix;
};

constexpr BatchForm batch_forms[] = {{"strided", "_strided_batched"}, {"pointers", "_batched"}};

/// `note` and `flags` set a case apart from the plain one.
struct Variant {
    std::string note = {};
    std::string flags = {};
};

void add_scal(Suite& suite, Type type, int64_t n, const Variant& variant = {}) {
    suite.add("scal", format("{} {}{}", type.name, brief(n), variant.note),
              format("-f scal_ex -r {} -n {} {}", type.flag, n, variant.flags));
}

/// `ops` is a pair such as "NT", or "T" alone for a transpose, which has no B.
void add_geam(Suite& suite, Type type, std::string_view ops, int64_t m, int64_t n,
              const Variant& variant = {}) {
    const bool has_b = ops.size() == 2;
    suite.add("geam",
              format("{} {} {}x{}{}", type.name, has_b ? ops : "transpose", brief(m), brief(n),
                     variant.note),
              format("-f geam -r {} -m {} -n {} --transposeA {} {} {}", type.flag, m, n, ops[0],
                     has_b ? format("--transposeB {}", ops[1]) : "--beta 0", variant.flags));
}

void add_scatter(Suite& suite, Type type, std::string_view pattern, int64_t entries, int64_t size) {
    suite.add("scatter",
              format("{} {} {}{}", type.name, pattern, brief(entries),
                     entries == size ? "" : format(" of {}", brief(size))),
              format("-f sctr -r {} -m {} -z {} --pattern {}", type.flag, size, entries, pattern));
}

void add_gemmi(Suite& suite, Type type, const Variant& matrix, int64_t m) {
    suite.add("gemmi", format("{} {} m={}", type.name, matrix.note, m),
              format("-f gemmi -r {} -m {} {}", type.flag, m, matrix.flags));
}

void add_sparse_to_dense(Suite& suite, std::string_view storage, int64_t side, double density,
                         bool row_major) {
    suite.add("sparse_to_dense",
              format("f32 {} {}x{} {:g}% {}", storage, side, side, 100 * density,
                     row_major ? "row-major" : "column-major"),
              format("-f {}2dense -m {} -n {} --density {} --order {}", storage, side, side,
                     density, row_major ? 0 : 1));
}

Variant stencil(int64_t points) {
    const int64_t side = std::llround(std::cbrt(points));
    return {format("stencil {}^3", side), format("--dimx {0} --dimy {0} --dimz {0}", side)};
}

Variant power_law(int64_t rows, int64_t entries) {
    return {format("power law {}", brief(rows)),
            format("--pattern power_law -n {0} -k {0} -z {1}", rows, entries)};
}

Variant uniform(int64_t side, double density) {
    return {format("uniform {0}x{0} {1:g}%", side, 100 * density),
            format("-n {0} -k {0} --density {1}", side, density)};
}

void add_core_scal(Suite& suite) {
    add_scal(suite, f32, suite.two_to(28));
    add_scal(suite, f32, suite.two_to(28), {" offset 1", "--offset 1"});
    add_scal(suite, f32, suite.two_to(27), {" increment 2", "--incx 2"});
    add_scal(suite, f64, suite.two_to(27));
    add_scal(suite, f16, suite.two_to(29), {"", "--a_type f32_r"});
    add_scal(suite, bf16, suite.two_to(29), {"", "--a_type f32_r"});
    add_scal(suite, c32, suite.two_to(27));
    add_scal(suite, c64, suite.two_to(26));
    for (const auto& [members, n] : {std::pair(1'000'000, 32), std::pair(100'000, 1000)}) {
        for (const BatchForm& form : batch_forms) {
            const int64_t count = suite.count(members);
            suite.add("scal", format("f32 {} {} x {}", form.name, count, n),
                      format("-f scal{}_ex -n {} --batch_count {}", form.suffix, n, count));
        }
    }
}

void add_core_geam(Suite& suite) {
    const int64_t side = suite.side(16384);
    for (const char* ops : {"NN", "NT", "TT"}) add_geam(suite, f32, ops, side, side);
    add_geam(suite, f32, "NN", side - 1, side - 1,
             {format(" ld {}", side + 1), format("--lda {0} --ldb {0} --ldc {0}", side + 1)});
    add_geam(suite, f32, "T", side, side);
    add_geam(suite, f32, "T", side - 1, side + 1);
    for (const auto& [width, power] : {std::pair(3, 25), std::pair(16, 23)}) {
        add_geam(suite, f32, "T", width, suite.two_to(power));
        add_geam(suite, f32, "T", suite.two_to(power), width);
    }
    add_geam(suite, f32, "NN", 8, suite.two_to(24));
    for (const char* ops : {"NN", "NT", "T"}) add_geam(suite, f64, ops, side / 2, side / 2);
    add_geam(suite, c64, "NC", side / 2, side / 2);
    add_geam(suite, f16, "T", side, side);
    for (const auto& [members, n] : {std::pair(65'536, 32), std::pair(1'000'000, 4)}) {
        for (const BatchForm& form : batch_forms) {
            const int64_t count = suite.count(members);
            suite.add("geam", format("f32 NT {0} {1} x {2}x{2}", form.name, count, n),
                      format("-f geam{0} -m {1} -n {1} --transposeB T --batch_count {2}",
                             form.suffix, n, count));
        }
    }
}

void add_core_scatter(Suite& suite) {
    add_scatter(suite, f32, "consecutive", suite.two_to(26), suite.two_to(26));
    add_scatter(suite, f16, "consecutive", suite.two_to(26), suite.two_to(26));
    add_scatter(suite, f32, "sorted", suite.two_to(26), suite.two_to(27));
    add_scatter(suite, f32, "sorted", suite.two_to(24), suite.two_to(28));
    add_scatter(suite, f32, "permutation", suite.two_to(26), suite.two_to(26));
    add_scatter(suite, f64, "permutation", suite.two_to(25), suite.two_to(25));
}

void add_core_gemmi(Suite& suite) {
    for (const Variant& matrix :
         {stencil(suite.count(1'000'000)), power_law(suite.two_to(20), suite.count(17'000'000))}) {
        add_gemmi(suite, f32, matrix, 32);
        add_gemmi(suite, f32, matrix, 128);
        add_gemmi(suite, f64, matrix, 32);
    }
    const Variant matrices[] = {uniform(suite.side(8192), 0.02), uniform(suite.side(4096), 0.1),
                                uniform(suite.side(2048), 0.3)};
    for (const Variant& matrix : matrices) {
        add_gemmi(suite, f32, matrix, suite.side(128));
        add_gemmi(suite, f32, matrix, suite.side(2048));
        add_gemmi(suite, f64, matrix, suite.side(128));
    }
}

void add_core_sparse_to_dense(Suite& suite) {
    const int64_t side = suite.side(16384);
    for (const double density : {0.001, 0.01, 0.1, 0.4}) {
        add_sparse_to_dense(suite, "csr", side, density, false);
        add_sparse_to_dense(suite, "csr", side, density, true);
        if (density != 0.01 && density != 0.1) continue;
        add_sparse_to_dense(suite, "csc", side, density, false);
        add_sparse_to_dense(suite, "coo", side, density, false);
    }
}

std::vector<SuiteCase> core(const SuiteChoice& choice) {
    Suite suite(choice.quick);
    // Start-up comes first, before any case has loaded either library's code.
    suite.add("start_up", "handle and first scal", "-f scal -n 32 --measure start_up");
    suite.add("small_call", "f32 scal 32", "-f scal -n 32 --measure launch");
    add_core_scal(suite);
    add_core_geam(suite);
    add_core_scatter(suite);
    add_core_gemmi(suite);
    add_core_sparse_to_dense(suite);
    return suite.cases;
}

/// Reductions leave their result on the device, for waveblas and the vendor alike.
void add_level1(Suite& suite, const std::string& routine, Type type, int64_t n,
                const Variant& variant = {}) {
    suite.add(routine, format("{} {}{}", type.name, brief(n), variant.note),
              format("-f {} -r {} -n {} {}", routine, type.flag, n, variant.flags));
}

void add_level2(Suite& suite, const std::string& routine, Type type, const Variant& form, int64_t m,
                int64_t n) {
    suite.add(routine, format("{} {}x{}{}", type.name, brief(m), brief(n), form.note),
              format("-f {} -r {} -m {} -n {} {}", routine, type.flag, m, n, form.flags));
}

void add_batches(Suite& suite, const std::string& routine, int64_t members, const Variant& member) {
    for (const BatchForm& form : batch_forms) {
        suite.add(
            routine, format("f32 {} {} x {}", form.name, members, member.note),
            format("-f {}{} --batch_count {} {}", routine, form.suffix, members, member.flags));
    }
}

void add_solver_level1(Suite& suite) {
    for (const std::string routine : {"axpy", "dot", "nrm2", "asum", "iamax"}) {
        // cuBLAS's usual iamax has a 32-bit result.
        const std::string flags = routine == "iamax" ? "--c_type i32_r" : "";
        add_level1(suite, routine, f32, suite.two_to(28), {"", flags});
        add_level1(suite, routine, f64, suite.two_to(27), {"", flags});
        add_level1(suite, routine, f32, suite.two_to(28) - 1, {" offset 1", flags + " --offset 1"});
        // The length of a real solver's vectors, where the launch and the last step count.
        add_level1(suite, routine, f64, suite.count(1'000'000), {"", flags});
    }
    for (const char* routine : {"axpy", "dot", "nrm2"}) {
        add_level1(suite, routine, bf16, suite.two_to(29));
        add_batches(suite, routine, suite.count(100'000), {"1000", "-n 1000"});
    }
    add_batches(suite, "dot", suite.count(1'000'000), {"32", "-n 32"});
    add_level1(suite, "copy", f32, suite.two_to(28));
    add_level1(suite, "swap", f32, suite.two_to(27));
}

void add_solver_level2(Suite& suite) {
    const int64_t side = suite.side(16384);
    for (const char op : {'N', 'T'}) {
        const Variant form{format(" {}", op), format("--transposeA {}", op)};
        for (const auto& [type, halving] : {std::pair(f32, 1), std::pair(f64, 2)}) {
            const int64_t length = suite.two_to(23) / halving;
            add_level2(suite, "gemv", type, form, side, side / halving);
            add_level2(suite, "gemv", type, form, length, 32);
            add_level2(suite, "gemv", type, form, 32, length);
        }
        add_level2(
            suite, "gemv", f32,
            {format("{} ld {}", form.note, side + 1), format("{} --lda {}", form.flags, side + 1)},
            side - 1, side - 1);
        add_level2(suite, "gemv", f32, form, suite.count(1'000'003), 101);
        add_level2(suite, "gemv", f32, form, 101, suite.count(1'000'003));
        add_batches(suite, "gemv", suite.count(65'536),
                    {"32x32" + form.note, "-m 32 -n 32 " + form.flags});
    }
    add_level2(suite, "ger", f32, {}, side, side);
    add_level2(suite, "ger", f64, {}, side / 2 - 1, side / 2 + 1);
    add_level2(suite, "dgmm", f32, {" left", "--side L"}, side, side);
    add_level2(suite, "dgmm", f32, {" right", "--side R"}, side, side);
}

std::vector<SuiteCase> solver(const SuiteChoice& choice) {
    Suite suite(choice.quick);
    add_solver_level1(suite);
    add_solver_level2(suite);
    return suite.cases;
}

std::vector<SuiteCase> tour(const SuiteChoice& choice) {
    Suite suite(choice.quick || device_is_cpu());
    add_scal(suite, f32, suite.two_to(27));
    add_geam(suite, f32, "T", suite.side(8192), suite.side(8192));
    add_scatter(suite, f32, "consecutive", suite.two_to(25), suite.two_to(25));
    add_gemmi(suite, f32, stencil(suite.count(1'000'000)), 32);
    add_sparse_to_dense(suite, "csr", suite.side(8192), 0.1, false);
    return suite.cases;
}

std::vector<std::filesystem::path> matrix_files(const std::filesystem::path& folder) {
    if (!std::filesystem::is_directory(folder)) {
        throw std::invalid_argument("--suite matrices needs a folder as its --matrices-dir");
    }
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        const std::string name = entry.path().filename().string();
        if (name.ends_with(".mtx") || name.ends_with(".mtx.gz")) files.push_back(entry.path());
    }
    if (files.empty()) {
        throw std::invalid_argument(format("{} holds no .mtx or .mtx.gz file", folder.string()));
    }
    std::ranges::sort(files);
    return files;
}

/// Zero for a broken file, whose cases then run and report it.
double dense_bytes(const std::filesystem::path& file, double memory_limit) {
    try {
        const auto [rows, cols, is_complex] = matrix_market::read_sizes(file, memory_limit);
        return static_cast<double>(rows) * static_cast<double>(cols) * (is_complex ? 8 : 4);
    } catch (const matrix_market::Error&) {
        return 0;
    }
}

std::vector<SuiteCase> matrices(const SuiteChoice& choice) {
    Suite suite(choice.quick);
    const std::vector<int> widths = choice.quick ? std::vector{32} : std::vector{32, 128, 512};
    const double largest_output = choice.quick ? 1e8 : 2e9;
    for (const std::filesystem::path& file : matrix_files(choice.folder)) {
        std::string name = file.filename().string();
        name.erase(name.rfind(".mtx"));
        const auto add = [&](const char* family, const std::string& note,
                             const std::string& flags) {
            std::vector<std::string>& arguments = suite.add(family, name + note, flags).arguments;
            arguments.insert(arguments.end(), {"--mtx", file.string()});
        };
        for (const int m : widths) add("gemmi", format(" m={}", m), format("-f gemmi -m {}", m));
        if (dense_bytes(file, 1e9 * choice.mtx_limit_gb) < largest_output) {
            add("sparse_to_dense", "", "-f csr2dense");
        }
    }
    return suite.cases;
}

std::vector<SuiteCase> profiled(const std::filesystem::path& path) {
    std::vector<SuiteCase> cases;
    for (const auto& [line, function, arguments] : read_profile(path, function_names(routines()))) {
        const Routine* routine = find_function(routines(), function).routine;
        cases.push_back({routine != nullptr ? routine->family : function,
                         format("line {}: {}", line, function), arguments});
    }
    return cases;
}

using Builder = std::vector<SuiteCase> (*)(const SuiteChoice&);
const std::map<std::string, Builder> suites = {
    {"core", core}, {"matrices", matrices}, {"solver", solver}, {"tour", tour}};

}  // namespace

std::vector<std::string> suite_names() {
    std::vector<std::string> names;
    names.reserve(suites.size());
    for (const auto& [name, builder] : suites) names.push_back(name);
    return names;
}

std::vector<SuiteCase> suite_cases(const SuiteChoice& choice) {
    std::vector<SuiteCase> cases =
        choice.profile.empty() ? suites.at(choice.name)(choice) : profiled(choice.profile);
    if (choice.filters.empty()) return cases;
    std::erase_if(cases, [&](const SuiteCase& candidate) {
        const std::string label = format("{}/{}", candidate.family, candidate.name);
        return std::ranges::none_of(choice.filters, [&](const std::string& filter) {
            return label.find(filter) != std::string::npos;
        });
    });
    if (cases.empty())
        throw std::invalid_argument("no case matches --filter; --list shows them all");
    return cases;
}

}  // namespace waveblas::clients
