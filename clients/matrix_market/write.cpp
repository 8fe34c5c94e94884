#include <fmt/format.h>

#include <iterator>
#include <ostream>

#include "matrix_market/matrix_market.hpp"

namespace waveblas::clients::matrix_market {

void write_array(std::ostream& out, int64_t rows, int64_t cols, bool is_complex,
                 const std::function<Value(int64_t, int64_t)>& element) {
    out << fmt::format("%%MatrixMarket matrix array {} general\n{} {}\n",
                       is_complex ? "complex" : "real", rows, cols);
    fmt::memory_buffer line;
    for (int64_t col = 0; col < cols; ++col) {
        for (int64_t row = 0; row < rows; ++row) {
            const Value value = element(row, col);
            line.clear();
            fmt::format_to(std::back_inserter(line), "{}", value.real());
            if (is_complex) fmt::format_to(std::back_inserter(line), " {}", value.imag());
            line.push_back('\n');
            out.write(line.data(), std::ssize(line));
        }
    }
}

}  // namespace waveblas::clients::matrix_market
