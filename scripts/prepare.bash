# Sourced by the other scripts: installs what a build needs, and picks this machine's features.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

tools=${XDG_CACHE_HOME:-$HOME/.cache}/rowcall/tools

have() { command -v "$1" >/dev/null 2>&1; }

have_libclang() {
    [[ -n ${LIBCLANG_PATH:-} || $(uname) == Darwin ]] && return
    local library
    for library in /usr/lib/llvm*/lib/libclang.so /usr/lib{,64}/libclang.so; do
        [[ -e $library ]] && return
    done
    return 1
}

as_root() {
    if [[ $EUID == 0 ]]; then "$@"; else sudo "$@"; fi
}

# A need's package under a package manager.
package_for() {
    case $1:$2 in
    apt-get:c++ | apk:c++) echo g++ ;;
    dnf:c++ | zypper:c++) echo gcc-c++ ;;
    pacman:c++) echo gcc ;;
    apt-get:libclang) echo libclang-dev ;;
    dnf:libclang | zypper:libclang) echo clang-devel ;;
    pacman:libclang) echo clang ;;
    apk:libclang) echo clang-dev ;;
    apt-get:script) echo bsdutils ;;
    dnf:script) echo util-linux-script ;;
    *:script) echo util-linux ;;
    dnf:shellcheck | zypper:shellcheck) echo ShellCheck ;;
    dnf:postgresql | zypper:postgresql) echo postgresql-server ;;
    pacman:mariadb-server | apk:mariadb-server | brew:mariadb-server) echo mariadb ;;
    dnf:redis-server | zypper:redis-server | pacman:redis-server | apk:redis-server | brew:redis-server) echo redis ;;
    *) echo "$2" ;;
    esac
}

# Installs whichever are missing of a C++ toolchain, libclang, and the commands given.
install_missing() {
    local need manager missing=() packages=()
    for need in c++ make "$@"; do have "$need" || missing+=("$need"); done
    have_libclang || missing+=(libclang)
    [[ ${#missing[@]} == 0 ]] && return

    for manager in apt-get dnf pacman zypper apk brew ""; do have "$manager" && break; done
    if [[ -z $manager ]]; then
        echo "error: found no package manager; install ${missing[*]} and run this again" >&2
        exit 1
    fi
    for need in "${missing[@]}"; do packages+=("$(package_for "$manager" "$need")"); done
    echo "Installing ${packages[*]} with $manager." >&2
    case $manager in
    apt-get)
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
        ;;
    dnf | zypper) as_root "$manager" install -y "${packages[@]}" ;;
    pacman) as_root pacman -S --needed --noconfirm "${packages[@]}" ;;
    apk) as_root apk add "${packages[@]}" ;;
    brew) brew install "${packages[@]}" ;;
    esac >&2
}

# The servers that the tests start for themselves.
install_test_servers() {
    local missing=()
    have initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || missing+=(postgresql)
    have mariadbd || [[ -x /usr/sbin/mariadbd ]] || missing+=(mariadb-server)
    have pgbouncer || [[ -x /usr/sbin/pgbouncer ]] || missing+=(pgbouncer)
    install_missing redis-server openssl "${missing[@]}"
}

# Other people's programs that the tests hold rowcall against.
install_test_clients() {
    install_missing chromium npm script
    PATH=$PATH:$tools/servers/bin
    have llama-server && have otel-tui && return
    if have micromamba; then
        micromamba create --yes --quiet --prefix "$tools/servers" --channel conda-forge 'llama.cpp=9222=cpu*' otel-tui=0.7.1 >&2
    else
        echo "Two tests will fail without llama-server and otel-tui. Put them, or micromamba, on the path." >&2
    fi
}

# Links DuckDB from a ready-made library, since compiling it takes far longer than all the rest.
use_duckdb() {
    if [[ -z ${DUCKDB_LIB_DIR:-} ]] && have micromamba; then
        export DUCKDB_LIB_DIR=$tools/duckdb-1.5.1/lib
        compgen -G "$DUCKDB_LIB_DIR/libduckdb.*" >/dev/null ||
            micromamba create --yes --quiet --prefix "${DUCKDB_LIB_DIR%/lib}" --channel conda-forge libduckdb=1.5.1 >&2
    fi
    # Failing that, the duckdb crate fetches DuckDB's own build.
    [[ -n ${DUCKDB_LIB_DIR:-} ]] || export DUCKDB_DOWNLOAD_LIB=1
    build_flags+=(--features duckdb)
}

if ! have cargo; then
    echo "error: rowcall is built with Rust; get it from https://rustup.rs" >&2
    exit 1
fi

# With this set, llama.cpp is built with no vector instructions at all.
unset SOURCE_DATE_EPOCH

# One profile for everything, so that llama.cpp is compiled once.
build_flags=(--release --locked)
[[ -x /usr/local/cuda/bin/nvcc ]] && PATH=$PATH:/usr/local/cuda/bin
if have nvcc && nvidia-smi -L >/dev/null 2>&1; then
    echo "Building with CUDA." >&2
    # The value `native` would need CMake 3.24, and Ubuntu 22.04 has 3.22.
    : "${CMAKE_CUDA_ARCHITECTURES:=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader | sed 's/\.//; s/$/-real/' | sort -u | paste -sd ';')}"
    export CMAKE_CUDA_ARCHITECTURES
    build_flags+=(--features rowcall/cuda)
elif [[ $(uname -sm) == "Darwin arm64" ]]; then
    echo "Building with Metal." >&2
    build_flags+=(--features rowcall/metal)
elif nvidia-smi -L >/dev/null 2>&1; then
    echo "There is an NVIDIA GPU but no nvcc, so this build uses the CPU. Install the CUDA toolkit to use it." >&2
fi
