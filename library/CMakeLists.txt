find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# Gives a shared library its version and soname, and hides all that the file `exports` does not name.
function(waveblas_set_abi target version soversion exports)
    cmake_path(ABSOLUTE_PATH exports)
    target_link_options(${target} PRIVATE LINKER:--version-script=${exports})
    set_target_properties(${target} PROPERTIES
        VERSION ${version} SOVERSION ${soversion} LINK_DEPENDS ${exports}
        CXX_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden HIP_VISIBILITY_PRESET hidden)
endfunction()

# Parsing headers is most of a small file's cost, so files are compiled together, in units, and the
# private names in a unit must differ. A file that reads a tuning header is compiled alone, so that
# a new number rebuilds one routine.
file(GLOB_RECURSE core CONFIGURE_DEPENDS api/*.cpp runtime/*.cpp)
file(GLOB_RECURSE fronts CONFIGURE_DEPENDS dense/*.cpp sparse/*.cpp)
file(GLOB_RECURSE schedules *_schedule.cpp *_cycles.cpp)
add_library(waveblas SHARED ${core} ${fronts})
add_library(waveblas::waveblas ALIAS waveblas)
set_target_properties(waveblas PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${core} PROPERTIES UNITY_GROUP core)
set_source_files_properties(${fronts} PROPERTIES UNITY_GROUP fronts)
set_source_files_properties(${schedules} api/constructors.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# CMake makes no units of kernel files, so this writes one for those under `family`, on the host only.
# A GPU loads all of a unit at its first launch, which would slow every routine's first call.
function(waveblas_kernel_family family)
    set(includes "")
    file(GLOB_RECURSE files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ${family}/*.hip)
    foreach(file IN LISTS files)
        cmake_path(GET file PARENT_PATH folder)
        file(GLOB tuning CONFIGURE_DEPENDS ${folder}/*_tuning.hpp)
        if(tuning OR NOT WAVEBLAS_TARGET STREQUAL "host")
            waveblas_kernel_sources(waveblas ${file})
        else()
            string(APPEND includes "#include \"${file}\"\n")
        endif()
    endforeach()
    if(includes)
        set(unit ${CMAKE_CURRENT_BINARY_DIR}/Unity/${family}.hip)
        file(CONFIGURE OUTPUT ${unit} CONTENT "${includes}")
        waveblas_kernel_sources(waveblas ${unit})
    endif()
endfunction()

file(GLOB families RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS dense/* sparse/*)
foreach(family IN LISTS families ITEMS device)
    waveblas_kernel_family(${family})
endforeach()

# A compressed unit has a quarter of the size, but its first launch takes a few times as long. That
# matters least for the work that sets a problem up.
if(WAVEBLAS_TARGET STREQUAL "nvidia")
    file(GLOB_RECURSE setting_up sparse/convert/*.hip sparse/products/spgemm/*.hip
        sparse/solvers/ilu0/*.hip)
    list(FILTER setting_up EXCLUDE REGEX "/sparse_to_dense/[^/]*$")
    set_source_files_properties(${setting_up} PROPERTIES COMPILE_OPTIONS -Xfatbin=-compress-all)
endif()

set(generator ${PROJECT_SOURCE_DIR}/scripts/generate.py)
file(GLOB declarations CONFIGURE_DEPENDS */*/*/tuples.txt)
foreach(tuples IN LISTS declarations)
    cmake_path(GET tuples PARENT_PATH folder)
    cmake_path(GET folder FILENAME routine)
    set(table ${CMAKE_CURRENT_BINARY_DIR}/generated/${routine}_table.inc)
    add_custom_command(OUTPUT ${table} DEPENDS ${generator} ${tuples}
        COMMAND Python3::Interpreter ${generator} table ${tuples} ${table} VERBATIM)
    target_sources(waveblas PRIVATE ${table})
endforeach()

target_include_directories(waveblas
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE . platform/${WAVEBLAS_TARGET} ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(waveblas PRIVATE waveblas_runtime waveblas_warnings)
set_source_files_properties(api/handle_functions.cpp PROPERTIES COMPILE_DEFINITIONS
    "WAVEBLAS_BACKEND=\"${WAVEBLAS_TARGET}\";WAVEBLAS_VERSION=\"${PROJECT_VERSION}\"")

waveblas_set_abi(waveblas ${PROJECT_VERSION} ${waveblas_soversion} exports.map)
# The runtime calls back when a graph ends, which may be after dlclose.
target_link_options(waveblas PRIVATE LINKER:-z,nodelete)
set_target_properties(waveblas PROPERTIES INSTALL_RPATH $ORIGIN INSTALL_RPATH_USE_LINK_PATH ON)

include(${PROJECT_SOURCE_DIR}/abi/fronts.cmake)

if(WAVEBLAS_DROP_IN)
    add_subdirectory(compat)
endif()
