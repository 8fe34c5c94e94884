# Debian spreads ROCm over multiarch folders, where enable_language(HIP) does not look. This points
# it there, and does nothing for a standard ROCm install or a compiler of the user's choice.

set(multiarch /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE})
if(NOT WAVEBLAS_HIP_INCLUDE STREQUAL "/usr/include" OR NOT EXISTS ${multiarch}/amdgcn/bitcode)
    return()
endif()

if(NOT DEFINED ENV{HIPCXX})
    # The device libraries are bitcode, tied to the clang that Debian 12 built them with.
    find_program(CMAKE_HIP_COMPILER clang++-15 REQUIRED)
endif()
set(CMAKE_HIP_FLAGS_INIT "--rocm-path=/usr --rocm-device-lib-path=${multiarch}/amdgcn/bitcode")
set(CMAKE_HIP_COMPILER_ROCM_ROOT ${PROJECT_BINARY_DIR}/debian-rocm)
file(WRITE ${CMAKE_HIP_COMPILER_ROCM_ROOT}/lib/cmake/hip-lang/hip-lang-config.cmake [[
if(NOT TARGET hip-lang::device)
    add_library(hip-lang::device INTERFACE IMPORTED)
    set_target_properties(hip-lang::device PROPERTIES INTERFACE_LINK_LIBRARIES amdhip64)
endif()
set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET hip-lang::device)
]])
