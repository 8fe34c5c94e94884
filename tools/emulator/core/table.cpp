#include "core/table.hpp"

#include <stdexcept>

namespace waveblas::emulator {

void Table::add(std::string_view names, const Definition& definition) {
    for (size_t first = 0; first < names.size();) {
        std::string name(names.substr(first, names.find(' ', first) - first));
        first += name.size() + 1;
        if (const size_t star = name.find('*'); star != std::string::npos)
            name.replace(star, 1, suffix_);
        if (!definitions_.emplace(name, definition).second)
            throw std::logic_error(name + " is defined twice");
    }
}

const Definition* Table::find(const std::string& mnemonic) const {
    const auto found = definitions_.find(mnemonic);
    return found == definitions_.end() ? nullptr : &found->second;
}

const Table& instruction_table() {
    // Never destroyed, since a program may launch kernels while it exits.
    static const Table* const complete = [] {
        auto* table = new Table;
        for (const auto add_family :
             {add_atomics, add_comparisons, add_control, add_cross_lane, add_floating_point,
              add_integer, add_matrix, add_memory, add_scalar, add_scalar_memory})
            add_family(*table);
        return table;
    }();
    return *complete;
}

}  // namespace waveblas::emulator
