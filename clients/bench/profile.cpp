#include "bench/profile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "bench/yaml.hpp"
#include "harness/flags/blas_names.hpp"

namespace waveblas::clients {
namespace {

using Words = std::vector<std::string>;

/// What the letters before the name of a typed function stand for.
const std::map<std::string, Words> type_prefixes = {
    {"", {}},
    {"s", {"-r", "f32_r"}},
    {"d", {"-r", "f64_r"}},
    {"c", {"-r", "f32_c"}},
    {"z", {"-r", "f64_c"}},
    {"cs", {"-r", "f32_c", "--b_type", "f32_r"}},
    {"zd", {"-r", "f64_c", "--b_type", "f64_r"}},
    {"sc", {"-r", "f32_c"}},
    {"dz", {"-r", "f64_c"}},
    {"h", {"-r", "f16_r"}},
    {"bf", {"-r", "bf16_r"}},
    {"hsh", {"-r", "f16_r"}},
    {"hss", {"-r", "f16_r", "--c_type", "f32_r"}},
    {"tst", {"-r", "bf16_r"}},
    {"tss", {"-r", "bf16_r", "--c_type", "f32_r"}},
};

/// Any other key is its flag, with or without the dashes.
const std::map<std::string, std::string> flags_of_keys = {
    {"M", "-m"},
    {"N", "-n"},
    {"K", "-k"},
    {"transA", "--transposeA"},
    {"transB", "--transposeB"},
    // A few of upstream's functions have spellings of their own.
    {"trans", "--transposeA"},
    {"transa", "--transposeA"},
    {"stride_A", "--stride_a"},
    {"stride_B", "--stride_b"},
    {"bsa", "--stride_a"},
    {"ldinvA", "--ldc"},
    {"bsinvA", "--stride_c"},
    {"file", "--mtx"},
    {"norm_check", "-v"},
    {"unit_check", "-t"},
};

/// A profile names a single bit of gemm_ex's flags.
const std::map<std::string, std::string> gemm_flags = {
    {"none", "0"},
    {"use_cu_efficiency", "2"},
    {"fp16_alt_impl", "4"},
    {"check_solution_index", "8"},
    {"fp16_alt_impl_round", "16"},
    {"stochastic_rounding", "32"},
};

void append(Words& words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
}

/// For a name such as rocblas_csscal_batched_64.
Words c_function_flags(const std::string& c_name, const Words& known_functions) {
    constexpr std::string_view library = "rocblas_";
    constexpr std::string_view wide = "_64";
    std::string name = c_name.substr(c_name.starts_with(library) ? library.size() : 0);
    const bool is_wide = name.ends_with(wide);
    if (is_wide) name.resize(name.size() - wide.size());
    // isamax has its type in second place, and cdotu is the plain dot.
    if (name.starts_with('i') && name.find("am") == 2) std::swap(name[0], name[1]);
    if (name.find("dotu") == 1) name.erase(4, 1);

    for (const auto& [prefix, type_flags] : type_prefixes) {
        if (!name.starts_with(prefix)) continue;
        Words flags = {"-f", name.substr(prefix.size())};
        if (std::ranges::count(known_functions, flags[1]) == 0) continue;
        if (flags[1] == "spmv" && !prefix.empty() &&
            std::ranges::count(known_functions, dense_spmv) != 0)
            flags[1] = dense_spmv;
        append(flags, type_flags);
        // In csrot, s is real too.
        if (prefix.size() == 2 && flags[1].starts_with("rot"))
            append(flags, {"--c_type", type_flags.back()});
        if (is_wide) append(flags, {"--api", "1"});
        return flags;
    }
    return {"-f", c_name};
}

Words field_flags(const std::string& key, const std::string& value) {
    if (key == "call_count") return {};
    if (key == "atomics_mode") return {"--" + value};
    if (key == "outofplace") return {"--outofplace=" + value};
    if (key == "flags" && gemm_flags.contains(value)) return {"--flags", gemm_flags.at(value)};
    if (flags_of_keys.contains(key)) return {flags_of_keys.at(key), value};
    if (key.starts_with('-')) return {key, value};
    return {(key.size() == 1 ? "-" : "--") + key, value};
}

}  // namespace

std::vector<ProfiledCall> read_profile(const std::filesystem::path& path,
                                       const std::vector<std::string>& known_functions) {
    std::vector<ProfiledCall> calls;
    for (const auto& [line, fields] : read_yaml_records(path)) {
        Words arguments;
        Words details;
        for (const auto& [key, value] : fields) {
            if (key == "function" || key == "rocblas_function") {
                arguments = c_function_flags(value, known_functions);
            } else {
                append(details, field_flags(key, value));
            }
        }
        if (arguments.empty()) {
            throw std::runtime_error(fmt::format(
                "{}:{}: the call has no key rocblas_function or function", path.string(), line));
        }
        for (const char* request : {"-h", "--help", "--version"}) {
            if (std::ranges::count(details, request) == 0) continue;
            throw std::runtime_error(
                fmt::format("{}:{}: {} is no part of a call", path.string(), line, request));
        }
        append(arguments, details);
        calls.push_back({line, arguments[1], arguments});
    }
    if (calls.empty()) throw std::runtime_error(fmt::format("{} holds no calls", path.string()));
    return calls;
}

}  // namespace waveblas::clients
