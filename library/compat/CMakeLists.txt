# The drop-in libraries. They stay off the default paths, so that they shadow no real ROCm.
set(headers ${PROJECT_SOURCE_DIR}/include/compat)
set(generator ${PROJECT_SOURCE_DIR}/scripts/generate_compat.py)
file(GLOB generator_parts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/compat_generator/*.py)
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

# DECLARATIONS and SOURCES name .ini and .cpp files in the folder `name`. The generated prototypes
# are installed in the header folder PROTOTYPES.
function(waveblas_add_drop_in name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "VERSION;ABI;PROTOTYPES" "DECLARATIONS;SOURCES")
    set(target waveblas_${name})
    list(TRANSFORM arg_SOURCES REPLACE ".+" "${name}/\\0.cpp")
    add_library(${target} SHARED ${arg_SOURCES})
    add_library(roc::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    set_source_files_properties(${arg_SOURCES} PROPERTIES UNITY_GROUP adapters)
    set(prototypes "")
    foreach(list IN LISTS arg_DECLARATIONS)
        set(declarations ${CMAKE_CURRENT_SOURCE_DIR}/${name}/${list}.ini)
        set(stem ${generated}/${name}-${list})
        add_custom_command(OUTPUT ${stem}.inc ${stem}.hpp ${stem}.cpp ${stem}-calls.inc
            DEPENDS ${generator} ${generator_parts} ${declarations}
            COMMAND Python3::Interpreter -B ${generator} ${declarations} ${generated} VERBATIM)
        target_sources(${target} PRIVATE ${stem}.cpp)
        set_source_files_properties(${stem}.cpp PROPERTIES UNITY_GROUP symbols)
        list(APPEND prototypes ${stem}.inc)
    endforeach()
    target_include_directories(${target} PUBLIC ${headers} ${generated})
    target_link_libraries(${target} PRIVATE waveblas_compat)
    string(REGEX MATCH "^[0-9]+" soversion ${arg_ABI})
    waveblas_set_abi(${target} ${arg_ABI} ${soversion} ${name}/exports.map)
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/waveblas/compat
        INSTALL_RPATH $ORIGIN/../.. INSTALL_RPATH_USE_LINK_PATH ON)
    if(NOT WAVEBLAS_INSTALL)
        return()
    endif()

    install(TARGETS ${target} LIBRARY DESTINATION ${compat_lib_dir})
    install(FILES ${prototypes} DESTINATION ${compat_include_dir}/${arg_PROTOTYPES})
    string(TOUPPER ${name} NAME)
    waveblas_install_rocm_config(${name} config.cmake.in
        VERSION ${arg_VERSION} COMPATIBILITY AnyNewerVersion)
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
