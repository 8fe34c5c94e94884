find_package(ZLIB REQUIRED)

add_library(waveblas_matrix_market STATIC read.cpp real_csr.cpp scanner.cpp write.cpp)
target_include_directories(waveblas_matrix_market PUBLIC ..)
target_link_libraries(waveblas_matrix_market PRIVATE waveblas_fmt ZLIB::ZLIB waveblas_warnings)
