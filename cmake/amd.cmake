# The amd target: the real HIP runtime, with clang as CMake's HIP compiler, or with CXX=hipcc.

if(NOT DEFINED CMAKE_HIP_ARCHITECTURES)
    set(CMAKE_HIP_ARCHITECTURES gfx90a gfx1030)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/amd_runtime.cmake)
if(NOT TARGET waveblas::amdhip64)
    message(FATAL_ERROR "The amd target needs HIP's headers and libamdhip64; set ROCM_PATH to find them")
endif()
add_library(waveblas_runtime INTERFACE)
target_link_libraries(waveblas_runtime INTERFACE waveblas::amdhip64)

cmake_path(GET WAVEBLAS_HIP_LIBRARY PARENT_PATH hip_library_folder)
find_library(WAVEBLAS_ROCTX_LIBRARY roctx64 HINTS ${hip_library_folder})
if(WAVEBLAS_ROCTX_LIBRARY AND EXISTS ${WAVEBLAS_HIP_INCLUDE}/roctracer/roctx.h)
    target_compile_definitions(waveblas_runtime INTERFACE $<BUILD_INTERFACE:WAVEBLAS_HAS_ROCTX>)
    target_link_libraries(waveblas_runtime INTERFACE $<BUILD_INTERFACE:${WAVEBLAS_ROCTX_LIBRARY}>)
endif()

if(CMAKE_CXX_COMPILER MATCHES "hipcc$")
    list(TRANSFORM CMAKE_HIP_ARCHITECTURES PREPEND --offload-arch= OUTPUT_VARIABLE offload_flags)
    # Unless told otherwise, hipcc compiles every file for the GPU too, and probes for one each time.
    add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-xc++;${offload_flags}>")
    set(WAVEBLAS_KERNEL_PROPERTIES LANGUAGE CXX COMPILE_FLAGS -xhip)
    add_link_options("$<$<LINK_LANGUAGE:CXX>:${offload_flags}>")
else()
    include(${CMAKE_CURRENT_LIST_DIR}/debian_rocm.cmake)
    enable_language(HIP)
    set(CMAKE_HIP_STANDARD 20)
    set(WAVEBLAS_KERNEL_PROPERTIES LANGUAGE HIP)
endif()

function(waveblas_kernel_sources target)
    target_sources(${target} PRIVATE ${ARGN})
    set_source_files_properties(${ARGN} PROPERTIES
        ${WAVEBLAS_KERNEL_PROPERTIES} COMPILE_OPTIONS -fno-strict-aliasing)
    # Each object holds finished GPU code, so linking needs no HIP compiler.
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
endfunction()
