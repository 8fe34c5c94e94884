find_package(OpenMP REQUIRED COMPONENTS CXX)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
# This comes with the reader of matrix files.
list(FILTER sources EXCLUDE REGEX "/host_vector.cpp$")
add_library(waveblas_harness STATIC ${sources})
target_include_directories(waveblas_harness PUBLIC ${PROJECT_SOURCE_DIR}/clients)
target_link_libraries(waveblas_harness
    PUBLIC waveblas::waveblas waveblas_runtime waveblas_matrix_market
    PRIVATE waveblas_warnings waveblas_fmt OpenMP::OpenMP_CXX)
set_target_properties(waveblas_harness PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
