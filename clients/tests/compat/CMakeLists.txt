find_package(GTest REQUIRED)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

set(WAVEBLAS_ABI_JSON "" CACHE FILEPATH "Upstream's ABI, to check the drop-in against")

# Three units: each library's tests, and those of both.
file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
file(GLOB rocblas_sources rocblas_*_test.cpp)
file(GLOB rocsparse_sources rocsparse_*_test.cpp)
list(APPEND sources ../support/array.cpp families.cpp)
add_executable(waveblas-compat-test ${sources})
set_target_properties(waveblas-compat-test PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP both)
set_source_files_properties(${rocblas_sources} PROPERTIES UNITY_GROUP rocblas)
set_source_files_properties(${rocsparse_sources} PROPERTIES UNITY_GROUP rocsparse)
waveblas_kernel_sources(waveblas-compat-test numbers_kernel.hip)
target_link_libraries(waveblas-compat-test PRIVATE
    roc::hipblas roc::hipsparse waveblas_call_tables waveblas_harness waveblas_warnings GTest::gtest_main)
# The work happens in the libraries, so these need only build quickly. They pass junk as enums.
target_compile_options(waveblas-compat-test PRIVATE
    $<$<COMPILE_LANGUAGE:CXX>:-O0 -fno-sanitize=enum>)
add_test(NAME compat COMMAND waveblas-compat-test --gtest_filter=-DropInStress.*:Huge*)
add_test(NAME compat-stress COMMAND waveblas-compat-test --gtest_filter=DropInStress.*)
set_tests_properties(compat-stress PROPERTIES LABELS large ENVIRONMENT OMP_WAIT_POLICY=passive)
if(NOT WAVEBLAS_TARGET STREQUAL "host")
    add_test(NAME compat-huge COMMAND waveblas-compat-test --gtest_filter=Huge*)
    set_tests_properties(compat-huge PROPERTIES LABELS huge)
endif()

add_executable(waveblas-compat-c-test c_test.c)
set_target_properties(waveblas-compat-c-test PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(waveblas-compat-c-test PRIVATE -pedantic-errors)
target_link_libraries(waveblas-compat-c-test PRIVATE
    roc::rocblas roc::rocsparse roc::hipblas roc::hipsparse waveblas_runtime waveblas_warnings)
add_test(NAME compat-c99 COMMAND waveblas-compat-c-test)

add_executable(waveblas-compat-overhead overhead.cpp)
set_target_properties(waveblas-compat-overhead PROPERTIES ENABLE_EXPORTS ON)
target_link_libraries(waveblas-compat-overhead PRIVATE
    roc::rocblas roc::rocsparse waveblas::waveblas waveblas_warnings)
add_test(NAME compat-allocations COMMAND waveblas-compat-overhead 10)

if(WAVEBLAS_ABI_JSON)
    set(abi_option --abi=${WAVEBLAS_ABI_JSON})
endif()
foreach(name rocblas rocsparse hipblas hipsparse)
    add_test(NAME ${name}-abi COMMAND_EXPAND_LISTS
        COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/scripts/check_abi.py
            ${name} $<TARGET_FILE:roc::${name}> --cc ${CMAKE_C_COMPILER}
            --include $<TARGET_PROPERTY:roc::${name},INTERFACE_INCLUDE_DIRECTORIES>
            ${abi_option})
    set_tests_properties(${name}-abi PROPERTIES LABELS compat)
endforeach()

set_tests_properties(compat compat-c99 compat-allocations PROPERTIES
    LABELS compat SKIP_RETURN_CODE 77 ENVIRONMENT OMP_WAIT_POLICY=passive)
