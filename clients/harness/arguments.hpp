// The scalars and views of one call, in the order of the native function's parameters.
#pragma once

#include <waveblas/waveblas.h>

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace waveblas::clients {

using View = std::variant<waveblas_scalar, waveblas_vector, waveblas_matrix, waveblas_sparse_vector,
                          waveblas_sparse_matrix, waveblas_result, std::uint32_t*, std::int64_t>;

struct Arguments {
    struct Argument {
        std::string_view name;
        View view;
    };

    waveblas_status (*function)(waveblas_handle, const Arguments&) = nullptr;
    std::vector<Argument> list = {};
    /// Any but the default is the handle's for the time of the call.
    waveblas_math_mode math_mode = WAVEBLAS_MATH_DEFAULT;

    waveblas_status call(waveblas_handle handle) const {
        if (math_mode == WAVEBLAS_MATH_DEFAULT) return function(handle, *this);
        waveblas_set_math_mode(handle, math_mode);
        const waveblas_status status = function(handle, *this);
        waveblas_set_math_mode(handle, WAVEBLAS_MATH_DEFAULT);
        return status;
    }

    [[nodiscard]] bool has(std::string_view name) const {
        return std::ranges::count(list, name, &Argument::name) != 0;
    }
    /// Throws std::logic_error if there is none of this name.
    View& operator[](std::string_view name) {
        const auto found = std::ranges::find(list, name, &Argument::name);
        if (found == list.end())
            throw std::logic_error("no argument is called " + std::string(name));
        return found->view;
    }

    template <class Kind>
    Kind& get(std::string_view name) {
        return std::get<Kind>((*this)[name]);
    }
    auto& scalar(std::string_view name) { return get<waveblas_scalar>(name); }
    auto& vector(std::string_view name) { return get<waveblas_vector>(name); }
    auto& matrix(std::string_view name) { return get<waveblas_matrix>(name); }
    auto& sparse_vector(std::string_view name) { return get<waveblas_sparse_vector>(name); }
    auto& sparse(std::string_view name) { return get<waveblas_sparse_matrix>(name); }
    auto& result(std::string_view name = "result") { return get<waveblas_result>(name); }
    auto& integer(std::string_view name) { return get<std::int64_t>(name); }

    /// Passes `first`, and then as many arguments as `callee` takes.
    template <class Answer, class First, class... Views>
    Answer pass_to(Answer (*callee)(First, Views...), First first) const {
        return [&]<std::size_t... i>(std::index_sequence<i...>) {
            return callee(first, at<Views>(i)...);
        }(std::index_sequence_for<Views...>{});
    }

private:
    template <class Kind>
    [[nodiscard]] Kind at(std::size_t position) const {
        using Stored = std::conditional_t<std::is_integral_v<Kind>, std::int64_t, Kind>;
        return static_cast<Kind>(std::get<Stored>(list.at(position).view));
    }
};

/// For Routine::call.
template <auto function>
waveblas_status native(waveblas_handle handle, const Arguments& arguments) {
    return arguments.pass_to(function, handle);
}

}  // namespace waveblas::clients
