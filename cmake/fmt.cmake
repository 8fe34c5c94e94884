# waveblas_fmt is fmt, for the clients. Debian has it only as a shared library. Compiling it into
# every file instead doubles their build time, but lets a build be copied to a machine with the GPU.

string(COMPARE EQUAL ${WAVEBLAS_TARGET} nvidia often_copied)
option(WAVEBLAS_INLINE_FMT "Make the bench and tests run without libfmt" ${often_copied})

find_package(fmt REQUIRED)
add_library(waveblas_fmt INTERFACE)
target_link_libraries(waveblas_fmt INTERFACE
    $<IF:$<BOOL:${WAVEBLAS_INLINE_FMT}>,fmt::fmt-header-only,fmt::fmt>)
