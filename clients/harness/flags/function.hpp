// The names that -f takes.
#pragma once

#include <waveblas/waveblas.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace waveblas::clients {

/// One form of a routine.
struct Function {
    std::string name;
    waveblas_batch_kind batch = WAVEBLAS_BATCH_NONE;
    bool is_ex = false;
    waveblas_format format = WAVEBLAS_CSR;
    bool is_generic = false;  ///< In rocSPARSE, it takes descriptors and any index types.
    waveblas_format new_format = WAVEBLAS_CSR;  ///< Of a conversion between sparse matrices.
};

using Functions = std::vector<Function>;

/// `stem`, `stem_batched` and `stem_strided_batched`.
inline Functions batch_forms(const std::string& stem) {
    return {{stem},
            {stem + "_batched", WAVEBLAS_BATCH_POINTERS},
            {stem + "_strided_batched", WAVEBLAS_BATCH_STRIDED}};
}

/// The three batch forms, and each again with `_ex`.
inline Functions batch_and_ex_forms(const std::string& stem) {
    Functions forms = batch_forms(stem);
    for (const Function& typed : batch_forms(stem)) {
        forms.push_back({typed.name + "_ex", typed.batch, true});
    }
    return forms;
}

/// `suffix` after each of csr, csc and coo.
inline Functions format_forms(const std::string& suffix,
                              waveblas_batch_kind batch = WAVEBLAS_BATCH_NONE) {
    return {{.name = "csr" + suffix, .batch = batch, .format = WAVEBLAS_CSR},
            {.name = "csc" + suffix, .batch = batch, .format = WAVEBLAS_CSC},
            {.name = "coo" + suffix, .batch = batch, .format = WAVEBLAS_COO}};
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
