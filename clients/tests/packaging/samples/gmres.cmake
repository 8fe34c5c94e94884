# Runs waveblas-gmres with the arguments in ARGN.
function(gmres_test name status pattern)
    sample_test(gmres-${name} ${status} "${pattern}" $<TARGET_FILE:waveblas-gmres> ${ARGN})
endfunction()

gmres_test(grid 0 "^[0-9][0-9] iterations.*\nconverged")
# ILU0 of a tridiagonal matrix is exact.
matrix_file(tridiagonal "real general" "3 3 7" "1 1 4" "1 2 -3" "2 1 1" "2 2 5" "2 3 2" "3 2 -7" "3 3 6")
gmres_test(exact 0 "^1 iterations.*\nconverged" tridiagonal.mtx)
gmres_test(zero-pivot 1 "zero pivot in row 2" singular.mtx)
gmres_test(not-square 2 "2 x 3. expected a square" not-square.mtx)
gmres_test(broken 2 "broken.mtx:3: .*a value" broken.mtx)
gmres_test(option 2 "expected a .mtx" --help)
