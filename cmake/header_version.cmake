# Sets `result` to MAJOR.MINOR.PATCH, from the macros in `header` whose names begin with `prefix`.
function(waveblas_header_version result header prefix)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(STRINGS ${header} lines REGEX "^#define ${prefix}(MAJOR|MINOR|PATCH) ")
    string(REGEX MATCHALL "[0-9]+" numbers "${lines}")
    list(JOIN numbers "." version)
    set(${result} ${version} PARENT_SCOPE)
endfunction()
