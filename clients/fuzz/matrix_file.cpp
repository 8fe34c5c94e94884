// Gives any bytes to the Matrix Market reader and to the .smtx reader.
#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "fuzz/harness.hpp"
#include "matrix_market/matrix_market.hpp"
#include "matrix_market/scanner.hpp"

namespace waveblas::clients::fuzz {
namespace {

using matrix_market::Matrix;
using matrix_market::Value;
using Reader = decltype(&matrix_market::read);

// A few bytes of header can claim rows, and each row costs time. This allows two digits of the
// sort.
constexpr double memory_limit = 2e4;

/// Any exception but the reader's own ends the process.
std::optional<Matrix> try_to(Reader read, const std::filesystem::path& path) {
    try {
        return read(path, memory_limit);
    } catch (const matrix_market::Error& error) {
        const std::string_view message = error.what();
        require(message.starts_with(path.string() + ':'), "an error names the file");
        require(message.find_first_of("\r\n") == std::string_view::npos, "an error is one line");
        return std::nullopt;
    }
}

void require_valid(const Matrix& matrix) {
    const auto& [rows, cols, is_complex, offsets, columns, values] = matrix;
    require(std::ssize(offsets) == rows + 1 && offsets.front() == 0 &&
                std::ranges::is_sorted(offsets) && offsets.back() == std::ssize(columns) &&
                values.size() == columns.size(),
            "the offsets span the entries");
    for (int64_t row = 0; row < rows; ++row) {
        int64_t previous = -1;
        for (int64_t slot = offsets[row]; slot < offsets[row + 1]; previous = columns[slot++]) {
            require(columns[slot] > previous && columns[slot] < cols, "columns rise, in range");
            require(is_complex || values[slot].imag() == 0, "a real matrix has real values");
        }
    }
}

bool same(const Matrix& a, const Matrix& b) {
    const auto has_nan = [](Value v) { return std::isnan(v.real()) || std::isnan(v.imag()); };
    const auto equal = [&](Value x, Value y) { return x == y || (has_nan(x) && has_nan(y)); };
    if (a.cols != b.cols || a.offsets != b.offsets || a.columns != b.columns) return false;
    for (size_t slot = 0; slot < a.columns.size(); ++slot) {
        if (!equal(a.values[slot], b.values[slot])) return false;
    }
    return true;
}

/// After so many blanks that the scanner's first buffer ends `split` bytes into the text.
std::string gzipped(std::string_view text, size_t split) {
    constexpr size_t buffer_bytes = matrix_market::Scanner::buffer_bytes;
    std::string padded = std::string(buffer_bytes - split % buffer_bytes, ' ').append(text);

    // The smallest tables are the quickest to clear.
    constexpr int window_bits = 9;
    constexpr int with_gzip_header = 16;
    constexpr int memory_level = 1;
    z_stream stream{};
    deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, window_bits + with_gzip_header, memory_level,
                 Z_DEFAULT_STRATEGY);
    std::string packed(deflateBound(&stream, padded.size()), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(padded.data());
    stream.avail_in = padded.size();
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = packed.size();
    require(deflate(&stream, Z_FINISH) == Z_STREAM_END, "the text can be gzipped");
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

/// These count only at a fixed place, from which blanks would move them.
bool may_hold_a_mark(std::string_view text) {
    return text.starts_with("\xEF") || text.starts_with("\x1F") ||
           text.find("ustar") != std::string_view::npos;
}

void check(Reader read, std::string_view text) {
    static const InputFile file;
    const std::optional<Matrix> matrix = try_to(read, file.holding(text));
    if (!matrix) return;
    require_valid(*matrix);
    if (may_hold_a_mark(text)) return;

    const size_t random = std::hash<std::string_view>()(text);
    std::string packed = gzipped(text, random % text.size());
    const std::optional<Matrix> again = try_to(read, file.holding(packed));
    require(again && same(*matrix, *again), "gzip and the ends of buffers change nothing");

    constexpr size_t trailer_and_more = 16;
    packed.resize(packed.size() - 1 - random % trailer_and_more);
    require(!try_to(read, file.holding(packed)), "a gzip stream that is cut short is refused");
}

}  // namespace
}  // namespace waveblas::clients::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace waveblas::clients;
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    fuzz::check(matrix_market::read, text);
    fuzz::check(matrix_market::read_smtx, text);
    return 0;
}
