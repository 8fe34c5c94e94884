#include "matrix_market/real_csr.h"

#include <complex>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <new>

#include "matrix_market/matrix_market.hpp"

using namespace waveblas::clients::matrix_market;

namespace {

// The reader counts these bytes, at least, for each row, column and entry.
static_assert(default_memory_limit / sizeof(int64_t) < INT32_MAX, "every size must fit 32 bits");

template <class To, class List>
auto to_c_array(const List& from) {
    // One more, since malloc(0) may return null.
    void* const memory = std::malloc((from.size() + 1) * sizeof(To));
    if (memory == nullptr) throw std::bad_alloc();
    std::unique_ptr<To, void (*)(void*)> array(static_cast<To*>(memory), std::free);
    for (size_t i = 0; i < from.size(); ++i) array.get()[i] = static_cast<To>(std::real(from[i]));
    return array;
}

}  // namespace

bool read_real_csr(const char* path, real_csr* matrix, char* error, size_t error_size) {
    try {
        const Matrix file = read(path);
        if (file.is_complex) throw std::runtime_error("the matrix is complex; expected a real one");
        auto offsets = to_c_array<int32_t>(file.offsets);
        auto columns = to_c_array<int32_t>(file.columns);
        auto values = to_c_array<double>(file.values);
        *matrix = {static_cast<int32_t>(file.rows), static_cast<int32_t>(file.cols),
                   offsets.release(), columns.release(), values.release()};
        return true;
    } catch (const Error& failure) {
        std::snprintf(error, error_size, "%s", failure.what());
    } catch (const std::bad_alloc&) {
        std::snprintf(error, error_size, "%s: out of memory", path);
    } catch (const std::exception& failure) {
        std::snprintf(error, error_size, "%s: %s", path, failure.what());
    }
    return false;
}
