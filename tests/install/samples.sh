# Each C sample in the README and the manual compiles against the installed headers.
. "$top_srcdir/tests/common.sh"

awk '
    /^```c$/ { name = FILENAME; sub(/.*\//, "", name); file = name "-" FNR ".c"; next }
    /^```/ && file { close(file); file = "" }
    file { print > file }
' "$top_srcdir/README.md" "$top_srcdir"/doc/*.md

ls README.md-*.c >/dev/null || fail "the README has no sample"
for sample in *.c; do
    $CC -std=c11 -Wall -Wno-unused-function -Wno-unused-const-variable -Werror -fsyntax-only \
        $(pkg-config --cflags vg3obj-host check) "$sample" || fail "$sample does not compile"
done

# The README's type runs as the README says.
$CC $CFLAGS $LDFLAGS -shared -fPIC $(pkg-config --cflags vg3obj) README.md-*.c -o ball.so
awk '/^```/ { inside = /^```ini$/; next } inside' "$top_srcdir/README.md" >ball.level
vg3obj run --plugin ball.so --headless --frames 600 ball.level >result
grep -q '^frames=600 objects=[1-9]' result || fail "the README's ball gave: $(cat result)"
