#include "rocblas/workspace.hpp"

#include <algorithm>

#include "common/relaxed_capture.hpp"
#include "rocblas/handle.hpp"
#include "rocblas/status.hpp"

namespace waveblas::compat::rocblas {

void Workspace::Free::operator()(void* memory) const {
    const RelaxedCapture relaxed;
    static_cast<void>(hipFree(memory));
}

Workspace::~Workspace() {
    for (Loan* loan : loans_) loan->lender = nullptr;
}

size_t Workspace::bytes() const {
    size_t total = 0;
    if (blocks_.front().data == nullptr) waveblas_get_workspace_size(session_.native(), &total);
    for (const Block& block : blocks_) total += block.bytes;
    return total;
}

rocblas_status Workspace::become(Kind kind, Block block) {
    if (!loans_.empty()) return rocblas_status_internal_error;
    if (const auto status = waveblas_set_workspace(session_.native(), block.data, block.bytes)) {
        return to_status(status, session_);
    }
    kind_ = kind;
    blocks_.assign({block});
    // Frameworks lend memory before every call, so going from one loan to the next must not wait.
    if (may_hold_memory_ && !session_.capturing()) {
        if (const auto status = waveblas_release_workspace(session_.native())) {
            return to_status(status, session_);
        }
        owned_.clear();
        may_hold_memory_ = false;
    }
    if (kind != Kind::user_owned) may_hold_memory_ = true;
    return rocblas_status_success;
}

rocblas_status Workspace::make_block(size_t bytes, Memory& memory) {
    if (!session_.device_is_current()) return rocblas_status_invalid_handle;
    owned_.reserve(owned_.size() + 1);
    void* data = nullptr;
    const RelaxedCapture relaxed;
    if (const auto status = to_status(hipMalloc(&data, bytes))) return status;
    memory.reset(data);
    return rocblas_status_success;
}

rocblas_status Workspace::reset() {
    return become(Kind::library_managed, {});
}

rocblas_status Workspace::allocate(Kind kind, size_t bytes) {
    Memory memory;
    if (const auto status = make_block(bytes, memory)) return status;
    const rocblas_status status = become(kind, {static_cast<char*>(memory.get()), bytes});
    if (blocks_.front().data == memory.get()) owned_.push_back(std::move(memory));
    return status;
}

rocblas_status Workspace::borrow(void* memory, size_t bytes) {
    return become(Kind::user_owned, {static_cast<char*>(memory), bytes});
}

/// An outgrown block stays, since queued work or a graph may use it. Doubling bounds the waste.
rocblas_status Workspace::grow(size_t bytes) {
    if (kind_ != Kind::library_managed) return rocblas_status_memory_error;
    size_t size = bytes;
    for (const Block& block : blocks_) {
        if (lent_of(block) == 0) size = std::max(size, 2 * block.bytes);
    }
    Memory memory;
    if (size == bytes || make_block(size, memory) != rocblas_status_success) {
        size = bytes;
        if (const auto status = make_block(size, memory)) return status;
    }
    blocks_.push_back({static_cast<char*>(memory.get()), size});
    owned_.push_back(std::move(memory));
    return rocblas_status_success;
}

size_t Workspace::lent_of(const Block& block) const {
    size_t end = 0;
    for (const Loan* loan : loans_) {
        if (loan->block == block.data) end = std::max(end, loan->end);
    }
    return end;
}

void Workspace::give_native_the_rest() const {
    const Block& shared = blocks_.front();
    const size_t lent = lent_of(shared);
    waveblas_set_workspace(session_.native(), shared.data + lent, shared.bytes - lent);
}

rocblas_status Workspace::lend(Loan& loan, size_t bytes) {
    const auto has_room = [&](const Block& block) { return block.bytes - lent_of(block) >= bytes; };
    if (std::ranges::none_of(blocks_, has_room)) {
        if (const auto status = grow(bytes)) return status;
    }
    const Block& block = *std::ranges::find_if(blocks_, has_room);
    const size_t begin = lent_of(block);
    loans_.push_back(&loan);
    loan = {this, block.data, begin, begin + bytes};
    give_native_the_rest();
    return rocblas_status_success;
}

void Workspace::take_back(const Loan& loan) {
    std::erase(loans_, &loan);
    give_native_the_rest();
}

}  // namespace waveblas::compat::rocblas

using namespace waveblas::compat::rocblas;

rocblas_status rocblas_start_device_memory_size_query(rocblas_handle handle) {
    if (handle == nullptr) return rocblas_status_invalid_handle;
    if (handle->workspace.size_query) return rocblas_status_size_query_mismatch;
    handle->workspace.size_query = 0;
    return rocblas_status_success;
}

rocblas_status rocblas_stop_device_memory_size_query(rocblas_handle handle, size_t* size) {
    if (handle == nullptr) return rocblas_status_invalid_handle;
    if (!handle->workspace.size_query) return rocblas_status_size_query_mismatch;
    if (size == nullptr) return rocblas_status_invalid_pointer;
    *size = *handle->workspace.size_query;
    handle->workspace.size_query.reset();
    return rocblas_status_success;
}

bool rocblas_is_device_memory_size_query(rocblas_handle handle) {
    return handle != nullptr && handle->workspace.size_query.has_value();
}

rocblas_status rocblas_get_device_memory_size(rocblas_handle handle, size_t* size) {
    if (handle == nullptr) return rocblas_status_invalid_handle;
    if (size == nullptr) return rocblas_status_invalid_pointer;
    *size = handle->workspace.bytes();
    return rocblas_status_success;
}

rocblas_status rocblas_set_device_memory_size(rocblas_handle handle, size_t size) {
    if (handle == nullptr) return rocblas_status_invalid_handle;
    if (size == 0) return handle->workspace.reset();
    if (size > SIZE_MAX - granule) return rocblas_status_memory_error;
    const size_t bytes = (size + granule - 1) / granule * granule;
    return with_handle(
        handle, [&] { return handle->workspace.allocate(Workspace::Kind::user_managed, bytes); });
}

rocblas_status rocblas_set_workspace(rocblas_handle handle, void* addr, size_t size) {
    if (handle == nullptr) return rocblas_status_invalid_handle;
    if (addr == nullptr || size == 0) return handle->workspace.reset();
    return handle->workspace.borrow(addr, size);
}

bool rocblas_is_managing_device_memory(rocblas_handle handle) {
    return handle != nullptr && handle->workspace.kind() == Workspace::Kind::library_managed;
}

bool rocblas_is_user_managing_device_memory(rocblas_handle handle) {
    return handle != nullptr && handle->workspace.kind() == Workspace::Kind::user_managed;
}
