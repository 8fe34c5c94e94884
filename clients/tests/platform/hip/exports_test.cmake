# Fails unless LIBRARY exports, with C linkage, every function that hip_runtime_api.h declares.
file(READ ${PLATFORM}/include/hip/hip_runtime_api.h header)
string(REGEX MATCHALL "hip[A-Za-z0-9]+\\(" missing "${header}")
list(TRANSFORM missing REPLACE "\\(" "")
if(NOT missing)
    message(FATAL_ERROR "found no declarations")
endif()

execute_process(COMMAND ${NM} --dynamic --defined-only ${LIBRARY}
    OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " T hip[A-Za-z0-9]+" exported "${symbols}")
list(TRANSFORM exported REPLACE " T " "")
list(REMOVE_ITEM missing ${exported})
if(missing)
    message(FATAL_ERROR "declared but not exported: ${missing}")
endif()
