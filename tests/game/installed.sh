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
