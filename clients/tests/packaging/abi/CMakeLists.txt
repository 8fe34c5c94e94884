# The part of the ABI that lives in the header, which needs no library. layout.cpp has passed once
# it compiles, and holds the C++ header to C++17.
add_executable(waveblas-abi-test constructors_test.c layout.cpp)
set_target_properties(waveblas-abi-test PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF CXX_STANDARD 17)
target_compile_options(waveblas-abi-test PRIVATE -pedantic-errors)
target_include_directories(waveblas-abi-test PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(waveblas-abi-test PRIVATE waveblas_warnings)
add_test(NAME abi COMMAND waveblas-abi-test)
set_tests_properties(abi PROPERTIES LABELS library)
