// Every mnemonic that the emulator knows.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "core/lanewise.hpp"
#include "core/uniform.hpp"

namespace waveblas::emulator {

/// `names` holds all spellings of an instruction, with spaces between them. NAME:clamp defines
/// the form with that modifier. A * stands for the suffix that was last set.
class Table {
public:
    void add(std::string_view names, const Definition& definition);

    template <class Lambda>
    void scalar(std::string_view names, Lambda /*compute*/, u32 variant = 0) {
        add(names, define_uniform(&Lambda::operator(), variant));
    }

    template <class Lambda>
    void vector(std::string_view names, Lambda /*compute_lane*/, u32 variant = 0) {
        add(names, define_lanewise(&Lambda::operator(), variant));
    }

    /// Like `vector`, for an instruction whose variant is the value of a modifier.
    template <class Lambda>
    void vector(std::string_view names, Lambda /*compute_lane*/, Binder bind) {
        Definition definition = define_lanewise(&Lambda::operator(), 0);
        definition.bind = bind;
        add(names, definition);
    }

    void set_suffix(std::string_view suffix) { suffix_ = suffix; }

    /// Null if there is none.
    [[nodiscard]] const Definition* find(const std::string& mnemonic) const;

private:
    std::unordered_map<std::string, Definition> definitions_;
    std::string suffix_;
};

const Table& instruction_table();

// The files of instructions/.
void add_atomics(Table& table);
void add_comparisons(Table& table);
void add_control(Table& table);
void add_cross_lane(Table& table);
void add_floating_point(Table& table);
void add_integer(Table& table);
void add_matrix(Table& table);
void add_memory(Table& table);
void add_scalar(Table& table);
void add_scalar_memory(Table& table);

}  // namespace waveblas::emulator
