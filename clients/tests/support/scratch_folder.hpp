// A temporary folder for the files of one test.
#pragma once

#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <string_view>

#include "harness/temporary_folder.hpp"

namespace waveblas::clients {

class ScratchFolder : public TemporaryFolder {
public:
    std::filesystem::path write(std::string_view name, std::string_view text) const {
        std::ofstream(path() / name, std::ios::binary) << text;
        return path() / name;
    }

    std::string read(std::string_view name) const {
        std::ifstream file(path() / name, std::ios::binary);
        return {std::istreambuf_iterator<char>(file), {}};
    }
};

}  // namespace waveblas::clients
