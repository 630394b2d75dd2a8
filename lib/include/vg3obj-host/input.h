/* Named actions of up to four players, and the pointer. */
#ifndef VG3OBJ_HOST_INPUT_H
#define VG3OBJ_HOST_INPUT_H

#include "../vg3obj/base.h"

VGAG3_BEGIN_API

struct vg3_game;

enum { VGAG3_PLAYERS = 4, VGAG3_MAX_ACTIONS = 32, VGAG3_ANY_PLAYER = -1 };

/* An action and the controls that trigger it. Each list has commas between its names, and may be
 * NULL.
 *
 * A game that names none has left, right, up and down (arrows or WASD, pad and left stick), fire
 * (Space, X), jump (Z, Up, W), start (Return) and click (the left mouse button). */
struct vg3_action {
    const char *name;
    const char *keys[VGAG3_PLAYERS]; /* each player's: "Left, A, Left Shift, Mouse Left" */
    const char *pad;                 /* on each player's own gamepad: "dpleft, -leftx, a" */
    VGAG3_RESERVED(4);
};

/* All that one step learns from outside. Bit N is the Nth action. */
struct vg3_input {
    uint32_t held[VGAG3_PLAYERS];     /* down now, or tapped since the last step */
    uint32_t pressed[VGAG3_PLAYERS];  /* went down since the last step */
    uint32_t released[VGAG3_PLAYERS]; /* was held in the last step, and has been let go */
    int32_t pointer_x, pointer_y;     /* in the world */
    VGAG3_RESERVED(48);
};

/* Returns 1 if a player (0..3, or VGAG3_ANY_PLAYER) holds an action in this step, else 0. */
int VG3_held(const struct vg3_game *game, int player, const char *action);

/* Returns 1 in the first step in which a player holds an action, else 0. */
int VG3_pressed(const struct vg3_game *game, int player, const char *action);

/* Returns 1 in the first step after a player let go of an action, else 0. */
int VG3_released(const struct vg3_game *game, int player, const char *action);

/* Returns -1, 0 or 1 for two opposite actions: VG3_axis(game, 0, "left", "right"). */
int VG3_axis(const struct vg3_game *game, int player, const char *minus, const char *plus);

/* Returns where the pointer is in the world in this step. */
struct vg3_point VG3_pointer(const struct vg3_game *game);

/* For tests and scripts: holds an action down from the next step on, or lets it go for a `down`
 * of 0. Holding and letting go between two steps is a tap. */
int VG3_script_hold(struct vg3_game *game, int player, const char *action, int down);

/* For tests and scripts: puts the pointer at a place in the world, until the mouse moves. */
int VG3_script_point(struct vg3_game *game, struct vg3_point point);

VGAG3_END_API

#endif
