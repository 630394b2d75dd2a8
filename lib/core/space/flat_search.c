#include "core/space/flat_search.h"

/* Costs, in entries of a scan. */
enum { SETUP_COST = 16, SORT_COST = 6, CANDIDATE_COST = 2, ROW_COST = 8 };

static bool scan(struct layer *layer, vec4 limits, item_visitor *visit, void *context)
{
    const struct box *boxes = layer->boxes.items;
    const size_t count = layer->entries.count;
    layer->scanned += count;
#pragma GCC unroll 4
    for (size_t at = 0; at < count; at++) {
        if (UNLIKELY(!vec4_any_true(vec4_misses(&boxes[at], limits))) &&
            !visit(&layer->entries.items[at]->item, context)) {
            return false;
        }
    }
    return true;
}

/* Searches the cells from `first` to before `end`. Which boxes overlap cannot be predicted, so they
 * are listed without a branch, and their entries are fetched meanwhile. */
static bool search_cells(struct layer *layer, uint32_t first, uint32_t end, vec4 limits,
                         item_visitor *visit, void *context)
{
    enum { BATCH = 32 };
    const uint32_t *next = &layer->sorted.order.items[layer->sorted.starts.items[first]];
    const uint32_t *last = &layer->sorted.order.items[layer->sorted.starts.items[end]];
    layer->scanned += ROW_COST + (size_t)(last - next) * CANDIDATE_COST;
    while (next < last) {
        uint32_t found[BATCH];
        size_t count = 0;
        for (const uint32_t *stop = next + MIN(last - next, BATCH); next < stop; next++) {
            found[count] = *next;
            count += !vec4_any_true(vec4_misses(&layer->boxes.items[*next], limits));
        }
        for (size_t at = 0; at < count; at++) {
            struct item *item = &layer->entries.items[found[at]]->item;
            __builtin_prefetch(item);
            if (!visit(item, context)) {
                return false;
            }
        }
    }
    return true;
}

/* Sorts as soon as the scans since the last change have cost as much, or at once if those before it
 * did. Returns whether the array is sorted. */
static bool sort_if_due(struct layer *layer, struct box sample)
{
    struct search_burst *burst = &layer->burst;
    if (burst->changes != layer_changes(layer)) {
        *burst = (struct search_burst){.changes = layer_changes(layer),
                                       .follows_long_one = burst->searches > SORT_COST};
    }
    burst->searches++;
    if (!burst->is_sorted && (burst->follows_long_one || burst->searches > SORT_COST)) {
        layer->scanned += layer->entries.count * SORT_COST;
        burst->is_sorted =
            vg3_sort_boxes(&layer->sorted, layer->boxes.items, layer->entries.count, sample);
    }
    return burst->is_sorted;
}

bool vg3_search_flat(struct layer *layer, const struct box *box, item_visitor *visit, void *context)
{
    const vec4 limits = vec4_limits(vec4_load(box));
    const struct sorted_boxes *sorted = &layer->sorted;
    const struct cell_runs runs =
        sort_if_due(layer, *box) ? vg3_cell_runs(sorted, *box) : (struct cell_runs){0};
    layer->scanned += SETUP_COST;
    if (runs.rows == 0) {
        return scan(layer, limits, visit, context);
    }
    const uint32_t cell_count = sorted->last_cell + 1;
    for (uint32_t row = 0; row < runs.rows; row++) {
        const uint32_t first = (runs.first + (row << sorted->row_bits)) & sorted->last_cell;
        const uint32_t end = first + runs.length;
        if (!search_cells(layer, first, MIN(end, cell_count), limits, visit, context) ||
            (UNLIKELY(end > cell_count) &&
             !search_cells(layer, 0, end - cell_count, limits, visit, context))) {
            return false;
        }
    }
    return true;
}
