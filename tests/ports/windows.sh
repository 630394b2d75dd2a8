# Plays the Windows archive under Wine. README.md says what each function must do.

packages='wine wine64 xdotool'
program=$home/$game-windows/$game.exe
pid=

# The command `wine` would complain that there is no wine32.
wine=/usr/lib/wine/wine64

# The user's name is part of the path of saves and settings.
as_player() {
    env -i PATH=/usr/bin:/bin HOME="$scratch" USER='Zoë 王' LC_ALL=C.UTF-8 DISPLAY="$DISPLAY" \
        XAUTHORITY="$XAUTHORITY" WINEPREFIX="$scratch/wine" WINEDEBUG=-all \
        WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' SDL_AUDIODRIVER=dummy \
        DBUS_SYSTEM_BUS_ADDRESS="unix:path=$scratch/none" "$@"
}

unpack() {
    unzip -q "$archive" -d "$home"
    local headers foreign
    local own='advapi32|bcrypt|gdi32|imm32|kernel32|msvcrt|ole32|oleaut32|setupapi|shell32|user32'
    headers=$(x86_64-w64-mingw32-objdump -p "$program")
    [[ $headers == *'(Windows GUI)'* ]] || fail "it would open a console"
    foreign=$(awk '/DLL Name/ { print tolower($3) }' <<<"$headers" |
        grep -vxE "($own|version|winmm|ws2_32)\.dll" || :)
    [[ ! $foreign ]] || fail "it needs $foreign"
}

run_headless() {
    as_player $wine "$program" --headless "$@"
}

start_game() {
    as_player $wine "$program" "$@" &
    pid=$!
    await "a window" focus_window
}

focus_window() {
    kill -0 "$pid" || fail "the game has ended"
    window=$(xdotool search --onlyvisible --class "${program##*/}") &&
        xdotool windowfocus --sync "$window"
}

key_down() {
    xdotool keydown "$1"
}

key_up() {
    xdotool keyup "$1"
}

screenshot() {
    import -silent -window "$window" "$1"
}

# The first time the player closes the window. The second time, with --save, the player logs off.
stop_game() {
    if [[ ${has_stopped:-} ]]; then
        as_player $wine wineboot --end-session
    else
        xdotool key alt+F4
    fi
    wait "$pid" || fail "the game ended with status $?"
    pid= has_stopped=1
}

clean_up() {
    as_player /usr/lib/wine/wineserver -k || :
}
