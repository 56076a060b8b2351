# What ./dev installs, and how. Where releases name a package differently, "a|b" takes either.
# shellcheck shell=bash disable=SC2034

server_packages=(
    gcc libc6-dev cmake ninja-build "pkgconf|pkg-config" libicu-dev libinih-dev libjansson-dev
    "libmsgpack-c-dev|libmsgpack-dev" libqrencode-dev libsodium-dev libsqlite3-dev libssl-dev
    libstb-dev libtiff-dev libuv1-dev libwebsockets-dev libwebsockets-evlib-uv libxlsxwriter-dev
    libxxhash-dev libzip-dev libzstd-dev zlib1g-dev
)
desktop_packages=(
    libsdl2-dev libsdl2-image-dev libsdl2-mixer-dev libsdl2-ttf-dev libfontconfig-dev
    libfribidi-dev
)
# Versions differ in what they ask for, and Debian 12 and 13 both have these.
clang_format=clang-format-19 clang_tidy=clang-tidy-19
test_packages=(
    check clang "$clang_format" "$clang_tidy" libclang-rt-dev llvm mold shellcheck sqlite3
    util-linux xvfb xauth xdotool xclip openssl fonts-dejavu-core black flake8 mypy
    python3-msgpack python3-websockets
)
e2e_packages=(libreoffice-calc-nogui parallel python3-pip python3-setuptools python3-wheel)
browser_packages=(chromium-headless-shell firefox-esr webkit2gtk-driver)
deploy_packages=(bsdutils desktop-file-utils dpkg-dev man-db systemd zbar-tools)

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        fail "this needs root, and there is no sudo. As root, run: $*"
    fi
}

is_installed() {
    local name
    for name in ${1//|/ }; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null)" != installed ] || return 0
    done
    return 1
}

# Prints the first of "a|b" that this release has.
available_name() {
    local name
    for name in ${1//|/ }; do
        if apt-cache policy "$name" 2>/dev/null | grep '^  Candidate: [0-9]' >/dev/null; then
            echo "$name"
            return
        fi
    done
    return 1
}

install_packages() {
    local wanted=("$@") missing=() names=() package
    if ! has_apt; then
        say "This is not Debian. If the build fails, install Node 18 or later, and:"
        printf '%s\n' "${wanted[*]//|/ or }" | fold -s -w 100 >&2
        return
    fi
    command -v node >/dev/null || wanted+=(nodejs)
    command -v npm >/dev/null || wanted+=(npm)
    for package in "${wanted[@]}"; do is_installed "$package" || missing+=("$package"); done
    [ ${#missing[@]} -gt 0 ] || return 0

    say "Installing ${missing[*]}"
    as_root apt-get update -qq >&2 || say "Some package lists could not be fetched"
    for package in "${missing[@]}"; do
        names+=("$(LC_ALL=C available_name "$package")") ||
            fail "this release has no package $package: HerdSim is checked on Debian 12 and 13"
    done
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0 "${names[@]}" >/dev/null
}

install_node_modules() {
    node -e 'process.exit(parseInt(process.versions.node) >= 18 ? 0 : 1)' ||
        fail "the page is built with Node 18 or later, and this is $(node --version 2>&1)"
    cmp -s package-lock.json node_modules/.installed-from && return
    say "Installing the page's build tools"
    npm ci --no-audit --no-fund --loglevel=error >&2
    cp package-lock.json node_modules/.installed-from
}

# Installing nginx would start a web server on port 80, so its program is only unpacked, in build/.
install_nginx() {
    PATH=$PATH:/usr/sbin:$PWD/build/nginx/usr/sbin
    command -v nginx >/dev/null && return
    has_apt || fail "these tests need nginx"
    say "Unpacking nginx"
    rm -rf build/nginx
    mkdir -p build/nginx
    (
        cd build/nginx || exit
        apt-get download -qq nginx || { as_root apt-get update -qq && apt-get download -qq nginx; }
        dpkg-deb --extract nginx_*.deb .
    ) >&2
}
