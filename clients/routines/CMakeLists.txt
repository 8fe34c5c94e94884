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
target_compile_options(waveblas_routines PRIVATE -O0)
set_source_files_properties(common/matrix_source.cpp common/value_range.cpp
    PROPERTIES COMPILE_OPTIONS -O2)
set_target_properties(waveblas_routines PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
