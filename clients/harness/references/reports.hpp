// Judges what a routine gives beside its output.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "harness/case.hpp"
#include "harness/references/reference.hpp"

namespace waveblas::clients {

/// Calls `check(snapshot, position)` for each number of a report, unless the call leaves it out.
template <class Check>
Mismatch find_in_report(const Case& call, const std::string& name, Check check) {
    std::optional<Snapshot> report = call.report(name);
    if (!report) return std::nullopt;
    Mismatch found = report->changed_gap();
    if (!found) found = report->find([&](Position at, Element) { return check(*report, at); });
    return found ? "in " + name + ", " + *found : found;
}

inline Mismatch compare_integers(const Case& call, const std::string& name,
                                 const std::vector<std::int64_t>& expected) {
    return find_in_report(call, name, [&](const Snapshot& report, Position at) -> Mismatch {
        if (report.format().decode(report.get(at)) == static_cast<double>(expected[at.row]))
            return std::nullopt;
        return report.complaint(at, std::to_string(expected[at.row]));
    });
}

/// The largest of many absolute values, each known to within an error.
struct Largest {
    double low = 0;
    double high = 0;

    void include(double size, double error) {
        low = std::max(low, size - error);
        high = std::max(high, size + error);
    }
};

inline Mismatch compare_norms(const Case& call, const std::string& name,
                              const std::vector<Largest>& expected) {
    return find_in_report(call, name, [&](Snapshot& report, Position at) {
        const auto [low, high] = expected[at.row];
        return Tolerance(report.format(), 4)
            .check(report, at, (low + high) / 2, high, (high - low) / 2);
    });
}

/// The reference of any routine with a staged output.
inline Mismatch staged_reference(const Case& call, Snapshot& /*one of its arrays*/) {
    if (Mismatch found = call.staged_output().mismatch()) return found;
    if ((call.parameters().parts & WAVEBLAS_OFFSETS) == 0) return std::nullopt;
    return compare_integers(call, "total", {call.staged_output().total()});
}

/// For an output that keeps its pattern: the values before a slice's first must not change.
inline Mismatch compare_skipped_values(const Case& call, const Snapshot& values) {
    const SparseStorage& storage = call.parameters().sparse;
    const std::int64_t count =
        has_offsets(storage.format) ? storage.skipped_entries * storage.blocks.size() : 0;
    std::vector<std::byte> before(count * values.format().bytes());
    call.sparse_input().values().read(before);
    for (std::int64_t place = 0; place < count; ++place) {
        if (values.get({place}) != values.format().load(before.data(), place))
            return values.complaint({place}, "no change");
    }
    return std::nullopt;
}

}  // namespace waveblas::clients
