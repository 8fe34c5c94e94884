# Where things are installed. Every installed file finds the others by a relative path.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME waveblas)
set(package_name waveblas-${WAVEBLAS_TARGET})
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})

# The drop-in and our HIP layer stay off the default paths, so that they shadow no real ROCm. Their
# CMake packages share `compat_lib_dir`/cmake, since find_package searches no subfolder of that.
set(compat_lib_dir ${CMAKE_INSTALL_LIBDIR}/waveblas/compat)
set(compat_include_dir ${CMAKE_INSTALL_INCLUDEDIR}/waveblas/compat)

# Installs the CMake package `name` in `folder`. ARGN goes to write_basic_package_version_file.
function(waveblas_install_config name template folder)
    set(config ${PROJECT_BINARY_DIR}/configs/${name}-config)
    configure_package_config_file(${template} ${config}.cmake INSTALL_DESTINATION ${folder}
        PATH_VARS compat_lib_dir compat_include_dir CMAKE_INSTALL_LIBDIR)
    write_basic_package_version_file(${config}-version.cmake ${ARGN})
    install(FILES ${config}.cmake ${config}-version.cmake DESTINATION ${folder})
endfunction()

# The same for a package that ROCm has. Projects also look for it in a folder of its name, and through
# the links of rocm_root.cmake, so its template starts with `package_prefix`, which resolves them.
function(waveblas_install_rocm_config name template)
    set(folder ${compat_lib_dir}/cmake)
    file(RELATIVE_PATH to_prefix
        ${CMAKE_INSTALL_FULL_LIBDIR}/waveblas/compat/cmake ${CMAKE_INSTALL_PREFIX})
    string(CONFIGURE [[
get_filename_component(PACKAGE_PREFIX_DIR "${CMAKE_CURRENT_LIST_FILE}" REALPATH)
get_filename_component(PACKAGE_PREFIX_DIR "${PACKAGE_PREFIX_DIR}/../@to_prefix@" ABSOLUTE)]]
        package_prefix @ONLY)
    waveblas_install_config(${name} ${template} ${folder} ${ARGN})

    set(links ${PROJECT_BINARY_DIR}/configs/${name})
    file(MAKE_DIRECTORY ${links})
    foreach(file ${name}-config.cmake ${name}-config-version.cmake)
        file(CREATE_LINK ../${file} ${links}/${file} SYMBOLIC)
    endforeach()
    install(DIRECTORY ${links} DESTINATION ${folder})
endfunction()
