#include "core/snapshot/placeholders.h"

#include "core/snapshot/scratch.h"

enum { MAX_TREES = 256 };

/* An instance of a type that allocated its own, with what its f_save wrote. */
struct placeholder {
    struct vg3_ofunc_object object;
    size_t size;
    unsigned char bytes[];
};

static size_t save(const struct vg3_ofunc_object *objp, void *bytes, size_t room)
{
    const struct placeholder *placeholder = (const struct placeholder *)objp;
    if (placeholder->size <= room) {
        memcpy(bytes, placeholder->bytes, placeholder->size);
    }
    return placeholder->size;
}

/* `vgame` is the world, which frees the instance with itself. */
static struct vg3_ofunc_object *load(void *vgame, const void *bytes, size_t size,
                                     unsigned int version)
{
    (void)version;
    struct write_scratch *scratch =
        check_world(vgame) ? ((struct vg3_ofunc *)vgame)->write_scratch : NULL;
    struct placeholder *placeholder =
        scratch && ARRAY_ROOM(scratch->placeholders) ? calloc(1, sizeof *placeholder + size) : NULL;
    if (!placeholder) {
        return NULL;
    }
    ARRAY_PUSH(scratch->placeholders, placeholder);
    placeholder->size = size;
    memcpy(placeholder->bytes, bytes, size);
    return &placeholder->object;
}

bool vg3_add_placeholder(struct vg3_ofunc *world, const struct saved_type *saved)
{
    struct vg3_ofunc_objfunc functions = {.state_size = saved->layout.size,
                                          .state_version = saved->state_version,
                                          .f_save = save,
                                          .f_load = load};
    memcpy(functions.oid, saved->name, strlen(saved->name));
    struct type *type = vg3_check_type(world, &functions, NULL);
    if (!type || !ARRAY_RESERVE(type->checked_layout.fields, saved->layout.fields.count)) {
        return false;
    }
    for (size_t at = 0; at < saved->layout.fields.count; at++) {
        ARRAY_PUSH(type->checked_layout.fields, saved->layout.fields.items[at]);
    }
    type->checked_layout.has_arrays = saved->layout.has_arrays;
    vg3_define_type(type, &functions, NULL);
    return true;
}

bool vg3_add_placeholder_trees(struct vg3_ofunc *world, size_t count)
{
    if (count > MAX_TREES) {
        vg3_set_error(ENOSPC, "the snapshot has over %d trees; restore it in its game", MAX_TREES);
        return false;
    }
    for (const struct vg3_quadtree *tree = main_tree(world); tree; tree = tree->next) {
        count--;
    }
    for (; count > 0; count--) {
        struct vg3_quadtree *tree = VG3_coll_q_new(NULL, 0, 0);
        if (!tree) {
            return false;
        }
        tree->is_owned_by_world = true;
        vg3_join_tree(world, tree);
    }
    return true;
}
