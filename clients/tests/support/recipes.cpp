#include "tests/support/recipes.hpp"

#include "routines/common/routine.hpp"

namespace waveblas::clients {

void PrintTo(const Recipe& recipe, std::ostream* out) {
    *out << recipe.name;
}

std::vector<Recipe> all_recipes() {
    std::vector<Recipe> all;
    for (const Routine& routine : routines())
        all.insert(all.end(), routine.recipes.begin(), routine.recipes.end());
    return all;
}

std::vector<Recipe> capturable_recipes() {
    std::vector<Recipe> capturable = all_recipes();
    std::erase_if(capturable, [](const Recipe& recipe) { return recipe.answers_the_host; });
    return capturable;
}

testing::AssertionResult is_unchanged(const Case& routine, const Snapshot& before) {
    const Snapshot now = routine.snapshot();
    Mismatch found = now.changed_gap();
    if (!found) found = now.find_different([&](Position at) { return before.get(at); });
    return found ? testing::AssertionFailure() << *found : testing::AssertionSuccess();
}

}  // namespace waveblas::clients
