# A C project of its own, which builds waveblas from the git repository at URL, and checks that this
# leaves it undisturbed. ../check-native builds it.
cmake_minimum_required(VERSION 3.22)
project(fetching_consumer LANGUAGES C)

enable_testing()
foreach(package CLI11 fmt GTest nlohmann_json ZLIB)
    set(CMAKE_DISABLE_FIND_PACKAGE_${package} ON)
endforeach()

function(describe_settings result)
    set(settings "")
    foreach(name BUILD_SHARED_LIBS BUILD_TESTING CMAKE_BUILD_TYPE CMAKE_C_COMPILER_LAUNCHER
            CMAKE_C_FLAGS CMAKE_CXX_STANDARD CMAKE_INSTALL_LIBDIR CMAKE_LIBRARY_OUTPUT_DIRECTORY
            CMAKE_PROJECT_VERSION CMAKE_RUNTIME_OUTPUT_DIRECTORY CPACK_GENERATOR)
        string(APPEND settings "${name}=${${name}}\n")
    endforeach()
    set(${result} "${settings}" PARENT_SCOPE)
endfunction()

describe_settings(before)
include(FetchContent)
FetchContent_Declare(waveblas GIT_REPOSITORY ${URL} GIT_TAG ${COMMIT})
FetchContent_MakeAvailable(waveblas)
describe_settings(after)
if(NOT before STREQUAL after)
    message(FATAL_ERROR "waveblas changed these settings:\n${before}to:\n${after}")
endif()

# A project may have the real libraries too.
add_library(roc::rocblas INTERFACE IMPORTED)
add_library(roc::rocsparse INTERFACE IMPORTED)

add_executable(native-consumer ../native/main.c)
target_link_libraries(native-consumer PRIVATE waveblas::waveblas waveblas::hip)
install(TARGETS native-consumer)
