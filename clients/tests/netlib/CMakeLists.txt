# Takes the place of the system's BLAS, so that a routine which it lacks is an error.
add_library(waveblas-netlib-adapter SHARED adapter.cpp)
target_link_libraries(waveblas-netlib-adapter PRIVATE
    roc::rocblas waveblas::waveblas waveblas_runtime waveblas_warnings)
set_target_properties(waveblas-netlib-adapter PROPERTIES
    OUTPUT_NAME blas SOVERSION 3 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/netlib)
