#include "scene.h"

#include <inttypes.h>
#include <stdlib.h>

const char *const type_names[TYPES] = {"ant", "bee", "cat", "dog", "eel", "fox"};

void note(struct scene *scene, const char *what, int64_t value)
{
    struct trace *trace = scene->trace;
    if (scene->diverged) {
        return;
    }
    if (scene->world) {
        EXPECT(trace->position < trace->count);
        const int64_t expected = trace->values[trace->position++];
        if (value != expected) {
            FAIL_TEST("note %lu: %s is %" PRId64 "; the model has %" PRId64,
                      (unsigned long)trace->position, what, value, expected);
        }
        return;
    }
    if (trace->count == trace->capacity) {
        trace->capacity = 2 * trace->capacity + 4096;
        int64_t *values = realloc(trace->values, trace->capacity * sizeof *values);
        EXPECT(values);
        trace->values = values;
    }
    trace->values[trace->count++] = value;
}

void note_rect(struct scene *scene, const char *what, struct vg3_rect rect)
{
    note(scene, what, rect.x);
    note(scene, what, rect.y);
    note(scene, what, rect.w);
    note(scene, what, rect.h);
}

static void allow_failures(const struct scene *scene, bool in_library)
{
    if (scene->settings.allow_failures) {
        scene->settings.allow_failures(in_library);
    }
}

static bool is_managed(int type)
{
    return type % 2 == 1;
}

static struct thing *thing_of(struct scene *scene, const struct vg3_ofunc_object *objp)
{
    struct thing *thing = &scene->things[objp->subid];
    EXPECT(thing->alive && thing->objp == objp);
    return thing;
}

static void mark_dead(struct scene *scene, struct thing *thing)
{
    thing->alive = false;
    free(thing->body);
    thing->body = NULL;
    for (int tree = 0; tree < TREES; tree++) {
        scene->entries[tree][thing->number].present = false;
    }
}

static void on_free(void *vgame, struct vg3_ofunc_object *objp)
{
    struct scene *scene = vgame;
    struct thing *thing = thing_of(scene, objp);
    if (!scene->restoring) {
        mark_dead(scene, thing);
    }
    if (!is_managed(thing->type)) {
        free_own(vgame, objp);
    }
}

static void fetch_rect(struct thing *thing)
{
    if (thing->alive && thing->by_velocity) {
        thing->body->rect = VG3_rect_of(thing->objp);
    }
}

static int on_collision(void *vgame, struct vg3_ofunc_object *objp1, struct vg3_ofunc_object *objp2,
                        struct vg3_coll_ret *collret)
{
    struct scene *scene = vgame;
    struct thing *first = thing_of(scene, objp1);
    struct thing *second = thing_of(scene, objp2);
    const struct pair *pair = &scene->pairs[first->type][second->type];
    EXPECT(pair->ordered ? first->type == pair->first : collret->mover == objp1);
    EXPECT(collret->mover == objp1 || collret->mover == objp2);
    struct thing *mover = collret->mover == objp1 ? first : second;
    fetch_rect(mover);
    allow_failures(scene, false);
    const int reply = answer(scene, mover, mover == first ? second : first, collret);
    allow_failures(scene, true);
    return reply;
}

static void register_pair(struct scene *scene, int one, int other)
{
    const struct pair *pair = &scene->pairs[one][other];
    struct vg3_ofunc_objobjfunc oofc = {.ordered = pair->ordered};
    set_name(oofc.oid1, type_names[pair->first]);
    set_name(oofc.oid2, type_names[one + other - pair->first]);
    if (pair->behaviour == READY_MADE) {
        oofc.response = pair->response;
    } else {
        oofc.f_collision = on_collision;
    }
    EXPECT_OK(VG3_ofunc_add_objobjfunc(scene->world, &oofc));
}

void open_scene(struct scene *scene, bool on_library)
{
    scene->things = allocate((size_t)scene->capacity, sizeof *scene->things);
    for (int tree = 0; tree < TREES; tree++) {
        scene->entries[tree] = allocate((size_t)scene->capacity, sizeof *scene->entries[tree]);
    }
    if (!on_library) {
        return;
    }
    scene->world = new_world();
    for (int tree = 0; tree < TREES; tree++) {
        scene->trees[tree] = VG3_coll_q_new(tree ? &RECT(0, 0, 64, 64) : NULL, tree, tree);
        EXPECT_OK(VG3_tree_join(scene->world, scene->trees[tree]));
    }
    if (scene->settings.whole_api) {
        prepare_step_api(scene);
    }
    for (int type = 0; type < TYPES; type++) {
        struct vg3_ofunc_objfunc ofc = {.f_free = on_free,
                                        .state_size = is_managed(type) ? 8 : 0,
                                        .categories = (uint32_t)type};
        set_name(ofc.oid, type_names[type]);
        if (scene->settings.whole_api) {
            add_step_callbacks(&ofc);
        }
        EXPECT_OK(VG3_ofunc_add_objfunc(scene->world, &ofc));
        for (int other = type; other < TYPES; other++) {
            if (scene->pairs[type][other].behaviour != NO_PAIR) {
                register_pair(scene, type, other);
            }
        }
    }
}

void close_scene(struct scene *scene)
{
    if (scene->world) {
        VG3_coll_q_free(scene->trees[1]);
        VG3_ofunc_objlist_call_free(scene->world, scene, NULL);
        VG3_ofunc_free(scene->world);
        VG3_coll_q_free(scene->trees[0]);
    }
    for (int number = 0; number < scene->count; number++) {
        EXPECT(!scene->world || !scene->things[number].alive);
        free(scene->things[number].body);
    }
    free(scene->things);
    for (int tree = 0; tree < TREES; tree++) {
        free(scene->entries[tree]);
    }
}

/* What fails for lack of memory must work at the second attempt. */
static void enter_thing(const struct scene *scene, int tree, const struct thing *thing)
{
    const struct vg3_coll coll = {.rect = thing->body->rect, .optr = thing->objp};
    allow_failures(scene, true);
    const int result = VG3_coll_q_insert(scene->trees[tree], &coll);
    allow_failures(scene, false);
    if (result != 0) {
        EXPECT(scene->settings.allow_failures && VG3_errmsg(NULL, 0) == ENOMEM);
        enter(scene->trees[tree], thing->objp, coll.rect);
    }
}

struct thing *spawn_thing(struct scene *scene, int type, struct vg3_rect rect)
{
    struct thing *thing = &scene->things[scene->count];
    *thing = (struct thing){.number = scene->count++, .type = type, .alive = true, .moving_in = -1};
    thing->body = allocate(1, sizeof *thing->body);
    thing->body->rect = rect;
    scene->entries[0][thing->number] = (struct entry){.rect = rect, .present = true};
    if (!scene->world) {
        return thing;
    }
    if (is_managed(type)) {
        thing->objp = put(scene->world, type_names[type], rect);
    } else {
        thing->objp = new_own(scene->world, type_names[type]);
        enter_thing(scene, 0, thing);
    }
    thing->objp->subid = (unsigned short)thing->number;
    thing->id = thing->objp->instanceid;
    return thing;
}

void free_thing(struct scene *scene, struct thing *thing)
{
    if (!scene->world) {
        mark_dead(scene, thing);
        return;
    }
    VG3_ofunc_get_objfunc(scene->world, type_names[thing->type])->f_free(scene, thing->objp);
    EXPECT(!thing->alive && !VG3_ofunc_objlist_find_id(scene->world, thing->id));
}

static void set_entry(struct scene *scene, int tree, const struct thing *thing)
{
    scene->entries[tree][thing->number].rect = thing->body->rect;
    scene->entries[tree][thing->number].present = true;
}

void insert_thing(struct scene *scene, int tree, struct thing *thing)
{
    set_entry(scene, tree, thing);
    if (scene->world) {
        enter_thing(scene, tree, thing);
    }
}

void remove_thing(struct scene *scene, int tree, struct thing *thing)
{
    scene->entries[tree][thing->number].present = false;
    if (scene->world) {
        VG3_coll_q_remove(scene->trees[tree], thing->objp);
    }
}

void teleport_thing(struct scene *scene, struct thing *thing, struct vg3_rect rect)
{
    thing->body->rect = rect;
    if (thing->by_velocity) {
        set_entry(scene, 0, thing);
        EXPECT(!scene->world || VG3_place(thing->objp, rect) == 0);
    } else if (thing->moving_in < 0) {
        insert_thing(scene, 0, thing);
    }
}

static int move_on_library(struct scene *scene, int tree, struct thing *thing, int factor)
{
    struct vg3_motion *motion = &thing->body->motion;
    if (thing->by_velocity) {
        return VG3_move(scene, thing->objp, motion);
    }
    return VG3_move_object_check_collision(scene, scene->world, scene->trees[tree], thing->objp,
                                           &thing->body->rect, factor, &motion->vx, &motion->vy,
                                           &motion->xremainder, &motion->yremainder);
}

int move_thing(struct scene *scene, int tree, struct thing *thing, int factor)
{
    if (thing->moving_in >= 0) {
        if (scene->world) {
            EXPECT_FAILS(move_on_library(scene, tree, thing, factor), EBUSY, "");
        }
        return -1;
    }
    struct entry *entry = &scene->entries[tree][thing->number];
    thing->moving_in = tree;
    entry->hidden = true;
    int result = 0;
    if (scene->world) {
        allow_failures(scene, true);
        result = move_on_library(scene, tree, thing, factor);
        allow_failures(scene, false);
        scene->diverged |=
            scene->settings.allow_failures && result == -1 && VG3_errmsg(NULL, 0) == ENOMEM;
        fetch_rect(thing);
    } else {
        result = model_move(scene, tree, thing, factor);
    }
    thing->moving_in = -1;
    thing->teleported = false;
    entry->hidden = false;
    if (entry->present) {
        entry->rect = thing->body->rect;
    }
    return result;
}

/* Four times the square of the distance of the centres needs 65 bits, so the last is apart. */
static bool is_nearer(struct vg3_rect from, const struct vg3_coll *one,
                      const struct vg3_coll *other)
{
    uint64_t sums[2];
    bool carries[2];
    for (int i = 0; i < 2; i++) {
        const struct vg3_rect rect = i == 0 ? one->rect : other->rect;
        const uint64_t dx = (uint64_t)llabs(2 * ((int64_t)rect.x - from.x) + rect.w - from.w);
        const uint64_t dy = (uint64_t)llabs(2 * ((int64_t)rect.y - from.y) + rect.h - from.h);
        carries[i] = __builtin_add_overflow(dx * dx, dy * dy, &sums[i]);
    }
    if (carries[0] != carries[1]) {
        return carries[1];
    }
    const struct vg3_ofunc_object *objp = one->optr;
    const struct vg3_ofunc_object *other_objp = other->optr;
    return sums[0] != sums[1] ? sums[0] < sums[1] : objp->subid < other_objp->subid;
}

static struct vg3_rect around(struct vg3_rect one, struct vg3_rect other)
{
    const int left = one.x < other.x ? one.x : other.x;
    const int top = one.y < other.y ? one.y : other.y;
    const int right = one.x + one.w > other.x + other.w ? one.x + one.w : other.x + other.w;
    const int bottom = one.y + one.h > other.y + other.h ? one.y + one.h : other.y + other.h;
    return RECT(left, top, right - left, bottom - top);
}

void check_find(struct scene *scene, int tree, struct vg3_rect from, const struct vg3_rect *target)
{
    if (!scene->world) {
        return;
    }
    const struct vg3_rect area = target ? around(from, *target) : from;
    const struct entry *entries = scene->entries[tree];
    int expected = 0;
    for (const struct entry *entry = entries; entry < entries + scene->count; entry++) {
        expected += entry->present && !entry->hidden && overlap(entry->rect, area);
    }
    struct vg3_coll *found = NULL;
    EXPECT_EQ(VG3_coll_q_find(scene->trees[tree], &from, target, &found), expected);
    EXPECT((found != NULL) == (expected > 0));
    for (int i = 0; i < expected; i++) {
        const struct thing *thing = thing_of(scene, found[i].optr);
        const struct entry *entry = &entries[thing->number];
        EXPECT(entry->present && !entry->hidden && overlap(entry->rect, area));
        expect_rect(HERE, found[i].rect, entry->rect);
        EXPECT_TEXT(found[i].oid, type_names[thing->type]);
        EXPECT(i == 0 || is_nearer(from, &found[i - 1], &found[i]));
    }
    free(found);
}
