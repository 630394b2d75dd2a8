# Plays the Linux archive. README.md says what each function must do.

packages=xdotool
program=$home/$game-linux/$game
pid=

unpack() {
    tar -xzf "$archive" -C "$home"
    local needed
    needed=$(objdump -p "$program" | awk '$1 == "NEEDED" && $2 !~ /^(libc|libm|ld-linux.*)\.so/')
    [[ ! $needed ]] || fail "it needs more than glibc: $needed"
    for library in X11 wayland-client asound pulse-simple pipewire-0.3 GL udev; do
        grep -qaF "lib$library.so" "$program" || fail "it cannot load lib$library"
    done
    ln -s "$program" "$home/link"
}

# Through a link, from another folder, and with nothing of vg3obj in its environment.
as_player() {
    exec env -i HOME="$home" DISPLAY="$DISPLAY" XAUTHORITY="$XAUTHORITY" SDL_AUDIODRIVER=dummy \
        DBUS_SESSION_BUS_ADDRESS="unix:path=$scratch/none" \
        DBUS_SYSTEM_BUS_ADDRESS="unix:path=$scratch/none" "$home/link" "$@"
}

run_headless() {
    (as_player --headless "$@")
}

start_game() {
    as_player "$@" &
    pid=$!
    await "a window" focus_window
}

focus_window() {
    kill -0 "$pid" || fail "the game has ended"
    window=$(xdotool search --onlyvisible --pid "$pid") && xdotool windowfocus --sync "$window"
}

key_down() {
    xdotool keydown "$1"
}

key_up() {
    xdotool keyup "$1"
}

# On a slow machine, two calls would hold the key for so long that a menu repeats it.
press() {
    xdotool key "$1"
}

screenshot() {
    import -silent -window "$window" "$1"
}

stop_game() {
    kill -TERM "$pid"
    wait "$pid" || fail "the game ended with status $?"
    pid=
}

clean_up() {
    [[ ! $pid ]] || kill "$pid"
}
