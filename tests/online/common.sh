# What the online tests share. A process NAME writes NAME.out and NAME.err.
. "$top_srcdir/tests/common.sh"

built=$top_builddir/tests/online
game=$built/chase
trap 'exec 2>/dev/null; kill -KILL $(cat ./*.pid) || :; rm -rf "$scratch"' EXIT

# start NAME COMMAND...
start() {
    name=$1
    shift
    : >"$name.out" 2>"$name.err"
    env "$@" >"$name.out" 2>"$name.err" &
    echo $! >"$name.pid"
}

signal() {
    kill "-$1" "$(cat "$2.pid")"
}

# ends STATUS NAME...
ends() {
    wanted=$1
    shift
    for name; do
        status=0
        wait "$(cat "$name.pid")" || status=$?
        rm "$name.pid"
        [ "$status" = "$wanted" ] ||
            fail "$name ended with $status, not $wanted: $(tail -n 5 ./*.err)"
    done
}

# await PATTERN NAME [COUNT]: waits until it has written that so many times.
await() {
    for _ in $(seq 6000); do
        [ "$(cat "$2.out" "$2.err" | grep -c -- "$1")" -lt "${3:-1}" ] || return 0
        sleep 0.02
    done
    fail "no '$1' from $2: $(tail -n 5 ./*.err)"
}

has_said() {
    grep -q -- "$1" "$2.err" || fail "no '$1' from $2: $(tail -n 5 "$2.err")"
}

port_of() {
    await ' on port ' "$1"
    port=$(sed -n 's/.* on port //p' "$1.out" "$1.err")
}

# serve OPTION...: starts the process "host", and sets $port. $with holds variables for the game.
with=
window=--headless
serve() {
    start host $with "$game" $window --serve 127.0.0.1:0 --code sesame "$@"
    port_of host
}

# join NAME OPTION...
join() {
    joiner=$1
    shift
    start "$joiner" $with "$game" $window --join "127.0.0.1:$port" --code sesame "$@"
}

# relay DELAY LOSS DAMAGE: puts one before $port.
relay() {
    start relay "$built/relay" "$port" "$@"
    port_of relay
}

stop_relay() {
    signal TERM relay
    ends 0 relay
}

# agree LINE NAME...: all end well, with that last line. "" stands for the host's.
agree() {
    line=$1
    shift
    ends 0 "$@"
    for name; do
        [ "$(tail -n 1 "$name.out")" = "${line:=$(tail -n 1 host.out)}" ] ||
            fail "$name ends with '$(tail -n 1 "$name.out")', not '$line'"
    done
    case $line in frames=*hash=*) ;; *) fail "'$line' is no last line" ;; esac
}

# locally PLAYERS OPTION...: prints the last line of a local game.
locally() {
    players=$1
    shift
    env $with LOCAL="$players" "$game" --headless "$@" 2>/dev/null | tail -n 1
}
