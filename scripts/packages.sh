# shellcheck shell=bash disable=SC2034
# The Debian packages that each job needs, and the function that installs them. The other scripts source this.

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

# Installs those of its arguments that are missing, after saying which. Sets `installed_any`.
install_missing() {
    installed_any=false
    if ! command -v dpkg-query >/dev/null; then
        return 0 # Not Debian: CMake names whatever is missing.
    fi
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

# The tools that check the page of `tilewright site`, as package-lock.json pins them. They need Node.js 26.
install_node_tools() {
    [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund --loglevel=error >&2
}
