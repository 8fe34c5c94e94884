file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /main.cpp$)
add_library(waveblas_compat_bench STATIC ${sources})
target_link_libraries(waveblas_compat_bench PUBLIC
    waveblas_bench_common waveblas_call_tables)
target_compile_options(waveblas_compat_bench PRIVATE -O0)
set_target_properties(waveblas_compat_bench PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(tool rocblas rocsparse)
    file(GLOB own ${tool}_*.cpp)
    set_source_files_properties(${own} PROPERTIES UNITY_GROUP ${tool})
endforeach()

add_executable(rocblas-bench main.cpp)
target_link_libraries(rocblas-bench PRIVATE waveblas_routines waveblas_compat_bench)
add_custom_command(TARGET rocblas-bench POST_BUILD VERBATIM COMMAND ${CMAKE_COMMAND} -E
    create_symlink rocblas-bench $<TARGET_FILE_DIR:rocblas-bench>/rocsparse-bench)

# They are installed off the PATH, like the drop-in itself, so that they shadow no real ROCm.
set_target_properties(rocblas-bench PROPERTIES
    INSTALL_RPATH "$ORIGIN;$ORIGIN/../.." INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS rocblas-bench DESTINATION ${compat_lib_dir})
file(CREATE_LINK rocblas-bench ${CMAKE_CURRENT_BINARY_DIR}/rocsparse-bench SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/rocsparse-bench DESTINATION ${compat_lib_dir})
