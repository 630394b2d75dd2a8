#include "core/space/tree.h"

#include "core/space/grid_list.h"

struct vg3_quadtree *VG3_coll_q_new(const struct vg3_rect *area, int max_rect, int max_level)
{
    (void)area;
    if (max_rect < 0 || max_level < 0) {
        return FAIL_NULL(EINVAL, "max_rect or max_level is negative; pass 0 for the default");
    }
    struct vg3_quadtree *tree = calloc(1, sizeof *tree);
    if (!tree || !vg3_quadtree_init(&tree->shared)) {
        free(tree);
        return FAIL_NULL(NO_MEMORY);
    }
    tree->tag = TREE_TAG;
    vg3_forget_selections(tree);
    return tree;
}

/* Forgets all entries. Their instances keep them, unused, until they are unlisted. */
static void clear_tree(struct vg3_quadtree *tree)
{
    vg3_forget_selections(tree);
    for (size_t at = 0; at < tree->layers.count; at++) {
        struct layer *layer = tree->layers.items[at];
        for (size_t held = 0; layer && held < layer->entries.count; held++) {
            struct entry *entry = layer->entries.items[held];
            *entry = (struct entry){.object = entry->object, .id = entry->id, .next = entry->next};
        }
        if (layer) {
            vg3_layer_free(layer);
        }
    }
    tree->layers.count = 0;
    tree->removed = NULL;
    tree->unshared = tree->with_maps = NULL;
    vg3_quadtree_clear(&tree->shared);
    vg3_quadtree_free(&tree->separate);
}

void vg3_link_grids(const struct vg3_ofunc *world)
{
    struct grids *grids = world->grids;
    grids->rule_changes++;
    grids->categories = 0;
    for (size_t at = 0; at < grids->by_type.count; at++) {
        const struct cell_type *type = grids->by_type.items[at];
        grids->categories |= type && type->kinds > 0 ? type->type->functions.categories : 0;
    }
    if (main_tree(world)) {
        vg3_give_grids(main_tree(world), grid_count(grids) > 0 ? grids : NULL);
    }
}

static void leave_world(struct vg3_quadtree *tree)
{
    vg3_wake_all(tree->world); /* its later trees get other numbers */
    struct vg3_quadtree **link = &tree->space->trees;
    while (*link != tree) {
        link = &(*link)->next;
    }
    *link = tree->next;
    tree->space->watch.is_lost = true;
    vg3_link_grids(tree->world);
    tree->grids = NULL;
    tree->only_grid = NULL;
    tree->next = NULL;
    tree->world = NULL;
    tree->space = NULL;
    clear_tree(tree);
}

void VG3_coll_q_free(struct vg3_quadtree *qdtr)
{
    if (!qdtr || !check_is_tree(qdtr)) {
        return;
    }
    if (qdtr->world) {
        bool is_busy = qdtr->world->is_locked;
        for (const struct active_move *move = qdtr->space->moves; move; move = move->outer) {
            is_busy |= move->tree == qdtr;
        }
        if (is_busy) {
            vg3_set_error(
                EBUSY,
                "the tree is in use by a move or a restore; free it after that has returned");
            return;
        }
        leave_world(qdtr);
    }
    vg3_quadtree_free(&qdtr->shared);
    free(qdtr->layers.items);
    free(qdtr);
}

void vg3_release_trees(struct vg3_ofunc *world)
{
    for (struct vg3_quadtree *tree = world->space->trees, *next = NULL; tree; tree = next) {
        next = tree->next;
        leave_world(tree);
        if (tree->is_owned_by_world) {
            VG3_coll_q_free(tree);
        }
    }
}

bool vg3_check_tree(const struct vg3_ofunc *world, const struct vg3_quadtree *tree)
{
    if (!check_is_tree(tree)) {
        return false;
    }
    if (tree->world && tree->world != world) {
        vg3_set_error(EINVAL, "qdtr belongs to another world; give each world trees of its own");
        return false;
    }
    return true;
}

void vg3_join_tree(struct vg3_ofunc *world, struct vg3_quadtree *tree)
{
    if (!tree->world) {
        struct vg3_quadtree **link = &world->space->trees;
        while (*link) {
            link = &(*link)->next;
        }
        *link = tree;
        tree->world = world;
        tree->space = world->space;
        vg3_link_grids(world);
    }
}

int VG3_tree_join(struct vg3_ofunc *ofstruct, struct vg3_quadtree *qdtr)
{
    if (!check_unlocked(ofstruct) || !vg3_check_tree(ofstruct, qdtr)) {
        return -1;
    }
    vg3_join_tree(ofstruct, qdtr);
    return 0;
}

struct vg3_quadtree *VG3_tree(struct vg3_ofunc *ofstruct)
{
    if (!check_world(ofstruct)) {
        return NULL;
    }
    struct vg3_quadtree *tree = ofstruct->space->trees;
    if (!tree && (tree = VG3_coll_q_new(NULL, 0, 0))) {
        tree->is_owned_by_world = true;
        vg3_join_tree(ofstruct, tree);
    }
    return tree;
}

static void notify_watch(struct entry *entry)
{
    struct watch *watch = &entry->tree->space->watch;
    if (LIKELY(!entry->item.is_watched)) {
        return;
    }
    entry->item.is_watched = false;
    if (watch->changed.count < watch->changed.capacity) {
        ARRAY_PUSH(watch->changed, entry->id);
    } else {
        watch->is_lost = true;
    }
}

void vg3_notify_moves(struct entry *entry)
{
    notify_watch(entry);
    for (struct active_move *move = entry->tree->space->moves; move; move = move->outer) {
        if (move->tree != entry->tree) {
            continue;
        }
        if (move->mover == entry->object) {
            entry->item.is_hidden = true;
        } else if (box_overlaps(move->area, entry->item.box) &&
                   pair_of(move->layer->type, entry->layer->type)) {
            move->needs_search = true;
        }
    }
}

void vg3_entry_moved(struct entry *entry)
{
    if (entry->layer->is_indexed) {
        vg3_index_moved_entry(entry);
        vg3_mark_on_maps(entry);
    }
    vg3_notify_moves(entry);
}

void vg3_pairs_changed(struct vg3_ofunc *world)
{
    world->space->watch.is_lost = true;
    vg3_link_grids(world);
    for (struct vg3_quadtree *tree = world->space->trees; tree; tree = tree->next) {
        vg3_drop_indexes(tree);
        vg3_drop_partner_maps(tree);
        for (size_t at = 0; at < tree->layers.count; at++) {
            if (tree->layers.items[at]) {
                tree->layers.items[at]->partner_tags = UINT64_MAX;
            }
        }
        if (tree->unshared) {
            vg3_relink_layers(tree);
        }
    }
    for (struct active_move *move = world->space->moves; move; move = move->outer) {
        move->needs_search = true;
    }
}

void vg3_add_entry(struct layer *layer, struct vg3_ofunc_object *object, struct box box)
{
    struct vg3_ofunc *world = layer->tree->world;
    struct entry *first = &instance_of(object)->entry;
    struct entry *entry = entry_in(NULL, object);
    if (!entry) {
        entry = vg3_pool_take(&world->space->spare_entries);
        *entry = (struct entry){.object = object, .id = first->id, .next = first->next};
        first->next = entry;
    }
    entry->item.box = box;
    entry->item.tag = tag_of(layer->type) & (TAG_COUNT - 1);
    entry->tree = layer->tree;
    entry->layer = layer;
    entry->last_bucket = 0;
    entry->in_layer = (uint32_t)layer->entries.count;
    ARRAY_PUSH(layer->entries, entry);
    vg3_layer_place(entry, 0);
    layer->changes++;
    if (UNLIKELY(layer->is_indexed || !layer->has_had_entries)) {
        vg3_index_new_entry(entry);
        vg3_mark_on_maps(entry);
    }
    if (world->space->moves) {
        vg3_notify_moves(entry);
    }
}

static void drop_entry(struct entry *entry)
{
    notify_watch(entry);
    struct layer *layer = entry->layer;
    layer->changes++;
    if (UNLIKELY(layer->is_indexed)) {
        vg3_unindex_entry(entry);
    }
    struct entry *last = layer->entries.items[--layer->entries.count];
    if (layer->quadtree) {
        vg3_quadtree_remove(layer->quadtree, &entry->item, AFTER_REMOVAL);
    } else {
        layer->boxes.items[entry->in_layer] = last->item.box;
    }
    layer->entries.items[entry->in_layer] = last;
    last->in_layer = entry->in_layer;
    if (entry->tree->removed == entry) {
        entry->tree->removed = NULL;
    }
    entry->tree = NULL;
    entry->item.is_hidden = false;
}

void vg3_leave_trees(struct vg3_ofunc_object *object)
{
    struct entry *first = &instance_of(object)->entry;
    if (first->tree) {
        drop_entry(first);
    }
    while (UNLIKELY(first->next)) {
        struct entry *entry = first->next;
        first->next = entry->next;
        if (entry->tree) {
            drop_entry(entry);
        }
        vg3_pool_release(&world_of(object)->space->spare_entries, entry);
        vg3_pool_recycle(&world_of(object)->space->spare_entries);
    }
}

void vg3_relocate_entries(const struct vg3_ofunc_object *from, struct vg3_ofunc_object *object)
{
    struct entry *first = &instance_of(object)->entry;
    first->object = object;
    for (struct entry *entry = first->next; entry; entry = entry->next) {
        entry->object = object;
    }
    if (first->tree) {
        if (first->layer->is_indexed) {
            vg3_drop_indexes(first->tree);
        }
        first->layer->entries.items[first->in_layer] = first;
        for (unsigned at = 0; at < first->item.slot_count; at++) {
            first->layer->quadtree->items[first->item.slots[at]] = &first->item;
        }
        if (first->tree->removed == &instance_of(from)->entry) {
            first->tree->removed = first;
        }
    }
}

static int put_new(struct vg3_quadtree *tree, struct vg3_ofunc_object *object, struct box box)
{
    struct vg3_ofunc *world = world_of(object);
    if (!check_unlocked(world) || !vg3_check_tree(world, tree)) {
        return -1;
    }
    struct layer *layer = layer_of(tree, type_of(object));
    if (!layer || !layer_reserve(layer, layer->entries.count + 1) ||
        (!entry_in(NULL, object) && !vg3_pool_reserve(&world->space->spare_entries, 1))) {
        if (!tree->world) {
            clear_tree(tree);
        }
        return -1;
    }
    vg3_join_tree(world, tree);
    vg3_add_entry(layer, object, box);
    return 0;
}

int vg3_put_entry(struct vg3_quadtree *tree, struct vg3_ofunc_object *object, struct box box)
{
    struct entry *entry = entry_in(tree, object);
    if (UNLIKELY(!entry)) {
        return put_new(tree, object, box);
    }
    if (tree->removed == entry) {
        tree->removed = NULL;
    }
    move_entry(entry, vec4_of(box));
    return 0;
}

static __attribute__((noinline)) int check_and_put(struct vg3_quadtree *qdtr,
                                                   const struct vg3_coll *coll)
{
    if (!check_is_tree(qdtr)) {
        return -1;
    }
    if (!coll || !coll->optr) {
        return FAIL(IS_NULL(!coll ? "coll" : "coll->optr"));
    }
    if (!is_listed(coll->optr)) {
        return FAIL(EINVAL,
                    "coll->optr is not in the instance list; call VG3_ofunc_objlist_insert first");
    }
    if (!rect_is_valid(coll->rect, 0)) {
        return vg3_refuse_rect("coll->rect", coll->rect);
    }
    return vg3_put_entry(qdtr, coll->optr, box_of(coll->rect));
}

int VG3_coll_q_insert(struct vg3_quadtree *qdtr, const struct vg3_coll *coll)
{
    /* After remove and move, the entry is there already, and only hidden. */
    const struct entry *removed =
        LIKELY(qdtr && qdtr->tag == TREE_TAG && coll) ? qdtr->removed : NULL;
    if (LIKELY(removed && removed->object == coll->optr && !qdtr->space->moves &&
               !vec4_any(vec4_of_rect(&coll->rect) ^ vec4_load(&removed->item.box)))) {
        qdtr->removed = NULL;
        return 0;
    }
    return check_and_put(qdtr, coll);
}

void VG3_coll_q_remove(struct vg3_quadtree *qdtr, void *optr)
{
    struct entry *entry = LIKELY(optr && is_listed(optr)) ? present_entry(qdtr, optr) : NULL;
    if (LIKELY(entry)) {
        struct entry *earlier = qdtr->removed;
        qdtr->removed = entry;
        notify_watch(entry);
        if (UNLIKELY(earlier)) {
            drop_entry(earlier);
        }
    }
}
