# The benchmark of rollbacks runs at a tiny size, and its online games end as its local ones.
. "$top_srcdir/tests/common.sh"

"$top_builddir/bench/rollback" --quick >table.txt 2>&1 || fail "it failed: $(cat table.txt)"
grep -q '^| 100 declared' table.txt || fail "a row is missing: $(cat table.txt)"
