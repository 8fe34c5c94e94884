// What hipSPARSE's generated functions are written in.
#pragma once

#include "hipsparse/steps.hpp"
#include "hipsparse/twins.hpp"

namespace waveblas::compat::hipsparse {

template <class Enum>
hipsparseStatus_t check_enum(Enum value) {
    if (is_known(value)) return HIPSPARSE_STATUS_SUCCESS;
    bool is_legal = false;
    if constexpr (std::is_same_v<Enum, hipDataType>) is_legal = static_cast<int>(value) >= 0;
    if constexpr (std::is_same_v<Enum, hipsparseIndexType_t>)
        is_legal = value == HIPSPARSE_INDEX_16U;
    return is_legal ? HIPSPARSE_STATUS_NOT_SUPPORTED : HIPSPARSE_STATUS_INVALID_VALUE;
}

template <class... Enums>
hipsparseStatus_t check_enums(Enums... values) {
    hipsparseStatus_t status = HIPSPARSE_STATUS_SUCCESS;
    static_cast<void>((... && ((status = check_enum(values)) == HIPSPARSE_STATUS_SUCCESS)));
    return status;
}

hipsparseStatus_t to_status(rocsparse_status status);

/// After a call that succeeded, waits for the stream unless it is being captured.
rocsparse_status waited(hipsparseHandle_t handle, rocsparse_status status);

/// General, and zero-based.
rocsparse_mat_descr default_descriptor();

/// Of a CSR matrix's values. For anything else it gives a type that the call will not get to.
rocsparse_datatype type_of(hipsparseConstSpMatDescr_t matrix);

/// An output that nobody wants.
template <class T>
struct Unread {
    T value{};

    operator T*() { return &value; }
};

}  // namespace waveblas::compat::hipsparse
