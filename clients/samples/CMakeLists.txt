# A sample in strict C99 or C++17, on the native API and the HIP runtime.
function(waveblas_sample name)
    add_executable(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF CXX_STANDARD 17)
    target_compile_options(${name} PRIVATE -pedantic-errors)
    target_link_libraries(${name} PRIVATE waveblas::waveblas waveblas_runtime waveblas_warnings)
endfunction()

waveblas_sample(waveblas-geam geam/main.c)

set(cg_common cg/device.c cg/fail.c cg/problem.c)
waveblas_sample(waveblas-cg ${cg_common} cg/main.c cg/preconditioner.c cg/solver.c)
target_link_libraries(waveblas-cg PRIVATE waveblas_matrix_market m)
set_target_properties(waveblas-cg PROPERTIES
    INSTALL_RPATH $ORIGIN/${bin_to_lib} INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS waveblas-cg)

waveblas_sample(waveblas-gmres gmres/main.cpp)
target_link_libraries(waveblas-gmres PRIVATE waveblas_matrix_market)

find_package(MPI QUIET COMPONENTS C)
if(MPI_C_FOUND)
    waveblas_sample(waveblas-cg-mpi ${cg_common} cg_mpi/main.c cg_mpi/share.c)
    target_link_libraries(waveblas-cg-mpi PRIVATE waveblas_matrix_market MPI::MPI_C m)
endif()
