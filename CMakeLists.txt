cmake_minimum_required(VERSION 3.22)

file(STRINGS include/waveblas/waveblas.h version_lines REGEX "#define WAVEBLAS_VERSION_")
string(REGEX MATCHALL "[0-9]+" version "${version_lines}")
list(JOIN version "." version)
project(waveblas VERSION ${version} LANGUAGES C CXX DESCRIPTION "Dense and sparse BLAS for GPUs")

set(WAVEBLAS_TARGET host CACHE STRING "Where the kernels run: amd, nvidia or host")
option(WAVEBLAS_BENCH "Build waveblas-bench and the samples" ${PROJECT_IS_TOP_LEVEL})
option(WAVEBLAS_TESTS "Build the tests, and the bench that they drive" ${PROJECT_IS_TOP_LEVEL})
option(WAVEBLAS_FUZZ "Build the libFuzzer targets, with clang" OFF)
option(WAVEBLAS_WERROR "Treat compiler warnings as errors" OFF)
if(NOT WAVEBLAS_TARGET MATCHES "^(amd|nvidia|host)$")
    message(FATAL_ERROR "WAVEBLAS_TARGET is '${WAVEBLAS_TARGET}'; expected amd, nvidia or host")
endif()

include(GNUInstallDirs)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

find_program(WAVEBLAS_CCACHE ccache)
if(WAVEBLAS_CCACHE AND PROJECT_IS_TOP_LEVEL)
    foreach(language C CXX CUDA HIP)
        set(CMAKE_${language}_COMPILER_LAUNCHER ${WAVEBLAS_CCACHE})
    endforeach()
endif()

add_library(waveblas_warnings INTERFACE)
target_compile_options(waveblas_warnings INTERFACE
    $<$<COMPILE_LANGUAGE:C,CXX,HIP>:-Wall -Wextra -Wshadow $<$<BOOL:${WAVEBLAS_WERROR}>:-Werror>>)

# Each target defines waveblas_runtime, which supplies <hip/...>, and the function
# waveblas_kernel_sources(target files...), which compiles .hip files.
include(cmake/${WAVEBLAS_TARGET}.cmake)

add_subdirectory(library)
add_subdirectory(library/compat)
include(cmake/rocm_root.cmake)

if(WAVEBLAS_BENCH OR WAVEBLAS_TESTS OR WAVEBLAS_FUZZ)
    include(cmake/fmt.cmake)
    add_subdirectory(clients/common)
    add_subdirectory(clients/matrix_market)
    add_subdirectory(clients/routines)
    add_subdirectory(clients/samples)
    add_subdirectory(clients/bench)
    # Under sanitizers its timings mean nothing, and optimising it takes minutes.
    target_compile_options(waveblas-bench PRIVATE $<$<CONFIG:Sanitize>:-O0>)
endif()
if(WAVEBLAS_FUZZ OR (WAVEBLAS_TESTS AND WAVEBLAS_TARGET STREQUAL "host"))
    add_subdirectory(clients/fuzz)
endif()
if(WAVEBLAS_TESTS)
    enable_testing()
    add_subdirectory(clients/tests)
    add_subdirectory(clients/tests/bench)
    add_subdirectory(clients/tests/compat)
    add_subdirectory(clients/tests/samples)
endif()
