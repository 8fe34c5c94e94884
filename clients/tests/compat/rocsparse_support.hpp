#pragma once

#include <rocsparse/rocsparse.h>

#include <ostream>
#include <stdexcept>

#include "tests/compat/support.hpp"

inline void PrintTo(rocsparse_status status, std::ostream* out) {
    *out << rocsparse_get_status_name(status);
}

namespace waveblas::clients::sparse {

inline constexpr auto success = rocsparse_status_success;
inline constexpr auto invalid_handle = rocsparse_status_invalid_handle;
inline constexpr auto invalid_pointer = rocsparse_status_invalid_pointer;
inline constexpr auto invalid_size = rocsparse_status_invalid_size;
inline constexpr auto invalid_value = rocsparse_status_invalid_value;
inline constexpr auto not_implemented = rocsparse_status_not_implemented;

inline constexpr auto N = rocsparse_operation_none;
inline constexpr auto T = rocsparse_operation_transpose;
inline constexpr auto zero = rocsparse_index_base_zero;
inline constexpr auto one = rocsparse_index_base_one;
inline constexpr auto by_row = rocsparse_order_row;
inline constexpr auto by_column = rocsparse_order_column;
inline constexpr auto default_alg = rocsparse_sparse_to_dense_alg_default;

inline constexpr auto u16 = rocsparse_indextype_u16;
inline constexpr auto i32 = rocsparse_indextype_i32;
inline constexpr auto i64 = rocsparse_indextype_i64;
inline constexpr auto f32 = rocsparse_datatype_f32_r;
inline constexpr auto f64 = rocsparse_datatype_f64_r;

/// A number that is in no enum.
struct Junk {
    int number = 42;

    template <class Enum>
    operator Enum() const {
        return static_cast<Enum>(number);
    }
};
inline constexpr Junk junk;

/// Owns a handle or a descriptor.
template <class Object, auto destroy>
class Owned {
public:
    template <class Create, class... Arguments>
    explicit Owned(Create create, const Arguments&... arguments) {
        if (create(&object_, arguments...) != success) throw std::runtime_error("creation failed");
    }
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() { destroy(object_); }

    operator Object() const { return object_; }

private:
    Object object_ = nullptr;
};

using Spvec = Owned<rocsparse_spvec_descr, rocsparse_destroy_spvec_descr>;
using Dnvec = Owned<rocsparse_dnvec_descr, rocsparse_destroy_dnvec_descr>;
using Spmat = Owned<rocsparse_spmat_descr, rocsparse_destroy_spmat_descr>;
using Dnmat = Owned<rocsparse_dnmat_descr, rocsparse_destroy_dnmat_descr>;

struct SparseHandle : Owned<rocsparse_handle, rocsparse_destroy_handle> {
    explicit SparseHandle(bool device_scalars = false) : Owned(rocsparse_create_handle) {
        if (device_scalars) rocsparse_set_pointer_mode(*this, rocsparse_pointer_mode_device);
    }
};

struct Descr : Owned<rocsparse_mat_descr, rocsparse_destroy_mat_descr> {
    explicit Descr(rocsparse_index_base base = zero) : Owned(rocsparse_create_mat_descr) {
        rocsparse_set_mat_index_base(*this, base);
    }
};

}  // namespace waveblas::clients::sparse
