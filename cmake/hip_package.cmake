# Installs our HIP layer, on the targets that have one, beside the drop-in and off the default paths.

include(CMakePackageConfigHelpers)

set(hip_include_dir ${CMAKE_INSTALL_INCLUDEDIR}/waveblas/compat)
set(hip_lib_dir ${CMAKE_INSTALL_LIBDIR}/waveblas/compat)
set(hip_package ${PROJECT_BINARY_DIR}/hip-package)
set(hip_headers
    ${PROJECT_SOURCE_DIR}/library/platform/include
    ${PROJECT_SOURCE_DIR}/library/platform/${WAVEBLAS_TARGET}/include)

foreach(folder ${hip_headers})
    install(DIRECTORY ${folder}/hip DESTINATION ${hip_include_dir})
endforeach()

file(STRINGS ${PROJECT_SOURCE_DIR}/library/platform/include/hip/hip_version.h hip_version_lines
    REGEX "#define HIP_VERSION_")
string(REGEX MATCHALL "[0-9]+" hip_version "${hip_version_lines}")
list(JOIN hip_version "." hip_version)
write_basic_package_version_file(${hip_package}/hip-config-version.cmake
    VERSION ${hip_version} COMPATIBILITY AnyNewerVersion)
configure_package_config_file(
    ${CMAKE_CURRENT_LIST_DIR}/hip-config.cmake.in ${hip_package}/hip-config.cmake
    INSTALL_DESTINATION ${hip_lib_dir}/cmake
    PATH_VARS hip_include_dir hip_lib_dir CMAKE_INSTALL_LIBDIR NO_CHECK_REQUIRED_COMPONENTS_MACRO)
# find_package looks in PREFIX/cmake, but not in PREFIX/cmake/hip.
install(FILES ${hip_package}/hip-config.cmake ${hip_package}/hip-config-version.cmake
    DESTINATION ${hip_lib_dir}/cmake)

# Makefiles say -lamdhip64. Only the linker sees that name, so no real runtime is ever shadowed.
if(WAVEBLAS_TARGET STREQUAL "host")
    foreach(name amdhip64 waveblas_hip_host)
        file(CREATE_LINK ../../libwaveblas_hip_host.so ${hip_package}/lib${name}.so SYMBOLIC)
        install(FILES ${hip_package}/lib${name}.so DESTINATION ${hip_lib_dir})
    endforeach()
else()
    file(CONFIGURE OUTPUT ${hip_package}/libamdhip64.so
        CONTENT "INPUT(-lcudart_static -ldl -lpthread -lrt)\n")
    install(FILES ${hip_package}/libamdhip64.so DESTINATION ${hip_lib_dir})
endif()
