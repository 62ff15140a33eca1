# shellcheck shell=bash disable=SC2034
# The packages that each job needs, and the functions that install them. The other scripts source this.

# GCC 16 and CMake 4.4 are newer than Debian 12's, so the scripts use the `g++` and `cmake` that are on the path.
build_packages=(
    ninja-build pkg-config fonts-dejavu-core libjs-leaflet
    libcli11-dev libdeflate-dev libfmt-dev libfontconfig-dev libfreetype-dev libgif-dev libhwy-dev libisal-dev
    libpugixml-dev libsimdjson-dev libspng-dev libstb-dev libutf8proc-dev libyaml-cpp-dev libzip-dev libzstd-dev
    zlib1g-dev
)
player_packages=(libsdl2-dev libsdl2-mixer-dev)
editor_packages=(qt6-base-dev qt6-qpa-plugins)
test_packages=(chromium fonts-wqy-microhei git libgmock-dev libgtest-dev locales)
bench_packages=(libbenchmark-dev libboost-graph-dev libpixman-1-dev)
lint_packages=(clang-format-22 clang-tidy-22 shellcheck)
fuzz_packages=(clang-22 libclang-rt-22-dev)

if [[ ${MSYSTEM:-} == UCRT64 ]]; then
    ucrt=mingw-w64-ucrt-x86_64
    build_packages=(
        "$ucrt"-{cmake,gcc,ninja,nodejs,pkgconf}
        "$ucrt"-{cli11,fmt,fontconfig,freetype,giflib,highway,isa-l,libdeflate,libspng,libutf8proc,libzip,pugixml}
        "$ucrt"-{simdjson,stb,yaml-cpp,zlib,zstd}
    )
    player_packages=("$ucrt"-{SDL2,SDL2_mixer})
    editor_packages=("$ucrt-qt6-base")
    test_packages=(diffutils "$ucrt"-{git,gtest})
elif [[ -n ${MSYSTEM:-} ]]; then
    echo "On Windows, run this in MSYS2's UCRT64 shell." >&2
    exit 2
fi

# Installs those of its arguments that are missing, after saying which. Sets `installed_any`.
install_missing() {
    installed_any=false
    if [[ -n ${MSYSTEM:-} ]]; then
        install_with_pacman "$@"
    elif command -v dpkg-query >/dev/null; then
        install_with_apt "$@"
    fi # Elsewhere, CMake names whatever is missing.
}

install_with_pacman() {
    local missing
    mapfile -t missing < <(pacman --deptest "$@")
    if ((${#missing[@]} > 0)); then
        echo "Installing with pacman: ${missing[*]}" >&2
        pacman --sync --needed --noconfirm "${missing[@]}" >/dev/null
        installed_any=true
    fi
    install_node_tools # MSYS2 has no Leaflet.
}

install_with_apt() {
    local present missing=() package as_root=()
    present=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
        grep -qxF "installed $package" <<<"$present" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing with apt-get: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
    installed_any=true
}

# Leaflet, and the tools that check the page of `tilewright site`, as package-lock.json pins them.
install_node_tools() {
    (
        cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
        [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund --loglevel=error >&2
    )
}

# use_conda_program PROGRAM PACKAGE: for what Debian 12 lacks. Puts it on the path, from conda-forge if need be.
use_conda_program() {
    local prefix=$PWD/build/tools/$2
    command -v "$1" >/dev/null && return
    if [[ ! -x $prefix/bin/$1 ]]; then
        echo "Installing with micromamba: $2" >&2
        micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$2" >&2
    fi
    PATH=$PATH:$prefix/bin
}
