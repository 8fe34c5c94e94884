# The library exports the functions that its header declares, and nothing else, so that it can
# share a process with any other BLAS. Takes NM, LIBRARY and HEADER.
execute_process(COMMAND ${NM} --dynamic --defined-only --format=posix ${LIBRARY}
    OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE " [^\n]*\n" ";" exported "${listing}")
list(REMOVE_ITEM exported "")
list(SORT exported)

file(STRINGS ${HEADER} declarations REGEX "^WAVEBLAS_(API|INLINE) ")
string(REGEX MATCHALL "waveblas_[a-z0-9_]+\\(" declared "${declarations}")
string(REPLACE "(" "" declared "${declared}")
list(SORT declared)

if(NOT "${exported}" STREQUAL "${declared}")
    message(FATAL_ERROR "exported: ${exported}\ndeclared: ${declared}")
endif()
