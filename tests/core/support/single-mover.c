#include "single-mover.h"
#include "mover.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_THINGS = 8 };

static struct plan {
    struct mover mover;
    int count;
    enum kind kinds[MAX_THINGS];
    struct vg3_rect rects[MAX_THINGS];
} plan;

struct run {
    struct plan plan;
    struct vg3_ofunc *world;
    struct vg3_quadtree *tree;
};

void begin(struct vg3_rect mover, int xdelta, int ydelta)
{
    plan = (struct plan){.mover = {.rect = mover, .xdelta = xdelta, .ydelta = ydelta}};
}

static void add_to_plan(struct plan *target, enum kind kind, struct vg3_rect rect)
{
    EXPECT(target->count < MAX_THINGS);
    target->kinds[target->count] = kind;
    target->rects[target->count++] = rect;
}

void thing(enum kind kind, struct vg3_rect rect)
{
    add_to_plan(&plan, kind, rect);
}

static void build_thing(struct run *run, int index)
{
    struct vg3_ofunc_object *objp =
        new_own(run->world, run->plan.kinds[index] == UNPAIRED ? "unpaired" : "thing");
    objp->subid = (unsigned short)index;
    enter(run->tree, objp, run->plan.rects[index]);
}

/* The state goes with the mover, so a sanitizer sees any later use of a move's arguments. */
static void free_mover(void *vgame, struct vg3_ofunc_object *objp)
{
    free(objp->ostruct);
    free_own(vgame, objp);
}

static int collide(void *vgame, struct vg3_ofunc_object *objp1, struct vg3_ofunc_object *objp2,
                   struct vg3_coll_ret *collret)
{
    struct run *run = vgame;
    struct mover *mover = objp1->ostruct;
    struct vg3_rect rect = run->plan.rects[objp2->subid];
    log_word("%d%c%s", objp2->subid + 1, side_letter(collret->side), collret->inside ? "i" : "");
    switch (run->plan.kinds[objp2->subid]) {
    case BOUNCE:
        mover->xdelta *= collret->side & (VGAG3_COLLSIDE_LEFT | VGAG3_COLLSIDE_RIGHT) ? -1 : 1;
        mover->ydelta *= collret->side & (VGAG3_COLLSIDE_TOP | VGAG3_COLLSIDE_BOTTOM) ? -1 : 1;
        return VGAG3_COLL_RETURN_CONTINUE;
    case SLIDE:
        return VGAG3_COLL_RETURN_HALFSTOP;
    case STOP:
        return VGAG3_COLL_RETURN_FULLSTOP;
    case HIT:
        return VGAG3_COLL_RETURN_HIT;
    case PASS:
        return VGAG3_COLL_RETURN_NOOP;
    case UNCOUNTED:
        collret->side = 0;
        return VGAG3_COLL_RETURN_CONTINUE;
    case PRESS:
        return VGAG3_COLL_RETURN_CONTINUE;
    case ONEWAY:
        return collret->side == VGAG3_COLLSIDE_TOP && !collret->inside ? VGAG3_COLL_RETURN_HALFSTOP
                                                                       : VGAG3_COLL_RETURN_NOOP;
    case COIN:
        free_own(vgame, objp2);
        return VGAG3_COLL_RETURN_NOOP;
    case KILL:
        free_mover(vgame, objp1);
        free_own(vgame, objp2);
        return VGAG3_COLL_RETURN_DEAD;
    case KILL_AND_HIT:
        free_mover(vgame, objp1);
        return VGAG3_COLL_RETURN_HIT;
    case ERROR:
        VG3_seterror(EIO, "the callback's own error");
        return -1;
    case PORTAL:
        mover->rect.x += 100;
        return VGAG3_COLL_RETURN_CONTINUE;
    case SPLIT:
        free_own(vgame, objp2);
        rect.x += rect.w;
        add_to_plan(&run->plan, BOUNCE, rect);
        build_thing(run, run->plan.count - 1);
        return VGAG3_COLL_RETURN_NOOP;
    default:
        FAIL_TEST("a thing without a pair was reported");
    }
}

static void describe(char *text, size_t size, int result, const struct mover *mover)
{
    static const char *const names[] = {"ERROR",    "NOOP",     "HIT",      "DEAD",
                                        "HALFSTOP", "FULLSTOP", "CONTINUE", "CATCHED"};
    EXPECT_BETWEEN(result, -1, VGAG3_COLL_RETURN_CATCHED);
    if (result == -1 || result == VGAG3_COLL_RETURN_DEAD) {
        (void)snprintf(text, size, "%s", names[result + 1]);
        return;
    }
    (void)snprintf(text, size, "%s at %d %d delta %d %d rem %d %d", names[result + 1],
                   mover->rect.x, mover->rect.y, mover->xdelta, mover->ydelta, mover->xremainder,
                   mover->yremainder);
}

static void run_plan(bool left_in, int factor, int calls, char *text, size_t size)
{
    struct run run = {plan, new_world(), VG3_coll_q_new(&RECT(0, 0, 640, 480), 0, 0)};
    ADD_TYPE(run.world, .oid = "mover", .f_free = free_mover);
    ADD_TYPE(run.world, .oid = "thing", .f_free = free_own);
    ADD_TYPE(run.world, .oid = "unpaired", .f_free = free_own);
    ADD_PAIR(run.world, .oid1 = "thing", .oid2 = "mover", .f_collision = collide);
    struct vg3_ofunc_object *objp = new_own(run.world, "mover");
    struct mover *mover = objp->ostruct = allocate(1, sizeof *mover);
    *mover = plan.mover;
    enter(run.tree, objp, mover->rect);
    for (int i = 0; i < plan.count; i++) {
        build_thing(&run, i);
    }

    for (int call = 0; call < calls; call++) {
        if (!left_in) {
            VG3_coll_q_remove(run.tree, objp);
        }
        const int result = VG3_move_object_check_collision(
            &run, run.world, run.tree, objp, &mover->rect, factor, &mover->xdelta, &mover->ydelta,
            &mover->xremainder, &mover->yremainder);
        describe(text, size, result, mover);
        if (result == -1 || result == VGAG3_COLL_RETURN_DEAD ||
            result == VGAG3_COLL_RETURN_CATCHED) {
            break;
        }
        if (!left_in) {
            enter(run.tree, objp, mover->rect);
        }
    }
    VG3_ofunc_objlist_call_free(run.world, &run, NULL);
    VG3_ofunc_free(run.world);
    VG3_coll_q_free(run.tree);
}

const char *move(int factor, int calls)
{
    static char outcome[128];
    char other_outcome[sizeof outcome];
    char other_calls[256];
    run_plan(false, factor, calls, other_outcome, sizeof other_outcome);
    (void)snprintf(other_calls, sizeof other_calls, "%s", take_log());
    run_plan(true, factor, calls, outcome, sizeof outcome);
    EXPECT_TEXT(outcome, other_outcome);
    EXPECT_LOG(other_calls);
    log_word("%s", other_calls);
    return outcome;
}
