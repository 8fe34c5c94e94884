#include "routines/cg/case.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "common/references/long_sum.hpp"
#include "common/references/reference.hpp"

namespace waveblas::clients {
namespace {

constexpr waveblas_type f64 = WAVEBLAS_F64;
constexpr std::int64_t element_bytes = sizeof(double);

/// The columns of the state.
enum Column : std::uint8_t { x_column, r_column, p_column, columns };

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
    matrix->values.resize(pattern.entries());
    parallel_for(pattern.rows, pattern.row_grain(), [&](std::int64_t first, std::int64_t last) {
        for (std::int64_t row = first; row < last; ++row) {
            for (auto entry = pattern.offsets[row]; entry < pattern.offsets[row + 1]; ++entry) {
                matrix->columns[entry] = pattern.columns[entry];
                matrix->values[entry] = pattern.columns[entry] == row ? diagonal(pattern, row) : -1;
            }
        }
    });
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
      q_(n_ * element_bytes),
      z_(n_ * element_bytes),
      scalars_(3 * element_bytes) {
    const auto vector = [&](const void* data) { return waveblas_dense_vector(f64, data, n_, 1); };
    const auto column = [&](Column which) {
        return vector(state_.buffer().data() + state_.layout().slot({0, which}) * element_bytes);
    };
    arguments_ = {.a = waveblas_sparse_planned(a_.view(), plan_),
                  .inverse_diagonal = vector(device_inverse_diagonal_.data()),
                  .x = column(x_column),
                  .r = column(r_column),
                  .p = column(p_column),
                  .q = vector(q_.data()),
                  .z = vector(z_.data()),
                  .begin_iteration = [this] { return begin_iteration(); }};
}

CgScalars CgCase::begin_iteration() {
    // In exact arithmetic, n iterations leave no residual at all.
    const std::int64_t step = iterations_++ % std::clamp<std::int64_t>(n_, 1, longest_solve);
    if (step == 0) restart();
    auto* scalars = reinterpret_cast<double*>(scalars_.data());
    return {.rz = scalars + step % 2, .pq = scalars + 2, .next_rz = scalars + 1 - step % 2};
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
    copy(scalars_.data(), 1);
}

// The matrix, the diagonal, and x, r and p in both directions. q and z need not reach memory.
double CgCase::floor_bytes() const {
    return a_.bytes() + static_cast<double>(n_ * element_bytes) + 2 * state_.bytes();
}

double CgCase::flops() const {
    return static_cast<double>(2 * arguments_.a.entries + 11 * n_);
}

Mismatch CgCase::compare(Snapshot& result) const {
    using Wide = long double;
    const SparseMatrix& a = a_.matrix();
    const double* x = start_.data() + x_column * n_;
    const double* r = start_.data() + r_column * n_;
    const double* p = start_.data() + p_column * n_;
    const Wide rz = start_.back();

    std::vector<Sum<Wide>> q(n_);
    parallel_for(n_, a.row_grain(), [&](std::int64_t first, std::int64_t last) {
        for (std::int64_t row = first; row < last; ++row) {
            for (auto entry = a.offsets[row]; entry < a.offsets[row + 1]; ++entry) {
                q[row] += Sum<Wide>::of_product(a.values[entry].real(), p[a.columns[entry]]);
            }
        }
    });
    const Wide alpha = rz / fold(n_, [&](std::int64_t row) { return p[row] * q[row].value; });
    const auto next_r = [&](std::int64_t row) { return r[row] - alpha * q[row].value; };
    const Wide beta =
        fold(n_,
             [&](std::int64_t row) { return next_r(row) * next_r(row) * inverse_diagonal_[row]; }) /
        rz;

    // The last terms have passed through a row's sum and both dot products.
    const Tolerance tolerance(state_.format(), 32 + 2 * sum_roundings(n_));
    return result.find([&](Position at, Element element) {
        const auto check = [&](Wide first, double first_scale, Wide second) {
            return tolerance.check(result, at, element, first + second,
                                   first_scale + magnitude(second));
        };
        const std::int64_t row = at.row;
        const double r_scale = magnitude(r[row]) + magnitude(alpha) * q[row].magnitudes;
        const double inverse = inverse_diagonal_[row];
        switch (at.col) {
            case x_column: return check(x[row], magnitude(x[row]), alpha * p[row]);
            case r_column: return check(next_r(row), r_scale, 0);
            default: return check(inverse * next_r(row), inverse * r_scale, beta * p[row]);
        }
    });
}

}  // namespace waveblas::clients
