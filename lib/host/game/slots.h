/* A game's requests to save, load and delete slots, which wait outside the world until no callback
 * is running. */
#ifndef VG3_SLOTS_H
#define VG3_SLOTS_H

#include "host/game/saving.h"

/* For recordings: all that slots bring into a game from the disk goes through here. */
struct slot_observer {
    void (*list_changed)(void *context);
    void (*world_loaded)(void *context);
    /* In place of VG3_publish. */
    int (*publish)(void *context, const struct vg3_event *event);
    void *context;
    /* Requests are dropped and the disk is not read; the list starts as `first_list`. */
    bool is_replay;
    struct span first_list;
};

struct slots;

/* `observer` may be NULL. With one, it is for its owner to call vg3_slots_serve. */
struct slots *vg3_slots_new(struct vg3_game *game, const struct slot_observer *observer);
void vg3_slots_free(struct slots *slots);

/* Carries out the requests, and then publishes how each went. Call it before and after each step.
 * The list is looked at again after it, and so stays the same during a step. */
void vg3_slots_serve(struct slots *slots);

/* Returns the events that the last vg3_slots_serve published, and NULL after the last. */
const struct vg3_event *vg3_slots_result(const struct slots *slots, size_t index);

bool vg3_slots_have_requests(const struct slots *slots);

/* For a machine on which the slots are another one's. */
void vg3_slots_drop_requests(struct slots *slots);

/* Reads the list from the disk, unless that has been done since the last vg3_slots_serve. If the
 * folder cannot be read, the list stays as it was. */
void vg3_slots_update_list(struct slots *slots);

/* Call it before a change of level. It writes the saves that were asked for before VG3_game_goto,
 * and leaves their events to vg3_slots_serve. */
int vg3_slots_save_before_goto(struct slots *slots);

/* Carries out one request at once, with no event. `kind` is that of the event. Returns 0 or an
 * errno value, and reports a failure unless the slot is only empty. */
int vg3_slots_do(struct slots *slots, int kind, const char *name);

/* The list as bytes, as far as the game has asked for it. */
struct span vg3_slots_get_list(const struct slots *slots);
int vg3_slots_set_list(struct slots *slots, struct span bytes);

#endif
