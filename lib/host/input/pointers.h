/* The mouse and each player's pointer. */
#ifndef VG3_HOST_POINTERS_H
#define VG3_HOST_POINTERS_H

#include <stdbool.h>
#include <vg3obj-host.h>

/* Between the screen and the world, which only the camera knows. */
struct pointer_mapping {
    const struct vg3_game *game;
    struct vg3_point (*to_world)(const struct vg3_game *game, int player, struct vg3_point screen);
    struct vg3_point (*to_screen)(const struct vg3_game *game, int player, struct vg3_point world);
    bool are_sticks_busy; /* they steer a menu, and move no pointer */
};

struct pointer_place {
    struct vg3_point point;
    bool is_in_world; /* as a script may put it; else on the screen */
};

struct pointer {
    struct pointer_place place;
    struct vg3_point fraction; /* of a pixel, in 1/VGAG3_FULL, that a stick has moved it further */
    bool is_active;
};

struct pointers {
    int width, height; /* of the screen */
    int speed;         /* pixels a step, for a stick at full strength */
    struct pointer_place mouse;
    unsigned int mouse_players; /* a bit for each player whose pointer the mouse moves */
    struct pointer of_player[VGAG3_PLAYERS];
};

void vg3_pointers_put(struct pointers *pointers, int player, struct pointer_place place);
void vg3_pointers_put_mouse(struct pointers *pointers, struct pointer_place place);

/* Moves a pointer for one step. One that is not yet active starts in the middle of the screen. */
void vg3_pointers_push(struct pointers *pointers, const struct pointer_mapping *mapping, int player,
                       struct vg3_point stick);

void vg3_pointers_write(const struct pointers *pointers, const struct pointer_mapping *mapping,
                        struct vg3_input *input);

#endif
