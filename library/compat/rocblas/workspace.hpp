#pragma once

#include <rocblas/rocblas.h>

#include <memory>
#include <optional>
#include <vector>

#include "common/session.hpp"

namespace waveblas::compat::rocblas {

/// Sizes of workspace are rounded up to a multiple of this.
inline constexpr size_t granule = 64;

/// rocBLAS's three kinds of workspace, on top of the native handle's own or borrowed scratch.
class Workspace {
public:
    enum class Kind { library_managed, user_managed, user_owned };

    /// Memory that the caller has borrowed, and that the native handle may not use meanwhile.
    struct Loan {
        Workspace* lender = nullptr;  ///< Null once that is gone.
        char* block = nullptr;
        size_t begin = 0, end = 0;  ///< Within the block.
    };

    explicit Workspace(const Session& session) : session_(session) {}
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace();

    [[nodiscard]] Kind kind() const { return kind_; }
    [[nodiscard]] size_t bytes() const;

    /// Each of these takes on its kind and frees the workspace that the library held. Freeing waits
    /// for the device, so during graph capture it is left to the next change.
    rocblas_status reset();
    rocblas_status allocate(Kind kind, size_t bytes);
    rocblas_status borrow(void* memory, size_t bytes);

    /// Only a library-managed workspace grows to make room. Loans may end in any order.
    rocblas_status lend(Loan& loan, size_t bytes);
    void take_back(const Loan& loan);

    /// The largest need so far, while a size query is active.
    std::optional<size_t> size_query;

private:
    struct Block {
        char* data = nullptr;
        size_t bytes = 0;
    };
    struct Free {
        void operator()(void* memory) const;
    };
    using Memory = std::unique_ptr<void, Free>;

    rocblas_status become(Kind kind, Block block);
    rocblas_status make_block(size_t bytes, Memory& memory);
    rocblas_status grow(size_t bytes);
    [[nodiscard]] size_t lent_of(const Block& block) const;
    void give_native_the_rest() const;

    const Session& session_;
    Kind kind_ = Kind::library_managed;
    bool may_hold_memory_ = true;  ///< False once the caller's memory has replaced all of it.
    /// The first, which may be empty, is shared with the native handle. Others are only for loans.
    std::vector<Block> blocks_{Block{}};
    std::vector<Memory> owned_;
    std::vector<Loan*> loans_;
};

}  // namespace waveblas::compat::rocblas
