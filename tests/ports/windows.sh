# Plays the Windows archive under Wine. README.md says what each function must do.

packages='fonts-dejavu-core wine wine64 xdotool'
program=$home/$game-windows/$game.exe
pid=

# The command `wine` would complain that there is no wine32.
wine=/usr/lib/wine/wine64

# The user's name is part of the path of saves and settings.
as_player() {
    env -i PATH=/usr/bin:/bin HOME="$scratch" USER='Zoë 王' LC_ALL=C.UTF-8 DISPLAY="$DISPLAY" \
        XAUTHORITY="$XAUTHORITY" WINEPREFIX="$scratch/wine" WINEDEBUG=-all \
        WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' SDL_AUDIODRIVER=dummy \
        DBUS_SYSTEM_BUS_ADDRESS="unix:path=$scratch/none" "$@" 2>&3
} 3>&2 2>/dev/null # the shell would report a kill

unpack() {
    unzip -q "$archive" -d "$home"
    local headers foreign
    local own='advapi32|bcrypt|gdi32|imm32|kernel32|msvcrt|ole32|oleaut32|setupapi|shell32|user32'
    headers=$(x86_64-w64-mingw32-objdump -p "$program")
    [[ $headers == *'(Windows GUI)'* ]] || fail "it would open a console"
    foreign=$(awk '/DLL Name/ { print tolower($3) }' <<<"$headers" |
        grep -vxE "($own|version|winmm|ws2_32)\.dll" || :)
    [[ ! $foreign ]] || fail "it needs $foreign"
    [[ -d $scratch/wine ]] || as_player $wine wineboot --init 2>/dev/null
}

run_headless() {
    as_player $wine "$program" --headless "$@"
}

start_game() {
    as_player $wine "$program" "$@" &
    pid=$!
    await "a window" focus_window
}

find_window() {
    window=$(xdotool search --onlyvisible --class "${program##*/}" 2>/dev/null)
}

focus_window() {
    kill -0 "$pid" || fail "the game has ended"
    find_window && xdotool windowfocus --sync "$window"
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

# The first time the player closes the window. The second time, with --save, the player logs off,
# and Wine kills the game as soon as it has answered.
stop_game() {
    if [[ ${has_stopped:-} ]]; then
        as_player $wine wineboot --end-session
        wait "$pid" || (($? == 128 + 9)) || fail "the game failed at the log-off"
    else
        xdotool key alt+F4
        wait "$pid" || fail "the game ended with status $?"
    fi
    pid= has_stopped=1
}

clean_up() {
    as_player /usr/lib/wine/wineserver -k || :
}

# ship_and_unpack NAME ARGUMENT...: sets $program.
ship_and_unpack() {
    vg3obj-ship --output more.zip "${@:2}" >/dev/null
    unzip -qo more.zip -d "$home"
    program=$home/$1-windows/$1.exe
}

check_files() {
    ship_and_unpack files windows files "$here/windows-files.c" -- -iquote "$top_srcdir/lib"
    mkdir "$home/empty"
    (cd "$home/empty" && as_player $wine "$program" 'é 日') || fail "windows-files.c fails"
}

check_refused_names() {
    local names name
    for names in 'a:b' 'a.' 'Nul.png' 'É.txt é.txt' 'Hero.png hero.bmp'; do
        rm -rf refused && mkdir refused
        for name in $names; do touch "refused/$name"; done
        ! vg3obj-ship --assets refused windows refused "$here/windows-font.c" 2>said &&
            grep -qxF "    assets/$name" said || fail "it does not refuse the assets $names"
    done
}

# Tiled maps, sheets and PNG give the same picture as on Linux. The title's music is Ogg Vorbis.
check_platformer() {
    local examples=$top_srcdir/examples
    ship_and_unpack platformer --assets "$examples/platformer-data" windows platformer \
        "$examples/platformer.c"
    VG3OBJ_DATA=$examples/platformer-data "$top_builddir/examples/platformer" --headless \
        --frames 90 --screenshot "$shots/platformer.png" >expected
    [[ $(run_headless --frames 90) == "$(<expected)" ]] || fail "the platformer's hash differs"
    as_player SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=sound.raw $wine "$program" --frames 90 \
        --screenshot "$shots/platformer-windows.png" 2>said || fail "$(<said)"
    (($(difference "$shots/platformer-windows.png" "$shots/platformer.png") == 0)) ||
        fail "the platformer's picture differs"
    (($(tr -d '\0' <sound.raw | wc -c) > 1000)) || fail "the platformer is silent"
}

# Without its assets, and with nowhere to print, the platformer shows a message box.
check_message_box() {
    rm -r "${program%/*}/assets"
    run_headless 2>said && fail "the platformer starts without its assets"
    grep -q 'no such file' said || fail "the platformer does not say what it lacks"
    as_player $wine start /unix "$program" >/dev/null 2>&1
    await "a message box" find_window
    screenshot "$shots/platformer-windows-message.png"
    clean_up
}

# Windows reads a name in an archive as UTF-8 only if it is marked so, in bit 11 of its flags.
check_font() {
    mkdir fonts
    cp /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf fonts/шрифт.ttf
    ship_and_unpack font --assets fonts windows font "$here/windows-font.c"
    LC_ALL=C grep -qaP '(?s)PK\x01\x02.{5}\x08.{36}font-windows/assets/\xd1' <(tr '\n' . <more.zip) ||
        fail "the archive's names are not marked as UTF-8"
    run_headless --frames 1 --screenshot "$shots/font-windows.png" >/dev/null
    (($(identify -format %k "$shots/font-windows.png") > 50)) || fail "the font is not drawn"
}

# play_online HOST JOINER: each is on_linux or on_windows.
play_online() {
    local port
    : >host.err
    $1 --serve 127.0.0.1:0 --players 2 --code sesame >host.out 2>host.err &
    pid=$!
    await "the host's port" grep -q ' on port [1-9]' host.err
    port=$(sed -n 's/.* on port //p' host.err)
    $2 --join "127.0.0.1:$port" --code sesame >joiner.out 2>said || fail "$2: $(<said)"
    wait "$pid" || fail "$1: $(<host.err)"
    cmp host.out expected && cmp joiner.out expected || fail "a game hosted $1 ends otherwise"
    echo "online, hosted $1: $(<host.out)"
}

on_linux() {
    timeout 180 ./chase --headless --frames 600 "$@"
}

on_windows() {
    run_headless --frames 600 "$@"
}

# Both machines must end as a local game with the same input does.
check_online() {
    local source=$top_srcdir/tests/online/chase.c
    ship_and_unpack chase windows chase "$source"
    $CC $CFLAGS $LDFLAGS "$source" -o chase $(pkg-config --cflags --libs vg3obj-host)
    LOCAL=2 on_linux >expected 2>/dev/null
    play_online on_linux on_windows
    play_online on_windows on_linux
}

check_more() {
    check_files
    check_refused_names
    check_platformer
    check_message_box
    check_font
    echo "windows: files, names, Tiled maps, sound, a message box and a font pass"
    check_online
}
