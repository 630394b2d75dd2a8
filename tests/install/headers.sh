# Each installed header compiles alone, as C and as C++, and a C++ program links.
. "$top_srcdir/tests/common.sh"

strict="-Wall -Wextra -Wconversion -Werror -fsyntax-only -I$TEST_INCLUDEDIR"
headers=$(cd "$TEST_INCLUDEDIR" && find . -name '*.h')
[ -n "$headers" ] || fail "no header is installed"
for header in $headers; do
    echo "#include <${header#./}>" >alone.c
    $CC -std=c11 -pedantic $strict alone.c || fail "$header does not compile as C"
    $CXX -std=c++11 -x c++ $strict alone.c || fail "$header does not compile as C++"
done

cat >program.cc <<'CODE'
#include <vgagames3.h>
int main()
{
    vg3_ofunc *world = VG3_ofunc_new();
    const int failed = VG3_step(world, nullptr) != 0 || VG3_step_count(world) != 1;
    VG3_ofunc_free(world);
    return failed;
}
CODE
$CXX $CFLAGS $LDFLAGS program.cc $(pkg-config --cflags --libs vg3obj) -o program
./program || fail "the C++ program failed"
