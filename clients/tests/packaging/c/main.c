/* Dense and sparse routines from C, on one stream. Every value is a small integer, so results are
 * exact. Exits with 1 on an error or a wrong result, and with 77 if there is no device. */
#include <hip/hip_complex.h>
#include <hip/hip_runtime_api.h>
#include <rocblas/rocblas.h>
#include <rocsparse/rocsparse.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Success is zero in all three libraries. */
#define CHECK(call) check((int)(call), #call, __LINE__)

static void check(int status, const char* call, int line) {
    if (status == 0) return;
    fprintf(stderr, "line %d: status %d from %s\n", line, status, call);
    exit(EXIT_FAILURE);
}

static hipStream_t stream;
static rocblas_handle blas;
static rocsparse_handle sparse;

/* Device memory, which lasts until free_all(). */
enum { most_allocations = 32 };
static void* allocations[most_allocations];
static int allocation_count = 0;

static void* allocate(size_t bytes) {
    CHECK(allocation_count == most_allocations);
    CHECK(hipMalloc(&allocations[allocation_count], bytes));
    return allocations[allocation_count++];
}

static void free_all(void) {
    while (allocation_count > 0) CHECK(hipFree(allocations[--allocation_count]));
}

static void* upload(const void* values, size_t bytes) {
    void* device = allocate(bytes);
    CHECK(hipMemcpyWithStream(device, values, bytes, hipMemcpyHostToDevice, stream));
    return device;
}

static void expect(const char* what, const void* device, const void* expected, size_t bytes) {
    void* pinned = NULL;
    CHECK(hipHostMalloc(&pinned, bytes, hipHostMallocDefault));
    CHECK(hipMemcpyAsync(pinned, device, bytes, hipMemcpyDeviceToHost, stream));
    CHECK(hipStreamSynchronize(stream));
    const int wrong = memcmp(pinned, expected, bytes) != 0;
    CHECK(hipHostFree(pinned));
    printf("%s: %s\n", what, wrong ? "WRONG" : "ok");
    if (wrong) exit(EXIT_FAILURE);
}

static void scal_with_a_device_scalar(void) {
    const hipFloatComplex alpha = make_hipFloatComplex(2, -1);
    const hipFloatComplex x[] = {{1, 3}, {7, 7}, {-4, 5}};
    const hipFloatComplex expected[] = {hipCmulf(alpha, x[0]), x[1], hipCmulf(alpha, x[2])};
    rocblas_float_complex* device_alpha = upload(&alpha, sizeof alpha);
    rocblas_float_complex* device_x = upload(x, sizeof x);

    CHECK(rocblas_set_pointer_mode(blas, rocblas_pointer_mode_device));
    CHECK(rocblas_cscal(blas, 2, device_alpha, device_x, 2));
    CHECK(rocblas_set_pointer_mode(blas, rocblas_pointer_mode_host));
    expect("cscal", device_x, expected, sizeof expected);
}

static void scal_in_half_precision(void) {
    const float alpha = -3;
    const rocblas_half x[] = {{0x3c00}, {0x4000}};        /* 1, 2 */
    const rocblas_half expected[] = {{0xc200}, {0xc600}}; /* -3, -6 */
    void* device_x = upload(x, sizeof x);

    CHECK(rocblas_scal_ex(blas, 2, &alpha, rocblas_datatype_f32_r, device_x, rocblas_datatype_f16_r,
                          1, rocblas_datatype_f32_r));
    expect("scal_ex", device_x, expected, sizeof expected);
}

static void geam_from_pitched_memory(void) {
    const double alpha = 10, beta = -1;
    const double a[] = {1, 2, 3, 4, 5, 6}; /* 3 x 2 */
    const double c[] = {1, 2, 3, 4, 5, 6}; /* 2 x 3 */
    const double expected[] = {9, 38, 17, 46, 25, 54};
    const size_t column = 3 * sizeof(double);
    double* device_c = upload(c, sizeof c);
    void* device_a = NULL;
    size_t pitch = 0;
    CHECK(hipMallocPitch(&device_a, &pitch, column, 2));
    CHECK(hipMemcpy2DAsync(device_a, pitch, a, column, column, 2, hipMemcpyHostToDevice, stream));

    CHECK(rocblas_dgeam(blas, rocblas_operation_transpose, rocblas_operation_none, 2, 3, &alpha,
                        device_a, (rocblas_int)(pitch / sizeof(double)), &beta, device_c, 2,
                        device_c, 2));
    expect("dgeam", device_c, expected, sizeof expected);

    CHECK(hipFree(device_a));
}

static void scatter_into_a_filled_vector(void) {
    const float values[] = {5, 6}, fill = -1;
    const rocsparse_int indices[] = {4, 1};
    const float expected[] = {6, -1, -1, 5};
    float* device_values = upload(values, sizeof values);
    rocsparse_int* device_indices = upload(indices, sizeof indices);
    void* device_y = allocate(sizeof expected);
    int fill_bits = 0;
    memcpy(&fill_bits, &fill, sizeof fill);
    CHECK(hipMemsetD32Async(device_y, fill_bits, 4, stream));

    CHECK(rocsparse_ssctr(sparse, 2, device_values, device_indices, device_y,
                          rocsparse_index_base_one));
    expect("ssctr", device_y, expected, sizeof expected);
}

/* B is 2 x 3, with rows (1 0 2) and (0 3 0). */
static void expand_and_multiply_by_a_csr_matrix(void) {
    const rocsparse_int offsets[] = {0, 2, 3}, columns[] = {0, 2, 1};
    const float values[] = {1, 2, 3}, alpha = 2, beta = 1;
    const float dense[] = {1, 0, 0, 3, 2, 0};
    const float c[] = {1, 2, 3, 4};
    const float expected[] = {11, 2, 3, 22}; /* 2 B B' + C */
    rocsparse_int* device_offsets = upload(offsets, sizeof offsets);
    rocsparse_int* device_columns = upload(columns, sizeof columns);
    float* device_values = upload(values, sizeof values);
    float* device_c = upload(c, sizeof c);
    void* device_dense = allocate(sizeof dense);
    rocsparse_mat_descr descriptor = NULL;
    CHECK(rocsparse_create_mat_descr(&descriptor));

    CHECK(rocsparse_scsr2dense(sparse, 2, 3, descriptor, device_values, device_offsets,
                               device_columns, device_dense, 2));
    expect("scsr2dense", device_dense, dense, sizeof dense);
    CHECK(rocsparse_sgemmi(sparse, rocsparse_operation_none, rocsparse_operation_transpose, 2, 2, 3,
                           3, &alpha, device_dense, 2, descriptor, device_values, device_offsets,
                           device_columns, &beta, device_c, 2));
    expect("sgemmi", device_c, expected, sizeof expected);

    CHECK(rocsparse_destroy_mat_descr(descriptor));
}

/* The same matrix through the generic interface, with its three stages. */
static void multiply_a_vector_by_a_csr_matrix(void) {
    const rocsparse_int offsets[] = {0, 2, 3}, columns[] = {0, 2, 1};
    const double values[] = {1, 2, 3}, x[] = {1, 2, 3}, y[] = {10, 20}, alpha = 2, beta = -1;
    const double expected[] = {4, -8};
    const rocsparse_datatype type = rocsparse_datatype_f64_r;
    void* device_offsets = upload(offsets, sizeof offsets);
    void* device_columns = upload(columns, sizeof columns);
    void* device_values = upload(values, sizeof values);
    void* device_x = upload(x, sizeof x);
    void* device_y = upload(y, sizeof y);
    void* buffer = NULL;
    size_t bytes = 0;
    rocsparse_spmat_descr matrix = NULL;
    rocsparse_dnvec_descr input = NULL, output = NULL;
    CHECK(rocsparse_create_csr_descr(&matrix, 2, 3, 3, device_offsets, device_columns,
                                     device_values, rocsparse_indextype_i32,
                                     rocsparse_indextype_i32, rocsparse_index_base_zero, type));
    CHECK(rocsparse_create_dnvec_descr(&input, 3, device_x, type));
    CHECK(rocsparse_create_dnvec_descr(&output, 2, device_y, type));

    for (rocsparse_spmv_stage stage = rocsparse_spmv_stage_buffer_size;
         stage <= rocsparse_spmv_stage_compute; ++stage) {
        CHECK(rocsparse_spmv(sparse, rocsparse_operation_none, &alpha, matrix, input, &beta, output,
                             type, rocsparse_spmv_alg_default, stage, &bytes, buffer));
        if (stage == rocsparse_spmv_stage_buffer_size) buffer = allocate(bytes);
    }
    expect("spmv", device_y, expected, sizeof expected);

    CHECK(rocsparse_destroy_spmat_descr(matrix));
    CHECK(rocsparse_destroy_dnvec_descr(input));
    CHECK(rocsparse_destroy_dnvec_descr(output));
}

static void run_everything(void) {
    hipEvent_t start = NULL, stop = NULL;
    float milliseconds = 0;
    CHECK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
    CHECK(hipEventCreate(&start));
    CHECK(hipEventCreate(&stop));
    CHECK(rocblas_create_handle(&blas));
    CHECK(rocblas_set_stream(blas, stream));
    CHECK(rocsparse_create_handle(&sparse));
    CHECK(rocsparse_set_stream(sparse, stream));

    CHECK(hipEventRecord(start, stream));
    scal_with_a_device_scalar();
    scal_in_half_precision();
    geam_from_pitched_memory();
    scatter_into_a_filled_vector();
    expand_and_multiply_by_a_csr_matrix();
    multiply_a_vector_by_a_csr_matrix();
    CHECK(hipEventRecord(stop, stream));
    CHECK(hipEventSynchronize(stop));
    CHECK(hipEventElapsedTime(&milliseconds, start, stop));
    printf("took %.3f ms\n", milliseconds);

    free_all();
    CHECK(rocsparse_destroy_handle(sparse));
    CHECK(rocblas_destroy_handle(blas));
    CHECK(hipEventDestroy(start));
    CHECK(hipEventDestroy(stop));
    CHECK(hipStreamDestroy(stream));
    CHECK(hipGetLastError());
}

int main(void) {
    hipDeviceProp_t device;
    int devices = 0;
    const hipError_t found = hipGetDeviceCount(&devices);
    if (found != hipSuccess) {
        printf("no device: %s\n", hipGetErrorName(found));
        return 77;
    }
    CHECK(hipGetDeviceProperties(&device, 0));
    printf("%s (%s), %d lanes\n", device.name, device.gcnArchName, device.warpSize);

    run_everything();
    /* The libraries must outlive a reset that the program makes. */
    CHECK(hipDeviceReset());
    run_everything();
    return EXIT_SUCCESS;
}
