# The installed game draws each level, and the installed types work under `vg3obj run`.
. "$top_srcdir/tests/common.sh"

for level in "$TEST_DATADIR"/vg3obj/levels/*.level; do
    cp "$level" copy.level
    sunnyboy --headless --frames 20 --level copy.level --screenshot "$(basename "$level").bmp"
    case $level in
    */[0-9]*.level) vg3obj run --headless --frames 20 copy.level ;;
    esac
done
[ "$(cksum ./*.bmp | cut -d' ' -f1 | sort -u | wc -l)" -eq 9 ] || fail "two screens look the same"

# Pairs do not take a user's category bits for those of the installed types, nor the reverse. A ray
# flies through a type of the user's to a brick, where it ends; only a foe of their family is hurt.
play_with() {
    printf '[objects]\n%s 40 0 16 16\nbrick 100 0\nshot 0 4 vx=4\n' "$1" >own.level
    $CC $CFLAGS $LDFLAGS -shared -fPIC $(pkg-config --cflags vg3obj-host) "-DNAME=\"$1\"" ${3-} \
        "$top_srcdir/tests/game/own-categories.c" -o own.so
    vg3obj run --plugin ./own.so --headless --frames 35 own.level >result
    grep -q "^frames=35 objects=$2 " result || fail "with $*: $(cat result)"
}
play_with mist 2
play_with wall 2
play_with mist 1 -DJOINS

# Each sound that the code or a level names is installed.
cd "$top_srcdir"
for sound in $(sed -nE 's/.*(play_priority_sound|sound_at|take)\(game.*"([a-z]+)"\).*/\2/p' objects/*.[ch] game/*.c) \
    $(sed -n 's/^music = //p' game/levels/*.level); do
    [ -s "$TEST_DATADIR/vg3obj/$sound.wav" ] || fail "there is no $sound.wav"
done

for file in applications/sunnyboy.desktop icons/hicolor/scalable/apps/sunnyboy.svg \
    man/man6/sunnyboy.6; do
    [ -s "$TEST_DATADIR/$file" ] || fail "$file is not installed"
done
