#include "tests/compat/support.hpp"

#include <cstdio>
#include <fstream>
#include <sstream>

namespace waveblas::clients {

Scalar::Scalar(waveblas_type type, Value value)
    : host_(format_of(type).bytes()), device_(type, {value}) {
    format_of(type).store(host_.data(), 0, format_of(type).encode(value));
}

Members::Members(const Array& array, const std::vector<std::int64_t>& offsets) {
    std::vector<const void*> members;
    members.reserve(offsets.size());
    for (const std::int64_t offset : offsets) members.push_back(array.at(offset));
    buffer_ = DeviceBuffer(std::as_bytes(std::span(members)));
}

std::string hex(const void* address) {
    return (std::ostringstream() << "0x" << std::hex << reinterpret_cast<std::uintptr_t>(address))
        .str();
}

TestFile::TestFile(const std::string& extension) {
    const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
    path_ = std::string(test.test_suite_name()) + "." + test.name() + extension;
}

TestFile::~TestFile() {
    std::remove(path());
}

std::string TestFile::text() const {
    std::ifstream file(path_);
    return file ? (std::ostringstream() << file.rdbuf()).str() : "no such file";
}

}  // namespace waveblas::clients
