# Runs waveblas-cg with the arguments in ARGN.
function(cg_test name status pattern)
    sample_test(cg-${name} ${status} "${pattern}" $<TARGET_FILE:waveblas-cg> ${ARGN})
endfunction()

# The same, on a file of this `kind` whose sizes and entries are the lines in ARGN.
function(cg_file_test name status pattern kind)
    matrix_file(${name} ${kind} ${ARGN})
    cg_test(${name} ${status} "${pattern}" ${name}.mtx --iterations 50)
endfunction()

cg_test(poisson 0 "^576 unknowns, 2784 entries\n60 iterations.*\nconverged" --poisson 24)
cg_file_test(file 0 "^3 unknowns, 7 entries.*\nconverged" "real symmetric"
    "3 3 5" "1 1 4e6" "2 1 -1e3" "2 2 3" "3 2 1e-3" "3 3 2e-6")
cg_test(ic0 0 "^576 unknowns, 2784 entries\n40 iterations.*\nconverged" --poisson 24 --ic0)
# Kershaw's matrix is positive definite, and yet IC0 meets a negative pivot in it.
cg_file_test(kershaw 0 "converged" "real symmetric"
    "4 4 8" "1 1 3" "2 1 -2" "2 2 3" "3 2 -2" "3 3 3" "4 1 2" "4 3 -2" "4 4 3")
cg_test(ic0-shifted 0 "diagonal 1.256 times as large.*\nconverged" kershaw.mtx --ic0)
# The first step is exact, so each later one would be 0 / 0.
cg_file_test(exact 0 "residual 0 .*\nconverged" "real general" "2 2 2" "1 1 2" "2 2 8")
# Far past convergence, the scalars underflow. The answer must survive that.
cg_test(unreachable 1 "iterations ran out" --poisson 5 --tolerance 1e-300 --iterations 400)

cg_test(too-few-iterations 1 "iterations ran out" --poisson 24 --iterations 7)
cg_file_test(singular 1 "did not converge: .*singular" "real symmetric"
    "2 2 3" "1 1 1" "2 1 -1" "2 2 1")
cg_file_test(unsymmetric 1 "not symmetric. entries .1, 2. and .2, 1. differ" "real general"
    "2 2 3" "1 1 1" "1 2 5" "2 2 1")

# Large enough that the method does not simply run out of directions, and so converge.
set(indefinite "99 99 197" "1 1 1")
foreach(row RANGE 2 99)
    math(EXPR before "${row} - 1")
    list(APPEND indefinite "${row} ${row} 1" "${row} ${before} -${row}")
endforeach()
cg_file_test(indefinite 1 "the matrix is indefinite" "real symmetric" ${indefinite})
# The method solves this by luck, since it has only two directions.
cg_file_test(lucky 0 "converged" "real symmetric" "2 2 3" "1 1 1" "2 1 -90" "2 2 2")
cg_test(ic0-indefinite 1 "IC0 fails at every shift" lucky.mtx --ic0)

cg_file_test(zero-diagonal 2 "zero or missing in row 2" "real general" "2 2 2" "1 1 1" "2 2 0")
cg_file_test(missing-diagonal 2 "zero or missing in row 1" "real general" "2 2 0")
cg_file_test(negative-diagonal 2 "negative in row 1" "real general" "1 1 1" "1 1 -1")
cg_file_test(not-finite 2 "entry .1, 1. is not finite" "real general" "1 1 1" "1 1 inf")
cg_file_test(not-square 2 "2 x 3. expected a square" "real general" "2 3 1" "1 1 1")
cg_file_test(empty 2 "the matrix is empty" "real general" "0 0 0")
cg_file_test(complex 2 "the matrix is complex" "complex hermitian" "1 1 1" "1 1 1 0")
cg_file_test(broken 2 "broken.mtx:3: .*a value" "real general" "1 1 1" "1 1 one")
cg_test(no-file 2 "absent.mtx" absent.mtx)

cg_test(help 0 "^usage" --help)
cg_test(unknown-option 2 "unknown option '--grid'" --grid 4)
cg_test(no-value 2 "--poisson needs a whole number" --poisson)
cg_test(large-side 2 "from 1 to 10000, not '50000'" --poisson 50000)
cg_test(bad-count 2 "--iterations needs a whole number" --iterations 1.5)
cg_test(bad-tolerance 2 "--tolerance needs a number" --tolerance nan)
cg_test(two-matrices 2 "more than one matrix" file.mtx --poisson 4)

if(NOT WAVEBLAS_TARGET STREQUAL "host")
    cg_test(no-device 3 WAVEBLAS_NO_DEVICE --poisson 4)
endif()
