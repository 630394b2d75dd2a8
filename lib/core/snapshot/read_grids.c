#include "core/snapshot/read_grids.h"

#include "core/snapshot/cell_coding.h"
#include "core/space/grid_changes.h"

enum { LEAST_GRID_BYTES = 38 };

static int32_t take_int(struct reader *reader)
{
    return (int32_t)take32(reader);
}

static struct vg3_rect take_rect(struct reader *reader)
{
    struct vg3_rect rect;
    rect.x = take_int(reader);
    rect.y = take_int(reader);
    rect.w = take_int(reader);
    rect.h = take_int(reader);
    return rect;
}

/* Returns NULL for an empty text. */
static const char *take_text(struct reader *reader)
{
    const char *text = (const char *)reader->next;
    const size_t length = strnlen(text, (size_t)(reader->end - reader->next));
    return take(reader, 1, (uint32_t)length + 1) && length > 0 ? text : NULL;
}

/* A kind of an unknown type becomes one that is not in use, and `*unknown` its type's name. */
static struct vg3_cell_kind take_kind(struct reader *reader, const char **unknown)
{
    struct vg3_cell_kind kind = {.oid = take_text(reader)};
    if (!kind.oid || !expect(reader, strlen(kind.oid) < VGAG3_OID_SIZE)) {
        return kind;
    }
    kind.picture = take_text(reader);
    kind.frame = take_int(reader);
    kind.slope.left = take_int(reader);
    kind.slope.right = take_int(reader);
    kind.part = take_rect(reader);
    kind.subid = (unsigned short)take32(reader);
    const struct type *type = name_map_find(&reader->restore->world->registry->by_name, kind.oid);
    if (!type || !type->is_registered) {
        *unknown = kind.oid;
        return (struct vg3_cell_kind){0};
    }
    return kind;
}

static bool is_same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool is_same_kind(const struct vg3_cell_kind *a, const struct vg3_cell_kind *b)
{
    return is_same_text(a->oid, b->oid) && is_same_text(a->picture, b->picture) &&
           a->frame == b->frame && a->subid == b->subid &&
           memcmp(&a->slope, &b->slope, sizeof a->slope) == 0 &&
           memcmp(&a->part, &b->part, sizeof a->part) == 0;
}

/* Whether two grids differ in their cells at most. */
static bool is_same_grid(const struct vg3_grid *a, const struct vg3_grid *b)
{
    bool is_same = a->first_id == b->first_id && a->columns == b->columns && a->rows == b->rows &&
                   a->kind_count == b->kind_count &&
                   memcmp(&a->first_cell, &b->first_cell, sizeof a->first_cell) == 0;
    for (size_t at = 1; is_same && at < a->kind_count; at++) {
        is_same = is_same_kind(&a->kinds[at], &b->kinds[at]);
    }
    return is_same;
}

/* Finds or makes the grid, with whatever cells. */
static struct saved_grid read_description(struct reader *reader, const char **unknown)
{
    struct vg3_ofunc *world = reader->restore->world;
    const uint32_t holder = take32(reader);
    struct vg3_grid description = {.first_id = take32(reader)};
    description.first_cell = take_rect(reader);
    description.columns = take_int(reader);
    description.rows = take_int(reader);
    description.kind_count = take_count(reader, 1) + (size_t)1;
    struct vg3_cell_kind *kinds = NULL;
    if (expect(reader, description.kind_count <= VGAG3_MAX_CELL_KINDS) &&
        !(description.kinds = kinds = calloc(description.kind_count, sizeof *kinds))) {
        REFUSE(reader, NO_MEMORY);
    }
    for (size_t at = 1; kinds && at < description.kind_count; at++) {
        kinds[at] = take_kind(reader, unknown);
    }
    struct saved_grid saved = {.grid = kinds ? vg3_grid_held_by(world, holder) : NULL};
    if (!saved.grid || !is_same_grid(&saved.grid->view, &description)) {
        saved.is_new = true;
        saved.grid =
            !reader->has_failed && VG3_tree(world) ? vg3_grid_new(world, &description) : NULL;
    }
    if (require(reader, saved.grid) && saved.grid) {
        saved.grid->holder = holder;
        saved.grid->view.first_id = description.first_id;
    }
    free(kinds);
    return saved;
}

static size_t size_of_chunk(const unsigned char *head)
{
    return head[0] | (size_t)head[1] << 8;
}

static bool has_bytes(const struct chunk *chunk, const unsigned char *bytes, size_t size)
{
    return chunk->is_encoded && chunk->bytes.count == size &&
           (size == 0 || memcmp(chunk->bytes.items, bytes, size) == 0);
}

static void read_chunks(struct reader *reader, struct grid *grid, const char *unknown)
{
    for (size_t at = 0; at < chunk_count(grid); at++) {
        struct chunk *chunk = &grid->chunks[at];
        const unsigned char *head = take(reader, 1, 2);
        const size_t size = head ? size_of_chunk(head) : 0;
        const unsigned char *bytes = take(reader, 1, (uint32_t)size);
        if (!bytes) {
            return;
        }
        if (has_bytes(chunk, bytes, size)) {
            continue;
        }
        const bool is_valid = vg3_is_valid_chunk(grid, at, bytes, size);
        if (!is_valid && unknown) {
            REFUSE(reader, ENOENT,
                   "the snapshot needs the type \"%s\" for cells; register it, or load its plug-in",
                   unknown);
            return;
        }
        if (!expect(reader, is_valid) || !require(reader, ARRAY_RESERVE(chunk->bytes, size))) {
            return;
        }
    }
}

/* The position of the first of some sorted ids that is at least `id`. */
static size_t position_of(const uint32_t *ids, size_t count, uint32_t id)
{
    size_t first = 0;
    while (first < count) {
        const size_t middle = first + (count - first) / 2;
        ids[middle] < id ? (first = middle + 1) : (count = middle);
    }
    return first;
}

/* Each grid has a holder of its own, and ids that nothing else has. */
static void check_ids(struct reader *reader)
{
    const struct restore *restore = reader->restore;
    const size_t count = restore->instance_count;
    uint32_t *ids = malloc((count + 1) * sizeof *ids);
    if (!ids) {
        REFUSE(reader, NO_MEMORY);
        return;
    }
    const unsigned char *record = restore->instances;
    for (size_t at = 0; at < count; at++) {
        const struct saved_instance saved = saved_instance_at(record);
        ids[at] = saved.id;
        record = record_after(restore, &saved);
    }
    ids[count] = UINT32_MAX;
    uint64_t end = 1;
    for (size_t at = 0; at < restore->grids.count; at++) {
        const struct grid *grid = restore->grids.items[at].grid;
        const size_t holder = position_of(ids, count, grid->holder);
        expect(reader, grid->view.first_id >= end && holder < count && ids[holder] == grid->holder);
        end = (uint64_t)grid->view.first_id + cell_count(grid);
        expect(reader, end - 1 <= restore->last_id &&
                           end <= ids[position_of(ids, count, grid->view.first_id)]);
        for (size_t earlier = 0; earlier < at; earlier++) {
            expect(reader, restore->grids.items[earlier].grid->holder != grid->holder);
        }
    }
    free(ids);
}

void vg3_read_grids(struct reader *reader)
{
    struct restore *restore = reader->restore;
    const uint32_t count = take_count(reader, LEAST_GRID_BYTES);
    require(reader, expect(reader, restore->grids.count == 0 && count <= VGAG3_MAX_GRIDS) &&
                        ARRAY_RESERVE(restore->grids, count) &&
                        vg3_reserve_grids(restore->world->grids, count));
    while (restore->grids.count < count && !reader->has_failed) {
        const char *unknown = NULL;
        struct saved_grid saved = read_description(reader, &unknown);
        if (saved.grid) {
            saved.chunks = reader->next;
            ARRAY_PUSH(restore->grids, saved);
            read_chunks(reader, saved.grid, unknown);
        }
    }
    if (!reader->has_failed) {
        check_ids(reader);
    }
}

void vg3_detach_grids(const struct vg3_ofunc *world)
{
    for (size_t at = 0; at < grid_count(world->grids); at++) {
        instance_of(find_listed(world, grid_at(world->grids, at)->holder))->holds_grid = false;
    }
}

/* The saved grids are in the order of their ids too. */
static void remove_unsaved(const struct restore *restore)
{
    const struct grids *grids = restore->world->grids;
    size_t kept = 0;
    for (size_t at = 0; at < restore->grids.count; at++) {
        const struct saved_grid saved = restore->grids.items[at];
        while (!saved.is_new && grid_at(grids, kept) != saved.grid) {
            vg3_remove_grid(grid_at(grids, kept));
        }
        kept += !saved.is_new;
    }
    while (kept < grid_count(grids)) {
        vg3_remove_grid(grid_at(grids, kept));
    }
}

void vg3_restore_grids(struct restore *restore)
{
    const struct vg3_ofunc *world = restore->world;
    remove_unsaved(restore);
    for (size_t number = 0; number < restore->grids.count; number++) {
        const struct saved_grid saved = restore->grids.items[number];
        if (saved.is_new) {
            vg3_add_grid(saved.grid);
        }
        instance_of(find_listed(world, saved.grid->holder))->holds_grid = true;
        saved.grid->may_have_lifetimes = restore->clock.lifetimes.heap.count > 0;
        const unsigned char *head = saved.chunks;
        for (size_t at = 0; at < chunk_count(saved.grid); at++, head += 2 + size_of_chunk(head)) {
            if (!has_bytes(&saved.grid->chunks[at], head + 2, size_of_chunk(head))) {
                vg3_decode_chunk(saved.grid, at, head + 2, size_of_chunk(head));
            }
        }
    }
    restore->grids.count = 0;
}

void vg3_discard_grids(struct restore *restore)
{
    for (size_t at = 0; at < restore->grids.count; at++) {
        if (restore->grids.items[at].is_new) {
            vg3_grid_free(restore->grids.items[at].grid);
        }
    }
    free(restore->grids.items);
}
