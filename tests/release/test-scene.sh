# The release's saves, snapshots and recordings of programs/scene.c open whole, and play on alike.
. "$top_srcdir/tests/release/common.sh"

build_plugin scene
build restore vg3obj-host "$release/programs/restore.c" "$release/programs/scene.c"
cp "$files"/scene* .
game="vg3obj run --headless --plugin scene.so"

expect scene-save $game --load scene.save --frames 301 scene.level
expect scene-restore ./restore snapshot scene.snapshot
expect scene-restore ./restore save scene-call.save

# An old save that is saved again loses nothing.
$game --load scene.save --frames 0 --save again.save scene.level >log
expect scene-save $game --load again.save --frames 301 scene.level

for recording in scene scene-jumps scene-from-save; do
    expect "$recording-play" $game --replay "$recording.play" scene.level
done
