#include "api/dispatch.hpp"

#include <algorithm>

#include "api/types.hpp"

namespace waveblas {
namespace {

std::string describe(const TypeTuple& types) {
    std::string text;
    for (const int32_t type : types) {
        if (type != 0) text += join(text.empty() ? "" : ", ", type_info(type).name);
    }
    return join("(", text, ")");
}

}  // namespace

size_t find_tuple(const char* columns, std::span<const TypeTuple> supported,
                  const TypeTuple& types) {
    const auto found = std::find(supported.begin(), supported.end(), types);
    if (found != supported.end()) return found - supported.begin();
    std::string list;
    for (const TypeTuple& tuple : supported) list += join(" ", describe(tuple));
    fail(WAVEBLAS_UNSUPPORTED_TYPES, "(", columns, ") is ", describe(types), "; supported are",
         list);
}

}  // namespace waveblas
