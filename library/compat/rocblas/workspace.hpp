#pragma once

#include <rocblas/rocblas.h>

#include <memory>

#include "common/session.hpp"

namespace waveblas::compat::rocblas {

/// rocBLAS's three kinds of workspace, on top of the native handle's own or borrowed scratch.
class Workspace {
public:
    enum class Kind { library_managed, user_managed, user_owned };

    [[nodiscard]] Kind kind() const { return kind_; }

    /// Each of these frees the workspace that the library holds, and then takes on its kind.
    rocblas_status reset(const Session& session);
    rocblas_status fix_size(const Session& session, size_t bytes);
    rocblas_status borrow(const Session& session, void* memory, size_t bytes);

    bool size_query = false;

private:
    struct Free {
        void operator()(void* memory) const { static_cast<void>(hipFree(memory)); }
    };

    Kind kind_ = Kind::library_managed;
    std::unique_ptr<void, Free> fixed_;
};

}  // namespace waveblas::compat::rocblas
