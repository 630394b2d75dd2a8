#include "core/space/partner_map.h"

#include "core/space/selection.h"

enum {
    /* The moves that must use a map to pay for each partner on it, and for each change of one. */
    MOVES_PER_PARTNER = 16,
    MOVES_PER_CHANGE = 16,
    /* Marking so many windows costs about what one move saves. */
    WINDOWS_PER_MOVE = 2,
    LEAST_MOVES = 256,
    LEAST_CHANGES = 16, /* before a map is made anew */
    LEAST_WINDOWS = 64, /* that changes mark, likewise */
    MOST_FAILURES = 8,
    SHARES = 16
};

static bool is_partner(const struct layer *layer, const struct layer *other)
{
    return other && pair_of(layer->type, other->type);
}

static void set_in_use(struct layer *layer, bool is_in_use)
{
    struct vg3_quadtree *tree = layer->tree;
    if (layer->has_map == is_in_use) {
        return;
    }
    layer->has_map = is_in_use;
    if (is_in_use) {
        layer->map.next = tree->with_maps;
        tree->with_maps = layer;
    } else {
        struct layer **link = &tree->with_maps;
        while (*link != layer) {
            link = &(*link)->map.next;
        }
        *link = layer->map.next;
    }
    for (size_t at = 0; at < tree->layers.count; at++) {
        if (tree->layers.items[at]) {
            vg3_find_indexes(tree->layers.items[at]);
        }
    }
}

static uint64_t searched_ways(const struct partner_map *map)
{
    uint64_t total = 0;
    for (size_t bits = 0; bits < VGAG3_COUNT(map->ways); bits++) {
        total += map->ways[bits];
    }
    return total;
}

/* A side that all but so many of the searched ways are within. */
static uint32_t usual_way(const struct partner_map *map, uint64_t exceptions)
{
    size_t bits = VGAG3_COUNT(map->ways) - 1;
    for (uint64_t longer = 0; bits > 0 && (longer += map->ways[bits]) <= exceptions;) {
        bits--;
    }
    return UINT32_MAX >> (31 - bits);
}

static struct box bounds_of_partners(const struct layer *layer)
{
    struct box bounds = {{LAST_PIXEL, LAST_PIXEL}, {FIRST_PIXEL, FIRST_PIXEL}};
    for (size_t number = 0; number < layer->tree->layers.count; number++) {
        const struct layer *other = layer->tree->layers.items[number];
        const size_t count = is_partner(layer, other) ? other->entries.count : 0;
        for (size_t at = 0; at < count; at++) {
            bounds = box_union(bounds, other->entries.items[at]->item.box);
        }
    }
    return layer->partners.count > 0 ? bounds : (struct box){0};
}

/* Gives up, and returns false, without memory or once it has cost more than so many moves save. */
static bool draw_map(struct layer *layer, uint64_t moves)
{
    struct partner_map *map = &layer->map;
    if (!vg3_bitmap_reset(&map->bitmap, bounds_of_partners(layer), layer->partners.count,
                          map->way)) {
        return false;
    }
    uint64_t windows = 0;
    for (size_t number = 0; number < layer->tree->layers.count; number++) {
        const struct layer *other = layer->tree->layers.items[number];
        const size_t count = is_partner(layer, other) ? other->entries.count : 0;
        for (size_t at = 0; at < count; at++) {
            windows += vg3_bitmap_mark(&map->bitmap, other->entries.items[at]->item.box);
            if (windows > moves * WINDOWS_PER_MOVE) {
                return false;
            }
        }
    }
    map->windows_left = windows / 2 + LEAST_WINDOWS;
    return true;
}

/* Whether a map has spared about as many searches as the look at one leaf did before it. It does
 * not for movers that keep close to their partners, as its cells are coarse. */
static bool spares_searches(const struct partner_map *map, uint64_t moves)
{
    return searched_ways(map) * SHARES <= moves * MIN(map->share_without + 2U, SHARES * 3 / 4);
}

void vg3_review_partner_map(struct layer *layer)
{
    struct partner_map *map = &layer->map;
    const uint64_t all_changes = vg3_count_selection(&layer->partners);
    const uint64_t changes = all_changes - map->earlier_changes;
    const uint64_t moves = layer_searches(layer) - map->earlier_moves;
    const size_t count = layer->partners.count;
    bool is_wanted = moves > 0 && changes * MOVES_PER_CHANGE <= moves;
    if (layer->has_map) {
        const uint32_t way = usual_way(map, moves / 32);
        const bool is_stale = map->windows_left == 0 || changes > count / 2 + LEAST_CHANGES;
        if (!is_stale && way <= map->way) {
            if (spares_searches(map, moves)) {
                return;
            }
            is_wanted = false;
        }
        map->way = MAX(map->way, way);
    } else if (is_wanted) {
        if (moves < (LEAST_MOVES + (uint64_t)count * MOVES_PER_PARTNER) << map->failures) {
            return;
        }
        map->way = usual_way(map, searched_ways(map) / 8);
        map->share_without = (uint8_t)MIN(searched_ways(map) * SHARES / moves, SHARES);
    }
    const bool is_in_use = is_wanted && draw_map(layer, moves);
    if (!is_in_use && (is_wanted || layer->has_map) && map->failures < MOST_FAILURES) {
        map->failures++;
    }
    set_in_use(layer, is_in_use);
    memset(map->ways, 0, sizeof map->ways);
    map->earlier_changes = all_changes;
    map->earlier_moves += moves;
}

void vg3_mark_on_maps(const struct entry *entry)
{
    struct layer *next = NULL;
    for (struct layer *layer = entry->tree->with_maps; layer; layer = next) {
        struct partner_map *map = &layer->map;
        next = map->next;
        if (is_partner(layer, entry->layer)) {
            const size_t windows = vg3_bitmap_mark(&map->bitmap, entry->item.box);
            map->windows_left -= MIN(windows, map->windows_left);
            if (map->windows_left == 0) {
                vg3_review_partner_map(layer);
            }
        }
    }
}

void vg3_drop_partner_maps(struct vg3_quadtree *tree)
{
    while (tree->with_maps) {
        set_in_use(tree->with_maps, false);
    }
}
