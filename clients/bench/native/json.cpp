#include <waveblas/waveblas.h>
#include <nlohmann/json.hpp>

#include <ostream>

#include "bench/native/report.hpp"
#include "harness/console.hpp"

namespace waveblas::clients {
namespace {

using Json = nlohmann::ordered_json;

Json case_json(const Result& result) {
    Json json = {{"family", result.label.family},
                 {"name", result.label.name},
                 {"us", nullptr},
                 {"floor_us", nullptr},
                 {"vendor_us", nullptr},
                 {"verified", result.verified}};
    if (const auto& timing = result.timing) {
        json["us"] = timing->us;
        json["floor_us"] = timing->floor_us;
        json["gflop_per_s"] = timing->gflop_per_s;
        if (timing->vendor) {
            json["vendor_us"] = timing->vendor->us;
            json["vendor"] = timing->vendor->routine;
        }
        if (!timing->notes.empty()) json["notes"] = timing->notes;
    }
    if (result.error) json["error"] = *result.error;
    json["command"] = command_line(result.label.arguments);
    return json;
}

}  // namespace

void write_json(std::ostream& out, const Report& report) {
    Json json = {{"device", report.device},
                 {"copy_gb_per_s", report.copy_gb_per_s ? Json(*report.copy_gb_per_s) : Json()},
                 {"backend", waveblas_backend()},
                 {"version", waveblas_version()}};
    if (report.suite) {
        json["suite"] = report.suite->name;
        json["quick"] = report.suite->quick;
        if (report.suite->name == "sweep") json["seed"] = report.suite->seed;
    }
    json["cases"] = Json::array();
    for (const Result& result : report.results) json["cases"].push_back(case_json(result));
    // A file's name need not be UTF-8.
    out << json.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
}

}  // namespace waveblas::clients
