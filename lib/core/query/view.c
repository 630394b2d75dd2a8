/* VG3_query_view: all that a frame may draw, oldest first. The instance list is in that order, so
 * nothing is sorted: either all of it is read, or the tree marks the positions to read. */
#include "common/draw_order.h"
#include "core/query/query.h"
#include "core/space/cell_objects.h"

enum {
    SAMPLES = 32,
    LEAST_SAMPLES_IN_VIEW = 8, /* for a pass through the whole list to beat a search */
    PREFETCH_DISTANCE = 48
};

struct view {
    const struct vg3_ofunc *world;
    struct vg3_quadtree *tree; /* NULL if the world has none yet */
    struct box area;
    struct vg3_seen *seen;
    size_t capacity, count;
    vec4 limits; /* of the area */
};

/* For an instance that the area does not hold. */
static bool is_seen_anywhere(const struct type *type, bool has_rect)
{
    const struct vg3_ofunc_objfunc *functions = &type->functions;
    return is_screen_level(functions->drawlevel) ? functions->f_draw || functions->sprite
                                                 : functions->f_draw && !has_rect;
}

ALWAYS_INLINE void write_seen(struct vg3_seen *seen, const struct vg3_ofunc_object *object,
                              vec4 box, uint32_t id, int position)
{
    vec4_store_rect(&seen->rect, box);
    seen->id = id;
    seen->drawlevel = object->drawlevel;
    seen->type = (int)type_of(object)->registered_at;
    seen->position = position;
}

ALWAYS_INLINE bool is_in_area(const struct view *view, const struct entry *entry)
{
    return entry && !entry->item.is_hidden &&
           !vec4_any(vec4_misses(&entry->item.box, view->limits));
}

/* Fetches the fields that drawing reads. */
ALWAYS_INLINE void prefetch_instance(const struct vg3_ofunc_object *object)
{
    if (LIKELY(object)) {
        __builtin_prefetch(&object->drawlevel);
        __builtin_prefetch(&instance_of(object)->entry.item.box);
        __builtin_prefetch(&instance_of(object)->entry.tree);
    }
}

ALWAYS_INLINE void add_if_seen(struct view *view, const struct vg3_ofunc_object *object, size_t at)
{
    if (UNLIKELY(!object)) {
        return;
    }
    const struct entry *entry = present_entry(view->tree, object);
    if (LIKELY(is_in_area(view, entry)) || is_seen_anywhere(type_of(object), entry)) {
        if (LIKELY(view->count < view->capacity)) {
            const vec4 no_box = {0, 0, -1, -1}; /* whose rectangle is all zero */
            write_seen(&view->seen[view->count], object,
                       LIKELY(entry) ? vec4_load(&entry->item.box) : no_box, id_of(object),
                       (int)at);
        }
        view->count++;
    }
}

/* Adds what is seen among the positions from `first` to before `end`. */
static void add_all(struct view *view, size_t first, size_t end)
{
    struct vg3_ofunc_object *const *objects = view->world->instances->objects.items;
    struct view copy = *view; /* which the compiler can keep in registers */
    for (size_t at = first; at < end; at++) {
        prefetch_instance(objects[MIN(at + PREFETCH_DISTANCE, end - 1)]);
        add_if_seen(&copy, objects[at], at);
    }
    view->count = copy.count;
}

/* The same for those with a bit in `marks`. They lie far apart, so many are fetched at once. */
static void add_marked(struct view *view, const uint64_t *marks, size_t first, size_t end)
{
    enum { AT_ONCE = 64 };
    struct vg3_ofunc_object *const *objects = view->world->instances->objects.items;
    for (size_t word = first / 64; word * 64 < end;) {
        size_t positions[AT_ONCE + 64];
        size_t count = 0;
        for (; word * 64 < end && count < AT_ONCE; word++) {
            for (uint64_t bits = marks[word]; bits; bits &= bits - 1) {
                positions[count] = word * 64 + (size_t)__builtin_ctzll(bits);
                count += positions[count] >= first && positions[count] < end;
            }
        }
        for (size_t at = 0; at < count; at++) {
            prefetch_instance(objects[positions[at]]);
        }
        for (size_t at = 0; at < count; at++) {
            add_if_seen(view, objects[positions[at]], positions[at]);
        }
    }
}

static void add_instances(struct view *view, const uint64_t *marks, size_t first, size_t end)
{
    if (marks) {
        add_marked(view, marks, first, end);
    } else {
        add_all(view, first, end);
    }
}

static void add_cells(struct view *view, const struct grid *grid)
{
    const struct vg3_ofunc_object *holder = find_listed(view->world, grid->holder);
    const bool is_hidden = holder && holder->drawlevel == VGAG3_HIDDEN;
    const struct box cells = cells_under(grid, view->area);
    for (int32_t row = cells.lo[Y]; row <= cells.hi[Y]; row++) {
        for (int32_t column = cells.lo[X]; column <= cells.hi[X]; column++) {
            const uint32_t index = (uint32_t)(row * grid->view.columns + column);
            if (!grid->cells[index]) {
                continue;
            }
            const struct cell_kind *kind = &grid->kinds[grid->cells[index]];
            const int32_t left = pixel_of_cell(grid, X, column);
            const int32_t top = pixel_of_cell(grid, Y, row);
            const vec4 box = vec4_load(&kind->part) + (vec4){left, top, left, top};
            if (vec4_overlaps(&view->area, box) && view->count++ < view->capacity) {
                struct vg3_seen *seen = &view->seen[view->count - 1];
                write_seen(seen, &kind->prototype, box, grid->view.first_id + index, -1);
                seen->drawlevel = is_hidden ? VGAG3_HIDDEN : seen->drawlevel;
            }
        }
    }
}

static bool is_much_in_view(const struct view *view)
{
    const struct instance_list *list = view->world->instances;
    unsigned in_view = 0;
    /* At uneven steps, as levels and spawns come in regular patterns. */
    for (uint32_t sample = 1; sample <= SAMPLES; sample++) {
        const uint64_t share = (uint32_t)(sample * 0x9e3779b9U);
        const struct vg3_ofunc_object *object =
            list->objects.items[share * list->objects.count >> 32];
        in_view += object && is_in_area(view, present_entry(view->tree, object));
    }
    return in_view >= LEAST_SAMPLES_IN_VIEW;
}

static void mark(uint64_t *marks, const struct vg3_ofunc_object *object)
{
    const uint32_t position = instance_of(object)->position;
    marks[position / 64] |= UINT64_C(1) << position % 64;
}

static bool mark_entry(struct item *item, void *marks)
{
    mark(marks, entry_of(item)->object);
    return true;
}

/* Marks a type's instances that are seen wherever they are. Among many walls, the few without a
 * rectangle tend to be the oldest or the newest, so the search comes from both ends. */
static void mark_seen_anywhere(const struct vg3_quadtree *tree, const struct type *type,
                               uint64_t *marks)
{
    if (!is_seen_anywhere(type, false)) {
        return;
    }
    const bool wants_all = is_seen_anywhere(type, true);
    const struct layer *layer = wants_all ? NULL : known_layer(tree, type);
    const bool has_removed = tree->removed && tree->removed->layer == layer;
    size_t left = type->instance_count - (layer ? layer->entries.count - has_removed : 0);
    const struct vg3_ofunc_object *ends[2] = {type->oldest, type->newest};
    for (unsigned end = 0; left > 0; end = !end) {
        const struct vg3_ofunc_object *object = ends[end];
        if (wants_all || !present_entry(tree, object)) {
            mark(marks, object);
            left--;
        }
        ends[end] = end ? instance_of(object)->older : instance_of(object)->newer;
    }
}

/* Returns a bit for each position that may be seen, or NULL if it is best to read them all. */
static uint64_t *find_marks(const struct view *view)
{
    const size_t count = view->world->instances->objects.count;
    uint64_t *marks = view->tree && count > SAMPLES && !is_much_in_view(view)
                          ? calloc(count / 64 + 1, sizeof *marks)
                          : NULL;
    if (marks) {
        uint32_t start_bucket = 0;
        vg3_search_layers(&view->tree->everything[FOR_ALL], &view->area, &start_bucket, mark_entry,
                          marks);
        const struct registry *registry = view->world->registry;
        for (size_t at = 0; at < registry->registered.count; at++) {
            mark_seen_anywhere(view->tree, registry->registered.items[at], marks);
        }
    }
    return marks;
}

static size_t count_older(const struct instance_list *list, uint32_t id)
{
    size_t low = 0;
    for (size_t high = list->ids.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (list->ids.items[middle] < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

int VG3_query_view(struct vg3_ofunc *ofstruct, struct vg3_rect area, struct vg3_seen *seen,
                   int capacity)
{
    if (!check_world(ofstruct) || !vg3_check_capacity("seen", seen, capacity)) {
        return -1;
    }
    if (!rect_is_valid(area, 0)) {
        return vg3_refuse_rect("area", area);
    }
    struct view view = {ofstruct,
                        main_tree(ofstruct),
                        box_of(area),
                        seen,
                        (size_t)capacity,
                        0,
                        vec4_limits(vec4_of(box_of(area)))};
    uint64_t *marks = find_marks(&view);
    size_t next = 0;
    for (size_t at = 0; at < grid_count(ofstruct->grids); at++) {
        const struct grid *grid = grid_at(ofstruct->grids, at);
        if (box_overlaps(grid->box, view.area)) {
            const size_t older = count_older(ofstruct->instances, grid->view.first_id);
            add_instances(&view, marks, next, older);
            add_cells(&view, grid);
            next = older;
        }
    }
    add_instances(&view, marks, next, ofstruct->instances->objects.count);
    free(marks);
    return (int)MIN(view.count, INT32_MAX);
}

static inline struct vg3_ofunc_object *at_position(const struct vg3_ofunc *world, int position)
{
    const struct instance_list *list = world->instances;
    return (size_t)position < list->objects.count ? list->objects.items[position] : NULL;
}

struct vg3_ofunc_object *VG3_seen_object(struct vg3_ofunc *ofstruct, const struct vg3_seen *seen,
                                         const struct vg3_seen *later)
{
    if (!check_world(ofstruct)) {
        return NULL;
    }
    if (UNLIKELY(!seen)) {
        return FAIL_NULL(IS_NULL("seen"));
    }
    const struct vg3_ofunc_object *ahead = later ? at_position(ofstruct, later->position) : NULL;
    if (ahead) {
        prefetch_instance(ahead);
        __builtin_prefetch((const char *)ahead + STATE_OFFSET);
    }
    struct vg3_ofunc_object *object = at_position(ofstruct, seen->position);
    if (UNLIKELY(!object || id_of(object) != seen->id)) {
        object = find_object(ofstruct, seen->id);
    }
    return object && !instance_of(object)->is_dying ? wake(object) : NULL;
}
