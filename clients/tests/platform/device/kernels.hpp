// The kernels of these tests. They have files of their own because clang 15 crashes on GoogleTest's
// header when it compiles HIP. Each function runs one to its end, and returns why it failed, or "".
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <string>
#include <vector>

namespace waveblas::device_tests {

constexpr int block_threads = 256;

/// A value of several words.
struct Pair {
    double first;
    double second;

    constexpr Pair operator+(Pair other) const {
        return {first + other.first, second + other.second};
    }
};

constexpr int key_limit = 8;

struct Operands {
    Pair value;
    int64_t integer;
    int from;
    int key;
    int flag;
};

/// It has no padding, so its bytes can be compared.
struct Results {
    Pair shuffled, sum, segmented_sum;
    int64_t inclusive_sum;
    uint64_t ballot, peers;
    int any, count;
};

/// Each thread applies every wavefront operation to its operands.
std::string apply_wave_operations(int lanes, bool portable_forms, int blocks,
                                  const Operands* operands, Results* results);

/// A lower triangular matrix has a unit diagonal, and in each row this many entries of -1...
constexpr int row_entries = 5;

/// ...in these columns, where they are not negative.
constexpr int column_of(int row, int entry) {
    return row - 1 - entry * entry * 3;
}

/// Solves that system for a right-hand side of ones, modulo 2^32, with a row for each wavefront.
std::string solve_by_tickets(int lanes, int blocks, unsigned* tickets, uint32_t* solved,
                             uint32_t* x);

/// In each round, each lane of wavefront `producer` hands `round * lane` to its mirror image in the
/// other wavefront, which adds it to its sum.
std::string hand_over(int lanes, int producer, uint32_t rounds, int* sums);

/// Each wavefront adds one to `count`, which is no atomic.
std::string count_under_lock(int blocks, uint64_t* lock, int* count);

/// `c += a * b` by one matrix instruction, on row-major matrices of integers.
struct TileProduct {
    const char* name;
    const char* host_profile;
    int m, n, k;
    std::string (*run)(const int* a, const int* b, int* c, int* chip_has_instruction);
};

std::vector<TileProduct> tile_products();

/// What a kernel learns of one element of a matrix with a structure.
struct ElementReport {
    double real, imag;
    int64_t offset;  ///< -1 unless the element is stored.
    bool in_stored_rows, in_stored_cols;
};

/// Reports on every element of each member of a c64 matrix, column by column.
std::string report_elements(const waveblas_matrix& a, ElementReport* reports);

/// The offset of the stored value behind an element, which is not read.
std::string locate_element(const waveblas_matrix& a, int64_t row, int64_t col, int64_t* offset);

}  // namespace waveblas::device_tests
