# The nvidia target: nvcc compiles the kernels through our HIP-to-CUDA headers.

include(${CMAKE_CURRENT_LIST_DIR}/architectures.cmake)
set(architectures "$ENV{CUDAARCHS}")
if(DEFINED CMAKE_CUDA_ARCHITECTURES)
    set(architectures "${CMAKE_CUDA_ARCHITECTURES}")
endif()
# Older releases of CMake refuse a suffix, as in 90a, but only while they try the compiler out.
set(CMAKE_CUDA_ARCHITECTURES OFF)
enable_language(CUDA)
if(architectures STREQUAL "")
    waveblas_default_cuda_architectures(architectures)
    set(CMAKE_CUDA_ARCHITECTURES "${architectures}" CACHE STRING "CUDA architectures" FORCE)
endif()
set(CMAKE_CUDA_ARCHITECTURES "${architectures}")
message(STATUS "waveblas: kernels for ${CMAKE_CUDA_ARCHITECTURES}")

find_package(CUDAToolkit 12 REQUIRED)
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_EXTENSIONS OFF)
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)  # CMake learns this flag in 3.25.2.

add_library(waveblas_runtime INTERFACE)
target_include_directories(waveblas_runtime INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/library/platform/include>
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/library/platform/nvidia/include>)
target_link_libraries(waveblas_runtime INTERFACE CUDA::cudart_static)
target_compile_options(waveblas_runtime INTERFACE
    $<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>)

target_compile_options(waveblas_warnings INTERFACE
    $<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra,-Wno-unknown-pragmas
        -Xptxas=--warn-on-spills,--warn-on-local-memory-usage
        $<$<BOOL:${WAVEBLAS_WERROR}>:--Werror=all-warnings>>)

function(waveblas_kernel_sources target)
    target_sources(${target} PRIVATE ${ARGN})
    set_source_files_properties(${ARGN} PROPERTIES LANGUAGE CUDA)
endfunction()
