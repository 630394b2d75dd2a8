/* A world's shared variables and random numbers. */
#ifndef VG3_VARIABLES_H
#define VG3_VARIABLES_H

#include "core/base/names.h"
#include "core/base/world_parts.h"

struct variable {
    char name[VGAG3_OID_SIZE];
    int64_t value;
};

struct variables {
    struct name_map by_name;
    size_t zeroings; /* how often one was set to 0 since vg3_drop_zero_variables */
    uint64_t random_state;
};

/* Returns the variable with a name, making it if need be, or sets an error. */
struct variable *vg3_variable(struct vg3_ofunc *world, const char *name);

/* Frees the variables that are 0 if they are many. A few stay, as they may be set again. */
void vg3_drop_zero_variables(struct variables *variables);

#endif
