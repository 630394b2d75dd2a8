/* Queries by rectangle and by point. */
#include "common/draw_order.h"
#include "core/query/query.h"
#include "core/query/ranks.h"

struct area_query {
    struct query query;
    struct box area;
    struct item_list few; /* the hits, as long as they are few */
};

/* For when there are too many after all. */
static void flush(struct area_query *search)
{
    while (search->few.count > 0) {
        query_offer(&search->query, entry_of(search->few.items[--search->few.count]), 0);
    }
}

ALWAYS_INLINE bool is_hit(const struct query *query, const struct entry *entry, struct box area)
{
    return query_wants(query, entry) && query_sees_in(query, entry, area);
}

static bool add_if_hit(struct item *item, void *context)
{
    struct area_query *search = context;
    if (is_hit(&search->query, entry_of(item), search->area)) {
        if (UNLIKELY(search->few.count == MAX_LISTED)) {
            flush(search);
        }
        search->few.items[search->few.count++] = item;
    }
    return query_goes_on(&search->query);
}

/* The entry of a cell cannot be kept among the few. */
static bool offer_cell(struct item *item, void *context)
{
    struct area_query *search = context;
    if (is_hit(&search->query, entry_of(item), search->area)) {
        query_offer(&search->query, entry_of(item), 0);
    }
    return true;
}

/* Whether a query with no filter sees each entry of a tree, and as its box. */
static bool is_plain(const struct vg3_quadtree *tree)
{
    return tree->world && !tree->world->has_had_shapes && !tree->removed && !tree->space->moves;
}

static void find_hits(struct area_query *search, bool has_filter)
{
    struct query *query = &search->query;
    struct item_list *few = &search->few;
    const struct box area = search->area;
    if (!query_list(query, &area, few)) {
        few->count = 0;
        query_search(query, &area, add_if_hit, search);
        return;
    }
    query->seen_limit = SIZE_MAX;
    query->seen = few->count;
    if (has_filter || !is_plain(query->tree)) {
        size_t kept = 0;
        for (size_t at = 0; at < few->count; at++) {
            struct item *item = few->items[kept] = few->items[at];
            kept += is_hit(query, entry_of(item), area);
        }
        few->count = kept;
    }
}

static void write_by_age(const struct item_list *few, struct vg3_hit *hits)
{
    const size_t count = few->count;
    int32_t ages[MAX_LISTED + RANK_PADDING], ranks[MAX_LISTED + RANK_PADDING];
    for (size_t at = 0; at < count; at++) {
        ages[at] = (int32_t)(entry_of(few->items[at])->id ^ 0x80000000U);
    }
    rank_keys(ages, count, ranks);
    for (size_t at = 0; at < count; at++) {
        write_hit(&hits[ranks[at]], entry_of(few->items[at]), 0);
    }
}

int VG3_query_rect(struct vg3_quadtree *qdtr, struct vg3_rect rect, const struct vg3_filter *filter,
                   struct vg3_hit *hits, int capacity)
{
    struct area_query search;
    struct query *query = &search.query;
    if (!rect_is_valid(rect, 0)) {
        return vg3_refuse_rect("rect", rect);
    }
    if (!begin_query(query, FOR_ALL, qdtr, filter, hits, capacity)) {
        return -1;
    }
    vec4_store(&search.area, vec4_of(box_of(rect)));
    do {
        find_hits(&search, filter != NULL);
    } while (query_must_repeat(query, query->found + search.few.count));
    if (query_wants_cells(query)) {
        vg3_search_wanted_cells(query, &search.area, offer_cell, &search);
    }
    if (LIKELY(query->found == 0 && search.few.count <= query->capacity)) {
        write_by_age(&search.few, hits);
        return (int)search.few.count;
    }
    flush(&search);
    hits_sort(hits, query_kept(query));
    return (int)query->found;
}

struct pixel_query {
    struct query query;
    struct box pixel;
};

static bool offer_by_draw_order(struct item *item, void *context)
{
    struct entry *entry = entry_of(item);
    struct pixel_query *search = context;
    struct query *query = &search->query;
    if (query_wants(query, entry) && query_sees_in(query, entry, search->pixel)) {
        const uint64_t height = draw_key(entry->object->drawlevel, entry->id);
        query_offer(query, entry, (int64_t)(height ^ INT64_MAX));
    }
    return query_goes_on(query);
}

int VG3_query_point(struct vg3_quadtree *qdtr, struct vg3_point point,
                    const struct vg3_filter *filter, struct vg3_hit *hits, int capacity)
{
    struct pixel_query search;
    struct query *query = &search.query;
    if (!check_point("point", point) ||
        !begin_query(query, FOR_ALL, qdtr, filter, hits, capacity)) {
        return -1;
    }
    vec4_store(&search.pixel, vec4_offset(point.x, point.y));
    do {
        query_search(query, &search.pixel, offer_by_draw_order, &search);
    } while (query_must_repeat(query, query->found));
    if (query_wants_cells(query)) {
        vg3_search_cells(qdtr, NULL, &search.pixel, offer_by_draw_order, &search);
    }
    hits_sort(hits, query_kept(query));
    for (size_t at = 0; at < query_kept(query); at++) {
        hits[at].distance = 0;
    }
    return (int)query->found;
}
