# A C project of its own, which finds an installed waveblas. ../check-native builds it.
cmake_minimum_required(VERSION 3.22)
project(native_consumer LANGUAGES C)

foreach(unsuitable "1.0" "0.9999" "0.1;COMPONENTS;${OTHER_TARGET}")
    find_package(waveblas ${unsuitable} QUIET)
    if(waveblas_FOUND)
        message(FATAL_ERROR "a request for waveblas ${unsuitable} was met")
    endif()
endforeach()

# The library alone needs no GPU toolkit.
find_package(waveblas 0.1 REQUIRED)
add_executable(backend backend.c)
target_link_libraries(backend PRIVATE waveblas::waveblas)

find_package(waveblas 0.1 REQUIRED COMPONENTS hip)
add_executable(native-consumer main.c)
target_link_libraries(native-consumer PRIVATE waveblas::waveblas waveblas::hip)
