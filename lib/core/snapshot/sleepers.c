#include "core/snapshot/sleepers.h"

#include "common/heap.h"

enum {
    LEAST_SLEEPERS = 1024, /* for a base to be worth making */
    MOST_WOKEN = 4096,     /* between two checkpoints, or the awake are listed anew */
    /* What is drawn or touched would be woken in each step, which costs more than staying awake. */
    WAIT_BEFORE_SLEEP = 60,
    CHECKED_AT_A_TIME = 256,
    /* A new base costs time and memory, so the old one must first have wasted so many times its
     * own size. */
    WASTE_BEFORE_RENEWAL = 16
};

static const unsigned char *base_record(const struct sleepers *sleepers, size_t at)
{
    return sleepers->base->data.bytes + sleepers->offsets.items[at];
}

/* For an id that the base has. */
static size_t find_record(const struct sleepers *sleepers, uint32_t id, size_t guess)
{
    if (guess < sleepers->offsets.count && record_id(base_record(sleepers, guess)) == id) {
        return guess;
    }
    size_t first = 0;
    for (size_t span = sleepers->offsets.count; span > 1; span -= span / 2) {
        first += record_id(base_record(sleepers, first + span / 2)) <= id ? span / 2 : 0;
    }
    return first;
}

/* Whether all that has been written from `start` on equals a record. */
static bool has_written(const struct writer *writer, size_t start, const unsigned char *record)
{
    return !writer->has_failed && writer->out->size - start == record_size(record) &&
           memcmp(writer->out->bytes + start, record, record_size(record)) == 0;
}

static void check_unchanged(const struct vg3_ofunc_object *object, size_t at)
{
    struct sleepers *sleepers = world_of(object)->sleepers;
    struct writer writer = {world_of(object), &sleepers->scratch, false};
    sleepers->scratch.size = 0;
    vg3_put_record(&writer, object);
    if (LIKELY(has_written(&writer, 0, base_record(sleepers, at)))) {
        return;
    }
    /* Each has had its turn to be checked within this many checkpoints. */
    const uint64_t round = sleepers->offsets.count / CHECKED_AT_A_TIME + 2;
    const uint64_t last_exact =
        MAX(sleepers->checked_at, sleepers->serial - MIN(sleepers->serial, round));
    sleepers->base->last_exact = MIN(sleepers->base->last_exact, last_exact);
    sleepers->has_missed_change = true;
}

static void check_next_few(const struct vg3_ofunc *world)
{
    struct sleepers *sleepers = world->sleepers;
    uint32_t position = 0;
    for (size_t left = MIN(CHECKED_AT_A_TIME, sleepers->offsets.count); left > 0; left--) {
        const size_t at =
            sleepers->next_checked < sleepers->offsets.count ? sleepers->next_checked : 0;
        const struct vg3_ofunc_object *object =
            find_by_ref(world->instances,
                        (struct instance_ref){record_id(base_record(sleepers, at)), position});
        if (object && instance_of(object)->is_asleep) {
            check_unchanged(object, at);
        }
        position = object ? instance_of(object)->position + 1 : position + 1;
        sleepers->next_checked = at + 1;
    }
}

static void note_woken(struct vg3_ofunc_object *object)
{
    struct sleepers *sleepers = world_of(object)->sleepers;
    const size_t at = find_record(sleepers, id_of(object), sleepers->last_woken + 1);
    sleepers->last_woken = at;
    check_unchanged(object, at);
    instance_of(object)->is_asleep = false;
    world_of(object)->instances->sleeper_count--;
    if (sleepers->woken.count < sleepers->woken.capacity) {
        ARRAY_PUSH(sleepers->woken,
                   (struct awake){ref_of(object), (uint32_t)at + 1, WAIT_BEFORE_SLEEP});
    } else {
        sleepers->is_list_lost = true;
    }
}

static void put_to_sleep(const struct vg3_ofunc_object *object)
{
    instance_of(object)->is_asleep = true;
    world_of(object)->instances->sleeper_count++;
}

static void drop_base(struct vg3_ofunc *world)
{
    struct sleepers *sleepers = world->sleepers;
    vg3_wake_all(world);
    vg3_retire_part(sleepers->base);
    sleepers->base = NULL;
}

/* Makes a part the base, while there is none. Returns false without memory. */
static bool use_base(struct vg3_ofunc *world, struct shared_part *base)
{
    struct sleepers *sleepers = world->sleepers;
    size_t largest = 0;
    sleepers->offsets.count = 0;
    for (size_t at = 0; at < base->data.size; at += record_size(base->data.bytes + at)) {
        if (!ARRAY_ROOM(sleepers->offsets)) {
            return false;
        }
        ARRAY_PUSH(sleepers->offsets, at);
        largest = MAX(largest, record_size(base->data.bytes + at));
    }
    /* So that waking allocates nothing. */
    struct writer writer = {world, &sleepers->scratch, false};
    sleepers->scratch.size = 0;
    if (!extend(&writer, largest) || !ARRAY_RESERVE(sleepers->woken, MOST_WOKEN)) {
        return false;
    }
    base->is_current = true;
    sleepers->base = base;
    sleepers->waste = 0;
    sleepers->is_list_lost = true;
    world->instances->on_wake = note_woken;
    return true;
}

static bool make_base(struct vg3_ofunc *world)
{
    const struct instance_list *list = world->instances;
    struct vg3_snapshot records = {0};
    struct writer writer = {world, &records, false};
    for (size_t at = 0; at < list->objects.count; at++) {
        if (list->objects.items[at] && vg3_can_sleep(list->objects.items[at])) {
            vg3_put_record(&writer, list->objects.items[at]);
        }
    }
    if (writer.has_failed) {
        free(records.bytes);
        return false;
    }
    struct shared_part *base = vg3_share(&records);
    if (!base || !use_base(world, base)) {
        vg3_retire_part(base);
        return false;
    }
    for (size_t at = 0; at < list->objects.count; at++) {
        if (list->objects.items[at] && vg3_can_sleep(list->objects.items[at])) {
            put_to_sleep(list->objects.items[at]);
        }
    }
    world->sleepers->checked_at = world->sleepers->serial;
    return true;
}

/* As after a change of level: all that the base has was woken, and is gone. */
static bool is_base_gone(const struct vg3_ofunc *world)
{
    const struct sleepers *sleepers = world->sleepers;
    const size_t count = sleepers->offsets.count;
    return world->instances->sleeper_count == 0 && count > 0 &&
           !find_listed(world, record_id(base_record(sleepers, 0))) &&
           !find_listed(world, record_id(base_record(sleepers, count / 2))) &&
           !find_listed(world, record_id(base_record(sleepers, count - 1)));
}

bool vg3_review_base(struct vg3_ofunc *world)
{
    struct sleepers *sleepers = world->sleepers;
    sleepers->serial++;
    if (sleepers->base) {
        check_next_few(world);
    }
    const size_t listed = world->instances->objects.count - world->instances->gaps;
    /* Half of what earns a base keeps it, so that it does not come and go. */
    const size_t needed = MAX(LEAST_SLEEPERS, listed / 4) / (sleepers->base ? 2 : 1);
    const bool is_wanted = listed >= needed && !sleepers->has_missed_change &&
                           vg3_count_possible_sleepers(world) >= needed;
    if (sleepers->base && (!is_wanted || is_base_gone(world) ||
                           sleepers->waste > WASTE_BEFORE_RENEWAL * sleepers->offsets.count)) {
        drop_base(world);
    }
    return !is_wanted || sleepers->has_missed_change || sleepers->base || make_base(world);
}

static bool add_awake(struct sleepers *sleepers, struct awake awake)
{
    if (!ARRAY_ROOM(sleepers->awake)) {
        return false;
    }
    ARRAY_PUSH(sleepers->awake, awake);
    return true;
}

/* Goes through the base and the instance list side by side. */
static bool list_awake_anew(const struct vg3_ofunc *world)
{
    struct sleepers *sleepers = world->sleepers;
    const struct instance_list *list = world->instances;
    /* A restore has woken all, but for no lasting reason. */
    const uint32_t wait = sleepers->was_restored ? 0 : WAIT_BEFORE_SLEEP;
    sleepers->awake.count = 0;
    for (uint32_t at = 0, record = 0; at < list->ids.count || record < sleepers->offsets.count;) {
        const uint32_t listed_id = at < list->ids.count ? list->ids.items[at] : UINT32_MAX;
        const uint32_t base_id = record < sleepers->offsets.count
                                     ? record_id(base_record(sleepers, record))
                                     : UINT32_MAX;
        const uint32_t id = MIN(listed_id, base_id);
        const struct vg3_ofunc_object *object = id == listed_id ? list->objects.items[at] : NULL;
        record += id == base_id;
        if (!(object && instance_of(object)->is_asleep) &&
            !add_awake(sleepers, (struct awake){{id, at}, id == base_id ? record : 0, wait})) {
            return false;
        }
        at += id == listed_id;
    }
    return true;
}

static bool is_older(const struct awake *a, const struct awake *b)
{
    return a->ref.id < b->ref.id;
}

DEFINE_HEAP(awake, struct awake, is_older)

/* Adds those that were woken or made since the last checkpoint. */
static bool update_awake(const struct vg3_ofunc *world)
{
    struct sleepers *sleepers = world->sleepers;
    const struct instance_list *list = world->instances;
    size_t old = sleepers->awake.count;
    size_t woken = sleepers->woken.count;
    if (!ARRAY_RESERVE(sleepers->awake, old + woken)) {
        return false;
    }
    awake_sort(sleepers->woken.items, woken);
    sleepers->awake.count += woken;
    for (struct awake *items = sleepers->awake.items; woken > 0;) {
        const size_t last = old + woken - 1;
        items[last] = old > 0 && is_older(&sleepers->woken.items[woken - 1], &items[old - 1])
                          ? items[--old]
                          : sleepers->woken.items[--woken];
    }
    uint32_t at = (uint32_t)list->ids.count;
    while (at > 0 && list->ids.items[at - 1] > sleepers->last_id) {
        at--;
    }
    for (; at < list->ids.count; at++) {
        if (!add_awake(sleepers, (struct awake){.ref = {list->ids.items[at], at}})) {
            return false;
        }
    }
    return true;
}

/* Returns whether the instance stays on the list. Counts it if a newer base would have it. */
static bool put_if_changed(struct writer *writer, struct awake *awake, size_t *outdated)
{
    const struct vg3_ofunc_object *object = find_by_ref(writer->world->instances, awake->ref);
    if (!object) {
        if (awake->record) {
            vg3_put_gone_record(writer, awake->ref.id);
            ++*outdated;
        }
        return awake->record != 0;
    }
    const size_t start = writer->out->size;
    awake->ref = ref_of(object);
    vg3_put_record(writer, object);
    if (!awake->record ||
        !has_written(writer, start, base_record(writer->world->sleepers, awake->record - 1))) {
        awake->wait = WAIT_BEFORE_SLEEP;
        *outdated += type_of(object)->is_passive && vg3_can_sleep(object);
        return true;
    }
    writer->out->size = start;
    if (awake->wait > 0 || !vg3_can_sleep(object)) {
        awake->wait -= awake->wait > 0;
        return true;
    }
    put_to_sleep(object);
    return false;
}

void vg3_put_changes(struct writer *writer)
{
    const struct vg3_ofunc *world = writer->world;
    struct sleepers *sleepers = world->sleepers;
    /* After a restore, new instances may get ids that the base has too. */
    sleepers->is_list_lost |=
        world->instances->last_id > sleepers->last_id && sleepers->awake.count > 0 &&
        sleepers->awake.items[sleepers->awake.count - 1].ref.id > sleepers->last_id;
    sleepers->is_list_lost = !(sleepers->is_list_lost ? list_awake_anew : update_awake)(world);
    if (sleepers->is_list_lost) {
        writer->has_failed = true;
        return;
    }
    sleepers->was_restored = false;
    sleepers->woken.count = 0;
    sleepers->last_id = world->instances->last_id;
    size_t kept = 0;
    size_t outdated = 0;
    for (size_t at = 0; at < sleepers->awake.count; at++) {
        struct awake awake = sleepers->awake.items[at];
        if (put_if_changed(writer, &awake, &outdated)) {
            sleepers->awake.items[kept++] = awake;
        }
    }
    sleepers->awake.count = kept;
    /* A few never call for a new base. */
    sleepers->waste += outdated > LEAST_SLEEPERS / 4 + sleepers->offsets.count / 64 ? outdated : 0;
}

void vg3_forget_sleepers(struct vg3_ofunc *world)
{
    struct sleepers *sleepers = world->sleepers;
    vg3_wake_all(world);
    sleepers->checked_at = sleepers->serial;
    sleepers->is_list_lost = sleepers->was_restored = true;
}

void vg3_return_to_base(struct vg3_ofunc *world, struct shared_part *base)
{
    /* Without memory the world has none, until its next checkpoint. */
    if (base && !base->is_current) {
        drop_base(world);
        use_base(world, base);
    }
}

void vg3_sleepers_free(struct vg3_ofunc *world)
{
    struct sleepers *sleepers = world->sleepers;
    drop_base(world);
    free(sleepers->offsets.items);
    free(sleepers->awake.items);
    free(sleepers->woken.items);
    free(sleepers->scratch.bytes);
}
