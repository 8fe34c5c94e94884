// Calls one of a routine's many variants, by name. They differ only in the types that their
// pointers point to, the width of their integers and the batch arguments that they have, so one
// list of arguments serves them all.
#pragma once

#include <dlfcn.h>
#include <waveblas/waveblas.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>

#include "bench/timing.hpp"

namespace waveblas::clients {

/// Passed to strided variants only, and always in 64 bits.
struct Stride {
    waveblas_batch of;
};

/// Passed to batched and strided variants only.
struct BatchCount {
    waveblas_batch of;
};

/// A tuple of what the variant takes for this argument. Any int64_t becomes an `Integer`.
template <class Integer, waveblas_batch_kind form, class Argument>
auto as_passed(Argument argument) {
    constexpr bool is_stride = std::is_same_v<Argument, Stride>;
    constexpr bool is_count = std::is_same_v<Argument, BatchCount>;
    if constexpr (is_stride && form == WAVEBLAS_BATCH_STRIDED) {
        return std::tuple(argument.of.stride);
    } else if constexpr (is_count && form != WAVEBLAS_BATCH_NONE) {
        return std::tuple(static_cast<Integer>(argument.of.count));
    } else if constexpr (is_stride || is_count) {
        return std::tuple();
    } else if constexpr (std::is_same_v<Argument, std::int64_t>) {
        return std::tuple(static_cast<Integer>(argument));
    } else {
        return std::tuple(argument);
    }
}

/// `check` receives the status of each call, and the function's name.
template <class Integer, waveblas_batch_kind form, class Status, class... Arguments>
Call bind_variant(void (*check)(Status, const std::string&), const std::string& name,
                  Arguments... arguments) {
    void* const symbol = dlsym(RTLD_DEFAULT, name.c_str());
    if (symbol == nullptr) throw std::runtime_error("the library has no function " + name);
    const auto bind = [&]<class... Passed>(Passed... passed) -> Call {
        const auto function = reinterpret_cast<Status (*)(Passed...)>(symbol);
        return [=] { check(function(passed...), name); };
    };
    return std::apply(bind, std::tuple_cat(as_passed<Integer, form>(arguments)...));
}

}  // namespace waveblas::clients
