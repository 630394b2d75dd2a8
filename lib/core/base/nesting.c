#include "core/base/nesting.h"

#include <vg3obj/base.h>

#include "core/base/error.h"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>

/* A browser gives calls about 1 MB, and does not tell how much is left. So this tries some. */
/* clang-format off */
EM_JS(bool, vg3_has_stack_room, (void), {
    const descend = calls => calls && descend(calls - 1) + 1;
    try {
        return descend(2000) > 0;
    } catch (overflow) {
        return false;
    }
})
/* clang-format on */
#else
static bool vg3_has_stack_room(void)
{
    return true;
}
#endif

bool vg3_check_nesting(unsigned depth)
{
    if (depth < VGAG3_MAX_NESTING && vg3_has_stack_room()) {
        return true;
    }
    vg3_set_error(ELOOP,
                  "callbacks are nested %u deep; look for one that calls itself, or "
                  "defer the work with VG3_free_after or VG3_timer",
                  depth);
    return false;
}
