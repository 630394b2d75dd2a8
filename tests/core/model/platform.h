/* Random platform worlds, which the library and a literal model of doc/platforms.md both play. */
#ifndef TESTS_MODEL_PLATFORM_H
#define TESTS_MODEL_PLATFORM_H

#include "../support/fixture.h"

/* Heroes and crates walk, and are movable. Lifts and ledges move as solids; ledges are one-way. A
 * spring is a wall with an f_collision for heroes, which they pass if it is a hologram. */
enum kind { HERO, CRATE, LIFT, LEDGE, WALL, SPRING, HOLOGRAM, COIN, KINDS };
enum { MAX_PIECES = 96 };

/* Steps, by the sides that they strike. */
enum {
    GO_RIGHT = VGAG3_COLLSIDE_LEFT,
    GO_LEFT = VGAG3_COLLSIDE_RIGHT,
    GO_DOWN = VGAG3_COLLSIDE_TOP,
    GO_UP = VGAG3_COLLSIDE_BOTTOM
};

struct piece {
    enum kind kind;
    struct vg3_rect rect;
    struct vg3_slope slope;
    struct vg3_motion motion;
    int gravity;
    int period; /* it turns round after so many steps, and a hero jumps; 0 is never */
    int result, crushes;
    uint32_t calls; /* a hash of the f_collision calls for it */
};

/* A piece's id is its position plus 1. */
struct level {
    struct piece pieces[MAX_PIECES];
    int count, step;
    bool heroes_push_heroes;
};

/* What a random level has in it. */
struct features {
    bool slopes, ceilings, ramps, tiled_lifts, springs;
    int lifts, bodies;
};

/* platform-level.c */

void roll_level(struct level *level, struct features features, struct dice *dice);
void mirror_level(struct level *level);
/* VGAG3_CUSTOM for an f_collision, or -1 if `first` is not the first of a pair with `second`. */
int response_of(const struct level *level, enum kind first, enum kind second);
/* What a piece does before it moves. */
void steer(struct piece *piece, int step);
/* The f_collision of a hero, which is at `rect`, and another piece. */
int answer_for(struct piece *hero, struct vg3_rect rect, const struct level *level, int other,
               int side);
/* The library plays on `level`, which is the vgame. */
struct vg3_ofunc *world_of_level(struct level *level);
void step_in_library(struct vg3_ofunc *world, struct level *level);

/* platform-solids.c. Pieces are named by their positions. */

enum { NONE = -1, STEEPEST = 2 };

static inline bool is_body(const struct piece *piece)
{
    return piece->kind == HERO || piece->kind == CRATE;
}

static inline int sign_of(int side)
{
    return side == GO_RIGHT || side == GO_DOWN ? 1 : -1;
}

static inline bool is_sideways(int side)
{
    return side == GO_LEFT || side == GO_RIGHT;
}

static inline int reverse_of(int side)
{
    return sign_of(side) > 0 ? 2 * side : side / 2;
}

static inline struct vg3_rect stepped(struct vg3_rect rect, int side, int pixels)
{
    *(is_sideways(side) ? &rect.x : &rect.y) += sign_of(side) * pixels;
    return rect;
}

static inline bool is_floor(const struct piece *piece)
{
    return piece->slope.left > 0 || piece->slope.right > 0;
}

/* The rectangle as high as a piece's longest column among those of `rect`. */
struct vg3_rect part_of(const struct piece *piece, struct vg3_rect rect);
bool is_inside(const struct piece *piece, struct vg3_rect rect);
int way_out_of(const struct piece *piece, struct vg3_rect rect);
bool is_contact(const struct piece *piece, struct vg3_rect rect, int side);
bool has_pair(const struct level *level, int one, int other);
/* Whether `other` is solid to a step of a piece from `rect`, which is seen as a box. */
bool is_solid_to(const struct level *level, int piece, struct vg3_rect rect, int side, int other);
/* Whether one contact of a step is reported before another, which may be NONE. */
bool comes_before(const struct level *level, struct vg3_rect rect, int side, int one, int other);

/* platform-push.c */

struct ride {
    struct vg3_point way;
    int piece, first_solid, ground, shifted[2];
};

/* What the solids of one step know of each other. */
struct round {
    struct ride rides[8 * MAX_PIECES];
    int count;
    /* Of the solid that is moving. */
    int solid;
    struct vg3_point way;
    int shifted[64 * MAX_PIECES], shifted_count, shifted_seen;
};

/* Each returns whether it could. The mover is at its `rect`. */
bool model_push(struct level *level, int mover, int side, bool carries);
void model_carry(struct level *level, int mover, struct vg3_rect from, int side);
void model_begin_solid(struct round *round, int solid, struct vg3_point way);
bool model_push_for_solid(struct level *level, struct round *round, int side);
void model_end_solid(struct level *level, struct round *round);

/* platform-move.c */

void step_in_model(struct level *level);

#endif
