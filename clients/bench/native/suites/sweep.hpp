// What the two halves of the sweep share: the random draws of one family.
#pragma once

#include <initializer_list>
#include <utility>

#include "bench/native/suites/suite.hpp"
#include "harness/random.hpp"

namespace waveblas::clients {

/// The draws depend only on the seed and the family, so a new family changes no other.
class Sweep {
public:
    Sweep(Suite& suite, const SuiteChoice& choice, std::string family)
        : suite_(suite), family_(std::move(family)), random_(choice.seed) {
        for (const char letter : family_) random_ = random_.fork(letter);
    }

    template <class T>
    T any_of(std::initializer_list<T> choices) {
        return std::data(choices)[random_.below(std::ssize(choices), draws_++)];
    }

    double log_uniform(double low, double high) {
        return low * std::pow(high / low, 0x1p-64 * static_cast<double>(random_.bits(draws_++)));
    }

    std::int64_t between(double low, double high) { return std::llround(log_uniform(low, high)); }

    /// From 2^18 to 2^`most`, or fewer in a quick run.
    std::int64_t elements(int most = 27) {
        return suite_.count(between(0x1p18, std::ldexp(1, most)));
    }

    /// Two sides of at least 2, whose product is about `elements`. Vendors are at their worst on
    /// thin matrices, so an even draw of the aspect would flatter us.
    std::pair<std::int64_t, std::int64_t> sides(std::int64_t elements) {
        const double first = log_uniform(2, 0.5 * elements),
                     second = log_uniform(2, 0.5 * elements);
        const std::int64_t rows = std::llround(std::sqrt(first * second));
        return {rows, elements / rows};
    }

    Type real_type() { return any_of({f32, f64}); }
    char op() { return any_of({'N', 'T'}); }

    /// Mostly the least that holds `rows`; else a little more, or the next multiple of 32.
    std::int64_t leading_dimension(std::int64_t rows) {
        return any_of(
            {rows, rows, rows, rows + between(1, 8), rows > 32 ? (rows + 31) / 32 * 32 : rows});
    }

    SuiteCase& add(Type type, const std::string& name, const std::string& flags) {
        return suite_.add(family_, fmt::format("{} {}", type.name, name),
                          fmt::format("{} -r {} --measure cold", flags, type.flag));
    }

private:
    Suite& suite_;
    std::string family_;
    Random random_;
    std::int64_t draws_ = 0;
};

/// `draw` adds one case of the family.
struct SweepFamily {
    const char* name;
    int cases;
    void (*draw)(Sweep& sweep, const std::string& family);
};

void add_sweep_families(Suite& suite, const SuiteChoice& choice,
                        std::initializer_list<SweepFamily> families);
void add_dense_sweep(Suite& suite, const SuiteChoice& choice);
void add_sparse_sweep(Suite& suite, const SuiteChoice& choice);

}  // namespace waveblas::clients
