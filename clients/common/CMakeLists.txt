find_package(OpenMP REQUIRED COMPONENTS CXX)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(waveblas_clients STATIC ${sources})
target_include_directories(waveblas_clients PUBLIC ${PROJECT_SOURCE_DIR}/clients)
target_link_libraries(waveblas_clients
    PUBLIC waveblas::waveblas waveblas_runtime
    PRIVATE waveblas_warnings waveblas_fmt OpenMP::OpenMP_CXX)
