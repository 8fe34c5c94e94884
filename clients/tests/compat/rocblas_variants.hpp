// Calls any variant of a routine with one set of arguments. Variants are found by name; the ABI
// test answers for their prototypes.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tests/compat/rocblas_support.hpp"

namespace waveblas::clients::blas {

struct Variant {
    std::string symbol;
    waveblas_batch_kind form;
    bool wide;

    [[nodiscard]] bool is(const char* family) const {
        return symbol.find(family) != std::string::npos;
    }
};

/// The six of a name such as "saxpy" or "axpy_ex".
std::vector<Variant> variants(const std::string& name);

/// The types of an _ex call, or those that a typed function's name stands for.
struct Types {
    rocblas_datatype other = f32;  ///< Of the scalars or the result.
    rocblas_datatype x = f32;
    rocblas_datatype y = f32;
    rocblas_datatype execution = f32;
};

/// A vector or a matrix as it is passed.
struct Passed {
    Pointer data;
    std::int64_t step;  ///< The increment or the leading dimension.
    std::int64_t stride = 0;
};

/// The arguments of every routine. Each takes those that it has.
struct Arguments {
    rocblas_operation op = N;
    rocblas_operation op_b = N;
    rocblas_side side = rocblas_side_left;
    std::int64_t m = 3;
    std::int64_t n = 2;
    Pointer alpha = nullptr;
    Pointer beta = nullptr;
    Passed x = {nullptr, 1};
    Passed y = {nullptr, 1};
    Passed a = {nullptr, 3};
    Passed b = {nullptr, 3};
    Passed c = {nullptr, 3};
    Pointer result = nullptr;
    std::int64_t count = 1;
    Types types = {};
};

rocblas_status call(const Variant& variant, rocblas_handle handle, const Arguments& arguments);

}  // namespace waveblas::clients::blas
