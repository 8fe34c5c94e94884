find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

add_library(waveblas SHARED
    core/call_description.cpp core/context.cpp core/dispatch.cpp core/error.cpp core/handle.cpp
    core/log.cpp core/reduce_schedule.cpp core/reduction.cpp core/scalar.cpp core/views.cpp
    core/workspace.cpp sparse/gemmi/gemmi_schedule.cpp)
add_library(waveblas::waveblas ALIAS waveblas)
waveblas_kernel_sources(waveblas sparse/common/index_check.hip sparse/common/regroup.hip)

# A routine's folder holds tuples.txt, its front NAME.cpp and its launcher NAME_launch.hip.
set(generator ${PROJECT_SOURCE_DIR}/scripts/generate.py)
foreach(folder
        dense/scal dense/axpy dense/copy dense/swap dense/dot dense/nrm2 dense/asum dense/iamax
        dense/gemv dense/ger dense/dgmm dense/geam dense/classify
        sparse/scatter sparse/gemmi sparse/sparse_to_dense)
    cmake_path(GET folder FILENAME routine)
    set(tuples ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/tuples.txt)
    set(table ${CMAKE_CURRENT_BINARY_DIR}/generated/${routine}_table.inc)
    add_custom_command(OUTPUT ${table} DEPENDS ${generator} ${tuples}
        COMMAND Python3::Interpreter ${generator} table ${tuples} ${table} VERBATIM)
    target_sources(waveblas PRIVATE ${folder}/${routine}.cpp ${table})
    waveblas_kernel_sources(waveblas ${folder}/${routine}_launch.hip)
endforeach()

target_include_directories(waveblas
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE . platform/${WAVEBLAS_TARGET} ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(waveblas PRIVATE waveblas_runtime waveblas_warnings)
set_source_files_properties(core/handle.cpp PROPERTIES COMPILE_DEFINITIONS
    "WAVEBLAS_BACKEND=\"${WAVEBLAS_TARGET}\";WAVEBLAS_VERSION=\"${PROJECT_VERSION}\"")

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(waveblas PRIVATE LINKER:--version-script=${exports})
set_target_properties(waveblas PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${exports}
    CXX_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden HIP_VISIBILITY_PRESET hidden
    INSTALL_RPATH $ORIGIN INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS waveblas)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/waveblas TYPE INCLUDE)
