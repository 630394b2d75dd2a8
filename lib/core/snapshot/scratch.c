#include "core/snapshot/scratch.h"

#include "core/objects/instance.h"

bool vg3_save_own_state(const struct vg3_ofunc_object *object)
{
    struct write_scratch *scratch = world_of(object)->write_scratch;
    const struct vg3_ofunc_objfunc *functions = &type_of(object)->functions;
    if (!ARRAY_RESERVE(scratch->own_state, 1)) {
        return false;
    }
    const size_t room = scratch->own_state.capacity;
    const size_t size =
        functions->f_save ? functions->f_save(object, scratch->own_state.items, room) : 0;
    if (size > VGAG3_MAX_STATE_SIZE) {
        vg3_set_error(EINVAL,
                      "the f_save of \"%s\" returned too large a size; keep it within %d bytes",
                      functions->oid, VGAG3_MAX_STATE_SIZE);
        return false;
    }
    if (size > room) {
        if (!ARRAY_RESERVE(scratch->own_state, size)) {
            return false;
        }
        functions->f_save(object, scratch->own_state.items, size);
    }
    scratch->own_state.count = size;
    return true;
}

void vg3_write_scratch_free(struct write_scratch *scratch)
{
    for (size_t at = 0; at < scratch->placeholders.count; at++) {
        free(scratch->placeholders.items[at]);
    }
    free(scratch->placeholders.items);
    free(scratch->written.bytes);
    free(scratch->sorted_names.items);
    free(scratch->sorted_timers.items);
    free(scratch->own_state.items);
}
