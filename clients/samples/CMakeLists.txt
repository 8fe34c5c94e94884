add_executable(waveblas-cg fail.c main.c problem.c solver.c)
target_compile_options(waveblas-cg PRIVATE -pedantic-errors)
target_link_libraries(waveblas-cg PRIVATE
    waveblas::waveblas waveblas_runtime waveblas_matrix_market waveblas_warnings m)

file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(waveblas-cg PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF
    INSTALL_RPATH $ORIGIN/${bin_to_lib} INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS waveblas-cg)
