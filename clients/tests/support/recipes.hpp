// One small call for each routine, and for each way in which it uses scratch memory.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <memory>
#include <ostream>
#include <vector>

#include "tests/support/fixture.hpp"

namespace waveblas::clients {

/// Makes a case; the work and the scratch memory grow with `scale`.
struct Recipe {
    const char* name;
    std::unique_ptr<Case> (*make)(std::int64_t scale);
    bool answers_the_host = false;
};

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
