# long.sh CASE: the runs of `make check-online`, which mostly wait for a slow line.
. "$top_srcdir/tests/online/common.sh"

cut_line() {
    signal USR1 relay
    sleep "$1"
    signal USR2 relay
}

# ten_thousand PLAYERS NAME...
ten_thousand() {
    players=$1
    shift
    serve --players "$players" --frames 10000
    relay 150 20 2
    for each; do join "$each" --frames 10000; done
    for step in 1000 6000; do
        await "step $step with" host
        cut_line 2
    done
    agree "$(locally "$players" --frames 10000)" host "$@"
    echo "$line"
}

two() { ten_thousand 2 a; }
four() { ten_thousand 4 a b c; }

# After a long cut, both come back by themselves and to their own seats, with a large snapshot.
coming_back() {
    with=CROWD=10000 window=
    serve --players 3 --record host.play
    relay 150 20 0
    join a
    await 'Player 2 has joined' host
    join b
    await 'step 200 with 3' host
    signal USR1 relay
    await 'has lost the connection' host 2
    await 'with 1' host 2
    signal USR2 relay
    await 'You are player 2' a 2
    await 'You are player 3' b 2
    await 'with 3' host $(($(grep -c 'with 3' host.err) + 3))
    signal TERM host
    ends 0 host a b
    CROWD=10000 "$game" --headless --replay host.play 2>/dev/null
}

# A player whose game has crashed gets the seat back at once, and the others see both.
crash() {
    with=PACE=10
    serve --players 3 --frames 1500
    relay 50 10 0
    join a --frames 1500
    await 'Player 2 has joined' host
    join b --frames 1500
    await 'step 100 with 3' a
    signal KILL b
    ends 137 b 2>/dev/null
    join b --frames 1500
    agree '' host a b
    has_said 'Player 3 has left' a
    has_said 'Player 3 has joined' a
    has_said 'You are player 3' b
}

# The relay keeps the port, so that nobody else can answer there.
no_host() {
    with=PACE=10
    serve --players 2
    relay 1 0 0
    join a
    await 'step 50' a
    signal USR1 relay
    join b
    ends 1 a b
    has_said 'the connection to the host is lost' a
    has_said 'there is no answer from 127.0.0.1' b
}

resident() {
    awk '/^VmRSS/ { print $2 }' "/proc/$(cat "$1.pid")/status"
}

flood() {
    with=PACE=5
    serve --players 3 --wait-for 2
    join a
    start flood "$built/flood" "$port" sesame
    await 'cut off' flood 4
    before=$(resident host)
    await 'guessed with 2[0-9] bits' flood
    join b
    await 'with 3' host 40
    after=$(resident host)
    signal TERM host
    agree '' host a b
    echo "The server's memory: $before KiB, and later $after KiB"
    [ "$after" -lt $((before + 8192)) ] || fail "the flood has grown it"
}

# play_game PROGRAM REPLAYER: two players of a real game agree, and the recording replays.
play_game() {
    game=$1 steps=10000
    serve --players 2 --frames "$steps" --record host.play
    relay 150 20 2
    join a --frames "$steps"
    await 'You are player 2' a
    cut_line 2
    agree '' host a
    [ "$("$2" --headless --replay host.play | tail -n 1)" = "$line" ] || fail "the replay differs"
    echo "$line"
}

sunnyboy() {
    export VG3OBJ_DATA="$TEST_DATADIR/vg3obj"
    play_game "$top_builddir/tests/game/pilot" "$TEST_BINDIR/sunnyboy"
}

horde() {
    cp "$TEST_DATADIR"/doc/vg3obj/examples/horde.* .
    $CC $CFLAGS -c -DVG3_game_main=scripted_main horde.c $(pkg-config --cflags vg3obj-host)
    $CC $CFLAGS $LDFLAGS -o horde horde.o "$top_srcdir/tests/online/scripted.c" \
        $(pkg-config --cflags --libs vg3obj-host)
    sed -i "s/foes=[0-9]*/foes=${FOES:-1000}/" horde.level
    play_game ./horde ./horde
}

# A joiner who has lost 20 steps, which is too few to make the host wait, is level with it again.
clocks() {
    window=
    serve --players 2 --frames 1000
    relay 40 0 0
    join a --frames 1000
    await 'step 200 ' a
    signal STOP a
    sleep 0.3
    signal CONT a
    ends 0 host a
    gaps=$(for step in 600 700 800 900 950; do
        set -- $(sed -n "s/^step $step .* at //p" host.err a.err)
        echo $(($1 > $2 ? $1 - $2 : $2 - $1))
    done | sort -n | xargs)
    echo "The clocks are $gaps ms apart"
    set -- $gaps
    [ "$3" -le 60 ] || fail "that is too much"
}

"$1"
