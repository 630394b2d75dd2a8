/* Going through all instances: running, drawing and freeing them. */
#include "prefetch.h"

bool vg3_begin_pass(struct vg3_ofunc *world)
{
    if (!check_open(world)) {
        return false;
    }
    if (world->is_in_pass) {
        vg3_set_error(
            EBUSY, "a pass is under way; do not run, step or draw a world from its own callbacks");
        return false;
    }
    if (world->depth == 0) {
        for (size_t at = 0; at < world->registry.registered.count; at++) {
            vg3_pool_recycle(&world->registry.registered.items[at]->pool);
        }
    }
    if (!enter_callback(world)) {
        return false;
    }
    vg3_roster_tidy(&world->roster);
    world->roster.walkers++;
    world->is_in_pass = true;
    return true;
}

void vg3_end_pass(struct vg3_ofunc *world)
{
    world->is_in_pass = false;
    world->roster.walkers--;
    leave_callback(world);
}

static void drop_dead_runners(struct roster *roster)
{
    size_t kept = 0;
    for (size_t at = 0; at < roster->runners.count; at++) {
        roster->runners.items[kept] = roster->runners.items[at];
        kept += runner_at(roster, at) != NULL;
    }
    roster->runners.count = kept;
}

enum foresight { NO_PREFETCH, PREFETCH_RUNNERS, PREFETCH_LEAVES };

/* Runs the runners from `first` to before `end`, and gives how many of them were dead. */
ALWAYS_INLINE size_t run_range(struct vg3_ofunc *world, void *vgame, size_t first, size_t end,
                               enum foresight foresight)
{

    size_t dead = 0;
    for (size_t at = first; at < end; at++) {
        if (foresight != NO_PREFETCH) {
            prefetch_ahead(&world->roster, at, foresight == PREFETCH_LEAVES);
        }
        struct vg3_ofunc_object *object = runner_at(&world->roster, at);
        if (UNLIKELY(!object)) {
            dead++;
        } else if (UNLIKELY(world->observer.f_run)) {
            world->observer.f_run(world->observer.context, &type_of(object)->functions, vgame,
                                  object);
        } else {
            type_of(object)->functions.f_run(vgame, object);
        }
    }
    return dead;
}

void vg3_run_instances(struct vg3_ofunc *world, void *vgame)
{
    const size_t count = world->roster.runners.count;
    size_t fetched = 0;
    size_t dead = 0;
    if (world->roster.objects.count >= LEAST_WITH_LEAVES && count > FAR_AHEAD) {
        fetched = count - FAR_AHEAD;
        dead = run_range(world, vgame, 0, fetched, PREFETCH_LEAVES);
    } else if (count >= LEAST_SCATTERED && are_runners_scattered(&world->roster)) {
        fetched = count - FAR_AHEAD;
        dead = run_range(world, vgame, 0, fetched, PREFETCH_RUNNERS);
    }
    dead += run_range(world, vgame, fetched, count, NO_PREFETCH);
    /* Each one costs a mispredicted branch in each pass. */
    if (dead > count / 64) {
        drop_dead_runners(&world->roster);
    }
}

int VG3_ofunc_objlist_call_run(struct vg3_ofunc *ofstruct, void *vgame)
{
    if (!vg3_begin_pass(ofstruct)) {
        return -1;
    }
    vg3_run_instances(ofstruct, vgame);
    vg3_end_pass(ofstruct);
    return 0;
}

/* Sorts keys by their upper halves and keeps the order of equals. `spare` is as long as `keys`.
 * Gives whichever of the two holds the result. */
static uint64_t *sort_by_level(uint64_t *keys, uint64_t *spare, size_t count)
{
    uint64_t varying = 0;
    for (size_t at = 1; at < count; at++) {
        varying |= keys[at] ^ keys[0];
    }
    for (unsigned shift = 32; shift < 64; shift += 8) {
        if ((varying >> shift & 0xff) == 0) {
            continue;
        }
        uint32_t starts[257] = {0};
        for (size_t at = 0; at < count; at++) {
            starts[(keys[at] >> shift & 0xff) + 1]++;
        }
        for (size_t digit = 1; digit < 256; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (size_t at = 0; at < count; at++) {
            spare[starts[keys[at] >> shift & 0xff]++] = keys[at];
        }
        uint64_t *sorted = spare;
        spare = keys;
        keys = sorted;
    }
    return keys;
}

static int draw_instances(struct vg3_ofunc *world, void *vgame)
{
    const struct roster *roster = &world->roster;
    if (!ARRAY_RESERVE(world->sort_keys, 2 * roster->objects.count + 1)) {
        return -1;
    }
    uint64_t *keys = world->sort_keys.items;
    size_t count = 0;
    for (size_t at = 0; at < roster->objects.count; at++) {
        const struct vg3_ofunc_object *object = roster->objects.items[at];
        if (object && type_of(object)->functions.f_draw && object->drawlevel != VGAG3_HIDDEN) {
            keys[count++] = (uint64_t)draw_rank(object) << 32 | at;
        }
    }
    keys = sort_by_level(keys, keys + count, count);
    for (size_t at = 0; at < count; at++) {
        struct vg3_ofunc_object *object = roster->objects.items[(uint32_t)keys[at]];
        if (object) {
            type_of(object)->functions.f_draw(vgame, object);
        }
    }
    return 0;
}

int VG3_ofunc_objlist_call_draw(struct vg3_ofunc *ofstruct, void *vgame)
{
    if (!vg3_begin_pass(ofstruct)) {
        return -1;
    }
    const int result = draw_instances(ofstruct, vgame);
    vg3_end_pass(ofstruct);
    return result;
}

static void free_all_of(const struct type *type, void *vgame)
{
    const uint32_t last_id = type->world->roster.last_id;
    /* An f_free may free any other, so each turn starts again from the oldest. */
    for (uint32_t done = 0;;) {
        struct vg3_ofunc_object *object = type->oldest;
        while (object && id_of(object) <= done) {
            object = instance_of(object)->newer;
        }
        if (!object || id_of(object) > last_id) {
            return;
        }
        done = id_of(object);
        VG3_free(vgame, object);
    }
}

void VG3_ofunc_objlist_call_free(struct vg3_ofunc *ofstruct, void *vgame, const char *oid)
{
    if (!ofstruct) {
        vg3_set_error(IS_NULL("ofstruct"));
    } else if (oid) {
        const struct type *type = type_named(ofstruct, "oid", oid);
        if (type) {
            free_all_of(type, vgame);
        }
    } else {
        struct roster *roster = &ofstruct->roster;
        const size_t count = roster->objects.count;
        roster->walkers++;
        for (size_t at = 0; at < count; at++) {
            VG3_free(vgame, roster->objects.items[at]);
        }
        roster->walkers--;
    }
}
