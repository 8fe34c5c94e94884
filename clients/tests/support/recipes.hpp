// The fixture of tests that run the recipes of every routine.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <memory>
#include <ostream>
#include <vector>

#include "routines/common/recipe.hpp"
#include "tests/support/fixture.hpp"

namespace waveblas::clients {

void PrintTo(const Recipe& recipe, std::ostream* out);

std::vector<Recipe> all_recipes();
std::vector<Recipe> capturable_recipes();

class RecipeTest : public DeviceTest, public testing::WithParamInterface<Recipe> {
protected:
    static std::unique_ptr<Case> make(std::int64_t scale = 1) { return GetParam().make(scale); }
};

/// Whether the output of `routine` and its surroundings have the bits that they had `before`.
testing::AssertionResult is_unchanged(const Case& routine, const Snapshot& before);

}  // namespace waveblas::clients
