find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB folders CONFIGURE_DEPENDS compat/*.cpp suites/*.cpp)
add_executable(waveblas-bench
    device.cpp flag_parser.cpp json.cpp main.cpp measure.cpp
    options.cpp output_file.cpp problem_flags.cpp profile.cpp report.cpp suites.cpp
    timing.cpp waveblas_bench.cpp
    ${folders})
waveblas_kernel_sources(waveblas-bench empty_kernel.hip)
target_link_libraries(waveblas-bench PRIVATE
    waveblas_routines waveblas_runtime waveblas_warnings
    waveblas_call_tables ${CMAKE_DL_LIBS}
    CLI11::CLI11 waveblas_fmt nlohmann_json::nlohmann_json)

if(WAVEBLAS_TARGET STREQUAL "nvidia")
    target_sources(waveblas-bench PRIVATE vendor_cublas.cpp vendor_cuda.cpp vendor_cuda_cg.cpp
        vendor_cusparse_conversions.cpp vendor_cusparse_products.cpp vendor_cusparse_vectors.cpp)
    waveblas_kernel_sources(waveblas-bench ratio_kernel.hip)
    target_link_libraries(waveblas-bench PRIVATE CUDA::cublas CUDA::cusparse)
else()
    target_sources(waveblas-bench PRIVATE vendor_none.cpp)
endif()

# The archive comes first, so that the bench runs on a machine without the package. yaml-cpp's own
# CMake package offers only the shared library.
find_library(WAVEBLAS_YAML_LIBRARY NAMES libyaml-cpp.a yaml-cpp)
find_path(WAVEBLAS_YAML_HEADERS yaml-cpp/yaml.h)
if(WAVEBLAS_YAML_LIBRARY AND WAVEBLAS_YAML_HEADERS)
    target_sources(waveblas-bench PRIVATE yaml.cpp)
    target_include_directories(waveblas-bench SYSTEM PRIVATE ${WAVEBLAS_YAML_HEADERS})
    target_link_libraries(waveblas-bench PRIVATE ${WAVEBLAS_YAML_LIBRARY})
else()
    message(WARNING "yaml-cpp was not found, so the bench will have no --yaml")
    target_sources(waveblas-bench PRIVATE yaml_none.cpp)
endif()

# Optimising all of the bench takes minutes. It pays only in the timing loops.
get_target_property(untimed waveblas-bench SOURCES)
list(FILTER untimed EXCLUDE REGEX
    "(\\.hip|vendor_.*|(device|measure|timing)\\.cpp)$")
set_source_files_properties(${untimed} PROPERTIES COMPILE_OPTIONS -O0)

file(RELATIVE_PATH compat_to_bin
    ${CMAKE_INSTALL_FULL_LIBDIR}/waveblas/compat ${CMAKE_INSTALL_FULL_BINDIR})
set_target_properties(waveblas-bench PROPERTIES
    INSTALL_RPATH "$ORIGIN/${bin_to_lib};$ORIGIN/${bin_to_lib}/waveblas/compat"
    INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS waveblas-bench)

# The installed links stay off the PATH, like the drop-in itself, so that they shadow no real ROCm.
foreach(tool rocblas-bench rocsparse-bench)
    add_custom_command(TARGET waveblas-bench POST_BUILD VERBATIM COMMAND
        ${CMAKE_COMMAND} -E create_symlink waveblas-bench $<TARGET_FILE_DIR:waveblas-bench>/${tool})
    file(CREATE_LINK ${compat_to_bin}/waveblas-bench ${CMAKE_CURRENT_BINARY_DIR}/${tool} SYMBOLIC)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${tool} DESTINATION ${compat_lib_dir})
endforeach()
