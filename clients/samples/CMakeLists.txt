# A sample in strict C99, on the native API and the HIP runtime.
function(waveblas_sample name)
    add_executable(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
    target_compile_options(${name} PRIVATE -pedantic-errors)
    target_link_libraries(${name} PRIVATE waveblas::waveblas waveblas_runtime waveblas_warnings)
endfunction()

waveblas_sample(waveblas-geam geam/main.c)

waveblas_sample(waveblas-cg
    cg/device.c cg/fail.c cg/main.c cg/preconditioner.c cg/problem.c cg/solver.c)
target_link_libraries(waveblas-cg PRIVATE waveblas_matrix_market m)
set_target_properties(waveblas-cg PROPERTIES
    INSTALL_RPATH $ORIGIN/${bin_to_lib} INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS waveblas-cg)
