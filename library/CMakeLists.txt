find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

file(GLOB sources CONFIGURE_DEPENDS core/*.cpp dense/*/*.cpp sparse/*/*.cpp)
file(GLOB kernel_sources CONFIGURE_DEPENDS dense/*/*.hip sparse/*/*.hip)
add_library(waveblas SHARED ${sources})
add_library(waveblas::waveblas ALIAS waveblas)
waveblas_kernel_sources(waveblas ${kernel_sources})

set(generator ${PROJECT_SOURCE_DIR}/scripts/generate.py)
file(GLOB declarations CONFIGURE_DEPENDS */*/tuples.txt)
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
set_source_files_properties(core/handle.cpp PROPERTIES COMPILE_DEFINITIONS
    "WAVEBLAS_BACKEND=\"${WAVEBLAS_TARGET}\";WAVEBLAS_VERSION=\"${PROJECT_VERSION}\"")

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(waveblas PRIVATE LINKER:--version-script=${exports})
set_target_properties(waveblas PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${exports}
    CXX_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden HIP_VISIBILITY_PRESET hidden
    INSTALL_RPATH $ORIGIN INSTALL_RPATH_USE_LINK_PATH ON)

include(${PROJECT_SOURCE_DIR}/abi/fronts.cmake)

install(TARGETS waveblas)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/waveblas TYPE INCLUDE)
