# Games through a bad line end with the hash of a local one, and players come and go.
. "$top_srcdir/tests/online/common.sh"

with='MOUSE=1 LATE=2'
serve --players 4 --frames 300 --delay 2 --record host.play
relay 30 20 10
for each in a b c; do join $each --frames 300 --delay 2 --record $each.play; done
expected=$(locally 4 --frames 300)
agree "$expected" host a b c
stop_relay
for each in host c; do
    [ "$("$game" --headless --replay $each.play 2>/dev/null)" = "$expected" ] ||
        fail "the recording of $each ends otherwise"
done

# A player joins late and leaves, another takes the seat, and the host ends the game.
with='PACE=2 CROWD=500'
serve --players 2 --wait-for 1
await 'step 50 with 1' host
join a
await 'with 2' host
signal TERM a
ends 0 a
await 'Player 2 has left' host
join b
await 'You are player 2' b
await 'with 2' b
signal TERM host
agree '' host b
has_said 'The host has ended the game' b

# A difference stops all, and says where.
with=
serve --players 3 --frames 100000
join a --frames 100000
await 'Player 2' host
with=STRAY=40
join b --frames 100000
ends 1 host a b
has_said 'at step 4.: state.seen' b
has_said 'departs\|differs' host
has_said 'departs\|differs' a
