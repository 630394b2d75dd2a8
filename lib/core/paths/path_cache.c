#include "core/paths/path_cache.h"

#include "common/heap.h"
#include "core/base/mix.h"
#include "core/events/timers.h"

enum { MAX_TARGET_RECTS = 1 << 16 };

/* Frees a field, and its map unless another has that too. */
static void drop_field(struct path_memory *memory, struct cached_field *cached)
{
    struct path_map *map = cached->field.map;
    vg3_flow_field_free(&cached->field);
    for (size_t at = 0; at < memory->count; at++) {
        map = memory->fields[at].field.map == map ? NULL : map;
    }
    vg3_path_map_free(map);
}

void vg3_path_cache_clear(struct path_cache *cache)
{
    for (size_t at = 0; cache->memory && at < cache->memory->count; at++) {
        drop_field(cache->memory, &cache->memory->fields[at]);
    }
    free(cache->memory);
    cache->memory = NULL;
    cache->dropped_fields++;
}

static inline bool has_goal(const struct cached_field *cached, const struct vg3_goal *goal)
{
    if (goal->oid || cached->target_type) {
        return goal->oid && cached->target_type && !goal->rect_count &&
               is_named(cached->target_type->functions.oid, goal->oid);
    }
    bool is_same = goal->rects && goal->rect_count == cached->field.targets.count;
    for (size_t at = 0; is_same && at < goal->rect_count; at++) {
        const struct vg3_rect rect = rect_of(cached->field.targets.items[at].box);
        is_same = memcmp(&rect, &goal->rects[at], sizeof rect) == 0;
    }
    return is_same;
}

static int check_goal(const struct vg3_goal *goal)
{
    if (goal->oid ? goal->rect_count > 0 : !goal->rects) {
        return FAIL(EINVAL, "the goal has %s; set either its oid or its rects",
                    goal->oid ? "two kinds of target" : "no targets");
    }
    if (goal->rect_count > MAX_TARGET_RECTS) {
        return FAIL(EINVAL, "the goal has %zu rects; give it at most %d", goal->rect_count,
                    MAX_TARGET_RECTS);
    }
    for (size_t at = 0; at < goal->rect_count; at++) {
        if (!rect_is_valid(goal->rects[at], 0)) {
            return vg3_refuse_rect("the goal's rect", goal->rects[at]);
        }
    }
    return 0;
}

/* What a map is made for. */
struct map_key {
    const struct grid *grid;
    int32_t span[2];
    struct type_set walls;
};

static int find_map_key(struct map_key *key, const struct recent_use *use,
                        const struct type *target_type)
{
    const struct vg3_ofunc *world = use->mover->world;
    key->grid = use->grid ? vg3_grid_held_by(world, use->grid) : grid_at(world->grids, 0);
    if (!key->grid || !main_tree(world)) {
        return FAIL(ENOENT, "there is no grid to find a way in; make one with VG3_set_grid, "
                            "even if all its cells are empty");
    }
    for (enum axis axis = X; axis <= Y; axis++) {
        key->span[axis] = (use->size[axis] - 1) / cell_side(key->grid, axis) + 1;
        if (key->span[axis] > VGAG3_MAX_PATH_WIDTH) {
            return FAIL(EINVAL, "the mover is %d cells across; keep it within %d", key->span[axis],
                        VGAG3_MAX_PATH_WIDTH);
        }
    }
    vg3_find_walls(&key->walls, use->mover, target_type, use->walls);
    return 0;
}

static bool is_made_for(const struct path_map *map, const struct map_key *key)
{
    return map && map->grid == key->grid && memcmp(map->span, key->span, sizeof key->span) == 0 &&
           memcmp(&map->walls, &key->walls, sizeof key->walls) == 0;
}

/* The field to use for a new goal. First choice is one of the same map that the last steps did not
 * need, so that a goal whose rectangles move keeps to few. */
static struct cached_field *spare_field(struct path_memory *memory, const struct path_map *map,
                                        const struct grid *grid)
{
    enum { FIELDS_OF_ANY_SIZE = 32, MAX_CELLS_OF_MORE = 1 << 22 };
    const uint64_t step = grid->world->clock->step_count;
    struct cached_field *oldest = memory->fields;
    uint64_t cells = cell_count(grid);
    for (struct cached_field *cached = oldest; cached < memory->fields + memory->count; cached++) {
        if (map && cached->field.map == map && step - cached->last_step > 1) {
            return cached;
        }
        oldest = cached->last_call < oldest->last_call ? cached : oldest;
        cells += cached->field.map ? cell_count(cached->field.map->grid) : 0;
    }
    const size_t limit = cells > MAX_CELLS_OF_MORE ? FIELDS_OF_ANY_SIZE : MAX_FIELDS;
    if (memory->count < limit) {
        return &memory->fields[memory->count++];
    }
    /* Goals that take turns would each need the oldest next, so one too many would miss all. */
    return oldest < memory->fields + limit && step - oldest->last_step > 1
               ? oldest
               : &memory->fields[mix(grid->world->path_cache->calls) % limit];
}

static bool init_field(struct path_memory *memory, struct cached_field *cached,
                       struct path_map *shared, const struct map_key *key)
{
    drop_field(memory, cached);
    memset(memory->recent, 0, sizeof memory->recent);
    struct path_map *map = shared ? shared : vg3_path_map_new(key->grid, key->span, &key->walls);
    if (map && vg3_flow_field_init(&cached->field, map)) {
        return true;
    }
    vg3_path_map_free(shared ? NULL : map);
    return false;
}

static __attribute__((noinline)) struct cached_field *
find_field(struct path_memory *memory, const struct recent_use *use, const struct vg3_goal *goal)
{
    struct vg3_ofunc *world = use->mover->world;
    const struct type *target_type = NULL;
    struct map_key key;
    if (check_goal(goal) < 0 ||
        (goal->oid && !(target_type = type_named(world, "goal->oid", goal->oid))) ||
        find_map_key(&key, use, target_type) < 0) {
        return NULL;
    }
    struct path_map *map = NULL;
    for (size_t at = 0; at < memory->count; at++) {
        struct cached_field *cached = &memory->fields[at];
        if (map ? cached->field.map == map : is_made_for(cached->field.map, &key)) {
            map = cached->field.map;
            if (has_goal(cached, goal)) {
                return cached;
            }
        }
    }
    struct cached_field *cached = spare_field(memory, map, key.grid);
    world->path_cache->dropped_fields += cached->field.map != NULL;
    if (((!map || cached->field.map != map) && !init_field(memory, cached, map, &key)) ||
        !ARRAY_RESERVE(cached->field.targets, goal->rect_count)) {
        return NULL;
    }
    /* The recent uses of this field were for another goal, and so perhaps for other walls. */
    for (size_t at = 0; at < RECENT_COUNT; at++) {
        memory->recent[at].mover =
            memory->recent[at].cached == cached ? NULL : memory->recent[at].mover;
    }
    cached->target_type = target_type;
    if (target_type) {
        cached->target_watch = watch_of(main_tree(world), target_type);
    }
    cached->is_seeded = false;
    cached->field.targets.count = 0;
    for (size_t at = 0; at < goal->rect_count; at++) {
        ARRAY_PUSH(cached->field.targets, (struct target){0, box_of(goal->rects[at])});
    }
    return cached;
}

static bool is_older(const struct target *a, const struct target *b)
{
    return a->id < b->id;
}

DEFINE_HEAP(targets, struct target, is_older)

static bool add_target(struct item *item, void *context)
{
    const struct entry *entry = entry_of(item);
    struct cached_field *cached = context;
    if (entry->layer->type == cached->target_type && entry != entry->tree->removed) {
        ARRAY_PUSH(cached->field.targets, (struct target){entry->id, item->box});
    }
    return true;
}

static __attribute__((noinline)) bool gather_targets(struct cached_field *cached)
{
    struct flow_field *field = &cached->field;
    const struct type *type = cached->target_type;
    const struct layer *layer = known_layer(field->map->tree, type);
    const size_t count = layer ? layer->entries.count : 0;
    if (!ARRAY_RESERVE(field->targets, count + cell_type_of(type)->cells)) {
        return false;
    }
    field->targets.count = 0;
    for (size_t at = 0; at < count; at++) {
        add_target(&layer->entries.items[at]->item, cached);
    }
    if (cell_type_of(type)->cells > 0) {
        vg3_search_cell_types(field->map->tree, type_bit(type), &field->map->grid->box, add_target,
                              cached);
    }
    targets_sort(field->targets.items, field->targets.count);
    return true;
}

static inline bool renew_field(struct cached_field *cached)
{
    struct flow_field *field = &cached->field;
    renew_path_map(field->map);
    const struct type *type = cached->target_type;
    const struct entry *removed = field->map->tree->removed;
    const uint64_t changes = type ? changes_of(cached->target_watch) : 0;
    const uint32_t removed_target =
        UNLIKELY(removed) && removed->layer->type == type ? removed->id : 0;
    if (UNLIKELY(!cached->is_seeded || changes != cached->target_changes ||
                 removed_target != cached->removed_target ||
                 field->edition != field->map->edition)) {
        cached->target_changes = changes;
        cached->removed_target = removed_target;
        cached->is_seeded = (!type || gather_targets(cached)) && vg3_seed_flow_field(field);
    }
    return cached->is_seeded;
}

struct flow_field *vg3_field_for(const struct type *mover, struct box box,
                                 const struct vg3_goal *goal)
{
    const struct vg3_ofunc *world = mover->world;
    struct path_cache *cache = world->path_cache;
    if (UNLIKELY(!cache->memory || cache->rule_changes != world->grids->rule_changes)) {
        vg3_path_cache_clear(cache);
        cache->rule_changes = world->grids->rule_changes;
        if (!(cache->memory = calloc(1, sizeof *cache->memory))) {
            return FAIL_NULL(NO_MEMORY);
        }
    }
    const struct vg3_rect rect = rect_of(box);
    struct recent_use *recent = &cache->memory->recent[mover->number % RECENT_COUNT];
    if (UNLIKELY(recent->mover != mover || recent->size[X] != rect.w || recent->size[Y] != rect.h ||
                 recent->walls != goal->walls || recent->grid != goal->grid ||
                 !has_goal(recent->cached, goal))) {
        struct recent_use use = {mover, {rect.w, rect.h}, goal->walls, goal->grid, NULL};
        if (!(use.cached = find_field(cache->memory, &use, goal))) {
            return NULL;
        }
        *recent = use;
    }
    recent->cached->last_step = world->clock->step_count;
    recent->cached->last_call = ++cache->calls;
    return renew_field(recent->cached) ? &recent->cached->field : NULL;
}
