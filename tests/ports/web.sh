# Plays the web archive in Chromium, through player.mjs. README.md says what each function must do.

packages='chromium nodejs'

unpack() {
    unzip -q "$archive" -d "$home/game"
    [[ -f $home/game/index.html ]] || fail "index.html is not at the archive's top"
    local size
    size=$(cat "$home"/game/* | wc -c)
    ((size < 3000000)) || fail "the download has $size bytes"
}

run_headless() {
    node "$here/player.mjs" "$home" --headless "$@"
}

start_game() {
    coproc player { exec node "$here/player.mjs" "$home" "$@"; }
    pid=$player_PID
    tell_player wait
}

tell_player() {
    echo "$*" >&"${player[1]}" && read -r -u "${player[0]}" || fail "the browser fails at: $*"
}

key_down() {
    tell_player down "$1"
}

key_up() {
    tell_player up "$1"
}

screenshot() {
    tell_player screenshot "$1"
}

stop_game() {
    echo stop >&"${player[1]}"
    wait "$pid" || fail "the game has not ended cleanly"
    pid=
}

# Chromium ends when its pipe is closed.
clean_up() {
    [[ ! ${pid:-} ]] || kill "$pid"
}
