# Linux. SDL is linked in, and loads the system's display, sound and input libraries as it starts.
# ../README.md says what each name means.

packages='libasound2-dev libdbus-1-dev libdecor-0-dev libegl-dev libgl-dev libgles-dev
    libibus-1.0-dev libpipewire-0.3-dev libpulse-dev libudev-dev libwayland-dev libx11-dev
    libxcursor-dev libxext-dev libxfixes-dev libxi-dev libxkbcommon-dev libxrandr-dev libxss-dev'
tools='cc objdump tar gzip'
has_network=yes

cmake=cmake
library_cflags='-O2 -ffunction-sections -fdata-sections'
sdl_options='-DSDL_RPATH=OFF -DSDL_ARTS=OFF -DSDL_ESD=OFF -DSDL_JACK=OFF -DSDL_KMSDRM=OFF
    -DSDL_NAS=OFF -DSDL_OSS=OFF -DSDL_SNDIO=OFF -DSDL_HIDAPI_LIBUSB=OFF'

cc=cc
ar=ar
cflags='-O2 -ffunction-sections -fdata-sections'

archive_ending=tar.gz

link_game() {
    $cc -o "$folder/$name" -s -Wl,--gc-sections,--as-needed "$@" -lm -ldl -pthread
    echo "Players need glibc $(objdump -p "$folder/$name" | sed -n 's/.* GLIBC_\([0-9]\)/\1/p' |
        sort -V | tail -n 1) or later"
}

pack_game() {
    tar -C "${folder%/*}" --owner=0 --group=0 --numeric-owner --sort=name -czf "$1" "${folder##*/}"
}
