/* Where the entries of a type are stored.
 *
 * A quadtree costs time on each update, and saves time on each search. So every few updates of each
 * entry, a layer compares the two; and a flat array goes into the quadtree as soon as its scans
 * have cost more than that would have. A second quadtree costs all who search it, so a type moves
 * there only once its searches keep finding its own instances, which it has no pair with. */
#include "core/space/layer.h"

#include "core/space/grid_list.h"

enum {
    /* Smaller layers are always shared. One that has a map gains more from a flat array. */
    CROWD = 256,
    CROWD_WITH_MAP = 32,
    UPDATES_PER_REVIEW = 4,
    LONGEST_TRIAL_WAIT = 4096, /* reviews */
    /* Costs, in entries of a flat scan. */
    SEARCH_COST = 64, /* what a sorted array adds to a search */
    UPDATE_COST = 24,
    INSERT_COST = 64
};

void vg3_find_unshared_partners(struct layer *layer)
{
    layer->has_unshared_partners = layer->is_indexed || layer->partners.state != NOT_INDEXED;
    for (const struct layer *other = layer->tree->unshared; other; other = other->next_unshared) {
        layer->has_unshared_partners |= pair_of(layer->type, other->type) != NULL;
    }

    layer->is_all_shared = layer->storage == SHARED_QUADTREE && !layer->has_unshared_partners;
    layer->is_mostly_alone = layer->is_all_shared && !layer->is_among_others;
    layer->slot_limit = layer->meets_cells ? 0 : layer->is_all_shared ? 2 : MAX_SLOTS + 1;
}

void vg3_find_indexes(struct layer *layer)
{
    layer->is_indexed = false;
    for (const struct index_part *part = layer->index_parts; part; part = part->next) {
        layer->is_indexed |= part->is_used;
    }
    for (const struct layer *other = layer->tree->with_maps; other; other = other->map.next) {
        layer->is_indexed |= pair_of(other->type, layer->type) != NULL;
    }
    vg3_find_unshared_partners(layer);
}

static void find_cell_partners(struct layer *layer)
{
    const struct grids *grids = layer->type->world->grids;
    layer->meets_cells = false;
    for (size_t at = 0; layer->tree->grids && at < grids->by_type.count; at++) {
        const struct cell_type *other = grids->by_type.items[at];
        layer->meets_cells |= other && other->kinds > 0 && pair_of(layer->type, other->type);
    }
    vg3_find_unshared_partners(layer);
}

void vg3_give_grids(struct vg3_quadtree *tree, const struct grids *grids)
{
    const bool had_grids = tree->grids != NULL;
    tree->grids = grids;
    tree->only_grid = grids && grid_count(grids) == 1 ? grid_at(grids, 0) : NULL;
    for (size_t at = 0; (had_grids || grids) && at < tree->layers.count; at++) {
        if (tree->layers.items[at]) {
            find_cell_partners(tree->layers.items[at]);
        }
    }
}

void vg3_relink_layers(struct vg3_quadtree *tree)
{
    tree->unshared = NULL;
    for (size_t at = 0; at < tree->layers.count; at++) {
        struct layer *layer = tree->layers.items[at];
        if (layer && layer->storage != SHARED_QUADTREE) {
            layer->next_unshared = tree->unshared;
            tree->unshared = layer;
        }
    }
    for (size_t at = 0; at < tree->layers.count; at++) {
        if (tree->layers.items[at]) {
            vg3_find_unshared_partners(tree->layers.items[at]);
        }
    }
}

/* How often anything has searched for a layer's entries. */
static uint64_t searches_for(const struct layer *layer)
{
    const struct vg3_quadtree *tree = layer->tree;
    uint64_t searches = 0;
    for (enum purpose purpose = 0; purpose < PURPOSES; purpose++) {
        searches += tree->everything[purpose].queries + layer->alone[purpose].queries;
    }
    for (size_t at = 0; at < category_selection_count(tree); at++) {
        const struct selection *selection = &tree->by_categories[at];
        searches += selects(selection, layer->type) ? selection->queries : 0;
    }
    for (size_t at = 0; at < MIN(tree->layers.count, layer->type->pairs.count); at++) {
        const struct layer *other = tree->layers.items[at];
        if (other && pair_of(layer->type, other->type)) {
            searches += layer_searches(other);
        }
    }
    return searches;
}

static void begin_period(struct layer *layer)
{
    layer->moves += layer_updates_in_period(layer);
    layer->changes += layer_updates_in_period(layer);
    layer->review_period = UPDATES_PER_REVIEW * MAX(layer->entries.count, CROWD);
    layer->updates_left = layer->review_period;
    layer->earlier_searches = searches_for(layer);
    layer->scanned = layer->own_finds = layer->same_neighbours = layer->ignored_neighbours = 0;
    layer->own_find_limit = layer->review_period / 16;
}

struct layer *vg3_add_layer(struct vg3_quadtree *tree, struct type *type)
{
    struct layer *layer =
        ARRAY_RESERVE(tree->layers, type->number + 1U) ? malloc(sizeof *layer) : NULL;
    if (!layer) {
        return FAIL_NULL(NO_MEMORY);
    }
    while (tree->layers.count <= type->number) {
        ARRAY_PUSH(tree->layers, NULL);
    }
    *layer = (struct layer){.quadtree = &tree->shared,
                            .type = type,
                            .tree = tree,
                            .partner_tags = UINT64_MAX,
                            .partners = {.tree = tree, .mover = type}};
    layer->alone[FOR_ALL] = layer->alone[FOR_BEST] = (struct selection){.tree = tree, .only = type};
    tree->layers.items[type->number] = layer;
    type->world->grids->rule_changes++;
    vg3_find_indexes(layer);
    find_cell_partners(layer);
    begin_period(layer);
    return layer;
}

void vg3_layer_free(struct layer *layer)
{
    while (layer->index_parts) {
        struct index_part *part = layer->index_parts;
        layer->index_parts = part->next;
        free(part->leaves.items);
        free(part);
    }
    bitmap_free(&layer->map.bitmap);
    free(layer->walkways);
    sorted_boxes_free(&layer->sorted);
    free(layer->boxes.items);
    free(layer->entries.items);
    free(layer);
}

static void flatten(struct layer *layer)
{
    for (size_t at = 0; layer->quadtree && at < layer->entries.count; at++) {
        vg3_quadtree_remove(layer->quadtree, &layer->entries.items[at]->item, AFTER_REMOVAL);
        layer->boxes.items[at] = layer->entries.items[at]->item.box;
    }
    layer->quadtree = NULL;
    layer->storage = FLAT_ARRAY;
}

static void change_storage(struct layer *layer, enum storage storage)
{
    struct vg3_quadtree *tree = layer->tree;
    flatten(layer);
    struct quadtree *quadtree = storage == SEPARATE_QUADTREE ? &tree->separate : &tree->shared;
    if (storage != FLAT_ARRAY && (quadtree->nodes.items || vg3_quadtree_init(quadtree))) {
        layer->quadtree = quadtree;
        layer->storage = storage;
        for (size_t at = 0; layer->quadtree && at < layer->entries.count; at++) {
            if (!vg3_quadtree_insert(quadtree, &layer->entries.items[at]->item, 0)) {
                flatten(layer);
            }
        }
    }
    vg3_relink_layers(tree);
}

void vg3_layer_place(struct entry *entry, uint32_t start_bucket)
{
    struct layer *layer = entry->layer;
    if (!layer->quadtree) {
        layer->boxes.items[entry->in_layer] = entry->item.box;
    } else if (UNLIKELY(!vg3_quadtree_insert(layer->quadtree, &entry->item, start_bucket))) {
        change_storage(layer, FLAT_ARRAY);
    } else if (layer->storage == SHARED_QUADTREE) {
        entry->last_bucket = entry->item.slots[0] / LANE_COUNT;
    }
}

void vg3_layer_relocate(struct entry *entry)
{
    struct quadtree *quadtree = entry->layer->quadtree;
    const uint32_t start_bucket = entry->item.slots[0] / LANE_COUNT;
    vg3_quadtree_remove(quadtree, &entry->item, AFTER_MOVE);
    vg3_layer_place(entry, start_bucket);
}

/* Whether a layer ignores itself and all that is in the separate quadtree. */
static bool can_be_separate(const struct layer *layer)
{
    bool meets_any = pair_of(layer->type, layer->type) != NULL;
    for (const struct layer *other = layer->tree->unshared; other; other = other->next_unshared) {
        meets_any |= other->storage == SEPARATE_QUADTREE && pair_of(layer->type, other->type);
    }
    return !meets_any && layer->entries.count >= CROWD / 2;
}

/* Its entries lie close together, and among those of other types that ignore them. */
static bool is_crowd(const struct layer *layer)
{
    const struct pair *pair = known_pair(layer->type, layer->type);
    return pair && pair->functions.response == VGAG3_CROWD;
}

static uint64_t find_partner_tags(const struct layer *layer)
{
    const struct type *type = layer->type;
    uint64_t tags = 0;
    for (size_t at = 0; at < type->pairs.count; at++) {
        const struct type *other = type->world->registry->types.items[at];
        tags |= (uint64_t)(pair_of(type, other) != NULL) << tag_of(other);
    }
    for (size_t at = 0; at < layer->tree->layers.count; at++) {
        const struct layer *other = layer->tree->layers.items[at];
        if (other && other->storage == SHARED_QUADTREE && other->entries.count > (other == layer) &&
            !(tags >> tag_of(other->type) & 1)) {
            return tags;
        }
    }
    return UINT64_MAX;
}

static bool should_be_flat(struct layer *layer)
{
    const uint64_t searches = searches_for(layer) - layer->earlier_searches;
    const size_t count = layer->entries.count;
    const uint64_t budget = (uint64_t)layer->review_period * UPDATE_COST;
    const size_t least = layer->has_map ? CROWD_WITH_MAP : CROWD;
    if (layer->storage == FLAT_ARRAY) {
        return count >= least / 2 && layer->scanned + searches * SEARCH_COST < budget;
    }
    /* A margin of three keeps a layer from changing back and forth. */
    if (count < least || searches * SEARCH_COST >= budget / 3) {
        return false;
    }
    if (searches < budget / 3 / count) {
        return true;
    }
    /* Only a trial shows whether the searches come in bursts, which one sort serves. */
    if (count < CROWD || is_crowd(layer) || layer->reviews_to_wait-- > 0) {
        return false;
    }
    layer->trial_wait = MIN(4 * layer->trial_wait + 4, LONGEST_TRIAL_WAIT);
    layer->reviews_to_wait = layer->trial_wait;
    return true;
}

void vg3_layer_review(struct layer *layer)
{
    const enum storage storage =
        should_be_flat(layer) ? FLAT_ARRAY
        : (layer->storage == SEPARATE_QUADTREE || is_crowd(layer)) && can_be_separate(layer)
            ? SEPARATE_QUADTREE
            : SHARED_QUADTREE;
    if (storage != layer->storage) {
        change_storage(layer, storage);
    }
    layer->partner_tags = find_partner_tags(layer);
    layer->is_among_others = layer->ignored_neighbours > layer->review_period / 8;
    vg3_find_unshared_partners(layer);
    layer->keeps_neighbours = layer->same_neighbours > layer->review_period / 8;
    begin_period(layer);
}

void vg3_layer_review_scans(struct layer *layer)
{
    const uint64_t count = layer->entries.count;
    const uint64_t updates = layer_updates_in_period(layer);
    if (layer->scanned > updates * UPDATE_COST + count * INSERT_COST) {
        change_storage(layer, SHARED_QUADTREE);
        begin_period(layer);
    }
}

bool vg3_layer_review_own_finds(struct layer *layer)
{
    if (layer->own_finds <= layer->own_find_limit) {
        return false;
    }
    layer->own_find_limit = 2 * layer->own_finds;
    /* Such a find costs a mover about what a second quadtree costs one that searches it. */
    const bool is_better_apart = layer->storage == SHARED_QUADTREE &&
                                 layer->own_finds > searches_for(layer) - layer->earlier_searches &&
                                 can_be_separate(layer);
    if (is_better_apart) {
        change_storage(layer, SEPARATE_QUADTREE);
    }
    return is_better_apart;
}
