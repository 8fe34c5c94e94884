// Writes each kind of Matrix Market file, reads it back, checks it, and prints the rate.
#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

#include "harness/temporary_folder.hpp"
#include "matrix_market/matrix_market.hpp"
#include "matrix_market/speed/sample_file.hpp"

namespace waveblas::clients::matrix_market {
namespace {

constexpr const char* usage = R"(Usage: waveblas-read-speed MEGABYTES [TEXT]
Prints how fast each kind of Matrix Market file is read, in MB of text a second of CPU time, the
best of five. MEGABYTES is the size of the files, from 1 to 1000. TEXT picks the kinds whose line
holds it, such as "array, real".
)";

// Modes of gzopen.
constexpr const char* plain = "wT";
constexpr const char* gzipped = "w1";

double rate(const SampleFile& sample, const char* mode) {
    const TemporaryFolder folder;
    const std::filesystem::path path = folder.path() / "sample.mtx";
    gzFile file = gzopen(path.c_str(), mode);
    const size_t written = gzfwrite(sample.text.data(), 1, sample.text.size(), file);
    if (gzclose(file) != Z_OK || written != sample.text.size()) {
        throw std::runtime_error(fmt::format("cannot write {}", path.string()));
    }

    double seconds = HUGE_VAL;
    for (int run = 0; run < 5; ++run) {
        const std::clock_t start = std::clock();
        const Matrix matrix = read(path, HUGE_VAL);
        seconds = std::min(seconds, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
        if (checksum(matrix) != sample.checksum) {
            throw std::runtime_error("the matrix that was read is not the one that was written");
        }
    }
    return static_cast<double>(sample.text.size()) / 1e6 / seconds;
}

void print_rates(double megabytes, std::string_view filter) {
    fmt::print("{:<44} {:>6} {:>10} {:>12}\n", "File", "MB", "plain MB/s", "gzipped MB/s");
    bool has_match = false;
    for (const FileKind& kind : file_kinds()) {
        const std::string name =
            fmt::format("{}, {} {}, {}", kind.layout, kind.field, kind.symmetry, kind.numbers);
        if (name.find(filter) == std::string::npos) continue;
        has_match = true;
        const SampleFile sample = sample_file(kind, 1e6 * megabytes);
        fmt::print("{:<44} {:>6} {:>10.0f} {:>12.0f}\n", name, sample.text.size() / 1'000'000,
                   rate(sample, plain), rate(sample, gzipped));
        std::fflush(stdout);
    }
    if (!has_match) throw std::runtime_error(fmt::format("no kind of file holds {:?}", filter));
}

}  // namespace
}  // namespace waveblas::clients::matrix_market

int main(int argc, char** argv) {
    using namespace waveblas::clients::matrix_market;
    char* end = nullptr;
    const double megabytes = argc == 2 || argc == 3 ? std::strtod(argv[1], &end) : 0;
    if (!(megabytes >= 1 && megabytes <= 1000) || *end != '\0') {
        std::fputs(usage, stderr);
        return EXIT_FAILURE;
    }
    try {
        print_rates(megabytes, argc == 3 ? argv[2] : "");
    } catch (const std::exception& error) {
        fmt::print(stderr, "waveblas-read-speed: {}\n", error.what());
        return EXIT_FAILURE;
    }
}
