// Every variant of librocblas's routines, and one form of arguments for them all.
#pragma once

#include <rocblas/rocblas.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "call_tables/pointer.hpp"

namespace waveblas::clients::blas {

inline constexpr rocblas_datatype no_type = rocblas_datatype_invalid;

/// The type of each operand. The generator names them in alphabetical order.
struct Types {
    rocblas_datatype a = no_type, alpha = no_type, b = no_type, beta = no_type, c = no_type,
                     d = no_type, execution = no_type, result = no_type, x = no_type, y = no_type;
};

/// A vector or a matrix.
struct DenseArgument {
    Pointer data = nullptr;
    std::int64_t step = 1;  ///< The increment or the leading dimension.
    std::int64_t stride = 0;
};

/// A variant takes those that it has.
struct Arguments {
    rocblas_handle handle = nullptr;
    rocblas_operation trans_a = rocblas_operation_none, trans_b = rocblas_operation_none;
    rocblas_side side = rocblas_side_left;
    rocblas_fill uplo = rocblas_fill_upper;
    rocblas_diagonal diag = rocblas_diagonal_non_unit;
    std::int64_t m = 0, n = 0, k = 0, kl = 0, ku = 0;
    Pointer alpha = nullptr, beta = nullptr;
    DenseArgument a = {}, b = {}, c = {}, d = {}, x = {}, y = {};
    Pointer result = nullptr;
    std::int64_t batch_count = 1;
    Types types = {};
    rocblas_gemm_algo algo = rocblas_gemm_algo_standard;
    std::int32_t solution_index = 0;
    std::uint32_t flags = 0;
    rocblas_geam_ex_operation geam_ex_op = rocblas_geam_ex_operation_min_plus;
};

/// The arguments of the copies between the host and the device.
struct TransferArguments {
    std::int64_t n, rows, cols, elem_size;
    Pointer x, y, a, b;
    std::int64_t incx, incy, lda, ldb;
    hipStream_t stream = nullptr;
};

enum class Form { plain, batched, strided_batched };

template <class Given>
struct Row {
    const char* symbol;
    std::string_view family;
    const char* suffix = "";  ///< Such as "_batched_ex"; never with "_64".
    Form form = Form::plain;
    bool ex = false;
    bool wide = false;
    /// What the letters of a typed symbol stand for: the type of its data, and of each operand.
    rocblas_datatype type = no_type;
    Types types = {};
    rocblas_status (*call)(const Given&);

    /// Its name in rocblas-bench, such as "scal_batched".
    [[nodiscard]] std::string function() const { return std::string(family) + suffix; }
};

using Variant = Row<Arguments>;
using Transfer = Row<TransferArguments>;

std::span<const Variant> all_variants();
std::span<const Transfer> all_transfers();

}  // namespace waveblas::clients::blas
