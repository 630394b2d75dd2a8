# How each game is played. Every step waits for what the screen must show, however slow the machine.
# `play_GAME` starts a new game and has it saved. `check_GAME SAVE` tells that game from a new one.

press() {
    key_down "$1"
    key_up "$1"
}

# The percentage of pixels that differ clearly, at the size of the second picture. The lowest
# quarter is left out, since sunnyboy's hint goes and his clouds drift there.
difference() {
    convert "$1" -alpha off -sample "$(identify -format '%wx%h!' "$2")" \( "$2" -alpha off \) \
        -compose difference -composite -separate -evaluate-sequence max -threshold 10% \
        -crop 100%x75%+0+0 -format '%[fx:round(100*mean)]' info:
}

# shows SCENE: whether the screen is like the developer's build's picture of that scene.
shows() {
    screenshot "$shots/$game-$target-$1.png" &&
        (($(difference "$shots/$game-$target-$1.png" "$shots/$game-$1.png") <= 8))
}

has_changed() {
    screenshot after.png && [[ $(identify -format '%#' after.png) != "$(identify -format '%#' before.png)" ]]
}

# await_change COMMAND...
await_change() {
    screenshot before.png
    "$@"
    await "a change after $*" has_changed
}

# A menu ignores a choice in its first steps.
choose_for() {
    shows "$1" || { press Return && false; }
}

# value_in SAVE TYPE NAME: a value of the first instance of a type.
value_in() {
    vg3obj show "$1" | awk -v type="$2" -v name="$3" '
        /^[^ ]/ { inside = $1 == type }
        inside && $1 == name && !found++ { print $3 + 0 }'
}

# ---- A game from `vg3obj new --game` ----

level_of_newgame=$scratch/newgame/assets/meadow.level

hero_is_at_wall() {
    screenshot "$shots/$game-$target-wall.png" &&
        [[ $(convert "$shots/$game-$target-wall.png" -alpha off -sample 320x180! \
            -format '%[fx:p{122,153}.r > 0.8 && p{122,153}.b < 0.4]' info:) == 1 ]]
}

play_newgame() {
    await "the level" choose_for level
    key_down Right
    await "the hero at the wall" hero_is_at_wall
    key_up Right
}

check_newgame() {
    [[ $(value_in "$1" hero state.coins) == 1 ]] || fail "$1: the hero lacks his coin"
}

# ---- sunnyboy ----

level_of_sunnyboy=$top_srcdir/game/levels/1-dusk.level

is_paused() {
    ! shows level && screenshot before.png && ! has_changed
}

play_sunnyboy() {
    await "the level" choose_for level
    key_down Right
    for _ in 1 2 3; do await_change :; done
    key_up Right
    press Escape
    await "the pause menu" is_paused
    await_change press Down
    await_change press Down
    press Return
    await "the title, after \"Save and leave\"" shows title
}

check_sunnyboy() {
    (($(value_in "$1" sunnyboy x) > $(value_in sunnyboy-level.save sunnyboy x))) ||
        fail "$1: sunnyboy is where he starts"
}
