/* Where the entries of a type live.
 *
 * An index costs on each update and pays on each look. So every few updates of each entry, a layer
 * compares the two; and a flat one is indexed as soon as its scans have cost more than that would
 * have. A second index costs all who look for it, so a crowd moves there only once it gets in its
 * own way. */
#include <stdlib.h>

#include "stepper.h"

enum {
    CROWD = 256, /* smaller layers are always shared */
    UPDATES_PER_REVIEW = 4,
    /* Costs, in entries of a flat scan. */
    SCAN_SETUP_COST = 16,

    UPDATE_COST = 24,
    INDEXING_COST = 64
};

static void find_partners_elsewhere(struct layer *layer)
{
    layer->looks_elsewhere = false;
    for (const struct layer *other = layer->tree->elsewhere; other; other = other->next_elsewhere) {
        layer->looks_elsewhere |= pair_of(layer->type, other->type) != NULL;
    }

    layer->is_self_contained = layer->home == SHARED && !layer->looks_elsewhere;
}

static void relink_layers(struct vg3_quadtree *tree)
{
    tree->elsewhere = NULL;
    for (size_t at = 0; at < tree->layers.count; at++) {
        struct layer *layer = tree->layers.items[at];
        if (layer && layer->home != SHARED) {
            layer->next_elsewhere = tree->elsewhere;
            tree->elsewhere = layer;
        }
    }
    for (size_t at = 0; at < tree->layers.count; at++) {
        if (tree->layers.items[at]) {
            find_partners_elsewhere(tree->layers.items[at]);
        }
    }
}

void vg3_pairs_changed(struct vg3_ofunc *world)
{
    for (struct vg3_quadtree *tree = world->trees; tree; tree = tree->next) {
        if (tree->elsewhere) {
            relink_layers(tree);
        }
    }
    for (struct move *move = world->moves; move; move = move->outer) {
        move->is_stale = true;
    }
}

/* How often anything has looked for a layer's entries. */
static uint64_t looks_at(const struct layer *layer)
{
    const struct vg3_quadtree *tree = layer->tree;
    uint64_t looks = tree->queries + layer->queries;
    for (size_t at = 0; at < MIN(tree->layers.count, layer->type->pairs.count); at++) {
        const struct layer *other = tree->layers.items[at];
        if (other && pair_of(layer->type, other->type)) {
            looks += other->moves + (other->review_period - other->updates_left);
        }
    }
    return looks;
}

static void begin_period(struct layer *layer)
{
    layer->moves += layer->review_period - layer->updates_left;
    layer->review_period = UPDATES_PER_REVIEW * MAX(layer->entries.count, CROWD);
    layer->updates_left = layer->review_period;
    layer->earlier_looks = looks_at(layer);
    layer->scanned = layer->strangers = 0;
    layer->stranger_limit = layer->review_period / 16;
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
    *layer = (struct layer){.index = &tree->shared, .type = type, .tree = tree};
    tree->layers.items[type->number] = layer;
    find_partners_elsewhere(layer);
    begin_period(layer);
    return layer;
}

void vg3_layer_free(struct layer *layer)
{
    free(layer->boxes.items);
    free(layer->entries.items);
    free(layer);
}

static void flatten(struct layer *layer)
{
    for (size_t at = 0; layer->index && at < layer->entries.count; at++) {
        vg3_index_remove(layer->index, layer->entries.items[at], AFTER_REMOVAL);
        layer->boxes.items[at] = layer->entries.items[at]->box;
    }
    layer->index = NULL;
    layer->home = FLAT;
}

static void rehome(struct layer *layer, enum home home)
{
    struct vg3_quadtree *tree = layer->tree;
    flatten(layer);
    struct index *index = home == APART ? &tree->apart : &tree->shared;
    if (home != FLAT && (index->nodes.items || vg3_index_init(index))) {
        layer->index = index;
        layer->home = home;
        for (size_t at = 0; layer->index && at < layer->entries.count; at++) {
            if (!vg3_index_insert(index, layer->entries.items[at], 0)) {
                flatten(layer);
            }
        }
    }
    relink_layers(tree);
}

void vg3_layer_place(struct entry *entry, uint32_t hint)
{
    struct layer *layer = entry->layer;
    if (!layer->index) {
        layer->boxes.items[entry->in_layer] = entry->box;
    } else if (UNLIKELY(!vg3_index_insert(layer->index, entry, hint))) {
        rehome(layer, FLAT);
    } else if (layer->home == SHARED) {
        entry->hint = entry->places[0] / LANE_COUNT;
    }
}

void vg3_layer_relocate(struct entry *entry)
{
    struct index *index = entry->layer->index;
    const uint32_t hint = entry->places[0] / LANE_COUNT;
    vg3_index_remove(index, entry, AFTER_MOVE);
    vg3_layer_place(entry, hint);
}

/* Whether a layer ignores itself and all that is apart. */
static bool can_live_apart(const struct layer *layer)
{
    bool meets_any = pair_of(layer->type, layer->type) != NULL;
    for (const struct layer *other = layer->tree->elsewhere; other; other = other->next_elsewhere) {
        meets_any |= other->home == APART && pair_of(layer->type, other->type);
    }
    return !meets_any && layer->entries.count >= CROWD / 2;
}

void vg3_layer_review(struct layer *layer)
{
    const uint64_t looks = looks_at(layer) - layer->earlier_looks;
    const size_t count = layer->entries.count;
    /* A margin of three keeps a layer from going to and fro. */
    const uint64_t budget =
        (uint64_t)layer->review_period * UPDATE_COST / (layer->home == FLAT ? 1 : 3);
    const bool is_flat_cheaper =
        count >= (layer->home == FLAT ? CROWD / 2 : CROWD) && looks < budget / count;
    const enum home home = is_flat_cheaper                                 ? FLAT
                           : layer->home == APART && can_live_apart(layer) ? APART
                                                                           : SHARED;
    if (home != layer->home) {
        rehome(layer, home);
    }
    begin_period(layer);
}

void vg3_layer_book_scan(struct layer *layer)
{
    const uint64_t count = layer->entries.count;
    const uint64_t updates = layer->review_period - layer->updates_left;
    layer->scanned += count + SCAN_SETUP_COST;
    if (layer->scanned > updates * UPDATE_COST + count * INDEXING_COST) {
        rehome(layer, SHARED);
        begin_period(layer);
    }
}

void vg3_layer_weigh_strangers(struct layer *layer)
{
    /* A stranger costs a mover about what a second index costs one that looks for it. */
    if (layer->home == SHARED && layer->strangers > looks_at(layer) - layer->earlier_looks &&
        can_live_apart(layer)) {
        rehome(layer, APART);
    }
    layer->stranger_limit = 2 * layer->strangers;
}
