#include "core/motion/collision.h"

#include "core/events/events.h"
#include "core/motion/blockers.h"
#include "core/motion/push.h"
#include "core/space/cell_objects.h"

/* What VG3_respond needs to know of the report that it answers. */
struct report {
    struct move *move;
    const struct pair *pair;
    size_t slot; /* of the obstacle */
    bool is_mover_first;
    int side;
    bool is_inside;
};

static const struct obstacle *obstacle_of(const struct report *report)
{
    return &report->move->scratch->obstacles.items[report->slot];
}

static bool is_held_by_one_way(const struct report *report)
{
    const struct move *move = report->move;
    return one_way_holds(report->is_mover_first, report->side, report->is_inside) ||
           (move->plan.mode == MODE_WALK && report->is_mover_first && !report->is_inside &&
            vg3_ramp_holds(&obstacle_of(report)->shape, &move->box, report->side));
}

/* What was reported, or NULL if a callback has since freed it or changed its cell. */
static struct vg3_ofunc_object *struck_object(const struct move *move,
                                              const struct obstacle *obstacle)
{
    return find_known(move->world, obstacle->id) == obstacle->object ? obstacle->object : NULL;
}

static int destroy(const struct report *report, bool frees_first, bool frees_second)
{
    const struct move *move = report->move;
    const bool is_self_pair = report->pair->first == report->pair->second;
    const bool is_mover_first = report->is_mover_first || is_self_pair;
    if (is_mover_first ? frees_second : frees_first) {
        VG3_free(move->plan.vgame, struck_object(move, obstacle_of(report)));
    }
    if (is_mover_first ? frees_first : frees_second) {
        VG3_free(move->plan.vgame, move->active.mover);
    }
    return move->active.mover ? VGAG3_COLL_RETURN_NOOP : VGAG3_COLL_RETURN_DEAD;
}

static int push(const struct report *report)
{
    struct move *move = report->move;
    const bool is_pushing = report->is_mover_first && report->side && !report->is_inside &&
                            move->may_push &&
                            (move->plan.mode != MODE_WALK || axis_of(report->side) == X);
    const int pushed = is_pushing ? vg3_push_row(move, report->side) : 0;
    if (pushed > 0) {
        move->may_push = false;
        move->has_pushed = true;
        return VGAG3_COLL_RETURN_NOOP;
    }
    return pushed < 0 ? -1 : VGAG3_COLL_RETURN_HALFSTOP;
}

ALWAYS_INLINE int respond(const struct report *report, enum vg3_response response)
{
    if (!report->move->active.mover) {
        return VGAG3_COLL_RETURN_DEAD;
    }
    if (response == VGAG3_TURN) {
        response = report->side && axis_of(report->side) == X ? VGAG3_BOUNCE : VGAG3_SLIDE;
    }
    switch (response) {
    case VGAG3_BOUNCE:
        if (report->side && heads_into(report->move, report->side)) {
            *report->move->plan.delta[axis_of(report->side)] *= -1;
        }
        return VGAG3_COLL_RETURN_CONTINUE;
    case VGAG3_SLIDE:
        return VGAG3_COLL_RETURN_HALFSTOP;
    case VGAG3_STOP:
        return VGAG3_COLL_RETURN_FULLSTOP;
    case VGAG3_PASS:
    case VGAG3_CROWD:
    case VGAG3_GIVE_WAY:
        return VGAG3_COLL_RETURN_NOOP;
    case VGAG3_ONE_WAY:
        return is_held_by_one_way(report) ? VGAG3_COLL_RETURN_HALFSTOP : VGAG3_COLL_RETURN_NOOP;
    case VGAG3_PUSH:
        return push(report);
    case VGAG3_DESTROY_FIRST:
    case VGAG3_DESTROY_SECOND:
    case VGAG3_DESTROY_BOTH:
        return destroy(report, response != VGAG3_DESTROY_SECOND, response != VGAG3_DESTROY_FIRST);
    default:
        return FAIL(EINVAL, "response %d is not a ready-made one; pass VGAG3_BOUNCE or its like",
                    (int)response);
    }
}

int VG3_respond(struct vg3_coll_ret *collret, enum vg3_response response)
{
    if (!collret || !collret->library) {
        return FAIL(EINVAL, "collret is not from a move; pass the one that f_collision was given");
    }
    return respond(collret->library, response);
}

/* Returns the answer, with a pass as NOOP. */
ALWAYS_INLINE int ask(struct move *move, size_t slot, int side, bool is_inside)
{
    const struct obstacle *obstacle = &move->scratch->obstacles.items[slot];
    const struct pair *pair = obstacle->pair;
    struct report report = {move, pair,     slot, pair->first == move->active.layer->type,
                            side, is_inside};
    if (!pair->functions.f_collision) {
        move->are_obstacles_current &= changes_only_mover(pair->functions.response);
        move->world->side_effects += !changes_only_mover(pair->functions.response);
        return respond(&report, pair->functions.response);
    }
    move->are_obstacles_current = false;
    wake(obstacle->object);
    move->world->side_effects++;
    struct vg3_coll_ret collret = {side, is_inside, move->active.mover, &report};
    const bool is_swapped = pair->functions.ordered && !report.is_mover_first;
    const int answer = pair->functions.f_collision(
        move->plan.vgame, is_swapped ? obstacle->object : move->active.mover,
        is_swapped ? move->active.mover : obstacle->object, &collret);
    return answer == VGAG3_COLL_RETURN_CONTINUE && side && !collret.side ? VGAG3_COLL_RETURN_NOOP
                                                                         : answer;
}

static int pass(struct move *move, size_t slot)
{
    struct move_scratch *scratch = move->scratch;
    struct obstacle *obstacle = &scratch->obstacles.items[slot];
    const struct vg3_ofunc_object *object =
        move->are_obstacles_current ? obstacle->object : struck_object(move, obstacle);
    if (object) {
        if (!ARRAY_ROOM(scratch->passed)) {
            return -1;
        }
        ARRAY_PUSH(scratch->passed,
                   (struct passed){obstacle->id, instance_of(object)->passed_at_depth});
        instance_of(object)->passed_at_depth = move->depth;
    }
    obstacle->id = 0;
    return GOING_ON;
}

static bool is_stuck(int sides, enum axis axis)
{
    return (sides >> 2 * axis & 3) == 3;
}

static bool is_caught_on(const struct move *move, enum axis axis)
{
    const enum axis other = across(axis);
    return is_stuck(move->blocked, axis) && (move->blocked_inside >> 2 * axis & 3) &&
           (is_stuck(move->blocked, other) || move->frozen[other] || *move->plan.delta[other] == 0);
}

ALWAYS_INLINE int block(struct move *move, int side, bool is_inside, bool freezes)
{
    move->remainder[axis_of(side)] = 0;
    move->frozen[axis_of(side)] |= freezes;
    move->blocked |= side;
    move->blocked_inside |= is_inside ? side : 0;
    if (UNLIKELY(move->blocked_inside) && (is_caught_on(move, X) || is_caught_on(move, Y))) {
        return VGAG3_COLL_RETURN_CATCHED;
    }
    return move->frozen[X] && move->frozen[Y] ? VGAG3_COLL_RETURN_FULLSTOP : GOING_ON;
}

static int refuse_answer(const struct move *move, const struct pair *pair, int answer)
{
    const char *first = pair->first->functions.oid;
    const char *second = pair->second->functions.oid;
    if ((unsigned)answer > VGAG3_COLL_RETURN_CATCHED) {
        return FAIL(EINVAL,
                    "the f_collision of \"%s\" and \"%s\" answered %d; return one of "
                    "VGAG3_COLL_RETURN_*, or -1",
                    first, second, answer);
    }
    return FAIL(EINVAL,
                "the f_collision of \"%s\" and \"%s\" left xdelta at %d and ydelta at %d; "
                "keep each within -%d..%d",
                first, second, *move->plan.delta[X], *move->plan.delta[Y], move->plan.max_delta,
                move->plan.max_delta);
}

/* Returns GOING_ON unless the callback has ended the move in some way other than by its answer. */
ALWAYS_INLINE int check_after_callback(struct move *move, const struct pair *pair, int answer)
{
    if (!move->active.mover || answer == VGAG3_COLL_RETURN_DEAD || answer == -1) {
        move->may_write_back = false;
        return move->active.mover ? answer : VGAG3_COLL_RETURN_DEAD;
    }
    if (UNLIKELY((unsigned)answer > VGAG3_COLL_RETURN_CATCHED ||
                 !is_within(*move->plan.delta[X], move->plan.max_delta) ||
                 !is_within(*move->plan.delta[Y], move->plan.max_delta))) {
        return refuse_answer(move, pair, answer);
    }
    if (LIKELY(!vec4_any(vec4_of_rect(move->active.rect) ^ vec4_load(&move->box)))) {
        return GOING_ON;
    }
    if (!rect_is_valid(*move->active.rect, 0)) {
        return vg3_refuse_rect("opos, as f_collision left it,", *move->active.rect);
    }
    move->box = box_of(*move->active.rect);
    return answer == VGAG3_COLL_RETURN_CATCHED ? answer : VGAG3_COLL_RETURN_HIT;
}

/* Puts a cell's stand-in in place of its prototype, unless it can only block. Returns false without
 * memory. */
static bool make_stand_in(const struct move *move, struct obstacle *obstacle)
{
    const struct pair *pair = obstacle->pair;
    if (!pair->functions.f_collision && !pair->subscriber_count &&
        is_solid_response(pair->functions.response)) {
        return true;
    }
    struct vg3_ofunc_object *stand_in = vg3_stand_in(move->world, obstacle->id);
    obstacle->object = stand_in ? stand_in : obstacle->object;
    return stand_in != NULL;
}

/* Tells the subscribers and the observer. Returns false without memory. */
ALWAYS_INLINE bool announce(const struct move *move, struct obstacle *obstacle, int side)
{
    struct vg3_ofunc *world = move->world;
    vec4_store_rect(move->active.rect, vec4_load(&move->box));
    if (UNLIKELY(!is_listed(obstacle->object)) && !make_stand_in(move, obstacle)) {
        return false;
    }
    if (obstacle->pair->subscriber_count &&
        !vg3_note_contact(&world->events->contacts, move->active.mover, move->box, obstacle->object,
                          obstacle->shape, side)) {
        return false;
    }
    if (UNLIKELY(world->observer.f_contact)) {
        world->side_effects++;
        world->observer.f_contact(world->observer.context, *move->active.rect,
                                  rect_of(obstacle->shape.box), side);
    }
    return true;
}

/* Asks the game, and acts on any answer but a block or FULLSTOP, which it leaves in `*refusal`. */
ALWAYS_INLINE int report(struct move *move, size_t slot, int side, bool is_inside, int *refusal)
{
    const struct pair *pair = move->scratch->obstacles.items[slot].pair;
    move->has_pushed = false;
    const int answer = ask(move, slot, side, is_inside);
    const int result = check_after_callback(move, pair, answer);
    if (result != GOING_ON || answer == VGAG3_COLL_RETURN_HIT ||
        answer == VGAG3_COLL_RETURN_CATCHED) {
        return result != GOING_ON ? result : answer;
    }
    if (answer == VGAG3_COLL_RETURN_NOOP) {
        return move->has_pushed ? GOING_ON : pass(move, slot);
    }
    *refusal = answer;
    return GOING_ON;
}

ALWAYS_INLINE int report_and_apply(struct move *move, size_t slot, int side, bool is_inside,
                                   bool is_plain_box, bool *is_blocked)
{
    int answer = VGAG3_COLL_RETURN_NOOP;
    const int result = announce(move, &move->scratch->obstacles.items[slot], side)
                           ? report(move, slot, side, is_inside, &answer)
                           : -1;
    if (answer == VGAG3_COLL_RETURN_NOOP || !side) {
        return result;
    }
    *is_blocked = true;
    const struct obstacle *obstacle = &move->scratch->obstacles.items[slot];
    if (!is_plain_box && UNLIKELY(has_round(&obstacle->shape)) &&
        answer == VGAG3_COLL_RETURN_HALFSTOP && obstacle->pair->functions.response == VGAG3_SLIDE &&
        move->plan.mode == MODE_PLAIN && !is_inside && !is_sloped(obstacle->shape.slope)) {
        move->slip_side = side;
        move->slip_shape = obstacle->shape;
        return MAY_SLIP;
    }
    const bool is_pressing = heads_into(move, side);
    if (!is_plain_box && move->plan.mode == MODE_WALK && axis_of(side) == Y) {
        *move->plan.delta[Y] = is_pressing ? 0 : *move->plan.delta[Y];
        move->landed_on = side == DOWN ? obstacle->id : move->landed_on;
    }
    return answer == VGAG3_COLL_RETURN_FULLSTOP
               ? answer
               : block(move, side, is_inside, answer == VGAG3_COLL_RETURN_HALFSTOP || is_pressing);
}

int vg3_report_collision(struct move *move, size_t slot, int side, bool is_inside, bool *is_blocked)
{
    const int result = report_and_apply(move, slot, side, is_inside, false, is_blocked);
    if (result == GOING_ON) {
        renew_per_tick(move);
    }
    return result;
}

int vg3_report_box(struct move *move, size_t slot, int side, bool *is_blocked)
{
    ASSUME(side);
    const int result = report_and_apply(move, slot, side, false, true, is_blocked);
    if (result == GOING_ON) {
        renew_per_tick(move);
    }
    return result;
}

int vg3_refuse_slip(struct move *move)
{
    const int result = block(move, move->slip_side, false, true);
    renew_per_tick(move);
    return result;
}

int vg3_report_ground(struct move *move, size_t slot, bool is_at_end)
{
    struct obstacle *obstacle = &move->scratch->obstacles.items[slot];
    if (!announce(move, obstacle, DOWN)) {
        return -1;
    }
    if (!obstacle->pair->functions.f_collision) {
        return GOING_ON;
    }
    move->may_push = false;
    int answer = VGAG3_COLL_RETURN_NOOP;
    const int result = report(move, slot, DOWN, false, &answer);
    /* A fall that ends right on the ground would otherwise be reported again, at full speed. */
    if (answer != VGAG3_COLL_RETURN_NOOP && is_at_end && *move->plan.delta[Y] >= VGAG3_PIXEL) {
        *move->plan.delta[Y] = 0;
        move->remainder[Y] = 0;
    }
    if (result == GOING_ON) {
        renew_per_tick(move);
    }
    return result;
}
