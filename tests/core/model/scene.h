/* A random game that is played twice from one seed: first on a plain model of the rules, which
 * writes a trace of all that happens, and then on the library, which must produce the same trace.
 *
 * scene.c has the things and what can be done to them, move.c the model of a move, play.c the game
 * with its worlds and callbacks, and step.c the rest of the API. */
#ifndef TESTS_SCENE_H
#define TESTS_SCENE_H

#include "../support/fixture.h"

enum { TYPES = 6, TREES = 2, MAX_THINGS = 6000, MAX_PENDING = 200 };
enum { X, Y };

/* The arguments of a move. They are freed with their thing, for the sanitizers to watch. */
struct body {
    struct vg3_rect rect;
    struct vg3_motion motion; /* deltas, unless the thing moves by velocity */
};

struct thing {
    int number; /* counts up with age */
    int type;
    bool alive;
    bool by_velocity; /* VG3_move moves it, and the library keeps its rectangle */
    int moving_in;    /* the tree of its present move, or -1 */
    bool teleported;  /* in that move */
    struct body *body;
    struct vg3_ofunc_object *objp; /* NULL in the model */
    unsigned int id;
    int last_step; /* of its life; 0: it has no end */
    int component; /* the value of its component; 0: it has none */
};

/* A tree of the model is one of these for each thing. */
struct entry {
    struct vg3_rect rect;
    bool present, hidden;
};

/* How a pair's function answers. */
enum behaviour {
    NO_PAIR,
    READY_MADE, /* it has no function, but a response */
    BOUNCES,
    SLIDES,
    PASSES,
    COLLECTS,
    ONE_WAY,
    RANDOM_ANSWERS,
    BEHAVIOURS
};

struct pair {
    enum behaviour behaviour;
    enum vg3_response response;
    int first; /* the type that is `oid1` */
    bool ordered;
};

struct trace {
    int64_t *values;
    size_t count, capacity, position;
};

/* What kind of world to play. */
struct settings {
    int things, frames;
    int extent;        /* of the square in which things appear */
    int size;          /* of the usual thing */
    int grid;          /* places and sizes are multiples of this, which makes seams and ties */
    int max_factor;    /* of the usual move */
    int action_period; /* one callback in so many does something else first; 0: none does */
    int phase;         /* frames after which other types move and are looked for; 0: never */
    bool has_shots;    /* the two common types ignore each other, and the rest seldom move */
    bool whole_api; /* frames are steps, with events, timers, components, queries and snapshots */
    /* Is called on entering and leaving the library, to let its allocations fail. */
    void (*allow_failures)(bool in_library);
};

/* An event or a timer that has not been delivered yet. */
struct pending_event {
    int step, kind, receiver, value;
};

struct scene {
    struct settings settings;
    struct dice dice;
    struct trace *trace;
    struct vg3_point origin;
    bool at_the_edge; /* of the range of coordinates */
    struct pair pairs[TYPES][TYPES];
    int depth, callbacks_left;

    bool diverged; /* a move ran out of memory, so the trace no longer applies */

    int step, pending_count;
    struct pending_event pending_events[MAX_PENDING];
    bool delivering, restoring;

    int count, capacity;
    struct thing *things;
    struct entry *entries[TREES];

    struct vg3_ofunc *world; /* NULL in the model */
    struct vg3_quadtree *trees[TREES];
};

extern const char *const type_names[TYPES];

/* The model adds a value to the trace; the library's run compares it. */
void note(struct scene *scene, const char *what, int64_t value);
void note_rect(struct scene *scene, const char *what, struct vg3_rect rect);

void open_scene(struct scene *scene, bool on_library);
void close_scene(struct scene *scene);
struct thing *spawn_thing(struct scene *scene, int type, struct vg3_rect rect);
void free_thing(struct scene *scene, struct thing *thing);
void insert_thing(struct scene *scene, int tree, struct thing *thing);
void remove_thing(struct scene *scene, int tree, struct thing *thing);
void teleport_thing(struct scene *scene, struct thing *thing, struct vg3_rect rect);
int move_thing(struct scene *scene, int tree, struct thing *thing, int factor);

/* Compares VG3_coll_q_find with a scan of every entry. */
void check_find(struct scene *scene, int tree, struct vg3_rect from, const struct vg3_rect *target);

/* The model of a move. */
int model_move(struct scene *scene, int tree, struct thing *mover, int factor);

/* The game's `f_collision`. */
int answer(struct scene *scene, struct thing *mover, struct thing *struck,
           struct vg3_coll_ret *collret);

void take_turn(struct scene *scene, struct thing *thing);

/* Does anything that a game may do, to `thing` or to any other. */
void random_action(struct scene *scene, struct thing *thing);

/* Fills in and registers what the rest of the API needs. */
void add_step_callbacks(struct vg3_ofunc_objfunc *ofc);
void prepare_step_api(struct scene *scene);
void use_more_api(struct scene *scene, struct thing *thing);
void play_step(struct scene *scene);

void turn_round(struct vg3_motion *motion, int side);

/* Plays one world on both, and fails the test where they differ. */
void play_both(struct settings settings, struct dice *dice);

#endif
