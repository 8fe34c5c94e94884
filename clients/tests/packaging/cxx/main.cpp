// The five core routines from C++, in their batched and generic forms, against plain loops. Every
// value is a small integer, so results are exact. Exits with 1 on an error or a wrong result, and
// with 77 if there is no device.
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#include <rocblas/rocblas.h>
#include <rocsparse/rocsparse.h>

#include <algorithm>
#include <complex>
#include <cstdint>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using Complex = std::complex<double>;

void check(hipError_t error) {
    if (error != hipSuccess) throw std::runtime_error(hipGetErrorName(error));
}

void check(rocblas_status status) {
    if (status != rocblas_status_success)
        throw std::runtime_error(rocblas_status_to_string(status));
}

void check(rocsparse_status status) {
    if (status != rocsparse_status_success)
        throw std::runtime_error(rocsparse_get_status_name(status));
}

template <class T>
void expect(const std::string& what, const std::vector<T>& result, const std::vector<T>& expected) {
    if (result != expected) throw std::runtime_error(what + ": WRONG");
    std::cout << what << ": ok\n";
}

/// A copy of a vector in device memory.
template <class T>
class OnDevice {
public:
    explicit OnDevice(const std::vector<T>& values) : size_(values.size()) {
        T* memory = nullptr;
        check(hipMalloc(&memory, size_ * element_bytes));
        memory_.reset(memory);
        check(hipMemcpy(memory, values.data(), size_ * element_bytes, hipMemcpyHostToDevice));
    }

    [[nodiscard]] T* get() const { return memory_.get(); }

    [[nodiscard]] std::vector<T> read() const {
        std::vector<T> values(size_);
        check(hipMemcpy(values.data(), get(), size_ * element_bytes, hipMemcpyDeviceToHost));
        return values;
    }

private:
    static constexpr size_t element_bytes = sizeof(T);  // NOLINT: T may be a pointer.
    size_t size_;
    std::unique_ptr<T, decltype(&hipFree)> memory_{nullptr, hipFree};
};

/// A stream for each library. Both are ordered with hipMemcpy, but not with each other.
struct Session {
    hipStream_t blas_stream = nullptr, sparse_stream = nullptr;
    rocblas_handle blas = nullptr;
    rocsparse_handle sparse = nullptr;

    Session() {
        check(hipStreamCreate(&blas_stream));
        check(hipStreamCreate(&sparse_stream));
        check(rocblas_create_handle(&blas));
        check(rocblas_set_stream(blas, blas_stream));
        check(rocsparse_create_handle(&sparse));
        check(rocsparse_set_stream(sparse, sparse_stream));
    }
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() {
        rocsparse_destroy_handle(sparse);
        rocblas_destroy_handle(blas);
        static_cast<void>(hipStreamDestroy(sparse_stream));
        static_cast<void>(hipStreamDestroy(blas_stream));
    }
};

/// Integers from -5 to 5.
template <class T>
std::vector<T> pattern(int count, int seed) {
    std::vector<T> values(count);
    for (int i = 0; i < count; ++i) values[i] = static_cast<T>((i * seed + i / 11) % 11 - 5);
    return values;
}

std::vector<Complex> complex_pattern(int count, int seed) {
    const auto real = pattern<double>(count, seed), imag = pattern<double>(count, seed + 1);
    std::vector<Complex> values(count);
    for (int i = 0; i < count; ++i) values[i] = {real[i], imag[i]};
    return values;
}

/// About one element in five is stored.
struct CsrMatrix {
    std::vector<rocsparse_int> offsets{0}, columns;
    std::vector<double> values, row_major;

    CsrMatrix(int rows, int cols) : row_major(rows * cols) {
        for (int row = 0; row < rows; ++row) {
            for (int col = row % 5; col < cols; col += 4 + row % 3) {
                columns.push_back(col);
                values.push_back(row_major[row * cols + col] = 1 + (row + col) % 7);
            }
            offsets.push_back(entries());
        }
    }

    [[nodiscard]] rocsparse_int entries() const {
        return static_cast<rocsparse_int>(values.size());
    }
};

void scal_halves_in_a_graph(const Session& session) {
    constexpr int n = 1000, stride = 1003, batch = 3;
    const float alpha = -2;
    auto values = pattern<float>(stride * batch, 3);
    std::vector<__half> halves(values.size());
    std::transform(values.begin(), values.end(), halves.begin(),
                   [](float x) { return __float2half(x); });
    const OnDevice x(halves);

    hipGraph_t graph = nullptr;
    hipGraphExec_t executable = nullptr;
    check(hipStreamBeginCapture(session.blas_stream, hipStreamCaptureModeGlobal));
    check(rocblas_scal_strided_batched_ex(session.blas, n, &alpha, rocblas_datatype_f32_r, x.get(),
                                          rocblas_datatype_f16_r, 1, stride, batch,
                                          rocblas_datatype_f32_r));
    check(hipStreamEndCapture(session.blas_stream, &graph));
    check(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
    check(hipGraphLaunch(executable, session.blas_stream));
    check(hipGraphLaunch(executable, session.blas_stream));
    halves = x.read();
    check(hipGraphExecDestroy(executable));
    check(hipGraphDestroy(graph));

    std::vector<float> result(values.size());
    for (size_t i = 0; i < values.size(); ++i) {
        if (i % stride < n) values[i] *= alpha * alpha;
        result[i] = __half2float(halves[i]);
    }
    expect("scal_strided_batched_ex", result, values);
}

void geam_on_a_batch_of_pointers(const Session& session) {
    constexpr int m = 37, n = 70, size = m * n;
    const rocblas_double_complex alpha{2, -1}, beta{0, 3};
    const auto a = complex_pattern(2 * size, 2), b = complex_pattern(2 * size, 5);
    std::vector<Complex> expected(2 * size);
    const OnDevice device_a(a), device_b(b), device_c(expected);
    const auto members = [](const OnDevice<Complex>& matrices) {
        auto* first = reinterpret_cast<rocblas_double_complex*>(matrices.get());
        return OnDevice(std::vector{first, first + size});
    };
    const auto as = members(device_a), bs = members(device_b), cs = members(device_c);

    check(rocblas_zgeam_batched(session.blas, rocblas_operation_conjugate_transpose,
                                rocblas_operation_none, m, n, &alpha, as.get(), n, &beta, bs.get(),
                                m, cs.get(), m, 2));

    for (int i = 0; i < 2 * size; ++i) {
        const int row = i % m, col = i % size / m;
        expected[i] =
            Complex(2, -1) * std::conj(a[i / size * size + col + row * n]) + Complex(0, 3) * b[i];
    }
    expect("zgeam_batched", device_c.read(), expected);
}

void scatter_into_managed_memory(const Session& session) {
    constexpr int size = 5000, entries = 700;
    const auto values = pattern<float>(entries, 4);
    std::vector<std::int64_t> indices(entries);
    std::vector<float> expected(size, 9);
    for (int i = 0; i < entries; ++i) expected[indices[i] = i * 37 % size] = values[i];
    const OnDevice device_values(values);
    const OnDevice device_indices(indices);
    float* managed = nullptr;
    check(hipMallocManaged(&managed, size * sizeof(float)));
    std::fill_n(managed, size, 9);

    rocsparse_spvec_descr x = nullptr;
    rocsparse_dnvec_descr y = nullptr;
    check(rocsparse_create_spvec_descr(&x, size, entries, device_indices.get(), device_values.get(),
                                       rocsparse_indextype_i64, rocsparse_index_base_zero,
                                       rocsparse_datatype_f32_r));
    check(rocsparse_create_dnvec_descr(&y, size, managed, rocsparse_datatype_f32_r));
    check(rocsparse_scatter(session.sparse, x, y));
    check(hipDeviceSynchronize());
    expect("scatter", {managed, managed + size}, expected);

    check(rocsparse_destroy_spvec_descr(x));
    check(rocsparse_destroy_dnvec_descr(y));
    check(hipFree(managed));
}

void gemmi_after_scal_on_another_stream(const Session& session) {
    constexpr int m = 130, n = 90, k = 77;
    const double factor = 3, alpha = 2, beta = -1;
    const CsrMatrix b(n, k);
    const auto a = pattern<double>(m * k, 7);
    auto c = pattern<double>(m * n, 2);
    const OnDevice device_a(a), device_c(c), values(b.values), scalars(std::vector{alpha, beta});
    const OnDevice offsets(b.offsets), columns(b.columns);
    hipEvent_t scaled = nullptr;
    rocsparse_mat_descr descriptor = nullptr;
    check(hipEventCreateWithFlags(&scaled, hipEventDisableTiming));
    check(rocsparse_create_mat_descr(&descriptor));

    check(rocblas_dscal(session.blas, m * k, &factor, device_a.get(), 1));
    check(hipEventRecord(scaled, session.blas_stream));
    check(hipStreamWaitEvent(session.sparse_stream, scaled, 0));
    check(rocsparse_set_pointer_mode(session.sparse, rocsparse_pointer_mode_device));
    check(rocsparse_dgemmi(session.sparse, rocsparse_operation_none, rocsparse_operation_transpose,
                           m, n, k, b.entries(), scalars.get(), device_a.get(), m, descriptor,
                           values.get(), offsets.get(), columns.get(), scalars.get() + 1,
                           device_c.get(), m));
    check(rocsparse_set_pointer_mode(session.sparse, rocsparse_pointer_mode_host));

    for (int i = 0; i < m * n; ++i) {
        double sum = 0;
        for (int j = 0; j < k; ++j) sum += factor * a[i % m + j * m] * b.row_major[i / m * k + j];
        c[i] = alpha * sum + beta * c[i];
    }
    expect("dgemmi", device_c.read(), c);

    check(rocsparse_destroy_mat_descr(descriptor));
    check(hipEventDestroy(scaled));
}

void sparse_to_dense_into_pinned_memory(const Session& session) {
    constexpr int rows = 61, cols = 200;
    const CsrMatrix matrix(rows, cols);
    const OnDevice offsets(matrix.offsets), columns(matrix.columns);
    const OnDevice values(matrix.values);
    double* pinned = nullptr;
    check(hipHostMalloc(&pinned, rows * cols * sizeof(double)));
    std::fill_n(pinned, rows * cols, -1);

    rocsparse_spmat_descr from = nullptr;
    rocsparse_dnmat_descr to = nullptr;
    check(rocsparse_create_csr_descr(&from, rows, cols, matrix.entries(), offsets.get(),
                                     columns.get(), values.get(), rocsparse_indextype_i32,
                                     rocsparse_indextype_i32, rocsparse_index_base_zero,
                                     rocsparse_datatype_f64_r));
    check(rocsparse_create_dnmat_descr(&to, rows, cols, cols, pinned, rocsparse_datatype_f64_r,
                                       rocsparse_order_row));
    constexpr auto algorithm = rocsparse_sparse_to_dense_alg_default;
    size_t bytes = 0;
    check(rocsparse_sparse_to_dense(session.sparse, from, to, algorithm, &bytes, nullptr));
    const OnDevice buffer{std::vector<char>(bytes)};
    check(rocsparse_sparse_to_dense(session.sparse, from, to, algorithm, &bytes, buffer.get()));
    check(hipStreamSynchronize(session.sparse_stream));
    expect("sparse_to_dense", {pinned, pinned + rows * cols}, matrix.row_major);

    check(rocsparse_destroy_spmat_descr(from));
    check(rocsparse_destroy_dnmat_descr(to));
    check(hipHostFree(pinned));
}

}  // namespace

int main() try {
    int devices = 0;
    if (const hipError_t error = hipGetDeviceCount(&devices); error != hipSuccess) {
        std::cout << "no device: " << hipGetErrorName(error) << '\n';
        return 77;
    }
    const Session session;
    scal_halves_in_a_graph(session);
    geam_on_a_batch_of_pointers(session);
    scatter_into_managed_memory(session);
    gemmi_after_scal_on_another_stream(session);
    sparse_to_dense_into_pinned_memory(session);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
