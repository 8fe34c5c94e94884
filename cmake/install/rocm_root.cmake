# Makefiles take one folder, such as ROCM_PATH, and expect ROCm's layout under it. This installs such
# a folder, made of links. It lies beside the drop-in's, since links inside that would form a loop.

set(links ${PROJECT_BINARY_DIR}/rocm-root)
file(RELATIVE_PATH to_headers
    ${CMAKE_INSTALL_FULL_LIBDIR}/waveblas/rocm ${CMAKE_INSTALL_FULL_INCLUDEDIR}/waveblas/compat)

file(MAKE_DIRECTORY ${links})
file(CREATE_LINK ${to_headers} ${links}/include SYMBOLIC)
file(CREATE_LINK ../compat ${links}/lib SYMBOLIC)
file(CREATE_LINK ../compat ${links}/bin SYMBOLIC)
file(CREATE_LINK ../compat/cmake ${links}/cmake SYMBOLIC)
install(DIRECTORY ${links}/ DESTINATION ${CMAKE_INSTALL_LIBDIR}/waveblas/rocm)
