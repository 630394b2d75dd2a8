/* Which controls trigger which actions: the defaults, changes to them, and those as text. */
#ifndef VG3_HOST_BINDINGS_H
#define VG3_HOST_BINDINGS_H

#include "common/array.h"
#include "host/input/controls.h"

struct binding {
    int player, action, control;
};

/* The controls of one action are in the order in which they were named. */
struct binding_list {
    ARRAY(struct binding);
};

/* The controls of one player's action on one device. Where a call says so, a field may be ALL. */
struct binding_set {
    int player, action;
    int device; /* an enum vg3_device */
};

enum { ALL = -1 };

struct bindings {
    const struct vg3_action *actions;
    int action_count;
    struct binding_list defaults, current;
    char *text; /* how `current` differs from `defaults` */
};

static inline bool is_in_set(struct binding binding, struct binding_set set)
{
    return (set.player == ALL || set.player == binding.player) &&
           (set.action == ALL || set.action == binding.action) &&
           (set.device == ALL || set.device == (int)device_of(binding.control));
}

/* NULL stands for the default actions. Call vg3_bindings_free after a failure too. */
int vg3_bindings_init(struct bindings *bindings, const struct vg3_action *actions);
void vg3_bindings_free(struct bindings *bindings);

/* Returns an action's position, or -1. */
int vg3_bindings_action(const struct bindings *bindings, const char *name);

/* Returns the control at that position in a set, or -1. */
int vg3_bindings_control(const struct binding_list *list, struct binding_set set, int position);

/* These change nothing if they fail. */

/* NULL `names` restore the defaults, and then the set may have ALL. */
int vg3_bindings_replace(struct bindings *bindings, struct binding_set set, const char *names);

/* Makes it the action's only control on its device, and settles conflicts as VG3_bind_next says. */
int vg3_bindings_claim(struct bindings *bindings, struct binding claim);

int vg3_bindings_read(struct bindings *bindings, const char *text);

#endif
