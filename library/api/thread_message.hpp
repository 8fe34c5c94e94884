#pragma once

#include <pthread.h>

#include <cstdlib>
#include <cstring>

namespace waveblas {

/// A static that holds a text for each thread. A thread-local string would be gone when `exit` runs
/// a program's destructors and atexit handlers, which may still call the library. This text is
/// freed after all of its thread's thread-locals, by code that outlasts a dlclose, and never by
/// `exit`.
class ThreadMessage {
public:
    [[nodiscard]] const char* get() const {
        if (!has_key_) return "the message is lost: the process has used up its pthread keys";
        const void* text = pthread_getspecific(key_);
        return text != nullptr ? static_cast<const char*>(text) : "";
    }

    /// If memory has run out, the text becomes empty.
    void set(const char* text) const {
        if (!has_key_) return;
        std::free(pthread_getspecific(key_));
        pthread_setspecific(key_, strdup(text));
    }

private:
    pthread_key_t key_{};
    bool has_key_ = pthread_key_create(&key_, std::free) == 0;
};

}  // namespace waveblas
