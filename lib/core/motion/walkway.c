#include "core/motion/walkway.h"

#include "core/motion/free_move.h"
#include "core/motion/obstacles.h"
#include "core/space/tree_search.h"

enum {
    MOST_REACH = 192,
    LEAST_REACH = 12,
    MOVES_PER_REVIEW = 8, /* for each walker */
    LONGEST_WAIT = 64     /* moves between two searches that find no walkway */
};

ALWAYS_INLINE uint64_t resting_changes(const struct walkways *walkways)
{
    uint64_t changes = 0;
    for (size_t at = 0; at < walkways->resting_count; at++) {
        changes += changes_of(walkways->resting[at]);
    }
    return changes;
}

/* Returns the tags of the partners that have changed since the last call. Types with the same tag
 * count as one. */
static uint64_t find_moving_tags(struct walkways *walkways, const struct layer *layer)
{
    const struct registry *registry = layer->type->world->registry;
    uint64_t changes[TAG_COUNT] = {0};
    uint64_t tags = 0;
    size_t partners = 0;
    for (size_t at = 0; at < layer->type->pairs.count; at++) {
        const struct type *other = registry->types.items[at];
        if (pair_of(layer->type, other)) {
            changes[tag_of(other)] += changes_of(watch_of(layer->tree, other));
            tags |= (uint64_t)(other == layer->type || ++partners > MAX_RESTING) << tag_of(other);
        }
    }
    for (unsigned tag = 0; tag < TAG_COUNT; tag++) {
        tags |= (uint64_t)(changes[tag] != walkways->changes_by_tag[tag]) << tag;
        walkways->changes_by_tag[tag] = changes[tag];
    }
    return tags;
}

/* Works out anew which partners are at rest. */
static void review(struct walkways *walkways, const struct layer *layer, bool is_void)
{
    const struct vg3_ofunc *world = layer->type->world;
    /* What has begun to move must rest for a whole period. */
    const uint64_t moving_tags =
        find_moving_tags(walkways, layer) | (is_void ? walkways->moving_tags : 0);
    if (is_void || moving_tags != walkways->moving_tags) {
        if (++walkways->epoch == 0) {
            memset(walkways->known, 0, walkways->count * sizeof *walkways->known);
            walkways->epoch = 1;
        }
    }
    walkways->moving_tags = moving_tags;
    walkways->has_moving_cells = false;
    walkways->resting_count = 0;
    for (size_t at = 0; at < layer->type->pairs.count; at++) {
        const struct type *other = world->registry->types.items[at];
        if (!pair_of(layer->type, other)) {
            continue;
        }
        if (moving_tags >> tag_of(other) & 1) {
            walkways->has_moving_cells |= cell_type_of(other)->kinds > 0;
        } else {
            walkways->resting[walkways->resting_count++] = watch_of(layer->tree, other);
        }
    }
    walkways->resting_changes = resting_changes(walkways);
    walkways->rule_changes = world->grids->rule_changes;
    walkways->moves_left = MOVES_PER_REVIEW * layer->entries.count;
    walkways->reach = MIN(walkways->reach + walkways->reach / 8, MOST_REACH);
}

ALWAYS_INLINE bool is_up_to_date(const struct walkways *walkways, const struct entry *own)
{
    return walkways->rule_changes == own->tree->world->grids->rule_changes &&
           walkways->resting_changes == resting_changes(walkways);
}

/* Returns a layer's walkways, up to date and with room for all its walkers, or NULL without memory.
 */
static struct walkways *renew_walkways(const struct entry *own)
{
    struct layer *layer = own->layer;
    struct walkways *walkways = layer->walkways;
    const size_t old_count = walkways ? walkways->count : 0;
    if (old_count < layer->entries.count) {
        const size_t count = layer->entries.capacity;
        walkways = realloc(walkways, sizeof *walkways + count * sizeof *walkways->known);
        if (!walkways) {
            return NULL;
        }
        if (old_count == 0) {
            *walkways = (struct walkways){.reach = MOST_REACH};
        }
        memset(walkways->known + old_count, 0, (count - old_count) * sizeof *walkways->known);
        walkways->count = count;
        layer->walkways = walkways;
    }
    const bool is_void = old_count == 0 || !is_up_to_date(walkways, own);
    if (is_void || walkways->moves_left == 0) {
        review(walkways, layer, is_void);
    }
    return walkways;
}

static bool is_no_moving_partner(struct item *item, void *context)
{
    const struct entry *own = context;
    const struct entry *entry = entry_of(item);
    return !(own->layer->walkways->moving_tags >> tag_of(entry->layer->type) & 1) ||
           !obstacle_pair(entry, own->object);
}

static bool meets_no_moving_partner(struct entry *own, vec4 path)
{
    const struct quadtree *quadtree = &own->tree->shared;
    const struct walkways *walkways = own->layer->walkways;
    bool is_clear = !walkways->has_moving_cells && own_buckets_cover(own, path);
    for (unsigned at = 0; is_clear && at < own->item.slot_count; at++) {
        const uint32_t slot = own->item.slots[at];
        const uint64_t lanes = bucket_candidates(quadtree, slot / LANE_COUNT, path);
        is_clear = !lanes_with_tags(quadtree, slot / LANE_COUNT, lanes & ~lane_set_of(slot),
                                    walkways->moving_tags);
    }
    return is_clear ||
           search_near_entry(own->tree, own, own->layer->type, path, is_no_moving_partner, own);
}

/* Moves a walker unless a moving partner is near its way. Returns whether it did. */
static __attribute__((noinline)) bool search_and_move(struct entry *own, int32_t x, int32_t y)
{
    const vec4 box = vec4_load(&own->item.box);
    const vec4 offset = vec4_offset(x, y);
    if (own->layer->walkways->moving_tags &&
        !meets_no_moving_partner(own, vec4_swept(box, offset) + path_margin(MODE_WALK))) {
        return false;
    }
    move_entry(own, box + offset);
    return true;
}

/* For a move that keeps to its walkway by the offset that the floor leaves. */
ALWAYS_INLINE int take_walkway(void *vgame, struct entry *own, struct vg3_motion *motion,
                               struct way way, vec4 offset)
{
    const struct walkways *walkways = own->layer->walkways;
    const struct partners moving = {walkways->moving_tags, walkways->has_moving_cells,
                                    path_margin(MODE_WALK)};
    bool is_near_others = false;
    const bool has_moved = moving.tags && try_move_in_leaf(own, offset, (vec4){0}, true, moving,
                                                           &is_near_others) == MOVED;
    if (!has_moved && !search_and_move(own, offset[X], offset[Y])) {
        return vg3_move_by_velocity(vgame, own, motion, MODE_WALK, motion->nudge);
    }
    /* Whether it lands cannot be predicted, so nothing branches on that. */
    const int32_t unless_landed = -(int32_t)(offset[Y] == way.offset[Y]);
    motion->xremainder = way.remainder[X];
    motion->yremainder = way.remainder[Y] & unless_landed;
    motion->vy &= unless_landed;
    return VGAG3_COLL_RETURN_HALFSTOP & ~unless_landed;
}

/* Whether anything keeps all walkways from being used. An entry that VG3_coll_q_remove has only
 * hidden does not count as a change. */
ALWAYS_INLINE bool needs_stepper(const struct entry *own)
{
    return own->tree->removed || own->tree->world->observer.f_contact;
}

static __attribute__((noinline)) int find_and_walk(void *vgame, struct entry *own,
                                                   struct vg3_motion *motion)
{
    const struct way way = way_of(motion->xremainder + motion->vx, motion->yremainder + motion->vy);
    const bool may_search = !needs_stepper(own) && !own->layer->type->functions.round &&
                            !vec4_any(vec4_near_limits(vec4_load(&own->item.box))) &&
                            MAX(abs(way.offset[X]), abs(way.offset[Y])) <= FIRST_REACH;
    struct walkways *walkways = may_search ? renew_walkways(own) : NULL;
    if (!walkways) {
        return vg3_move_by_velocity(vgame, own, motion, MODE_WALK, motion->nudge);
    }
    walkways->moves_left--;
    struct known_walkway *known = &walkways->known[own->in_layer];
    const uint32_t misses = known->misses += walkways->resting_count > 0;
    /* After one miss it has most often turned at a wall, and is back on its walkway. One that finds
     * none, as on a slope, tries ever less often. */
    const bool is_due = (misses > 1 && (misses & (misses - 1)) == 0) || misses % LONGEST_WAIT == 0;
    if (is_due && walkways->resting_count > 0) {
        const enum walkway_search outcome =
            vg3_find_walkway(&known->walkway, own, (struct vg3_point){way.offset[X], way.offset[Y]},
                             walkways->reach, walkways->moving_tags);
        if (outcome == HAS_WALKWAY) {
            known->epoch = walkways->epoch;
            known->misses = 0;
            return take_walkway(vgame, own, motion, way,
                                offset_on(&known->walkway, &own->item.box, way.offset));
        }
        if (outcome == TOO_CROWDED) {
            walkways->reach = MAX(walkways->reach - walkways->reach / 16 - 1, LEAST_REACH);
        }
    }
    return vg3_move_by_velocity(vgame, own, motion, MODE_WALK, motion->nudge);
}

int vg3_walk(void *vgame, struct entry *own, struct vg3_motion *motion)
{
    struct walkways *walkways = own->layer->walkways;
    if (UNLIKELY(!walkways || own->in_layer >= walkways->count || walkways->moves_left == 0 ||
                 needs_stepper(own) || !is_up_to_date(walkways, own))) {
        return find_and_walk(vgame, own, motion);
    }
    struct known_walkway *known = &walkways->known[own->in_layer];
    const struct way way = way_of(motion->xremainder + motion->vx, motion->yremainder + motion->vy);
    const vec4 offset = offset_on(&known->walkway, &own->item.box, way.offset);
    if (UNLIKELY(known->epoch != walkways->epoch ||
                 !keeps_to(&known->walkway, &own->item.box, offset))) {
        return find_and_walk(vgame, own, motion);
    }
    walkways->moves_left--;
    known->misses = 0;
    return take_walkway(vgame, own, motion, way, offset);
}
