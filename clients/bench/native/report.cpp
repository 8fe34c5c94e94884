#include "bench/native/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <string_view>

#include "bench/device.hpp"
#include "harness/console.hpp"
#include "harness/runtime.hpp"

namespace waveblas::clients {
namespace {

using fmt::format;

const char* verdict(const Result& result) {
    if (result.error) return "FAILED";
    return result.verified ? "yes" : "no";
}

std::string percent(double share) {
    return format("{:.1f}%", 100 * share);
}

bool is_dense_product(const SuiteCase& label) {
    return label.family.starts_with("gemm_");
}

struct FamilySummary {
    std::string family;
    std::size_t cases = 0;
    std::size_t failures = 0;
    std::vector<double> shares = {};
    std::vector<double> ratios = {};
};

std::vector<FamilySummary> summarize(const std::vector<Result>& results) {
    std::vector<FamilySummary> summaries;
    for (const Result& result : results) {
        auto summary = std::ranges::find(summaries, result.label.family, &FamilySummary::family);
        if (summary == summaries.end()) summary = summaries.insert(summary, {result.label.family});
        ++summary->cases;
        if (result.error) ++summary->failures;
        if (!result.timing) continue;
        summary->shares.push_back(result.timing->share_of_floor());
        if (result.timing->vendor) summary->ratios.push_back(result.timing->vendor_ratio());
    }
    return summaries;
}

double geometric_mean(const std::vector<double>& values) {
    double sum = 0;
    for (const double value : values) sum += std::log(value);
    return std::exp(sum / static_cast<double>(values.size()));
}

/// Their geometric mean, median and range, and how many are more than 5% slower than the vendor.
std::string ratio_figures(std::vector<double> ratios) {
    if (ratios.empty()) return format(" {0:>10} {0:>7} {0:>7} {0:>7} {0:>11}", "-");
    std::ranges::sort(ratios);
    const double median = (ratios[(ratios.size() - 1) / 2] + ratios[ratios.size() / 2]) / 2;
    return format(" {:9.2f}x {:6.2f}x {:6.2f}x {:6.2f}x {:11}", geometric_mean(ratios), median,
                  ratios.front(), ratios.back(),
                  std::ranges::lower_bound(ratios, 0.95) - ratios.begin());
}

}  // namespace

void print_device(const Report& report) {
    fmt::print("{} on {}", library_version(), report.device);
    if (report.copy_gb_per_s) fmt::print("; copy rate {:.1f} GB/s", *report.copy_gb_per_s);
    fmt::print("\n");
    if (report.copy_gb_per_s && device_is_cpu()) {
        warn("the kernels are emulated on this CPU, so their times say nothing about a GPU");
    }
}

void print_csv(Columns description, Measure measure, const Result& result, bool with_vendor) {
    Columns& columns = description;
    if (const auto& timing = result.timing) {
        const auto add = [&](const char* heading, double value) {
            columns.emplace_back(heading, format("{:g}", value));
        };
        add("us", timing->us);
        add("GB/s", timing->gb_per_s);
        add("GFLOP/s", timing->gflop_per_s);
        if (floor_is_launch(measure)) {
            add("bare_launch_us", timing->floor_us);
        } else {
            add("%copy", 100 * timing->share_of_floor());
        }
        if (timing->vendor) {
            columns.emplace_back("vendor", timing->vendor->routine);
            add("vendor_us", timing->vendor->us);
            add("vendor/ours", timing->vendor_ratio());
        } else if (with_vendor) {
            columns.insert(columns.end(),
                           {{"vendor", "none"}, {"vendor_us", ""}, {"vendor/ours", ""}});
        }
    }
    columns.emplace_back("verified", verdict(result));

    std::vector<std::string> headings;
    std::vector<std::string> values;
    for (const auto& [heading, value] : columns) {
        headings.push_back(heading);
        values.push_back(csv_field(value));
    }
    fmt::print("{}\n{}\n", fmt::join(headings, ","), fmt::join(values, ","));
}

Table::Table(const std::vector<SuiteCase>& cases, bool with_vendor)
    : total_(cases.size()),
      with_vendor_(with_vendor),
      in_teraflops_(std::ranges::any_of(cases, is_dense_product)) {
    for (const SuiteCase& each : cases) {
        family_width_ = std::max(family_width_, each.family.size());
        name_width_ = std::max(name_width_, each.name.size());
    }
    fmt::print("\n{:{}}  {:{}}  {:{}} {:>10} {:>8} {:>8} {:>8}{}  verified\n", "",
               position().size(), "family", family_width_, "case", name_width_, "us", "GB/s",
               in_teraflops_ ? "TFLOP/s" : "GFLOP/s", "of floor",
               with_vendor_ ? format(" {:>10} {:>7}", "vendor us", "ratio") : "");
}

std::string Table::position() const {
    return format("{:{}}/{}", done_ + 1, fmt::formatted_size("{}", total_), total_);
}

void Table::announce(const SuiteCase& next) const {
    show_progress(format("{}  {:{}}  {} ...", position(), next.family, family_width_, next.name));
}

void Table::print_row(const Result& result) {
    const std::optional<Timing>& timing = result.timing;
    std::string figures = format("{:>10} {:>8} {:>8} {:>8}", "-", "-", "-", "-");
    if (timing) {
        figures = format("{:10.2f} {:8.1f} {:8.1f} {:>8}", timing->us, timing->gb_per_s,
                         timing->gflop_per_s / (in_teraflops_ ? 1e3 : 1),
                         percent(timing->share_of_floor()));
    }
    if (timing && timing->vendor) {
        figures += format(" {:10.2f} {:6.2f}x", timing->vendor->us, timing->vendor_ratio());
    } else if (with_vendor_) {
        figures += format(" {:>10} {:>7}", "-", "-");
    }

    show_progress("");
    fmt::print("{}  {:{}}  {:{}} {}  {}\n", position(), result.label.family, family_width_,
               result.label.name, name_width_, figures, verdict(result));
    if (result.error)
        fmt::print("    {}\n    {}\n", *result.error, command_line(result.label.arguments));
    if (timing) {
        for (const std::string& note : timing->notes) fmt::print("    {}\n", note);
    }
    ++done_;
}

void Table::print_summary(const std::vector<Result>& results) const {
    const std::vector<FamilySummary> summaries = summarize(results);
    if (summaries.size() == results.size()) return;  // It would only repeat the rows.

    const auto print = [&](std::string_view family, auto cases, auto failures,
                           std::string_view share, std::string_view ratios) {
        fmt::print("{:{}} {:>6} {:>7} {:>15}{}\n", family, family_width_, cases, failures, share,
                   with_vendor_ ? ratios : "");
    };
    fmt::print("\n");
    print("family", "cases", "failed", "worst of floor",
          " mean ratio  median   worst    best under 0.95x");
    for (const auto& [family, cases, failures, shares, ratios] : summaries) {
        print(family, cases, failures, shares.empty() ? "-" : percent(std::ranges::min(shares)),
              ratio_figures(ratios));
    }
}

}  // namespace waveblas::clients
