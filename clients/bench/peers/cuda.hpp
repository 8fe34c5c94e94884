// What the peers from cuBLAS and cuSPARSE share. Their handles start on the null stream, with
// scalars on the host. Handles and descriptors are shared pointers, so that a Call can own them.
#pragma once

#include <cuComplex.h>
#include <library_types.h>

#include <map>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "bench/peers/peers.hpp"
#include "harness/format.hpp"
#include "harness/runtime.hpp"

namespace waveblas::clients {

/// A function that takes the case and then its arguments, for each routine by its name.
using PeerTable = std::map<std::string_view, std::vector<Peer> (*)(Case&)>;

template <auto peers>
std::vector<Peer> with_arguments(Case& subject) {
    return subject.arguments().template pass_to<std::vector<Peer>, Case&>(peers, subject);
}

extern const PeerTable dense_peers, structured_peers, vector_peers, product_peers, conversion_peers,
    solver_peers, factor_peers, algebra_peers;

std::vector<Peer> spmv_peers(Case& subject, waveblas_scalar alpha, waveblas_sparse_matrix a,
                             waveblas_vector x, waveblas_scalar beta, waveblas_vector y);

Call prepare_sptrsv(const waveblas_scalar& alpha, const waveblas_sparse_matrix& a,
                    const waveblas_vector& x, const waveblas_vector& y,
                    bool analyses_each_time = false);

cudaDataType data_type(std::int32_t type);

template <class View>
waveblas_type type_of(const View& view) {
    return static_cast<waveblas_type>(view.type);
}

template <class View>
bool is_conjugated(const View& view) {
    return (view.flags & WAVEBLAS_CONJUGATE) != 0 && format_of(type_of(view)).is_complex();
}

template <class View>
bool is_batched(const View& view) {
    return view.batch.kind != WAVEBLAS_BATCH_NONE;
}

inline bool is_col_major(const waveblas_matrix& a) {
    return a.row_stride == 1 && a.col_stride >= a.rows;
}

inline std::int64_t leading_dimension(const waveblas_matrix& a) {
    return is_col_major(a) ? a.col_stride : a.row_stride;
}

template <class T = void>
T* writable(const void* data) {
    return static_cast<T*>(const_cast<void*>(data));
}

/// A copy of a host or device scalar, converted to `type`.
class HostScalar {
public:
    HostScalar(const waveblas_scalar& scalar, waveblas_type type) {
        const Format from = format_of(type_of(scalar));
        const Format to = format_of(type);
        check_hip(hipMemcpy(bytes_, scalar.value, from.bytes(), hipMemcpyDefault),
                  "reading a scalar");
        to.store(bytes_, 0, to.encode(from.decode(from.load(bytes_, 0))));
    }

    template <class T = void>
    const T* get() const {
        return reinterpret_cast<const T*>(bytes_);
    }

    /// Passes for a pointer to whichever type a function takes.
    template <class T>
    operator const T*() const {
        return get<T>();
    }

private:
    alignas(cuDoubleComplex) std::byte bytes_[sizeof(cuDoubleComplex)]{};
};

}  // namespace waveblas::clients
