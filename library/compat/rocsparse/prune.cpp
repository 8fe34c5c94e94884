// The routines that drop small entries: nnz_compress, csr2csr_compress and prune_csr2csr.
#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "rocsparse-algebra.hpp"
#include "rocsparse/operands.hpp"

namespace waveblas::compat::rocsparse {
namespace {

/// It holds the threshold, from the counting stage to the last. This is upstream's least.
constexpr size_t percentage_buffer_bytes = 512;

struct Pruning {
    Compressed a;
    Compressed c;

    /// `middle` is the check that upstream makes between those of the two matrices.
    void check(rocsparse_status middle = rocsparse_status_success) const {
        require({sizes(a.m, a.n, a.nnz), pointers(a.descr), sorted(a.descr), a.check_arrays(),
                 middle, pointers(c.descr), sorted(c.descr), c.check_pattern()});
    }

    [[nodiscard]] bool is_empty() const { return any_zero(a.m, a.n, a.nnz); }

    [[nodiscard]] waveblas_status run(const Call& call, const waveblas_scalar& threshold,
                                      uint32_t parts,
                                      const waveblas_result& total = waveblas_no_result()) const {
        return waveblas_sparse_filter(call.native(), a.view(), threshold, c.view(), parts, total);
    }

    [[nodiscard]] rocsparse_status count(const Call& call, const waveblas_scalar& threshold,
                                         Indices total) const {
        return call.status(
            run(call, threshold, WAVEBLAS_OFFSETS, call.result(WAVEBLAS_I32, total.data)));
    }

    [[nodiscard]] rocsparse_status fill(const Call& call, const waveblas_scalar& threshold) const {
        if (!c.has_entries_to_write(call)) return rocsparse_status_success;
        return call.status(run(call, threshold, entry_parts));
    }

    /// The least threshold that drops at least this many entries. Doubles that are not negative
    /// have the order of their bits, so it bisects those. It overwrites the offsets of `c`.
    [[nodiscard]] double threshold_that_drops(const Call& call, int64_t entries) const {
        // A float leaves the low bits of a double zero.
        const int unused_bits = a.values.type == rocsparse_datatype_f32_r ? 29 : 0;
        uint64_t low = 0;
        uint64_t high = std::bit_cast<uint64_t>(HUGE_VAL) >> unused_bits;
        while (low < high) {
            const uint64_t middle = std::midpoint(low, high);
            const auto threshold = std::bit_cast<double>(middle << unused_bits);
            int64_t kept = 0;
            call.require(run(call, waveblas_host_scalar(WAVEBLAS_F64, &threshold), WAVEBLAS_OFFSETS,
                             waveblas_host_result(WAVEBLAS_I64, &kept)));
            if (a.nnz - kept >= entries) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return std::bit_cast<double>(low << unused_bits);
    }
};

Pruning pruning(const Compressed& a, Descriptor descr, Array values, Indices offsets,
                Indices indices) {
    return {a, {a.m, a.n, WAVEBLAS_UNKNOWN_ENTRIES, descr, values, offsets, indices}};
}

/// For a stage that writes only the offsets.
Pruning pruning(const Compressed& a, Descriptor descr, Indices offsets) {
    return pruning(a, descr, {nullptr, a.values.type}, offsets, {nullptr, offsets.type});
}

rocsparse_status not_negative(double number) {
    return refuse_if(number < 0, rocsparse_status_invalid_value);
}

rocsparse_status check_percentage(Value percentage) {
    const double share = percentage.number().real;
    return refuse_if(!(share >= 0 && share <= 100), rocsparse_status_invalid_value);
}

}  // namespace

rocsparse_status adapters::nnz_compress(const Call& call, int64_t m, rocsparse_mat_descr descr_A,
                                        Array csr_val_A, Indices csr_row_ptr_A, Indices nnz_per_row,
                                        Indices nnz_C, Value tol) {
    require({sizes(m), pointers(descr_A), sorted(descr_A), not_negative(tol.number().real)});
    const Indices absent{nullptr, csr_row_ptr_A.type};
    if (m == 0)
        return write_empty_result(call, {0, 0, 0, descr_A, no_values, absent, absent}, nnz_C);
    require({pointers(csr_row_ptr_A.data, nnz_per_row.data, nnz_C.data)});
    const DeviceArray offsets(call.session(), WAVEBLAS_I32, m + 1);
    const Compressed a =
        Compressed{m, any_columns, 0, descr_A, csr_val_A, csr_row_ptr_A, absent}.counted(call);
    require(
        {arrays(a.nnz, csr_val_A.data), pruning(a, descr_A, {offsets.data(), absent.type})
                                            .count(call, waveblas_real(tol.number().real), nnz_C)});

    std::vector<rocsparse_int> counts =
        download<rocsparse_int>(call.session(), offsets.data(), m + 1);
    std::adjacent_difference(counts.begin(), counts.end(), counts.begin());
    copy_and_wait(call.session(), nnz_per_row.data, &counts[1], m * sizeof(rocsparse_int));
    return rocsparse_status_success;
}

rocsparse_status adapters::csr2csr_compress(const Call& call, int64_t m, int64_t n,
                                            rocsparse_mat_descr descr_A, Array csr_val_A,
                                            Indices csr_row_ptr_A, Indices csr_col_ind_A,
                                            int64_t nnz_A, Indices nnz_per_row, Array csr_val_C,
                                            Indices csr_row_ptr_C, Indices csr_col_ind_C,
                                            Value tol) {
    const Pruning p = pruning({m, n, nnz_A, descr_A, csr_val_A, csr_row_ptr_A, csr_col_ind_A},
                              descr_A, csr_val_C, csr_row_ptr_C, csr_col_ind_C);
    require({pointers(descr_A), sorted(descr_A), sizes(m, n), p.a.check_arrays(), sizes(nnz_A),
             arrays(m, nnz_per_row.data, csr_row_ptr_C.data), not_negative(tol.number().real)});
    if (any_zero(m, n)) return rocsparse_status_success;
    const waveblas_scalar threshold = waveblas_real(tol.number().real);
    int64_t kept = 0;
    call.require(
        p.run(call, threshold, WAVEBLAS_OFFSETS, waveblas_host_result(WAVEBLAS_I64, &kept)));
    return p.fill(call, threshold);
}

rocsparse_status adapters::prune_csr2csr_buffer_size(
    const Call& /*call*/, int64_t m, int64_t n, int64_t nnz_A, rocsparse_mat_descr csr_descr_A,
    Array csr_val_A, Indices csr_row_ptr_A, Indices csr_col_ind_A, Scalar threshold,
    rocsparse_mat_descr csr_descr_C, Array /*csr_val_C*/, Indices csr_row_ptr_C,
    Indices /*csr_col_ind_C*/, size_t* buffer_size) {
    pruning({m, n, nnz_A, csr_descr_A, csr_val_A, csr_row_ptr_A, csr_col_ind_A}, csr_descr_C,
            csr_row_ptr_C)
        .check(pointers(threshold.data));
    return answer(out(buffer_size, size_t{0}));
}

rocsparse_status adapters::prune_csr2csr_nnz(const Call& call, int64_t m, int64_t n, int64_t nnz_A,
                                             rocsparse_mat_descr csr_descr_A, Array csr_val_A,
                                             Indices csr_row_ptr_A, Indices csr_col_ind_A,
                                             Scalar threshold, rocsparse_mat_descr csr_descr_C,
                                             Indices csr_row_ptr_C, Indices nnz_total_dev_host_ptr,
                                             void* /*temp_buffer*/) {
    const Pruning p = pruning({m, n, nnz_A, csr_descr_A, csr_val_A, csr_row_ptr_A, csr_col_ind_A},
                              csr_descr_C, csr_row_ptr_C);
    p.check();
    if (p.is_empty()) return write_empty_result(call, p.c, nnz_total_dev_host_ptr);
    require({pointers(threshold.data, nnz_total_dev_host_ptr.data)});
    require({not_negative(call.session().logged_value(call.scalar(threshold)).real)});
    return p.count(call, call.scalar(threshold), nnz_total_dev_host_ptr);
}

rocsparse_status adapters::prune_csr2csr(const Call& call, int64_t m, int64_t n, int64_t nnz_A,
                                         rocsparse_mat_descr csr_descr_A, Array csr_val_A,
                                         Indices csr_row_ptr_A, Indices csr_col_ind_A,
                                         Scalar threshold, rocsparse_mat_descr csr_descr_C,
                                         Array csr_val_C, Indices csr_row_ptr_C,
                                         Indices csr_col_ind_C, void* /*temp_buffer*/) {
    const Pruning p = pruning({m, n, nnz_A, csr_descr_A, csr_val_A, csr_row_ptr_A, csr_col_ind_A},
                              csr_descr_C, csr_val_C, csr_row_ptr_C, csr_col_ind_C);
    p.check();
    if (any_zero(m, n)) return rocsparse_status_success;
    require({pointers(threshold.data)});
    return p.fill(call, call.scalar(threshold));
}

rocsparse_status adapters::prune_csr2csr_by_percentage_buffer_size(
    const Call& /*call*/, int64_t m, int64_t n, int64_t nnz_A, rocsparse_mat_descr csr_descr_A,
    Array csr_val_A, Indices csr_row_ptr_A, Indices csr_col_ind_A, Value percentage,
    rocsparse_mat_descr csr_descr_C, Array /*csr_val_C*/, Indices csr_row_ptr_C,
    Indices /*csr_col_ind_C*/, rocsparse_mat_info info, size_t* buffer_size) {
    pruning({m, n, nnz_A, csr_descr_A, csr_val_A, csr_row_ptr_A, csr_col_ind_A}, csr_descr_C,
            csr_row_ptr_C)
        .check(check_percentage(percentage));
    require({pointers(info)});
    return answer(out(buffer_size, percentage_buffer_bytes));
}

rocsparse_status adapters::prune_csr2csr_nnz_by_percentage(
    const Call& call, int64_t m, int64_t n, int64_t nnz_A, rocsparse_mat_descr csr_descr_A,
    Array csr_val_A, Indices csr_row_ptr_A, Indices csr_col_ind_A, Value percentage,
    rocsparse_mat_descr csr_descr_C, Indices csr_row_ptr_C, Indices nnz_total_dev_host_ptr,
    rocsparse_mat_info info, void* temp_buffer) {
    const Pruning p = pruning({m, n, nnz_A, csr_descr_A, csr_val_A, csr_row_ptr_A, csr_col_ind_A},
                              csr_descr_C, csr_row_ptr_C);
    p.check(check_percentage(percentage));
    require({pointers(info, temp_buffer)});
    if (p.is_empty()) return write_empty_result(call, p.c, nnz_total_dev_host_ptr);
    require({pointers(nnz_total_dev_host_ptr.data)});
    // Upstream works out the rank in the precision of the data.
    const double share = percentage.number().real;
    const double rank =
        percentage.type == rocsparse_datatype_f32_r
            ? std::ceil(static_cast<float>(nnz_A) * (static_cast<float>(share) / 100))
            : std::ceil(static_cast<double>(nnz_A) * (share / 100));
    const double threshold =
        p.threshold_that_drops(call, std::clamp<int64_t>(std::llround(rank), 1, nnz_A));
    copy_and_wait(call.session(), temp_buffer, &threshold, sizeof threshold);
    return p.count(call, waveblas_host_scalar(WAVEBLAS_F64, &threshold), nnz_total_dev_host_ptr);
}

rocsparse_status adapters::prune_csr2csr_by_percentage(
    const Call& call, int64_t m, int64_t n, int64_t nnz_A, rocsparse_mat_descr csr_descr_A,
    Array csr_val_A, Indices csr_row_ptr_A, Indices csr_col_ind_A, Value percentage,
    rocsparse_mat_descr csr_descr_C, Array csr_val_C, Indices csr_row_ptr_C, Indices csr_col_ind_C,
    rocsparse_mat_info info, void* temp_buffer) {
    const Pruning p = pruning({m, n, nnz_A, csr_descr_A, csr_val_A, csr_row_ptr_A, csr_col_ind_A},
                              csr_descr_C, csr_val_C, csr_row_ptr_C, csr_col_ind_C);
    p.check(check_percentage(percentage));
    require({pointers(info, temp_buffer)});
    return p.is_empty() ? rocsparse_status_success
                        : p.fill(call, waveblas_device_scalar(WAVEBLAS_F64, temp_buffer));
}

}  // namespace waveblas::compat::rocsparse
