/* What the levels of a game remember: a number for each object, and marks. All of it is in shared
 * variables, whose names and meanings saves depend on. */
#ifndef VG3_ROOM_MEMORY_H
#define VG3_ROOM_MEMORY_H

#include "host/game/text_variable.h"
#include "host/level/spawn.h"

/* The level that is being played, as far as rooms need to know it. */
struct room {
    struct vg3_level *level;    /* or NULL */
    uint64_t key;               /* the same for each name that leads to the level's file */
    const char *name;           /* one that VG3_game_goto takes */
    bool is_ending;             /* its instances are being freed */
    struct describer describer; /* for VG3_object_of; all zero until then */
    struct vg3_spawn described;
};

/* Returns the key of the level that `name` has led to. The first level's path may be NULL, and its
 * name is "" if the command line gave the path. */
uint64_t vg3_room_key(const char *path, const char *name, const char *first_path,
                      const char *first_name);

/* Frees what a room holds, which is not its level, and clears it. */
void vg3_room_clear(struct room *room);

/* A place in some level, by the middle of an object's bottom edge. */
struct mark {
    char level[LEVEL_NAME_SIZE];
    uint64_t origin;       /* of the object, or 0 */
    struct vg3_point feet; /* for when the level has no such object */
};

static inline struct vg3_point feet_of(struct vg3_rect rect)
{
    return (struct vg3_point){rect.x + rect.w / 2, rect.y + rect.h};
}

/* These keep a mark in the variables that begin with `prefix`. Reading returns whether there is
 * one. */
int vg3_mark_write(struct vg3_ofunc *world, const char *prefix, const struct mark *mark);
bool vg3_mark_read(const struct vg3_ofunc *world, const char *prefix, struct mark *mark);

/* Reads the mark that VG3_mark has set under a name, and returns whether there is one. */
bool vg3_mark_find(const struct vg3_ofunc *world, const char *name, struct mark *mark);

/* Returns whether anything has been remembered in any level. */
bool vg3_has_memories(const struct vg3_ofunc *world);

bool vg3_is_gone(const struct vg3_ofunc *world, const struct room *room,
                 const struct placement *placement);

/* Sets `*found` to the placement with an origin, or NULL. */
int vg3_room_find(const struct room *room, uint64_t origin, const struct placement **found);

#endif
