# Runs PROGRAM with the list ARGUMENTS. It must exit with STATUS, and print a match for PATTERN:
# on standard output if it succeeds, and otherwise on standard error.
execute_process(COMMAND ${PROGRAM} ${ARGUMENTS}
    RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE errors)
message("${output}${errors}")
if(NOT status STREQUAL STATUS)
    message(FATAL_ERROR "the exit status is ${status}, expected ${STATUS}")
endif()
if(NOT STATUS EQUAL 0)
    set(output "${errors}")
endif()
if(NOT output MATCHES "${PATTERN}")
    message(FATAL_ERROR "the output does not match '${PATTERN}'")
endif()
