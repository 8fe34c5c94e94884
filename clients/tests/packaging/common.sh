# shellcheck shell=bash disable=SC2034
# Shared by the checks in this folder, whose first argument is a finished build.

build=$(realpath "$1")
consumers=$(realpath "$(dirname "${BASH_SOURCE[0]}")")

cached() { sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"; }
target=$(cached WAVEBLAS_TARGET)
lib=$(cached CMAKE_INSTALL_LIBDIR)

work=$(mktemp --directory)
trap 'rm -rf "$work"' EXIT
export CFLAGS="-Wall -Wextra -Werror -pedantic" CXXFLAGS="-Wall -Wextra -Werror -pedantic"

fail() { echo "$*" >&2 && exit 1; }

install_and_move_to() {
    cmake --install "$build" --prefix "$work/installed" >/dev/null
    mv "$work/installed" "$1"
}

# run NAME PROGRAM. Only a GPU target may lack its device.
run() {
    local status=0
    "$2" || status=$?
    if ((status == 77)) && [[ $target != host ]]; then
        echo "$1: linked for $target, but found no GPU"
    elif ((status != 0)); then
        fail "$1: failed on $target with status $status"
    else
        echo "$1: passed on $target"
    fi
}
