# Nothing refers to a registration, so an archive would drop it. A program links this directly.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(waveblas_routines OBJECT ${sources})
target_link_libraries(waveblas_routines
    PUBLIC waveblas_harness PRIVATE waveblas_warnings waveblas_fmt)
set_target_properties(waveblas_routines PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
