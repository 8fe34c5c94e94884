// Gives any words to the bench's three flag parsers, or any text to its reader of profile logs.
// The first line picks which; each other line is an argument. Nothing that they describe is run,
// and no file that they name is opened.
#include <cmath>
#include <cstdint>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "bench/compat/rocblas_options.hpp"
#include "bench/compat/rocsparse_options.hpp"
#include "bench/native/options.hpp"
#include "bench/profile.hpp"
#include "fuzz/harness.hpp"
#include "harness/console.hpp"
#include "harness/flags/flag_reader.hpp"

namespace waveblas::clients::fuzz {
namespace {

using Words = std::vector<std::string>;

Words lines_of(std::string_view text) {
    std::istringstream stream{std::string(text)};
    Words lines;
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

/// What the code after the parsers relies on.
void require_sane(const Problem& p) {
    for (const Size size :
         {p.m(), p.n(), p.k(), p.entries(), p.batch_count(), p.dim_x(), p.dim_y(), p.dim_z(),
          p.stride_a(), p.stride_b(), p.stride_c(), p.stride_x(), p.stride_y(), Size(p.lda()),
          Size(p.ldb()), Size(p.ldc()), Size(p.ldd()), Size(p.incx()), Size(p.incy())}) {
        require(std::abs(static_cast<double>(size.value_or(0))) <= largest_size,
                "sizes are far from overflow");
    }
    require(p.base() == 0 || p.base() == 1, "the index base is 0 or 1");
    require(p.offset() >= 0 && p.offset() < 256, "the offset is within an alignment");
    require(!p.density() || (*p.density() >= 0 && *p.density() <= 1), "the density is a share");
    require(p.mtx_limit_gb >= 0, "the memory limit is a number");
}

void check_native(const Words& arguments) {
    require(command_line(arguments).find('\r') == std::string::npos, "a command is one line");
    const auto options = parse_options(arguments);
    if (!options) return;
    require(options->method.sampling.samples >= 0, "the count of samples is not negative");
    if (!options->problem) return;
    const Problem& p = *options->problem;
    require_sane(p);
    for (const Size size : {p.m(), p.n(), p.k(), p.entries(), p.batch_count()}) {
        require(size.value_or(0) >= 0, "sizes are not negative");
    }
}

void check_profile(std::string_view text) {
    static const InputFile file;
    std::vector<ProfiledCall> calls;
    try {
        calls = read_profile(file.holding(text), function_names(routines()));
    } catch (const std::runtime_error& error) {
        require(std::string_view(error.what()).starts_with(file.path().string()),
                "an error names the file");
    }
    if (!calls.empty()) check_native(calls.back().arguments);
}

void check(std::string_view tool, std::string_view text) {
    if (tool == "profile") return check_profile(text);
    const Words arguments = lines_of(text.substr(0, text.find('\0')));  // No argument can hold one.
    if (tool == "rocblas") {
        if (const auto options = parse_rocblas_options(arguments)) require_sane(options->problem);
    } else if (tool == "rocsparse") {
        if (const auto options = parse_rocsparse_options(arguments)) require_sane(options->problem);
    } else if (tool == "waveblas") {
        check_native(arguments);
    }
}

}  // namespace
}  // namespace waveblas::clients::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const std::string_view input(reinterpret_cast<const char*>(data), size);
    const size_t line_end = input.find('\n');
    if (line_end == std::string_view::npos) return 0;
    try {
        waveblas::clients::fuzz::check(input.substr(0, line_end), input.substr(line_end + 1));
    } catch (const std::invalid_argument& refusal) {  // Any other exception ends the process.
        waveblas::clients::fuzz::require(*refusal.what() != '\0', "a refusal gives its cause");
    }
    return 0;
}
