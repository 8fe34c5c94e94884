find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
include(GoogleTest)

add_library(waveblas_idle_scal MODULE idle_scal.c)
target_include_directories(waveblas_idle_scal PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(waveblas_idle_scal PRIVATE waveblas_warnings)

add_executable(waveblas-bench-tests command_line_test.cpp matrix_market_test.cpp replay_test.cpp)
target_link_libraries(waveblas-bench-tests PRIVATE
    waveblas_clients waveblas_matrix_market waveblas_warnings
    GTest::gtest_main nlohmann_json::nlohmann_json ZLIB::ZLIB)
# The work happens in the bench, so these need only build quickly.
target_compile_options(waveblas-bench-tests PRIVATE -O0)
add_dependencies(waveblas-bench-tests waveblas-bench waveblas_idle_scal)

# Threads that spin while they wait would starve the tests that run beside these.
gtest_discover_tests(waveblas-bench-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES LABELS bench ENVIRONMENT OMP_WAIT_POLICY=passive)
