# A project of its own, which knows only rocBLAS, rocSPARSE and HIP. ../check builds it.
cmake_minimum_required(VERSION 3.22)
project(c_consumer LANGUAGES C ${MORE_LANGUAGES})

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)

find_package(hip REQUIRED)
find_package(rocblas REQUIRED)
find_package(rocsparse REQUIRED)

add_executable(c-consumer main.c)
target_link_libraries(c-consumer PRIVATE roc::rocblas roc::rocsparse hip::host)
install(TARGETS c-consumer)
