/* Rooms: taking instances along to another level, checkpoints, and what a level remembers.
 *
 * All of it is kept in the world, so it is saved, rewound and replayed. */
#ifndef VG3OBJ_HOST_ROOMS_H
#define VG3OBJ_HOST_ROOMS_H

#include "../vg3obj/spawn.h"

VGAG3_BEGIN_API

struct vg3_game;

/* Where an instance travels. It arrives with the middle of its bottom edge on that of the object.
 */
struct vg3_trip {
    const char *level; /* as for VG3_game_goto; NULL: the current one, started again */
    /* The name of an object there. NULL or "": the object that the instance stands in for, or with
     * none the place that it has now. */
    const char *at;
    const char *mark;        /* from VG3_mark; if that is set, it replaces `level` and `at` */
    struct vg3_point offset; /* is added to where it arrives */
    /* 0: it stands in for the level's own objects of its type, which are not spawned, as a hero
     * does. Not 0: it joins them, as a crate that is carried does. */
    int joins;
    VGAG3_RESERVED(4);
};

/* As VG3_game_goto, but the instance goes along with its id, state, components and timers, and so
 * does all that is attached to it. Call it for each traveller: all go to the place of the step's
 * last call, each with its own `offset` and `joins`. A later VG3_game_goto leaves them behind. If
 * the level or the object is missing, the step fails and the old level goes on. */
int VG3_travel(struct vg3_game *game, const struct vg3_ofunc_object *objp,
               const struct vg3_trip *trip);

/* Notes the current level and an instance's place under a name, for the `mark` of a trip. The mark
 * of an object that is where the level put it moves with it when the level is edited. With NULL
 * for `objp` the mark is cleared. */
int VG3_mark(struct vg3_game *game, const char *name, const struct vg3_ofunc_object *objp);

/* What is remembered of an object that is not to be spawned again. */
enum { VGAG3_GONE = -1 };

/* Remembers a number for the level's object or cell that an instance came from, even if it has
 * travelled since. It does nothing for an instance that no level made, or in the `f_free` calls at
 * the end of a level. */
int VG3_remember(struct vg3_game *game, const struct vg3_ofunc_object *objp, int64_t value);

/* Returns what was remembered for an instance's object, or 0. It works in `f_init`. */
int64_t VG3_recall(const struct vg3_game *game, const struct vg3_ofunc_object *objp);

/* Forgets all that VG3_remember and VG3_mark have noted, in every level, as for a new game. */
int VG3_forget(struct vg3_game *game);

/* Returns the current level's object that an instance came from, with its name and properties,
 * for VG3_property and its like. A reference to a dead instance is 0. For any other instance all of
 * the result is 0. It is valid until the next call or level. */
const struct vg3_spawn *VG3_object_of(struct vg3_game *game, const struct vg3_ofunc_object *objp);

VGAG3_END_API

#endif
