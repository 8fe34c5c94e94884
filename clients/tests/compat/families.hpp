// One small call of each family of rocBLAS and rocSPARSE routines.
#pragma once

#include <cstdint>
#include <functional>
#include <ostream>
#include <string>
#include <vector>

#include "tests/compat/rocblas_support.hpp"
#include "tests/compat/rocsparse_support.hpp"

namespace waveblas::clients {

/// The bits of everything that a call could write.
using Contents = std::vector<std::uint64_t>;

/// New handles, and the operands of all the calls. The numbers are whole, so sums are exact.
struct Program {
    explicit Program(bool on_device = false);

    void set_stream(hipStream_t stream) const;

    /// Gives what calls write its first contents again.
    void reset();

    /// Waits for the device.
    [[nodiscard]] Contents contents() const;

    /// Where a result goes, in the handles' pointer mode.
    [[nodiscard]] Pointer result() { return device_scalars ? y.data() : &host_result; }

    bool device_scalars;
    blas::BlasHandle blas{device_scalars};
    sparse::SparseHandle sparse{device_scalars};
    sparse::Descr descr;
    sparse::Info info;
    Scalar two{WAVEBLAS_F32, 2};
    std::uint64_t host_result = 0;

    // A 3 x 3 matrix: dense, and in every format. Its first three entries are also a sparse vector.
    Buffer dense{WAVEBLAS_F32, {2, 0, 4, 0, 3, 0, 1, 0, 5}};
    Buffer counts{WAVEBLAS_I32, {2, 1, 2}};
    Buffer offsets{WAVEBLAS_I32, {0, 2, 3, 5}};
    Buffer rows{WAVEBLAS_I32, {0, 0, 1, 2, 2}};
    Buffer indices{WAVEBLAS_I32, Values(5)};
    Buffer values{WAVEBLAS_F32, Values(5)};

    Buffer y{WAVEBLAS_F32, Values(9)};
    Buffer new_offsets{WAVEBLAS_I32, Values(5)};
    Buffer new_indices{WAVEBLAS_I32, Values(5)};
    Buffer buffer{WAVEBLAS_I32, Values(64)};
};

struct Family {
    enum Trait : std::uint8_t {
        indices = 1,  ///< It trusts Program::indices,
        extent = 2,   ///< and knows how large one may be.
        offsets = 4,  ///< It trusts Program::offsets.
        rows = 8,     ///< It trusts Program::rows.
        waits = 16,   ///< It has an answer for the host, even in device pointer mode.
    };

    std::string name;
    /// Returns the name of the status, without its library's prefix.
    std::function<std::string(Program&)> call;
    int traits = 0;

    [[nodiscard]] bool has(Trait trait) const { return (traits & trait) != 0; }
};

inline void PrintTo(const Family& family, std::ostream* out) {
    *out << family.name;
}

std::vector<Family> all_families();

template <class Predicate>
std::vector<Family> families_where(Predicate wanted) {
    std::vector<Family> families = all_families();
    std::erase_if(families, [&](const Family& family) { return !wanted(family); });
    return families;
}

}  // namespace waveblas::clients
