#include <tuple>

#include "rocsparse-algebra.hpp"
#include "rocsparse/operands.hpp"

struct _rocsparse_sparse_to_sparse_descr {
    bool is_permissive = false;
};

namespace waveblas::compat::rocsparse {
namespace {

using Sparse = _rocsparse_spmat_descr;

auto meaning_of(const _rocsparse_mat_descr& a) {
    return std::tuple(a.type, a.fill_mode, a.diag_type, a.base, a.storage_mode);
}

void check_conversion(rocsparse_sparse_to_sparse_descr descr, const Sparse* source,
                      const Sparse* target, rocsparse_sparse_to_sparse_stage stage,
                      rocsparse_status buffer) {
    require({pointers(descr, source, target), enums(stage), buffer});
    const bool is_direct = source->format == target->format ||
                           source->format == rocsparse_format_csr ||
                           target->format == rocsparse_format_csr;
    const rocsparse_datatype from = source->values.type;
    const rocsparse_datatype to = target->values.type;
    const bool keeps_values =
        from == to || (has_letter(from) && has_letter(to) &&
                       (is_complex(*native_type(to)) || !is_complex(*native_type(from))));
    require({refuse_if(any_batched(*source, *target), rocsparse_status_invalid_size),
             refuse_if(meaning_of(source->attributes) != meaning_of(target->attributes),
                       rocsparse_status_type_mismatch),
             implemented(is_direct || descr->is_permissive),
             implemented(has_supported_indices(*source) && has_supported_indices(*target) &&
                         keeps_values)});
}

/// Whether the indices or offsets of the target cannot hold all that they might have to.
bool is_too_narrow(const Sparse& source, const Sparse& target) {
    const auto exceeds = [&](Indices array, int64_t largest) {
        return array.type == rocsparse_indextype_i32 &&
               largest + target.attributes.base > INT32_MAX;
    };
    return exceeds(target.row_array,
                   target.format == rocsparse_format_csr ? source.nnz : target.rows - 1) ||
           exceeds(target.col_array,
                   target.format == rocsparse_format_csc ? source.nnz : target.cols - 1);
}

/// No native routine changes a type, so this goes by way of the host.
void cast_values(const Session& session, const DeviceArray& from, waveblas_type type, Array to,
                 int64_t count) {
    const std::vector<char> given = download<char>(session, from.data(), count * size_of(type));
    std::vector<char> cast(count * size_of(to.native()));
    for (int64_t i = 0; i < count; ++i) {
        store_number(to.native(), load_number(type, advanced(given.data(), type, i)),
                     advanced(cast.data(), to.native(), i));
    }
    copy_and_wait(session, to.data, cast.data(), cast.size());
}

}  // namespace

rocsparse_status adapters::sparse_to_sparse_buffer_size(const Call& /*call*/,
                                                        rocsparse_sparse_to_sparse_descr descr,
                                                        rocsparse_const_spmat_descr source,
                                                        rocsparse_spmat_descr target,
                                                        rocsparse_sparse_to_sparse_stage stage,
                                                        size_t* buffer_size_in_bytes) {
    check_conversion(descr, source, target, stage, pointers(buffer_size_in_bytes));
    return answer(out(buffer_size_in_bytes, size_t{0}));
}

rocsparse_status adapters::sparse_to_sparse(const Call& call,
                                            rocsparse_sparse_to_sparse_descr descr,
                                            rocsparse_const_spmat_descr source,
                                            rocsparse_spmat_descr target,
                                            rocsparse_sparse_to_sparse_stage stage,
                                            size_t buffer_size_in_bytes, void* buffer) {
    check_conversion(descr, source, target, stage,
                     arrays(buffer_size_in_bytes > 0 ? 1 : 0, buffer));
    require({refuse_if(is_too_narrow(*source, *target), rocsparse_status_type_mismatch)});
    if (stage == rocsparse_sparse_to_sparse_stage_analysis)
        return rocsparse_spmat_set_nnz(target, source->nnz);
    require({arrays(source->nnz, target->values.data)});
    target->plan.retire();

    Sparse result = *target;
    DeviceArray uncast;
    if (target->values.type != source->values.type) {
        uncast = DeviceArray(call.session(), source->values.native(), source->nnz);
        result.values = {uncast.data(), source->values.type};
    }
    call.require(waveblas_sparse_convert(call.native(), as_moved(*source), as_moved(result)));
    // Upstream goes through CSR, which leaves COO sorted by row.
    if (source->format == rocsparse_format_csc && target->format == rocsparse_format_coo)
        call.require(waveblas_sparse_sort(call.native(), as_moved(result)));
    if (uncast.data() != nullptr)
        cast_values(call.session(), uncast, source->values.native(), target->values, source->nnz);
    return rocsparse_status_success;
}

}  // namespace waveblas::compat::rocsparse

using namespace waveblas::compat::rocsparse;

rocsparse_status rocsparse_create_sparse_to_sparse_descr(rocsparse_sparse_to_sparse_descr* descr,
                                                         rocsparse_const_spmat_descr source,
                                                         rocsparse_spmat_descr target,
                                                         rocsparse_sparse_to_sparse_alg alg) {
    return guarded([&] {
        require({pointers(descr, source, target), enums(alg)});
        require({implemented(source->batch_count == 1 || (source->offsets_batch_stride == 0 &&
                                                          source->entries_batch_stride == 0))});
        return publish(descr, _rocsparse_sparse_to_sparse_descr{});
    });
}

rocsparse_status rocsparse_sparse_to_sparse_permissive(rocsparse_sparse_to_sparse_descr descr) {
    if (descr == nullptr) return rocsparse_status_invalid_pointer;
    descr->is_permissive = true;
    return rocsparse_status_success;
}

rocsparse_status rocsparse_destroy_sparse_to_sparse_descr(rocsparse_sparse_to_sparse_descr descr) {
    delete descr;
    return rocsparse_status_success;
}
