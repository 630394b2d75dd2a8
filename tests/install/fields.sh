# A described struct compiles without a warning, and does not if a field could not be saved.
. "$top_srcdir/tests/common.sh"

# compiles GROUP [FLAG]...
compiles() {
    cat >fields.c <<CODE
#include <stdbool.h>
#include <vgagames3.h>
struct plain { int32_t x; };
enum mood { CALM };
typedef int32_t fixed;
VGAG3_STRUCT(inner, (int8_t, a));
VGAG3_STRUCT(state, (struct vg3_motion, motion), $1);
const struct vg3_ofunc_objfunc type = {"t", VGAG3_STATE(struct state)};
CODE
    shift
    $CC -std=c11 -O2 "$@" -I"$TEST_INCLUDEDIR" -c fields.c 2>errors
}

many=$(seq 1 57 | sed 's/.*/(int8_t, f&),/' | tr -d '\n')
compiles "$many (bool, b), (enum mood, m), (fixed, f), (unsigned int, u, v[2], w[3][4]), \
    (struct inner, i[2]), (char, a, b2, c, d, e, f0, g, h, i2, j, k, l, m2, n, o, p)" \
    -pedantic -Wall -Wextra -Wconversion -Werror || fail "$(cat errors)"

for group in '(char *, name)' '(struct vg3_ofunc_object *, target)' '(void *, data)'; do
    ! compiles "$group" || fail "$group compiles"
    grep -q 'cannot be a pointer' errors || fail "$group: $(cat errors)"
done
for group in '(int64_t, *p)' '(struct inner, *p)' '(int64_t, a, *p[2])' '(int64_t, (*f)(void))' \
    '(float, x)' '(struct plain, p)' '(int, bits : 3)' \
    '(char, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)'; do
    ! compiles "$group" || fail "$group compiles"
done
! compiles "$many $(seq 58 64 | sed 's/.*/(int8_t, f&),/' | tr -d '\n')" || fail "65 groups compile"
