/* The version, and the sizes that built programs and plug-ins rely on. */
#include <vgagames3.h>

/* A struct's size where pointers have 64 bits, and where they have 32. Some platforms of the second
 * kind align 64 bit numbers to 4 bytes, and others to 8. */
#define KEEPS_SIZE(name, wide, narrow, narrow_aligned)                                             \
    _Static_assert(sizeof(struct name) == (sizeof(void *) == 8                                     \
                                               ? (wide)                                            \
                                               : (narrow) + ((narrow_aligned) - (narrow)) *        \
                                                                (_Alignof(int64_t) == 8)),         \
                   "struct " #name " must keep its size: make new fields of its reserved words")

KEEPS_SIZE(vg3_ofunc_object, 240, 232, 232);
KEEPS_SIZE(vg3_ofunc_objfunc, 328, 216, 216);
KEEPS_SIZE(vg3_ofunc_objobjfunc, 184, 164, 164);
KEEPS_SIZE(vg3_subscription, 72, 40, 40);
KEEPS_SIZE(vg3_plugin, 136, 68, 68);
KEEPS_SIZE(vg3_observer, 56, 28, 28);
KEEPS_SIZE(vg3_spawn, 104, 68, 72);
KEEPS_SIZE(vg3_property, 48, 28, 32);
KEEPS_SIZE(vg3_event, 64, 48, 48);
KEEPS_SIZE(vg3_filter, 32, 20, 20);
KEEPS_SIZE(vg3_hit, 48, 44, 48);
KEEPS_SIZE(vg3_seen, 32, 32, 32);
KEEPS_SIZE(vg3_cell_kind, 80, 56, 56);
KEEPS_SIZE(vg3_grid, 88, 56, 56);
KEEPS_SIZE(vg3_cell, 40, 24, 24);
KEEPS_SIZE(vg3_goal, 72, 40, 40);
KEEPS_SIZE(vg3_coll, 96, 88, 88);
KEEPS_SIZE(vg3_motion, 20, 20, 20);
KEEPS_SIZE(vg3_chaser, 24, 24, 24);
KEEPS_SIZE(vg3_snapshot, 24, 12, 12);

int VG3_version(void)
{
    return VGAG3_VERSION;
}
