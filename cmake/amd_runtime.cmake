# Defines waveblas::amdhip64 if AMD's HIP runtime is found. Both the build and the installed package
# use this, because the CMake package of HIP 5.2 fails in a project without C++.

find_path(WAVEBLAS_HIP_INCLUDE hip/hip_runtime_api.h HINTS ENV ROCM_PATH /opt/rocm
    PATH_SUFFIXES include)
find_library(WAVEBLAS_HIP_LIBRARY amdhip64 HINTS ENV ROCM_PATH /opt/rocm PATH_SUFFIXES lib)

if(WAVEBLAS_HIP_INCLUDE AND WAVEBLAS_HIP_LIBRARY AND NOT TARGET waveblas::amdhip64)
    add_library(waveblas::amdhip64 INTERFACE IMPORTED)
    set_target_properties(waveblas::amdhip64 PROPERTIES
        INTERFACE_COMPILE_DEFINITIONS __HIP_PLATFORM_AMD__=1
        INTERFACE_INCLUDE_DIRECTORIES "${WAVEBLAS_HIP_INCLUDE}"
        INTERFACE_LINK_LIBRARIES "${WAVEBLAS_HIP_LIBRARY}")
endif()
