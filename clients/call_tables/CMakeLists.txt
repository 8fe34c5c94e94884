# Every compute routine of the drop-in, to be called with arguments given by name. The rows are
# generated with the libraries.
add_library(waveblas_call_tables STATIC rocblas.cpp rocsparse.cpp)
target_include_directories(waveblas_call_tables PUBLIC ${PROJECT_SOURCE_DIR}/clients)
target_link_libraries(waveblas_call_tables PUBLIC roc::rocblas roc::rocsparse PRIVATE waveblas_warnings)
# A row only passes its arguments on, and tests pass junk as enums.
target_compile_options(waveblas_call_tables PRIVATE -O0 -fno-sanitize=enum)
add_dependencies(waveblas_call_tables waveblas_rocblas waveblas_rocsparse)
