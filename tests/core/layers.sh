# The check of the layers passes on the core, and fails on each kind of fault that is put into it.
. "$top_srcdir/tests/common.sh"

layers=$(sed -n 's/^CORE_LAYERS = //p' "$top_srcdir/lib/core/local.mk")

# check FILE LINE: checks a copy of the core, with a line added to one file.
check() {
    rm -rf core
    (cd "$top_srcdir/lib" && find core -name '*.[ch]' | tar cf - -T -) | tar xf -
    chmod -R u+w core
    echo "$2" >>"core/$1"
    "$top_srcdir/build-aux/check-layers" core $layers 2>output
}

refused() {
    ! check "$1" "$2" || fail "$2 passed in $1"
    grep -q "$3" output || fail "$2 in $1 was refused with: $(cat output)"
}

check motion/push.c '#include "core/base/box.h"' || fail "$(cat output)"
refused quadtree/quadtree.c '#include "core/motion/move.h"' 'lies above quadtree/'
refused quadtree/quadtree.c '#include "../motion/move.h"' 'write it as core/LAYER/FILE'
refused objects/types.c '    VG3_free(game, object);' 'uses VG3_free'
refused motion/push.c '#include "core/motion/stepper.h"' 'in a circle'
refused query/area.c '#include <unistd.h>' 'differs between platforms'
refused loose.c '' 'in no layer'
