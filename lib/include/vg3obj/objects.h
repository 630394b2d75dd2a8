/* Object types, pairs of types, and the list of instances. */
#ifndef VG3OBJ_OBJECTS_H
#define VG3OBJ_OBJECTS_H

#include "fields.h"

VGAG3_BEGIN_API

struct vg3_event;
struct vg3_goal;
struct vg3_property;
struct vg3_spawn;
struct vg3_sprite;

/* A `drawlevel` at which an instance is not drawn. */
enum { VGAG3_HIDDEN = -2147483647 - 1 };

/* The host always draws the instances of a type whose `drawlevel` is this low, or this high, and in
 * screen coordinates. They need no rectangle: they are skies, titles and scores. */
enum { VGAG3_DRAW_BACKDROP = -1000000, VGAG3_DRAW_HUD = 1000000 };

/* What an `f_init` returns to be left out. Unlike -1, it does not fail the level. */
enum { VGAG3_DECLINE = -2 };

/* One instance. While it is listed it is not to be copied or cleared. */
struct vg3_ofunc_object {
    char oid[VGAG3_OID_SIZE]; /* its type's name */
    unsigned short subid;     /* the game's own use */
    int drawlevel;            /* lower is drawn first; 0 counts as 1 */
    unsigned int instanceid;  /* above 0, set by VG3_ofunc_objlist_insert */
    void *ostruct;            /* the type's own state */
    uint64_t library[19];     /* the library's own fields; all zero until it is listed */
};

/* The call by which the library moves a type's instances. */
enum vg3_moves {
    VGAG3_MOVES = 1,  /* VG3_move */
    VGAG3_WALKS,      /* VG3_walk */
    VGAG3_MOVES_SOLID /* VG3_move_solid */
};

/* One type. Any function may be NULL, and zero is the default of every field.
 *
 * A type with a `state_size` or an `f_init` is managed: the library allocates its instances, and
 * can save and reload their state. That state is plain data: fixed-width integers and instance
 * ids, no pointers. Any other type allocates in `f_new` and releases in `f_free`. */
struct vg3_ofunc_objfunc {
    char oid[VGAG3_OID_SIZE];
    struct vg3_ofunc_object *(*f_new)(void *vgame, unsigned int parent_objid, ...);
    /* In a managed type it releases nothing, as the library does that afterwards. */
    void (*f_free)(void *vgame, struct vg3_ofunc_object *objp);
    void (*f_run)(void *vgame, struct vg3_ofunc_object *objp);
    void (*f_draw)(void *vgame, struct vg3_ofunc_object *objp);
    int (*f_data)(void *vgame, struct vg3_ofunc_object *objp, void *vdata);

    size_t state_size;          /* bytes at `ostruct`, all zero at first */
    unsigned int state_version; /* raise it when the state's meaning changes */
    uint32_t categories;        /* the game's own bits, for pairs, subscriptions and filters */
    /* Fills in a new managed instance. Returning -1 or VGAG3_DECLINE cancels the spawn. */
    int (*f_init)(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_spawn *spawn);
    /* Gets the events whose `id1` is this instance, other than contacts. */
    void (*f_event)(void *vgame, struct vg3_ofunc_object *objp, const struct vg3_event *event);
    /* Runs once in each VG3_step, before the instances, even if there are none. */
    void (*f_manage)(void *vgame);

    int drawlevel;     /* of new managed instances */
    int width, height; /* of a spawn that has none */
    int movable;       /* not 0: moving solids carry it, and it can be pushed */
    /* The names and kinds that a level may set, ended by a NULL name. NULL allows any. */
    const struct vg3_property *properties;

    /* Fills `state` from one of another version or, unless both are described, another size. It
     * starts as zero, but for described fields of the same name. Returns 0, or -1 if it cannot. It
     * must not call the library. */
    int (*f_upgrade)(void *state, const void *old_state, size_t old_size, unsigned int old_version);
    /* For snapshots of a type that is not managed. Returns the size of the instance's state, and
     * writes it if it fits in `room` bytes. It must not change the world. */
    size_t (*f_save)(const struct vg3_ofunc_object *objp, void *bytes, size_t room);
    /* Allocates an instance, not yet listed, from what `f_save` wrote at that `state_version`.
     * Returns NULL if it cannot. It must not change the world. */
    struct vg3_ofunc_object *(*f_load)(void *vgame, const void *bytes, size_t size,
                                       unsigned int version);
    /* The members of the state, which VGAG3_STATE sets with its size. NULL: it is only bytes. */
    const struct vg3_field *(*fields)(void);
    /* Not 0: to moves and queries, an instance is the disc or ellipse that fits its rectangle. */
    int round;

    /* Not 0: the state begins with a struct vg3_motion, by which the library moves each instance
     * once in a pass, after every `f_run` and oldest first. */
    enum vg3_moves moves;
    int gravity;  /* is added to `vy` before each of those moves, */
    int max_fall; /* which is then cut to this; 0: no limit */
    /* Gets the result of such a move unless it is NOOP or DEAD. */
    void (*f_moved)(void *vgame, struct vg3_ofunc_object *objp, int result);
    /* The host draws each instance as this sprite, at its rectangle, before any `f_draw`. */
    const struct vg3_sprite *sprite;
    /* With VGAG3_MOVES: the state begins with a struct vg3_chaser, and VG3_chase sets the velocity
     * of each move. These move after all the others. The goal must last as long as the type. */
    const struct vg3_goal *goal;
    int speed;
    VGAG3_RESERVED(9);
};

/* The sides of a rectangle. */
enum {
    VGAG3_COLLSIDE_LEFT = 1,
    VGAG3_COLLSIDE_RIGHT = 2,
    VGAG3_COLLSIDE_TOP = 4,
    VGAG3_COLLSIDE_BOTTOM = 8
};

/* What `f_collision` answers, and what a move returns. */
enum {
    VGAG3_COLL_RETURN_NOOP = 0, /* pass through it */
    VGAG3_COLL_RETURN_HIT,      /* end the move */
    VGAG3_COLL_RETURN_DEAD,     /* the mover has been freed */
    VGAG3_COLL_RETURN_HALFSTOP, /* stop this axis, slide along the other */
    VGAG3_COLL_RETURN_FULLSTOP, /* end the move */
    VGAG3_COLL_RETURN_CONTINUE, /* do not take this step; go on with the changed deltas */
    VGAG3_COLL_RETURN_CATCHED   /* the mover is trapped */
};

/* What `f_collision` is told. */
struct vg3_coll_ret {
    int side;                       /* of the struck instance; 0 for an overlap that cannot block */
    int inside;                     /* 1 if the two overlap already */
    struct vg3_ofunc_object *mover; /* objp1, unless the pair is `ordered` */
    void *library;
};

/* Ready-made answers. "First" is the instance of type `oid1`, whichever of the two moves. */
enum vg3_response {
    VGAG3_CUSTOM = 0,     /* `f_collision` alone decides; counts as solid */
    VGAG3_BOUNCE,         /* the mover turns away from the struck side */
    VGAG3_SLIDE,          /* HALFSTOP */
    VGAG3_STOP,           /* FULLSTOP */
    VGAG3_PASS,           /* NOOP */
    VGAG3_ONE_WAY,        /* the first can stand on the second, and passes from any other side */
    VGAG3_PUSH,           /* as SLIDE, but the first pushes the second if that is `movable` */
    VGAG3_DESTROY_FIRST,  /* frees the first; the second goes on */
    VGAG3_DESTROY_SECOND, /* frees the second; the first goes on */
    VGAG3_DESTROY_BOTH,
    VGAG3_CROWD,    /* as PASS, but in a step both make room for each other */
    VGAG3_GIVE_WAY, /* as CROWD, but only the first makes room */
    VGAG3_TURN      /* as BOUNCE at the left and right, and as SLIDE at the top and bottom */
};

/* One pair of types. It serves both directions: objp1 is the mover, whichever type it has. */
struct vg3_ofunc_objobjfunc {
    char oid1[VGAG3_OID_SIZE], oid2[VGAG3_OID_SIZE];
    int (*f_collision)(void *vgame, struct vg3_ofunc_object *objp1, struct vg3_ofunc_object *objp2,
                       struct vg3_coll_ret *collret);
    /* The answer if there is no `f_collision`. Either way it tells VG3_fits, VG3_probe and their
     * like whether the two are solid to each other. */
    enum vg3_response response;
    int ordered; /* not 0: objp1 has type `oid1` and objp2 type `oid2`, whichever moves */
    /* In place of `oid1` or `oid2`: each type that has one of these bits. Of the pairs that match
     * two types, the one with the most names counts. Where either could be first, the mover is. */
    uint32_t categories1, categories2;
    VGAG3_RESERVED(3);
};

/* Makes an empty world. */
struct vg3_ofunc *VG3_ofunc_new(void);

/* Frees a world. It releases managed instances and unlists the others, calling no callback.
 * Inside a callback it does nothing and sets EBUSY. */
void VG3_ofunc_free(struct vg3_ofunc *ofstruct);

/* Registers a copy of a type. EEXIST if its name is taken, or if its categories would make two
 * pairs tie. */
int VG3_ofunc_add_objfunc(struct vg3_ofunc *ofstruct, const struct vg3_ofunc_objfunc *ofc);

/* Registers a copy of a pair, before or after its types. EEXIST if the pair is taken, or if it
 * would tie with another that answers differently. */
int VG3_ofunc_add_objobjfunc(struct vg3_ofunc *ofstruct, const struct vg3_ofunc_objobjfunc *oofc);

/* Returns the type of that name, or NULL. The pointer is valid as long as the world. The `f_free`
 * of a managed type is VG3_free here, so that it can be called like any other. */
const struct vg3_ofunc_objfunc *VG3_ofunc_get_objfunc(struct vg3_ofunc *ofstruct, const char *oid);

/* Lists an instance that its type allocated, and gives it an `instanceid` that was never used. */
int VG3_ofunc_objlist_insert(struct vg3_ofunc *ofstruct, struct vg3_ofunc_object *objp);

/* Takes an instance out of the list and out of every tree. Does nothing if it is not listed. */
void VG3_ofunc_objlist_remove(struct vg3_ofunc *ofstruct, struct vg3_ofunc_object *objp);

/* Returns the instance with that id, or NULL if it is dead. */
struct vg3_ofunc_object *VG3_ofunc_objlist_find_id(struct vg3_ofunc *ofstruct,
                                                   unsigned int instanceid);

/* Calls each instance's `f_run` once, oldest first, and then moves those whose type `moves`. One
 * created meanwhile waits for the next pass; one freed meanwhile is skipped. A pass inside a pass
 * is EBUSY. */
int VG3_ofunc_objlist_call_run(struct vg3_ofunc *ofstruct, void *vgame);

/* Calls each instance's `f_draw` once, by `drawlevel` and then oldest first. */
int VG3_ofunc_objlist_call_draw(struct vg3_ofunc *ofstruct, void *vgame);

/* Frees each instance of a type, or of all types if `oid` is NULL, as VG3_free does. What the
 * `f_free` functions create meanwhile lives on. */
void VG3_ofunc_objlist_call_free(struct vg3_ofunc *ofstruct, void *vgame, const char *oid);

VGAG3_END_API

#endif
