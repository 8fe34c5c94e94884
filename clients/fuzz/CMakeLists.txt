# The targets compile in every host build with tests, so that they keep up with the code that they call.
# Only WAVEBLAS_FUZZ links them, which takes clang.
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
target_link_libraries(fuzz-arguments PRIVATE
    "$<FILTER:$<TARGET_OBJECTS:waveblas-bench>,EXCLUDE,/main\\.cpp>")
add_dependencies(fuzz-arguments waveblas-bench)

# No kernel runs, so the libraries are left as they are, which is far quicker to build.
foreach(target fuzz-matrix-file fuzz-arguments waveblas_matrix_market waveblas_routines
        waveblas-bench)
    target_compile_options(${target} PRIVATE
        -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_link_options(${target} PUBLIC -fsanitize=address,undefined)
endforeach()

# These set the pace.
target_compile_options(waveblas_matrix_market PRIVATE -O1)
set_source_files_properties(../bench/flag_parser.cpp TARGET_DIRECTORY waveblas-bench
    PROPERTIES COMPILE_OPTIONS -O1)
