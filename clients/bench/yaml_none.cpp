// For a build that found no yaml-cpp.
#include "bench/yaml.hpp"
#include "harness/errors.hpp"

namespace waveblas::clients {

std::vector<YamlRecord> read_yaml_records(const std::filesystem::path& /*path*/) {
    throw Unsupported("--yaml is unavailable, because this build found no yaml-cpp");
}

}  // namespace waveblas::clients
