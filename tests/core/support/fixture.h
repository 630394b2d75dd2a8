/* Short ways to build a small world. Each fails the test if the library refuses. */
#ifndef TESTS_FIXTURE_H
#define TESTS_FIXTURE_H

#include "harness.h"

typedef int collision_function(void *vgame, struct vg3_ofunc_object *objp1,
                               struct vg3_ofunc_object *objp2, struct vg3_coll_ret *collret);

struct vg3_ofunc *new_world(void);

/* Frees the instances through their types, and then the world. */
void end_world(struct vg3_ofunc *world, void *vgame);

#define ADD_TYPE(world, ...)                                                                       \
    EXPECT_OK(VG3_ofunc_add_objfunc(world, &(struct vg3_ofunc_objfunc){__VA_ARGS__}))
#define ADD_PAIR(world, ...)                                                                       \
    EXPECT_OK(VG3_ofunc_add_objobjfunc(world, &(struct vg3_ofunc_objobjfunc){__VA_ARGS__}))

void set_name(char name[VGAG3_OID_SIZE], const char *text);

/* Lists an instance from calloc, for a type that is not managed. */
struct vg3_ofunc_object *new_own(struct vg3_ofunc *world, const char *oid);

/* The `f_free` for such an instance. */
void free_own(void *vgame, struct vg3_ofunc_object *objp);

void enter(struct vg3_quadtree *tree, struct vg3_ofunc_object *objp, struct vg3_rect rect);

/* Spawns an instance in the main tree. */
struct vg3_ofunc_object *put(struct vg3_ofunc *world, const char *oid, struct vg3_rect rect);

/* Returns how many entries VG3_coll_q_find finds. */
int count_in(struct vg3_quadtree *tree, struct vg3_rect rect);

void run_steps(struct vg3_ofunc *world, void *vgame, int steps);

struct vg3_snapshot snapshot_of(struct vg3_ofunc *world);

/* Callbacks write words to the log, and a test compares all of them at once. */
__attribute__((format(printf, 1, 2))) void log_word(const char *format, ...);

/* Returns the words so far, with spaces between them, and starts afresh. */
const char *take_log(void);

#define EXPECT_LOG(expected) EXPECT_TEXT(take_log(), expected)

/* L, R, T or B, and 0 for no side. */
char side_letter(int side);

static inline int64_t smaller(int64_t one, int64_t other)
{
    return one < other ? one : other;
}

static inline int64_t common_length(int start, int length, int other_start, int other_length)
{
    return smaller((int64_t)start + length, (int64_t)other_start + other_length) -
           (start > other_start ? start : other_start);
}

static inline bool overlap(struct vg3_rect one, struct vg3_rect other)
{
    return common_length(one.x, one.w, other.x, other.w) > 0 &&
           common_length(one.y, one.h, other.y, other.h) > 0;
}

/* The side through which a mover gets out soonest. */
int nearest_side(struct vg3_rect mover, struct vg3_rect struck);

/* Its corner is within `extent` of 0. */
struct vg3_rect roll_rect(struct dice *dice, int extent, int size);

#define EVERYWHERE RECT(-(1 << 30), -(1 << 30), INT32_MAX, INT32_MAX)

#endif
