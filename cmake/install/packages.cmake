# CPack: a .tar.gz of the whole installation, and a .deb each for the libraries and the bench, so
# that the libraries depend on nothing that only the bench needs.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_NAME ${package_name})
set(CPACK_PACKAGE_VERSION ${PROJECT_VERSION})
set(CPACK_PACKAGE_FILE_NAME ${package_name}-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The waveblas authors" CACHE STRING "The packages' maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${PROJECT_DESCRIPTION} (${WAVEBLAS_TARGET} target)")
set(CPACK_SOURCE_IGNORE_FILES [[/\.git/]] ${PROJECT_SOURCE_DIR}/build/)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/package_dependencies.cmake)
set(CPACK_WAVEBLAS_DOC_DIR ${CMAKE_INSTALL_DATAROOTDIR}/doc/${package_name})

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS
    ${PROJECT_BINARY_DIR}/lib ${PROJECT_BINARY_DIR}/lib/waveblas/compat)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

# Every target installs the same file names, so installing one removes another.
set(CPACK_DEBIAN_WAVEBLAS_PACKAGE_NAME ${package_name})
set(CPACK_DEBIAN_WAVEBLAS_PACKAGE_PROVIDES "waveblas (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_WAVEBLAS_PACKAGE_CONFLICTS waveblas)
set(CPACK_DEBIAN_WAVEBLAS_PACKAGE_REPLACES waveblas)
set(CPACK_DEBIAN_BENCH_PACKAGE_DEPENDS "${package_name} (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_BENCH_DESCRIPTION "waveblas-bench, which checks and times the routines, and a sample.")
if(clients)
    install(FILES LICENSE RENAME copyright DESTINATION ${CPACK_WAVEBLAS_DOC_DIR}-bench COMPONENT bench)
endif()

if(WAVEBLAS_TARGET STREQUAL "amd")
    list(JOIN CMAKE_HIP_ARCHITECTURES ", " architectures)
    set(devices "AMD GPUs: ${architectures}")
    # dpkg-shlibdeps knows only of libraries whose packages describe them, as Debian's do.
    if(NOT hip_library_folder MATCHES "^/usr/lib")
        set(CPACK_DEBIAN_WAVEBLAS_PACKAGE_DEPENDS hip-runtime-amd)
    endif()
elseif(WAVEBLAS_TARGET STREQUAL "nvidia")
    list(JOIN CMAKE_CUDA_ARCHITECTURES ", " architectures)
    set(devices "NVIDIA GPUs with a driver for CUDA ${CUDAToolkit_VERSION_MAJOR}: ${architectures}")
    # The static runtime loads the driver, which a container gets from its host and must not install.
    set(CPACK_DEBIAN_WAVEBLAS_PACKAGE_SUGGESTS libcuda1)
    if(NOT CUDAToolkit_LIBRARY_DIR MATCHES "^/usr/lib")
        set(release ${CUDAToolkit_VERSION_MAJOR}-${CUDAToolkit_VERSION_MINOR})
        string(APPEND CPACK_DEBIAN_BENCH_PACKAGE_DEPENDS ", libcublas-${release}, libcusparse-${release}")
    endif()
else()
    set(devices "CPU threads, for development and CI")
endif()
set(CPACK_DEBIAN_WAVEBLAS_DESCRIPTION "The libraries and their headers.\nThe kernels run on ${devices}.")

include(CPack)
