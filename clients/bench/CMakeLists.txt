find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(waveblas_timing STATIC cache_flush.cpp device.cpp timing.cpp)
waveblas_kernel_sources(waveblas_timing empty_kernel.hip reading_kernel.hip)
target_link_libraries(waveblas_timing PUBLIC waveblas_harness waveblas_fmt waveblas_warnings)

# What the native and the compatible bench share. None of it is timed.
add_library(waveblas_bench_common STATIC flag_parser.cpp profile.cpp)
target_link_libraries(waveblas_bench_common
    PUBLIC waveblas_timing waveblas_matrix_market PRIVATE CLI11::CLI11)
target_compile_options(waveblas_bench_common PRIVATE -O0)

# The archive comes first, so that the bench runs on a machine without the package. yaml-cpp's own
# CMake package offers only the shared library.
find_library(WAVEBLAS_YAML_LIBRARY NAMES libyaml-cpp.a yaml-cpp)
find_path(WAVEBLAS_YAML_HEADERS yaml-cpp/yaml.h)
if(WAVEBLAS_YAML_LIBRARY AND WAVEBLAS_YAML_HEADERS)
    target_sources(waveblas_bench_common PRIVATE yaml.cpp)
    target_include_directories(waveblas_bench_common SYSTEM PRIVATE ${WAVEBLAS_YAML_HEADERS})
    target_link_libraries(waveblas_bench_common PRIVATE ${WAVEBLAS_YAML_LIBRARY})
else()
    message(WARNING "yaml-cpp was not found, so the bench will have no --yaml")
    target_sources(waveblas_bench_common PRIVATE yaml_none.cpp)
endif()

add_subdirectory(peers)
add_subdirectory(native)
add_subdirectory(compat)
set_target_properties(waveblas_timing waveblas_bench_common waveblas_native_bench
    PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
