#include "host/plugins/swap.h"

#include "host/base/last_error.h"

#include <stdbool.h>

struct respawns {
    struct vg3_ofunc *world;
    respawn_function *function; /* or NULL */
    struct saved_error failure; /* the first; its `errnum` is 0 for none */
};

/* Those of the swap that this thread is doing, since their callback has no context. */
static _Thread_local struct respawns *current;

static void respawn_and_check(void *vgame, unsigned int old_id, const struct vg3_spawn *spawn)
{
    struct respawns *respawns = current;
    const int count = VG3_query_all(respawns->world, NULL, NULL, 0);
    VG3_seterror(0, "");
    if (respawns->function) {
        respawns->function(vgame, old_id, spawn);
    } else {
        VG3_spawn(vgame, respawns->world, spawn);
    }
    if (VG3_query_all(respawns->world, NULL, NULL, 0) <= count && !respawns->failure.errnum) {
        respawns->failure = vg3_save_error();
    }
}

static void skip_respawn(void *vgame, unsigned int old_id, const struct vg3_spawn *spawn)
{
    (void)vgame, (void)old_id, (void)spawn;
}

int vg3_swap_tables(struct vg3_ofunc *world, void *vgame, const struct vg3_plugin *old,
                    const struct vg3_plugin *fresh, respawn_function *respawn)
{
    struct vg3_snapshot before = {0};
    const bool can_undo = VG3_snapshot(world, &before) == 0;
    struct respawns respawns = {.world = world, .function = respawn};
    struct respawns *outer = current;
    current = &respawns;
    int result = can_undo || VG3_errmsg(NULL, 0) != ENOMEM
                     ? VG3_plugin_replace(world, vgame, old, fresh, respawn_and_check)
                     : -1;
    current = outer;
    if (respawns.failure.errnum && can_undo &&
        VG3_plugin_replace(world, vgame, fresh, old, skip_respawn) == 0) {
        result = -1;
        if (VG3_restore(world, vgame, before.bytes, before.size) == 0) {
            vg3_restore_error(&respawns.failure);
        }
    }
    if (result == 0) {
        vg3_restore_error(&respawns.failure);
    }
    VG3_snapshot_free(&before);
    return result;
}
