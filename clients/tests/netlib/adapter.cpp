// Fortran's BLAS on the drop-in, for Netlib's testing programs. On the host target their arrays are
// device memory, and a call has ended when it returns.
#include <rocblas/rocblas.h>
#include <waveblas/waveblas.h>

#include <array>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <type_traits>
#include <utility>

namespace {

void require(bool succeeded) {
    if (succeeded) return;
    std::fputs("FATAL: waveblas has refused a call\n", stderr);
    std::abort();
}

rocblas_handle blas_handle() {
    static rocblas_handle handle = nullptr;
    if (handle == nullptr) require(rocblas_create_handle(&handle) == rocblas_status_success);
    return handle;
}

/// Fortran passes everything by address, and an option as a letter.
template <class Parameter>
Parameter from_fortran(void* address) {
    [[maybe_unused]] const auto option = [&](std::string_view letters, int first) {
        return first + static_cast<int>(letters.find(*static_cast<char*>(address)));
    };
    if constexpr (std::is_pointer_v<Parameter>) {
        return static_cast<Parameter>(address);
    } else if constexpr (std::is_same_v<Parameter, rocblas_operation>) {
        return static_cast<Parameter>(option("NTC", rocblas_operation_none));
    } else if constexpr (std::is_same_v<Parameter, rocblas_fill>) {
        return static_cast<Parameter>(option("UL", rocblas_fill_upper));
    } else if constexpr (std::is_same_v<Parameter, rocblas_diagonal>) {
        return static_cast<Parameter>(option("NU", rocblas_diagonal_non_unit));
    } else if constexpr (std::is_same_v<Parameter, rocblas_side>) {
        return static_cast<Parameter>(option("LR", rocblas_side_left));
    } else {
        return *static_cast<Parameter*>(address);
    }
}

using Addresses = std::array<void*, 16>;

template <class... Parameters>
void call(rocblas_status (*function)(rocblas_handle, Parameters...), const Addresses& addresses) {
    [&]<std::size_t... i>(std::index_sequence<i...>) {
        require(function(blas_handle(), from_fortran<Parameters>(addresses[i])...) ==
                rocblas_status_success);
    }(std::index_sequence_for<Parameters...>{});
}

template <class... Parameters>
constexpr int arity(rocblas_status (* /*function*/)(rocblas_handle, Parameters...)) {
    return sizeof...(Parameters);
}

template <class T>
T reduce(auto function, Addresses addresses) {
    T result{};
    addresses.at(arity(function) - 1) = &result;
    call(function, addresses);
    return result;
}

/// rocBLAS has no dot of f32 that sums in f64.
double wide_dot(int n, const float* x, int incx, const float* y, int incy) {
    static waveblas_handle handle = nullptr;
    if (handle == nullptr) require(waveblas_create(&handle) == WAVEBLAS_SUCCESS);
    const auto view = [&](const float* lowest, int increment) {
        const std::ptrdiff_t first = increment < 0 && n > 0 ? std::ptrdiff_t{1 - n} * increment : 0;
        return waveblas_dense_vector(WAVEBLAS_F32, lowest + first, n, increment);
    };
    double sum = 0;
    require(waveblas_dot(handle, view(x, incx), view(y, incy),
                         waveblas_host_result(WAVEBLAS_F64, &sum)) == WAVEBLAS_SUCCESS);
    return sum;
}

/// As C returns its complex types.
struct FloatPair {
    float real, imag;
};

struct DoublePair {
    double real, imag;
};

}  // namespace

// One variadic form serves every count of addresses.
#define READ_ADDRESSES(count)                                                \
    Addresses addresses{first};                                              \
    std::va_list rest;                                                       \
    va_start(rest, first);                                                   \
    for (int i = 1; i < (count); ++i) addresses.at(i) = va_arg(rest, void*); \
    va_end(rest)

#define SUBROUTINE(name)                        \
    extern "C" void name##_(void* first, ...) { \
        READ_ADDRESSES(arity(rocblas_##name));  \
        call(rocblas_##name, addresses);        \
    }

#define FUNCTION(Result, name)                            \
    extern "C" Result name##_(void* first, ...) {         \
        READ_ADDRESSES(arity(rocblas_##name) - 1);        \
        return reduce<Result>(rocblas_##name, addresses); \
    }

// rocBLAS's has an output after B.
#define TRMM(name)                              \
    extern "C" void name##_(void* first, ...) { \
        READ_ADDRESSES(11);                     \
        addresses[11] = addresses[9];           \
        addresses[12] = addresses[10];          \
        call(rocblas_##name, addresses);        \
    }

#define REAL(stem) SUBROUTINE(s##stem) SUBROUTINE(d##stem)
#define COMPLEX(stem) SUBROUTINE(c##stem) SUBROUTINE(z##stem)
#define ALL(stem) REAL(stem) COMPLEX(stem)

// clang-format off
ALL(axpy) ALL(copy) ALL(scal) ALL(swap) SUBROUTINE(csscal) SUBROUTINE(zdscal)
REAL(rot) REAL(rotg) REAL(rotm) REAL(rotmg)
FUNCTION(int, isamax) FUNCTION(int, idamax) FUNCTION(int, icamax) FUNCTION(int, izamax)
FUNCTION(float, sasum) FUNCTION(double, dasum) FUNCTION(float, scasum) FUNCTION(double, dzasum)
FUNCTION(float, snrm2) FUNCTION(double, dnrm2) FUNCTION(float, scnrm2) FUNCTION(double, dznrm2)
FUNCTION(float, sdot) FUNCTION(FloatPair, cdotu) FUNCTION(FloatPair, cdotc)
FUNCTION(double, ddot) FUNCTION(DoublePair, zdotu) FUNCTION(DoublePair, zdotc)

ALL(gemv) ALL(gbmv) ALL(trmv) ALL(tbmv) ALL(tpmv) ALL(trsv) ALL(tbsv) ALL(tpsv)
REAL(symv) REAL(sbmv) REAL(spmv) REAL(ger) REAL(syr) REAL(spr) REAL(syr2) REAL(spr2)
COMPLEX(hemv) COMPLEX(hbmv) COMPLEX(hpmv) COMPLEX(geru) COMPLEX(gerc)
COMPLEX(her) COMPLEX(hpr) COMPLEX(her2) COMPLEX(hpr2)

ALL(gemm) ALL(symm) ALL(syrk) ALL(syr2k) ALL(trsm) COMPLEX(hemm) COMPLEX(herk) COMPLEX(her2k)
TRMM(strmm) TRMM(dtrmm) TRMM(ctrmm) TRMM(ztrmm)

extern "C" double dsdot_(const int* n, const float* x, const int* incx, const float* y,
                         const int* incy) {
    // clang-format on
    return wide_dot(*n, x, *incx, y, *incy);
}

extern "C" float sdsdot_(const int* n, const float* first, const float* x, const int* incx,
                         const float* y, const int* incy) {
    return static_cast<float>(*first + wide_dot(*n, x, *incx, y, *incy));
}
