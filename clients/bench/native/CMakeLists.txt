file(GLOB sources CONFIGURE_DEPENDS *.cpp suites/*.cpp)
list(FILTER sources EXCLUDE REGEX /main.cpp$)
add_library(waveblas_native_bench STATIC ${sources})
target_link_libraries(waveblas_native_bench
    PUBLIC waveblas_bench_common PRIVATE waveblas_peers nlohmann_json::nlohmann_json)

add_executable(waveblas-bench main.cpp)
target_link_libraries(waveblas-bench PRIVATE waveblas_routines waveblas_native_bench)
set_target_properties(waveblas-bench PROPERTIES
    INSTALL_RPATH $ORIGIN/${bin_to_lib} INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS waveblas-bench)

# Optimising all of the bench takes minutes. It pays only in the timing loop.
list(FILTER sources INCLUDE REGEX /measure.cpp$)
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
target_compile_options(waveblas_native_bench PRIVATE -O0)
target_compile_options(waveblas-bench PRIVATE -O0)
