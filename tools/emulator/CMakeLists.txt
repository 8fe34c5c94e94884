# The emulator of AMD GPUs; see docs/emulator.md. It is built only on request, and never installed.
find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)

# A wavefront's instruction is a loop over its lanes, so speed rests on the CPU's widest vectors.
file(GLOB sources CONFIGURE_DEPENDS core/*.cpp instructions/*.cpp)
add_library(waveblas_emulator_core STATIC ${sources})
target_include_directories(waveblas_emulator_core PUBLIC .)
target_link_libraries(waveblas_emulator_core PUBLIC waveblas_warnings)
target_compile_options(waveblas_emulator_core PRIVATE
    -O2 -ftree-vectorize -march=native -ffp-contract=off -fno-math-errno -fno-trapping-math)

file(GLOB sources CONFIGURE_DEPENDS runtime/*.cpp)
add_library(waveblas_emulator SHARED ${sources})
target_link_libraries(waveblas_emulator PRIVATE
    waveblas_emulator_core waveblas_runtime nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
target_compile_options(waveblas_emulator PRIVATE -O1)
set(versions ${CMAKE_CURRENT_SOURCE_DIR}/runtime/versions.map)
target_link_options(waveblas_emulator PRIVATE LINKER:--version-script=${versions})

set(folder ${PROJECT_BINARY_DIR}/emulator)
set_target_properties(waveblas_emulator PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${folder} LINK_DEPENDS ${versions})
set_target_properties(waveblas_emulator waveblas_emulator_core PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden UNITY_BUILD ON)
foreach(rocm 5 6 7)
    add_custom_command(TARGET waveblas_emulator POST_BUILD COMMAND ${CMAKE_COMMAND} -E create_symlink
        $<TARGET_FILE_NAME:waveblas_emulator> ${folder}/libamdhip64.so.${rocm})
endforeach()

file(GLOB sources CONFIGURE_DEPENDS tests/*.cpp)
add_executable(waveblas-emulator-test ${sources})
target_link_libraries(waveblas-emulator-test PRIVATE waveblas_emulator_core GTest::gtest_main)
target_compile_options(waveblas-emulator-test PRIVATE -O0)
set_target_properties(waveblas-emulator-test PROPERTIES UNITY_BUILD ON)
