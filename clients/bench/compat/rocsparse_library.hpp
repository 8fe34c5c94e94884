// librocsparse, as rocsparse-bench calls it.
#pragma once

#include <waveblas/waveblas.h>

#include <memory>
#include <string_view>
#include <vector>

#include "bench/timing.hpp"
#include "call_tables/rocsparse.hpp"
#include "harness/flags/flag_names.hpp"

namespace waveblas::clients {

/// Throws std::runtime_error unless `status` is success.
void check_rocsparse(rocsparse_status status, const char* function);

rocsparse_operation to_rocsparse(Op op);

/// The sizes and arrays of a typed routine's sparse matrix.
sparse::Arguments arguments_of(const waveblas_sparse_matrix& a);

/// A handle for calls in one type and index base. It owns the descriptors and buffers that it
/// makes.
class Rocsparse {
public:
    Rocsparse(waveblas_type type, int base);

    /// These keep a view's batch, but not its flags.
    rocsparse_dnvec_descr describe(const waveblas_vector& x);
    rocsparse_spmat_descr describe(const waveblas_sparse_matrix& a);
    rocsparse_dnmat_descr describe(const waveblas_matrix& a, Order order);

    /// Adds the handle, the type, the base and the descriptor of a general matrix to `arguments`.
    [[nodiscard]] Call bind(std::string_view family, sparse::Arguments arguments) const;

    /// Adds to `arguments` a temp_buffer of the size that a call of `family` asks for.
    sparse::Arguments with_buffer(std::string_view family, sparse::Arguments arguments);

private:
    /// Returns what `create` makes, and destroys it with this object.
    template <class Object, class... Parameters, class Destroy, class... Given>
    Object* own(const char* name, rocsparse_status (*create)(Object**, Parameters...),
                Destroy destroy, Given... given) {
        Object* object = nullptr;
        check_rocsparse(create(&object, given...), name);
        owned_.emplace_back(object, destroy);
        return object;
    }

    rocsparse_datatype type_;
    rocsparse_index_base base_;
    std::vector<std::shared_ptr<void>> owned_;
    rocsparse_handle handle_;
    rocsparse_mat_descr descriptor_;
    size_t buffer_bytes_ = 0;
};

}  // namespace waveblas::clients
