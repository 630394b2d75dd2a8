# 64-bit Windows, with MinGW-w64. ../README.md says what each name means.

packages='gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 zip'
tools='x86_64-w64-mingw32-gcc zip'
has_network=yes

cc=x86_64-w64-mingw32-gcc
ar=x86_64-w64-mingw32-ar
cflags='-O2'

cmake="cmake -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64 -DCMAKE_C_COMPILER=$cc
    -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++ -DCMAKE_RC_COMPILER=x86_64-w64-mingw32-windres"
library_cflags='-O2'
sdl_options=

archive_ending=zip

link_game() {
    $cc -o "$folder/$name.exe" -s -static -mwindows -Wl,--gc-sections "$@" -lm -lws2_32 -lwinmm \
        -limm32 -lole32 -loleaut32 -lversion -luuid -lsetupapi -lshell32 -ldinput8 -lrpcrt4
}

pack_game() {
    (cd "${folder%/*}" && zip -q -r -X -9 "$1" "${folder##*/}")
}
