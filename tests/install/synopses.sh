# The synopsis of each man page compiles, and its header alone declares the page's function.
. "$top_srcdir/tests/common.sh"

# Pages with the same includes share a file, or this would take a minute.
awk '
    /^\.SH/ { inside = $2 == "SYNOPSIS"; includes = body = ""; next }
    !inside || /^\.nf/ { next }
    /^\.fi/ { inside = 0; if (body != "") printf "%s", body > files[includes]; next }
    { gsub(/\\-/, "-") }
    /^#include/ { includes = includes $0 "\n"; next }
    includes == "" { print FILENAME " has no #include"; exit 1 }
    !(includes in files) { files[includes] = "synopsis" ++count ".c"; printf "%s", includes > files[includes] }
    match($0, /VG3_[a-z0-9_]+\(/) {
        name = substr($0, RSTART, RLENGTH - 1)
        print "int size_of_" name " = sizeof &" name ";" > files[includes]
    }
    { body = body $0 "\n" }
' "$TEST_DATADIR"/man/man3/*.3 || fail "a synopsis is incomplete"

[ "$(cat synopsis*.c | grep -c '^int size_of_')" = "$(ls "$TEST_DATADIR"/man/man3/VG3_*.3 | wc -l)" ] ||
    fail "a page does not declare its function"
for synopsis in synopsis*.c; do
    $CC -std=c11 -Wall -Werror -fsyntax-only -I"$TEST_INCLUDEDIR" "$synopsis" ||
        fail "a synopsis with $(head -n 1 "$synopsis") does not compile"
done
