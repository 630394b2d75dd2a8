#include "core/space/selection.h"

/* Costs, in entries that a search finds in vain. */
enum {
    INSERT_COST = 24,
    UPDATE_COST = 16,
    REVIEW_COST = 64,
    LAYER_COST = 4 /* of a review, for each layer */
};

enum {
    LEAST_TRIAL = 32,        /* searches */
    SEARCHES_PER_WASTE = 16, /* between two trials, which so add next to nothing to a search */
    LEAST_UPDATES = 256      /* between two checks of what the updates cost */
};

/* What a search may cost more in an index than in a quadtree. It is deeper, and its nodes are less
 * likely to be in the cache. */
static uint64_t search_cost(const struct selection *selection)
{
    const uint64_t depth = 64 - (uint64_t)__builtin_clzll((uint64_t)selection->count | 1);
    return 2 + depth * depth / 8;
}

static uint64_t trial_length(const struct selection *selection)
{
    return LEAST_TRIAL + selection->count + selection->tree->layers.count;
}

static struct layer *mover_layer(const struct selection *selection)
{
    return selection->mover ? known_layer(selection->tree, selection->mover) : NULL;
}

static uint64_t searches_of(const struct selection *selection)
{
    return selection->mover ? layer_searches(mover_layer(selection)) : selection->queries;
}

uint64_t vg3_count_selection(struct selection *selection)
{
    const struct vg3_quadtree *tree = selection->tree;
    uint64_t changes = 0;
    selection->count = 0;
    for (size_t at = 0; at < tree->layers.count; at++) {
        const struct layer *layer = tree->layers.items[at];
        if (layer && selects(selection, layer->type)) {
            selection->count += layer->entries.count;
            changes += layer_changes(layer);
        }
    }
    return changes;
}

/* A layer's part in a selection's index, whether that is in use or not; or NULL. */
static struct index_part *part_of(const struct layer *layer, const struct selection *selection)
{
    struct index_part *part = layer->index_parts;
    while (part && part->selection != selection) {
        part = part->next;
    }
    return part;
}

static void begin_counting(struct selection *selection, enum selection_state state)
{
    selection->state = state;
    selection->earlier_changes = vg3_count_selection(selection);
    selection->earlier_searches = searches_of(selection);
    selection->waste = 0;
    selection->waste_limit = REVIEW_COST + LAYER_COST * (int64_t)selection->tree->layers.count;
    selection->searches_left = UINT64_MAX;
}

/* The memory stays, so that a game in which an index comes and goes stops allocating. */
static void drop_index(struct selection *selection)
{
    const struct vg3_quadtree *tree = selection->tree;
    box_tree_clear(&selection->index);
    begin_counting(selection, NOT_INDEXED);
    selection->holder = NULL;
    for (struct selection *other = tree->ever_indexed; other; other = other->next_ever_indexed) {
        if (other->holder == selection) {
            drop_index(other);
        }
    }
    for (size_t at = 0; at < tree->layers.count; at++) {
        struct layer *layer = tree->layers.items[at];
        struct index_part *part = layer ? part_of(layer, selection) : NULL;
        if (part) {
            part->is_used = false;
            part->leaves.count = 0;
        }
        if (part || (layer && layer->type == selection->mover)) {
            vg3_find_indexes(layer);
        }
    }
}

/* Inserts the entries of a layer that are not in the index yet. Returns false without memory. */
static bool fill_part(struct index_part *part, const struct layer *layer)
{
    if (!ARRAY_RESERVE(part->leaves, layer->entries.count)) {
        return false;
    }
    while (part->leaves.count < layer->entries.count) {
        struct entry *entry = layer->entries.items[part->leaves.count];
        const uint32_t leaf = vg3_box_tree_insert(&part->selection->index, &entry->item, entry->id);
        if (!leaf) {
            return false;
        }
        ARRAY_PUSH(part->leaves, leaf);
    }
    return true;
}

static bool agree_on(const struct selection *one, const struct selection *other,
                     const struct layer *layer)
{
    return !layer || selects(one, layer->type) == selects(other, layer->type);
}

/* Another selection that has the same types and holds an index of them, or else the same one. */
static struct selection *find_holder(struct selection *selection)
{
    const struct vg3_quadtree *tree = selection->tree;
    for (struct selection *other = tree->ever_indexed; other; other = other->next_ever_indexed) {
        size_t at = 0;
        while (other->holder == other && at < tree->layers.count &&
               agree_on(selection, other, tree->layers.items[at])) {
            at++;
        }
        if (other->holder == other && at == tree->layers.count) {
            return other;
        }
    }
    return selection;
}

/* Adds a layer, which may be NULL, to an index if it belongs there. Returns false without memory,
 * or if a shared index cannot serve both selections any more. */
static bool add_if_selected(struct selection *selection, struct layer *layer)
{
    if (selection->holder != selection) {
        return agree_on(selection, selection->holder, layer);
    }
    if (!layer || !selects(selection, layer->type)) {
        return true;
    }
    struct index_part *part = part_of(layer, selection);
    if (!part) {
        part = malloc(sizeof *part);
        if (!part) {
            return false;
        }
        *part = (struct index_part){.selection = selection, .next = layer->index_parts};
        layer->index_parts = part;
    }
    part->is_used = true;
    vg3_find_indexes(layer);
    return fill_part(part, layer);
}

/* Begins a time of using the index, after so many searches of the layers. */
static void use_index(struct selection *selection, uint64_t searches)
{
    const uint64_t waste = (uint64_t)selection->waste;
    selection->saving = waste / MAX(searches, 1);
    begin_counting(selection, INDEXED);
    selection->waste_limit = INT64_MAX;
    selection->searches_left = SEARCHES_PER_WASTE * waste;
    selection->updates = 0;
}

static void build_index(struct selection *selection, uint64_t searches)
{
    struct vg3_quadtree *tree = selection->tree;
    if (!selection->was_ever_indexed) {
        selection->was_ever_indexed = true;
        selection->next_ever_indexed = tree->ever_indexed;
        tree->ever_indexed = selection;
    }
    use_index(selection, searches);
    selection->holder = find_holder(selection);
    for (size_t at = 0; at < tree->layers.count; at++) {
        if (!add_if_selected(selection, tree->layers.items[at])) {
            drop_index(selection);
            return;
        }
    }
    if (selection->mover) {
        vg3_find_unshared_partners(mover_layer(selection));
    }
}

static void consider_index(struct selection *selection)
{
    struct layer *mover = mover_layer(selection);
    /* A crowd that only finds itself is better off in the separate quadtree, so that goes first. */
    if (mover && vg3_layer_review_own_finds(mover)) {
        begin_counting(selection, NOT_INDEXED);
        return;
    }
    const uint64_t changes = vg3_count_selection(selection) - selection->earlier_changes;
    const uint64_t searches = searches_of(selection) - selection->earlier_searches;
    const int64_t gain =
        selection->waste - (int64_t)(searches * search_cost(selection) + changes * UPDATE_COST);
    if (gain < 0) {
        begin_counting(selection, NOT_INDEXED);
    } else if ((uint64_t)gain >
               selection->count * INSERT_COST + (mover ? mover->entries.count : 0)) {
        build_index(selection, searches);
    } else {
        selection->waste_limit =
            selection->waste + REVIEW_COST + LAYER_COST * (int64_t)selection->tree->layers.count;
    }
}

void vg3_review_selection(struct selection *selection)
{
    if (selection->state == NOT_INDEXED) {
        consider_index(selection);
    } else if (selection->state == INDEXED) {
        begin_counting(selection, ON_TRIAL);
        selection->updates = 0;
        selection->searches_left = trial_length(selection);
        /* Half of what earns an index keeps it, so that it does not come and go. */
        selection->waste_limit = (int64_t)(trial_length(selection) * search_cost(selection) / 2);
    } else if (selection->waste > selection->waste_limit) {
        use_index(selection, searches_of(selection) - selection->earlier_searches);
    } else {
        drop_index(selection);
    }
}

/* Drops an index whose updates cost over twice what it saves. */
static void count_update(struct selection *selection)
{
    if (LIKELY(++selection->updates < LEAST_UPDATES + 4 * selection->count + selection->saving)) {
        return;
    }
    const uint64_t searches = searches_of(selection) - selection->earlier_searches;
    if (2 * searches * selection->saving < selection->updates * UPDATE_COST) {
        drop_index(selection);
    } else {
        selection->earlier_searches += searches;
        selection->updates = 0;
    }
}

struct selection *vg3_select_categories(struct vg3_quadtree *tree, uint32_t categories,
                                        enum purpose purpose)
{
    for (size_t at = 0; at < category_selection_count(tree); at++) {
        if (tree->by_categories[at].categories == categories &&
            tree->by_categories[at].purpose == purpose) {
            return &tree->by_categories[at];
        }
    }
    struct selection *selection =
        &tree->by_categories[tree->category_selections_made++ % MAX_CATEGORY_SELECTIONS];
    selection->tree = tree;
    selection->categories = categories;
    selection->purpose = purpose;
    drop_index(selection);
    return selection;
}

void vg3_index_new_entry(struct entry *entry)
{
    struct layer *layer = entry->layer;
    if (!layer->has_had_entries) {
        layer->has_had_entries = true;
        for (struct selection *selection = layer->tree->ever_indexed; selection;
             selection = selection->next_ever_indexed) {
            if (selection->state != NOT_INDEXED && !add_if_selected(selection, layer)) {
                drop_index(selection);
            }
        }
    }
    for (struct index_part *part = layer->index_parts; part; part = part->next) {
        if (part->is_used) {
            fill_part(part, layer) ? count_update(part->selection) : drop_index(part->selection);
        }
    }
}

void vg3_index_moved_entry(const struct entry *entry)
{
    for (const struct index_part *part = entry->layer->index_parts; part; part = part->next) {
        if (part->is_used) {
            vg3_box_tree_update(&part->selection->index, part->leaves.items[entry->in_layer]);
            count_update(part->selection);
        }
    }
}

void vg3_unindex_entry(const struct entry *entry)
{
    for (struct index_part *part = entry->layer->index_parts; part; part = part->next) {
        if (part->is_used) {
            uint32_t *leaf = &part->leaves.items[entry->in_layer];
            vg3_box_tree_remove(&part->selection->index, *leaf);
            *leaf = part->leaves.items[--part->leaves.count];
            count_update(part->selection);
        }
    }
}

void vg3_drop_indexes(struct vg3_quadtree *tree)
{
    for (struct selection *selection = tree->ever_indexed; selection;
         selection = selection->next_ever_indexed) {
        if (selection->state != NOT_INDEXED) {
            drop_index(selection);
        }
    }
}

void vg3_forget_selections(struct vg3_quadtree *tree)
{
    for (const struct selection *selection = tree->ever_indexed; selection;
         selection = selection->next_ever_indexed) {
        free(selection->index.nodes.items);
    }
    tree->ever_indexed = NULL;
    tree->everything[FOR_ALL] = tree->everything[FOR_BEST] = (struct selection){.tree = tree};
    memset(tree->by_categories, 0, category_selection_count(tree) * sizeof *tree->by_categories);
    tree->category_selections_made = 0;
}
