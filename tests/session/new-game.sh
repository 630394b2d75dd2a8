# A new game: its tests pass, it takes in new files, it reloads, and vg3obj-ship packs or refuses it.
. "$top_srcdir/tests/session/common.sh"

for name in '' 'two words' ../up '$(x)' é _x check Assets "$(printf 'a%064d' 0)"; do
    refused 1 'no valid game name' vg3obj new --game "$name"
done
refused 2 Usage vg3obj new --game

mkdir 'spaces and é' && cd 'spaces and é'
vg3obj new --game my-game
cd my-game
touch 'a b.c'
refused 2 "A source's name must have no spaces" make
rm 'a b.c'
mkdir more
cat >more/clock.c <<'END'
#include "game.h"
#include <stdio.h>
static void run(void *game, struct vg3_ofunc_object *self)
{
    printf("old %d\n", ++*(int *)self->ostruct);
    fflush(stdout);
}
static const struct vg3_ofunc_objfunc types[] = {{"clock", .state_size = sizeof(int), .f_run = run}};
VGAG3_PLUGIN(clock, VGAG3_TYPES(types))
END
printf '[objects]\nclock 0 0\n' >assets/clock.level
export CFLAGS="$CFLAGS -O0 -Werror"
make -s -j2 all check
[ ! -e "$XDG_DATA_HOME/my-game" ] || fail "its tests wrote to the author's saves"

meadow='--headless --frames 200 --level assets/meadow.level'
make -s run ARGS="$meadow --record loaded.play" >loaded.out
./my-game --headless --replay loaded.play | cmp - loaded.out || fail "the linked-in types differ"

: >log
$(make -sn run ARGS='--level assets/clock.level' | tail -n 1) >log 2>messages &
game_pid=$!
await '^old 3$' log
sed -i 's/"old /"new /' more/clock.c
make -s -j2
await '^new ' log
quit_game
awk '$2 != NR { exit 1 }' log || fail "the instance did not live through the reload"

# This kit stands in for a real one, with the installed libraries. `make check-ports` has real ones.
export VG3OBJ_KITS="$scratch/kits"
kit=$VG3OBJ_KITS/linux
ship() {
    vg3obj-ship --assets assets --try ./my-game linux my-game "$@"
}
refused 1 'not installed; run `make install kit-linux`' ship main.c
mkdir -p "$kit/notices"
echo 0 >"$kit/sources-sum"
refused 1 'different versions; run `make install kit-linux`' ship main.c
sed -n "s/.*sources-sum\") == '\\(.*\\)'.*/\\1/p" "$TEST_BINDIR/vg3obj-ship" >"$kit/sources-sum"
echo 'tools=no-such-tool' >"$kit/target.sh"
refused 1 'no-such-tool is missing; run `make install kit-linux`' ship main.c
cat "$top_srcdir/build-aux/kit/linux/target.sh" - >"$kit/target.sh" <<'END'
cc=$CC cflags="$CFLAGS $(pkg-config --cflags vg3obj-host)"
link_game() { $cc $cflags $LDFLAGS -o "$folder/$name" "$@" $(pkg-config --libs vg3obj-host); }
END

mkdir 'assets/my é' assets/.git
echo 'music = music-dusk' >'assets/my é/$(a) "b".level'
ln -s ../../log 'assets/my é/link'
(umask 077 && make -s ship-linux)
tar -tvzf my-game-linux.tar.gz >list
! grep -v '^[-d]rw.r-.r' list || fail "a player cannot read that"
for file in 'my é/$(a) "b".level' 'my é/link' music-dusk.wav; do
    tar -xOzf my-game-linux.tar.gz "my-game-linux/assets/$file" >out || fail "it lacks $file"
done
! grep '\.git\|music-night' list || fail "that was not to be shipped"
tar -xzf my-game-linux.tar.gz -C "$scratch"
"$scratch/my-game-linux/my-game" --headless --frames 1
refused 2 level "$scratch/my-game-linux/my-game" --headless --level assets/meadow.level

# stops PATTERN SOURCE: shipping fails with that message, and leaves the last archive.
cp my-game-linux.tar.gz last
stops() {
    ! ship "$2" >out 2>err || fail "it shipped in spite of: $1"
    grep -q -- "$1" err || fail "no '$1' in: $(cat err)"
    cat my-game-linux.tar.gz* | cmp - last || fail "the archive has changed"
    rm -f assets/bad.*
}
echo 'int main(void) { return 0; }' >empty.c
printf '[objects]\nwall 0 0 8 8\n' >assets/bad.level
stops 'assets/bad.level:2.*wall' empty.c
echo >assets/bad.MP3
stops 'bad.MP3: .*format' empty.c
echo '<tileset firstgid="1" source="/art/tiles.tsx"/>' >assets/bad.tmx
stops 'bad.tmx .*absolute path' empty.c
ln -s nothing assets/bad.png
stops 'cannot copy' empty.c
echo 'int VG3_plugins_load_installed(void); int main(void) { return VG3_plugins_load_installed(); }' >loads.c
stops 'loads.c loads plug-in files' loads.c
echo 'int nowhere(void); int main(void) { return nowhere(); }' >unlinked.c
stops nowhere unlinked.c
