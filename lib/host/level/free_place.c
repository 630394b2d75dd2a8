#include "host/level/free_place.h"

#include "host/level/tile_map.h"

enum {
    MAX_SIDE = 1024,   /* squares that are searched; doc/tiled.md states it */
    PAINTED_WEIGHT = 8 /* a room with a floor beats the larger void around it */
};

enum { TAKEN = 1, PAINTED = 2, VISITED = 4 };

/* A part of the map in squares: the fewest whole cells that hold the rectangle. */
struct squares {
    int64_t left, top, width, height; /* of the first, in pixels */
    int columns, rows;
    unsigned char *flags;
    int *order; /* in which they were visited, so each free area is one run */
    int visited;
};

static bool spawns(const struct placement *placement)
{
    return *placement->blueprint->type && !placement->blueprint->is_scenery;
}

static void mark(struct squares *squares, int64_t x, int64_t y, struct vg3_point size,
                 unsigned char flag)
{
    x -= squares->left;
    y -= squares->top;
    for (int64_t row = MAX(y, 0) / squares->height;
         row < squares->rows && row * squares->height < y + size.y; row++) {
        for (int64_t column = MAX(x, 0) / squares->width;
             column < squares->columns && column * squares->width < x + size.x; column++) {
            squares->flags[row * squares->columns + column] |= flag;
        }
    }
}

static void mark_painted(struct squares *squares, const struct vg3_level *level,
                         const struct tile_chunk *chunk)
{
    const struct vg3_rect area = chunk->area;
    for (int at = 0; at < area.w * area.h; at++) {
        if (chunk->gids[at] & GID_MASK) {
            mark(squares, (int64_t)(area.x + at % area.w) * level->cell.x,
                 (int64_t)(area.y + at / area.w) * level->cell.y, (struct vg3_point){1, 1},
                 PAINTED);
        }
    }
}

/* Returns how many squares fit along one side of the map, and moves `*start` to the first. */
static int span(int64_t *start, int length, int64_t step, int64_t middle)
{
    const int64_t all = length / step;
    const int64_t count = MIN(all, MAX_SIDE);
    const int64_t first = MIN((middle - *start) / step - count / 2, all - count);
    *start += MAX(first, 0) * step;
    return (int)count;
}

static struct squares make_squares(struct reader *reader, struct vg3_rect rect,
                                   struct vg3_point middle)
{
    const struct vg3_level *level = reader->level;
    const struct vg3_rect bounds = level->info.rect;
    const struct vg3_point cell = level->cell;
    struct squares squares = {bounds.x, bounds.y,
                              .width = ((int64_t)rect.w + cell.x - 1) / cell.x * cell.x,
                              .height = ((int64_t)rect.h + cell.y - 1) / cell.y * cell.y};
    squares.columns = span(&squares.left, bounds.w, squares.width, middle.x);
    squares.rows = span(&squares.top, bounds.h, squares.height, middle.y);
    const size_t count = (size_t)squares.columns * (size_t)squares.rows + 1;
    squares.flags = SCRATCH(reader, unsigned char, count);
    squares.order = SCRATCH(reader, int, count);
    for (size_t at = 0; at < level->placements.count; at++) {
        const struct vg3_rect taken = level->placements.items[at].rect;
        if (spawns(&level->placements.items[at])) {
            mark(&squares, taken.x, taken.y, (struct vg3_point){taken.w, taken.h}, TAKEN);
        }
    }
    for (const struct layer *layer = level->map->layers; layer; layer = layer->next) {
        for (size_t at = 0; layer->style.visible && at < layer->chunk_count; at++) {
            mark_painted(&squares, level, &layer->chunks[at]);
        }
    }
    return squares;
}

static void visit(struct squares *squares, int column, int row)
{
    const int at = row * squares->columns + column;
    if (column >= 0 && column < squares->columns && row >= 0 && row < squares->rows &&
        !(squares->flags[at] & (TAKEN | VISITED))) {
        squares->flags[at] |= VISITED;
        squares->order[squares->visited++] = at;
    }
}

/* A run of `order`. */
struct area {
    int first, end, weight;
};

static struct area largest_area(struct squares *squares)
{
    struct area best = {0};
    for (int seed = 0; seed < squares->columns * squares->rows; seed++) {
        struct area area = {squares->visited, squares->visited, 0};
        visit(squares, seed % squares->columns, seed / squares->columns);
        for (; area.end < squares->visited; area.end++) {
            const int at = squares->order[area.end];
            const int column = at % squares->columns;
            const int row = at / squares->columns;
            area.weight += squares->flags[at] & PAINTED ? PAINTED_WEIGHT : 1;
            visit(squares, column - 1, row);
            visit(squares, column + 1, row);
            visit(squares, column, row - 1);
            visit(squares, column, row + 1);
        }
        best = area.weight > best.weight ? area : best;
    }
    return best;
}

static struct vg3_rect standing_in(const struct squares *squares, int at, struct vg3_rect rect)
{
    const int64_t left = squares->left + at % squares->columns * squares->width;
    const int64_t bottom = squares->top + (at / squares->columns + 1) * squares->height;
    return (struct vg3_rect){(int)(left + (squares->width - rect.w) / 2), (int)(bottom - rect.h),
                             rect.w, rect.h};
}

static bool is_free(const struct vg3_level *level, struct vg3_rect a)
{
    for (size_t at = 0; at < level->placements.count; at++) {
        const struct vg3_rect b = level->placements.items[at].rect;
        if (spawns(&level->placements.items[at]) && (int64_t)a.x + a.w > b.x && a.x < b.x + b.w &&
            (int64_t)a.y + a.h > b.y && a.y < b.y + b.h) {
            return false;
        }
    }
    return true;
}

bool vg3_find_free_place(struct reader *reader, struct vg3_rect *rect,
                         const struct vg3_rect *object)
{
    const struct vg3_rect around = object ? *object : reader->level->info.rect;
    const struct vg3_point wanted = {around.x + (around.w - rect->w) / 2,
                                     around.y + (around.h - rect->h) / (object ? 1 : 2)};
    *rect = (struct vg3_rect){wanted.x, wanted.y, rect->w, rect->h};
    if (object && is_free(reader->level, *rect)) {
        return true;
    }
    struct squares squares = make_squares(reader, *rect, wanted);
    const struct area largest = largest_area(&squares);
    const struct area area = object ? (struct area){.end = squares.visited} : largest;
    const int last_row = (squares.rows - 1) * squares.columns;
    int64_t least = INT64_MAX;
    for (int next = area.first; next < area.end; next++) {
        const int at = squares.order[next];
        const struct vg3_rect place = standing_in(&squares, at, *rect);
        /* A hero that is seen from the side needs ground. */
        const bool is_suitable =
            object || (at < last_row && squares.flags[at + squares.columns] & TAKEN);
        const int64_t cost = llabs((int64_t)place.x - wanted.x) +
                             llabs((int64_t)place.y - wanted.y) + (is_suitable ? 0 : INT64_MAX / 2);
        if (cost < least) {
            least = cost;
            *rect = place;
        }
    }
    return least < INT64_MAX;
}
