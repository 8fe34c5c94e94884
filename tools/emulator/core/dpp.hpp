#pragma once

#include <memory>

#include "core/statement.hpp"

namespace waveblas::emulator {

/// Data-parallel primitives: modifiers by which a lane takes its first source from another lane.
struct Dpp {
    /// Null if the statement has none.
    static std::shared_ptr<const Dpp> take_from(Statement& statement);

    /// Gives 0 to a lane whose source is disabled or does not exist.
    [[nodiscard]] Register move(const Wavefront& wave, const Register& words) const;

    [[nodiscard]] u64 written_lanes(const Wavefront& wave) const;
    [[nodiscard]] bool has_source(const Wavefront& wave, int lane) const;

    std::array<int, most_lanes> sources{};  ///< Negative for none.
    u64 selected = 0;                       ///< By the masks of rows and banks.
    bool writes_zeros = false;              ///< Else a lane without a source keeps its old value.
    bool reads_disabled = false;
};

}  // namespace waveblas::emulator
