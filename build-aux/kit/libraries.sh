# The libraries in a kit, each after those it needs. Read by build-libraries.
#
# library SOURCE-PACKAGE LICENCE-FILES CMAKE-FOLDER CMAKE-OPTION...

# Debian leaves out a file that only the shared library needs, but CMake looks for it.
prepare_zlib() {
    mkdir -p source/win32
    : >source/win32/zlib1.rc
}
# zlib's own rule would build a shared library too, and ENet has none.
install_zlib() {
    cmake --build objects --target zlibstatic -j "$jobs"
    cp objects/libz*.a "$prefix/lib/libz.a"
    cp objects/zconf.h source/zlib.h "$prefix/include"
}
install_enet() {
    cmake --build objects -j "$jobs"
    cp objects/libenet.a "$prefix/lib"
    cp -R source/include/enet "$prefix/include"
}

library libsdl2 'LICENSE.txt src/video/yuv2rgb/LICENSE src/hidapi/LICENSE-orig.txt' . \
    -DSDL_SHARED=OFF -DSDL_STATIC=ON -DSDL_TEST=OFF -DSDL_VULKAN=OFF -DSDL_LIBSAMPLERATE=OFF \
    $sdl_options
library libogg COPYING . -DINSTALL_DOCS=OFF
library libvorbis COPYING .
library libsdl2-mixer LICENSE.txt . \
    -DSDL2MIXER_SAMPLES=OFF -DSDL2MIXER_VENDORED=OFF -DSDL2MIXER_DEPS_SHARED=OFF \
    -DSDL2MIXER_VORBIS=VORBISFILE -DSDL2MIXER_CMD=OFF -DSDL2MIXER_FLAC=OFF -DSDL2MIXER_MIDI=OFF \
    -DSDL2MIXER_MOD=OFF -DSDL2MIXER_MP3=OFF -DSDL2MIXER_OPUS=OFF
library libsdl2-image LICENSE.txt . \
    -DSDL2IMAGE_SAMPLES=OFF -DSDL2IMAGE_VENDORED=OFF -DSDL2IMAGE_BACKEND_STB=ON \
    -DSDL2IMAGE_JPG_SAVE=OFF -DSDL2IMAGE_LBM=OFF -DSDL2IMAGE_PCX=OFF -DSDL2IMAGE_PNM=OFF \
    -DSDL2IMAGE_QOI=OFF -DSDL2IMAGE_SVG=OFF -DSDL2IMAGE_XCF=OFF -DSDL2IMAGE_XPM=OFF \
    -DSDL2IMAGE_XV=OFF
library zlib LICENSE .
# FreeType's own copy of zlib would clash with that one.
library freetype 'LICENSE.TXT docs/FTL.TXT src/bdf/README src/pcf/README' . \
    -DFT_DISABLE_BROTLI=ON -DFT_DISABLE_BZIP2=ON -DFT_DISABLE_HARFBUZZ=ON -DFT_DISABLE_PNG=ON \
    -DFT_REQUIRE_ZLIB=ON
library libsdl2-ttf LICENSE.txt . -DSDL2TTF_SAMPLES=OFF -DSDL2TTF_VENDORED=OFF
library jansson LICENSE . -DJANSSON_BUILD_DOCS=OFF -DJANSSON_EXAMPLES=OFF -DJANSSON_WITHOUT_TESTS=ON
# arc4random would raise the least version of glibc to 2.36. Debian's patches need XML_GE and XML_DTD
# to be 1, as in its own build; CMake's option would define the latter as nothing.
library expat COPYING expat -DEXPAT_DTD=OFF '-DCMAKE_C_FLAGS_RELEASE=-DNDEBUG -DXML_GE=1 -DXML_DTD=1' \
    -DEXPAT_BUILD_DOCS=OFF -DEXPAT_BUILD_EXAMPLES=OFF -DEXPAT_BUILD_TESTS=OFF \
    -DEXPAT_BUILD_TOOLS=OFF -DEXPAT_SHARED_LIBS=OFF -DHAVE_ARC4RANDOM=OFF -DHAVE_ARC4RANDOM_BUF=OFF
library libzstd LICENSE build/cmake \
    -DZSTD_BUILD_SHARED=OFF -DZSTD_BUILD_PROGRAMS=OFF -DZSTD_LEGACY_SUPPORT=OFF \
    -DZSTD_MULTITHREAD_SUPPORT=OFF
[ "$has_network" = no ] || library enet LICENSE .
