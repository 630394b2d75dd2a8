/* An instance that has not moved is known by its type and place. The others are known by their ids,
 * since a level spawns in order: they lie as many placements from an unmoved neighbour as their ids
 * lie from its id. */
#include "host/level/adopt.h"

#include "host/base/ascii.h"
#include "host/level/tile_map.h"

/* In version 1, an instance with a tile's picture had the index of its placement in this. */
#define OLD_TILE_COMPONENT "vg3.tile"
#define NONE INT64_MIN

/* A placement that has a type. Its rank is its position among those. */
struct candidate {
    const struct placement *placement;
    bool is_taken;
};

struct place {
    struct vg3_point corner;
    const char *type;
    int64_t rank;
    size_t uses; /* in the first of several equal places: how many instances were found there */
};

struct saved_instance {
    struct vg3_ofunc_object *objp;
    int64_t shift;      /* its rank minus its id, or NONE */
    int64_t next_shift; /* that of the next one that was found by its place, or NONE */
};

struct adoption {
    const struct vg3_level *level;
    struct vg3_ofunc *world;
    struct candidate *candidates;
    struct place *places;
    size_t candidate_count;
    struct saved_instance *saved;
    size_t saved_count;
    int old_component, new_component;
};

static int compare_types(const char *a, const char *b)
{
    while (*a && ascii_lower(*a) == ascii_lower(*b)) {
        a++, b++;
    }
    return ascii_lower(*a) - ascii_lower(*b);
}

static int compare_places(const struct place *a, const struct place *b)
{
    if (a->corner.y != b->corner.y) {
        return a->corner.y < b->corner.y ? -1 : 1;
    }
    if (a->corner.x != b->corner.x) {
        return a->corner.x < b->corner.x ? -1 : 1;
    }
    return compare_types(a->type, b->type);
}

static int compare_places_and_ranks(const void *first, const void *second)
{
    const struct place *a = first;
    const struct place *b = second;
    const int order = compare_places(a, b);
    return order ? order : (a->rank > b->rank) - (a->rank < b->rank);
}

static void list_candidates(struct adoption *adoption)
{
    const struct vg3_level *level = adoption->level;
    for (size_t index = 0; index < level->placements.count; index++) {
        const struct placement *placement = &level->placements.items[index];
        if (*placement->blueprint->type) {
            const size_t rank = adoption->candidate_count++;
            adoption->candidates[rank].placement = placement;
            adoption->places[rank] =
                (struct place){.corner = {placement->rect.x, placement->rect.y},
                               .type = placement->blueprint->type,
                               .rank = (int64_t)rank};
        }
    }
    qsort(adoption->places, adoption->candidate_count, sizeof(struct place),
          compare_places_and_ranks);
}

/* Returns the shift of an instance that lies on a placement of its type, or NONE. */
static int64_t find_by_place(const struct adoption *adoption, const struct vg3_ofunc_object *objp)
{
    const struct vg3_rect rect = VG3_rect_of(objp);
    const struct place wanted = {.corner = {rect.x, rect.y}, .type = objp->oid};
    size_t first = 0;
    for (size_t end = adoption->candidate_count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (compare_places(&adoption->places[middle], &wanted) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    const size_t at = first + adoption->places[first].uses;
    if (at >= adoption->candidate_count || compare_places(&adoption->places[at], &wanted) != 0) {
        return NONE;
    }
    adoption->places[first].uses++;
    return adoption->places[at].rank - objp->instanceid;
}

/* Returns the candidate that a shift leads to, if it is of the instance's type. */
static struct candidate *candidate_at(const struct adoption *adoption,
                                      const struct saved_instance *saved, int64_t shift)
{
    const int64_t rank = shift == NONE ? -1 : shift + saved->objp->instanceid;
    if (rank < 0 || (uint64_t)rank >= adoption->candidate_count) {
        return NULL;
    }
    struct candidate *candidate = &adoption->candidates[rank];
    return equal_any_case(candidate->placement->blueprint->type, saved->objp->oid) ? candidate
                                                                                   : NULL;
}

static void take(const struct adoption *adoption, struct saved_instance *saved, int64_t shift)
{
    struct candidate *candidate = candidate_at(adoption, saved, shift);
    if (!VG3_origin(saved->objp) && candidate && !candidate->is_taken) {
        candidate->is_taken = true;
        saved->shift = shift;
        VG3_set_origin(saved->objp, vg3_origin_of(candidate->placement));
    }
}

static void note_next_shifts(const struct adoption *adoption)
{
    int64_t next = NONE;
    for (size_t at = adoption->saved_count; at-- > 0;) {
        struct saved_instance *saved = &adoption->saved[at];
        saved->next_shift = next;
        next = saved->shift == NONE ? next : saved->shift;
    }
}

/* An edit shifts all that follows it. So an instance that disagrees with both neighbours, while
 * those agree, has moved to where another one started. */
static void take_unmoved(const struct adoption *adoption)
{
    note_next_shifts(adoption);
    int64_t previous = NONE;
    for (size_t at = 0; at < adoption->saved_count; at++) {
        struct saved_instance *saved = &adoption->saved[at];
        if (saved->shift != previous && saved->next_shift == previous &&
            candidate_at(adoption, saved, previous)) {
            saved->shift = NONE;
        }
        take(adoption, saved, saved->shift);
        previous = saved->shift == NONE ? previous : saved->shift;
    }
}

/* With no unmoved instance to go by, the level is taken to be as it was. */
static int64_t guess_shift(const struct adoption *adoption)
{
    for (size_t at = 0; at < adoption->saved_count; at++) {
        const struct vg3_ofunc_object *objp = adoption->saved[at].objp;
        const uint32_t *index = VG3_component_of(objp, adoption->old_component);
        if (index) {
            int64_t rank = 0;
            while ((uint64_t)rank < adoption->candidate_count &&
                   adoption->candidates[rank].placement - adoption->level->placements.items <
                       (ptrdiff_t)*index) {
                rank++;
            }
            return rank - objp->instanceid;
        }
    }
    return -1;
}

static int64_t distance_at(const struct adoption *adoption, const struct saved_instance *saved,
                           int64_t shift)
{
    const struct candidate *candidate = candidate_at(adoption, saved, shift);
    if (!candidate) {
        return INT64_MAX;
    }
    const struct vg3_rect now = VG3_rect_of(saved->objp);
    const struct vg3_rect start = candidate->placement->rect;
    return llabs((int64_t)now.x - start.x) + llabs((int64_t)now.y - start.y);
}

/* Where the neighbours disagree, an edit lies between them, and the nearer placement wins. */
static void take_moved(const struct adoption *adoption)
{
    note_next_shifts(adoption);
    const struct saved_instance *first = &adoption->saved[0];
    int64_t previous =
        first->shift == NONE && first->next_shift == NONE ? guess_shift(adoption) : NONE;
    for (size_t at = 0; at < adoption->saved_count; at++) {
        struct saved_instance *saved = &adoption->saved[at];
        previous = saved->shift == NONE ? previous : saved->shift;
        if (distance_at(adoption, saved, previous) <=
            distance_at(adoption, saved, saved->next_shift)) {
            take(adoption, saved, previous);
        }
        take(adoption, saved, saved->next_shift);
        take(adoption, saved, previous);
    }
}

/* For an instance whose tile has been erased: any picture of its type is better than none. */
static struct tile_picture guess_picture(const struct vg3_level *level,
                                         const struct vg3_ofunc_object *objp)
{
    const struct vg3_rect rect = VG3_rect_of(objp);
    const struct vg3_slope slope = VG3_slope_of(objp);
    for (const struct blueprint *used = level->blueprints; used; used = used->next) {
        if (used->has_picture && equal_any_case(used->type, objp->oid) &&
            used->slope.left == slope.left && used->slope.right == slope.right) {
            return used->picture;
        }
    }
    const uint64_t class_key = vg3_key_add_text(0, objp->oid);
    for (uint32_t gid = 1; level->map && gid < level->map->gid_count; gid++) {
        const struct tile *tile = level->map->tiles[gid];
        if (tile && tile->class_key == class_key) {
            const struct box box = {rect.x, rect.y, tile->source.w, tile->source.h};
            return vg3_tile_picture(tile, 0, &(struct layer){0}, box, rect);
        }
    }
    return (struct tile_picture){0};
}

static int convert_pictures(const struct adoption *adoption)
{
    for (size_t at = 0; at < adoption->saved_count; at++) {
        const struct saved_instance *saved = &adoption->saved[at];
        if (!VG3_component_of(saved->objp, adoption->old_component)) {
            continue;
        }
        const struct candidate *candidate = candidate_at(adoption, saved, saved->shift);
        const struct tile_picture picture =
            candidate && candidate->placement->blueprint->has_picture
                ? candidate->placement->blueprint->picture
                : guess_picture(adoption->level, saved->objp);
        if (VG3_detach(saved->objp, adoption->old_component) < 0 ||
            vg3_attach_picture(saved->objp, adoption->new_component, picture) < 0) {
            return -1;
        }
    }
    return 0;
}

static int adopt(struct adoption *adoption, unsigned int *ids, int count)
{
    if (adoption->level->map) {
        adoption->old_component =
            VG3_component(adoption->world, OLD_TILE_COMPONENT, sizeof(uint32_t));
        adoption->new_component = vg3_picture_component(adoption->world);
        if (adoption->old_component < 0 || adoption->new_component < 0) {
            return -1;
        }
    }
    list_candidates(adoption);
    VG3_query_all(adoption->world, NULL, ids, count);
    for (int at = 0; at < count; at++) {
        struct vg3_ofunc_object *objp = VG3_ofunc_objlist_find_id(adoption->world, ids[at]);
        if (!VG3_parent(objp)) { /* a level's instances have none */
            adoption->saved[adoption->saved_count++] =
                (struct saved_instance){.objp = objp, .shift = find_by_place(adoption, objp)};
        }
    }
    take_unmoved(adoption);
    take_moved(adoption);
    return convert_pictures(adoption);
}

int vg3_level_adopt(const struct vg3_level *level, struct vg3_ofunc *world)
{
    const int count = MAX(VG3_query_all(world, NULL, NULL, 0), 0);
    struct adoption adoption = {.level = level,
                                .world = world,
                                .candidates =
                                    calloc(level->placements.count + 1, sizeof(struct candidate)),
                                .places = calloc(level->placements.count + 1, sizeof(struct place)),
                                .saved = calloc((size_t)count + 1, sizeof(struct saved_instance)),
                                .old_component = -1};
    unsigned int *ids = calloc((size_t)count + 1, sizeof *ids);
    const int result = adoption.candidates && adoption.places && adoption.saved && ids
                           ? adopt(&adoption, ids, count)
                           : vg3_level_no_memory(level->files.items[0]);
    free(adoption.candidates);
    free(adoption.places);
    free(adoption.saved);
    free(ids);
    return result;
}
