/* Queries by rectangle and by point. */
#include "common/draw_order.h"
#include "core/query/query.h"

/* The usual few results are put in order before any is written, by counting for each how many are
 * older. That takes more steps than a sort, but no branch that could be mispredicted. */
enum { FEW = 64 };

struct few_hits {
    struct query query;
    struct box area;
    size_t count;
    const struct entry *entries[FEW];
    int32_t ages[FEW + 4];
};

static void offer_by_age(struct query *query, const struct entry *entry)
{
    query_offer(query, (struct vg3_hit){.id = entry->id, .rect = rect_of(entry->item.box)});
}

/* For when there are too many after all. */
static void flush(struct few_hits *few)
{
    while (few->count > 0) {
        offer_by_age(&few->query, few->entries[--few->count]);
    }
}

ALWAYS_INLINE bool add_entry(struct item *item, void *context)
{
    struct entry *entry = entry_of(item);
    struct few_hits *few = context;
    if (UNLIKELY(!query_sees_in(&few->query, entry, few->area))) {
        return true;
    }
    if (UNLIKELY(few->count == FEW)) {
        flush(few);
    }
    few->entries[few->count] = entry;
    few->ages[few->count++] = (int32_t)(entry->id ^ 0x80000000U);
    return true;
}

static bool add_if_wanted(struct item *item, void *context)
{
    struct few_hits *few = context;
    if (query_wants(&few->query, entry_of(item))) {
        add_entry(item, few);
    }
    return query_goes_on(&few->query);
}

/* The entry of a cell cannot be kept among the few. */
static bool offer_cell(struct item *item, void *context)
{
    struct few_hits *few = context;
    if (query_wants(&few->query, entry_of(item)) &&
        query_sees_in(&few->query, entry_of(item), few->area)) {
        offer_by_age(&few->query, entry_of(item));
    }
    return true;
}

static void write_by_age(struct few_hits *few)
{
    const size_t count = few->count;
    vec4_store(&few->ages[count], (vec4){0} + INT32_MAX);
    int32_t ranks[FEW];
    for (size_t first = 0; first < count; first += 4) {
        const vec4 ages = vec4_load(&few->ages[first]);
        vec4 older = {0};
        for (size_t other = 0; other < count; other += 4) {
            const vec4 others = vec4_load(&few->ages[other]);
            older -= (others < ages) + (SHUFFLED(others, 1, 2, 3, 0) < ages) +
                     (SHUFFLED(others, 2, 3, 0, 1) < ages) + (SHUFFLED(others, 3, 0, 1, 2) < ages);
        }
        vec4_store(&ranks[first], older);
    }
    for (size_t at = 0; at < count; at++) {
        struct vg3_hit *hit = &few->query.hits[ranks[at]];
        *hit = (struct vg3_hit){.id = few->entries[at]->id};
        vec4_store_rect(&hit->rect, vec4_load(&few->entries[at]->item.box));
    }
}

int VG3_query_rect(struct vg3_quadtree *qdtr, struct vg3_rect rect, const struct vg3_filter *filter,
                   struct vg3_hit *hits, int capacity)
{
    struct few_hits few;
    struct query *query = &few.query;
    if (!rect_is_valid(rect, 0)) {
        return vg3_refuse_rect("rect", rect);
    }
    if (!vg3_begin_query(query, FOR_ALL, qdtr, filter, hits, capacity)) {
        return -1;
    }
    few.area = box_of(rect);
    do {
        few.count = 0;
        if (query->selection == &qdtr->everything[FOR_ALL] && query->way == THROUGH_LAYERS &&
            !query->except && qdtr->world && !qdtr->space->moves && !qdtr->removed &&
            !qdtr->unshared) {
            quadtree_search(&qdtr->shared, &few.area, &query->start_bucket,
                            &qdtr->everything[FOR_ALL].waste, add_entry, &few);
        } else {
            query_search(query, &few.area, add_if_wanted, &few);
        }
    } while (query_must_repeat(query, query->found + few.count));
    if (query_wants_cells(query)) {
        vg3_search_wanted_cells(query, &few.area, offer_cell, &few);
    }
    if (LIKELY(query->found == 0 && few.count <= query->capacity)) {
        write_by_age(&few);
        return (int)few.count;
    }
    flush(&few);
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
        query_offer(query, (struct vg3_hit){.id = entry->id,
                                            .rect = rect_of(entry->item.box),
                                            .distance = (int64_t)(height ^ INT64_MAX)});
    }
    return query_goes_on(query);
}

int VG3_query_point(struct vg3_quadtree *qdtr, struct vg3_point point,
                    const struct vg3_filter *filter, struct vg3_hit *hits, int capacity)
{
    struct pixel_query search;
    struct query *query = &search.query;
    if (!check_point("point", point) ||
        !vg3_begin_query(query, FOR_ALL, qdtr, filter, hits, capacity)) {
        return -1;
    }
    search.pixel = box_of_pixel(point);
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
