/* How a public call gets from `struct vg3_game` to the state of its module.
 *
 * Each of these structs is defined in the source file of its name, and no other file sees inside
 * it; only the canvas is open, for speed. game/game.c makes and frees them. None is part of the
 * world, so none may decide a step. */
#ifndef VG3_HOST_HOST_H
#define VG3_HOST_HOST_H

#include "host/base/last_error.h"
#include "host/base/step_run.h"

#include <stdbool.h>
#include <string.h>
#include <vg3obj-host.h>

struct vg3_host {
    struct assets *assets;
    struct devices *devices;
    struct canvas *canvas;
    struct pictures *pictures;
    struct fonts *fonts;
    struct sheets *sheets;
    struct interpolation *interpolation;
    struct camera *camera;
    struct effects *effects;
    struct draw_list *draw_list;
    struct frame *frame;
    struct overlay *overlay;
    struct mixer *mixer;
    struct sounds *sounds;
    struct music *music;
    struct settings *settings;
    struct rows *rows;
    struct navigation *navigation;
    const struct local_menu *online_menu; /* NULL without a window */
    struct current_level *current_level;
    struct room *room; /* is part of that, and open to the files of rooms */
    struct best_score *best_score;
    struct saving *saving;
    struct slots *slots;
    struct game *game;

    bool is_online;
    int seat;            /* this machine's; 0 in a local game */
    struct step_run run; /* of the step that is running */
};

/* Every public call starts with this. A `void *` turns into any pointer without a warning, so it
 * also refuses a world: that begins with an odd number, and a game with a pointer. */
static inline bool check_game(const struct vg3_game *game)
{
    if (!game) {
        vg3_host_error(IS_NULL("game"));
        return false;
    }
    uintptr_t first_word;
    memcpy(&first_word, game, sizeof first_word);
    if (first_word & 1) {
        vg3_host_error(
            EINVAL, "this is a world, and the call needs a game; pass the `vgame` of the callback");
        return false;
    }
    return true;
}

static inline bool check_game_and_instance(const struct vg3_game *game,
                                           const struct vg3_ofunc_object *objp)
{
    if (!check_game(game)) {
        return false;
    }
    if (!objp || VG3_world_of(objp) != game->ofstruct) {
        vg3_host_error(EINVAL, "objp is %s; pass a living instance of this game's world",
                       objp ? "dead or of another world" : "NULL");
        return false;
    }
    return true;
}

#endif
