/* Moving instances of the main tree by velocity, with slopes, platforms and pushing. */
#ifndef VG3OBJ_MOTION_H
#define VG3OBJ_MOTION_H

#include "spawn.h"

VGAG3_BEGIN_API

/* One pixel, in the unit of velocities. */
enum { VGAG3_PIXEL = 1000 };

/* A mover keeps one of these in its state. */
struct vg3_motion {
    int32_t vx, vy; /* in 1/1000 pixel a move; a callback may change them */
    int32_t nudge;  /* 0..64: slips round a solid's corner that is in the way by so many pixels */
    int32_t xremainder, yremainder; /* the library's */
};

/* Returns an instance's rectangle in the main tree, or in its present move; all 0 if it has none.
 */
struct vg3_rect VG3_rect_of(const struct vg3_ofunc_object *objp);

/* Moves an instance by exactly its velocity, under the rules and with the results of
 * VG3_move_object_check_collision. */
int VG3_move(void *vgame, struct vg3_ofunc_object *objp, struct vg3_motion *motion);

/* As VG3_move, for a body under gravity. It follows slopes, drops into any gap that it fits,
 * steps up ledges of `nudge` pixels, meets what it stands on in each move, and sets `vy` to 0 when
 * it lands or bumps its head. */
int VG3_walk(void *vgame, struct vg3_ofunc_object *objp, struct vg3_motion *motion);

/* As VG3_move, for a platform or a piston. It carries the `movable` instances that stand on it and
 * pushes those in its way. If they cannot give way it stops, returns CATCHED, and queues
 * VGAG3_EVENT_CRUSH for each that is squeezed. Solids that go by the same pixels in one step carry
 * like one. */
int VG3_move_solid(void *vgame, struct vg3_ofunc_object *objp, struct vg3_motion *motion);

/* Sets a velocity of `speed` at an angle in degrees: 0 is right, 90 is down. */
int VG3_aim(struct vg3_motion *motion, int degrees, int speed);

/* Sets a velocity of `speed` from the centre of one rectangle to that of another; 0 if they are
 * the same. A point is a rectangle of 1 by 1. */
int VG3_aim_at(struct vg3_motion *motion, struct vg3_rect from, struct vg3_rect target, int speed);

/* Attaches an instance to the one with the id `parent`, with its centre at `offset` from that
 * one's, and puts it there. In each step it then moves to its place as by VG3_move, and it is freed
 * with its parent. The same parent again only changes the offset, and a parent of 0 detaches it. */
int VG3_attach_to(struct vg3_ofunc_object *objp, unsigned int parent, struct vg3_point offset);

/* Returns the id of the instance that one is attached to, or 0. */
unsigned int VG3_attached_to(const struct vg3_ofunc_object *objp);

/* Returns 1 if the instance would overlap nothing solid to it at `rect`, else 0. */
int VG3_fits(const struct vg3_ofunc_object *objp, struct vg3_rect rect);

/* Puts an instance at `rect` in the main tree, whatever is there. For the mover of a callback this
 * is a portal: its move ends with HIT. */
int VG3_place(struct vg3_ofunc_object *objp, struct vg3_rect rect);

/* Teleports or resizes an instance if it fits at `rect`. Returns 1 if it did, 0 if it did not. */
int VG3_try_place(struct vg3_ofunc_object *objp, struct vg3_rect rect);

/* Puts an instance at the nearest place where it fits, at most `reach` pixels away on each axis.
 * Ties go up, then down, left, right. Returns 1 if it fits now, 0 if there is no such place. */
int VG3_escape(struct vg3_ofunc_object *objp, int reach);

/* Returns the id of what is solid to an instance and touches that side of it (BOTTOM: the ground),
 * or 0. Of several, it is the widest contact and then the oldest. */
unsigned int VG3_probe(const struct vg3_ofunc_object *objp, int side);

/* Lowers an instance by a pixel if it stands on one-way platforms alone, so that it falls through
 * them. Returns 1 if it did, 0 if it did not. */
int VG3_drop_through(struct vg3_ofunc_object *objp);

/* Makes an instance a sloping floor, with heights of 0..65535, or a sloping ceiling, with heights
 * of -65535..0. */
int VG3_set_slope(struct vg3_ofunc_object *objp, struct vg3_slope slope);

/* Returns an instance's slope; both heights are 0 if it has none. */
struct vg3_slope VG3_slope_of(const struct vg3_ofunc_object *objp);

VGAG3_END_API

#ifndef __cplusplus
VGAG3_DESCRIBE(vg3_motion, (int32_t, vx, vy, nudge, xremainder, yremainder));
#endif

#endif
