# The benchmark runs at a tiny size, and the library gives the same results as both baselines.
. "$top_srcdir/tests/common.sh"

"$top_builddir/bench/bench" --size 200 --rounds 1 --work 10000 moves >moves.txt ||
    fail "the moves failed: $(cat moves.txt)"
agreeing=$(grep -c ' agree |$' moves.txt) || true
[ "$agreeing" = 22 ] || fail "$agreeing of 11 scenes, by two sets of rules, agree: $(cat moves.txt)"

for sections in '' operations; do
    "$top_builddir/bench/bench" --size 200 --rounds 1 --work 200 $sections >all.txt ||
        fail "a section failed: $(cat all.txt)"
done
