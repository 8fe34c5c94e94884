// Either way the call must leave `a * u = v`. Where the columns are too many to test one by one,
// groups of them are added up with random signs, and their errors then add up like a random walk.
#include "harness/references/triangular.hpp"

#include <fmt/format.h>

#include <optional>
#include <vector>

#include "harness/references/inputs.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;

template <class Wide>
class TriangularRelation {
public:
    TriangularRelation(const Case& call, Snapshot& result, WithTriangle action,
                       std::string_view given)
        : result_(result),
          turn_(call.parameters().side == Side::left ? Op::none : Op::transpose),
          shape_(stored_shape(turn_, result.shape())),
          solves_(action == WithTriangle::solve),
          alpha_(call.arguments().has("alpha") ? scalar_of<Wide>(call, "alpha") : 1),
          a_(call, "a", transposes(turn_) ? then_transposed(call.op("a")) : call.op("a")),
          signs_(Random(call.parameters().seed).fork(-1)),
          // Alpha rounds once, and a complex division several times.
          tolerance_(result.format(), a_.longest_row() + 6) {
        if (!given.empty()) given_.emplace(call, given);
        const double products = static_cast<double>(result.shape().rows * result.shape().cols) *
                                static_cast<double>(shape_.members * a_.longest_row());
        width_ = static_cast<int64_t>(std::clamp(std::ceil(products / most_products), 1.0, 256.0));
    }

    [[nodiscard]] Mismatch compare() const {
        const int64_t across = (shape_.cols - 1) / (width_ * groups_per_task) + 1;
        const int64_t tasks = shape_.members * across;
        // The cores share either the tasks, or the rows of each.
        return parallel_find(
            tasks, tasks < 32 ? tasks : 1 + tasks / 256, [&](int64_t first, int64_t last) {
                Mismatch found;
                for (int64_t task = first; !found && task < last; ++task)
                    found =
                        compare_columns(task / across, task % across * width_ * groups_per_task);
                return found;
            });
    }

    void fill_in() const {
        parallel_for(shape_.members * shape_.cols, 1, [&](int64_t first, int64_t last) {
            for (int64_t i = first; i < last; ++i) fill_in({0, i % shape_.cols, i / shape_.cols});
        });
    }

private:
    static constexpr double most_products = 0x1p27;
    static constexpr int64_t groups_per_task = 64;

    [[nodiscard]] Wide given(Position at) const {
        return given_ ? alpha_ * (*given_)(stored_position(turn_, at))
                      : Wide(at.row == at.col ? 1 : 0);
    }

    [[nodiscard]] Wide found(Position at) const {
        return decoded<Wide>(result_, stored_position(turn_, at));
    }

    /// Over the group that starts `at`.
    [[nodiscard]] Sum<Wide> signed_sum(Position at, bool of_results) const {
        Sum<Wide> sum;
        for (const int64_t end = std::min(at.col + width_, shape_.cols); at.col < end; ++at.col) {
            const Wide element = of_results ? found(at) : given(at);
            sum += product(signs_.below(2, at.col) == 0 ? element : -element);
        }
        return sum;
    }

    [[nodiscard]] Mismatch compare_columns(int64_t member, int64_t left) const {
        const int64_t groups = std::min(groups_per_task, (shape_.cols - left - 1) / width_ + 1);
        std::vector<Sum<Wide>> u(shape_.rows * groups);
        parallel_for(std::ssize(u), 1 + element_grain / width_, [&](int64_t first, int64_t last) {
            for (int64_t i = first; i < last; ++i)
                u[i] = signed_sum({i / groups, left + i % groups * width_, member}, solves_);
        });
        const auto compare_rows = [&](int64_t first, int64_t last) -> Mismatch {
            for (int64_t row = first; row < last; ++row) {
                std::vector<Sum<Wide>> sums(groups);
                const Span terms = a_.nonzero_cols(row);
                for (int64_t term = terms.begin; term < terms.end; ++term) {
                    const Wide a = a_({row, term, member});
                    for (int64_t group = 0; group < groups; ++group) {
                        sums[group].value += a * u[term * groups + group].value;
                        sums[group].squares +=
                            magnitude(a) * magnitude(a) * u[term * groups + group].squares;
                    }
                }
                for (int64_t group = 0; group < groups; ++group) {
                    if (Mismatch fault = judge({row, left + group * width_, member}, sums[group]))
                        return fault;
                }
            }
            return std::nullopt;
        };
        return parallel_find(shape_.rows, 1 + element_grain / (groups * a_.longest_row()),
                             compare_rows);
    }

    [[nodiscard]] Mismatch judge(Position at, const Sum<Wide>& a_times_u) const {
        const Sum<Wide> v = signed_sum(at, !solves_);
        const double error = magnitude(a_times_u.value - v.value);
        const double allowed =
            tolerance_.allowance(0, 2 * std::sqrt(a_times_u.squares + v.squares));
        if (std::isfinite(allowed) && error <= allowed) return std::nullopt;
        return result_.complaint(stored_position(turn_, at),
                                 fmt::format("a residual within {:.2g} over {} columns, not {:.2g}",
                                             allowed, width_, error));
    }

    void fill_in(Position column) const {
        const bool goes_up = a_.structure().triangle == Triangle::upper;
        std::vector<Wide> u(shape_.rows);
        for (int64_t step = 0; step < shape_.rows; ++step) {
            const Position at{goes_up ? shape_.rows - 1 - step : step, column.col, column.member};
            const Span terms = a_.nonzero_cols(at.row);
            if (!solves_) u[at.row] = given(at);
            Wide sum{};
            for (int64_t term = terms.begin; term < terms.end; ++term)
                sum += a_({at.row, term, at.member}) * u[term];
            if (solves_) sum = u[at.row] = (given(at) - sum) / a_({at.row, at.row, at.member});
            result_.set(stored_position(turn_, at),
                        result_.format().encode(static_cast<Value>(sum)));
        }
    }

    Snapshot& result_;
    Op turn_;  ///< Takes a call from the right to one from the left.
    Shape shape_;
    bool solves_;
    Wide alpha_;
    Input<Wide> a_;
    std::optional<Input<Wide>> given_;
    Random signs_;
    Tolerance tolerance_;
    int64_t width_ = 1;
};

}  // namespace

Mismatch triangular_reference(const Case& call, Snapshot& result, WithTriangle action,
                              std::string_view given) {
    if (call.output().layout().elements() == 0) return std::nullopt;
    if (!call.reads("a")) return result.find_different([](Position) { return Element{}; });
    return with_wide_type(result, [&]<class Wide>() -> Mismatch {
        const TriangularRelation<Wide> relation(call, result, action, given);
        if (!result.takes_expectations()) return relation.compare();
        relation.fill_in();
        return std::nullopt;
    });
}

double triangular_flops(const Case& call, std::int64_t sides) {
    const DenseLayout& a = call.dense("a").layout();
    const std::int64_t order = a.shape().rows;
    // The diagonal takes one operation, and not two.
    const double per_side = 2 * static_cast<double>(a.nonzeros()) - static_cast<double>(order);
    return per_side * static_cast<double>(sides * call.output().layout().shape().members) *
           (call.output().format().is_complex() ? 4 : 1);
}

}  // namespace waveblas::clients
