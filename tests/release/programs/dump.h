/* Prints what a game can observe of a world. */
#ifndef TESTS_RELEASE_DUMP_H
#define TESTS_RELEASE_DUMP_H

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <vgagames3.h>

/* One line for each instance, oldest first. `print_state` may add to the line, or be NULL. */
static inline void dump_instances(struct vg3_ofunc *world,
                                  void (*print_state)(struct vg3_ofunc_object *object))
{
    const int count = VG3_query_all(world, NULL, NULL, 0);
    unsigned int *ids = calloc((size_t)count + 1, sizeof *ids);
    if (!ids) {
        abort();
    }
    VG3_query_all(world, NULL, ids, count);
    printf("step %" PRIu64 ": %d instances\n", VG3_step_count(world), count);
    for (int i = 0; i < count; i++) {
        struct vg3_ofunc_object *object = VG3_ofunc_objlist_find_id(world, ids[i]);
        const struct vg3_rect rect = VG3_rect_of(object);
        const struct vg3_slope slope = VG3_slope_of(object);
        printf("#%u %s %d,%d,%d,%d", ids[i], object->oid, rect.x, rect.y, rect.w, rect.h);
        if (object->subid || object->drawlevel) {
            printf(" subid=%d drawlevel=%d", object->subid, object->drawlevel);
        }
        if (slope.left || slope.right) {
            printf(" slope=%d,%d", slope.left, slope.right);
        }
        if (VG3_parent(object)) {
            printf(" parent=%u", VG3_parent(object));
        }
        if (print_state) {
            print_state(object);
        }
        putchar('\n');
    }
    free(ids);
}

/* `names` ends with NULL. */
static inline void dump_variables(const struct vg3_ofunc *world, const char *const *names)
{
    printf("variables:");
    for (; *names; names++) {
        printf(" %s=%" PRId64, *names, VG3_var(world, *names));
    }
    putchar('\n');
}

#endif
