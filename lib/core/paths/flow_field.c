#include "core/paths/flow_field.h"

bool vg3_flow_field_init(struct flow_field *field, struct path_map *map)
{
    const size_t count = cell_count(map->grid);
    const size_t margin = (size_t)map->grid->view.columns + 1;
    *field = (struct flow_field){.map = map,
                                 .padded_flows = calloc(count + 2 * margin, sizeof *field->flows),
                                 .headings = calloc(count, sizeof *field->headings),
                                 .straight.spots = malloc(count * sizeof(uint32_t)),
                                 .diagonal.spots = malloc(count * sizeof(uint32_t))};
    if (!field->padded_flows || !field->headings || !field->straight.spots ||
        !field->diagonal.spots) {
        vg3_flow_field_free(field);
        vg3_set_error(NO_MEMORY);
        return false;
    }
    field->flows = field->padded_flows + margin;
    return true;
}

void vg3_flow_field_free(struct flow_field *field)
{
    free(field->padded_flows);
    free(field->headings);
    free(field->straight.spots);
    free(field->diagonal.spots);
    free(field->seeds.items);
    free(field->new_seeds.items);
    free(field->targets.items);
    *field = (struct flow_field){0};
}

/* The spots in which ways to a target end. For a small one in the open that is only the cell of its
 * centre, which changes half as often as those that it overlaps. */
static struct box last_spots(struct path_map *map, struct box target)
{
    const struct box spots = vg3_spots_over(map, target);
    const struct vg3_rect rect = rect_of(target);
    if (map->span[X] * map->span[Y] > 1 || rect.w > cell_side(map->grid, X) ||
        rect.h > cell_side(map->grid, Y) || !vg3_is_in_free_spots(map, target)) {
        return spots;
    }
    return vg3_spots_over(
        map, box_of_pixel((struct vg3_point){rect.x + rect.w / 2, rect.y + rect.h / 2}));
}

/* Adds the free spots within `ring` cells of a target from which no wall is in the way. */
static bool add_seeds(struct flow_field *field, uint32_t number, int32_t ring)
{
    struct path_map *map = field->map;
    const struct box target = field->targets.items[number].box;
    const struct box spots = ring > 0 ? vg3_spots_over(map, widened_by_cells(map, target, ring))
                                      : last_spots(map, target);
    for (int32_t row = spots.lo[Y]; row <= spots.hi[Y]; row++) {
        for (int32_t column = spots.lo[X]; column <= spots.hi[X]; column++) {
            const uint32_t spot = spot_index(map, column, row);
            if (!(spot_bits(map, spot) & SPOT_FREE)) {
                continue;
            }
            const struct box box = spot_box(map, column, row);
            if (ring > 0 &&
                !vg3_meets_no_wall(map->tree, &map->walls, box, box_reaching(box, target))) {
                continue;
            }
            if (!ARRAY_ROOM(field->new_seeds)) {
                return false;
            }
            ARRAY_PUSH(field->new_seeds, (struct seed){spot, number});
        }
    }
    return true;
}

static void clear_queue(struct flow_field *field, const struct spot_queue *queue)
{
    for (size_t at = 0; at < queue->count; at++) {
        field->flows[queue->spots[at]] = (struct flow){0};
        field->headings[queue->spots[at]] = (struct spot_heading){0};
    }
}

static void begin_search(struct flow_field *field)
{
    /* Clearing all is faster than clearing a quarter here and there. */
    const size_t count = cell_count(field->map->grid);
    if (field->straight.count + field->diagonal.count > count / 4) {
        memset(field->flows, 0, count * sizeof *field->flows);
        memset(field->headings, 0, count * sizeof *field->headings);
    } else {
        clear_queue(field, &field->straight);
        clear_queue(field, &field->diagonal);
    }
    field->straight.next = field->straight.count = field->diagonal.next = field->diagonal.count = 0;
    field->settled = 0;
    field->edition = field->map->edition;
    for (uint32_t at = 0; at < field->seeds.count; at++) {
        const uint32_t spot = field->seeds.items[at].spot;
        if (length_so_far(field, spot) != 0) {
            field->flows[spot] = (struct flow){~UINT32_C(0), 0, at & 0x1fffffff};
            field->straight.spots[field->straight.count++] = spot;
        }
    }
}

bool vg3_seed_flow_field(struct flow_field *field)
{
    field->new_seeds.count = 0;
    field->near_outlying = (struct box){{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    for (uint32_t number = 0; number < field->targets.count; number++) {
        /* A target can lie wholly in cells that walls fill only in part. */
        const size_t before = field->new_seeds.count;
        if (!add_seeds(field, number, 0)) {
            return false;
        }
        if (field->new_seeds.count == before) {
            if (!add_seeds(field, number, 1)) {
                return false;
            }
            if (field->new_seeds.count > before) {
                field->near_outlying =
                    box_union(field->near_outlying,
                              widened_by_cells(field->map, field->targets.items[number].box, 4));
            }
        }
    }
    const size_t count = field->new_seeds.count;
    const size_t size = count * sizeof *field->seeds.items;
    if (field->edition == field->map->edition && count == field->seeds.count &&
        (count == 0 || memcmp(field->seeds.items, field->new_seeds.items, size) == 0)) {
        return true;
    }
    const struct seeds old = field->seeds;
    field->seeds = field->new_seeds;
    field->new_seeds = old;
    begin_search(field);
    return true;
}

static inline uint32_t next_length(const struct flow *flows, const struct spot_queue *queue)
{
    return queue->next < queue->count ? ~flows[queue->spots[queue->next]].inverse_length
                                      : UNREACHED;
}

void vg3_extend_flow_field(struct flow_field *field, uint32_t spot, uint32_t limit)
{
    struct path_map *map = field->map;
    struct flow *flows = field->flows;
    struct spot_queue straight = field->straight;
    struct spot_queue diagonal = field->diagonal;
    const ptrdiff_t columns = map->grid->view.columns;
    for (;;) {
        const uint32_t by_straight = next_length(flows, &straight);
        const uint32_t by_diagonal = next_length(flows, &diagonal);
        const uint32_t length = MIN(by_straight, by_diagonal);
        if (length >= MIN(~flows[spot].inverse_length, limit)) {
            field->settled = length;
            break;
        }
        /* One that a straight step has since reached sooner is taken twice, which changes nothing.
         */
        const uint32_t from = by_straight <= by_diagonal ? straight.spots[straight.next++]
                                                         : diagonal.spots[diagonal.next++];
        const unsigned seed = flows[from].seed;
        /* Which neighbours it brings nearer cannot be predicted, so they are found without a
         * branch. */
        const uint32_t inverses[] = {~(length + STRAIGHT_LENGTH), ~(length + DIAGONAL_LENGTH)};
        const struct flow *here = &flows[from];
        unsigned nearer = 0;
#pragma GCC unroll 8
        for (int direction = DIRECTION_COUNT - 1; direction >= 0; direction--) {
            nearer += nearer +
                      (here[direction_steps[direction][Y] * columns + direction_steps[direction][X]]
                           .inverse_length < inverses[direction / STRAIGHT_COUNT]);
        }
        for (nearer &= spot_bits(map, from); nearer; nearer &= nearer - 1) {
            const unsigned direction = (unsigned)__builtin_ctz(nearer);
            const bool is_diagonal = direction >= STRAIGHT_COUNT;
            const uint32_t next = from + (uint32_t)map->neighbours[direction];
            flows[next] =
                (struct flow){inverses[is_diagonal], (direction ^ 1) & 7, seed & 0x1fffffff};
            *(is_diagonal ? &diagonal.spots[diagonal.count] : &straight.spots[straight.count]) =
                next;
            diagonal.count += is_diagonal;
            straight.count += !is_diagonal;
        }
    }
    field->straight = straight;
    field->diagonal = diagonal;
}
