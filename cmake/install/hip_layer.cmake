# Installs our HIP layer, which the nvidia and host targets have, under the names that ROCm uses.

set(platform ${PROJECT_SOURCE_DIR}/library/platform)
install(DIRECTORY ${platform}/include/ ${platform}/${WAVEBLAS_TARGET}/include/hip
    DESTINATION ${compat_include_dir})
target_include_directories(waveblas_runtime INTERFACE $<INSTALL_INTERFACE:${compat_include_dir}>)

waveblas_header_version(hip_version ${platform}/include/hip/hip_version.h HIP_VERSION_)
waveblas_install_rocm_config(hip ${CMAKE_CURRENT_LIST_DIR}/hip-config.cmake.in
    VERSION ${hip_version} COMPATIBILITY AnyNewerVersion)

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/configs/version CONTENT "${hip_version}\n")
install(FILES ${PROJECT_BINARY_DIR}/configs/version
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/waveblas/rocm/.info)

foreach(program hipcc hipconfig)
    configure_file(${platform}/bin/${program}.in configs/${program} @ONLY)
    install(PROGRAMS ${PROJECT_BINARY_DIR}/configs/${program} DESTINATION ${compat_lib_dir})
endforeach()

# Makefiles say -lamdhip64. Only the linker sees that name, so no real runtime is ever shadowed.
set(links ${PROJECT_BINARY_DIR}/hip-links)
file(MAKE_DIRECTORY ${links})
if(WAVEBLAS_TARGET STREQUAL "host")
    set(soname libwaveblas_hip_host.so.${waveblas_soversion})
    file(CREATE_LINK ../../${soname} ${links}/libamdhip64.so SYMBOLIC)
    file(CREATE_LINK ../../${soname} ${links}/${soname} SYMBOLIC)
else()
    file(CONFIGURE OUTPUT ${links}/libamdhip64.so CONTENT "INPUT(${runtime_libraries})\n")
endif()
install(DIRECTORY ${links}/ DESTINATION ${compat_lib_dir})
