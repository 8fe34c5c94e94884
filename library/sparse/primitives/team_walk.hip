#include "sparse/primitives/team_walk.hpp"

#include <algorithm>
#include <cmath>

#include "sparse/primitives/row_team_tuning.hpp"

namespace waveblas {

RowTeams RowTeams::of(const Device& device, const TermPatterns& patterns, int64_t rows,
                      int64_t cols) {
    const RowTeamTuning& tuning = row_team_tuning.on(device);
    float width = Products<int>::count, products = 0, lefts = 0;
    for (int i = 0; i < patterns.count; ++i) {
        const TermPattern& term = patterns.terms[i];
        width = std::max(width, term.mean_right());
        products += term.mean_products();
        lefts += term.mean_left();
    }
    width = std::max({width, products / (places_per_lane * tuning.most_load),
                      static_cast<float>(device.processors * tuning.filling_threads) /
                          static_cast<float>(rows)});
    const int size_log2 =
        ceil_log2(static_cast<int>(std::ceil(std::min<float>(width, device.wavefront))));
    const float mean_steps = lefts + products / static_cast<float>(1 << size_log2);
    const float steps =
        std::clamp<float>(tuning.patience * mean_steps, tuning.least_steps, tuning.most_steps);
    return {size_log2, patterns.are_narrow(cols) ? static_cast<int>(steps) : 0};
}

}  // namespace waveblas
