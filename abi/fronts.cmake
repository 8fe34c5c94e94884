# waveblas_fronts is what abi/check reads: the library's .cpp files, which define every C function,
# with debug info and the library's own exports and soname. It is never run, so it does without the
# kernels, which take most of the build's time. library/CMakeLists.txt includes this file, because
# generated tables and the properties of sources belong to that directory.
if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

get_target_property(fronts waveblas SOURCES)
list(FILTER fronts EXCLUDE REGEX "\\.hip$")
add_library(waveblas_fronts SHARED EXCLUDE_FROM_ALL ${fronts})
foreach(property COMPILE_DEFINITIONS CXX_VISIBILITY_PRESET INCLUDE_DIRECTORIES LINK_DEPENDS
        LINK_LIBRARIES LINK_OPTIONS SOVERSION UNITY_BUILD UNITY_BUILD_MODE)
    get_property(value TARGET waveblas PROPERTY ${property})
    set_property(TARGET waveblas_fronts PROPERTY ${property} ${value})
endforeach()
target_compile_options(waveblas_fronts PRIVATE -O0 -g)
set_target_properties(waveblas_fronts PROPERTIES
    OUTPUT_NAME waveblas LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/abi
    EXPORT_COMPILE_COMMANDS OFF)
