#pragma once

#include <cstddef>

namespace waveblas::clients {

/// Converts to whichever pointer a parameter is, so that one call serves every precision.
class Pointer {
public:
    Pointer(std::nullptr_t = nullptr) {}
    Pointer(const void* address) : address_(const_cast<void*>(address)) {}

    template <class Owner>
        requires requires(const Owner& owner) { owner.data(); }
    Pointer(const Owner& owner) : Pointer(owner.data()) {}

    template <class T>
    operator T*() const {
        return static_cast<T*>(address_);
    }

private:
    void* address_ = nullptr;
};

}  // namespace waveblas::clients
