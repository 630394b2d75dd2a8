/* A user's types, whose category bits mean something else than those of the installed ones. */
#include <vg3obj-host.h>

#ifndef NAME
#define NAME "mist"
#endif

static int vanish(void *game, struct vg3_ofunc_object *self, void *message)
{
    (void)self, (void)message;
    VG3_free(game, self);
    return 0;
}

static const struct vg3_ofunc_objfunc types[] = {
    {NAME, .categories = UINT32_MAX, .f_data = vanish}};
static const struct vg3_ofunc_objobjfunc pairs[] = {
    {.categories1 = UINT32_MAX, .categories2 = UINT32_MAX, .response = VGAG3_DESTROY_BOTH},
};

#ifdef JOINS
VGAG3_PLUGIN(own, VGAG3_TYPES(types), .family = "sunnyboy")
#else
VGAG3_PLUGIN(own, VGAG3_TYPES(types), VGAG3_PAIRS(pairs))
#endif
