find_package(GTest REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp generic/*.cpp platform/*.cpp routines/*.cpp)
if(NOT WAVEBLAS_TARGET STREQUAL "host")
    list(FILTER sources EXCLUDE REGEX "/(executor|faults|graph_memory)_test.cpp$")
endif()
add_executable(waveblas-test ${sources})
target_link_libraries(waveblas-test PRIVATE waveblas_routines waveblas_warnings GTest::gtest_main)
target_compile_definitions(waveblas-test PRIVATE WAVEBLAS_TARGET="${WAVEBLAS_TARGET}")
if(WAVEBLAS_TARGET STREQUAL "nvidia")
    waveblas_kernel_sources(waveblas-test generic/cuda_test.hip)
endif()
# One test launches a kernel as the library does.
set_source_files_properties(generic/faults_test.cpp PROPERTIES
    INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/library COMPILE_OPTIONS -Wno-unknown-pragmas)
# Two others ask gemm's schedule which products reach each kernel.
set(library ${PROJECT_SOURCE_DIR}/library)
set(schedule ${library}/dense/level3/gemm/gemm_schedule.cpp
    ${library}/dense/level3/gemm/gemm_cycles.cpp
    ${library}/dense/level3/gemm/gemm_stage_schedule.cpp
    ${library}/runtime/device.cpp ${library}/runtime/error.cpp)
target_sources(waveblas-test PRIVATE ${schedule})
set_source_files_properties(routines/gemm_tiles_test.cpp routines/gemm_single_stage_test.cpp
    ${schedule} PROPERTIES
    INCLUDE_DIRECTORIES "${library};${library}/platform/${WAVEBLAS_TARGET}")
# The work happens in the libraries, so these files need only build quickly.
target_compile_options(waveblas-test PRIVATE -O0)
# Files share a unit, so each keeps its names in a namespace of its own.
set_target_properties(waveblas-test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 20)

# Runs the tests that `filter` selects in one process, with the environment variables in ARGN.
function(waveblas_add_tests name label filter)
    add_test(NAME ${name} COMMAND waveblas-test --gtest_filter=${filter})
    # Processes run side by side, so an idle OpenMP thread must give up its core.
    set(environment OMP_WAIT_POLICY=passive ${ARGN})
    set_tests_properties(${name} PROPERTIES LABELS ${label} ENVIRONMENT "${environment}")
endfunction()

set(ordinary "-Huge*:LongGrid.*:Stress.*")
waveblas_add_tests(stress large "Stress.*")
if(WAVEBLAS_TARGET STREQUAL "host")
    foreach(lanes 32 64)
        foreach(order forward reverse)
            waveblas_add_tests(wave${lanes}-${order} library ${ordinary}
                WAVEBLAS_HOST_WAVEFRONT=${lanes} WAVEBLAS_HOST_LANE_ORDER=${order})
        endforeach()
    endforeach()
    waveblas_add_tests(long-grid large "LongGrid.*" WAVEBLAS_HOST_LANE_ORDER=reverse)
else()
    waveblas_add_tests(device library ${ordinary})
    waveblas_add_tests(long-grid large "LongGrid.*")
    waveblas_add_tests(huge huge "Huge*")
    waveblas_add_tests(no-device library "NoDevice.*" CUDA_VISIBLE_DEVICES=-1 HIP_VISIBLE_DEVICES=-1)
endif()

add_executable(waveblas-c-test generic/c_api_test.c)
set_target_properties(waveblas-c-test PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(waveblas-c-test PRIVATE -pedantic-errors)
target_link_libraries(waveblas-c-test PRIVATE waveblas::waveblas waveblas_warnings)
add_test(NAME c99 COMMAND waveblas-c-test)
set_tests_properties(c99 PROPERTIES LABELS library SKIP_RETURN_CODE 77)

add_test(NAME exports COMMAND ${CMAKE_COMMAND}
    -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:waveblas>
    -DHEADER=${PROJECT_SOURCE_DIR}/include/waveblas/waveblas.h
    -P ${CMAKE_CURRENT_SOURCE_DIR}/packaging/exports_test.cmake)
set_tests_properties(exports PROPERTIES LABELS library)

if(NOT WAVEBLAS_TARGET STREQUAL "amd")
    add_subdirectory(platform/hip)
endif()

if(WAVEBLAS_TARGET STREQUAL "host")
    add_subdirectory(netlib)
endif()

foreach(folder bench compat generic/properties packaging/abi packaging/samples platform/device)
    add_subdirectory(${folder})
endforeach()
