# The targets compile in every host build with tests, so that they keep up with the code that they
# call. Only WAVEBLAS_FUZZ links them, which takes clang.
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

function(waveblas_fuzz_target name source)
    if(WAVEBLAS_FUZZ)
        add_executable(${name} ${source})
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name} OBJECT ${source})
        target_compile_options(${name} PRIVATE -O0)
    endif()
    target_link_libraries(${name} PRIVATE waveblas_warnings ${ARGN})
endfunction()

get_target_property(bench_libraries waveblas-bench LINK_LIBRARIES)
waveblas_fuzz_target(fuzz-matrix-file matrix_file.cpp waveblas_matrix_market ZLIB::ZLIB)
waveblas_fuzz_target(fuzz-arguments arguments.cpp ${bench_libraries})
if(NOT WAVEBLAS_FUZZ)
    return()
endif()

if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    message(FATAL_ERROR "WAVEBLAS_FUZZ needs clang; use the preset 'fuzz'")
endif()

# No routine runs, so only the code that reads input is instrumented or optimised. A check of stack
# use after return would cost more than all the rest, since most inputs end in an exception.
set(instrumented -O1 -g1 -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer-no-link,address,undefined
    -fno-sanitize-recover=all -fsanitize-address-use-after-return=never)
foreach(target fuzz-matrix-file fuzz-arguments waveblas_matrix_market)
    target_compile_options(${target} PRIVATE ${instrumented})
    target_link_options(${target} PUBLIC -fsanitize=address,undefined)
endforeach()

# So small that ordinary inputs cross its end.
target_compile_definitions(waveblas_matrix_market PUBLIC WAVEBLAS_SCANNER_BUFFER_BYTES=512)

set(parser_names "/(console|flag_parser|problem_flags|profile|yaml|[a-z_]*options)\\.cpp")
file(GLOB_RECURSE parsers ${PROJECT_SOURCE_DIR}/clients/bench/*.cpp)
list(FILTER parsers INCLUDE REGEX ${parser_names})
set_source_files_properties(${parsers} TARGET_DIRECTORY waveblas-bench
    PROPERTIES COMPILE_OPTIONS "${instrumented}")
# Each run declares its flags anew, and CLI11 compares every name with every other. Tracing that
# teaches the fuzzer nothing, and it still sees the calls of memcmp.
set_property(SOURCE ../bench/flag_parser.cpp TARGET_DIRECTORY waveblas-bench
    APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)

# The parsers come first, so that the linker keeps their copies of inline functions. The rest of the
# bench supplies the tables of routines.
set(objects $<FILTER:$<TARGET_OBJECTS:waveblas-bench>,EXCLUDE,/main\\.cpp>)
target_link_libraries(fuzz-arguments PRIVATE
    "$<FILTER:${objects},INCLUDE,${parser_names}>" "$<FILTER:${objects},EXCLUDE,${parser_names}>")
add_dependencies(fuzz-arguments waveblas-bench)
