# The Sanitize configuration instruments everything. With WAVEBLAS_SANITIZE_TESTS off it leaves out
# the code that only tests, which then compiles exactly as in a Release build, so that ccache can
# supply its objects.

cmake_dependent_option(WAVEBLAS_SANITIZE_TESTS "Instrument the tests too" ON
    "CMAKE_BUILD_TYPE STREQUAL Sanitize" ON)

function(waveblas_add_test_code folder)
    if(NOT WAVEBLAS_SANITIZE_TESTS)
        string(REGEX MATCHALL "-f(no-)?sanitize[^ ]+" sanitizers "${CMAKE_CXX_FLAGS_SANITIZE}")
        # A test's own kernels are there to run the primitives of library/device.
        set(waveblas_kernel_options ${sanitizers})
        set(CMAKE_EXE_LINKER_FLAGS_SANITIZE ${CMAKE_CXX_FLAGS_SANITIZE})
        set(CMAKE_C_FLAGS_SANITIZE ${CMAKE_C_FLAGS_RELEASE})
        set(CMAKE_CXX_FLAGS_SANITIZE ${CMAKE_CXX_FLAGS_RELEASE})
    endif()
    add_subdirectory(${folder})
endfunction()
