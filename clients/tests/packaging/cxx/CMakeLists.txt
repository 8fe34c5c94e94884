# A project of its own, which knows only rocBLAS, rocSPARSE and HIP. ../check builds it.
cmake_minimum_required(VERSION 3.22)
project(cxx_consumer LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)

# As with ROCm, these bring in HIP.
find_package(rocblas REQUIRED)
find_package(rocsparse REQUIRED)

add_executable(cxx-consumer main.cpp)
target_link_libraries(cxx-consumer PRIVATE roc::rocblas roc::rocsparse)
install(TARGETS cxx-consumer)
