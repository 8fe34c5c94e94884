// What the peers from cuBLAS share: a handle, its failures as exceptions, op(), and a call in
// each of four types.
#pragma once

#include <cublas_v2.h>
#include <fmt/format.h>

#include <memory>
#include <string_view>
#include <tuple>

#include "bench/peers/cuda.hpp"
#include "call_tables/pointer.hpp"

namespace waveblas::clients {

inline void check(cublasStatus_t status, std::string_view what) {
    if (status == CUBLAS_STATUS_SUCCESS) return;
    const std::string message = fmt::format("{}: {}", what, cublasGetStatusString(status));
    if (status == CUBLAS_STATUS_NOT_SUPPORTED) throw NotSupported(message);
    throw std::runtime_error(message);
}

inline std::shared_ptr<cublasContext> blas_handle(bool scalars_on_device) {
    cublasHandle_t created = nullptr;
    check(cublasCreate(&created), "cublasCreate");
    std::shared_ptr<cublasContext> handle(created, cublasDestroy);
    if (scalars_on_device) {
        check(cublasSetPointerMode(created, CUBLAS_POINTER_MODE_DEVICE), "cublasSetPointerMode");
    }
    return handle;
}

/// cuBLAS conjugates only when it transposes.
inline bool has_operation(const waveblas_matrix& a) {
    return !is_col_major(a) || !is_conjugated(a);
}

inline cublasOperation_t operation(const waveblas_matrix& a) {
    if (is_col_major(a)) return CUBLAS_OP_N;
    return is_conjugated(a) ? CUBLAS_OP_C : CUBLAS_OP_T;
}

inline Pointer lowest(const waveblas_vector& x) {
    return {lowest_address(x)};
}

template <class Function>
struct Entry {
    const char* name;
    Function function;
};

#define ENTRY(function) (Entry<decltype(&(function))>{#function, function})

/// Collects the ways to make one call. Arguments are those that follow the handle.
class Peers {
public:
    explicit Peers(waveblas_type type, bool scalars_on_device = false)
        : type_(type), scalars_on_device_(scalars_on_device) {}

    template <class Function, class... Arguments>
    Peers& add(Entry<Function> entry, const Arguments&... arguments) {
        const auto prepare = [=, scalars_on_device = scalars_on_device_]() -> Call {
            return [=, handle = blas_handle(scalars_on_device)] {
                check(entry.function(handle.get(), arguments...), entry.name);
            };
        };
        peers_.push_back({entry.name, prepare});
        return *this;
    }

    /// Adds the one of the four `entries`, for f32, f64, c32 and c64, that suits the data.
    template <class Entries, class... Arguments>
    Peers& add_typed(const Entries& entries, const Arguments&... arguments) {
        switch (type_) {
            case WAVEBLAS_F32: return add(std::get<0>(entries), arguments...);
            case WAVEBLAS_F64: return add(std::get<1>(entries), arguments...);
            case WAVEBLAS_C32: return add(std::get<2>(entries), arguments...);
            case WAVEBLAS_C64: return add(std::get<3>(entries), arguments...);
            default: return *this;
        }
    }

    operator std::vector<Peer>() const { return peers_; }

private:
    waveblas_type type_;
    bool scalars_on_device_;
    std::vector<Peer> peers_;
};

#define TYPED(s, d, c, z) std::tuple(ENTRY(s), ENTRY(d), ENTRY(c), ENTRY(z))

std::vector<Peer> structured_gemv_peers(Case& subject, waveblas_scalar first, waveblas_matrix view,
                                        waveblas_vector x, waveblas_scalar second,
                                        waveblas_vector y);
std::vector<Peer> structured_ger_peers(Case& subject, waveblas_scalar scalar, waveblas_vector x,
                                       waveblas_vector y, waveblas_matrix view);
std::vector<Peer> structured_gemm_peers(Case& subject, waveblas_scalar first, waveblas_matrix left,
                                        waveblas_matrix right, waveblas_scalar second,
                                        waveblas_matrix c, waveblas_matrix output);
std::vector<Peer> gemm_peers(Case& subject, waveblas_scalar alpha, waveblas_matrix a,
                             waveblas_matrix b, waveblas_scalar beta, waveblas_matrix c,
                             waveblas_matrix d);

}  // namespace waveblas::clients
