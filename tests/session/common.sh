# What the shell tests of this folder share.
. "$top_srcdir/tests/common.sh"

built=$top_builddir/tests/session
game_pid=
trap '[ -z "$game_pid" ] || kill "$game_pid"; rm -rf "$scratch"' EXIT

# refused STATUS PATTERN COMMAND...: it exits so, and says why in one line.
refused() {
    want=$1 pattern=$2 status=0
    shift 2
    "$@" >out 2>err || status=$?
    [ "$status" = "$want" ] || fail "$*: exit status $status: $(cat err)"
    grep -q -- "$pattern" err || fail "$*: no '$pattern' in: $(cat err)"
    [ "$want" != 1 ] || [ "$(wc -l <err)" = 1 ] || fail "$*: not one line: $(cat err)"
}

# await PATTERN FILE: waits for a running game to write that.
await() {
    for _ in $(seq 600); do
        ! grep -q -- "$1" "$2" || return 0
        sleep 0.05
    done
    fail "no '$1' in $2: $(tail -n 5 "$2")"
}

# Asks the game in the background to quit, as closing its window does.
quit_game() {
    pid=$game_pid game_pid=
    kill -TERM "$pid"
    wait "$pid" || fail "the game ended with status $?"
}

# block FILE NAME: prints the code block that follows <!-- NAME --> in a page of the manual.
block() {
    awk -v mark="<!-- $2 -->" '$0 == mark { found = 1; next }
        found && /^```/ { if (inside++) exit; next }
        inside { print }
        END { exit !inside }' "$top_srcdir/doc/$1"
}

# build_patched [FLAG]...: makes patched.so from patched.c, in one move as a linker does.
build_patched() {
    $CC $CFLAGS $LDFLAGS "$@" -shared -fPIC $(pkg-config --cflags vg3obj-host) \
        "$top_srcdir/tests/session/patched.c" -o patched.new
    mv patched.new patched.so
}

# reload_wider COMMAND...: starts the game, and has it reload patched.so with a larger state.
reload_wider() {
    "$@" >out 2>err &
    game_pid=$!
    await 'lever of 4 bytes' err
    build_patched -DWIDER
    await 'reloaded' err
    quit_game
}
