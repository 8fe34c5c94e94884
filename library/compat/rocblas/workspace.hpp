#pragma once

#include <rocblas/rocblas.h>

#include <memory>
#include <vector>

#include "common/session.hpp"

namespace waveblas::compat::rocblas {

/// rocBLAS's three kinds of workspace, on top of the native handle's own or borrowed scratch.
class Workspace {
public:
    enum class Kind { library_managed, user_managed, user_owned };

    [[nodiscard]] Kind kind() const { return kind_; }

    /// Each of these takes on its kind and frees the workspace that the library held. Freeing waits
    /// for the device, so during graph capture it is left to the next change.
    rocblas_status reset(const Session& session);
    rocblas_status fix_size(const Session& session, size_t bytes);
    rocblas_status borrow(const Session& session, void* memory, size_t bytes);

    bool size_query = false;

private:
    struct Free {
        void operator()(void* memory) const;
    };
    using Memory = std::unique_ptr<void, Free>;

    rocblas_status become(Kind kind, const Session& session, void* memory, size_t bytes);

    Kind kind_ = Kind::library_managed;
    bool may_hold_memory_ = true;  ///< False once a loan has replaced all of it.
    std::vector<Memory> fixed_;    ///< The last is in use if the kind is user_managed.
};

}  // namespace waveblas::compat::rocblas
