#include "routines/axpyi/case.hpp"

#include "harness/references/reference.hpp"

namespace waveblas::clients {

AxpyiCase::AxpyiCase(const AxpyiParameters& parameters)
    : op_x_(parameters.op_x),
      alpha_(parameters.alpha, parameters.vectors.type),
      beta_(parameters.beta.value_or(ScalarParameters{}), parameters.vectors.type),
      vectors_(parameters.vectors, alpha_.input_access(false),
               beta_.is_zero() ? Access::write : Access::update),
      arguments_{alpha_.view(), vectors_.x(op_x_),
                 parameters.beta ? std::optional(beta_.view()) : std::nullopt,
                 vectors_.y().vector()} {}

double AxpyiCase::floor_bytes() const {
    const double scaling = scales() ? output().vector_bytes(beta_.is_zero() ? 1 : 2) : 0;
    return scaling + (alpha_.is_zero() ? 0 : vectors_.bytes(scales() ? 0 : 2));
}

double AxpyiCase::flops() const {
    return static_cast<double>(2 * vectors_.entries() + (scales() ? arguments_.y.size : 0));
}

Mismatch AxpyiCase::compare(Snapshot& result) const {
    const IndexedOperands::Chains chains = vectors_.entries_by_position();
    const Format& format = output().format();
    const Tolerance lone(format, 2);
    return with_wide_type(format.type, [&]<class Wide>() {
        const auto alpha = to<Wide>(alpha_.value());
        return result.find([&](Position at, Element element) -> Mismatch {
            Wide x{};
            double scale = 0;
            std::int64_t terms = 0;
            for (auto entry = chains.first[at.row];
                 entry != IndexedOperands::no_entry && !alpha_.is_zero();
                 entry = chains.next[entry], ++terms) {
                const auto term = initial<Wide>(vectors_.values(), {.row = entry}, op_x_);
                x += term;
                scale += magnitude(term);
            }
            if (terms == 0 && !scales() && !result.takes_expectations()) {
                if (element == output().initial(at)) return std::nullopt;
                return result.complaint(at, "its first bits");
            }
            const Wide y =
                beta_.is_zero() ? Wide{} : to<Wide>(beta_.value()) * initial<Wide>(output(), at);
            // The size of a complex product is less than that of its terms, by a factor of up to 2.
            return (terms <= 1 ? lone : Tolerance(format, terms + 1))
                .check(result, at, element, alpha * x + y,
                       magnitude(alpha) * scale + format.parts * magnitude(y));
        });
    });
}

}  // namespace waveblas::clients
