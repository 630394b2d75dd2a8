#include "core/objects/component_layouts.h"

#include <stdio.h>

#include "core/base/mix.h"
#include "core/objects/convert.h"

struct component *vg3_add_component(struct components *components, const char *name)
{
    if (components->by_name.entries.count == VGAG3_MAX_COMPONENTS) {
        return FAIL_NULL(ENOSPC, "\"%s\" is one component too many; use at most %d", name,
                         VGAG3_MAX_COMPONENTS);
    }
    struct component *component = vg3_name_add(&components->by_name, name, sizeof *component);
    if (component) {
        component->number = (int)components->by_name.entries.count - 1;
        component->key = key_of_name(name);
        components->by_number[component->number] = component;
    }
    return component;
}

void vg3_remove_components(struct components *components, size_t count)
{
    while (components->by_name.entries.count > count) {
        struct component *newest = components->by_number[components->by_name.entries.count - 1];
        layout_free(&newest->layout);
        vg3_name_remove(&components->by_name, newest->name);
    }
}

void vg3_expect_new_layouts(struct components *components)
{
    components->was_reloaded = true;
    /* New code may be loaded at the same address. */
    for (size_t at = 0; at < components->by_name.entries.count; at++) {
        components->by_number[at]->members = NULL;
    }
}

void vg3_note_conversion(struct components *components, struct component *component,
                         const struct layout *a, const struct layout *b)
{
    if (a->size != b->size && MIN(a->size, b->size) > 0 && !(is_described(a) && is_described(b))) {
        component->doubt = KEPT_FIRST_BYTES;
        components->has_doubts = true;
    }
}

const char *VG3_component_warning(struct vg3_ofunc *ofstruct)
{
    struct components *components = check_world(ofstruct) ? ofstruct->components : NULL;
    for (size_t at = 0; components && components->has_doubts; at++) {
        struct component *component =
            at < components->by_name.entries.count ? components->by_number[at] : NULL;
        components->has_doubts = component != NULL;
        if (component && component->doubt != NO_DOUBT) {
            (void)snprintf(
                components->warning, sizeof components->warning, "the component \"%s\" %s",
                component->name,
                component->doubt == CLAMPED
                    ? "has a field that is now too narrow, and got the nearest values that fit"
                    : "has a new size and no description, so its first bytes were kept; describe "
                      "it with VGAG3_STRUCT to keep its fields by name");
            component->doubt = NO_DOUBT;
            return components->warning;
        }
    }
    return NULL;
}

/* A change of layout goes through all of a component's data twice. The first time, it puts a new
 * block for each old one on the list of retired data. The second, which cannot fail, it converts
 * the data and swaps the two. */
struct relayout {
    struct components *components;
    struct component *component;
    size_t next_block;
    bool is_swapping;
};

/* Returns the block to use from now on, or NULL without memory. It has a head of `head` bytes, and
 * room for `capacity` rows. */
static void *renew_block(struct relayout *relayout, void *block, size_t head, size_t rows,
                         size_t capacity)
{
    struct components *components = relayout->components;
    const struct layout *old = &relayout->component->layout;
    const struct layout *new = &components->asked;
    if (!relayout->is_swapping) {
        void *fresh =
            ARRAY_ROOM(components->retired) ? calloc(capacity, head + MAX(new->size, 1)) : NULL;
        if (!fresh) {
            return FAIL_NULL(NO_MEMORY);
        }
        ARRAY_PUSH(components->retired, fresh);
        return block;
    }
    char *fresh = memcpy(components->retired.items[relayout->next_block], block, head);
    components->retired.items[relayout->next_block++] = block;
    for (size_t row = 0; row < rows; row++) {
        vg3_note_conversion(components, relayout->component, old, new);
        if (vg3_convert(new, fresh + head + row * new->size, old,
                        (char *)block + head + row * old->size)) {
            relayout->component->doubt = CLAMPED;
            components->has_doubts = true;
        }
    }
    return fresh;
}

static bool renew_blocks(struct relayout *relayout)
{
    const struct components *components = relayout->components;
    const int number = relayout->component->number;
    for (size_t at = 0; at < components->tables.all.count; at++) {
        struct table *table = components->tables.all.items[at];
        if (table->set >> number & 1) {
            void *column =
                renew_block(relayout, table->columns[number], 0, table->count, table->capacity);
            if (!column) {
                return false;
            }
            if (relayout->is_swapping && !is_allocated(table, table->columns[number])) {
                components->retired.items[relayout->next_block - 1] = NULL;
            }
            table->columns[number] = column;
        }
    }
    for (size_t at = 0; at < components->changes.count; at++) {
        for (struct addition **link = &components->changes.items[at].additions; *link;
             link = &(*link)->next) {
            struct addition *addition = (*link)->component == number
                                            ? renew_block(relayout, *link, sizeof **link, 1, 1)
                                            : *link;
            if (!addition) {
                return false;
            }
            *link = addition;
        }
    }
    return true;
}

/* Gives a component the layout that was asked for. */
static bool change_layout(struct components *components, struct component *component)
{
    struct relayout relayout = {components, component, components->retired.count, false};
    const bool is_ready = renew_blocks(&relayout);
    if (is_ready) {
        relayout.is_swapping = true;
        renew_blocks(&relayout);
        swap_layouts(&component->layout, &components->asked);
    }
    /* Unless another iteration is under way, ending this one frees the retired data. */
    components->iterations++;
    vg3_end_iteration(components);
    return is_ready;
}

/* Whether a component is known to be what is asked for, without a look at each field. */
static bool is_surely(const struct component *component, size_t size, const struct vg3_field *type)
{
    const struct layout *layout = &component->layout;
    if (!type || layout->size != size) {
        return layout->size == size;
    }
    return type->members ? type->members == component->members
                         : is_described(layout) && layout->fields.items->kind == type->kind;
}

static struct component *register_component(struct vg3_ofunc *world, const char *name, size_t size,
                                            const struct vg3_field *type)
{
    struct components *components = world->components;
    if (!vg3_check_name("name", name)) {
        return NULL;
    }
    if (size > VGAG3_MAX_STATE_SIZE) {
        return FAIL_NULL(EINVAL, "the component \"%s\" is too large; keep it within %d bytes", name,
                         VGAG3_MAX_STATE_SIZE);
    }
    if (!vg3_layout_describe(&components->asked, name, size, type)) {
        return NULL;
    }
    struct component *component = name_map_find(&components->by_name, name);
    if (!component) {
        if (!(component = vg3_add_component(components, name))) {
            return NULL;
        }
        swap_layouts(&component->layout, &components->asked);
    } else if (!vg3_layouts_equal(&component->layout, &components->asked)) {
        const struct layout *layout = &component->layout;
        if (component->is_claimed && !components->was_reloaded &&
            (layout->size != size || is_described(layout))) {
            return FAIL_NULL(EEXIST,
                             "the component \"%s\" of %lu bytes has another size or other fields; "
                             "give the new one another name",
                             name, (unsigned long)layout->size);
        }
        vg3_wake_all(world);
        /* A restore prepares its tables for the layouts as they are. */
        if (!check_unlocked(world) || !change_layout(components, component)) {
            return NULL;
        }
    }
    component->members = type ? type->members : NULL;
    return component;
}

static int claim(struct vg3_ofunc *world, const char *name, size_t size,
                 const struct vg3_field *type)
{
    if (!check_world(world)) {
        return -1;
    }
    if (!name) {
        return FAIL(IS_NULL("name"));
    }
    struct component *component = name_map_find(&world->components->by_name, name);
    if (UNLIKELY(!component || !is_surely(component, size, type)) &&
        !(component = register_component(world, name, size, type))) {
        return -1;
    }
    component->is_claimed = true;
    return component->number;
}

int VG3_component(struct vg3_ofunc *ofstruct, const char *name, size_t size)
{
    return claim(ofstruct, name, size, NULL);
}

int VG3_component_as(struct vg3_ofunc *ofstruct, const char *name, const struct vg3_field *type)
{
    return type && type->declarator ? claim(ofstruct, name, type->size, type)
                                    : FAIL(IS_NULL("type"));
}
