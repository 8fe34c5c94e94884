#include "rocblas/gemm.hpp"

#include <functional>
#include <string_view>

#include "rocblas-routines.hpp"
#include "rocblas/shared_output.hpp"
#include "rocblas/structure.hpp"

namespace waveblas::compat::rocblas {
namespace {

bool is_16_bits(rocblas_datatype type) {
    return type == rocblas_datatype_f16_r || type == rocblas_datatype_bf16_r;
}

bool gemm_supports(rocblas_datatype input, rocblas_datatype output, rocblas_datatype compute) {
    if (input == rocblas_datatype_i8_r)
        return compute == rocblas_datatype_i32_r && output == compute;
    return can_execute(input, compute) && (output == input || output == compute);
}

/// Unlike the other routines, gemm_ex wants even a complex element aligned as a whole.
bool is_aligned(const Matrix& a, Form form) {
    const size_t size = form == Form::batched ? sizeof(void*) : size_of(*native_type(a.type));
    return reinterpret_cast<uintptr_t>(a.data) % size == 0;
}

rocblas_status record_event(hipEvent_t event, const Session& session) {
    if (event == nullptr) return rocblas_status_success;
    return to_status(hipEventRecord(event, session.stream()));
}

}  // namespace

rocblas_status Gemm::check_shapes() const {
    if (!is_valid(transA) || !is_valid(transB)) return rocblas_status_invalid_value;
    const bool fits = A.ld >= (transA == rocblas_operation_none ? m : k) &&
                      B.ld >= (transB == rocblas_operation_none ? k : n) && C.ld >= m && D.ld >= m;
    return fits && !any_negative(m, n, k, batch.count) ? rocblas_status_success
                                                       : rocblas_status_invalid_size;
}

bool Gemm::lacks_pointer(const Call& call) const {
    return lacks_scalar() || D.data == nullptr || (C.data == nullptr && call.is_nonzero(beta)) ||
           (lacks_factor() && call.is_nonzero(alpha));
}

rocblas_status multiply(const Call& call, const Gemm& g) {
    const _rocblas_handle& handle = call.handle;
    const bool is_gemm = std::string_view(call.variant.family) == "gemm";
    if (is_gemm && handle.fitness_query != nullptr) {
        *handle.fitness_query = 0;
        return rocblas_status_success;
    }
    const waveblas_matrix a = with_structure(g.A.view(g.m, g.k, g.batch, g.transA), g.a_structure);
    const waveblas_matrix b = with_structure(g.B.view(g.k, g.n, g.batch, g.transB), g.b_structure);
    const waveblas_matrix c = with_structure(g.C.view(g.m, g.n, g.batch), g.d_structure);
    const waveblas_matrix d = with_structure(g.D.view(g.m, g.n, g.batch), g.d_structure);

    const bool reads_factors = g.k > 0 && !g.lacks_factor() && !call.known_to_be(g.alpha, 0);
    const bool reads_c = c.data != nullptr && !call.known_to_be(g.beta, 0);
    const waveblas_scalar alpha = g.k > 0 ? call.scalar(g.alpha) : waveblas_real(0);

    const auto record = [&](hipEvent_t event) {
        return record_event(is_gemm ? event : nullptr, handle.session);
    };
    const auto routine = [&](waveblas_handle native) {
        if (const auto status = record(handle.start_event)) return status;
        const waveblas_status status = in_turn_if_shared(
            d, std::bind_front(g.native, native), alpha, if_read(reads_factors, a),
            if_read(reads_factors, b), call.scalar(g.beta), if_read(reads_c, c), d);
        if (status != WAVEBLAS_SUCCESS) return to_status(status, handle.session);
        return record(handle.stop_event);
    };
    return call.run({&a, &b, &c}, routine, {&d});
}

rocblas_status update_with_product(const Call& call, const Gemm& g) {
    if (const auto status = g.check_shapes()) return status;
    if (g.is_empty()) return rocblas_status_success;
    if (g.lacks_scalar()) return rocblas_status_invalid_pointer;
    // Only a null C is worth a wait for device scalars.
    const auto is = [&](Scalar scalar, double real) {
        return g.C.data == nullptr ? call.fetch(scalar) == Number{real}
                                   : call.known_to_be(scalar, real);
    };
    if ((g.k == 0 || is(g.alpha, 0)) && is(g.beta, 1)) return rocblas_status_success;
    if (g.lacks_pointer(call)) return rocblas_status_invalid_pointer;
    if (g.d_structure != 0 && any_past_32_bits(g.n)) return rocblas_status_invalid_size;
    return multiply(call, g);
}

rocblas_status adapters::gemm(const Call& call, rocblas_operation transA, rocblas_operation transB,
                              int64_t m, int64_t n, int64_t k, Scalar alpha, Matrix A, Matrix B,
                              Scalar beta, Matrix C, Batch batch) {
    return update_with_product(call, {transA, transB, m, n, k, alpha, A, B, beta, C, C, batch});
}

rocblas_status adapters::gemm_ex_prologue(const Call& call, rocblas_operation transA,
                                          rocblas_operation transB, int64_t m, int64_t n, int64_t k,
                                          Scalar alpha, Matrix a, Matrix b, Scalar beta, Matrix c,
                                          Matrix d, Batch batch, Execution execution,
                                          rocblas_gemm_algo /*algo*/, int32_t /*solution_index*/,
                                          uint32_t /*flags*/) {
    const rocblas_datatype compute = execution.type;
    if (!call.is_size_query()) {
        const bool is_known = can_execute(compute, compute) || compute == rocblas_datatype_i32_r;
        return is_known ? rocblas_status_continue : rocblas_status_not_implemented;
    }
    // Upstream needs workspace for these types, and so looks at the sizes.
    if (is_16_bits(a.type) && compute == rocblas_datatype_f32_r) {
        const Gemm g{transA, transB, m, n, k, alpha, a, b, beta, c, d, batch};
        if (const auto status = g.check_shapes()) return status;
    }
    return rocblas_status_size_unchanged;
}

rocblas_status adapters::gemm_ex(const Call& call, rocblas_operation transA,
                                 rocblas_operation transB, int64_t m, int64_t n, int64_t k,
                                 Scalar alpha, Matrix a, Matrix b, Scalar beta, Matrix c, Matrix d,
                                 Batch batch, Execution execution, rocblas_gemm_algo algo,
                                 int32_t solution_index, uint32_t flags) {
    const Gemm g{transA, transB, m, n, k, alpha, a, b, beta, c, d, batch};
    if (const auto status = g.check_shapes()) return status;
    if (g.is_empty()) return rocblas_status_success;
    if (g.lacks_pointer(call)) return rocblas_status_invalid_pointer;
    if (c.data == d.data) {
        if (c.ld != d.ld) return rocblas_status_invalid_size;
        if (c.type != d.type) return rocblas_status_invalid_value;
        if (c.stride != d.stride) return rocblas_status_invalid_size;
    }
    if (a.type != b.type || c.type != d.type || !gemm_supports(a.type, d.type, execution.type)) {
        return rocblas_status_not_implemented;
    }
    for (const Matrix& operand : {a, b, c, d}) {
        if (!is_aligned(operand, batch.form)) return rocblas_status_invalid_size;
    }
    // A positive index names one of upstream's kernels, so every one is unknown.
    if (algo == rocblas_gemm_algo_solution_index && solution_index > 0) {
        return rocblas_status_invalid_value;
    }
    if ((flags & rocblas_gemm_flags_check_solution_index) != 0) return rocblas_status_success;
    return multiply(call, g);
}

}  // namespace waveblas::compat::rocblas
