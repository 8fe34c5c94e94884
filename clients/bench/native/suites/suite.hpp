// What the suites are written in.
#pragma once

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "bench/native/suites.hpp"
#include "harness/console.hpp"

namespace waveblas::clients {

std::vector<SuiteCase> core_suite(const SuiteChoice& choice);
std::vector<SuiteCase> tour_suite(const SuiteChoice& choice);
std::vector<SuiteCase> solver_suite(const SuiteChoice& choice);
std::vector<SuiteCase> gemm_suite(const SuiteChoice& choice);
std::vector<SuiteCase> levels_suite(const SuiteChoice& choice);
std::vector<SuiteCase> factor_suite(const SuiteChoice& choice);
std::vector<SuiteCase> matrices_suite(const SuiteChoice& choice);
std::vector<SuiteCase> sweep_suite(const SuiteChoice& choice);

/// A list of cases under construction, and the scale of their sizes.
class Suite {
public:
    explicit Suite(bool quick) : shrink_(quick ? 16 : 1) {}

    [[nodiscard]] std::int64_t side(std::int64_t full) const { return full / shrink_; }
    [[nodiscard]] std::int64_t count(std::int64_t full) const { return full / (shrink_ * shrink_); }
    [[nodiscard]] std::int64_t two_to(int power) const { return count(std::int64_t{1} << power); }

    SuiteCase& add(const std::string& family, const std::string& name, const std::string& flags) {
        cases.push_back({family, name, words_of(flags)});
        return cases.back();
    }

    std::vector<SuiteCase> cases;

private:
    std::int64_t shrink_;
};

struct Type {
    std::string_view name;
    std::string_view flag;
};

inline constexpr Type i8{"i8", "i8_r"};
inline constexpr Type f16{"f16", "f16_r"};
inline constexpr Type bf16{"bf16", "bf16_r"};
inline constexpr Type f32{"f32", "f32_r"};
inline constexpr Type f64{"f64", "f64_r"};
inline constexpr Type c32{"c32", "f32_c"};
inline constexpr Type c64{"c64", "f64_c"};

/// A size within a name: 2^28, but 16384.
inline std::string brief(std::int64_t size) {
    const auto bits = static_cast<std::uint64_t>(size);
    if (size <= 65536 || !std::has_single_bit(bits)) return std::to_string(size);
    return fmt::format("2^{}", std::countr_zero(bits));
}

struct BatchForm {
    std::string_view name;
    std::string_view suffix;
};

inline constexpr BatchForm batchings[] = {{"strided", "_strided_batched"},
                                          {"pointers", "_batched"}};

/// `note` and `flags` set a case apart from the plain one.
struct Variant {
    std::string note = {};
    std::string flags = {};
};

/// For a routine on a sparse vector and a dense one.
inline void add_indexed(Suite& suite, const std::string& routine, Type type,
                        std::string_view pattern, std::int64_t entries, std::int64_t size) {
    suite.add(routine,
              fmt::format("{} {} {}{}", type.name, pattern, brief(entries),
                          entries == size ? "" : " of " + brief(size)),
              fmt::format("-f {} -r {} -m {} -z {} --pattern {}", routine, type.flag, size, entries,
                          pattern));
}

/// A generated sparse matrix, which is square.
struct SuiteMatrix {
    std::string name;
    std::string pattern;
    std::int64_t side = 0;  ///< Zero if the pattern gives it.

    /// Routines differ in the `letters` that they give the two sizes, such as "nk".
    [[nodiscard]] std::string flags(std::string_view letters) const {
        if (side == 0) return pattern;
        return fmt::format("{0} -{1} {3} -{2} {3}", pattern, letters[0], letters[1], side);
    }
};

inline SuiteMatrix stencil(const Suite& suite) {
    const std::int64_t side = std::llround(std::cbrt(suite.count(1'000'000)));
    return {fmt::format("stencil {}^3", side),
            fmt::format("--dimx {0} --dimy {0} --dimz {0}", side)};
}

inline SuiteMatrix power_law(const Suite& suite) {
    const std::int64_t rows = suite.two_to(20);
    return {"power law " + brief(rows),
            fmt::format("--pattern power_law -z {}", suite.count(17'000'000)), rows};
}

inline SuiteMatrix uniform(std::int64_t side, double density) {
    return {fmt::format("uniform {0}x{0} {1:g}%", side, 100 * density),
            fmt::format("--density {}", density), side};
}

}  // namespace waveblas::clients
