#include "core/snapshot/records.h"

#include "core/snapshot/write.h"

struct shared_part *vg3_share(struct vg3_snapshot *data)
{
    struct shared_part *part = malloc(sizeof *part);
    if (!part) {
        free(data->bytes);
        return FAIL_NULL(NO_MEMORY);
    }
    trim(data);
    *part = (struct shared_part){.data = *data, .is_current = true, .last_exact = UINT64_MAX};
    return part;
}

static void free_if_unused(struct shared_part *part)
{
    if (part->checkpoints == 0 && !part->is_current) {
        free(part->data.bytes);
        free(part);
    }
}

void vg3_retire_part(struct shared_part *part)
{
    if (part) {
        part->is_current = false;
        free_if_unused(part);
    }
}

void vg3_release_part(struct shared_part *part)
{
    if (part) {
        part->checkpoints--;
        free_if_unused(part);
    }
}

static void put_row(struct writer *writer, const struct instance *instance)
{
    put32(writer, instance->table);
    put32(writer, instance->row);
    if (instance->table == CHANGE_PENDING) {
        return; /* only in a record that is being checked, and that differs anyway */
    }
    const struct table *table = table_at(&writer->world->components->tables, instance->table);
    int component = 0;
    FOR_EACH_COMPONENT (component, table->set) {
        vg3_put_data(writer, &table->components[component]->layout,
                     cell_of(table, component, instance->row), 1);
    }
}

void vg3_put_record(struct writer *writer, const struct vg3_ofunc_object *object)
{
    const size_t start = writer->out->size;
    extend(writer, RECORD_HEAD);
    vg3_put_instance(writer, object, type_of(object)->number);
    const size_t instance_end = writer->out->size;
    if (instance_of(object)->table) {
        put_row(writer, instance_of(object));
    }
    if (!writer->has_failed) {
        store32(writer->out->bytes + start, (uint32_t)(writer->out->size - start));
        store32(writer->out->bytes + start + 4, (uint32_t)(instance_end - start - RECORD_HEAD));
    }
}

void vg3_put_gone_record(struct writer *writer, uint32_t id)
{
    put32(writer, RECORD_HEAD + sizeof id);
    put32(writer, 0);
    put32(writer, id);
}
