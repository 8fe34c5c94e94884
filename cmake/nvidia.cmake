# The nvidia target: nvcc compiles the kernels through our HIP-to-CUDA headers.

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    set(CMAKE_CUDA_ARCHITECTURES 90)
endif()
enable_language(CUDA)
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
