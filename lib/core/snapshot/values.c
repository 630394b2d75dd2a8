#include "core/snapshot/values.h"

#include <stdio.h>
#include <string.h>

#include "common/heap.h"
#include "common/picture_component.h"
#include "core/events/events.h"
#include "core/objects/attachments.h"
#include "core/objects/components.h"
#include "core/objects/variables.h"
#include "core/snapshot/grid_values.h"
#include "core/snapshot/scratch.h"
#include "core/snapshot/value_pass.h"
#include "core/space/tree.h"

/* The slots of an instance's own values. New ones go before TREES, into the gap. */
enum {
    EXISTS,
    SUBID,
    DRAWLEVEL,
    PARENT,
    SLOPE_LEFT = 5,
    SLOPE_RIGHT,
    SHAPE,
    STATE,
    ATTACHED_TO = 100,
    OFFSET_X,
    OFFSET_Y,
    TREES = 1000
};

static void add_entries(struct value_pass *pass, const struct vg3_ofunc_object *object)
{
    uint32_t slot = TREES;
    for (const struct vg3_quadtree *tree = main_tree(world_of(object)); tree;
         tree = tree->next, slot += 4) {
        const struct entry *entry = present_entry(tree, object);
        if (!entry) {
            continue;
        }
        if (UNLIKELY(slot > TREES)) {
            vg3_extend_name(pass, "tree%u.", (unsigned)(slot - TREES) / 4);
        }
        const struct vg3_rect rect = rect_of(entry->item.box);
        add_number(pass, slot, "x", rect.x, ALWAYS);
        add_number(pass, slot + 1, "y", rect.y, ALWAYS);
        add_number(pass, slot + 2, "w", rect.w, ALWAYS);
        add_number(pass, slot + 3, "h", rect.h, ALWAYS);
        pass->text.count = 0;
    }
}

static void add_components(struct value_pass *pass, const struct vg3_ofunc_object *object)
{
    const struct components *components = world_of(object)->components;
    const struct table *table = table_at(&components->tables, instance_of(object)->table);
    const uint64_t type_key = pass->owner_key;
    int number = 0;
    FOR_EACH_COMPONENT (number, table->set) {
        const struct component *component = components->by_number[number];
        pass->owner_key = mix(type_key ^ component->key);
        if (UNLIKELY(pass->visit)) {
            vg3_extend_name(pass, "%s", component->name);
        }
        const bool is_picture =
            memcmp(component->name, PICTURE_COMPONENT, sizeof PICTURE_COMPONENT) == 0;
        const struct terms_before before =
            is_picture ? begin_picture(pass) : (struct terms_before){0};
        add_number(pass, EXISTS, ".is_attached", 1, ALWAYS);
        pass->text.count = 0;
        vg3_add_data(pass, component->name, pass->owner_key, &component->layout,
                     cell_of(table, number, instance_of(object)->row));
        if (is_picture) {
            end_picture(pass, before);
        }
    }
}

static void add_instance(struct value_pass *pass, const struct vg3_ofunc_object *object)
{
    const struct instance *instance = instance_of(object);
    const struct type *type = instance->type;
    const uint32_t id = id_of(object);
    begin_subject(pass, type->functions.oid, type->key, subkey(0, id), id);
    add_number(pass, EXISTS, "id", id, ALWAYS);
    add_entries(pass, object);
    add_number(pass, SUBID, "subid", object->subid, UNLESS_ZERO);
    add_number(pass, DRAWLEVEL, "drawlevel", object->drawlevel, UNLESS_ZERO);
    add_number(pass, PARENT, "parent", instance->parent, UNLESS_ZERO);

    add_number(pass, SLOPE_LEFT, "slope.left", instance->slope.left, UNLESS_ZERO);
    add_number(pass, SLOPE_RIGHT, "slope.right", instance->slope.right, UNLESS_ZERO);
    add_number(pass, SHAPE, "shape", instance->shape_kind, UNLESS_ZERO);
    const struct attachment *attachment = find_attachment(type->world->attachments, id);
    if (attachment && attachment->parent) {
        add_number(pass, ATTACHED_TO, "attached_to", attachment->parent, ALWAYS);
        add_number(pass, OFFSET_X, "offset.x", attachment->offset.x, UNLESS_ZERO);
        add_number(pass, OFFSET_Y, "offset.y", attachment->offset.y, UNLESS_ZERO);
    }
    const struct write_scratch *scratch = type->world->write_scratch;
    if (instance->is_pooled && type->layout.size > 0) {
        vg3_add_data(pass, "state", type->key + STATE, &type->layout,
                     (const char *)object + STATE_OFFSET);
    } else if (!instance->is_pooled && !(pass->has_failed |= !vg3_save_own_state(object))) {
        vg3_add_data(pass, "state", type->key + STATE,
                     &(struct layout){.size = scratch->own_state.count}, scratch->own_state.items);
    }
    if (UNLIKELY(instance->holds_grid)) {
        vg3_add_grid_values(pass, vg3_grid_held_by(type->world, id));
    }
    if (instance->table) {
        add_components(pass, object);
    }
    end_subject(pass);
}

/* What is no instance. Its subject is its owner's name, and its position if that is a list. */
struct owner {
    const char *name;
    uint64_t key;
};

static struct owner owner_named(const char *name)
{
    return (struct owner){name, key_of_name(name)};
}

static void begin_item(struct value_pass *pass, struct owner owner, size_t position)
{
    begin_subject(pass, owner.name, owner.key, subkey(owner.key, position), 0);
    if (UNLIKELY(pass->visit)) {
        vg3_extend_name(pass, "[%lu].", (unsigned long)position);
    }
}

/* The host keeps its cameras in these, so that they are saved but decide nothing. */
static bool is_camera_variable(const char *name)
{
    static const char prefix[] = "host.camera";
    return strncmp(name, prefix, sizeof prefix - 1) == 0;
}

static void add_world(struct value_pass *pass, const struct vg3_ofunc *world)
{
    const struct owner owner = owner_named("world");
    begin_subject(pass, owner.name, owner.key, owner.key, 0);
    add_number(pass, 0, "step", (int64_t)world->clock->step_count, ALWAYS);
    add_number(pass, 1, "last_id", world->instances->last_id, ALWAYS);
    add_number(pass, 2, "random", (int64_t)world->variables->random_state, ALWAYS);
    end_subject(pass);
    const struct name_map *variables = &world->variables->by_name;
    for (size_t at = 0; at < variables->entries.count; at++) {
        const struct variable *variable = variables->entries.items[at].value;
        if (is_camera_variable(variable->name)) {
            continue;
        }
        const uint64_t key = subkey(key_of_name(variable->name), 0);
        begin_subject(pass, "variable", key, key, 0);
        add_number(pass, 0, variable->name, variable->value, UNLESS_ZERO);
        end_subject(pass);
    }
}

static void add_event(struct value_pass *pass, struct owner owner, size_t position,
                      const struct vg3_event *event)
{
    begin_item(pass, owner, position);
    add_number(pass, 0, "kind", event->kind, ALWAYS);
    add_number(pass, 1, "id1", event->id1, UNLESS_ZERO);
    add_number(pass, 2, "id2", event->id2, UNLESS_ZERO);
    add_number(pass, 3, "side", event->side, UNLESS_ZERO);
    add_number(pass, 4, "at.x", event->at.x, UNLESS_ZERO);
    add_number(pass, 5, "at.y", event->at.y, UNLESS_ZERO);
    add_number(pass, 6, "value", event->value, UNLESS_ZERO);
    end_subject(pass);
}

/* Each counts as the event that it stands for. */
static void add_events(struct value_pass *pass, const struct events *events)
{
    const struct owner contacts = owner_named("contact");
    for (size_t at = 0; at < events->contacts.all.count; at++) {
        const struct contact *contact = &events->contacts.all.items[at];
        add_event(pass, contacts, at,
                  &(struct vg3_event){contact->is_new ? VGAG3_EVENT_ENTER : VGAG3_EVENT_STAY,
                                      contact->mover.id, contact->struck.id,
                                      contact->is_new ? contact->side : 0, .at = contact->at});
    }
    const struct owner queue = owner_named("event");
    for (size_t at = 0; at < events->queue.count; at++) {
        add_event(pass, queue, at, &events->queue.items[at]);
    }
    const struct owner deaths = owner_named("death");
    for (size_t at = 0; at < events->deaths.count; at++) {
        const struct death death = events->deaths.items[at];
        add_event(pass, deaths, at,
                  &(struct vg3_event){VGAG3_EVENT_CHILD_DIED, death.parent, .id2 = death.child});
    }
}

static bool is_earlier(const struct timer *a, const struct timer *b)
{
    return a->due != b->due ? a->due < b->due : a->serial < b->serial;
}

DEFINE_HEAP(timers, struct timer, is_earlier)

/* Adds the timers that will run out, in that order. Of an instance's lifetimes, that is the first.
 */
static void add_timers(struct value_pass *pass, const struct vg3_ofunc *world,
                       const struct timers *timers)
{
    struct write_scratch *scratch = world->write_scratch;
    if ((pass->has_failed |= !ARRAY_RESERVE(scratch->sorted_timers, timers->heap.count))) {
        return;
    }
    struct timer *sorted = scratch->sorted_timers.items;
    size_t count = 0;
    for (size_t at = 0; at < timers->heap.count; at++) {
        sorted[count] = timers->heap.items[at];
        count += !vg3_is_obsolete(world, timers, &sorted[count]);
    }
    timers_sort(sorted, count);
    const bool are_lifetimes = timers == &world->clock->lifetimes;
    const struct owner owner = owner_named(are_lifetimes ? "lifetime" : "timer");
    for (size_t at = 0, position = 0; at < count; at++) {
        const struct vg3_ofunc_object *object =
            are_lifetimes ? find_listed(world, sorted[at].id) : NULL;
        if (object && instance_of(object)->is_counted) {
            continue;
        }
        if (object) {
            instance_of(object)->is_counted = true;
        }
        begin_item(pass, owner, position++);
        add_number(pass, 0, "due", (int64_t)(sorted[at].due + 1),
                   ALWAYS); /* the step count after it */
        add_number(pass, 1, "id", sorted[at].id, UNLESS_ZERO);
        add_number(pass, 2, "tag", sorted[at].tag, UNLESS_ZERO);
        end_subject(pass);
    }
    for (size_t at = 0; are_lifetimes && at < count; at++) {
        const struct vg3_ofunc_object *object = find_listed(world, sorted[at].id);
        if (object) {
            instance_of(object)->is_counted = false;
        }
    }
}

/* Recordings hold the digests of samples, so which instances those have must never change. */
enum { MOST_UNSAMPLED = 1024, SAMPLE_SIZE = 128, IDS_IN_RUN = 32 };

static bool is_sampled(const struct type *type)
{
    return type->instance_count > MOST_UNSAMPLED && !type->functions.f_run &&
           !type->functions.moves;
}

/* The runs of ids take turns: a step has one in so many, which is a power of two. */
static uint32_t sample_period(const struct registry *registry)
{
    size_t count = 0;
    for (size_t at = 0; at < registry->registered.count; at++) {
        const struct type *type = registry->registered.items[at];
        count += is_sampled(type) ? type->instance_count : 0;
    }
    uint32_t period = 1;
    while (count / period / 2 >= SAMPLE_SIZE) {
        period *= 2;
    }
    return period;
}

/* The first position with at least that id, or the count. The list is not empty. */
static size_t first_position_from(const struct instance_list *list, uint64_t id)
{
    size_t first = 0;
    for (size_t span = list->ids.count; span > 1; span -= span / 2) {
        first += list->ids.items[first + span / 2] < id ? span / 2 : 0;
    }
    return first + (list->ids.items[first] < id);
}

static void add_sample(struct value_pass *pass, const struct vg3_ofunc *world, uint32_t period)
{
    for (size_t at = 0; at < world->registry->registered.count; at++) {
        const struct type *type = world->registry->registered.items[at];
        for (const struct vg3_ofunc_object *object = is_sampled(type) ? NULL : type->oldest; object;
             object = instance_of(object)->newer) {
            add_instance(pass, object);
        }
    }
    const struct instance_list *list = world->instances;
    for (size_t at = 0; at < list->ids.count;) {
        const uint64_t run = list->ids.items[at] / IDS_IN_RUN;
        const uint64_t runs_to_skip = (world->clock->step_count - run) & (period - 1);
        const struct vg3_ofunc_object *object = list->objects.items[at];
        if (runs_to_skip > 0) {
            at = first_position_from(list, (run + runs_to_skip) * IDS_IN_RUN);
            continue;
        }
        if (object && is_sampled(type_of(object))) {
            add_instance(pass, object);
        }
        at++;
    }
}

static void add_all(struct value_pass *pass, const struct vg3_ofunc *world, uint32_t period)
{
    const struct instance_list *list = world->instances;
    add_world(pass, world);
    if (period > 1) {
        add_sample(pass, world, period);
    }
    for (size_t at = 0; period == 1 && at < list->objects.count; at++) {
        if (list->objects.items[at]) {
            add_instance(pass, list->objects.items[at]);
        }
    }
    add_events(pass, world->events);
    add_timers(pass, world, &world->clock->timers);
    add_timers(pass, world, &world->clock->lifetimes);
}

int vg3_visit_values(struct vg3_ofunc *world, const char *call, int64_t id, value_visitor *visit,
                     void *context, struct value_sums *sums)
{
    if (!vg3_check_idle(world, call) || !vg3_apply_component_changes(world->components)) {
        return -1;
    }
    const struct vg3_ofunc_object *object = id > 0 ? find_listed(world, (uint32_t)id) : NULL;
    if (id > 0 && !object) {
        return FAIL(IS_DEAD((uint32_t)id));
    }
    struct value_pass pass = {.visit = visit, .context = context};
    enter_callback(world);
    if (object) {
        add_instance(&pass, object);
    } else {
        add_all(&pass, world, id == SAMPLE_OF_WORLD ? sample_period(world->registry) : 1);
    }
    leave_callback(world);
    free(pass.text.items);
    *sums = pass.sums;
    return pass.has_failed ? -1 : 0;
}

void vg3_label_value(const struct vg3_value *value, char *text, size_t size)
{
    if (value->id) {
        (void)snprintf(text, size, "%s %u: %s is %s", value->owner, value->id, value->name,
                       value->text);
    } else {
        (void)snprintf(text, size, "%s %s is %s", value->owner, value->name, value->text);
    }
}
