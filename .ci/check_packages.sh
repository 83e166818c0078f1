#!/usr/bin/env bash
# Adopts Scree in each way that docs/building.md offers, outside the checkout. It follows `./run test`.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
environment=${SCREE_ENVIRONMENT:-$root/.env}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

mkdir game
cp "$root"/examples/*.{h,c,cpp} "$root"/tests/package/{hashes.cpp,game/CMakeLists.txt} game
"$root/build/bin/scree_hashes" >expected

# check_game FOLDER CMAKE_ARGUMENT... builds and runs the game with the tools on PATH.
check_game() {
    cmake -S game -B "$1" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release "${@:2}"
    cmake --build "$1" --parallel "$(nproc)" | tail -n 30
    ctest --test-dir "$1" --output-on-failure --no-tests=error
    "$1/hashes" | diff expected -
}

# check_program PREFIX
check_program() {
    {
        printf 'ncols 64\nnrows 64\nxllcorner 0\nyllcorner 0\ncellsize 1\n'
        seq 0 4095 | awk '{ printf "%.2f%s", sin($1 % 64 / 9), $1 % 64 == 63 ? "\n" : " " }'
    } >map.asc
    env -i "$1/bin/scree" drive map.asc --headless --from 10,10 --to 50,40 --json >report.json
    "$environment/bin/python" -c 'import json, sys
report = json.load(sys.stdin)
sys.exit(not (report["distance_m"] > 40 and report["soil"]["removed_m3"] > 0))' <report.json
    if env -i ldd "$1/bin/scree" "$1/lib/libscree_c.so" | grep -F -e "$environment" -e "$root" -e 'not found'; then
        echo "$1 needs libraries that did not come with it" >&2
        return 1
    fi
}

installed() (
    PATH=$environment/bin:$PATH
    echo "-- cmake --install, then moved"
    cmake --install "$root/build" --prefix "$scratch/first" >/dev/null
    mv first moved
    check_program "$scratch/moved"

    echo "-- The CPack archive, with find_package"
    cpack --config "$root/build/CPackConfig.cmake" -B archive >/dev/null
    mkdir unpacked
    tar -xf archive/scree-*.tar.gz -C unpacked --strip-components=1
    diff --recursive moved unpacked
    check_program "$scratch/unpacked"
    check_game found "-DCMAKE_PREFIX_PATH=$scratch/unpacked;$environment" -DCMAKE_C_COMPILER=gcc \
        -DCMAKE_CXX_COMPILER=g++ -DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG
)

fetched() (
    PATH=/usr/bin:/bin
    echo "-- FetchContent, with the system's compiler and packages, and without 128-bit integers"
    check_game fetched "-DSCREE_REPOSITORY=file://$root" "-DSCREE_COMMIT=$(git -C "$root" rev-parse HEAD)" \
        -DCMAKE_C_COMPILER=gcc -DCMAKE_CXX_COMPILER=g++ \
        "-DCMAKE_CXX_FLAGS_RELEASE=-O1 -DNDEBUG -DSCREE_NO_INT128" -DSCREE_PRECOMPILE=ON
)

case ${1:-both} in
installed) installed ;;
fetched) fetched ;;
*)
    installed
    fetched
    ;;
esac
