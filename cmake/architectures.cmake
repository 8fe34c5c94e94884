# Chooses the GPU architectures of a build that was given none.

option(WAVEBLAS_NATIVE "With no architecture given, build only for the GPUs present, if any" ON)

# Sets `result` to the words that match `pattern` in what a command prints, if it succeeds.
function(waveblas_printed_words result pattern)
    execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output RESULT_VARIABLE failed ERROR_QUIET)
    set(words "")
    if(NOT failed)
        string(REGEX MATCHALL "${pattern}" words "${output}")
        list(REMOVE_DUPLICATES words)
    endif()
    set(${result} "${words}" PARENT_SCOPE)
endfunction()

function(waveblas_default_cuda_architectures result)
    set(chosen "")
    set(for_later_chips "")
    waveblas_printed_words(known "[0-9]+" ${CMAKE_CUDA_COMPILER} --list-gpu-code)
    waveblas_printed_words(cards "[0-9]+\\.[0-9]"
        nvidia-smi --query-gpu=compute_cap --format=csv,noheader)
    string(REPLACE "." "" cards "${cards}")
    set(unknown_cards ${cards})
    list(REMOVE_ITEM unknown_cards ${known})

    if(WAVEBLAS_NATIVE AND cards AND NOT unknown_cards)
        set(chosen ${cards})
    else()
        # A chip runs the code of an earlier one with its major number, unless it is a Jetson.
        set(current 75 80 90 100 120)
        if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
            set(current 75 80 87 90 100 110 120)
        endif()
        foreach(chip IN LISTS current)
            if(chip IN_LIST known)
                list(APPEND chosen ${chip})
                set(for_later_chips ${chip}-virtual)
            endif()
        endforeach()
    endif()
    # Hopper's matrix instructions need sm_90a.
    list(TRANSFORM chosen REPLACE "^90$" 90a)
    list(TRANSFORM chosen APPEND -real)
    set(${result} ${chosen} ${for_later_chips} PARENT_SCOPE)
endfunction()

# Sets `result` to those of the chips that follow for which `compiler`, a command with its flags, has
# both a back end and a device library.
function(waveblas_known_hip_chips result compiler)
    set(empty ${PROJECT_BINARY_DIR}/CMakeFiles/empty.hip)
    file(TOUCH ${empty})
    set(known "")
    foreach(chip IN LISTS ARGN)
        execute_process(
            COMMAND ${compiler} --offload-arch=${chip} --cuda-device-only -nogpuinc -fsyntax-only
                -xhip ${empty}
            RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
        if(NOT failed)
            list(APPEND known ${chip})
        endif()
    endforeach()
    set(${result} "${known}" PARENT_SCOPE)
endfunction()

function(waveblas_default_hip_architectures result compiler)
    find_program(WAVEBLAS_AGENT_ENUMERATOR rocm_agent_enumerator HINTS ENV ROCM_PATH /opt/rocm
        PATH_SUFFIXES bin)
    waveblas_printed_words(cards "gfx[1-9][0-9a-f]+" ${WAVEBLAS_AGENT_ENUMERATOR})
    set(chosen "")
    if(WAVEBLAS_NATIVE)
        waveblas_known_hip_chips(chosen "${compiler}" ${cards})
    endif()
    if(NOT chosen)
        waveblas_known_hip_chips(chosen "${compiler}" gfx908 gfx90a gfx942 gfx950 gfx1030
            gfx1100 gfx1101 gfx1102 gfx1150 gfx1151 gfx1200 gfx1201)
    endif()
    if(NOT chosen)
        message(FATAL_ERROR "The HIP compiler knows no current chip; set CMAKE_HIP_ARCHITECTURES")
    endif()
    set(${result} ${chosen} PARENT_SCOPE)
endfunction()
