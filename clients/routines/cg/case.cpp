#include "routines/cg/case.hpp"

#include <algorithm>
#include <span>

#include "harness/references/long_sum.hpp"
#include "harness/references/reference.hpp"

namespace waveblas::clients {
namespace {

using Wide = long double;

constexpr waveblas_type f64 = WAVEBLAS_F64;
constexpr std::int64_t element_bytes = sizeof(double);

/// The columns of the state.
enum Column : std::uint8_t { x_column, r_column, p_column, columns };

/// The dot products of the first iteration. In every other one, the first two change places.
enum Dot : std::uint8_t { rz_row, next_rz_row, pq_row, scalar_count };

/// In a solve this long, a timed sample seldom holds a restart.
constexpr std::int64_t longest_solve = 50;

/// A row has -1 off the diagonal, and on it a little more than all those weigh.
double diagonal(const SparseMatrix& pattern, std::int64_t row) {
    const auto neighbours =
        static_cast<double>(pattern.offsets[row + 1] - pattern.offsets[row] - 1);
    return neighbours + static_cast<double>(1 + row % 13) / 256;
}

std::shared_ptr<const SparseMatrix> positive_definite(const SparseMatrix& pattern) {
    auto matrix = std::make_shared<SparseMatrix>(
        SparseMatrix{.rows = pattern.rows, .cols = pattern.cols, .offsets = pattern.offsets});
    matrix->columns.resize(pattern.entries());
    HostVector<double> values(pattern.entries());
    parallel_for(pattern.rows, pattern.row_grain(), [&](std::int64_t first, std::int64_t last) {
        for (std::int64_t row = first; row < last; ++row) {
            for (auto entry = pattern.offsets[row]; entry < pattern.offsets[row + 1]; ++entry) {
                matrix->columns[entry] = pattern.columns[entry];
                values[entry] = pattern.columns[entry] == row ? diagonal(pattern, row) : -1;
            }
        }
    });
    matrix->values = ValueList(std::move(values));
    return matrix;
}

HostVector<double> inverse_diagonal(const SparseMatrix& pattern) {
    HostVector<double> inverse(pattern.rows);
    for (std::int64_t row = 0; row < pattern.rows; ++row) inverse[row] = 1 / diagonal(pattern, row);
    return inverse;
}

HostVector<double> starting_state(std::span<const double> inverse, Random random) {
    const Format format = format_of(f64);
    const std::int64_t n = std::ssize(inverse);
    HostVector<double> state(columns * n + 1);
    long double rz = 0;
    for (std::int64_t row = 0; row < n; ++row) {
        const double r = format.decode(random.element(format, row)).real();
        state[x_column * n + row] = format.decode(random.element(format, n + row)).real();
        state[r_column * n + row] = r;
        state[p_column * n + row] = inverse[row] * r;
        rz += static_cast<long double>(r) * state[p_column * n + row];
    }
    state.back() = static_cast<double>(rz);
    return state;
}

waveblas_matrix as_column(const waveblas_vector& x) {
    return waveblas_col_major(f64, x.data, x.size, 1, x.size);
}

}  // namespace

waveblas_status CgArguments::call(waveblas_handle handle) const {
    const auto [rz, pq, next_rz] = begin_iteration();
    const waveblas_scalar one = waveblas_real(1);
    // Each step runs only if those before it succeeded.
    waveblas_status status = WAVEBLAS_SUCCESS;
    const auto step = [&](auto routine, const auto&... arguments) {
        if (status == WAVEBLAS_SUCCESS) status = routine(handle, arguments...);
    };
    step(waveblas_spmv, one, a, p, waveblas_real(0), q);
    step(waveblas_dot, p, q, waveblas_device_result(f64, pq));
    step(waveblas_axpy, waveblas_device_ratio(f64, 1, rz, pq), p, x);
    step(waveblas_axpy, waveblas_device_ratio(f64, -1, rz, pq), q, r);
    step(waveblas_dgmm, inverse_diagonal, as_column(r), as_column(z));
    step(waveblas_dot, r, z, waveblas_device_result(f64, next_rz));
    step(waveblas_geam, one, as_column(z), waveblas_device_ratio(f64, 1, next_rz, rz), as_column(p),
         as_column(p));
    return status;
}

CgCase::CgCase(const CgParameters& parameters)
    : n_(parameters.pattern->rows),
      a_(f64, positive_definite(*parameters.pattern), {}, false, Random(parameters.seed)),
      plan_(parameters.planned ? Plan(a_.view()) : Plan()),
      inverse_diagonal_(inverse_diagonal(*parameters.pattern)),
      start_(starting_state(inverse_diagonal_, Random(parameters.seed))),
      device_inverse_diagonal_(std::as_bytes(std::span(inverse_diagonal_))),
      device_start_(std::as_bytes(std::span(start_))),
      // Each column is aligned like an allocation of its own.
      state_(f64, {n_, columns}, {.ld = (n_ / 32 + 1) * 32}, Access::write,
             Random(parameters.seed)),
      q_(output_vector(f64, n_, Random(parameters.seed))),
      z_(output_vector(f64, n_, Random(parameters.seed))),
      scalars_(output_vector(f64, scalar_count, Random(parameters.seed))),
      dots_(static_cast<double*>(const_cast<void*>(scalars_.vector().data))) {
    const auto vector = [&](const void* data) { return waveblas_dense_vector(f64, data, n_, 1); };
    const auto column = [&](Column which) {
        return vector(state_.buffer().data() + state_.layout().slot({0, which}) * element_bytes);
    };
    arguments_ = {.a = waveblas_sparse_planned(a_.view(), plan_),
                  .inverse_diagonal = vector(device_inverse_diagonal_.data()),
                  .x = column(x_column),
                  .r = column(r_column),
                  .p = column(p_column),
                  .q = q_.vector(),
                  .z = z_.vector(),
                  .begin_iteration = [this] { return begin_iteration(); }};
}

CgScalars CgCase::begin_iteration() {
    // In exact arithmetic, n iterations leave no residual at all.
    const std::int64_t step = iterations_++ % std::clamp<std::int64_t>(n_, 1, longest_solve);
    if (step == 0) restart();
    return {.rz = dots_ + step % 2, .pq = dots_ + pq_row, .next_rz = dots_ + 1 - step % 2};
}

void CgCase::restart() const {
    const std::byte* source = device_start_.data();
    const auto copy = [&](const void* destination, std::int64_t elements) {
        check_hip(hipMemcpyAsync(const_cast<void*>(destination), source, elements * element_bytes,
                                 hipMemcpyDeviceToDevice, nullptr),
                  "restarting the solve");
        source += elements * element_bytes;
    };
    for (const waveblas_vector& column : {arguments_.x, arguments_.r, arguments_.p})
        copy(column.data, n_);
    copy(dots_ + rz_row, 1);
}

void CgCase::reset_the_rest() {
    iterations_ = 0;
    for (const DenseOperand* operand : {&q_, &z_, &scalars_}) operand->reset();
}

// The matrix, the diagonal, and x, r and p in both directions. q and z need not reach memory.
double CgCase::floor_bytes() const {
    return a_.bytes() + static_cast<double>(n_ * element_bytes) + 2 * state_.bytes();
}

double CgCase::flops() const {
    return static_cast<double>(2 * arguments_.a.entries + 11 * n_);
}

Mismatch CgCase::compare(Snapshot& result) const {
    const SparseMatrix& a = a_.matrix();
    const Format& format = state_.format();
    Snapshot q(q_);
    Snapshot z(z_);
    Snapshot dots(scalars_);
    const auto before = [&](Column column, std::int64_t row) { return start_[column * n_ + row]; };
    const auto after = [&](const Snapshot& vector, std::int64_t row, std::int64_t col = 0) {
        return to<Wide>(format.decode(vector.get({row, col})));
    };
    const auto check = [&](Snapshot& vector, Position at, std::int64_t roundings,
                           const Sum<Wide>& sum) {
        return Tolerance(format, roundings)
            .check(vector, at, vector.get(at), sum.value, sum.scale());
    };
    const auto product = Sum<Wide>::of_product;

    Mismatch found = q.find([&](Position at, Element /*element*/) {
        const std::int64_t first = a.offsets[at.row];
        const std::int64_t terms = a.offsets[at.row + 1] - first;
        return check(q, at, terms, fold(terms, [&](std::int64_t i) {
                         return product(a.values[first + i].real(),
                                        before(p_column, a.columns[first + i]));
                     }));
    });
    if (found) return "in q, " + *found;

    found = check(dots, {.row = pq_row}, sum_roundings(n_), fold(n_, [&](std::int64_t row) {
                      return product(before(p_column, row), after(q, row));
                  }));
    if (found) return "in the product of p and q, " + *found;

    // A ratio, its product and the sum are each rounded.
    const Wide rz = start_.back();
    const Wide alpha = rz / after(dots, pq_row);
    const Wide beta = after(dots, next_rz_row) / rz;
    found = result.find([&](Position at, Element /*element*/) {
        const auto check_update = [&](Wide start, Wide factor, Wide direction) {
            Sum<Wide> sum = product(1, start);
            sum += product(factor, direction);
            return check(result, at, 3, sum);
        };
        const double p = before(p_column, at.row);
        switch (at.col) {
            case x_column: return check_update(before(x_column, at.row), alpha, p);
            case r_column: return check_update(before(r_column, at.row), -alpha, after(q, at.row));
            default: return check_update(after(z, at.row), beta, p);
        }
    });
    if (found) return found;

    found = z.find([&](Position at, Element /*element*/) {
        return check(z, at, 1, product(inverse_diagonal_[at.row], after(result, at.row, r_column)));
    });
    if (found) return "in z, " + *found;

    found = check(dots, {.row = next_rz_row}, sum_roundings(n_), fold(n_, [&](std::int64_t row) {
                      return product(after(result, row, r_column), after(z, row));
                  }));
    return found ? "in the product of r and z, " + *found : found;
}

}  // namespace waveblas::clients
