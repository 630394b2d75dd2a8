#include "core/motion/walkway_search.h"

#include "core/motion/obstacles.h"
#include "core/space/tree_search.h"

enum { MAX_FINDS = 48 };

struct finds {
    const struct entry *own;
    uint64_t ignored;
    size_t count;
    size_t seen;
    struct box boxes[MAX_FINDS];
    bool can_be_floor[MAX_FINDS];
};

/* Whether a step down onto a box does nothing but stop the fall. */
static bool only_holds(const struct pair *pair, const struct type *walker)
{
    const enum vg3_response response = pair->functions.response;
    return !pair->functions.f_collision && !pair->subscriber_count &&
           (response == VGAG3_SLIDE || response == VGAG3_TURN || response == VGAG3_PUSH ||
            (response == VGAG3_ONE_WAY && pair->first == walker));
}

static inline bool add_find(struct item *item, void *context)
{
    struct finds *finds = context;
    const struct entry *entry = entry_of(item);
    const struct pair *pair = obstacle_pair(entry, finds->own->object);
    if (pair && !(finds->ignored >> tag_of(entry->layer->type) & 1)) {
        finds->boxes[finds->count] = item->box;
        finds->can_be_floor[finds->count++] =
            has_box_shape(entry->object) && only_holds(pair, finds->own->layer->type);
    }
    return finds->count < MAX_FINDS && ++finds->seen < 4 * (size_t)MAX_FINDS;
}

/* The top of the highest box that is under a path, or NO_FLOOR. */
static int32_t highest_under(const struct finds *finds, struct box path, int32_t feet)
{
    int32_t top = NO_FLOOR;
    for (size_t at = 0; at < finds->count; at++) {
        const struct box box = finds->boxes[at];
        const bool is_under = (box.lo[Y] > feet) & (box_shared(box, path, X) >= 0);
        top = is_under ? MIN(top, box.lo[Y]) : top;
    }
    return top;
}

static bool is_floor(const struct finds *finds, size_t at, int32_t top)
{
    return finds->can_be_floor[at] & (finds->boxes[at].lo[Y] == top);
}

/* Gives a walkway the floor at `top`, as far as a walker at `from` can go without falling. */
static void follow_floor(struct walkway *walkway, const struct finds *finds, struct box from,
                         int32_t top)
{
    /* The places of the walker's left edge. There are none until a box holds it where it is. */
    int32_t first = from.lo[X] + 1;
    int32_t last = from.lo[X] - 1;
    for (int32_t span = INT32_MIN; span != last - first;) {
        span = last - first;
        for (size_t at = 0; at < finds->count; at++) {
            const int32_t begins = finds->boxes[at].lo[X] - (walkway->width - 1);
            const int32_t ends = finds->boxes[at].hi[X];
            const bool joins =
                is_floor(finds, at, top) & (begins <= last + 1) & (ends >= first - 1);
            first = joins ? MIN(first, begins) : first;
            last = joins ? MAX(last, ends) : last;
        }
    }
    walkway->floor = top;
    walkway->area.hi[Y] = top;
    walkway->area.lo[X] = MAX(walkway->area.lo[X], first);
    walkway->area.hi[X] = MIN(walkway->area.hi[X], last + (walkway->width - 1));
}

/* Cuts an area so that a box is outside it, and `path` stays inside if that can be. What is right
 * above or below takes height, and anything else width. */
static void cut(struct box *area, struct box box, struct box path)
{
    if (box.hi[Y] < path.lo[Y] && (box.hi[Y] < area->lo[Y] + 16 || box_shared(box, path, X) >= 0)) {
        area->lo[Y] = box.hi[Y] + 1;
    } else if (box.hi[X] < path.lo[X]) {
        area->lo[X] = box.hi[X] + 1;
    } else if (box.lo[X] > path.hi[X]) {
        area->hi[X] = box.lo[X] - 1;
    } else {
        area->hi[Y] = box.lo[Y] - 1;
    }
}

enum walkway_search vg3_find_walkway(struct walkway *walkway, struct entry *own,
                                     struct vg3_point offset, int32_t reach, uint64_t ignored)
{
    const struct box from = own->item.box;
    const vec4 way = vec4_offset(offset.x, offset.y);
    const vec4 swept = vec4_swept(vec4_load(&from), way);
    /* Most of the room is ahead. A jump is seldom higher than half the reach. */
    const int32_t left = offset.x > 0 ? reach / 4 : reach;
    const int32_t right = offset.x < 0 ? reach / 4 : reach;
    const vec4 area = swept + (vec4){-left, -reach / 3, right, reach / 3 + 1};
    struct finds finds;
    finds.own = own;
    finds.ignored = ignored;
    finds.count = finds.seen = 0;
    own->layer->moves++;
    if (!search_near_entry(own->tree, own, own->layer->type, area, add_find, &finds)) {
        return TOO_CROWDED;
    }
    const struct walkway in_the_air = {box_of_vec4(area), NO_FLOOR, from.hi[X] - from.lo[X] + 1};
    struct walkway found = in_the_air;
    const int32_t top = highest_under(&finds, box_of_vec4(swept), from.hi[Y]);
    if (top != NO_FLOOR) {
        follow_floor(&found, &finds, from, top);
        found = keeps_to(&found, &from, offset_on(&found, &from, way)) ? found : in_the_air;
    }
    const vec4 offset_left = offset_on(&found, &from, way);
    const struct box path =
        box_of_vec4(vec4_swept(vec4_load(&from), offset_left) + path_margin(MODE_WALK));
    for (size_t at = 0; at < finds.count; at++) {
        if (!is_floor(&finds, at, found.floor) && box_overlaps(finds.boxes[at], found.area)) {
            cut(&found.area, finds.boxes[at], path);
        }
    }
    if (!keeps_to(&found, &from, offset_left)) {
        return NO_WALKWAY;
    }
    *walkway = found;
    return HAS_WALKWAY;
}
