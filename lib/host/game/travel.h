/* The instances that go along to another level, and where they arrive. */
#ifndef VG3_TRAVEL_H
#define VG3_TRAVEL_H

#include "host/game/room_memory.h"

struct traveller {
    unsigned int id;
    struct vg3_point offset;
    bool joins;
    const struct placement *copy; /* the new level's object that it stands in for, or NULL */
};

/* One change of level. All zero takes nobody along. */
struct trip {
    ARRAY(struct traveller) travellers; /* in the order of the calls */
    ARRAY(unsigned int) kept;           /* those and all that is attached to them, oldest first */
    char at[LEVEL_NAME_SIZE];           /* an object's name, or "" */
    bool has_mark;
    struct mark mark;
};

/* Notes a traveller and the place in the world's variables, until the step is over. `mark` may be
 * NULL. */
int vg3_trip_book(struct vg3_ofunc *world, unsigned int id, const struct vg3_trip *trip,
                  const struct mark *mark);

bool vg3_trip_is_booked(const struct vg3_ofunc *world);

/* Clears those variables. */
void vg3_trip_cancel(struct vg3_ofunc *world);

/* Moves those variables into `trip`. */
int vg3_trip_take(struct trip *trip, struct vg3_ofunc *world);

/* For a level that is read again: keeps the instances that have come from other levels. */
int vg3_trip_of_guests(struct trip *trip, struct vg3_ofunc *world);

/* Fails if a level, which may be NULL, lacks the object that the trip leads to. */
int vg3_trip_check(const struct trip *trip, const struct vg3_level *level);

/* Lists the kept instances, and takes them off all others and out of the room that they leave. */
int vg3_trip_depart(struct trip *trip, struct vg3_ofunc *world, const struct room *room);

/* Frees all other instances once. Returns how many there were, or -1. */
int vg3_trip_free_others(const struct trip *trip, struct vg3_game *game);

/* Puts the travellers in their places, and spawns the room's objects but for those that are gone or
 * have a stand-in. */
int vg3_trip_arrive(struct trip *trip, struct vg3_game *game, const struct room *room);

void vg3_trip_free(struct trip *trip);

#endif
