#include "routines/axpyi/case.hpp"

#include "common/references/reference.hpp"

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

template <class Wide>
Wide AxpyiCase::scaled_y(Position at) const {
    if (beta_.is_zero()) return {};
    const Wide product = to<Wide>(beta_.value()) * initial<Wide>(output(), at);
    const Format& format = output().format();
    if (compute_type(format.type) == format.type) return product;
    // A narrow `y` is stored between the two steps, so the f32 product is rounded once more.
    return to<Wide>(format.decode(format.encode(static_cast<float>(std::real(product)))));
}

Mismatch AxpyiCase::compare(Snapshot& result) const {
    const auto entry_at = vectors_.entry_at_each_position();
    const Tolerance tolerance(output().format(), 2);
    return with_wide_type(output().format().type, [&]<class Wide>() {
        const auto alpha = to<Wide>(alpha_.value());
        return result.find([&](Position at, Element element) -> Mismatch {
            const std::int64_t entry = entry_at[at.row];
            const bool adds = entry != IndexedOperands::no_entry && !alpha_.is_zero();
            if (!adds && !scales() && !result.takes_expectations()) {
                if (element == output().initial(at)) return std::nullopt;
                return result.complaint(at, "its first bits");
            }
            const Wide x = adds ? initial<Wide>(vectors_.values(), {.row = entry}, op_x_) : Wide{};
            const Wide y = scaled_y<Wide>(at);
            // The size of a complex product is less than that of its terms, by a factor of up to 2.
            return tolerance.check(
                result, at, element, alpha * x + y,
                magnitude(alpha) * magnitude(x) + output().format().parts * magnitude(y));
        });
    });
}

}  // namespace waveblas::clients
