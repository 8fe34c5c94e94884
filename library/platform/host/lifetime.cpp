#include "lifetime.hpp"

namespace hip_host {

constinit std::mutex tables_mutex;

namespace {

[[gnu::constructor]] void hold_tables_across_forks() {
    const auto unlock = [] { tables_mutex.unlock(); };
    pthread_atfork([] { tables_mutex.lock(); }, unlock, unlock);
}

}  // namespace
}  // namespace hip_host
