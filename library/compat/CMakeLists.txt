# The drop-in libraries. They stay off the default paths, so that they shadow no real ROCm.
set(headers ${PROJECT_SOURCE_DIR}/include/compat)
set(scripts ${PROJECT_SOURCE_DIR}/scripts)
set(libraries ${PROJECT_BINARY_DIR}/lib/waveblas/compat)
set(generated ${PROJECT_BINARY_DIR}/generated/compat)

if(WAVEBLAS_TARGET STREQUAL "nvidia")
    set(stream_tag CUstream_st)
    set(event_tag CUevent_st)
else()
    set(stream_tag ihipStream_t)
    set(event_tag ihipEvent_t)
endif()
configure_file(stream.h.in ${generated}/waveblas-stream.h @ONLY)
if(WAVEBLAS_INSTALL)
    install(FILES ${generated}/waveblas-stream.h DESTINATION ${compat_include_dir}/waveblas_compat)
    install(DIRECTORY ${headers}/ DESTINATION ${compat_include_dir})
endif()

add_library(waveblas_compat STATIC common/log_file.cpp common/session.cpp common/values.cpp)
target_include_directories(waveblas_compat PUBLIC . ${headers} ${generated})
target_link_libraries(waveblas_compat PUBLIC waveblas::waveblas waveblas_runtime waveblas_warnings)
# A C caller may pass any integer as an enum, and is owed a status for it.
target_compile_options(waveblas_compat PUBLIC -fno-sanitize=enum)
set_target_properties(waveblas_compat PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden UNITY_BUILD ON)

# Makes the library `name` from these .cpp files of its folder, and its CMake package.
function(waveblas_add_rocm_library name version abi)
    set(target waveblas_${name})
    list(TRANSFORM ARGN REPLACE ".+" "${name}/\\0.cpp" OUTPUT_VARIABLE sources)
    add_library(${target} SHARED ${sources})
    add_library(roc::${name} ALIAS ${target})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP adapters)
    target_include_directories(${target} PUBLIC ${headers} ${generated})
    target_link_libraries(${target} PRIVATE waveblas_compat)
    string(REGEX MATCH "^[0-9]+" soversion ${abi})
    waveblas_set_abi(${target} ${abi} ${soversion} ${name}/exports.map)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
        OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${libraries}
        INSTALL_RPATH "$ORIGIN;$ORIGIN/../.." INSTALL_RPATH_USE_LINK_PATH ON)
    if(WAVEBLAS_INSTALL)
        install(TARGETS ${target} LIBRARY DESTINATION ${compat_lib_dir})
        string(TOUPPER ${name} NAME)
        waveblas_install_rocm_config(${name} config.cmake.in
            VERSION ${version} COMPATIBILITY AnyNewerVersion)
    endif()
endfunction()

# DECLARATIONS names .ini files in the folder `name`. The generated prototypes are installed in the
# header folder PROTOTYPES, and listed in the variable `name`_prototypes.
function(waveblas_add_drop_in name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "VERSION;ABI;PROTOTYPES" "DECLARATIONS;SOURCES")
    waveblas_add_rocm_library(${name} ${arg_VERSION} ${arg_ABI} ${arg_SOURCES})
    set(generator ${scripts}/generate_compat.py)
    file(GLOB generator_parts CONFIGURE_DEPENDS ${scripts}/compat_generator/*.py)
    set(prototypes "")
    foreach(list IN LISTS arg_DECLARATIONS)
        set(declarations ${CMAKE_CURRENT_SOURCE_DIR}/${name}/${list}.ini)
        set(stem ${generated}/${name}-${list})
        add_custom_command(OUTPUT ${stem}.inc ${stem}.hpp ${stem}.cpp ${stem}-calls.inc
            DEPENDS ${generator} ${generator_parts} ${declarations}
            COMMAND Python3::Interpreter -B ${generator} ${declarations} ${generated} VERBATIM)
        target_sources(waveblas_${name} PRIVATE ${stem}.cpp)
        set_source_files_properties(${stem}.cpp PROPERTIES UNITY_GROUP symbols)
        list(APPEND prototypes ${stem}.inc)
    endforeach()
    set(${name}_prototypes ${prototypes} PARENT_SCOPE)
    if(WAVEBLAS_INSTALL)
        install(FILES ${prototypes} DESTINATION ${compat_include_dir}/${arg_PROTOTYPES})
    endif()
endfunction()

# A library that passes its calls on to the one BENEATH it. Its generator reads the HEADERS.
function(waveblas_add_forwarder name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "VERSION;ABI;BENEATH" "HEADERS;SOURCES")
    waveblas_add_rocm_library(${name} ${arg_VERSION} ${arg_ABI} ${arg_SOURCES})
    target_link_libraries(waveblas_${name} PRIVATE roc::${arg_BENEATH} PUBLIC waveblas_runtime)
    set(generator ${scripts}/generate_forwarders.py)
    file(GLOB generator_parts CONFIGURE_DEPENDS ${scripts}/forwarder_generator/*.py)
    set(entries ${CMAKE_CURRENT_SOURCE_DIR}/${name}/functions.txt)
    set(read ${arg_HEADERS} ${${arg_BENEATH}_prototypes} ${headers}/${name}/${name}-types.h)
    set(stem ${generated}/${name}-functions)
    add_custom_command(OUTPUT ${stem}.inc ${stem}.cpp
        DEPENDS ${generator} ${generator_parts} ${entries} ${read}
        COMMAND Python3::Interpreter -B ${generator} ${entries} ${generated} ${read} VERBATIM)
    target_sources(waveblas_${name} PRIVATE ${stem}.cpp)
    set_source_files_properties(${stem}.cpp PROPERTIES UNITY_GROUP symbols)
    if(WAVEBLAS_INSTALL)
        install(FILES ${stem}.inc DESTINATION ${compat_include_dir}/${name})
    endif()
endfunction()

waveblas_add_drop_in(rocblas VERSION 4.4.0 ABI 4.4 PROTOTYPES rocblas/internal
    DECLARATIONS level2 level3 rotations routines transfers
    SOURCES handle library loans logs numerics record status transfers workspace
        dgmm geam geam_ex gemm gemv ger reductions rotations scal symmetric triangular vector_pairs)

waveblas_add_drop_in(rocsparse VERSION 3.3.0 ABI 1.0 PROTOTYPES rocsparse
    DECLARATIONS algebra formats routines solvers
    SOURCES call handle status dnmat_descriptor mat_descriptor spmat_descriptor vector_descriptors
        analyses axpyi bsr check_matrix csrgeam csrgemm device_array doti ell extract factors formats
        from_dense gather_scatter gemmi hyb itilu0 itsv operands plan prune sddmm solves sort
        sparse_to_sparse spmm spmv to_dense)

waveblas_add_forwarder(hipblas VERSION 3.2.0 ABI 3.2 BENEATH rocblas SOURCES forward
    HEADERS ${headers}/rocblas/internal/rocblas-auxiliary.h ${headers}/hipblas-common/hipblas-common.h)

waveblas_add_forwarder(hipsparse VERSION 4.2.0 ABI 4.2 BENEATH rocsparse
    SOURCES forward csru2csr spgemm typed_steps
    HEADERS ${headers}/rocsparse/rocsparse-auxiliary.h ${CMAKE_CURRENT_SOURCE_DIR}/hipsparse/steps.hpp)

# ROCm 7 only took functions out of rocBLAS's interface, so its programs can load the same library.
file(MAKE_DIRECTORY ${libraries})
file(CREATE_LINK librocblas.so.4 ${libraries}/librocblas.so.5 SYMBOLIC)
if(WAVEBLAS_INSTALL)
    install(FILES ${libraries}/librocblas.so.5 DESTINATION ${compat_lib_dir})
    waveblas_install_rocm_config(hipblas-common hipblas/common-config.cmake.in
        VERSION 1.2.0 COMPATIBILITY AnyNewerVersion)
endif()
