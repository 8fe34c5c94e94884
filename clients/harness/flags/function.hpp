// The names that -f takes.
#pragma once

#include <waveblas/waveblas.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "harness/names.hpp"

namespace waveblas::clients {

inline const Names<waveblas_format> format_names = {
    {"csr", WAVEBLAS_CSR},           {"csc", WAVEBLAS_CSC}, {"coo", WAVEBLAS_COO},
    {"bsr", WAVEBLAS_BSR},           {"bsc", WAVEBLAS_BSC}, {"ell", WAVEBLAS_ELL},
    {"ellc", WAVEBLAS_ELL_BY_COLUMN}};

/// The first few of the formats.
enum Formats : std::uint8_t { compressed = 2, unpadded = 3, with_blocks = 5, all_formats = 7 };

struct Problem;

/// One form of a routine.
struct Function {
    std::string name;
    waveblas_batch_kind batch = WAVEBLAS_BATCH_NONE;
    bool is_ex = false;
    waveblas_format format = WAVEBLAS_CSR;
    bool is_generic = false;  ///< In rocSPARSE, it takes descriptors and any index types.
    waveblas_format new_format = WAVEBLAS_CSR;  ///< Of a conversion between sparse matrices.
    /// For a name of BLAS's that stands for a special case: sets the flags that make it that case.
    /// A second call changes nothing.
    void (*imply)(Problem&) = nullptr;
};

using Functions = std::vector<Function>;

/// `stem`, `stem_batched` and `stem_strided_batched`.
inline Functions batch_forms(const std::string& stem, void (*imply)(Problem&) = nullptr) {
    return {{.name = stem, .imply = imply},
            {.name = stem + "_batched", .batch = WAVEBLAS_BATCH_POINTERS, .imply = imply},
            {.name = stem + "_strided_batched", .batch = WAVEBLAS_BATCH_STRIDED, .imply = imply}};
}

/// The three batch forms, and each again with `_ex`.
inline Functions batch_and_ex_forms(const std::string& stem) {
    Functions forms = batch_forms(stem);
    for (const Function& typed : batch_forms(stem)) {
        forms.push_back({typed.name + "_ex", typed.batch, true});
    }
    return forms;
}

/// `suffix` after the name of each format. A sparse output has that format too.
inline Functions format_forms(const std::string& suffix, Formats formats = unpadded,
                              waveblas_batch_kind batch = WAVEBLAS_BATCH_NONE) {
    Functions forms;
    for (const auto& [name, format] : std::span(format_names).first(formats))
        forms.push_back(
            {.name = name + suffix, .batch = batch, .format = format, .new_format = format});
    return forms;
}

/// `prefix` before each of csr, csc and coo.
inline Functions forms_ending_in_formats(const std::string& prefix) {
    Functions forms = format_forms("");
    for (Function& form : forms) form.name.insert(0, prefix);
    return forms;
}

inline Functions operator+(Functions first, const Functions& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

// Each tool has a table of routines, whose entries list their `functions`.

template <class Entry>
std::vector<std::string> function_names(const std::vector<Entry>& routines) {
    std::vector<std::string> names;
    for (const Entry& routine : routines) {
        for (const Function& function : routine.functions) names.push_back(function.name);
    }
    return names;
}

template <class Entry>
struct FoundFunction {
    const Entry* routine = nullptr;  ///< Null if no routine has the name.
    Function function = {};
};

template <class Entry>
FoundFunction<Entry> find_function(const std::vector<Entry>& routines, std::string_view name) {
    for (const Entry& routine : routines) {
        const auto found = std::ranges::find(routine.functions, name, &Function::name);
        if (found != routine.functions.end()) return {&routine, *found};
    }
    return {};
}

}  // namespace waveblas::clients
