/* The vg3obj host: the loop, window, drawing, sound, input and levels of a game.
 *
 * A call that fails returns -1 or NULL and leaves its reason for VG3_errmsg. Calls that draw or
 * make sound never change the world, and return nothing that a game could depend on. */
#ifndef VG3OBJ_HOST_H
#define VG3OBJ_HOST_H

#include "vgagames3.h"

#include "vg3obj-host/camera.h"
#include "vg3obj-host/draw.h"
#include "vg3obj-host/effects.h"
#include "vg3obj-host/game.h"
#include "vg3obj-host/input.h"
#include "vg3obj-host/level.h"
#include "vg3obj-host/menu.h"
#include "vg3obj-host/rooms.h"
#include "vg3obj-host/session.h"
#include "vg3obj-host/settings.h"
#include "vg3obj-host/slots.h"
#include "vg3obj-host/sound.h"
#include "vg3obj-host/text.h"

/* Compiling with -DVGAG3_SHIPPED sets the config's `shipped`, with no change to the game. */
#ifdef VGAG3_SHIPPED
static inline int vg3_shipped_main(const struct vg3_config *config, int argc, char **argv)
{
    static struct vg3_config shipped;
    if (config) {
        shipped = *config;
        shipped.shipped = 1;
        config = &shipped;
    }
    return VG3_game_main(config, argc, argv);
}
#define VG3_game_main vg3_shipped_main
#endif

#endif
