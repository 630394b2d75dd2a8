# Only the same game with the code gets in, during a flood too, and each refusal says why.
. "$top_srcdir/tests/online/common.sh"

# refused STATUS PATTERN OPTION...
refused() {
    expected_status=$1 pattern=$2
    shift 2
    start refused $with "$game" --headless "$@"
    ends "$expected_status" refused
    has_said "$pattern" refused
}

refused 2 'needs the host' --join 127.0.0.1:1
refused 2 'needs ADDRESS:PORT' --join 1 --code x
refused 2 'ADDRESS:]PORT' --serve 127.0.0.1:65536
refused 2 'from 2 to 4' --serve 127.0.0.1:0 --players 5
refused 2 'from 1 to 64' --serve 127.0.0.1:0 --code ''
refused 2 'need --serve' --players 2

printf 'width = 640\n[objects]\nrock 1 1\n' >one.level
printf 'width = 640\n[objects]\nrock 2 1\n' >two.level
sed 's/$/\r/' one.level >same.level
start host PACE=2 "$game" --headless --serve 127.0.0.1:0 --players 2 --level one.level
port_of host
code=$(sed -n 's/^code=\([a-z1-9]\{8\}\)$/\1/p' host.out)
there="--join 127.0.0.1:$port --code $code"

refused 1 'cannot serve on port' --serve "127.0.0.1:$port"
refused 1 'the code is wrong$' --join "127.0.0.1:$port" --code "${code}x" --seed 5
refused 1 'another seed: 0 there, 5 here$' $there --level one.level --seed 5
refused 1 'another level: one.level .* two.level' $there --level two.level
with=RULES=7
refused 1 'another build: chase 0 .* chase 7' $there --level one.level
with=
! grep -q joined host.err || fail "one of those got a seat"

start flood "$built/flood" "$port" "$code"
await 'cut off' flood 2
await 'guessed with 1[6-9] bits' flood
start a "$game" --headless $there --level same.level
await 'step 100 with 2' host
signal TERM flood
ends 143 flood 2>/dev/null
refused 1 'the game is full' $there --level one.level
signal TERM host
agree '' host a
