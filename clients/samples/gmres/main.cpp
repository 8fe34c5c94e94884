// waveblas-gmres: solves a sparse system on the GPU, and judges the answer on the CPU.
#include <err.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "gmres.hpp"
#include "matrix_market/real_csr.h"

namespace {

constexpr double tolerance = 1e-8;
constexpr int most_iterations = 3000;

/// Heat that spreads on a square grid and drifts towards one corner, by upwind differences.
HostMatrix convection_diffusion(int32_t side) {
    HostMatrix a{{0}, {}, {}};
    const auto add = [&](bool is_inside, int32_t col, double value) {
        if (!is_inside) return;
        a.columns.push_back(col);
        a.values.push_back(value);
    };
    for (int32_t row = 0; row < side * side; ++row) {
        add(row >= side, row - side, -1.5);
        add(row % side > 0, row - 1, -1.25);
        add(true, row, 4.75);
        add(row % side < side - 1, row + 1, -1);
        add(row < side * (side - 1), row + side, -1);
        a.offsets.push_back(static_cast<int32_t>(a.values.size()));
    }
    return a;
}

HostMatrix read_matrix(const char* path) {
    real_csr file;
    char error[1024];
    if (!read_real_csr(path, &file, error, sizeof error)) errx(2, "%s", error);
    const int32_t entries = file.offsets[file.rows];
    HostMatrix a{{file.offsets, file.offsets + file.rows + 1},
                 {file.columns, file.columns + entries},
                 {file.values, file.values + entries}};
    std::free(file.offsets);
    std::free(file.columns);
    std::free(file.values);
    if (file.rows != file.cols || file.rows == 0)
        errx(2, "%s: the matrix is %d x %d; expected a square one with rows", path, file.rows,
             file.cols);
    return a;
}

std::vector<double> product(const HostMatrix& a, const std::vector<double>& x) {
    std::vector<double> y(x.size());
    for (size_t row = 0; row < y.size(); ++row) {
        for (int32_t entry = a.offsets[row]; entry < a.offsets[row + 1]; ++entry)
            y[row] += a.values[entry] * x[a.columns[entry]];
    }
    return y;
}

/// `|b - a * x| / |b|`, for a `b` of ones.
double relative_residual(const HostMatrix& a, const std::vector<double>& x) {
    double squares = 0;
    for (const double y : product(a, x)) squares += (1 - y) * (1 - y);
    return std::sqrt(squares / static_cast<double>(x.size()));
}

}  // namespace

int main(int count, char** arguments) try {
    if (count > 2 || (count == 2 && arguments[1][0] == '-'))
        errx(2, "expected a .mtx or .mtx.gz file, or no argument");
    const HostMatrix a = count == 2 ? read_matrix(arguments[1]) : convection_diffusion(32);
    const Gmres gmres(a);
    // The margin keeps the GPU's rounding from deciding the verdict.
    const auto [x, iterations] =
        gmres.solve(std::vector<double>(a.rows(), 1), 0.9 * tolerance, most_iterations);
    const double residual = relative_residual(a, x);
    std::printf("%d iterations, relative residual %.3g (recomputed on the CPU)\n", iterations,
                residual);
    if (!(residual <= tolerance)) errx(1, "did not converge");
    std::puts("converged");
} catch (const std::exception& error) {
    errx(1, "%s", error.what());
}
