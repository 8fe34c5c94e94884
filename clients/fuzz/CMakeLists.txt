# The targets compile in every host build with tests, so that they keep up with the code that they
# call. Only WAVEBLAS_FUZZ links them, which takes clang.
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

waveblas_fuzz_target(fuzz-matrix-file matrix_file.cpp waveblas_matrix_market ZLIB::ZLIB)
waveblas_fuzz_target(fuzz-arguments arguments.cpp
    waveblas_routines waveblas_native_bench waveblas_compat_bench)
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
foreach(target fuzz-matrix-file fuzz-arguments waveblas_matrix_market
        waveblas_bench_common waveblas_native_bench waveblas_compat_bench)
    target_compile_options(${target} PRIVATE ${instrumented})
    target_link_options(${target} PUBLIC -fsanitize=address,undefined)
endforeach()

# So small that ordinary inputs cross its end.
target_compile_definitions(waveblas_matrix_market PUBLIC WAVEBLAS_SCANNER_BUFFER_BYTES=512)

# Each run declares its flags anew, and CLI11 compares every name with every other. Tracing that
# teaches the fuzzer nothing, and it still sees the calls of memcmp.
set_source_files_properties(../bench/flag_parser.cpp TARGET_DIRECTORY waveblas_bench_common
    PROPERTIES COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)
