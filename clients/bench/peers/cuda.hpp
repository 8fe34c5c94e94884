// What the peers from cuBLAS and cuSPARSE share. Their handles start on the null stream, with
// scalars on the host. Handles and descriptors are shared pointers, so that a Call can own them.
#pragma once

#include <cuComplex.h>
#include <library_types.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "bench/peers/peers.hpp"
#include "harness/format.hpp"
#include "harness/runtime.hpp"

namespace waveblas::clients {

// From cuBLAS.
std::vector<Peer> peers(const ScalArguments& call);
std::vector<Peer> peers(const AxpyArguments& call);
std::vector<Peer> peers(const CopyArguments& call);
std::vector<Peer> peers(const ReductionArguments& call);
std::vector<Peer> peers(const GemvArguments& call);
std::vector<Peer> peers(const GerArguments& call);
std::vector<Peer> peers(const DgmmArguments& call);
std::vector<Peer> peers(const GeamArguments& call);

// From cuSPARSE.
std::vector<Peer> peers(const ScatterArguments& call);
std::vector<Peer> peers(const GatherArguments& call);
std::vector<Peer> peers(const AxpyiArguments& call);
std::vector<Peer> peers(const SparseDotArguments& call);
std::vector<Peer> peers(const SpmvArguments& call);
std::vector<Peer> peers(const SpmmArguments& call);
std::vector<Peer> peers(const GemmiArguments& call);
std::vector<Peer> peers(const SparseToDenseArguments& call);
std::vector<Peer> peers(const DenseToSparseArguments& call);
std::vector<Peer> peers(const SparseConvertArguments& call);
std::vector<Peer> peers(const IndexVectorsArguments& call);

// From both.
std::vector<Peer> peers(const CgArguments& call);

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
