// Restarted GMRES, preconditioned from the right by ILU0.
#pragma once

#include <cmath>
#include <string>
#include <tuple>
#include <utility>
#include <waveblas/waveblas.hpp>

#include "device_array.hpp"

/// Square, in zero-based CSR.
struct HostMatrix {
    std::vector<int32_t> offsets, columns;
    std::vector<double> values;

    [[nodiscard]] int64_t rows() const { return static_cast<int64_t>(offsets.size()) - 1; }
};

/// The least-squares problem of one cycle, which rotations keep triangular. It lives on the host.
class Projection {
public:
    explicit Projection(double residual) : right_side_{residual} {}

    [[nodiscard]] int size() const { return static_cast<int>(columns_.size()); }
    [[nodiscard]] double residual() const { return std::abs(right_side_.back()); }

    /// Takes the next column of the Hessenberg matrix.
    void add(std::vector<double> column) {
        const int k = size();
        for (int i = 0; i < k; ++i) rotations_[i].apply(column[i], column[i + 1]);
        const double length = std::hypot(column[k], column[k + 1]);
        rotations_.push_back({column[k] / length, column[k + 1] / length});
        column[k] = length;
        columns_.push_back(std::move(column));
        right_side_.push_back(0);
        rotations_[k].apply(right_side_[k], right_side_[k + 1]);
    }

    [[nodiscard]] std::vector<double> solution() const {
        std::vector<double> y(right_side_.begin(), right_side_.end() - 1);
        for (int k = size() - 1; k >= 0; --k) {
            y[k] /= columns_[k][k];
            for (int i = 0; i < k; ++i) y[i] -= columns_[k][i] * y[k];
        }
        return y;
    }

private:
    struct Rotation {
        double c, s;
        void apply(double& x, double& y) const {
            std::tie(x, y) = std::pair(c * x + s * y, c * y - s * x);
        }
    };

    std::vector<std::vector<double>> columns_;
    std::vector<Rotation> rotations_;
    std::vector<double> right_side_;
};

class Gmres {
public:
    struct Solution {
        std::vector<double> x;
        int iterations;
    };

    explicit Gmres(const HostMatrix& host)
        : n_(host.rows()),
          offsets_(host.offsets),
          columns_(host.columns),
          values_(host.values),
          factors_(host.values) {
        const auto with = [&](const DeviceArray<double>& values) {
            return waveblas::csr(n_, n_, host.offsets.back(), offsets_.data(), columns_.data(),
                                 values.data());
        };
        const waveblas_sparse_matrix lu = planned(waveblas_create_factor_plan, with(factors_));
        int64_t pivots[2];
        handle_.call(waveblas_ilu0, lu, zero, zero, waveblas::host_result(pivots));
        if (pivots[0] >= 0)
            throw std::runtime_error("ILU0 meets a zero pivot in row " +
                                     std::to_string(pivots[0] + 1));

        a_ = planned(waveblas_create_spmv_plan, with(values_));
        l_ = planned(waveblas_create_solve_plan,
                     waveblas_sparse_unit_diagonal(waveblas_sparse_lower(with(factors_))));
        u_ = planned(waveblas_create_solve_plan, waveblas_sparse_upper(with(factors_)));
    }

    /// Iterates from zero, until `|b - a * x| <= tolerance * |b|`.
    [[nodiscard]] Solution solve(const std::vector<double>& host_b, double tolerance,
                                 int most_iterations) const {
        const DeviceArray<double> b_data(host_b), x_data(std::vector<double>(n_, 0));
        const waveblas_vector b = waveblas::dense_vector(b_data.data(), n_),
                              x = waveblas::dense_vector(x_data.data(), n_);
        const double goal = tolerance * norm(b);
        int iterations = 0;
        while (iterations < most_iterations) {
            const waveblas_vector r = waveblas_column(basis_, 0);
            handle_.call(waveblas_copy, b, r);
            handle_.call(waveblas_spmv, minus_one, a_, x, one, r);
            Projection projection(normalise(r));
            if (!(projection.residual() > goal)) break;
            while (projection.size() < restart && projection.residual() > goal)
                projection.add(extend_basis(projection.size() + 1));
            iterations += projection.size();

            weights_.write(projection.solution());
            handle_.call(waveblas_gemv, one, first_vectors(projection.size()),
                         weights(projection.size()), zero, z_);
            precondition(z_);
            handle_.call(waveblas_axpy, one, z_, x);
        }
        return {x_data.read(n_), iterations};
    }

private:
    static constexpr int restart = 30;
    static inline const waveblas_scalar zero = waveblas::scalar(0), one = waveblas::scalar(1),
                                        minus_one = waveblas::scalar(-1);

    template <class Create>
    waveblas_sparse_matrix planned(Create create, const waveblas_sparse_matrix& a) {
        return waveblas_sparse_planned(a, plans_.emplace_back(handle_, create, a));
    }

    [[nodiscard]] waveblas_matrix first_vectors(int count) const {
        return waveblas_block(basis_, 0, 0, n_, count);
    }

    [[nodiscard]] waveblas_vector weights(int count) const {
        return waveblas::dense_vector(weights_.data(), count);
    }

    [[nodiscard]] double norm(waveblas_vector v) const {
        double result = 0;
        handle_.call(waveblas_nrm2, v, waveblas::host_result(&result));
        return result;
    }

    /// Returns the length that `v` had.
    [[nodiscard]] double normalise(waveblas_vector v) const {
        const double length = norm(v);
        if (length > 0) handle_.call(waveblas_scal, waveblas::scalar(1 / length), v);
        return length;
    }

    /// `z = inverse(u) * inverse(l) * v`
    void precondition(waveblas_vector v) const {
        handle_.call(waveblas_sptrsv, one, l_, v, z_, waveblas_no_result());
        handle_.call(waveblas_sptrsv, one, u_, z_, z_, waveblas_no_result());
    }

    /// Makes vector `k` of the basis, and returns its column of the Hessenberg matrix.
    [[nodiscard]] std::vector<double> extend_basis(int k) const {
        const waveblas_vector v = waveblas_column(basis_, k);
        precondition(waveblas_column(basis_, k - 1));
        handle_.call(waveblas_spmv, one, a_, z_, zero, v);

        // Classical Gram-Schmidt is two gemv. Done twice, it is as accurate as the modified kind.
        std::vector<double> column(k);
        for (int pass = 0; pass < 2; ++pass) {
            handle_.call(waveblas_gemv, one, waveblas_transposed(first_vectors(k)), v, zero,
                         weights(k));
            handle_.call(waveblas_gemv, minus_one, first_vectors(k), weights(k), one, v);
            const std::vector<double> removed = weights_.read(k);
            for (int i = 0; i < k; ++i) column[i] += removed[i];
        }
        column.push_back(normalise(v));
        return column;
    }

    waveblas::Handle handle_;
    std::vector<waveblas::Plan> plans_;
    int64_t n_;
    DeviceArray<int32_t> offsets_, columns_;
    DeviceArray<double> values_, factors_;
    DeviceArray<double> vectors_{static_cast<size_t>(n_) * (restart + 2)};
    DeviceArray<double> weights_{restart};
    waveblas_matrix basis_ = waveblas::col_major(vectors_.data(), n_, restart + 2, n_);
    waveblas_vector z_ = waveblas_column(basis_, restart + 1);  ///< A spare column.
    waveblas_sparse_matrix a_{}, l_{}, u_{};
};
