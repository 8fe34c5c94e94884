// The owner of every stream, event or graph, which tells a live handle from a stale or wild one.
#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>
#include <utility>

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
        const std::scoped_lock lock(mutex_);
        live_.emplace(*handle, std::move(object));
        return hipSuccess;
    }

    hipError_t check(Object* handle) {
        const std::scoped_lock lock(mutex_);
        return live_.contains(handle) ? hipSuccess : fail(hipErrorInvalidHandle, complaint_);
    }

    hipError_t destroy(Object* handle) {
        const std::scoped_lock lock(mutex_);
        return live_.erase(handle) == 1 ? hipSuccess : fail(hipErrorInvalidHandle, complaint_);
    }

    size_t count() {
        const std::scoped_lock lock(mutex_);
        return live_.size();
    }

    void destroy_all() {
        const std::scoped_lock lock(mutex_);
        live_.clear();
    }

private:
    const char* complaint_;
    std::mutex mutex_;
    std::unordered_map<Object*, std::unique_ptr<Object>> live_;
};

}  // namespace hip_host
