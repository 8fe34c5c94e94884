# Runs `program` with the arguments in ARGN, as expect.cmake says. A test whose name ends in
# "no-device" has the GPUs hidden from it; any other is skipped if it finds none.
function(sample_test name status pattern program)
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -DPROGRAM=${program}
        "-DARGUMENTS=${ARGN}" -DSTATUS=${status} "-DPATTERN=${pattern}"
        -P ${CMAKE_CURRENT_SOURCE_DIR}/expect.cmake)
    set_tests_properties(${name} PROPERTIES LABELS samples ENVIRONMENT OMP_WAIT_POLICY=passive)
    if(name MATCHES "no-device$")
        set_property(TEST ${name} APPEND PROPERTY
            ENVIRONMENT CUDA_VISIBLE_DEVICES=-1 HIP_VISIBLE_DEVICES=-1)
    else()
        set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "no usable GPU")
    endif()
endfunction()

set(samples ${PROJECT_SOURCE_DIR}/clients/samples)

# Writes `name`.mtx, of this `kind`, whose sizes and entries are the lines in ARGN.
function(matrix_file name kind)
    list(JOIN ARGN "\n" lines)
    file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${name}.mtx
        "%%MatrixMarket matrix coordinate ${kind}\n${lines}\n")
endfunction()

include(cg.cmake)
include(gmres.cmake)
# Open MPI's own leaks would fail the sanitizers.
if(TARGET waveblas-cg-mpi AND NOT CMAKE_BUILD_TYPE STREQUAL "Sanitize")
    include(cg_mpi.cmake)
endif()

sample_test(geam-sample 0 "= .11 23. 32 44.\n$" $<TARGET_FILE:waveblas-geam>)
if(NOT WAVEBLAS_TARGET STREQUAL "host")
    sample_test(geam-no-device 1 "no usable GPU" $<TARGET_FILE:waveblas-geam>)
endif()
add_test(NAME readme-sample COMMAND ${CMAKE_COMMAND} -DREADME=${PROJECT_SOURCE_DIR}/README.md
    -DSOURCE=${samples}/geam/main.c -P ${CMAKE_CURRENT_SOURCE_DIR}/readme_test.cmake)
set_tests_properties(readme-sample PROPERTIES LABELS samples)

# Python cannot load a library that needs the sanitizers' runtime.
if(NOT CMAKE_BUILD_TYPE STREQUAL "Sanitize")
    # Debian's NumPy serves only Debian's interpreter, which need not be the first on the PATH.
    find_program(WAVEBLAS_NUMPY_PYTHON python3 HINTS /usr/bin REQUIRED DOC "A Python with NumPy")
    set(scal ${WAVEBLAS_NUMPY_PYTHON} ${samples}/python/scal.py $<TARGET_FILE:waveblas>)
    if(WAVEBLAS_TARGET STREQUAL "host")
        sample_test(python-numpy 0 "^.2.5, 5.0, 7.5.\n$" ${scal} numpy)
        sample_test(python-wrong-array 1 "host build, which needs numpy arrays" ${scal} cupy)
    else()
        sample_test(python-wrong-array 1 "build, which needs cupy arrays" ${scal} numpy)
    endif()
endif()
