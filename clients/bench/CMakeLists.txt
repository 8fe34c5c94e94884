find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(waveblas-bench
    console.cpp device.cpp json.cpp main.cpp matrix_source.cpp measure.cpp options.cpp
    output_file.cpp report.cpp suites.cpp timing.cpp workload.cpp)
waveblas_kernel_sources(waveblas-bench empty_kernel.hip)
target_link_libraries(waveblas-bench PRIVATE
    waveblas_clients waveblas_matrix_market waveblas_runtime waveblas_warnings
    CLI11::CLI11 fmt::fmt-header-only nlohmann_json::nlohmann_json)

if(WAVEBLAS_TARGET STREQUAL "nvidia")
    target_sources(waveblas-bench PRIVATE vendor_cuda.cpp)
    target_link_libraries(waveblas-bench PRIVATE CUDA::cublas CUDA::cusparse)
else()
    target_sources(waveblas-bench PRIVATE vendor_none.cpp)
endif()

# Nothing in these is timed, and optimising their header-only libraries takes most of a minute.
set_source_files_properties(json.cpp options.cpp PROPERTIES COMPILE_OPTIONS -O0)

file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(waveblas-bench PROPERTIES
    INSTALL_RPATH $ORIGIN/${bin_to_lib} INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS waveblas-bench)
