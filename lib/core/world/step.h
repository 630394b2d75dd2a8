/* Passes over all instances: the step, running and drawing. */
#ifndef VG3_STEP_H
#define VG3_STEP_H

#include "common/array.h"

struct passes {
    bool is_under_way;
    ARRAY(uint64_t) draw_keys; /* kept, so that a steady frame allocates nothing */
};

#endif
