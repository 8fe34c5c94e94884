// State that serves calls at any point of a process's life: from atexit, from the destructor of a
// static or a thread-local, and in a child after fork. So no static or thread-local of the runtime
// may have a destructor, and none that is local to a function may need a guard.
#pragma once

#include <pthread.h>

#include <mutex>
#include <system_error>

namespace hip_host {

/// Guards the runtime's tables. A fork waits for it, so a child finds it free and the tables whole.
/// Whoever holds it must run no code of the program's.
extern std::mutex tables_mutex;

/// A static that is never destroyed. What it owns stays reachable, so a leak checker is content.
template <class T>
class Immortal {
public:
    T* operator->() const { return object_; }
    T& operator*() const { return *object_; }

private:
    T* object_ = new T();
};

/// A static with a `T` for each thread. That is destroyed after all of the thread's thread-locals,
/// and made anew if it is needed after that. `exit` destroys none.
template <class T>
class PerThread {
public:
    PerThread() {
        const auto destroy = [](void* object) { delete static_cast<T*>(object); };
        if (const int error = pthread_key_create(&key_, destroy))
            throw std::system_error(error, std::generic_category(), "pthread_key_create");
    }

    T& operator*() const {
        auto* object = static_cast<T*>(pthread_getspecific(key_));
        if (object == nullptr) pthread_setspecific(key_, object = new T());
        return *object;
    }

private:
    pthread_key_t key_{};
};

}  // namespace hip_host
