// Results as CSV, as a table and as JSON.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "bench/native/measure.hpp"
#include "bench/native/suites.hpp"

namespace waveblas::clients {

struct Result {
    SuiteCase label;
    bool verified = false;
    std::optional<Timing> timing = std::nullopt;
    std::optional<std::string> error = std::nullopt;
};

struct Report {
    std::string device;
    std::optional<double> copy_gb_per_s;  ///< Absent when nothing is timed.
    std::optional<SuiteChoice> suite;
    std::vector<Result> results;
};

void print_device(const Report& report);

/// A line of headings and a line of values, as rocblas-bench prints them.
void print_csv(Columns description, Measure measure, const Result& result, bool with_vendor);

/// Prints its headings at once, and a row as each result comes.
class Table {
public:
    Table(const std::vector<SuiteCase>& cases, bool with_vendor);

    void announce(const SuiteCase& next) const;
    void print_row(const Result& result);
    void print_summary(const std::vector<Result>& results) const;

private:
    [[nodiscard]] std::string position() const;

    std::size_t total_;
    std::size_t done_ = 0;
    std::size_t family_width_ = 6;
    std::size_t name_width_ = 4;
    bool with_vendor_;
    bool in_teraflops_;
};

void write_json(std::ostream& out, const Report& report);

}  // namespace waveblas::clients
