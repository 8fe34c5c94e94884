# shellcheck shell=bash
# Shared by scripts/run, scripts/test and .ci/run: installs packages, picks a target and builds.
# All that it prints goes to stderr, which leaves stdout to the program that runs afterwards.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
PATH=$PATH:${CUDA_PATH:-/usr/local/cuda}/bin:${ROCM_PATH:-/opt/rocm}/bin

say() { echo "waveblas: $*" >&2; }

has_command() { command -v "$1" >/dev/null; }

# A tool or header that came from somewhere other than apt counts as its package.
has_package() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]] && return
    case $1 in
        ninja-build) has_command ninja ;;
        libcli11-dev) [[ -e /usr/local/include/CLI/CLI.hpp ]] ;;
        libfmt-dev) [[ -e /usr/local/include/fmt/format.h ]] ;;
        libgtest-dev) [[ -e /usr/local/include/gtest/gtest.h ]] ;;
        libyaml-cpp-dev) [[ -e /usr/local/include/yaml-cpp/yaml.h ]] ;;
        nlohmann-json3-dev) [[ -e /usr/local/include/nlohmann/json.hpp ]] ;;
        *) has_command "$1" ;;
    esac
}

missing_packages() {
    local package
    for package; do has_package "$package" || echo "$package"; done
}

install_missing() {
    local missing as_root=()
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]})) || return 0

    ((EUID == 0)) || as_root=(sudo)
    say "these Debian packages are missing: ${missing[*]}"
    if ! has_command apt-get; then
        say "there is no apt-get; going on, and CMake will name what it cannot find"
        return 0
    elif ((EUID != 0)) && ! { has_command sudo && sudo true; }; then
        say "sudo is not available; please run this as root, and try again:"
        echo "    apt-get update && apt-get install --no-install-recommends ${missing[*]}" >&2
        return 1
    fi
    say "installing them"
    # One broken source in apt's list need not stop packages from the others.
    "${as_root[@]}" apt-get update -qq >&2 || say "apt-get update failed; trying the lists on hand"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

install_build_packages() {
    local needed=(g++ cmake ninja-build libcli11-dev libfmt-dev libgtest-dev nlohmann-json3-dev
        zlib1g-dev python3)
    [[ $1 != host ]] || needed+=(libboost-context-dev)
    install_missing "${needed[@]}" libyaml-cpp-dev python3-numpy && return
    [[ -z $(missing_packages "${needed[@]}") ]] || return
    say "going on: only --yaml needs yaml-cpp, and only the Python sample needs NumPy"
}

# These print the architectures of the GPUs that answer, as a CMake list, or nothing.
nvidia_architectures() {
    # Hopper's matrix instructions need sm_90a, whose PTX suits no other chip.
    { nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null || true; } |
        sed -n 's/^\([0-9]*\)\.\([0-9]\)$/\1\2/p' | sed 's/^90$/90a-real/' | sort -u | paste -sd ';'
}

amd_architectures() {
    [[ -w /dev/kfd ]] || return 0
    { rocm_agent_enumerator 2>/dev/null || true; } | sed -n '/^gfx[1-9]/p' | sort -u | paste -sd ';'
}

nvcc_is_recent() { [[ $(nvcc --version 2>/dev/null) =~ release\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 12)); }

# Prints WAVEBLAS_TARGET if that is set; else the target of a usable GPU; else host.
choose_target() {
    local target=host reason="no usable GPU, so the kernels run on CPU threads"
    if [[ -n ${WAVEBLAS_TARGET:-} ]]; then
        target=$WAVEBLAS_TARGET reason="set by WAVEBLAS_TARGET"
    elif [[ -n $(nvidia_architectures) ]] && nvcc_is_recent; then
        target=nvidia reason="found an NVIDIA GPU"
    elif [[ -n $(amd_architectures) ]] && has_command hipcc; then
        target=amd reason="found an AMD GPU"
    elif [[ -n $(nvidia_architectures) ]]; then
        reason="the NVIDIA GPU needs the CUDA toolkit, 12 or later"
    elif [[ -e /dev/kfd ]]; then
        reason="an AMD GPU needs ROCm, and write access to /dev/kfd"
    fi
    if [[ ! $target =~ ^(amd|nvidia|host)$ ]]; then
        say "WAVEBLAS_TARGET is '$target'; expected amd, nvidia or host"
        return 1
    fi
    say "using the $target target ($reason)"
    echo "$target"
}

# build TARGET [OPTION...] builds in build/TARGET, for the GPUs present. Options go to cmake --build.
build() {
    local target=$1 language architectures=
    shift
    case $target in
        nvidia) language=CUDA architectures=$(nvidia_architectures) ;;
        amd) language=HIP architectures=$(amd_architectures) ;;
    esac

    install_build_packages "$target"
    cmake -S "$root" --preset "$target" \
        ${architectures:+"-DCMAKE_${language}_ARCHITECTURES=$architectures"} >/dev/null
    cmake --build "$root/build/$target" --parallel "$(nproc)" "$@" >&2
}
