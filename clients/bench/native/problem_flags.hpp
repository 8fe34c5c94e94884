// The flags of waveblas-bench that describe one call.
#pragma once

#include <string>
#include <vector>

#include "bench/flag_parser.hpp"
#include "harness/flags/flag_names.hpp"
#include "harness/flags/problem.hpp"

namespace waveblas::clients {

class ProblemFlags {
public:
    explicit ProblemFlags(FlagParser& parser);
    ProblemFlags(const ProblemFlags&) = delete;
    ProblemFlags& operator=(const ProblemFlags&) = delete;

    /// -f, which all the others need.
    [[nodiscard]] Flag function() const { return function_; }

    /// After parsing.
    [[nodiscard]] Problem problem() const;

    /// Restores the defaults, so that the parser can read another command.
    void clear();

private:
    /// Makes the flag need -f.
    Flag of_call(Flag flag);

    template <class Target>
    Flag size(const std::string& names, Target& target, const std::string& help, double least = 0);

    void add_types();
    void add_sizes();
    void add_scalars();
    void add_layouts();
    void add_sparsity();

    FlagParser& parser_;
    Problem problem_;
    Flag function_;
    Flag entries_;
};

}  // namespace waveblas::clients
