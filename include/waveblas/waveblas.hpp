// waveblas: dense and sparse BLAS for GPUs. SPDX-License-Identifier: MIT

/** @file
 * Owners, exceptions and typed views for the C API, in C++17. The routines are those of waveblas.h.
 */
#ifndef WAVEBLAS_WAVEBLAS_HPP
#define WAVEBLAS_WAVEBLAS_HPP

#include <waveblas/waveblas.h>

#include <complex>
#include <memory>
#include <stdexcept>
#include <type_traits>

/// The C++ layer.
namespace waveblas {

/// A call has failed. `what()` is the text of waveblas_last_error().
class Exception : public std::runtime_error {
public:
    /// From a status and its cause.
    Exception(waveblas_status code, const char* cause) : runtime_error(cause), status_(code) {}

    /// What the call returned.
    [[nodiscard]] waveblas_status status() const noexcept { return status_; }

private:
    waveblas_status status_;
};

/// Throws an Exception if a call on `handle` has returned anything but success.
inline void check(waveblas_handle handle, waveblas_status status) {
    if (status != WAVEBLAS_SUCCESS) throw Exception(status, waveblas_last_error(handle));
}

/// Owns a waveblas_handle, and converts to it. It can be moved, but not copied.
class Handle {
public:
    /// For the current device, on a `hipStream_t` or `cudaStream_t`.
    explicit Handle(void* stream = nullptr) {
        waveblas_handle made = nullptr;
        check(nullptr, waveblas_create(&made));
        handle_.reset(made);
        call(waveblas_set_stream, stream);
    }

    /// Calls `function(handle, arguments...)`, and throws an Exception if it fails.
    template <class Function, class... Arguments>
    void call(Function function, Arguments... arguments) const {
        check(handle_.get(), function(handle_.get(), arguments...));
    }

    /// For the C functions.
    operator waveblas_handle() const& noexcept { return handle_.get(); }
    /// That of a temporary would dangle.
    operator waveblas_handle() const&& = delete;

private:
    struct Destroy {
        void operator()(waveblas_handle handle) const noexcept { waveblas_destroy(handle); }
    };
    std::unique_ptr<waveblas_context, Destroy> handle_;
};

/// Owns a waveblas_plan, and converts to it. It can be moved, but not copied.
class Plan {
public:
    /// No plan.
    Plan() = default;

    /// Calls `create(handle, arguments..., &plan)`, such as waveblas_create_spmv_plan().
    template <class Create, class... Arguments>
    Plan(waveblas_handle handle, Create create, Arguments... arguments) {
        waveblas_plan made = nullptr;
        check(handle, create(handle, arguments..., &made));
        plan_.reset(made);
    }

    /// For waveblas_sparse_planned().
    operator waveblas_plan() const& noexcept { return plan_.get(); }
    /// That of a temporary would dangle.
    operator waveblas_plan() const&& = delete;

private:
    struct Destroy {
        void operator()(waveblas_plan plan) const noexcept { waveblas_destroy_plan(plan); }
    };
    std::unique_ptr<waveblas_analysis, Destroy> plan_;
};

/// The waveblas_type of `T`. Specialise it for a GPU's own half and complex types:
/// `template <> constexpr waveblas_type waveblas::datatype<__half>() { return WAVEBLAS_F16; }`.
template <class T>
constexpr waveblas_type datatype() {
    constexpr bool is_integer = std::is_integral_v<T> && std::is_signed_v<T>;
    if constexpr (std::is_const_v<T>) {
        return datatype<std::remove_const_t<T>>();
    } else if constexpr (std::is_same_v<T, int8_t>) {
        return WAVEBLAS_I8;
    } else if constexpr (is_integer && (sizeof(T) == 4 || sizeof(T) == 8)) {
        return sizeof(T) == 4 ? WAVEBLAS_I32 : WAVEBLAS_I64;
    } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
        return sizeof(T) == 4 ? WAVEBLAS_F32 : WAVEBLAS_F64;
    } else if constexpr (std::is_same_v<T, std::complex<float>>) {
        return WAVEBLAS_C32;
    } else {
        static_assert(std::is_same_v<T, std::complex<double>>,
                      "T has no waveblas_type; specialise waveblas::datatype<T>()");
        return WAVEBLAS_C64;
    }
}

/// waveblas_real().
inline waveblas_scalar scalar(double value) {
    return waveblas_real(value);
}

/// waveblas_complex().
inline waveblas_scalar scalar(std::complex<double> value) {
    return waveblas_complex(value.real(), value.imag());
}

/// waveblas_device_scalar().
template <class T>
waveblas_scalar device_scalar(const T* value) {
    return waveblas_device_scalar(datatype<T>(), value);
}

/// waveblas_device_ratio().
template <class T>
waveblas_scalar device_ratio(double factor, const T* value, const T* divisor) {
    return waveblas_device_ratio(datatype<T>(), factor, value, divisor);
}

/// waveblas_host_result().
template <class T>
waveblas_result host_result(T* data) {
    return waveblas_host_result(datatype<T>(), data);
}

/// waveblas_device_result().
template <class T>
waveblas_result device_result(T* data) {
    return waveblas_device_result(datatype<T>(), data);
}

/// waveblas_dense_vector().
template <class T>
waveblas_vector dense_vector(const T* data, int64_t size, int64_t increment = 1) {
    return waveblas_dense_vector(datatype<T>(), data, size, increment);
}

/// waveblas_col_major().
template <class T>
waveblas_matrix col_major(const T* data, int64_t rows, int64_t cols, int64_t ld) {
    return waveblas_col_major(datatype<T>(), data, rows, cols, ld);
}

/// waveblas_row_major().
template <class T>
waveblas_matrix row_major(const T* data, int64_t rows, int64_t cols, int64_t ld) {
    return waveblas_row_major(datatype<T>(), data, rows, cols, ld);
}

/// waveblas_indexing_of().
template <class Offset, class Index = Offset>
waveblas_indexing indexing(int32_t base = 0) {
    static_assert(std::is_integral_v<Offset> && std::is_integral_v<Index>,
                  "offsets and indices are integers, and come before the values");
    return waveblas_indexing_of(datatype<Offset>(), datatype<Index>(), base);
}

/// waveblas_indexed_vector().
template <class Index, class T>
waveblas_sparse_vector indexed_vector(int64_t size, int64_t entries, const Index* indices,
                                      const T* values, int32_t base = 0) {
    return waveblas_indexed_vector(datatype<T>(), size, entries, indices, values,
                                   indexing<Index>(base));
}

/// waveblas_csr().
template <class Offset, class Index, class T>
waveblas_sparse_matrix csr(int64_t rows, int64_t cols, int64_t entries, const Offset* offsets,
                           const Index* col_indices, const T* values, int32_t base = 0) {
    return waveblas_csr(datatype<T>(), rows, cols, entries, offsets, col_indices, values,
                        indexing<Offset, Index>(base));
}

/// waveblas_csc().
template <class Offset, class Index, class T>
waveblas_sparse_matrix csc(int64_t rows, int64_t cols, int64_t entries, const Offset* offsets,
                           const Index* row_indices, const T* values, int32_t base = 0) {
    return waveblas_csc(datatype<T>(), rows, cols, entries, offsets, row_indices, values,
                        indexing<Offset, Index>(base));
}

/// waveblas_bsr().
template <class Offset, class Index, class T>
waveblas_sparse_matrix bsr(int64_t rows, int64_t cols, int64_t blocks, int64_t side,
                           const Offset* offsets, const Index* col_indices, const T* values,
                           int32_t base = 0) {
    return waveblas_bsr(datatype<T>(), rows, cols, blocks, side, offsets, col_indices, values,
                        indexing<Offset, Index>(base));
}

/// waveblas_ell().
template <class Index, class T>
waveblas_sparse_matrix ell(int64_t rows, int64_t cols, int64_t width, const Index* col_indices,
                           const T* values, int32_t base = 0) {
    return waveblas_ell(datatype<T>(), rows, cols, width, col_indices, values,
                        indexing<Index>(base));
}

/// waveblas_coo().
template <class Index, class T>
waveblas_sparse_matrix coo(int64_t rows, int64_t cols, int64_t entries, const Index* row_indices,
                           const Index* col_indices, const T* values, int32_t base = 0) {
    return waveblas_coo(datatype<T>(), rows, cols, entries, row_indices, col_indices, values,
                        indexing<Index>(base));
}

}  // namespace waveblas

#endif
