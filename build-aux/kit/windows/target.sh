# 64-bit Windows, with MinGW-w64. ../README.md says what each name means.

packages='gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32'
tools='x86_64-w64-mingw32-gcc x86_64-w64-mingw32-windres cmake'
has_network=yes

cc=x86_64-w64-mingw32-gcc
ar=x86_64-w64-mingw32-ar
cflags='-O2 -DSDL_MAIN_HANDLED'

cmake="cmake -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64 -DCMAKE_C_COMPILER=$cc
    -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++ -DCMAKE_RC_COMPILER=x86_64-w64-mingw32-windres"
library_cflags='-O2'
sdl_options=

archive_ending=zip

# Parts of MinGW's run-time library are linked in, and some of their licences ask for a notice.
finish_kit() {
    cp /usr/share/doc/mingw-w64-common/copyright "$kit/notices/mingw-w64.txt"
}

compile_resources() (
    cd "$scratch"
    cp "$kit/game.manifest" .
    echo '1 24 "game.manifest"' >game.rc
    if [ -f "$folder/assets/icon.ico" ]; then
        cp "$folder/assets/icon.ico" .
        echo '1 ICON "icon.ico"' >>game.rc
    fi
    x86_64-w64-mingw32-windres game.rc resources.o
)

# -municode starts the program in platform/entry_windows.c. The stack is as large as on Linux.
link_game() {
    touch -- "$folder/$name.exe"
    sh "$kit/check-names" "$folder"
    compile_resources
    $cc -o "$folder/$name.exe" -s -static -mwindows -municode \
        -Wl,--gc-sections,--no-insert-timestamp,--stack,8388608 "$scratch/resources.o" "$@" \
        -lws2_32 -lwinmm -limm32 -lole32 -loleaut32 -lversion -luuid -lsetupapi -ldinput8
}

# `zip` does not mark names as UTF-8, so Windows would unpack those with accents under others.
pack_game() {
    (cd "${folder%/*}" && LC_ALL=C.UTF-8 cmake -E tar cf "$1" --format=zip -- "${folder##*/}")
}
