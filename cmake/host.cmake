# The host target: kernels are plain C++, and our own HIP runtime runs them on CPU threads.

find_package(Threads REQUIRED)
find_package(Boost REQUIRED CONFIG COMPONENTS context)

set(platform ${PROJECT_SOURCE_DIR}/library/platform/host)
file(GLOB sources CONFIGURE_DEPENDS ${platform}/*.cpp)
add_library(waveblas_runtime SHARED ${sources})
set_target_properties(waveblas_runtime PROPERTIES
    OUTPUT_NAME waveblas_hip_host VERSION ${PROJECT_VERSION} SOVERSION ${waveblas_soversion}
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON INSTALL_RPATH_USE_LINK_PATH ON
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(waveblas_runtime PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/library/platform/include>
    $<BUILD_INTERFACE:${platform}/include>)
target_link_libraries(waveblas_runtime PRIVATE waveblas_warnings Boost::context Threads::Threads
    ${CMAKE_DL_LIBS})
# Its threads, and the destructors of each thread's state, need its code after a dlclose.
target_link_options(waveblas_runtime PRIVATE LINKER:-z,nodelete)

function(waveblas_kernel_sources target)
    target_sources(${target} PRIVATE ${ARGN})
    # Kernels view memory through packs and words of other types, as GPU code does.
    set(options -fno-strict-aliasing -Wno-unknown-pragmas ${waveblas_kernel_options})
    set_source_files_properties(${ARGN} PROPERTIES LANGUAGE CXX COMPILE_OPTIONS "${options}")
endfunction()
