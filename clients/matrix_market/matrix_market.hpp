// Reads and writes the Matrix Market exchange format, and reads the .smtx format.
#pragma once

#include <complex>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <stdexcept>

#include "harness/host_vector.hpp"
#include "harness/value_list.hpp"

namespace waveblas::clients::matrix_market {

using Value = std::complex<double>;

/// A file that cannot be read. The text is "name:line: cause".
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Zero-based CSR with rising columns: symmetry is expanded and repeated entries are summed.
/// A coordinate file keeps its explicit zeros; the zeros of an array file are not entries.
struct Matrix {
    int64_t rows = 0;
    int64_t cols = 0;
    bool is_complex = false;
    HostVector<int64_t> offsets;
    HostVector<int64_t> columns;
    ValueList values;
};

inline constexpr double default_memory_limit = 8e9;

/// Reads a plain or gzipped file. One whose header asks for more than `memory_limit` bytes, or
/// for more entries than the file can hold, is refused before anything is allocated.
Matrix read(const std::filesystem::path& path, double memory_limit = default_memory_limit);

/// The same, for the format of the Deep Learning Matrix Collection: "rows, columns, entries", then
/// the zero-based offsets and columns of a CSR matrix. It is read as a pattern.
Matrix read_smtx(const std::filesystem::path& path, double memory_limit = default_memory_limit);

struct Sizes {
    int64_t rows = 0;
    int64_t cols = 0;
    bool is_complex = false;
};

/// Reads the header alone.
Sizes read_sizes(const std::filesystem::path& path, double memory_limit = default_memory_limit);

/// Writes `element(row, col)` as a general array, in digits that read back to the same doubles.
void write_array(std::ostream& out, int64_t rows, int64_t cols, bool is_complex,
                 const std::function<Value(int64_t, int64_t)>& element);

}  // namespace waveblas::clients::matrix_market
