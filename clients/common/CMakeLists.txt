find_package(OpenMP REQUIRED COMPONENTS CXX)

add_library(waveblas_clients STATIC
    axpy_case.cpp
    case.cpp
    copy_case.cpp
    dense_layout.cpp
    dense_operand.cpp
    dgmm_case.cpp
    format.cpp
    geam_case.cpp
    gemmi_case.cpp
    gemv_case.cpp
    generators.cpp
    ger_case.cpp
    host_vector.cpp
    parallel.cpp
    random.cpp
    reduction_case.cpp
    reference.cpp
    runtime.cpp
    scal_case.cpp
    scalar_operand.cpp
    scatter_case.cpp
    snapshot.cpp
    sparse_matrix.cpp
    sparse_operand.cpp
    sparse_to_dense_case.cpp)
target_include_directories(waveblas_clients PUBLIC ${PROJECT_SOURCE_DIR}/clients)
target_link_libraries(waveblas_clients
    PUBLIC waveblas::waveblas waveblas_runtime
    PRIVATE waveblas_warnings waveblas_fmt OpenMP::OpenMP_CXX)
