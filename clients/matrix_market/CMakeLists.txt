find_package(ZLIB REQUIRED)

# It takes the allocator alone from clients/harness, so that the samples need no OpenMP.
add_library(waveblas_matrix_market STATIC
    claims.cpp read.cpp real_csr.cpp scanner.cpp smtx.cpp write.cpp ../harness/host_vector.cpp)
target_include_directories(waveblas_matrix_market PUBLIC ..)
target_link_libraries(waveblas_matrix_market PRIVATE waveblas_fmt ZLIB::ZLIB waveblas_warnings)

add_executable(waveblas-read-speed speed/main.cpp)
target_link_libraries(waveblas-read-speed PRIVATE
    waveblas_matrix_market waveblas_fmt ZLIB::ZLIB waveblas_warnings)
