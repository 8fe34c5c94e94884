#include "tests/compat/families.hpp"

namespace waveblas::clients {

Program::Program(bool on_device) : device_scalars(on_device) {
    reset();
}

void Program::set_stream(hipStream_t stream) const {
    EXPECT_EQ(rocblas_set_stream(blas, stream), rocblas_status_success);
    EXPECT_EQ(rocsparse_set_stream(sparse, stream), rocsparse_status_success);
}

void Program::reset() {
    host_result = UINT32_MAX;
    indices.assign({2, 0, 1, 0, 2});
    values.assign({1, 2, 3, 4, 5});
    y.assign({11, 12, 13, 14, 15, 16, 17, 18, 19});
    new_offsets.assign(Values(5, pad));
    new_indices.assign({4, 3, 2, 1, 0});
}

Contents Program::contents() const {
    Contents all{host_result};
    for (const Array* array :
         {&offsets, &rows, &indices, &values, &y, &new_offsets, &new_indices}) {
        for (const Element& element : array->bits()) all.push_back(element.real);
    }
    return all;
}

namespace {

std::string without_prefix(const std::string& status) {
    const std::string prefix = "status_";
    return status.substr(status.find(prefix) + prefix.size());
}

/// `adjust` changes the arguments where the family's differ from most.
Family of_rocblas(const char* name, const char* typed_name,
                  void (*adjust)(blas::Arguments&) = nullptr) {
    return {name, [=](Program& p) {
                const Pointer two = p.two.in(p.device_scalars);
                blas::Arguments given{.handle = p.blas,
                                      .m = 3,
                                      .n = 3,
                                      .k = 3,
                                      .alpha = two,
                                      .beta = two,
                                      .a = {p.dense, 3},
                                      .b = {p.y, 3},
                                      .c = {p.y, 3},
                                      .x = {p.values},
                                      .y = {p.y},
                                      .result = p.result()};
                if (adjust != nullptr) adjust(given);
                return without_prefix(
                    rocblas_status_to_string(blas::variants(typed_name).front().call(given)));
            }};
}

/// The arguments that most families take, and the descriptors that generic ones take instead.
struct SparseCall : sparse::Arguments {
    explicit SparseCall(Program& program)
        : Arguments{.handle = program.sparse,
                    .m = 3,
                    .n = 3,
                    .k = 3,
                    .nnz = 5,
                    .lda = 3,
                    .ldb = 3,
                    .ldc = 3},
          p(program) {
        alpha = beta = p.two.in(p.device_scalars);
        x = a = b = p.dense;
        y = c = new_values = p.y;
        descr = p.descr;
        values = p.values;
        major = p.offsets;
        minor = p.indices;
        new_major = p.new_offsets;
        new_minor = perm = p.new_indices;
        counts = p.counts;
        result = p.result();
        temp_buffer = p.buffer;
        mat_a = matrix;
        mat_b = dense_input;
        mat_c = dense_output;
    }

    Program& p;
    sparse::Spvec vector{3, 3, p.indices, p.values};
    sparse::Spmat matrix{sparse::csr, 3, 3, 5, p.offsets, p.indices, p.values};
    sparse::Spmat new_matrix{sparse::csr, 3, 3, 5, p.new_offsets, p.new_indices, p.y};
    sparse::Dnvec input{3, p.dense}, output{3, p.y};
    sparse::Dnmat dense_input{3, 3, 3, p.dense}, dense_output{3, 3, 3, p.y};
    size_t size = 0;
};

using Adjust = void (*)(SparseCall&);

Family of_rocsparse(const std::string& name, int traits, Adjust adjust = nullptr,
                    const char* stage = "") {
    const auto call = [=](Program& p) {
        SparseCall given(p);
        if ((traits & Family::rows) != 0) given.major = p.rows;
        if (adjust != nullptr) adjust(given);
        return without_prefix(rocsparse_get_status_name(sparse::call(name, given)));
    };
    return {name + stage, call, traits};
}

constexpr int bounded = Family::indices | Family::extent;
constexpr int compressed = bounded | Family::offsets;
constexpr int coordinates = bounded | Family::rows;

constexpr Adjust typed_vectors = [](SparseCall& c) { c.nnz = 3; };
constexpr Adjust generic_vectors = [](SparseCall& c) {
    c.x = c.vector;
    c.y = c.output;
};
constexpr Adjust to_dense = [](SparseCall& c) { c.a = c.y; };
constexpr Adjust from_dense = [](SparseCall& c) {
    c.values = c.new_values;
    c.major = c.new_major;
    c.minor = c.new_minor;
};

}  // namespace

std::vector<Family> all_families() {
    using sparse::T;
    return {
        of_rocblas("scal", "sscal", [](auto& c) { c.x = c.y; }),
        of_rocblas("axpy", "saxpy"),
        of_rocblas("copy", "scopy"),
        of_rocblas("swap", "sswap"),
        of_rocblas("dot", "sdot", [](auto& c) { c.y.data = c.a.data; }),
        of_rocblas("nrm2", "snrm2"),
        of_rocblas("asum", "sasum"),
        of_rocblas("iamax", "isamax"),
        of_rocblas("iamin", "isamin"),
        of_rocblas("gemv", "sgemv"),
        of_rocblas("ger", "sger", [](auto& c) { std::swap(c.a.data, c.y.data); }),
        of_rocblas("dgmm", "sdgmm"),
        of_rocblas("geam", "sgeam", [](auto& c) { c.trans_a = blas::T; }),
        of_rocblas("gemm", "sgemm", [](auto& c) { c.b = c.a; }),
        of_rocblas("gemm_ex", "gemm_ex",
                   [](auto& c) {
                       c.d = c.c;
                       c.b = c.c = c.a;
                       c.types = blas::types_of(blas::f32);
                   }),
        of_rocblas("rot", "srot"),
        of_rocblas("symv", "ssymv"),
        of_rocblas("syr2", "ssyr2", [](auto& c) { std::swap(c.a.data, c.y.data); }),
        of_rocblas("trmv", "strmv"),
        of_rocblas("trsv", "strsv"),
        of_rocblas("symm", "ssymm", [](auto& c) { c.b = c.a; }),
        of_rocblas("syr2k", "ssyr2k", [](auto& c) { c.b = c.a; }),
        of_rocblas("trmm", "strmm"),
        of_rocblas("trsm", "strsm"),
        of_rocsparse("sctr", Family::indices, typed_vectors),
        of_rocsparse("gthr", Family::indices, typed_vectors),
        of_rocsparse("gthrz", Family::indices, typed_vectors),
        of_rocsparse("axpyi", Family::indices, typed_vectors),
        of_rocsparse("doti", Family::indices,
                     [](auto& c) {
                         c.nnz = 3;
                         c.y = c.x;
                     }),
        of_rocsparse("scatter", bounded, generic_vectors),
        of_rocsparse("gather", bounded, generic_vectors),
        of_rocsparse("axpby", bounded, generic_vectors),
        of_rocsparse("spvv", bounded,
                     [](auto& c) {
                         c.x = c.vector;
                         c.y = c.input;
                     }),
        of_rocsparse("csrmv", compressed),
        of_rocsparse("csrmv_analysis", Family::offsets | Family::waits,
                     [](auto& c) { c.info = c.p.info; }),
        of_rocsparse("coomv", coordinates),
        of_rocsparse("spmv", compressed,
                     [](auto& c) {
                         c.trans_a = T;
                         c.x = c.input;
                         c.y = c.output;
                     }),
        of_rocsparse("csrmm", compressed),
        of_rocsparse("spmm", compressed, [](auto& c) { c.trans_a = T; }),
        of_rocsparse("gemmi", compressed, [](auto& c) { c.trans_b = T; }),
        of_rocsparse("csr2dense", compressed, to_dense),
        of_rocsparse("csc2dense", compressed, to_dense),
        of_rocsparse("coo2dense", coordinates, to_dense),
        of_rocsparse("sparse_to_dense", compressed, [](auto& c) { c.mat_b = c.dense_output; }),
        of_rocsparse("nnz", 0, [](auto& c) { c.counts = c.p.new_indices; }),
        of_rocsparse("dense2csr", 0, from_dense),
        of_rocsparse("dense2csc", 0, from_dense),
        of_rocsparse("dense2coo", 0, from_dense),
        of_rocsparse(
            "dense_to_sparse", Family::waits, [](auto& c) { std::swap(c.mat_a, c.mat_b); },
            "_count"),
        of_rocsparse("dense_to_sparse", 0,
                     [](auto& c) {
                         c.mat_a = c.dense_input;
                         c.mat_b = c.new_matrix;
                         c.buffer_size = &c.size;
                         c.temp_buffer = c.counts;
                     }),
        of_rocsparse("coo2csr", Family::rows),
        of_rocsparse("csr2coo", Family::offsets, [](auto& c) { c.new_major = c.p.new_indices; }),
        of_rocsparse("csr2csc", compressed,
                     [](auto& c) { c.copy_values = rocsparse_action_numeric; }),
        of_rocsparse("create_identity_permutation", 0, [](auto& c) { c.n = 5; }),
        of_rocsparse("csrsort", compressed),
        of_rocsparse("cscsort", compressed),
        of_rocsparse("coosort_by_row", coordinates),
        of_rocsparse("check_matrix_csr", Family::waits,
                     [](auto& c) {
                         c.storage = rocsparse_storage_mode_unsorted;
                         c.result = &c.p.host_result;
                     }),
    };
}

}  // namespace waveblas::clients
