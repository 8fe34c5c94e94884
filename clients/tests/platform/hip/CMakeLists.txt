# Tests of our own HIP layer, which the amd target does not have.

add_executable(waveblas-hip-test
    device_test.cpp memory_test.cpp numbers_test.cpp streams_test.cpp
    $<$<STREQUAL:${WAVEBLAS_TARGET},host>:host_misuse_test.cpp>)
waveblas_kernel_sources(waveblas-hip-test kernel_test.hip)
if(WAVEBLAS_TARGET STREQUAL "nvidia")
    waveblas_kernel_sources(waveblas-hip-test nvidia_kernel_test.hip)
endif()
target_link_libraries(waveblas-hip-test PRIVATE waveblas_runtime waveblas_warnings GTest::gtest_main)
target_compile_options(waveblas-hip-test PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O0>)
add_test(NAME hip COMMAND waveblas-hip-test)
set(tests hip)

# One small program, as the oldest C and the oldest C++ that the headers serve.
configure_file(dialects.c dialects.cpp COPYONLY)
add_executable(waveblas-hip-c99 dialects.c)
add_executable(waveblas-hip-cxx11 ${CMAKE_CURRENT_BINARY_DIR}/dialects.cpp)
foreach(name hip-c99 hip-cxx11)
    set_target_properties(waveblas-${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF CXX_STANDARD 11)
    target_compile_options(waveblas-${name} PRIVATE -pedantic-errors)
    target_link_libraries(waveblas-${name} PRIVATE waveblas_runtime waveblas_warnings m)
    add_test(NAME ${name} COMMAND waveblas-${name})
    list(APPEND tests ${name})
endforeach()

if(WAVEBLAS_TARGET STREQUAL "host")
    set(headers -DPLATFORM=${PROJECT_SOURCE_DIR}/library/platform)
    add_test(NAME hip-exports COMMAND ${CMAKE_COMMAND} ${headers}
        -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:waveblas_runtime>
        -P ${CMAKE_CURRENT_SOURCE_DIR}/exports_test.cmake)
    list(APPEND tests hip-exports)

    find_path(WAVEBLAS_AMD_HEADERS hip/amd_detail/amd_hip_runtime.h HINTS ENV ROCM_PATH /opt/rocm
        PATH_SUFFIXES include)
    if(WAVEBLAS_AMD_HEADERS)
        add_test(NAME hip-matches-amd COMMAND ${CMAKE_COMMAND} ${headers}
            -DCC=${CMAKE_C_COMPILER} -DAMD_HEADERS=${WAVEBLAS_AMD_HEADERS}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/matches_amd_test.cmake)
        list(APPEND tests hip-matches-amd)
    endif()
endif()

set_tests_properties(${tests} PROPERTIES LABELS hip SKIP_RETURN_CODE 77)
