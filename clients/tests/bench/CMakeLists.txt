find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
include(GoogleTest)

add_library(waveblas_idle_routines MODULE idle_routines.c)
target_include_directories(waveblas_idle_routines PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(waveblas_idle_routines PRIVATE waveblas_warnings)

# A program that knows only rocBLAS, whose logs the tests replay.
add_executable(waveblas-logged-calls logged_calls.c)
target_link_libraries(waveblas-logged-calls PRIVATE roc::rocblas waveblas_runtime waveblas_warnings)

add_executable(waveblas-bench-tests
    awkward_input_test.cpp command_line_test.cpp matrix_market_test.cpp replay_test.cpp rocblas_bench_test.cpp
    rocblas_replay_test.cpp rocsparse_bench_test.cpp)
target_link_libraries(waveblas-bench-tests PRIVATE
    waveblas_routines waveblas_warnings
    GTest::gtest_main nlohmann_json::nlohmann_json ZLIB::ZLIB)
# The work happens in the bench, so these need only build quickly.
target_compile_options(waveblas-bench-tests PRIVATE -O0)
target_compile_definitions(waveblas-bench-tests PRIVATE
    HAS_YAML=$<AND:$<BOOL:${WAVEBLAS_YAML_LIBRARY}>,$<BOOL:${WAVEBLAS_YAML_HEADERS}>>)
set_target_properties(waveblas-bench-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
add_dependencies(waveblas-bench-tests
    waveblas-bench rocblas-bench waveblas_idle_routines waveblas-logged-calls)

# Threads that spin while they wait would starve the tests that run beside these.
gtest_discover_tests(waveblas-bench-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES LABELS bench ENVIRONMENT OMP_WAIT_POLICY=passive)
