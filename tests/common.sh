# Sourced by the shell tests. They start in an empty folder outside the checkout, with a fresh
# installation of the project on their paths.
set -eu

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

export PATH="$TEST_BINDIR:$PATH"
export PKG_CONFIG_PATH="$TEST_LIBDIR/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}"
export LD_LIBRARY_PATH="$TEST_LIBDIR${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
export HOME="$scratch/home" XDG_DATA_HOME="$scratch/home/data"
unset MAKEFLAGS MAKELEVEL MFLAGS

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

# Automake counts this status as a skipped test.
skip() {
    echo "SKIP: $*" >&2
    exit 77
}
