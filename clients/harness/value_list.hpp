// The values of a sparse matrix on the host.
#pragma once

#include <complex>
#include <cstddef>
#include <utility>

#include "harness/host_vector.hpp"

namespace waveblas::clients {

/// Reads as complex numbers, but keeps real ones in half the memory: filling that memory is most of
/// the work of reading a terse file.
class ValueList {
public:
    using Complex = std::complex<double>;

    ValueList() = default;
    explicit ValueList(HostVector<double> values) : reals_(std::move(values)) {}
    explicit ValueList(HostVector<Complex> values) : complexes_(std::move(values)) {}

    [[nodiscard]] std::size_t size() const { return reals_.size() + complexes_.size(); }
    [[nodiscard]] bool empty() const { return size() == 0; }

    Complex operator[](std::size_t entry) const {
        return reals_.empty() ? complexes_[entry] : reals_[entry];
    }

private:
    // At most one is in use.
    HostVector<double> reals_;
    HostVector<Complex> complexes_;
};

}  // namespace waveblas::clients
