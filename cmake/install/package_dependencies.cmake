# CPack runs this once it has staged the files, so that no package goes without its dependencies.

if(CPACK_GENERATOR STREQUAL "DEB")
    # Without this, which Debian has in dpkg-dev, CPack would go on and declare none.
    find_program(shlibdeps dpkg-shlibdeps REQUIRED)
    return()
endif()

cmake_policy(SET CMP0009 NEW)  # Lists each file once, however many links lead to its folder.

# An archive has no field for them, so it gets a file.
set(staged ${CPACK_TEMPORARY_DIRECTORY})
set(list_file ${staged}/${CPACK_WAVEBLAS_DOC_DIR}/dependencies.txt)
file(WRITE ${list_file} "${CPACK_PACKAGE_DESCRIPTION_SUMMARY}\n${CPACK_DEBIAN_WAVEBLAS_DESCRIPTION}\n"
    "\nEach binary, and the shared libraries that it needs:\n")
file(GLOB_RECURSE binaries RELATIVE ${staged} ${staged}/*.so.*.* ${staged}/bin/*
    ${staged}/rocblas-bench)
foreach(binary IN LISTS binaries)
    execute_process(COMMAND objdump --private-headers ${staged}/${binary}
        OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "NEEDED +[^\n]+" needed "${headers}")
    list(TRANSFORM needed REPLACE "NEEDED +" "")
    list(JOIN needed " " needed)
    file(APPEND ${list_file} "${binary}: ${needed}\n")
endforeach()
