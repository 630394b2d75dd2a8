/* A game: its description, its main loop, its levels, and running it without a window. */
#ifndef VG3OBJ_HOST_GAME_H
#define VG3OBJ_HOST_GAME_H

#include "../vg3obj/plugin.h"
#include "input.h"
#include "menu.h"
#include "settings.h"

VGAG3_BEGIN_API

struct vg3_level;
struct vg3_sprite;

enum { VGAG3_STEPS_PER_SECOND = 60, VGAG3_MAX_LEVEL_NAME = 255, VGAG3_MAX_VIEW = 8192 };

/* The `vgame` of every callback under the host. Only the library allocates one. */
struct vg3_game {
    struct vg3_ofunc *ofstruct;
    struct vg3_quadtree *qdtr; /* the world's main tree */
    struct vg3_input input;    /* this step's */
    void *context;             /* from the config */
    struct vg3_host *host;     /* the library's own */
};

/* How finely things are placed. The last two draw a mover by the remainders of its struct
 * vg3_motion, if its type has `moves` or a described state. */
enum vg3_precision {
    VGAG3_WHOLE_PIXELS = 0, /* at their rectangles, in a picture of the config's size */
    VGAG3_STRAIGHT_LINES,   /* in that picture, with x and y stepping together on a diagonal */
    VGAG3_SUBPIXEL          /* between pixels, at the window's resolution */
};

/* What a game is made of. Zero is the default of every field. The host copies the struct, but
 * what it points to must last as long as the game. */
struct vg3_config {
    const char *name;  /* in messages, and of the preference folder */
    const char *title; /* of the window; NULL: the name */
    const char *icon;  /* a picture's name */
    int width, height; /* of the view in pixels; 0: 640 by 360 */
    uint32_t background;
    int overhang; /* how far an instance may draw outside its rectangle; 0: 32 pixels */

    vg3_pluginfunc *const *plugins;   /* linked in; ended by NULL */
    const struct vg3_action *actions; /* ended by a NULL name */
    const char *data;  /* a folder of assets and levels, absolute or from the program's own file */
    const char *level; /* the first one, found like an asset; NULL: none */
    int level_operand; /* not 0: as `vg3obj run`, with LEVEL for --level and the installed types */
    uint64_t seed;     /* unless --seed gives another */
    void *context;

    /* Runs once, on the empty world: for components, subscriptions and assets. -1 is a failure. */
    int (*f_setup)(struct vg3_game *game);
    /* Runs when a level has been spawned, or at the start if there is none. -1 is a failure. */
    int (*f_start)(struct vg3_game *game);
    /* Runs before each step's input is gathered, for VG3_script_hold. It must not change the
     * world. */
    void (*f_script)(struct vg3_game *game);
    /* Draw in screen coordinates: under everything, over everything, and in place of the host's
     * own pause screen. */
    void (*f_backdrop)(struct vg3_game *game);
    void (*f_hud)(struct vg3_game *game);
    void (*f_paused)(struct vg3_game *game);
    /* Draws over each view, in the screen coordinates of that view. */
    void (*f_view_hud)(struct vg3_game *game);
    enum vg3_precision precision;

    int dead_zone;     /* of sticks, up to 900 of VGAG3_FULL; 0: 200; below 0: none */
    int pointer_speed; /* pixels a step when a stick moves it; 0: an 80th of the width */

    /* Gives types to what has no class in Tiled maps: "wall=layer:Collision; hero=at:Start". After
     * "TYPE=" comes layer:NAME, property:NAME, property:NAME=VALUE, class:NAME, name:NAME, shapes,
     * tile:0-3,7, tile:TILESET:0-3,7, at:NAME or anywhere. A rule that matches nothing is an error,
     * unless it starts "TYPE?=". */
    const char *map_rules;

    /* Raise it when the game plays differently. A replay that was recorded with another says so. */
    uint32_t rules_version;

    const struct vg3_menu *menus;            /* ended by a NULL name */
    const struct vg3_menu_style *menu_style; /* NULL: the host's */
    const struct vg3_setting *settings;      /* the game's own; ended by a NULL name */
    int shipped; /* not 0: without the developer's keys and options; Esc opens the pause menu */

    /* Is drawn with its centre at each active pointer, over menus too, in place of the system's. */
    const struct vg3_sprite *cursor;

    VGAG3_RESERVED(23);
};

/* Does all of a game's `main`: reads the command line, plays, and returns the exit status. It is
 * the only call that prints. */
int VG3_game_main(const struct vg3_config *config, int argc, char **argv);

/* Makes a game with no window and no sound, and starts its first level if it has one. */
struct vg3_game *VG3_game_new(const struct vg3_config *config);

/* Frees a game from VG3_game_new, and its instances. */
void VG3_game_free(struct vg3_game *game);

/* Runs one step with that input, or for NULL with what VG3_script_hold holds. */
int VG3_game_step(struct vg3_game *game, const struct vg3_input *input);

/* Runs so many steps with what VG3_script_hold holds. */
int VG3_game_run(struct vg3_game *game, int steps);

/* Spawns a type at its own size, with its top left corner at `x`, `y`. */
struct vg3_ofunc_object *VG3_game_spawn(struct vg3_game *game, const char *oid, int x, int y);

/* Has the host free all instances when this step is over, and start the level of that name (found
 * like an asset), or the current one again for NULL. Shared variables stay. */
int VG3_game_goto(struct vg3_game *game, const char *level);

/* Returns the name of the current level as VG3_game_goto got it, or "" for the first one. */
const char *VG3_game_level(const struct vg3_game *game);

/* Returns the rectangle that the current level covers; without a level, the view at 0, 0. */
struct vg3_rect VG3_game_bounds(const struct vg3_game *game);

/* Returns the current level's settings, for VG3_property and its like; without a level there are
 * none. It is valid until the level changes. */
const struct vg3_spawn *VG3_game_info(const struct vg3_game *game);

/* Returns the current level, for VG3_level_each and VG3_level_warning, or NULL if there is none. It
 * is valid until the level changes. */
const struct vg3_level *VG3_level_of(const struct vg3_game *game);

/* Ends the main loop after this step. */
void VG3_game_quit(struct vg3_game *game);

/* Raises the best score to `score`, if that is higher. A game that is played in a window keeps it
 * in the preference folder. */
void VG3_best_offer(struct vg3_game *game, int64_t score);

/* Returns the best score. It is no part of the world, so use it only for drawing. In a step of an
 * online game it is 0. */
int64_t VG3_best(const struct vg3_game *game);

VGAG3_END_API

#endif
