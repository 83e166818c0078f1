#!/bin/sh
# Stands in for whichever tool it is named after, and notes each call in $CALLS.
set -eu
name=${0##*/}
echo "$name $*" >>"$CALLS"

case $name in
micromamba | mamba | conda)
    echo "installing"
    while [ "$1" != --prefix ]; do shift; done
    # As the real ones do, it refuses a folder that is there already.
    mkdir "$2" "$2/bin"
    [ -z "${FAIL_INSTALL:-}" ]
    sleep "${INSTALL_SECONDS:-0}"
    for tool in cmake ninja ctest; do cp "$0" "$2/bin/$tool"; done
    ;;
cmake)
    echo "configuring"
    build=$2/build
    [ "$4" = release ] || build=$build/$4
    mkdir -p "$build/bin"
    : >"$build/build.ninja"
    ;;
ninja)
    echo "ninja: Entering directory \`$2'"
    echo "[0/2] Re-checking globbed directories..."
    if [ -n "${FAIL_BUILD:-}" ]; then
        echo "main.cpp:1: error: no good"
        exit 1
    elif [ -e "$2/bin/$3" ]; then
        echo "ninja: no work to do."
    else
        echo "[1/1] Linking $3"
        cp "$0" "$2/bin/$3"
    fi
    ;;
*)
    printf '%s in %s:' "$name" "${PWD##*/}"
    for argument in "$@"; do printf ' [%s]' "$argument"; done
    echo
    cat
    exit "${EXIT_STATUS:-0}"
    ;;
esac
