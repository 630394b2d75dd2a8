# The browser, with Emscripten. ../README.md says what each name means.

packages='emscripten unzip zip'
tools='emcc gzip zip'
has_network=no

# Where `node` is not Debian's, emcc would not find Debian's modules.
export NODE_PATH="/usr/share/nodejs${NODE_PATH:+:$NODE_PATH}"

# The libraries make hundreds of small checks, and emcc takes many times as long to start as the
# clang inside it. Without emcc nothing can be linked, so the checks only compile; that
# takes CMake's own CheckTypeSize in place of Emscripten's.
cmake_with_clang() {
    llvm=$(em-config LLVM_ROOT) version=$(em-config CLANG_ADD_VERSION)
    clang="$llvm/clang-$version;$(emcc --cflags | tr ' ' ';')"
    modules=$(echo 'message(${CMAKE_ROOT}/Modules)' >root.cmake && cmake -P root.cmake 2>&1)
    # Otherwise zlib's shared library, which is static here, would have the name of the other.
    echo 'unset(UNIX)' >zlib.cmake
    emcmake cmake -DEMSCRIPTEN_FORCE_COMPILERS=OFF -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY \
        -DCMAKE_C_COMPILER="$clang" -DCMAKE_CXX_COMPILER="$clang" -DCMAKE_MODULE_PATH="$modules" \
        -DCMAKE_AR="$llvm/llvm-ar-$version" -DCMAKE_RANLIB="$llvm/llvm-ranlib-$version" \
        -DCMAKE_PROJECT_zlib_INCLUDE="$PWD/zlib.cmake" "$@"
}
cmake=cmake_with_clang
library_cflags='-O2'
sdl_options=

cc=emcc
ar=emar
cflags='-O2 -msimd128'

archive_ending=zip

# Emscripten's licence covers its JavaScript, and names those of the C library in the program.
finish_kit() {
    cp /usr/share/doc/emscripten/copyright "$kit/notices/emscripten.txt"
}

# Writes the game's name as HTML, and that as a replacement for sed.
name_for_sed() {
    printf '%s\n' "$name" |
        sed -e 's/&/\&amp;/g; s/</\&lt;/g; s/>/\&gt;/g; s/"/\&quot;/g' -e 's/[\\&/]/\\&/g'
}

# The page fetches and unpacks the two large files itself, so as to show its progress.
write_page() {
    gzip -9n <"$scratch/game.wasm" >"$folder/program.bin"
    gzip -9n <"$scratch/game.data" >"$folder/assets.bin"
    cp "$scratch/game.js" "$folder"
    cat "$kit/storage.js" "$kit/controls.js" "$kit/page.js" >"$folder/page.js"
    version=$(cat "$folder"/*.bin "$folder"/*.js | cksum | cut -d ' ' -f 1)
    sed -e "s/@VERSION@/$version/g" -e "s/@DOWNLOAD_SIZE@/$(cat "$folder"/*.bin | wc -c)/" \
        -e "s/@NAME@/$(name_for_sed)/g" "$kit/index.html" >"$folder/index.html"
    (cd "$folder/notices" && tail -v -n +1 -- *) >"$folder/NOTICES.txt"
    rm -r "$folder/notices"
}

# The stack is as large as on Linux. emcc makes no package of no files, hence the empty one.
link_game() {
    mkdir "$scratch/game"
    mv "$folder/assets" "$scratch/game"
    : >"$scratch/game/game.wasm"
    (cd "$scratch" && $cc -o game.js $cflags "$@" --js-library "$kit/library.js" \
        --preload-file game@/game -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=makeGame \
        -sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=FS,callMain -sTOTAL_STACK=8MB \
        -sINITIAL_MEMORY=32MB -sALLOW_MEMORY_GROWTH)
    write_page
}

pack_game() {
    (cd "$folder" && zip -q -r -X -9 "$1" .)
}
