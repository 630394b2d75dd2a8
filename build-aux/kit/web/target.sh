# The browser, with Emscripten. ../README.md says what each name means.

packages='emscripten zip'
tools='emcc zip'
has_network=no

# Where `node` is not Debian's, emcc would not find Debian's modules.
export NODE_PATH="/usr/share/nodejs${NODE_PATH:+:$NODE_PATH}"

cmake='emcmake cmake'
library_cflags='-Os'
sdl_options=

cc=emcc
ar=emar
cflags='-O2 -msimd128'

archive_ending=zip

link_game() {
    $cc -o "$folder/game.js" $cflags -sALLOW_MEMORY_GROWTH "$@" \
        --preload-file "$folder/assets@/game/assets"
    rm -r "$folder/assets"
}

pack_game() {
    (cd "$folder" && zip -q -r -X -9 "$1" .)
}
