#include "rocsparse-algebra.hpp"
#include "rocsparse/operands.hpp"

struct _rocsparse_extract_descr {
    int64_t nnz = 0;  ///< That the analysis found.
};

namespace waveblas::compat::rocsparse {

rocsparse_status adapters::extract_buffer_size(const Call& /*call*/, rocsparse_extract_descr descr,
                                               rocsparse_const_spmat_descr source,
                                               rocsparse_spmat_descr target,
                                               rocsparse_extract_stage stage,
                                               size_t* buffer_size_in_bytes) {
    require({pointers(descr, source, target), enums(stage)});
    return answer(out(buffer_size_in_bytes,
                      stage == rocsparse_extract_stage_analysis ? token_buffer_size : 0));
}

rocsparse_status adapters::extract(const Call& call, rocsparse_extract_descr descr,
                                   rocsparse_const_spmat_descr source, rocsparse_spmat_descr target,
                                   rocsparse_extract_stage stage, size_t buffer_size_in_bytes,
                                   void* buffer) {
    require({pointers(descr, source, target), enums(stage),
             arrays(buffer_size_in_bytes > 0 ? 1 : 0, buffer)});
    require({implemented(has_supported_indices(*source) && has_supported_indices(*target) &&
                         !any_batched(*source, *target))});
    const waveblas_sparse_matrix a =
        triangle_of(as_moved(*source), target->attributes, rocsparse_operation_none);
    waveblas_sparse_matrix b = as_moved(*target);
    if (stage == rocsparse_extract_stage_compute) {
        b.entries = descr->nnz;
        return call.status(waveblas_sparse_filter(call.native(), a, waveblas_real(-1), b,
                                                  entry_parts, waveblas_no_result()));
    }
    call.require(waveblas_sparse_filter(call.native(), a, waveblas_real(-1), b, WAVEBLAS_OFFSETS,
                                        waveblas_host_result(WAVEBLAS_I64, &descr->nnz)));
    return rocsparse_spmat_set_nnz(target, descr->nnz);
}

rocsparse_status adapters::extract_nnz(const Call& /*call*/, rocsparse_extract_descr descr,
                                       int64_t* nnz) {
    require({pointers(descr)});
    return answer(out(nnz, descr->nnz));
}

}  // namespace waveblas::compat::rocsparse

using namespace waveblas::compat::rocsparse;

rocsparse_status rocsparse_create_extract_descr(rocsparse_extract_descr* descr,
                                                rocsparse_const_spmat_descr source,
                                                rocsparse_spmat_descr target,
                                                rocsparse_extract_alg alg) {
    return guarded([&] {
        require({pointers(descr, source, target), enums(alg)});
        require({refuse_if(source->format != target->format, rocsparse_status_internal_error),
                 implemented(source->format != rocsparse_format_coo),
                 refuse_if(source->attributes.storage_mode != target->attributes.storage_mode,
                           rocsparse_status_internal_error)});
        return publish(descr, _rocsparse_extract_descr{});
    });
}

rocsparse_status rocsparse_destroy_extract_descr(rocsparse_extract_descr descr) {
    delete descr;
    return rocsparse_status_success;
}
