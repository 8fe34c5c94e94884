# The work happens in the bench's libraries, so the files of this folder need only build quickly.
add_compile_options(-O0)
add_library(waveblas_draws STATIC draws.cpp)
target_link_libraries(waveblas_draws PUBLIC waveblas_native_bench)

add_executable(waveblas-properties main.cpp)
target_link_libraries(waveblas-properties PRIVATE waveblas_routines waveblas_draws)

# Checks the cases from number `first` on, with the environment variables in ARGN.
function(waveblas_add_properties name first cases)
    add_test(NAME ${name} COMMAND waveblas-properties --first ${first} --cases ${cases})
    # A sanitizer that aborts lets the program print the case. A warning means that the bench
    # ignored or changed a flag.
    set(environment OMP_WAIT_POLICY=passive
        ASAN_OPTIONS=abort_on_error=1 UBSAN_OPTIONS=abort_on_error=1 ${ARGN})
    set_tests_properties(${name} PROPERTIES LABELS properties ENVIRONMENT "${environment}"
        SKIP_RETURN_CODE 77 FAIL_REGULAR_EXPRESSION "waveblas-properties: ")
endfunction()

if(WAVEBLAS_TARGET STREQUAL "host")
    set(cases $<IF:$<CONFIG:Sanitize>,200,1000>)
    waveblas_add_properties(properties-wave32 0 ${cases}
        WAVEBLAS_HOST_WAVEFRONT=32 WAVEBLAS_HOST_LANE_ORDER=reverse)
    waveblas_add_properties(properties-wave64 1000 ${cases}
        WAVEBLAS_HOST_WAVEFRONT=64 WAVEBLAS_HOST_LANE_ORDER=forward)
else()
    waveblas_add_properties(properties 0 2000)
endif()

add_executable(waveblas-properties-tests coverage_test.cpp log_replay_test.cpp properties_test.cpp)
set_target_properties(waveblas-properties-tests PROPERTIES UNITY_BUILD ON)
target_compile_definitions(waveblas-properties-tests
    PRIVATE WAVEBLAS_HEADER="${PROJECT_SOURCE_DIR}/include/waveblas/waveblas.h")
target_link_libraries(waveblas-properties-tests
    PRIVATE waveblas_routines waveblas_draws GTest::gtest_main)
add_dependencies(waveblas-properties-tests
    waveblas-bench waveblas-properties waveblas_idle_routines)
add_test(NAME properties-replay
    COMMAND waveblas-properties-tests --gtest_filter=Coverage.*:LogReplay.*:Properties.*)
set_tests_properties(properties-replay PROPERTIES
    LABELS properties ENVIRONMENT OMP_WAIT_POLICY=passive)

if(WAVEBLAS_TARGET STREQUAL "host")
    target_sources(waveblas-properties-tests PRIVATE far_offsets_test.cpp)
    add_test(NAME far-offsets COMMAND waveblas-properties-tests --gtest_filter=FarOffsets.*)
    set_tests_properties(far-offsets PROPERTIES
        LABELS "properties;large" ENVIRONMENT OMP_WAIT_POLICY=passive)
endif()
