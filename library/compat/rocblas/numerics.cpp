#include "rocblas/numerics.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "rocblas/call.hpp"

namespace waveblas::compat::rocblas {
namespace {

waveblas_matrix as_matrix(const waveblas_matrix* a) {
    return *a;
}

waveblas_matrix as_matrix(const waveblas_vector* x) {
    // The order of a scan does not matter, and neither do repeats.
    waveblas_vector rising = x->increment == 0 ? element(*x, 0) : *x;
    if (x->increment < 0) {
        rising = advanced(*x, x->size - 1);
        rising.increment = -std::max(x->increment, -INT64_MAX);
    }
    const auto type = static_cast<waveblas_type>(x->type);
    return waveblas_batched(waveblas_col_major(type, rising.data, 1, rising.size, rising.increment),
                            rising.batch);
}

uint32_t classify_part(double part, bool is_double) {
    switch (is_double ? std::fpclassify(part) : std::fpclassify(static_cast<float>(part))) {
        case FP_NAN: return WAVEBLAS_FOUND_NAN;
        case FP_INFINITE: return WAVEBLAS_FOUND_INF;
        case FP_SUBNORMAL: return WAVEBLAS_FOUND_SUBNORMAL;
        default: return 0;
    }
}

/// For members of one element.
uint32_t classify_on_host(const waveblas_matrix& a) {
    const auto type = static_cast<waveblas_type>(a.type);
    const bool is_double = type == WAVEBLAS_F64 || type == WAVEBLAS_C64;
    uint32_t found = 0;
    for (int64_t i = 0; i < a.batch.count; ++i) {
        const Number number =
            load_number(type, a.batch.kind == WAVEBLAS_BATCH_POINTERS
                                  ? static_cast<const void* const*>(a.data)[i]
                                  : compat::advanced(a.data, type, i * a.batch.stride));
        if (number == Number{0}) found |= WAVEBLAS_FOUND_ZERO;
        found |= classify_part(number.real, is_double) | classify_part(number.imag, is_double);
    }
    return found;
}

}  // namespace

rocblas_status check_numerics(const Call& call, const char* role,
                              std::initializer_list<Scanned> operands) {
    const Session& session = call.handle.session;
    const auto mode = [&](rocblas_check_numerics_mode bit) {
        return (call.handle.check_numerics & bit) != 0;
    };
    for (const Scanned& operand : operands) {
        const waveblas_matrix a =
            std::visit([](auto* view) { return as_matrix(view); }, operand.view);
        const bool is_integer = a.type == WAVEBLAS_I8 || a.type == WAVEBLAS_I32;
        if (a.data == nullptr || a.rows == 0 || a.cols == 0 || is_integer) continue;
        uint32_t found = 0;
        if (operand.is_on_host) {
            found = classify_on_host(a);
        } else if (const auto status = waveblas_classify(session.native(), a, &found)) {
            return to_status(status, session);
        }
        const auto has = [&](waveblas_finding finding) { return (found & finding) != 0; };
        const bool abnormal =
            has(WAVEBLAS_FOUND_NAN) || has(WAVEBLAS_FOUND_INF) ||
            (has(WAVEBLAS_FOUND_SUBNORMAL) && !mode(rocblas_check_numerics_mode_only_nan_inf));
        if (mode(rocblas_check_numerics_mode_info) ||
            (abnormal && mode(rocblas_check_numerics_mode_warn))) {
            std::fprintf(
                stderr,
                "Function name:\t%s :- %s :\t has_NaN %d has_zero %d has_Inf %d has_denorm %d\n",
                call.variant.symbol, role, has(WAVEBLAS_FOUND_NAN), has(WAVEBLAS_FOUND_ZERO),
                has(WAVEBLAS_FOUND_INF), has(WAVEBLAS_FOUND_SUBNORMAL));
        }
        if (abnormal && mode(rocblas_check_numerics_mode_fail)) {
            return rocblas_status_check_numerics_fail;
        }
    }
    return rocblas_status_success;
}

}  // namespace waveblas::compat::rocblas
