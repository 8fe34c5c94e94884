# Runs waveblas-cg-mpi on so many `ranks`, with the arguments in ARGN.
function(cg_mpi_test name ranks status pattern)
    sample_test(cg-mpi-${name} ${status} "${pattern}" ${MPIEXEC_EXECUTABLE}
        ${MPIEXEC_NUMPROC_FLAG} ${ranks} $<TARGET_FILE:waveblas-cg-mpi> ${ARGN})
    # Open MPI must be told to run in a container: as root, on few cores, in shared memory alone.
    set_property(TEST cg-mpi-${name} APPEND PROPERTY ENVIRONMENT
        OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_plm=isolated
        OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_btl=self,vader)
endfunction()

# Each cut between two ranks has a line of the grid on either side.
foreach(ranks 1 2 4)
    math(EXPR exchanged "(${ranks} - 1) * 2 * 32")
    cg_mpi_test(${ranks} ${ranks} 0
        "^1024 unknowns, ${exchanged} entries.*\n60 iterations, relative residual 3.87e-09.*\nconverged")
endforeach()
cg_mpi_test(rank-without-rows 4 0 "^3 unknowns, 4 entries.*\nconverged" file.mtx)
cg_mpi_test(singular 2 1 "did not converge" singular.mtx)
cg_mpi_test(broken 2 2 "broken.mtx:3: .*a value" broken.mtx)
