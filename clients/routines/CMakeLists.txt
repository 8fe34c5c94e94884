file(GLOB cases CONFIGURE_DEPENDS */*case.cpp)
target_sources(waveblas_clients PRIVATE ${cases})

# Nothing refers to a registration, so an archive would drop it. A program links this directly.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(REMOVE_ITEM sources ${cases})
add_library(waveblas_routines OBJECT ${sources})
target_link_libraries(waveblas_routines
    PUBLIC waveblas_clients waveblas_matrix_market
    PRIVATE waveblas_warnings waveblas_fmt)

# None of it is timed, and only preparing a matrix takes long.
list(FILTER sources EXCLUDE REGEX "/(matrix_source|value_range)\\.cpp$")
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O0)
