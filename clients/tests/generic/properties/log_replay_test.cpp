// Each line of the bench log replays the random call that wrote it.

#include <algorithm>

#include "tests/bench/bench_fixture.hpp"
#include "tests/generic/properties/draws.hpp"

namespace waveblas::clients::log_replay_test {
namespace {

using LogReplay = Bench;

/// A line that dropped one of these would still replay as itself.
std::vector<std::string> traits_of(const DrawnCase& call) {
    const Problem p = call.problem();
    const bool is_complex = format_of(p.precision().value_or(WAVEBLAS_F32)).is_complex();
    std::vector<std::string> traits;
    const bool is_in_name = call.family == "ger" && !p.conjugate_x();
    if (is_complex && (p.conjugate_x() || p.conjugate_y()))
        traits.emplace_back(is_in_name ? "gerc" : "--conjugate_");
    for (const auto& form : {p.form_a(), p.form_b(), p.form_c(), p.form_x(), p.form_y()}) {
        // A reduction has no output to follow, so its first input names the function.
        const bool is_reduction = std::ranges::count(call.arguments, "--result") > 0;
        if (form && form != p.function.batch && !is_reduction) traits.emplace_back("--form_");
    }
    if (p.result_kind() == WAVEBLAS_RESULT_HOST) traits.emplace_back("--result host");
    if (!p.result_kind()) traits.emplace_back("--result none");
    if (p.unit_diagonal()) traits.emplace_back("--diag U");
    if (p.storage() != Storage::full) traits.emplace_back("--storage");
    if (p.symmetry() != Symmetry::general) traits.emplace_back("--kind");
    if (p.transposed_blocks()) traits.emplace_back("--direction 1");
    if (p.counts() == Counts::absent) traits.emplace_back("--counts absent");
    if (p.in_place() != InPlace::none) traits.emplace_back("--in_place");
    if (p.out_of_place()) traits.emplace_back("--outofplace");
    if (p.triangle() != Triangle::whole) traits.emplace_back("--uplo");
    if (conjugates(p.op_c())) traits.emplace_back("--transposeC");
    if (p.math_mode() == WAVEBLAS_MATH_TF32) traits.emplace_back("--math_mode 1");
    if (p.unknown_entries()) traits.emplace_back("--unknown_entries");
    if (p.first_position() == 0) traits.emplace_back("--first_position 0");
    // The bench passes geam null for an input whose scalar is 0, and that scalar needs no reading.
    const auto is_zero = [](const ScalarFlags& s) {
        return s.real() == 0 && s.imag().value_or(0) == 0;
    };
    const bool reads_no_scalar = call.family == "geam" && is_zero(p.alpha) && is_zero(p.beta);
    if (p.device_scalars() && !reads_no_scalar) traits.emplace_back("--pointer_mode device");
    return traits;
}

TEST_F(LogReplay, EveryRoutine) {
    for (std::int64_t number = 0; number < 600; ++number) {
        const DrawnCase drawn = draw_case(/*seed=*/3, number);
        // One without operands makes many calls, and findings are not logged.
        const Problem problem = drawn.problem();
        const Routine& routine = routine_of(problem);
        if (routine.operands.empty() || routine.has(Operand::findings)) continue;
        SCOPED_TRACE(drawn.command());
        const std::vector<std::string> lines = log_of(*drawn.build());
        ASSERT_FALSE(lines.empty());
        for (const std::string& trait : traits_of(drawn))
            EXPECT_TRUE(contains(lines.back(), trait));

        for (const std::string& line : lines) {
            const std::vector<std::string> words = split(line, ' ');
            const DrawnCase replay{drawn.family, {words.begin() + 1, words.end()}};
            EXPECT_NO_THROW(EXPECT_EQ(log_of(*replay.build()), std::vector{line})) << line;
        }
    }
}

}  // namespace
}  // namespace waveblas::clients::log_replay_test
