/* Named actions of up to four players, sticks and pointers, and the controls that are bound to
 * the actions. */
#ifndef VG3OBJ_HOST_INPUT_H
#define VG3OBJ_HOST_INPUT_H

#include "../vg3obj/base.h"

VGAG3_BEGIN_API

struct vg3_game;

enum { VGAG3_PLAYERS = 4, VGAG3_MAX_ACTIONS = 32, VGAG3_ANY_PLAYER = -1 };

/* The strength of a key, and of a stick or a trigger at its end. It equals VGAG3_PIXEL, so three
 * times a strength is a speed of up to three pixels a step. */
enum { VGAG3_FULL = 1000 };

/* The mouse counts among the keys. */
enum vg3_device { VGAG3_ANY_DEVICE, VGAG3_KEYS, VGAG3_PAD };

/* An action and the controls that trigger it. Each list has commas between its names, and may be
 * NULL. Actions named "pointer left", "pointer right", "pointer up" and "pointer down" also move
 * the player's pointer.
 *
 * A game that names none has left, right, up and down (arrows or WASD, pad and left stick), fire
 * (Space, X), jump (Z, Up, W), start (Return) and click (the left mouse button). Its second player
 * has IJKL, fire (O), jump (U, I) and start (Right Shift). */
struct vg3_action {
    const char *name;
    const char *keys[VGAG3_PLAYERS]; /* each player's: "Left, A, Left Shift, Mouse Left" */
    const char *pad;                 /* on each player's own gamepad: "dpleft, -leftx, a" */
    VGAG3_RESERVED(4);
};

/* Where a player points. */
struct vg3_pointer {
    struct vg3_point world;  /* by the player's view under it, or else their nearest */
    struct vg3_point screen; /* within the config's width and height */
    int32_t active;          /* 1 once it has been moved; until then all is 0 */
};

/* How a player takes part in a step. While any is VGAG3_PAUSING, the world stands still. */
enum { VGAG3_LOCAL = 1, VGAG3_ONLINE = 2, VGAG3_PAUSING = 4 };

/* All that one step learns from outside. Bit N is the Nth action. */
struct vg3_input {
    uint32_t held[VGAG3_PLAYERS];     /* down now, or tapped since the last step */
    uint32_t pressed[VGAG3_PLAYERS];  /* went down since the last step */
    uint32_t released[VGAG3_PLAYERS]; /* was held in the last step, and has been let go */
    int32_t pointer_x, pointer_y;     /* of the mouse, in the world */
    struct vg3_pointer pointers[VGAG3_PLAYERS];
    /* A quarter of each action's strength; 0: VGAG3_FULL if it is held, and otherwise none. */
    uint8_t analog[VGAG3_PLAYERS][VGAG3_MAX_ACTIONS];
    uint32_t menu[VGAG3_PLAYERS];     /* what was done in a menu since the last step, or 0 */
    uint32_t presence[VGAG3_PLAYERS]; /* 0, VGAG3_LOCAL, or VGAG3_ONLINE and maybe VGAG3_PAUSING */
    VGAG3_RESERVED(32);
};

/* Returns 1 if a player (0..3, or VGAG3_ANY_PLAYER) holds an action in this step, else 0. */
int VG3_held(const struct vg3_game *game, int player, const char *action);

/* Returns 1 in the first step in which a player holds an action, else 0. */
int VG3_pressed(const struct vg3_game *game, int player, const char *action);

/* Returns 1 in the first step after a player let go of an action, else 0. */
int VG3_released(const struct vg3_game *game, int player, const char *action);

/* Returns -1, 0 or 1 for two opposite actions: VG3_axis(game, 0, "left", "right"). */
int VG3_axis(const struct vg3_game *game, int player, const char *minus, const char *plus);

/* Returns how far a player pushes an action in this step: 0..VGAG3_FULL in steps of 4 for a stick
 * or a trigger, and VGAG3_FULL for a key or a button. */
int VG3_strength(const struct vg3_game *game, int player, const char *action);

/* Returns the strengths of four directions as one vector that is no longer than VGAG3_FULL, from
 * a stick or from keys: VG3_stick(game, 0, "left", "right", "up", "down"). */
struct vg3_point VG3_stick(const struct vg3_game *game, int player, const char *left,
                           const char *right, const char *up, const char *down);

/* Returns where the mouse is in the world in this step, whoever has it. */
struct vg3_point VG3_pointer(const struct vg3_game *game);

/* Returns a player's pointer in this step; for VGAG3_ANY_PLAYER, the first that is active. The
 * mouse moves that of each player who has a mouse button bound, or else player 0's. */
struct vg3_pointer VG3_pointer_of(const struct vg3_game *game, int player);

/* Returns whether a player takes part in this step: VGAG3_ONLINE while a machine has that seat of
 * an online game, and otherwise 0. In a local game it is VGAG3_LOCAL for player 0, and for each
 * other one from their first action on. */
int VG3_present(const struct vg3_game *game, int player);

/* Returns the player at this machine in an online game, as for a HUD. In a local game, and in any
 * step, it is VGAG3_ANY_PLAYER. */
int VG3_local_player(const struct vg3_game *game);

/* Returns the game's actions, ended by a NULL name: the config's, or else the default ones. They
 * show the default controls, whatever has been bound since. */
const struct vg3_action *VG3_actions(const struct vg3_game *game);

/* Binds an action to a list of controls, in place of those that it has on that device:
 * VG3_bind(game, 0, "jump", VGAG3_KEYS, "Space, W"). Other actions keep theirs. For NULL `controls`
 * it restores the defaults, and then also takes VGAG3_ANY_PLAYER, a NULL `action` and
 * VGAG3_ANY_DEVICE for all. Bindings are no part of the world. */
int VG3_bind(struct vg3_game *game, int player, const char *action, enum vg3_device device,
             const char *controls);

/* "Press a key": binds an action to the next control that is pressed on that device, or on either
 * for VGAG3_ANY_DEVICE. That press reaches nothing else. Esc, a gamepad's Start or a press on the
 * other device cancels the wait, as does a call with a NULL `action`.
 *
 * Other actions lose the control, unless their defaults share one with this action's. One that is
 * left with none gets a control that this action had. */
int VG3_bind_next(struct vg3_game *game, int player, const char *action, enum vg3_device device);

/* Returns 1 while VG3_bind_next waits, else 0. A step must not depend on it. */
int VG3_bind_waiting(const struct vg3_game *game);

/* Returns the name of an action's control number `index` as the player sees it on the keyboard or
 * the gamepad, in UTF-8, or "" past the last. VGAG3_ANY_DEVICE stands for the one that the player
 * used last. Use it only for drawing; it is valid until the next frame. */
const char *VG3_control_name(const struct vg3_game *game, int player, const char *action,
                             enum vg3_device device, int index);

/* Returns the bindings that differ from the defaults, as lines like "jump.0.keys = Space, W". The
 * text is valid until a binding changes. */
const char *VG3_bindings(const struct vg3_game *game);

/* Replaces all bindings by the defaults and then by the lines of a text from VG3_bindings. It skips
 * actions that the game lacks. After a failure the bindings are as they were. */
int VG3_bindings_set(struct vg3_game *game, const char *text);

/* For tests and scripts: holds an action down from the next step on, or lets it go for a `down`
 * of 0. Holding and letting go between two steps is a tap. */
int VG3_script_hold(struct vg3_game *game, int player, const char *action, int down);

/* For tests and scripts: pushes an action by 0..VGAG3_FULL from the next step on, as a trigger
 * would. From 300 on it is also held. */
int VG3_script_strength(struct vg3_game *game, int player, const char *action, int strength);

/* For tests and scripts: pushes four directions so that VG3_stick returns `vector`, each part
 * rounded to a multiple of 4. A longer one than VGAG3_FULL is shortened. */
int VG3_script_stick(struct vg3_game *game, int player, const char *left, const char *right,
                     const char *up, const char *down, struct vg3_point vector);

/* For tests and scripts: presses a control by its name, or releases it for a `down` of 0. It goes
 * through the bindings and answers VG3_bind_next. `player` says whose gamepad it is on. */
int VG3_script_control(struct vg3_game *game, int player, enum vg3_device device,
                       const char *control, int down);

/* For tests and scripts: puts the mouse at a place in the world, until it moves. */
int VG3_script_point(struct vg3_game *game, struct vg3_point point);

/* For tests and scripts: puts a player's pointer at a place in the world, or on the screen if
 * `on_screen` is not 0, until something else moves it. */
int VG3_script_pointer(struct vg3_game *game, int player, struct vg3_point point, int on_screen);

VGAG3_END_API

#endif
