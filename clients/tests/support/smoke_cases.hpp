// The fixture of tests that run the smoke cases of every routine.
#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <ostream>
#include <vector>

#include "tests/support/fixture.hpp"

namespace waveblas::clients {

struct SmokeCall {
    const Routine* routine;
    SmokeCase smoke;
    bool has_host_result = false;

    [[nodiscard]] std::unique_ptr<Case> make(std::int64_t scale = 1) const {
        Parameters parameters = smoke.parameters(scale);
        if (has_host_result) parameters.result_kind = WAVEBLAS_RESULT_HOST;
        return std::make_unique<Case>(routine->name, parameters);
    }
    [[nodiscard]] bool waits() const { return has_host_result || routine->has(Operand::findings); }
};

inline void PrintTo(const SmokeCall& call, std::ostream* out) {
    *out << call.smoke.name << (call.has_host_result ? "_to_host" : "");
}

/// A case with a result comes twice: with that on the device, and on the host.
inline std::vector<SmokeCall> smoke_calls() {
    std::vector<SmokeCall> all;
    for (const Routine& routine : routines()) {
        for (const SmokeCase& smoke : routine.smoke_cases) {
            all.push_back({&routine, smoke});
            if (routine.has(Operand::result)) all.push_back({&routine, smoke, true});
        }
    }
    return all;
}

inline std::vector<SmokeCall> smoke_calls_that(bool wait) {
    std::vector<SmokeCall> chosen = smoke_calls();
    std::erase_if(chosen, [&](const SmokeCall& call) { return call.waits() != wait; });
    return chosen;
}

class SmokeTest : public DeviceTest, public testing::WithParamInterface<SmokeCall> {
protected:
    static std::unique_ptr<Case> make(std::int64_t scale = 1) { return GetParam().make(scale); }
};

}  // namespace waveblas::clients
