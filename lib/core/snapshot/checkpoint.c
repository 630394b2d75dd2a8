#include "core/snapshot/checkpoint.h"

#include "core/base/pages.h"
#include "core/snapshot/checkpoint_bytes.h"
#include "core/snapshot/restore.h"
#include "core/snapshot/scratch.h"
#include "core/snapshot/write.h"
#include "core/snapshot/write_grids.h"

static void put_table_outline(struct writer *writer, const struct table *table,
                              const struct used_components *used)
{
    size_t places[VGAG3_MAX_COMPONENTS];
    size_t place = 0;
    int at = 0;
    FOR_EACH_COMPONENT (at, table->set) {
        places[at] = place;
        place += table->components[at]->layout.size;
    }
    const uint64_t columns = vg3_columns_of(table, used);
    put32(writer, table->count);
    put64(writer, columns);
    FOR_EACH_COMPONENT (at, columns) {
        put32(writer, places[used->items[at]->number]);
        put32(writer, used->items[at]->layout.size);
    }
}

static void put_parts(struct writer *writer, size_t starts[PART_COUNT])
{
    const struct registry *registry = writer->world->registry;
    const struct tables *tables = &writer->world->components->tables;
    struct used_components used;
    extend(writer, 4 * registry->types.count);
    starts[HEAD] = writer->out->size;
    vg3_put_head(writer);
    for (size_t at = 0; at < registry->types.count && !writer->has_failed; at++) {
        store32(writer->out->bytes + 4 * at, registry->types.items[at]->snapshot_number);
    }
    starts[CHANGES] = writer->out->size;
    vg3_put_changes(writer);
    starts[COMPONENT_LIST] = writer->out->size;
    vg3_put_component_list(writer, &used);
    starts[TABLES] = writer->out->size;
    for (size_t at = 0; at < tables->all.count; at++) {
        put_table_outline(writer, tables->all.items[at], &used);
    }
    starts[RELATIONS] = writer->out->size;
    vg3_put_relations(writer);
}

/* Brings the world's `grids` up to date, or sets an error and returns false. */
static bool share_grids(struct vg3_ofunc *world)
{
    struct checkpoints *checkpoints = world->checkpoints;
    struct vg3_snapshot *section = &world->write_scratch->written;
    struct writer writer = {world, section, false};
    section->size = 0;
    vg3_put_grids(&writer);
    const struct vg3_snapshot *last = checkpoints->grids ? &checkpoints->grids->data : NULL;
    if (writer.has_failed || (last && last->size == section->size &&
                              memcmp(last->bytes, section->bytes, last->size) == 0)) {
        return !writer.has_failed;
    }
    vg3_retire_part(checkpoints->grids);
    checkpoints->grids = NULL;
    if (section->size == 0) {
        return true;
    }
    checkpoints->grids = vg3_share(section);
    *section = (struct vg3_snapshot){0};
    return checkpoints->grids != NULL;
}

static struct shared_part *hold(struct shared_part *part)
{
    if (part) {
        part->checkpoints++;
    }
    return part;
}

/* Makes room for `size` bytes, so that writing need not copy what it has written. */
static void expect_size(struct writer *writer, size_t size)
{
    struct vg3_snapshot *out = writer->out;
    out->size = 0;
    if (out->capacity < size) {
        VG3_snapshot_free(out);
        if (extend(writer, size + size / 16)) {
            vg3_advise_writing(out->bytes, size);
        }
        out->size = 0;
    }
}

struct vg3_checkpoint *VG3_checkpoint(struct vg3_ofunc *ofstruct, struct vg3_checkpoint *spent)
{
    struct vg3_checkpoint *checkpoint = spent ? spent : malloc(sizeof *checkpoint);
    if (!checkpoint) {
        return FAIL_NULL(NO_MEMORY);
    }
    if (spent) {
        vg3_release_part(spent->base);
        vg3_release_part(spent->grids);
    }
    *checkpoint = (struct vg3_checkpoint){.own = spent ? spent->own : (struct vg3_snapshot){0}};
    if (!vg3_prepare_writing(ofstruct, "VG3_checkpoint") || !vg3_review_base(ofstruct) ||
        !share_grids(ofstruct)) {
        VG3_checkpoint_free(checkpoint);
        return NULL;
    }
    struct checkpoints *checkpoints = ofstruct->checkpoints;
    struct writer writer = {ofstruct, &checkpoint->own, false};
    expect_size(&writer, checkpoints->last_size);
    enter_callback(ofstruct);
    if (ofstruct->sleepers->base) {
        put_parts(&writer, checkpoint->starts);
    } else {
        vg3_put_all_but_grids(&writer);
    }
    leave_callback(ofstruct);
    if (writer.has_failed) {
        VG3_checkpoint_free(checkpoint);
        return NULL;
    }
    trim(&checkpoint->own);
    checkpoints->last_size = checkpoint->own.size;
    checkpoint->base = hold(ofstruct->sleepers->base);
    checkpoint->grids = hold(checkpoints->grids);
    checkpoint->serial = ofstruct->sleepers->serial;
    return checkpoint;
}

int VG3_roll_back(struct vg3_ofunc *ofstruct, void *vgame, const struct vg3_checkpoint *checkpoint)
{
    if (!checkpoint) {
        return FAIL(IS_NULL("checkpoint"));
    }
    if (!vg3_check_idle(ofstruct, "VG3_roll_back")) {
        return -1;
    }
    vg3_wake_all(ofstruct); /* which checks them */
    if (checkpoint->base && checkpoint->serial > checkpoint->base->last_exact) {
        return FAIL(EILSEQ, "the checkpoint may have missed a change through a pointer that was "
                            "kept from an earlier step; keep ids, and take an older checkpoint");
    }
    struct vg3_snapshot whole = {0};
    struct writer writer = {ofstruct, &whole, false};
    vg3_put_checkpoint(&writer, checkpoint);
    const int result =
        writer.has_failed ? -1 : vg3_restore(ofstruct, vgame, whole.bytes, whole.size, false);
    free(whole.bytes);
    if (result == 0) {
        vg3_return_to_base(ofstruct, checkpoint->base);
    }
    return result;
}

static size_t unshared_size(const struct shared_part *part)
{
    return part && part->checkpoints == 1 ? part->data.size : 0;
}

size_t VG3_checkpoint_size(const struct vg3_checkpoint *checkpoint)
{
    return checkpoint ? sizeof *checkpoint + checkpoint->own.capacity +
                            unshared_size(checkpoint->base) + unshared_size(checkpoint->grids)
                      : 0;
}

void VG3_checkpoint_free(struct vg3_checkpoint *checkpoint)
{
    if (checkpoint) {
        vg3_release_part(checkpoint->base);
        vg3_release_part(checkpoint->grids);
        free(checkpoint->own.bytes);
        free(checkpoint);
    }
}

void vg3_checkpoints_free(struct vg3_ofunc *world)
{
    vg3_sleepers_free(world);
    vg3_retire_part(world->checkpoints->grids);
}
