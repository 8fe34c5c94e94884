// Reads a YAML list of flat maps.
#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

namespace waveblas::clients {

struct YamlRecord {
    int line = 0;
    std::vector<std::pair<std::string, std::string>> fields = {};
};

/// Throws std::runtime_error with the file, the line and the cause.
std::vector<YamlRecord> read_yaml_records(const std::filesystem::path& path);

}  // namespace waveblas::clients
