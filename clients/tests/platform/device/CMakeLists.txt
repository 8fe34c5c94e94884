# Tests of the primitives in library/device, by kernels of their own.

add_executable(waveblas-device-test flags_test.cpp matrix_product_test.cpp
    structured_view_test.cpp wave_test.cpp)
waveblas_kernel_sources(waveblas-device-test flags_kernels.hip matrix_kernels.hip
    structure_kernels.hip wave_kernels.hip)
set(library ${PROJECT_SOURCE_DIR}/library)
target_include_directories(waveblas-device-test PRIVATE
    ${library} ${library}/platform/${WAVEBLAS_TARGET} ${PROJECT_SOURCE_DIR}/clients)
target_link_libraries(waveblas-device-test PRIVATE
    waveblas::waveblas waveblas_runtime waveblas_warnings GTest::gtest_main)

if(WAVEBLAS_TARGET STREQUAL "host")
    waveblas_kernel_sources(waveblas-device-test misuse_test.hip)
    # Plain loops over small inputs, which need only build quickly.
    target_compile_options(waveblas-device-test PRIVATE -O0)
    foreach(profile cdna hopper rdna)
        foreach(order forward reverse)
            add_test(NAME primitives-${profile}-${order} COMMAND waveblas-device-test)
            set_tests_properties(primitives-${profile}-${order} PROPERTIES LABELS library ENVIRONMENT
                "WAVEBLAS_HOST_PROFILE=${profile};WAVEBLAS_HOST_WAVEFRONT=;WAVEBLAS_HOST_LANE_ORDER=${order}")
        endforeach()
    endforeach()
else()
    add_test(NAME primitives COMMAND waveblas-device-test)
    set_tests_properties(primitives PROPERTIES LABELS library)
endif()

# On Hopper, the first build runs its own code and the second an older chip's.
if(WAVEBLAS_TARGET STREQUAL "nvidia" AND CUDAToolkit_VERSION VERSION_GREATER_EQUAL 12.8)
    foreach(newer 90 100)
        set(program waveblas-early-launch-${newer})
        add_executable(${program})
        waveblas_kernel_sources(${program} early_launch.hip)
        set_target_properties(${program} PROPERTIES CUDA_ARCHITECTURES "80;${newer}")
        target_include_directories(${program} PRIVATE
            ${PROJECT_SOURCE_DIR}/library ${PROJECT_SOURCE_DIR}/library/platform/nvidia)
        target_link_libraries(${program} PRIVATE waveblas_runtime waveblas_warnings)
        add_test(NAME early-launch-${newer} COMMAND ${program})
        set_tests_properties(early-launch-${newer} PROPERTIES LABELS library SKIP_RETURN_CODE 77)
    endforeach()
endif()
