// The owner of every stream, event or graph, which tells a live handle from a stale or wild one.
#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "lifetime.hpp"
#include "runtime.hpp"

namespace hip_host {

template <class Object>
class Handles {
public:
    /// `complaint` is the cause of the error that a bad handle gets.
    explicit Handles(const char* complaint) : complaint_(complaint) {}

    hipError_t create(Object** handle, Object value) {
        if (handle == nullptr) return null_argument();
        auto object = std::make_unique<Object>(std::move(value));
        *handle = object.get();
        const std::scoped_lock lock(tables_mutex);
        live_->emplace(*handle, std::move(object));
        return hipSuccess;
    }

    hipError_t check(Object* handle) {
        const std::scoped_lock lock(tables_mutex);
        return live_->contains(handle) ? hipSuccess : fail(hipErrorInvalidHandle, complaint_);
    }

    // An object is destroyed outside the lock, since it may free memory or call the program back.
    hipError_t destroy(Object* handle) {
        typename Table::node_type doomed;
        const std::scoped_lock lock(tables_mutex);
        doomed = live_->extract(handle);
        return doomed ? hipSuccess : fail(hipErrorInvalidHandle, complaint_);
    }

    size_t count() {
        const std::scoped_lock lock(tables_mutex);
        return live_->size();
    }

    void destroy_all() {
        Table doomed;
        const std::scoped_lock lock(tables_mutex);
        doomed.swap(*live_);
    }

private:
    using Table = std::unordered_map<Object*, std::unique_ptr<Object>>;

    const char* complaint_;
    Immortal<Table> live_;
};

}  // namespace hip_host
