#include "fixture.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char log_text[4096];
static size_t log_length;

struct vg3_ofunc *new_world(void)
{
    struct vg3_ofunc *world = VG3_ofunc_new();
    EXPECT(world);
    return world;
}

void end_world(struct vg3_ofunc *world, void *vgame)
{
    VG3_ofunc_objlist_call_free(world, vgame, NULL);
    VG3_ofunc_free(world);
    take_log();
}

void set_name(char name[VGAG3_OID_SIZE], const char *text)
{
    const size_t length = strlen(text);
    EXPECT(length < VGAG3_OID_SIZE);
    memcpy(name, text, length + 1);
}

struct vg3_ofunc_object *new_own(struct vg3_ofunc *world, const char *oid)
{
    struct vg3_ofunc_object *objp = allocate(1, sizeof *objp);
    set_name(objp->oid, oid);
    EXPECT_OK(VG3_ofunc_objlist_insert(world, objp));
    return objp;
}

void free_own(void *vgame, struct vg3_ofunc_object *objp)
{
    (void)vgame;
    VG3_ofunc_objlist_remove(VG3_world_of(objp), objp);
    free(objp);
}

void enter(struct vg3_quadtree *tree, struct vg3_ofunc_object *objp, struct vg3_rect rect)
{
    EXPECT_OK(VG3_coll_q_insert(tree, &(struct vg3_coll){.rect = rect, .optr = objp}));
}

struct vg3_ofunc_object *put(struct vg3_ofunc *world, const char *oid, struct vg3_rect rect)
{
    struct vg3_ofunc_object *objp =
        VG3_spawn(NULL, world, &(struct vg3_spawn){.oid = oid, .rect = rect});
    EXPECT(objp);
    return objp;
}

int count_in(struct vg3_quadtree *tree, struct vg3_rect rect)
{
    struct vg3_coll *found = NULL;
    const int count = VG3_coll_q_find(tree, &rect, NULL, &found);
    EXPECT(count >= 0 && (found != NULL) == (count > 0));
    free(found);
    return count;
}

void run_steps(struct vg3_ofunc *world, void *vgame, int steps)
{
    for (int i = 0; i < steps; i++) {
        EXPECT_OK(VG3_step(world, vgame));
    }
}

void log_word(const char *format, ...)
{
    char word[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(word, sizeof word, format, arguments);
    va_end(arguments);
    const size_t room = sizeof log_text - log_length;
    const int length = snprintf(log_text + log_length, room, log_length ? " %s" : "%s", word);
    EXPECT_BETWEEN(length, 0, room - 1);
    log_length += (size_t)length;
}

const char *take_log(void)
{
    log_text[log_length] = '\0';
    log_length = 0;
    return log_text;
}

char side_letter(int side)
{
    EXPECT_BETWEEN(side, 0, VGAG3_COLLSIDE_BOTTOM);
    return "0LR?T???B"[side];
}

struct vg3_rect roll_rect(struct dice *dice, int extent, int size)
{
    struct vg3_rect rect;
    rect.x = roll(dice, -extent, extent);
    rect.y = roll(dice, -extent, extent);
    rect.w = roll(dice, 1, size);
    rect.h = roll(dice, 1, size);
    return rect;
}

struct vg3_snapshot snapshot_of(struct vg3_ofunc *world)
{
    struct vg3_snapshot snapshot = {0};
    EXPECT_OK(VG3_snapshot(world, &snapshot));
    return snapshot;
}

int nearest_side(struct vg3_rect mover, struct vg3_rect struck)
{
    const int sides[] = {VGAG3_COLLSIDE_TOP, VGAG3_COLLSIDE_BOTTOM, VGAG3_COLLSIDE_LEFT,
                         VGAG3_COLLSIDE_RIGHT};
    const int64_t ways_out[] = {
        (int64_t)mover.y + mover.h - struck.y, (int64_t)struck.y + struck.h - mover.y,
        (int64_t)mover.x + mover.w - struck.x, (int64_t)struck.x + struck.w - mover.x};
    int best = 0;
    for (int i = 1; i < 4; i++) {
        best = ways_out[i] < ways_out[best] ? i : best;
    }
    return sides[best];
}
