# Restates our constants and prototypes after AMD's header, where the compiler rejects any that differ.
file(READ ${PLATFORM}/include/hip/detail/types.h common)
file(READ ${PLATFORM}/host/include/hip/target/types.h host)
file(READ ${PLATFORM}/include/hip/hip_runtime_api.h api)

string(REGEX MATCHALL "hip[A-Za-z0-9]+ (= [A-Za-z0-9]+|0x[0-9]+|\\(-[0-9]\\))" constants "${common}${host}")
list(FILTER constants EXCLUDE REGEX "^hipMemoryType")  # HIP 6 renumbered these, and CI has HIP 5.
list(TRANSFORM constants REPLACE "^([A-Za-z0-9]+) (= )?(.+)$" "_Static_assert(\\1 == \\3, \"\\1\")")

string(REGEX MATCHALL "WAVEBLAS_HIP_API [^;]+" prototypes "${api}")
list(FILTER prototypes EXCLUDE REGEX "hipMemcpyHtoD")  # We also accept a const source.

if(NOT constants OR NOT prototypes)
    message(FATAL_ERROR "found nothing to compare")
endif()
list(JOIN constants ";\n" constants)
list(JOIN prototypes ";\n" prototypes)
file(WRITE matches_amd.c "#include <hip/hip_runtime_api.h>\n${constants};\n${prototypes};\n")
execute_process(COMMAND ${CC} -fsyntax-only -isystem ${AMD_HEADERS} -D__HIP_PLATFORM_AMD__
    -DWAVEBLAS_HIP_API= "-DWAVEBLAS_HIP_DEFAULT(value)=" matches_amd.c COMMAND_ERROR_IS_FATAL ANY)
