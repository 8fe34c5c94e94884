# The host target: kernels are plain C++, and our own HIP runtime runs them on CPU threads.

find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Boost REQUIRED CONFIG COMPONENTS context)

set(platform ${PROJECT_SOURCE_DIR}/library/platform/host)
add_library(waveblas_runtime SHARED
    ${platform}/allocations.cpp ${platform}/block_runner.cpp ${platform}/device.cpp
    ${platform}/errors.cpp ${platform}/events.cpp ${platform}/graphs.cpp ${platform}/half.cpp
    ${platform}/launch.cpp ${platform}/memory.cpp ${platform}/shorthands.cpp
    ${platform}/streams.cpp ${platform}/transfers.cpp)
set_target_properties(waveblas_runtime PROPERTIES
    OUTPUT_NAME waveblas_hip_host CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_link_libraries(waveblas_runtime PRIVATE waveblas_warnings Boost::context OpenMP::OpenMP_CXX)
install(TARGETS waveblas_runtime)
include(${CMAKE_CURRENT_LIST_DIR}/hip_package.cmake)
target_include_directories(waveblas_runtime PUBLIC ${hip_headers})

function(waveblas_kernel_sources target)
    target_sources(${target} PRIVATE ${ARGN})
    # Kernels view memory through packs and words of other types, as GPU code does.
    set_source_files_properties(${ARGN} PROPERTIES
        LANGUAGE CXX COMPILE_OPTIONS "-fno-strict-aliasing;-Wno-unknown-pragmas")
endfunction()
