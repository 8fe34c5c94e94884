#include "hipsparse/forward.hpp"

#include "hipsparse/tools.hpp"

namespace waveblas::compat::hipsparse {

hipsparseStatus_t to_status(rocsparse_status status) {
    return from_twin(status, HIPSPARSE_STATUS_INTERNAL_ERROR);
}

rocsparse_status waited(hipsparseHandle_t handle, rocsparse_status status) {
    if (status != rocsparse_status_success) return status;
    hipStream_t stream = stream_of(as<rocsparse_handle>(handle));
    hipStreamCaptureStatus capture = hipStreamCaptureStatusNone;
    if (hipStreamIsCapturing(stream, &capture) != hipSuccess)
        return rocsparse_status_internal_error;
    return capture == hipStreamCaptureStatusNone ? status_of(hipStreamSynchronize(stream)) : status;
}

rocsparse_mat_descr default_descriptor() {
    // It is never destroyed, so that calls work while the process ends.
    static rocsparse_mat_descr descr = [] {
        rocsparse_mat_descr created = nullptr;
        rocsparse_create_mat_descr(&created);
        return created;
    }();
    return descr;
}

rocsparse_status report_version(rocsparse_handle handle, int* version) {
    if (handle == nullptr) return rocsparse_status_not_initialized;
    return answer(version, hipsparseVersionMajor * 100000 + hipsparseVersionMinor * 100 +
                               hipsparseVersionPatch);
}

rocsparse_status report_revision(rocsparse_handle handle, char* rev) {
    return handle == nullptr ? rocsparse_status_not_initialized
                             : rocsparse_get_git_rev(handle, rev);
}

namespace {

rocsparse_status nearest(hipsparseStatus_t status) {
    return is_known(status) ? as<rocsparse_status>(status) : rocsparse_status_internal_error;
}

}  // namespace
}  // namespace waveblas::compat::hipsparse

using namespace waveblas::compat;

const char* hipsparseGetErrorName(hipsparseStatus_t status) {
    return rocsparse_get_status_name(hipsparse::nearest(status));
}

const char* hipsparseGetErrorString(hipsparseStatus_t status) {
    return rocsparse_get_status_description(hipsparse::nearest(status));
}

hipsparseMatrixType_t hipsparseGetMatType(hipsparseMatDescr_t descr) {
    return from_twin<hipsparseMatrixType_t>(rocsparse_get_mat_type(as<rocsparse_mat_descr>(descr)));
}

hipsparseFillMode_t hipsparseGetMatFillMode(hipsparseMatDescr_t descr) {
    return from_twin<hipsparseFillMode_t>(
        rocsparse_get_mat_fill_mode(as<rocsparse_mat_descr>(descr)));
}

hipsparseDiagType_t hipsparseGetMatDiagType(hipsparseMatDescr_t descr) {
    return from_twin<hipsparseDiagType_t>(
        rocsparse_get_mat_diag_type(as<rocsparse_mat_descr>(descr)));
}

hipsparseIndexBase_t hipsparseGetMatIndexBase(hipsparseMatDescr_t descr) {
    return from_twin<hipsparseIndexBase_t>(
        rocsparse_get_mat_index_base(as<rocsparse_mat_descr>(descr)));
}
