/* VG3_coll_q_find: the query of the VgaGames3 interface, which allocates its result. */
#include "common/heap.h"
#include "core/query/ranks.h"
#include "core/space/cell_objects.h"
#include "core/space/tree_search.h"

/* Centres lie on half pixels, and the square of twice their distance can need 65 bits. */
struct find {
    bool is_far;
    uint64_t distance;
    const struct entry *entry;
};

enum { FINDS_ON_STACK = 64 };

struct finds {
    struct box from;
    struct find *items;
    size_t count, capacity;
};

static bool is_nearer(const struct find *a, const struct find *b)
{
    if (a->is_far != b->is_far) {
        return b->is_far;
    }
    return a->distance != b->distance ? a->distance < b->distance : a->entry->id < b->entry->id;
}

DEFINE_HEAP(finds, struct find, is_nearer)

static uint64_t offset_squared(struct box a, struct box b, enum axis axis)
{
    const uint64_t offset =
        (uint64_t)llabs((int64_t)a.lo[axis] + a.hi[axis] - b.lo[axis] - b.hi[axis]);
    return offset * offset;
}

/* Counts all, and keeps those for which there is room. */
static bool note(struct item *item, void *context)
{
    struct entry *entry = entry_of(item);
    struct finds *finds = context;
    if (is_visible(entry) && finds->count++ < finds->capacity) {
        struct find *find = &finds->items[finds->count - 1];
        find->entry = entry;
        find->is_far = __builtin_add_overflow(offset_squared(entry->item.box, finds->from, X),
                                              offset_squared(entry->item.box, finds->from, Y),
                                              &find->distance);
    }
    return true;
}

/* A stand-in has a copy of its cell's entry that lasts. */
static bool note_cell(struct item *item, void *finds)
{
    const struct entry *entry = entry_of(item);
    const struct vg3_ofunc_object *stand_in = vg3_stand_in(entry->tree->world, entry->id);
    return stand_in && note(&instance_of(stand_in)->entry.item, finds);
}

/* Returns false without memory for the stand-ins, which a second search does not need. */
static bool search(struct vg3_quadtree *tree, struct box area, struct finds *finds)
{
    uint32_t start_bucket = 0;
    finds->count = 0;
    search_selection(&tree->everything[FOR_ALL], &area, &start_bucket, note, finds);
    return LIKELY(!tree->grids) || vg3_search_cells(tree, NULL, &area, note_cell, finds);
}

static void describe(const struct entry *entry, struct vg3_coll *result)
{
    vec4_store_rect(&result->rect, vec4_load(&entry->item.box));
    result->optr = wake(LIKELY(!entry->tree->grids) ? entry->object
                                                    : find_known(entry->tree->world, entry->id));
    memcpy(result->oid, entry->layer->type->functions.oid, VGAG3_OID_SIZE);
}

/* Drops the hidden entries of a list, and ranks the rest by distance. Returns false if that is not
 * enough to sort them, as two are equally far or one is very far. */
static bool rank_by_distance(struct item_list *list, struct box from, int32_t *ranks)
{
    int32_t distances[MAX_LISTED + RANK_PADDING];
    uint64_t all_bits = 0;
    size_t count = 0;
    for (size_t at = 0; at < list->count; at++) {
        struct item *item = list->items[count] = list->items[at];
        const uint64_t x = offset_squared(item->box, from, X);
        const uint64_t y = offset_squared(item->box, from, Y);
        all_bits |= x | y;
        distances[count] = (int32_t)(x + y);
        count += is_visible(entry_of(item));
    }
    list->count = count;
    rank_keys(distances, count, ranks);
    /* Equal keys share the lower rank, which makes the sum too small. */
    size_t sum = 0;
    for (size_t at = 0; at < count; at++) {
        sum += (size_t)ranks[at];
    }
    return all_bits < 1 << 30 && 2 * sum == count * (count - 1);
}

static int write_ranked(const struct item_list *list, const int32_t *ranks, struct vg3_coll **pcoll)
{
    if (list->count > 0 && !(*pcoll = malloc(list->count * sizeof **pcoll))) {
        return FAIL(NO_MEMORY);
    }
    for (size_t at = 0; at < list->count; at++) {
        describe(entry_of(list->items[at]), &(*pcoll)[ranks[at]]);
    }
    return (int)list->count;
}

int VG3_coll_q_find(struct vg3_quadtree *qdtr, const struct vg3_rect *rectfrom,
                    const struct vg3_rect *rectto, struct vg3_coll **pcoll)
{
    if (!check_is_tree(qdtr)) {
        return -1;
    }
    if (!rectfrom || !pcoll) {
        return FAIL(IS_NULL(!rectfrom ? "rectfrom" : "pcoll"));
    }
    *pcoll = NULL;
    if (!rect_is_valid(*rectfrom, 0)) {
        return vg3_refuse_rect("rectfrom", *rectfrom);
    }
    if (rectto && !rect_is_valid(*rectto, 0)) {
        return vg3_refuse_rect("rectto", *rectto);
    }
    struct find on_stack[FINDS_ON_STACK];
    struct finds finds = {box_of(*rectfrom), on_stack, 0, FINDS_ON_STACK};
    const struct box area = rectto ? box_union(finds.from, box_of(*rectto)) : finds.from;
    qdtr->everything[FOR_ALL].queries++;
    struct item_list list;
    uint32_t no_bucket = 0;
    if (!qdtr->grids && !selection_uses_index(&qdtr->everything[FOR_ALL]) &&
        vg3_list_layers(&qdtr->everything[FOR_ALL], &area, &no_bucket, &list)) {
        int32_t ranks[MAX_LISTED + RANK_PADDING];
        if (rank_by_distance(&list, finds.from, ranks)) {
            return write_ranked(&list, ranks, pcoll);
        }
    }
    if (!search(qdtr, area, &finds)) {
        return -1;
    }
    const size_t count = finds.count;
    if (count == 0) {
        return 0;
    }
    struct find *on_heap = count > FINDS_ON_STACK ? malloc(count * sizeof *on_heap) : NULL;
    struct vg3_coll *results =
        on_heap || count <= FINDS_ON_STACK ? malloc(count * sizeof *results) : NULL;
    if (!results) {
        free(on_heap);
        return FAIL(NO_MEMORY);
    }
    if (on_heap) {
        finds = (struct finds){finds.from, on_heap, 0, count};
        search(qdtr, area, &finds);
    }
    finds_sort(finds.items, count);
    for (size_t at = 0; at < count; at++) {
        describe(finds.items[at].entry, &results[at]);
    }
    free(on_heap);
    *pcoll = results;
    return (int)count;
}
