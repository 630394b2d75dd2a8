# What the tests of this folder share.
. "$top_srcdir/tests/common.sh"

release=$top_srcdir/tests/release
files=$release/files

# build OUTPUT PACKAGE ARGUMENT...
build() {
    output=$1 package=$2
    shift 2
    $CC $CFLAGS $LDFLAGS "$@" $(pkg-config --cflags --libs "$package") -o "$output"
}

build_plugin() {
    build "$scratch/$1.so" vg3obj-host -shared -fPIC "$release/programs/$1.c"
}

# Leaves out the hash, whose value may change, and an instance's line if it is the same as before.
shorten() {
    awk '/^frames=/ { sub(/ hash=.*/, ""); print; next } /^#/ && last[$1] == $0 { next }
        { last[$1] = $0; print }'
}

# expect NAME COMMAND...: it succeeds, and prints expected/NAME.txt.
expect() {
    expected=$release/expected/$1.txt
    shift
    "$@" >"$scratch/output" || fail "$*: exit status $?"
    shorten <"$scratch/output" >"$scratch/actual"
    if [ -n "${ADD_EXPECTED:-}" ] && [ ! -e "$expected" ]; then
        cp "$scratch/actual" "$expected"
    fi
    diff "$expected" "$scratch/actual" || fail "$*: does not print $expected"
}
