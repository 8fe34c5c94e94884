#include "dense/null_operands/null_operands.hpp"

#include "api/checks.hpp"
#include "api/overlap.hpp"
#include "dense/level2/ger/ger.hpp"
#include "dense/level3/gemm/gemm.hpp"

namespace waveblas {

void NullOperands::take_for_zero(const char* name, Scalar& scalar) {
    if (context_.capturing()) {
        if (scalar.type == WAVEBLAS_I32) {
            fail(WAVEBLAS_INVALID_POINTER, name,
                 ".data is null, and during capture an integer device scalar cannot be tested");
        }
        untested_.at(untested_count_++) = scalar;
    } else if (!fetch_scalar(context_, scalar).known_to_be(0)) {
        fail(WAVEBLAS_INVALID_POINTER, name, ".data is null, but its device scalar is not zero");
    }
    scalar = {.type = scalar.type};
}

const void* NullOperands::prepare(Scratch& scratch, const char* name,
                                  const waveblas_matrix& output) {
    check_data(name, output);
    for (Scalar& scalar : untested_) read_first(context_, scratch, scalar, output);
    // With all its bits set, a number of any floating type is a NaN.
    const int bytes = type_info(output.type).size;
    void* const nan = scratch.take<char>(bytes);
    check_hip(hipMemsetAsync(nan, 0xff, bytes, context_.stream), "making a NaN");
    return nan;
}

/// ger writes nothing if its scalar is zero, and takes any strides. In 16 bits, only gemm writes a
/// triangle.
void NullOperands::add_unless_zero(const void* nan, const waveblas_matrix& output) const {
    const auto type = static_cast<waveblas_type>(output.type);
    const auto nans = [&](int64_t size) { return waveblas_dense_vector(type, nan, size, 0); };
    const auto column = [&](int64_t size) { return waveblas_row_major(type, nan, size, 1, 0); };
    for (int i = 0; i < untested_count_; ++i) {
        const Scalar& scalar = untested_.at(i);
        if (has_any(output, triangle_flags) && type_info(type).size == 2) {
            gemm_table().find({type, type})(context_, {scalar,
                                                       column(output.rows),
                                                       waveblas_transposed(column(output.cols)),
                                                       {.real = 1},
                                                       output,
                                                       output});
        } else {
            ger_table().find({type})(context_,
                                     {scalar, nans(output.rows), nans(output.cols), output});
        }
    }
}

}  // namespace waveblas
