#include "tests/compat/families.hpp"

#include <type_traits>

namespace waveblas::clients {
namespace {

using namespace sparse;

constexpr int bounded = Family::indices | Family::extent;
constexpr int compressed = bounded | Family::offsets;
constexpr int coordinates = bounded | Family::rows;

template <class Argument>
decltype(auto) passed(const Program& p, const Argument& argument) {
    if constexpr (std::is_same_v<Argument, Array>) {
        return Pointer(argument);
    } else if constexpr (std::is_same_v<Argument, Scalar>) {
        return argument.in(p.device_scalars);
    } else {
        return (argument);
    }
}

/// Calls a function of either library with that library's handle.
template <class Status, class... Parameters, class... Arguments>
std::string call(const Program& p, Status (*function)(Parameters...),
                 const Arguments&... arguments) {
    std::string name;
    if constexpr (std::is_same_v<Status, rocblas_status>) {
        name = rocblas_status_to_string(function(p.blas, passed(p, arguments)...));
    } else {
        name = rocsparse_get_status_name(function(p.sparse, passed(p, arguments)...));
    }
    const std::string prefix = "status_";
    return name.substr(name.find(prefix) + prefix.size());
}

Dnvec vector(const Array& x) {
    return Dnvec(rocsparse_create_dnvec_descr, 3, Pointer(x), f32);
}

Dnmat matrix(const Array& a) {
    return Dnmat(rocsparse_create_dnmat_descr, 3, 3, 3, Pointer(a), f32, by_column);
}

Spvec sparse_vector(const Program& p) {
    return Spvec(rocsparse_create_spvec_descr, 3, 3, Pointer(p.indices), Pointer(p.values), i32,
                 zero, f32);
}

Spmat sparse_matrix(const Program& p) {
    return Spmat(create_matrix, csr, 3, 3, 5, p.offsets, p.indices, p.values, i32, i32, zero, f32);
}

}  // namespace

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

std::vector<Family> all_families() {
    return {
        {"scal", [](Program& p) { return call(p, rocblas_sscal, 3, p.two, p.y, 1); }},
        {"axpy", [](Program& p) { return call(p, rocblas_saxpy, 3, p.two, p.values, 1, p.y, 1); }},
        {"copy", [](Program& p) { return call(p, rocblas_scopy, 3, p.values, 1, p.y, 1); }},
        {"swap", [](Program& p) { return call(p, rocblas_sswap, 3, p.values, 1, p.y, 1); }},
        {"dot",
         [](Program& p) { return call(p, rocblas_sdot, 3, p.values, 1, p.dense, 1, p.result()); }},
        {"nrm2", [](Program& p) { return call(p, rocblas_snrm2, 3, p.values, 1, p.result()); }},
        {"asum", [](Program& p) { return call(p, rocblas_sasum, 3, p.values, 1, p.result()); }},
        {"iamax", [](Program& p) { return call(p, rocblas_isamax, 3, p.values, 1, p.result()); }},
        {"iamin", [](Program& p) { return call(p, rocblas_isamin, 3, p.values, 1, p.result()); }},
        {"gemv",
         [](Program& p) {
             return call(p, rocblas_sgemv, blas::N, 3, 3, p.two, p.dense, 3, p.values, 1, p.two,
                         p.y, 1);
         }},
        {"ger",
         [](Program& p) {
             return call(p, rocblas_sger, 3, 3, p.two, p.values, 1, p.dense, 1, p.y, 3);
         }},
        {"dgmm",
         [](Program& p) {
             return call(p, rocblas_sdgmm, rocblas_side_left, 3, 3, p.dense, 3, p.values, 1, p.y,
                         3);
         }},
        {"geam",
         [](Program& p) {
             return call(p, rocblas_sgeam, blas::T, blas::N, 3, 3, p.two, p.dense, 3, p.two, p.y, 3,
                         p.y, 3);
         }},
        {"sctr",
         [](Program& p) { return call(p, rocsparse_ssctr, 3, p.values, p.indices, p.y, zero); },
         Family::indices},
        {"gthr",
         [](Program& p) { return call(p, rocsparse_sgthr, 3, p.y, p.values, p.indices, zero); },
         Family::indices},
        {"gthrz",
         [](Program& p) { return call(p, rocsparse_sgthrz, 3, p.y, p.values, p.indices, zero); },
         Family::indices},
        {"axpyi",
         [](Program& p) {
             return call(p, rocsparse_saxpyi, 3, p.two, p.values, p.indices, p.y, zero);
         },
         Family::indices},
        {"doti",
         [](Program& p) {
             return call(p, rocsparse_sdoti, 3, p.values, p.indices, p.dense, p.result(), zero);
         },
         Family::indices},
        {"scatter",
         [](Program& p) { return call(p, rocsparse_scatter, sparse_vector(p), vector(p.y)); },
         bounded},
        {"gather",
         [](Program& p) { return call(p, rocsparse_gather, vector(p.y), sparse_vector(p)); },
         bounded},
        {"axpby",
         [](Program& p) {
             return call(p, rocsparse_axpby, p.two, sparse_vector(p), p.two, vector(p.y));
         },
         bounded},
        {"spvv",
         [](Program& p) {
             return call(p, rocsparse_spvv, N, sparse_vector(p), vector(p.dense), p.result(), f32,
                         nullptr, p.buffer);
         },
         bounded},
        {"csrmv",
         [](Program& p) {
             return call(p, rocsparse_scsrmv, N, 3, 3, 5, p.two, p.descr, p.values, p.offsets,
                         p.indices, nullptr, p.dense, p.two, p.y);
         },
         compressed},
        {"csrmv_analysis",
         [](Program& p) {
             return call(p, rocsparse_scsrmv_analysis, N, 3, 3, 5, p.descr, p.values, p.offsets,
                         p.indices, p.info);
         },
         Family::offsets | Family::waits},
        {"coomv",
         [](Program& p) {
             return call(p, rocsparse_scoomv, N, 3, 3, 5, p.two, p.descr, p.values, p.rows,
                         p.indices, p.dense, p.two, p.y);
         },
         coordinates},
        {"spmv",
         [](Program& p) {
             return call(p, rocsparse_spmv, T, p.two, sparse_matrix(p), vector(p.dense), p.two,
                         vector(p.y), f32, rocsparse_spmv_alg_default, rocsparse_spmv_stage_compute,
                         nullptr, p.buffer);
         },
         compressed},
        {"csrmm",
         [](Program& p) {
             return call(p, rocsparse_scsrmm, N, N, 3, 3, 3, 5, p.two, p.descr, p.values, p.offsets,
                         p.indices, p.dense, 3, p.two, p.y, 3);
         },
         compressed},
        {"spmm",
         [](Program& p) {
             return call(p, rocsparse_spmm, T, N, p.two, sparse_matrix(p), matrix(p.dense), p.two,
                         matrix(p.y), f32, rocsparse_spmm_alg_default, rocsparse_spmm_stage_compute,
                         nullptr, p.buffer);
         },
         compressed},
        {"gemmi",
         [](Program& p) {
             return call(p, rocsparse_sgemmi, N, T, 3, 3, 3, 5, p.two, p.dense, 3, p.descr,
                         p.values, p.offsets, p.indices, p.two, p.y, 3);
         },
         compressed},
        {"csr2dense",
         [](Program& p) {
             return call(p, rocsparse_scsr2dense, 3, 3, p.descr, p.values, p.offsets, p.indices,
                         p.y, 3);
         },
         compressed},
        {"csc2dense",
         [](Program& p) {
             return call(p, rocsparse_scsc2dense, 3, 3, p.descr, p.values, p.offsets, p.indices,
                         p.y, 3);
         },
         compressed},
        {"coo2dense",
         [](Program& p) {
             return call(p, rocsparse_scoo2dense, 3, 3, 5, p.descr, p.values, p.rows, p.indices,
                         p.y, 3);
         },
         coordinates},
        {"sparse_to_dense",
         [](Program& p) {
             return call(p, rocsparse_sparse_to_dense, sparse_matrix(p), matrix(p.y), default_alg,
                         nullptr, p.buffer);
         },
         compressed},
        {"nnz",
         [](Program& p) {
             return call(p, rocsparse_snnz, rocsparse_direction_row, 3, 3, p.descr, p.dense, 3,
                         p.new_indices, p.result());
         }},
        {"dense2csr",
         [](Program& p) {
             return call(p, rocsparse_sdense2csr, 3, 3, p.descr, p.dense, 3, p.counts, p.y,
                         p.new_offsets, p.new_indices);
         }},
        {"dense2csc",
         [](Program& p) {
             return call(p, rocsparse_sdense2csc, 3, 3, p.descr, p.dense, 3, p.counts, p.y,
                         p.new_offsets, p.new_indices);
         }},
        {"dense2coo",
         [](Program& p) {
             return call(p, rocsparse_sdense2coo, 3, 3, p.descr, p.dense, 3, p.counts, p.y,
                         p.new_offsets, p.new_indices);
         }},
        {"dense_to_sparse_count",
         [](Program& p) {
             return call(p, rocsparse_dense_to_sparse, matrix(p.dense), sparse_matrix(p),
                         rocsparse_dense_to_sparse_alg_default, nullptr, p.buffer);
         },
         Family::waits},
        {"dense_to_sparse",
         [](Program& p) {
             const Spmat b(create_matrix, csr, 3, 3, 5, p.new_offsets, p.new_indices, p.y, i32, i32,
                           zero, f32);
             size_t size = 0;
             return call(p, rocsparse_dense_to_sparse, matrix(p.dense), b,
                         rocsparse_dense_to_sparse_alg_default, &size, p.counts);
         }},
        {"coo2csr",
         [](Program& p) { return call(p, rocsparse_coo2csr, p.rows, 5, 3, p.new_offsets, zero); },
         Family::rows},
        {"csr2coo",
         [](Program& p) {
             return call(p, rocsparse_csr2coo, p.offsets, 5, 3, p.new_indices, zero);
         },
         Family::offsets},
        {"csr2csc",
         [](Program& p) {
             return call(p, rocsparse_scsr2csc, 3, 3, 5, p.values, p.offsets, p.indices, p.y,
                         p.new_indices, p.new_offsets, rocsparse_action_numeric, zero, p.buffer);
         },
         compressed},
        {"identity",
         [](Program& p) {
             return call(p, rocsparse_create_identity_permutation, 5, p.new_indices);
         }},
        {"csrsort",
         [](Program& p) {
             return call(p, rocsparse_csrsort, 3, 3, 5, p.descr, p.offsets, p.indices,
                         p.new_indices, p.buffer);
         },
         compressed},
        {"cscsort",
         [](Program& p) {
             return call(p, rocsparse_cscsort, 3, 3, 5, p.descr, p.offsets, p.indices,
                         p.new_indices, p.buffer);
         },
         compressed},
        {"coosort",
         [](Program& p) {
             return call(p, rocsparse_coosort_by_row, 3, 3, 5, p.rows, p.indices, p.new_indices,
                         p.buffer);
         },
         coordinates},
        {"check_matrix",
         [](Program& p) {
             return call(p, rocsparse_scheck_matrix_csr, 3, 3, 5, p.values, p.offsets, p.indices,
                         zero, rocsparse_matrix_type_general, rocsparse_fill_mode_lower,
                         rocsparse_storage_mode_unsorted, Pointer(&p.host_result), p.buffer);
         },
         Family::waits},
    };
}

}  // namespace waveblas::clients
