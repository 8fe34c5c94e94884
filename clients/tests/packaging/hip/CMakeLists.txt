cmake_minimum_required(VERSION 3.21)
project(hip_consumer CXX)

find_package(hipblas 3 REQUIRED)
find_package(hipblas-common REQUIRED)
find_package(hipsparse 4 REQUIRED)

add_executable(hip-consumer main.cpp)
target_link_libraries(hip-consumer PRIVATE roc::hipblas roc::hipblas-common roc::hipsparse)
install(TARGETS hip-consumer)
