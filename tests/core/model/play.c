/* The random game. Each roll of the dice is a statement of its own, as C leaves the order of
 * arguments open. */
#include "scene.h"

#include <stdlib.h>

enum { MAX_DEPTH = 4, CALLBACKS_IN_A_MOVE = 80 };

static int dice_roll(struct scene *scene, int low, int high)
{
    return roll(&scene->dice, low, high);
}

static bool chance(struct scene *scene, int count)
{
    return one_in(&scene->dice, count);
}

static int clamp(int64_t value, int64_t low, int64_t high)
{
    return (int)(value < low ? low : value > high ? high : value);
}

/* One axis of a rectangle: mostly small, at times as long as the scene or far longer. */
static void random_span(struct scene *scene, int origin, bool huge, int *start, int *length)
{
    const struct settings *settings = &scene->settings;
    int64_t low = origin + dice_roll(scene, 0, settings->extent / settings->grid) * settings->grid;
    int64_t size =
        (int64_t)dice_roll(scene, 1, settings->size / settings->grid + 1) * settings->grid;
    if (huge || chance(scene, 12 + settings->things / 8)) {
        size = dice_roll(scene, 1, chance(scene, 8) ? 1 << 29 : settings->extent);
        low -= dice_roll(scene, 0, (int)size - 1);
    }
    *start = clamp(low, -VGAG3_MAX_COORDINATE, VGAG3_MAX_COORDINATE - 1);
    *length = clamp(size, 1, (int64_t)VGAG3_MAX_COORDINATE - *start);
}

static struct vg3_rect random_rect(struct scene *scene)
{
    struct vg3_rect rect;
    const bool huge = chance(scene, 40 + scene->settings.things / 4);
    random_span(scene, scene->origin.x, huge, &rect.x, &rect.w);
    random_span(scene, scene->origin.y, huge, &rect.y, &rect.h);
    return rect;
}

static int random_delta(struct scene *scene, const struct thing *thing)
{
    const int delta = chance(scene, 2) ? dice_roll(scene, -2, 2) * 50 : dice_roll(scene, -100, 100);
    return thing->by_velocity ? delta * dice_roll(scene, 1, scene->settings.max_factor) : delta;
}

static void steer(struct scene *scene, struct thing *thing)
{
    struct vg3_motion *motion = &thing->body->motion;
    if (thing->by_velocity && thing->moving_in >= 0) {
        /* No faster than a pixel for each of the move's ticks. */
        const int32_t vx = motion->vx;
        motion->vx = chance(scene, 2) ? motion->vy : -vx / 2;
        motion->vy = chance(scene, 4) ? 0 : vx;
        return;
    }
    motion->vx = random_delta(scene, thing);
    motion->vy = random_delta(scene, thing);
}

static void spawn_random(struct scene *scene)
{
    if (scene->count == scene->capacity) {
        return;
    }
    /* The first two types are the most common, so that they grow large. */
    const int type =
        dice_roll(scene, 0, chance(scene, scene->settings.phase ? 6 : 2) ? TYPES - 1 : 1);
    struct thing *thing = spawn_thing(scene, type, random_rect(scene));
    thing->by_velocity = !scene->at_the_edge && chance(scene, 4);
    steer(scene, thing);
    if (chance(scene, 4)) {
        insert_thing(scene, 1, thing);
    }
}

static int random_factor(struct scene *scene)
{
    return chance(scene, 30) ? 0 : dice_roll(scene, 1, scene->settings.max_factor);
}

/* A thing's turn, as a game writes it, with its entry taken out or left in. */
void take_turn(struct scene *scene, struct thing *thing)
{
    const int tree = !thing->by_velocity && chance(scene, 16);
    if (thing->moving_in >= 0) {
        move_thing(scene, tree, thing, 10);
        return;
    }
    const bool taken_out = !thing->by_velocity && chance(scene, 2);
    if (taken_out) {
        remove_thing(scene, tree, thing);
    }
    if (scene->depth == 0) {
        scene->callbacks_left = CALLBACKS_IN_A_MOVE;
    }
    const int result = move_thing(scene, tree, thing, random_factor(scene));
    note(scene, "the result", result);
    if (!thing->alive) {
        return;
    }
    if (result == -1 || result == VGAG3_COLL_RETURN_DEAD) {
        free_thing(scene, thing);
        return;
    }
    note_rect(scene, "the place after the move", thing->body->rect);
    note(scene, "xdelta", thing->body->motion.vx);
    note(scene, "ydelta", thing->body->motion.vy);
    note(scene, "xremainder", thing->body->motion.xremainder);
    note(scene, "yremainder", thing->body->motion.yremainder);
    if (taken_out) {
        insert_thing(scene, tree, thing);
    }
}

static void look_around(struct scene *scene, struct vg3_rect from)
{
    const int tree = chance(scene, 8);
    const struct vg3_rect target = random_rect(scene);
    check_find(scene, tree, from, chance(scene, 8) ? &target : NULL);
}

/* Somewhere else, as a portal to the same place is no portal. */
static void teleport(struct scene *scene, struct thing *thing)
{
    const struct vg3_rect rect = random_rect(scene);
    if (rect.x != thing->body->rect.x && !(thing->by_velocity && thing->teleported)) {
        thing->teleported = thing->moving_in >= 0;
        teleport_thing(scene, thing, rect);
    }
}

void random_action(struct scene *scene, struct thing *thing)
{
    if (!thing || chance(scene, 2)) {
        thing = &scene->things[dice_roll(scene, 0, scene->count - 1)];
    }
    if (scene->settings.whole_api && thing->alive && chance(scene, 2)) {
        use_more_api(scene, thing);
        return;
    }
    const int tree = chance(scene, 4);
    switch (thing->alive ? dice_roll(scene, 0, 9) : 0) {
    case 0:
        spawn_random(scene);
        break;
    case 1:
        free_thing(scene, thing);
        break;
    case 2:
        steer(scene, thing);
        break;
    case 3:
        teleport(scene, thing);
        break;
    case 4:
        if (tree == 1 || !thing->by_velocity) {
            remove_thing(scene, tree, thing);
        }
        break;
    case 5:
        if (tree == 1 || !thing->by_velocity) {
            insert_thing(scene, tree, thing);
        }
        break;
    case 6:
        look_around(scene, thing->body->rect);
        break;
    default:
        if (scene->depth < MAX_DEPTH) {
            take_turn(scene, thing);
        }
    }
}

static int random_answer(struct scene *scene, struct thing *mover, struct vg3_coll_ret *collret)
{
    if (chance(scene, 60) && !mover->by_velocity) {
        mover->body->motion.vy = 101;
    }
    switch (dice_roll(scene, 0, 7)) {
    case 0:
        return chance(scene, 4) ? dice_roll(scene, -2, 7) : VGAG3_COLL_RETURN_FULLSTOP;
    case 1:
        collret->side = 0;
        return chance(scene, 4) ? VGAG3_COLL_RETURN_HALFSTOP : VGAG3_COLL_RETURN_CONTINUE;
    case 2:
        steer(scene, mover);
        return VGAG3_COLL_RETURN_NOOP;
    case 3:
        steer(scene, mover);
        return VGAG3_COLL_RETURN_CONTINUE;
    case 4:
        turn_round(&mover->body->motion, collret->side);
        return VGAG3_COLL_RETURN_HALFSTOP;
    case 5:
        turn_round(&mover->body->motion, collret->side);
        return VGAG3_COLL_RETURN_CONTINUE;
    default:
        return VGAG3_COLL_RETURN_CONTINUE;
    }
}

int answer(struct scene *scene, struct thing *mover, struct thing *struck,
           struct vg3_coll_ret *collret)
{
    note(scene, "the mover of a callback", mover->number);
    note(scene, "the struck thing", struck->number);
    note(scene, "the side", collret->side);
    note(scene, "inside", collret->inside);
    note_rect(scene, "the place in a callback", mover->body->rect);
    if (scene->callbacks_left-- <= 0) {
        return VGAG3_COLL_RETURN_HIT;
    }
    scene->depth++;
    if (scene->settings.action_period && chance(scene, scene->settings.action_period)) {
        for (int actions = dice_roll(scene, 1, 3); actions > 0; actions--) {
            random_action(scene, chance(scene, 4) ? mover : struck);
        }
    }
    scene->depth--;
    if (!mover->alive) {
        return dice_roll(scene, -1, VGAG3_COLL_RETURN_CATCHED);
    }
    switch (scene->pairs[mover->type][struck->type].behaviour) {
    case BOUNCES:
        turn_round(&mover->body->motion, collret->side);
        return VGAG3_COLL_RETURN_CONTINUE;
    case SLIDES:
        return VGAG3_COLL_RETURN_HALFSTOP;
    case COLLECTS:
        if (struck->alive && chance(scene, 4)) {
            free_thing(scene, struck);
            spawn_random(scene);
        }
        return VGAG3_COLL_RETURN_NOOP;
    case ONE_WAY:
        return collret->side == VGAG3_COLLSIDE_TOP && !collret->inside ? VGAG3_COLL_RETURN_HALFSTOP
                                                                       : VGAG3_COLL_RETURN_NOOP;
    case RANDOM_ANSWERS:
        return random_answer(scene, mover, collret);
    default:
        return VGAG3_COLL_RETURN_NOOP;
    }
}

static struct pair random_pair(struct scene *scene, int one, int other, int rarity)
{
    static const enum vg3_response responses[] = {
        VGAG3_BOUNCE, VGAG3_SLIDE,        VGAG3_STOP,          VGAG3_PASS,
        VGAG3_TURN,   VGAG3_DESTROY_BOTH, VGAG3_DESTROY_FIRST, VGAG3_DESTROY_SECOND};
    struct pair pair = {.first = chance(scene, 2) ? one : other};
    pair.ordered = chance(scene, 4);
    pair.response =
        responses[dice_roll(scene, 0, scene->settings.phase ? 4 : COUNT(responses) - 1)];
    if (chance(scene, rarity) && (one != other || chance(scene, 2))) {
        pair.behaviour =
            chance(scene, 4) ? BOUNCES : (enum behaviour)dice_roll(scene, 0, BEHAVIOURS - 1);
    }
    if (scene->settings.phase && other <= 1 && one == 0) {
        /* The common types meet, and the first, like shots, ignores its own kind. */
        pair.behaviour = other == 0                  ? NO_PAIR
                         : pair.behaviour == NO_PAIR ? BOUNCES
                                                     : pair.behaviour;
    }
    return pair;
}

/* Around 0, around a large power of two, anywhere, or against the edge of the range. */
static int random_origin(struct scene *scene)
{
    const int extent = scene->settings.extent;
    switch (dice_roll(scene, 0, 15)) {
    case 0:
        scene->at_the_edge = true;
        return chance(scene, 2) ? -VGAG3_MAX_COORDINATE : VGAG3_MAX_COORDINATE - extent;
    case 1:
    case 2:
        return dice_roll(scene, -1000000000, 1000000000);
    case 3:
    case 4:
        return (1 << dice_roll(scene, 8, 29)) - extent / 2;
    default:
        return -dice_roll(scene, 0, extent);
    }
}

/* What a series of frames does, so that the library sees types grow busy and fall idle. */
struct phase {
    int moving_types;      /* a bit for each */
    int extra_moves;       /* moves of things of any type, in a frame */
    int actions, searches; /* in a frame */
};

static struct phase next_phase(struct scene *scene)
{
    const int things = scene->settings.things;
    if (!scene->settings.phase) {
        return (struct phase){.moving_types = (1 << TYPES) - 1, .actions = 2, .searches = 1};
    }
    struct phase phase = {.moving_types = dice_roll(scene, 1, 3), .extra_moves = 4};
    if (scene->settings.has_shots) {
        phase.actions = dice_roll(scene, 0, 10);
        phase.searches = chance(scene, 2) ? dice_roll(scene, 1, 30) : 0;
        return phase;
    }
    phase.moving_types |= chance(scene, 4) ? dice_roll(scene, 0, (1 << TYPES) - 1) : 0;
    phase.actions = chance(scene, 2) ? 0 : 10;
    phase.searches = chance(scene, 4) ? things / 4 : 0;
    if (chance(scene, 5)) {
        for (int number = 0; number < scene->count; number++) {
            if (scene->things[number].alive && !chance(scene, 4)) {
                free_thing(scene, &scene->things[number]);
            }
        }
    }
    int living = 0;
    for (int number = 0; number < scene->count; number++) {
        living += scene->things[number].alive;
    }
    for (int missing = chance(scene, 4) ? 0 : things - living; missing > 0; missing--) {
        spawn_random(scene);
    }
    return phase;
}

static void play_frame(struct scene *scene, struct phase phase)
{
    if (scene->settings.whole_api) {
        play_step(scene);
    }
    const int count = scene->settings.whole_api ? 0 : scene->count;
    for (int number = 0; number < count; number++) {
        struct thing *thing = &scene->things[number];
        if (thing->alive && phase.moving_types & 1 << thing->type) {
            take_turn(scene, thing);
        }
    }
    for (int i = 0; i < phase.extra_moves; i++) {
        struct thing *thing = &scene->things[dice_roll(scene, 0, scene->count - 1)];
        if (thing->alive) {
            take_turn(scene, thing);
        }
    }
    for (int i = 0; i < phase.actions; i++) {
        random_action(scene, NULL);
    }
    for (int i = 0; i < phase.searches; i++) {
        look_around(scene, random_rect(scene));
    }
}

static void play(struct scene scene, bool on_library)
{
    open_scene(&scene, on_library);
    for (int i = 0; i < scene.settings.things; i++) {
        spawn_random(&scene);
    }
    struct phase phase = {0};
    for (int frame = 0; frame < scene.settings.frames; frame++) {
        if (!scene.settings.phase || frame % scene.settings.phase == 0) {
            phase = next_phase(&scene);
        }
        play_frame(&scene, phase);
    }
    for (int tree = 0; tree < TREES; tree++) {
        check_find(&scene, tree, EVERYWHERE, NULL);
    }
    note(&scene, "the number of things", scene.count);
    EXPECT(!on_library || scene.diverged || scene.trace->position == scene.trace->count);
    close_scene(&scene);
}

void play_both(struct settings settings, struct dice *dice)
{
    struct trace trace = {0};
    struct scene scene = {.settings = settings, .dice = *dice, .trace = &trace};
    scene.capacity = clamp(4 * settings.things + 40, 0, MAX_THINGS);
    scene.origin.x = random_origin(&scene);
    scene.origin.y = random_origin(&scene);
    const int rarity = dice_roll(&scene, 1, 2);
    for (int one = 0; one < TYPES; one++) {
        for (int other = one; other < TYPES; other++) {
            scene.pairs[one][other] = random_pair(&scene, one, other, rarity);
            if (settings.has_shots && other <= 1) {
                scene.pairs[one][other] = (struct pair){.behaviour = NO_PAIR};
            }
            scene.pairs[other][one] = scene.pairs[one][other];
        }
    }
    play(scene, false);
    play(scene, true);
    free(trace.values);
}
