#include "search.h"

#include "pixels.h"

#include <stdlib.h>
#include <string.h>

struct match {
    struct vg3_hit hit;
    int64_t rank;
};

struct matches {
    struct match *list;
    int count;
};

/* How much of a hit a query defines. */
enum detail { RECT_ONLY, WITH_DISTANCE, WITH_PLACE };

static bool is_wanted(const struct vg3_filter *filter, const struct vg3_ofunc_object *objp)
{
    return !filter || (objp->instanceid != filter->except &&
                       (!filter->oid || strcmp(filter->oid, objp->oid) == 0) &&
                       (!filter->categories ||
                        filter->categories &
                            VG3_ofunc_get_objfunc(VG3_world_of(objp), objp->oid)->categories));
}

static int64_t gap(int64_t point, int64_t start, int64_t length)
{
    return point < start             ? start - point
           : point >= start + length ? point - (start + length - 1)
                                     : 0;
}

static int64_t square_distance(struct vg3_point point, struct vg3_rect rect)
{
    const int64_t dx = gap(point.x, rect.x, rect.w);
    const int64_t dy = gap(point.y, rect.y, rect.h);
    return dx * dx + dy * dy;
}

static struct pixels pixels_seen(struct known_entry known_entry, const struct vg3_filter *filter)
{
    return filter && filter->by_rect ? (struct pixels){.rect = known_entry.rect}
                                     : pixels_of(known_entry.objp, known_entry.rect);
}

static bool sees_in(struct known_entry known_entry, const struct vg3_filter *filter,
                    struct vg3_rect area)
{
    return overlap(area, known_entry.rect) && is_wanted(filter, known_entry.objp) &&
           share_a_pixel(pixels_seen(known_entry, filter),
                         (struct pixels){.rect = area, .is_round = filter && filter->round});
}

static int64_t square_distance_of(struct pixels pixels, struct vg3_point point)
{
    const struct vg3_rect rect = pixels.rect;
    if (is_whole(pixels)) {
        return square_distance(point, rect);
    }
    int64_t least = INT64_MAX;
    for (int i = 0; i < rect.w * rect.h; i++) {
        const struct vg3_rect pixel = {rect.x + i % rect.w, rect.y + i / rect.w, 1, 1};
        if (has_pixel(pixels, pixel.x, pixel.y) && square_distance(point, pixel) < least) {
            least = square_distance(point, pixel);
        }
    }
    return least;
}

static int64_t square_root(int64_t square)
{
    int64_t root = 0;
    for (int64_t bit = INT64_C(1) << 31; bit > 0; bit /= 2) {
        root += root + bit <= square / (root + bit) ? bit : 0;
    }
    return root;
}

static int by_rank_and_age(const void *one, const void *other)
{
    const struct match *first = one;
    const struct match *second = other;
    if (first->rank != second->rank) {
        return first->rank < second->rank ? -1 : 1;
    }
    return (first->hit.id > second->hit.id) - (first->hit.id < second->hit.id);
}

static struct match *add_match(struct matches *matches, struct known_entry known_entry,
                               int64_t rank)
{
    struct match *match = &matches->list[matches->count++];
    *match = (struct match){{.id = known_entry.objp->instanceid, .rect = known_entry.rect}, rank};
    return match;
}

static struct matches no_matches(struct view view)
{
    return (struct matches){allocate((size_t)view.count, sizeof(struct match)), 0};
}

/* Frees both lists. */
static void compare(struct matches matches, struct vg3_hit *hits, int capacity, enum detail detail)
{
    qsort(matches.list, (size_t)matches.count, sizeof *matches.list, by_rank_and_age);
    for (int i = 0; i < capacity && i < matches.count; i++) {
        const struct vg3_hit *expected = &matches.list[i].hit;
        EXPECT_EQ(hits[i].id, expected->id);
        expect_rect(HERE, hits[i].rect, expected->rect);
        if (detail >= WITH_DISTANCE) {
            EXPECT_EQ(hits[i].distance, expected->distance);
        }
        if (detail == WITH_PLACE) {
            EXPECT_EQ(hits[i].side, expected->side);
            EXPECT_EQ(hits[i].at.x, expected->at.x);
            EXPECT_EQ(hits[i].at.y, expected->at.y);
        }
    }
    free(matches.list);
    free(hits);
}

static struct vg3_hit *room_for(int capacity)
{
    return capacity ? allocate((size_t)capacity, sizeof(struct vg3_hit)) : NULL;
}

static void check_rect(struct view view, struct vg3_rect rect, const struct vg3_filter *filter,
                       int capacity)
{
    struct matches matches = no_matches(view);
    for (int i = 0; i < view.count; i++) {
        if (sees_in(view.known_entries[i], filter, rect)) {
            add_match(&matches, view.known_entries[i], 0);
        }
    }
    struct vg3_hit *hits = room_for(capacity);
    EXPECT_EQ(VG3_query_rect(view.tree, rect, filter, hits, capacity), matches.count);
    compare(matches, hits, capacity, RECT_ONLY);
}

static void check_point(struct view view, struct vg3_point point, const struct vg3_filter *filter,
                        int capacity)
{
    struct matches matches = no_matches(view);
    for (int i = 0; i < view.count; i++) {
        const struct known_entry known_entry = view.known_entries[i];
        if (sees_in(known_entry, filter, RECT(point.x, point.y, 1, 1))) {
            const int64_t level = known_entry.objp->drawlevel ? known_entry.objp->drawlevel : 1;
            add_match(&matches, known_entry, -(level * view.count + i));
        }
    }
    struct vg3_hit *hits = room_for(capacity);
    EXPECT_EQ(VG3_query_point(view.tree, point, filter, hits, capacity), matches.count);
    compare(matches, hits, capacity, RECT_ONLY);
}

/* A radius below 0 stands for the query for the nearest. */
static void check_around(struct view view, struct vg3_point point, int radius,
                         const struct vg3_filter *filter, int capacity)
{
    struct matches matches = no_matches(view);
    for (int i = 0; i < view.count; i++) {
        const struct known_entry known_entry = view.known_entries[i];
        const int64_t square = square_distance_of(pixels_seen(known_entry, filter), point);
        if ((radius < 0 || square <= (int64_t)radius * radius) &&
            is_wanted(filter, known_entry.objp)) {
            add_match(&matches, known_entry, square)->hit.distance = square_root(square);
        }
    }
    struct vg3_hit *hits = room_for(capacity);
    if (radius < 0) {
        EXPECT_EQ(VG3_query_nearest(view.tree, point, filter, hits, capacity),
                  smaller(capacity, matches.count));
    } else {
        EXPECT_EQ(VG3_query_radius(view.tree, point, radius, filter, hits, capacity),
                  matches.count);
    }
    compare(matches, hits, capacity, WITH_DISTANCE);
}

/* Each place of a box on its way, a step apart, from the start. */
struct way {
    struct vg3_rect *places;
    int count;
};

static struct way way_of_move(struct vg3_rect box, struct vg3_point offset)
{
    const int lengths[] = {abs(offset.x), abs(offset.y)};
    const int ticks = lengths[0] > lengths[1] ? lengths[0] : lengths[1];
    struct way way = {allocate((size_t)lengths[0] + (size_t)lengths[1] + 1, sizeof box), 1};
    way.places[0] = box;
    int remainders[] = {0, 0};
    for (int turn = 0; turn < 2 * ticks; turn++) {
        const int axis = turn % 2;
        remainders[axis] += lengths[axis];
        if (remainders[axis] >= ticks) {
            remainders[axis] -= ticks;
            *(axis ? &box.y : &box.x) += (axis ? offset.y : offset.x) > 0 ? 1 : -1;
            way.places[way.count++] = box;
        }
    }
    return way;
}

static struct way way_of_ray(struct vg3_rect pixel, struct vg3_point offset)
{
    if (offset.y >= 0) {
        return way_of_move(pixel, offset);
    }
    const struct way way = way_of_move(RECT(pixel.x + offset.x, pixel.y + offset.y, 1, 1),
                                       POINT(-offset.x, -offset.y));
    for (int i = 0; i < way.count / 2; i++) {
        const struct vg3_rect place = way.places[i];
        way.places[i] = way.places[way.count - 1 - i];
        way.places[way.count - 1 - i] = place;
    }
    return way;
}

static void sweep_at(struct matches *matches, struct known_entry known_entry, struct way way,
                     const struct vg3_filter *filter)
{
    for (int i = 0; i < way.count; i++) {
        const struct vg3_rect place = way.places[i];
        if (sees_in(known_entry, filter, place)) {
            const struct vg3_rect before = way.places[i > 0 ? i - 1 : 0];
            struct vg3_hit *hit = &add_match(matches, known_entry, i)->hit;
            hit->side = (place.x > before.x) * VGAG3_COLLSIDE_LEFT +
                        (place.x < before.x) * VGAG3_COLLSIDE_RIGHT +
                        (place.y > before.y) * VGAG3_COLLSIDE_TOP +
                        (place.y < before.y) * VGAG3_COLLSIDE_BOTTOM;
            hit->at = POINT(before.x, before.y);
            hit->distance =
                square_root(square_distance(hit->at, RECT(way.places[0].x, way.places[0].y, 1, 1)));
            return;
        }
    }
}

void check_sweep(struct view view, struct vg3_rect box, struct vg3_point offset,
                 const struct vg3_filter *filter, int capacity)
{
    const struct vg3_rect reach = {box.x - abs(offset.x), box.y - abs(offset.y),
                                   box.w + 2 * abs(offset.x), box.h + 2 * abs(offset.y)};
    for (int as_ray = 0; as_ray <= (box.w == 1 && box.h == 1); as_ray++) {
        struct matches matches = no_matches(view);
        const struct way way = as_ray ? way_of_ray(box, offset) : way_of_move(box, offset);
        for (int i = 0; i < view.count; i++) {
            if (overlap(reach, view.known_entries[i].rect)) {
                sweep_at(&matches, view.known_entries[i], way, filter);
            }
        }
        free(way.places);
        struct vg3_hit *hits = room_for(capacity);
        const struct vg3_point target = {box.x + offset.x, box.y + offset.y};
        EXPECT_EQ(
            as_ray ? VG3_query_ray(view.tree, POINT(box.x, box.y), target, filter, hits, capacity)
                   : VG3_query_sweep(view.tree, box, offset, filter, hits, capacity),
            smaller(capacity, matches.count));
        compare(matches, hits, capacity, WITH_PLACE);
    }
}

static struct vg3_filter random_filter(struct view view, struct dice *dice)
{
    struct vg3_filter filter = {0};
    if (view.count > 0) {
        const struct vg3_ofunc_object *objp =
            view.known_entries[roll(dice, 0, view.count - 1)].objp;
        filter.oid = one_in(dice, 3) ? objp->oid : NULL;
        filter.categories = one_in(dice, 3) ? (uint32_t)roll(dice, 1, 7) : 0;
        filter.by_rect = one_in(dice, 5);
        filter.except = one_in(dice, 3) ? objp->instanceid : 0;
    }
    return filter;
}

void check_random_query(struct view view, struct dice *dice, struct vg3_rect rect, int reach)
{
    struct vg3_filter some = random_filter(view, dice);
    some.round = one_in(dice, 5) && rect.w <= LARGEST_ELLIPSE && rect.h <= LARGEST_ELLIPSE;
    check_any_query(view, dice, rect, reach, one_in(dice, 3) ? NULL : &some);
}

void check_any_query(struct view view, struct dice *dice, struct vg3_rect rect, int reach,
                     const struct vg3_filter *filter)
{
    const int capacity = roll(dice, 0, one_in(dice, 4) ? view.count + 1 : 4);
    const struct vg3_point point = {rect.x, rect.y};
    struct vg3_point offset;
    offset.x = one_in(dice, 5) ? 0 : roll(dice, -reach, reach);
    offset.y = one_in(dice, 3) ? roll(dice, -1, 1) * offset.x : roll(dice, -reach, reach);
    switch (roll(dice, 0, 5)) {
    case 0:
        check_rect(view, rect, filter, capacity);
        break;
    case 1:
        check_point(view, point, filter, capacity);
        break;
    case 2:
        check_around(view, point, abs(offset.x), filter, capacity);
        break;
    case 3:
        check_around(view, point, -1, filter, capacity);
        break;
    case 4:
        check_sweep(view, rect, offset, filter, capacity);
        break;
    default:
        check_sweep(view, RECT(point.x, point.y, 1, 1), offset, filter, capacity);
    }
}
