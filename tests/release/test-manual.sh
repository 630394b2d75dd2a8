# Each function of the release still links, and each sample of its manual compiles. The samples that
# are whole programs run. They are named after their page and line.
. "$top_srcdir/tests/release/common.sh"

{
    printf '#include <%s.h>\n' vg3obj-host vg3obj-host/level vg3obj-host/session
    echo 'void (*functions[])(void) = {'
    sed 's/.*/(void (*)(void))&,/' "$files/functions.txt"
    echo '}; int main(void) { return 0; }'
} >functions.c
build functions vg3obj-host functions.c

awk '/^==> / { file = $2; next } { print > file }' "$files/samples.txt"
$CC -std=c11 -Werror=implicit-function-declaration -Werror=incompatible-pointer-types \
    -Werror=int-conversion -fsyntax-only $(pkg-config --cflags vg3obj-host) ./*.*.c

build wall-and-ball vg3obj objects.8.c
[ "$(./wall-and-ball)" = 92 ] || fail "the ball does not stop at the wall"

build hero.o vg3obj-host -c -Dmain=game_main host.9.c
build hero-test vg3obj-host host.244.c hero.o
./hero-test

build_plugin watch
build ball.so vg3obj -shared -fPIC README.19.c
expect ball vg3obj run --headless --frames 301 --plugin ball.so --plugin watch.so README.59.level

build seeker vg3obj-host tutorial.52.c tutorial.211.c
cp tutorial.149.level seeker.level
expect seeker ./seeker --headless --frames 301 --plugin watch.so
