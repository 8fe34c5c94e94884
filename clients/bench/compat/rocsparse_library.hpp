// librocsparse, as rocsparse-bench calls it.
#pragma once

#include <rocsparse/rocsparse.h>
#include <waveblas/waveblas.h>

#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>

#include "bench/compat/variant_call.hpp"
#include "common/operands/op.hpp"
#include "routines/common/flag_names.hpp"

namespace waveblas::clients {

/// Throws std::runtime_error unless `status` is success.
void check_rocsparse(rocsparse_status status, const std::string& function);

rocsparse_datatype rocsparse_type(std::int32_t type);
rocsparse_operation to_rocsparse(Op op);
rocsparse_index_base index_base(const waveblas_indexing& indexing);

/// The offsets or, in COO, the row indices.
inline const void* major_array(const waveblas_sparse_matrix& a) {
    return a.format == WAVEBLAS_COO ? a.row_indices : a.offsets;
}

inline const void* minor_array(const waveblas_sparse_matrix& a) {
    return a.format == WAVEBLAS_CSC ? a.row_indices : a.col_indices;
}

/// Shared, so that a Call can own it.
template <class Descriptor>
using Shared = std::shared_ptr<std::remove_pointer_t<Descriptor>>;

/// These keep a view's batch, but not its flags.
Shared<rocsparse_dnvec_descr> generic_descriptor(const waveblas_vector& x);
Shared<rocsparse_spmat_descr> generic_descriptor(const waveblas_sparse_matrix& a);
Shared<rocsparse_dnmat_descr> generic_descriptor(const waveblas_matrix& a, Order order);

/// Owns a handle, and the descriptor of a general matrix that typed functions take.
class Rocsparse {
public:
    explicit Rocsparse(int base);

    [[nodiscard]] rocsparse_handle handle() const { return handle_.get(); }
    [[nodiscard]] rocsparse_mat_descr descriptor() const { return descriptor_.get(); }

    /// Binds the handle and `arguments` to rocsparse_`name`. An int64_t is passed as a
    /// rocsparse_int.
    template <class... Arguments>
    [[nodiscard]] Call bind_untyped(const std::string& name, Arguments... arguments) const {
        return bind_variant<rocsparse_int, WAVEBLAS_BATCH_NONE>(
            check_rocsparse, "rocsparse_" + name, handle(), arguments...);
    }

    /// The same, for the s, d, c or z form of `name`.
    template <class... Arguments>
    [[nodiscard]] Call bind(waveblas_type type, const std::string& name,
                            Arguments... arguments) const {
        return bind_untyped(name_of(type_letters, type) + name, arguments...);
    }

private:
    Shared<rocsparse_handle> handle_;
    Shared<rocsparse_mat_descr> descriptor_;
};

}  // namespace waveblas::clients
